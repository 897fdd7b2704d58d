"""Seeded faults on loopback, while clients play. FERRY_FAULTS is how many there are in all, and
FERRY_SEED is the first fleet's seed. A seed fixes the faults and moves, but not their timing."""
import collections
import os
import random
import signal
import time

import pytest

from fleet.audit import check_writers, start_audit
from fleet.faults import frozen, killed, lasting, make_the_same_room, owner_of, stopped, take_over
from fleet.history import check_history
from fleet.players import SCENES, Players
from support.fleet import Fleet
from support.process import TIMEOUT

FAULTS = int(os.environ.get("FERRY_FAULTS", 15))
FIRST_SEED = int(os.environ.get("FERRY_SEED", 0))
FAULTS_PER_FLEET, FAULTS_PER_CHECK = 25, 5
LEASE_MS = 1000


class Trouble:
    """Each method in KINDS causes one fault on a node that is in use, and ends it."""
    KINDS = ("kill", "freeze", "cut", "black_hole", "restart_database", "crash_database",
             "lose_commit", "lose_answer", "lose_answer_and_die", "replace", "same_room")

    def __init__(self, fleet, players, seed):
        self.fleet, self.players, self.rng = fleet, players, random.Random(seed)
        self.cluster, self.kinds, self.caused = fleet.database.cluster, [], collections.Counter()

    def cause_next(self):
        self.kinds = self.kinds or self.rng.sample(self.KINDS, len(self.KINDS))
        kind, self.group = self.kinds.pop(), self.rng.choice(self.players.groups)
        time.sleep(self.rng.uniform(0, 0.2))  # the moment of the fault, not a wait for anything
        node = owner_of(self.group)
        print(f"{time.strftime('%T', time.gmtime())} {kind} {node.address}")
        self.caused[kind] += 1
        getattr(self, kind)(node)
        self.players.await_turns()

    def _pause(self):
        """Around a lease is where a takeover and a return are most likely to meet."""
        time.sleep(self.rng.uniform(0, 2 * LEASE_MS / 1000))

    def _last(self, fault):
        with fault:
            self.rng.choice((self._pause, self.players.await_turns))()

    def _cut_off(self, node, begin):
        with lasting(begin, node.relay.restore):
            self.rng.choice((self._pause, self.players.await_turns,
                             lambda: take_over(self.group, node)))()

    def kill(self, node):
        self._last(killed(node))

    def freeze(self, node):
        self._last(frozen(node))

    def cut(self, node):
        self._cut_off(node, node.relay.cut)

    def black_hole(self, node):
        self._cut_off(node, node.relay.black_hole)

    def restart_database(self, _):
        with lasting(self.cluster.stop, self.cluster.start):
            self._pause()

    def crash_database(self, _):
        with lasting(lambda: self.cluster.stop(signal.SIGQUIT), self.cluster.start):
            self._pause()

    def lose_commit(self, node):
        assert node.relay.drop_before_commit().wait(TIMEOUT)

    def lose_answer(self, node):
        assert node.relay.drop_after_commit().wait(TIMEOUT)

    def lose_answer_and_die(self, node):
        """The node cannot find out what became of its commit, and another has to take over."""
        self.lose_answer(node)
        with lasting(node.relay.cut, node.relay.restore):
            self._pause()
            node.kill()
        node.start()

    def replace(self, node):
        self._last(stopped(node))

    def same_room(self, node):
        make_the_same_room(self.fleet, [node, self.fleet.other_than(node)],
                           f"contested-{self.caused['same_room']}")


@pytest.fixture(autouse=True)
def whole_logs(ferry):
    """Leaves all that each program printed in the test's folder."""
    yield
    for number, process in enumerate(ferry.started):
        (ferry.folder / f"log-{number}").write_text(
            "\n".join(map(str, [process.command, *process.out.all, *process.err.all])))


@pytest.mark.parametrize("seed, count", [
    pytest.param(seed, min(FAULTS_PER_FLEET, FAULTS - done), id=f"seed-{seed}")
    for seed, done in enumerate(range(0, FAULTS, FAULTS_PER_FLEET), FIRST_SEED)])
def test_nothing_confirmed_is_lost_or_doubled(own_cluster, ferry, seed, count):
    fleet = Fleet(ferry, own_cluster.new_database(), 3, "--scenes", SCENES, lease_ms=LEASE_MS,
                  has_relays=True)
    start_audit(fleet.database)
    players = Players(fleet, seed)
    trouble = Trouble(fleet, players, seed)
    for done in range(0, count, FAULTS_PER_CHECK):
        try:
            with players:
                for _ in range(min(FAULTS_PER_CHECK, count - done)):
                    trouble.cause_next()
                players.await_wins()
        finally:  # A second writer would explain whatever a player has noticed.
            takeovers = check_writers(fleet.database)
        check_history(fleet, players)
    print(f"Faults: {dict(trouble.caused)}. Takeovers: {takeovers}."
          f" Answers: {dict(players.answers())}.")
