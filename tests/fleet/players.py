"""Players who keep playing through faults, check each answer, and keep a history of their games.

They play `ford`, which has no rules, and their crossings name no bank. So a crossing that is
applied twice is not refused, and shows in the game and in its log.
"""
import collections
import concurrent.futures
import itertools
import json
import pathlib
import random
import time

from support.postgres import wait_for

SCENES = pathlib.Path(__file__).parent / "scenes"
ROLES = ("ant", "bee", "cat")
EVERYONE = (1, 1, 1)
DETOURS = [load for load in itertools.product((0, 1), repeat=3) if 0 < sum(load) < 3]
ASSIGNMENTS = 200


class Account:
    """One `ferryctl play`, and what it was told. A game is a list of loads, which has a crossing
    only if it was confirmed, or if it was `interrupted` and then turned out to have happened."""

    def __init__(self, player, name, seed):
        self.player, self.name, self.rng = player, name, random.Random(f"{seed} {name}")
        self.won, self.answers = [], collections.Counter()
        self.begin_game()

    def begin_game(self):
        detours = self.rng.choices(DETOURS, k=self.rng.randrange(4))
        self.game, self.plan = [], [load for load in detours for _ in "ab"] + [EVERYONE]

    @property
    def has_won(self):
        return self.game == self.plan

    def latest(self, kind):
        """The last event of that kind before the last answer."""
        printed = self.player.out
        return next(printed.all[index] for index in reversed(range(printed.cursor))
                    if printed.all[index]["event"] == kind)

    def answer(self):
        answer = self.player.answer()
        outcome = answer.get("reason", "ok")
        # A pupil's new game that could not be stored starts afresh, which makes a move `stale`.
        allowed = ["ok", "storage", "interrupted"] + ["stale"] * (self.game == [])
        assert outcome in allowed, f"{self.name} was told {answer}"
        self.answers[outcome] += 1
        return outcome

    def insist(self, command, has_happened=lambda: False, **fields):
        def attempt():
            self.player.send(command, **fields)
            outcome = self.answer()
            return outcome == "ok" or outcome == "interrupted" and has_happened()
        wait_for(attempt, f"{self.name}'s {command}")

    def look(self):
        self.insist("wait")
        self.insist("state")
        return self.latest("state")

    def send_crossing(self):
        self.player.send("cross", load=dict(zip(ROLES, self.plan[len(self.game)])))

    def finish_crossing(self):
        """Reads the answer to `send_crossing`, and returns whether the crossing has happened."""
        outcome = self.answer()
        state = self.latest("state") if outcome == "ok" else self.look()
        has_happened = (outcome == "ok" or
                        outcome == "interrupted" and state["crossings"] > len(self.game))
        if has_happened:
            self.game.append(self.plan[len(self.game)])
        assert (state["crossings"], state["status"] == "won") == (len(self.game), self.has_won), (
            f"after {self.game} and the answer {outcome}, {self.name} sees {state}")
        if self.has_won:
            self.won.append(self.game)
        return has_happened


def cross(*accounts):
    """Each of them makes their next crossing, all at the same time."""
    waiting = list(accounts)

    def attempt():
        for account in waiting:
            account.send_crossing()
        waiting[:] = [account for account in waiting if not account.finish_crossing()]
        return not waiting
    wait_for(attempt, f"a crossing by {[account.name for account in accounts]}")


class InRoom:
    def owner(self):
        return self.fleet.owner_of(self.room)

    def visit(self, node):
        """Somebody else asks that node for the room, and leaves again."""
        result = self.fleet.ferry.play(node, "--room", self.room, "--spectate", "--json")
        assert result.returncode == 0, result.stderr


class Solo(InRoom):
    """Wins game after game in a room of their own, and so sets records."""

    def __init__(self, fleet, node, name, seed):
        self.fleet, self.room = fleet, name
        player = fleet.ferry.player(node, name, "--room", name, "--scene", "ford")
        self.accounts = [Account(player, name, seed)]

    def take_a_turn(self):
        account, = self.accounts
        if account.has_won:
            account.insist("restart", lambda: account.look()["crossings"] == 0)
            account.begin_game()
        else:
            cross(account)


