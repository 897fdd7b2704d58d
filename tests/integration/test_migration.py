"""Rooms and results that the first release stored come through the migration to format 2 whole."""
import contextlib
import itertools
import json
import shutil
import signal
import sqlite3

import pytest

from support.old_formats import assert_includes
from support.programs import SOLUTION, Server, preload
from support.races import DASH
from support.released_rooms import FIXTURE
from support.results import DAY, results

pytestmark = pytest.mark.sqlite_only

SEEN = json.loads((FIXTURE / "seen.json").read_text())


@pytest.fixture
def folder(ferry):
    return shutil.copytree(FIXTURE, ferry.new_path("released"))


def dump(data):
    with contextlib.closing(sqlite3.connect(data / "ferry.db")) as database:
        return [database.execute("PRAGMA user_version").fetchall(), *database.iterdump()]


def test_every_room_is_listed_and_its_game_goes_on(ferry, folder):
    server = ferry.server("--data", folder / "data")
    by_name = {room["name"]: room for room in ferry.rooms(server)}
    assert_includes(by_name, {room["name"]: room for room in SEEN["rooms"]})
    crossing = ferry.player(server, "Cy", "--room", "crossing")
    assert_includes(crossing.first_state, SEEN["states"]["crossing"])
    crossing.do("redo")
    for move in SOLUTION[3:]:
        crossing.do(move)
    assert crossing.state()["status"] == "won"
    arena = ferry.player(server, "Di", "--room", "arena", "--spectate")
    assert arena.first_state["tick"] == SEEN["states"]["arena"]["tick"]
    assert arena.first_state["bodies"] == [body for body in SEEN["states"]["arena"]["bodies"]
                                           if body["name"] != SEEN["states"]["arena"]["you"]]


def test_results_go_to_the_keeper_with_their_places_and_no_id_or_date(ferry, folder):
    server = ferry.server("--data", folder / "data")
    rows = results(ferry, server, folder / "teacher")
    assert_includes(rows, [{**row, "id": None, "date": None, "room": "三年级"}
                           for row in SEEN["class"]])
    teacher = ferry.player(server, "Teacher", "--profile", folder / "teacher", "--room", "三年级")
    assert teacher.ask("results")["results"] == rows


def test_results_of_a_race_that_was_not_kept_go_to_its_owner(ferry, folder):
    server = ferry.server("--data", folder / "data")
    assert_includes(results(ferry, server, folder / "ann"), SEEN["friends"][:2])
    ann = ferry.player(server, "Ann", "--profile", folder / "ann", "--room", "friends")
    assert_includes(ann.ask("results")["results"], SEEN["friends"])
    ann.do(DASH)
    rows = ann.ask("results")["results"]
    assert [(row["round"], row["name"], row["place"], bool(row["id"])) for row in rows] == [
        (1, "Ann", 1, False), (1, "Bob", 2, False), (2, "Bob", 1, True), (2, "Ann", 2, True)]


def test_a_round_that_everyone_had_left_is_finished_and_keeps_its_room(ferry, folder):
    server = ferry.server("--data", folder / "data")
    rows = results(ferry, server, folder / "deserter")
    assert [(row["name"], row["outcome"], row["place"], row["date"]) for row in rows] == [
        ("Ann", "won", 1, None), ("Bob", "left", None, None)]
    server.popen.terminate()
    server.wait()
    with contextlib.closing(sqlite3.connect(folder / "data/ferry.db")) as database:
        database.executescript(f"UPDATE uptime SET seconds = {60 * DAY}")
    server = ferry.server("--data", folder / "data")
    teacher = ferry.player(server, "Teacher", "--profile", folder / "deserter", "--room", "3B")
    assert teacher.ask("results")["results"] == rows


@pytest.mark.parametrize("damage", [
    "UPDATE rooms SET hash = hash + 1 WHERE name = 'arena'",
    "UPDATE pieces SET bytes = x'7b' WHERE room = 'arena' AND part = -2"])
def test_a_damaged_room_is_set_aside_and_the_others_are_migrated(ferry, folder, damage):
    with contextlib.closing(sqlite3.connect(folder / "data/ferry.db")) as database:
        database.executescript(damage)
    server = ferry.server("--data", folder / "data")
    server.err.next_with('room "arena" is damaged')
    assert {room["name"] for room in ferry.rooms(server)} == {"crossing", "三年级", "friends", "3B"}
    assert len(results(ferry, server, folder / "teacher")) == len(SEEN["class"])


def stored_data(lines):
    """Leaves out what a server writes as soon as it has started."""
    return [line for line in lines[1:] if "friends" not in line or '"rounds"' in line]


def start_and_stop(ferry, data, env=None):
    """Returns false if the server was killed before it was ready."""
    server = ferry.start("ferryd", "--data", data, kind=Server, env=env)
    try:
        server.await_ready()
    except AssertionError:
        assert server.wait() == -signal.SIGKILL
        # A server that has opened its admin socket is ready, even if it has not yet said so.
        return (data / "admin.sock").exists()
    server.popen.terminate()
    server.wait()
    return True


def test_a_kill_at_any_write_of_the_migration_loses_nothing(ferry, folder):
    released = dump(folder / "data")
    clean = shutil.copytree(folder / "data", ferry.new_path("data"))
    start_and_stop(ferry, clean)
    migrated = stored_data(dump(clean))
    states = [released]
    for write in itertools.count(1):
        data = shutil.copytree(folder / "data", ferry.new_path("data"))
        if start_and_stop(ferry, data, {**preload("failing_disk"), "KILL_AT_WRITE": str(write)}):
            break
        killed = dump(shutil.copytree(data, ferry.new_path("copy")))
        if killed != states[-1]:
            states.append(killed)
        assert start_and_stop(ferry, data)
        assert stored_data(dump(data)) == migrated, write
    # The migration changes the database in one step. The writes after that step store the key.
    assert write > 20 and [state[0] for state in states] == [[(1,)], [(2,)]]
