"""The checks of the other tests here can fail: each finds a fault that is planted for it."""
import contextlib

import pytest

from fleet.audit import check_writers, start_audit
from fleet.history import CROSS, check_history
from fleet.players import SCENES, Players
from support.fleet import Fleet
from support.replays import Replay


@contextlib.contextmanager
def planted(database, table, statement, *values):
    database.query(f"CREATE TABLE sound AS TABLE {table}")
    database.query(statement, *values)
    yield
    database.query(f"DELETE FROM {table}; INSERT INTO {table} TABLE sound; DROP TABLE sound")


def with_last_crossing(content, times):
    replay = Replay.parse(content)
    last = max(index for index, entry in enumerate(replay.log) if entry[2] == CROSS)
    replay.log[last:last + 1] *= times
    return bytes(replay)


def test_planted_faults_are_found(database, ferry):
    fleet = Fleet(ferry, database, 2, "--scenes", SCENES)
    start_audit(database)
    with Players(fleet, seed=0) as players:
        players.await_wins()
        players.await_wins()
    check_history(fleet, players)
    check_writers(database)

    (win, replay), = database.query("SELECT win, bytes FROM replays ORDER BY win LIMIT 1")
    set_replay = "UPDATE replays SET bytes = %s WHERE win = %s"
    for complaint, *fault in [
            ("game 1 is stored as", "replays", set_replay, with_last_crossing(replay, 0), win),
            ("game 1 is stored as", "replays", set_replay, with_last_crossing(replay, 2), win),
            ("the records are", "records", "DELETE FROM records WHERE name = 'Ann'"),
            ("the results are", "results", "DELETE FROM results WHERE name = 'Di'"),
            ("the marks are", "marks", "DELETE FROM marks WHERE assignment = 1")]:
        with planted(database, *fault), pytest.raises(AssertionError, match=complaint):
            check_history(fleet, players)

    database.query("UPDATE pieces SET hash = hash WHERE room = 'Ann'")
    with pytest.raises(AssertionError, match="did not own"):
        check_writers(database)
