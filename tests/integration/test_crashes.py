"""Kills the server at seeded moments of play. FERRY_KILLS is the total number of kills."""
import concurrent.futures
import os
import random
import threading
import time

import pytest

from support.disks import RestartableServer
from support.process import TIMEOUT
from support.programs import SOLUTION
from support.stored import stored

KILLS_PER_SEED = 5
SEEDS = range(int(os.environ.get("FERRY_KILLS", 20)) // KILLS_PER_SEED)
FASTEST_TICKS = 1000


class CheckingPlayer:
    """A player who keeps winning games, and compares each answer with its own count of crossings.

    A command that was lost or applied twice changes that count, or is refused.
    """

    def __init__(self, player, rng, undoes):
        self.player, self.rng, self.undoes = player, rng, undoes
        self.crossings = self.wins = 0
        self.answered, self.should_stop = threading.Event(), False

    def expect(self, command, crossings):
        self.player.do(command)
        state = self.player.events("state")[-1]
        assert (state["crossings"], state["busy"]) == (crossings, False), (command, state)
        assert (state["status"] == "won") == (crossings == len(SOLUTION))
        self.crossings = crossings
        self.answered.set()

    def take_a_turn(self):
        if self.crossings == len(SOLUTION):
            self.expect("restart", 0)
        elif self.undoes and self.crossings > 1 and self.rng.random() < 0.7:
            self.expect("undo", self.crossings - 1)
            self.expect("redo", self.crossings + 1)
        else:
            self.expect(SOLUTION[self.crossings], self.crossings + 1)
            self.wins += self.crossings == len(SOLUTION)

    def play(self):
        try:
            while not (self.should_stop and self.crossings == len(SOLUTION)):
                self.take_a_turn()
        finally:
            self.should_stop = True
            self.answered.set()


def kill_repeatedly(host, checkers, rng):
    for _ in range(KILLS_PER_SEED):
        # Most kills come during normal play, and some while the clients are still reconnecting.
        if rng.random() < 0.8:
            for checker in checkers:
                checker.answered.clear()
                assert checker.should_stop or checker.answered.wait(TIMEOUT)
        time.sleep(rng.uniform(0, 0.8))  # the moment of the fault, not a wait for anything
        host.crash()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.both_databases
def test_nothing_confirmed_is_lost_or_doubled(ferry, seed):
    host = RestartableServer(ferry, tick_rate=FASTEST_TICKS)
    checkers = [CheckingPlayer(ferry.player(host, name, "--room", name, "--practice"),
                               random.Random(f"{seed} {name}"), undoes=name > "B")
                for name in ("Ann", "Abe", "Bob", "Cy")]
    with concurrent.futures.ThreadPoolExecutor(len(checkers)) as pool:
        games = [pool.submit(checker.play) for checker in checkers]
        try:
            kill_repeatedly(host, checkers, random.Random(seed))
        finally:
            for checker in checkers:
                checker.should_stop = True
        for game in games:
            game.result()
    host.server.kill()
    with stored(ferry, host.data) as database:
        if not ferry.cluster:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("SELECT cost FROM wins").fetchall() == [(11,)] * sum(
            checker.wins for checker in checkers)
        assert {"Ann", "Abe"} <= {name for name, in database.execute("SELECT name FROM records")}