class Race(InRoom):
    """Two racers, who came in by different nodes, play round after round."""

    def __init__(self, fleet, nodes, names, seed):
        self.fleet, self.room, self.rounds, self.is_running = fleet, "race", 0, False
        self.accounts = [
            Account(fleet.ferry.player(node, name, "--room", self.room, "--mode", "race",
                                       "--scene", "ford"), name, seed)
            for node, name in zip(nodes, names)]

    def _has_started(self):
        self.accounts[0].insist("state")
        return self.accounts[0].latest("race")["phase"] in ("countdown", "running")

    def _await_phase(self, phase):
        for account in self.accounts:
            account.insist("wait", phase=phase)
            assert account.latest("race")["round"] == self.rounds

    def take_a_turn(self):
        if not self.is_running:
            self.accounts[0].insist("start", self._has_started)
            self.rounds, self.is_running = self.rounds + 1, True
            self._await_phase("running")
            for account in self.accounts:
                account.begin_game()
            return
        cross(*(account for account in self.accounts if not account.has_won))
        if all(account.has_won for account in self.accounts):
            self._await_phase("finished")
            self.is_running = False


class Homework:
    """A pupil who solves one assignment after another, and so earns marks."""

    def __init__(self, fleet, nodes, name, seed):
        self.fleet, self.profile = fleet, fleet.ferry.new_path("teacher")
        self.teach(nodes[0], "create")
        pupil, = self.teach(nodes[1], "add", name)
        self.assigned = 0
        self._assign(nodes[0])
        player = fleet.ferry.start_player(nodes[-1], name, "--code", pupil["code"]).await_ready()
        self.accounts = [Account(player, name, seed)]

    def owner(self):
        return self.fleet.owner_of_class()

    def teach(self, node, subcommand, *operands):
        result = self.fleet.ferry.run("ferryctl", "class", subcommand, node.address, "3B",
                                      *operands, "--profile", self.profile, "--json")
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    def visit(self, node):
        self.teach(node, "status")

    def _assign(self, node):
        self.assigned += len(self.teach(node, "assign", *["ford"] * ASSIGNMENTS))

    def keep_ahead(self):
        """Gives more homework if it is running out. The fleet must be well."""
        if len(self.accounts[0].won) > self.assigned - ASSIGNMENTS // 2:
            self._assign(self.fleet.nodes[0])

    def take_a_turn(self):
        account, = self.accounts
        if account.has_won:
            account.insist("next", scene=str(len(account.won) + 1))
            account.begin_game()
        else:
            cross(account)


class Players:
    """Two solo players, a race and a pupil. Inside a `with` block, each plays on a thread."""

    def __init__(self, fleet, seed):
        nodes = fleet.nodes
        self.solos = [Solo(fleet, node, name, seed) for node, name in zip(nodes, ("Ann", "Bob"))]
        self.race = Race(fleet, nodes[::-1], ("Cy", "Di"), seed)
        self.homework = Homework(fleet, nodes, "Pat", seed)
        self.groups = [*self.solos, self.race, self.homework]
        self.accounts = [account for group in self.groups for account in group.accounts]

    def __enter__(self):
        self.homework.keep_ahead()
        self.should_stop, self.longest_turn = False, 0
        self.turns = dict.fromkeys(self.groups, 0)
        self.pool = concurrent.futures.ThreadPoolExecutor(len(self.groups))
        self.threads = [self.pool.submit(self._play, group) for group in self.groups]
        return self

    def __exit__(self, *_):
        self.should_stop = True
        self.pool.shutdown()
        for thread in self.threads:
            thread.result()

    def _play(self, group):
        while not self.should_stop:
            began = time.monotonic()
            group.take_a_turn()
            self.longest_turn = max(self.longest_turn, time.monotonic() - began)
            self.turns[group] += 1

    def _await(self, is_done, what):
        def find():
            for thread in self.threads:
                if thread.done():
                    thread.result()  # It raises whatever stopped the thread.
            return is_done()
        wait_for(find, what)

    def await_turns(self):
        """Waits until everyone has had a whole turn that began after this call."""
        before = dict(self.turns)
        self._await(lambda: all(self.turns[group] > before[group] + 1 for group in self.groups),
                    "a turn for everyone")

    def await_wins(self):
        before = {account: len(account.won) for account in self.accounts}
        self._await(lambda: all(len(account.won) > count for account, count in before.items()),
                    "a win for everyone")

    def answers(self):
        return sum((account.answers for account in self.accounts), collections.Counter())
