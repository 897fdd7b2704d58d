"""The wins of solo games that ran side by side end up in one place."""
import contextlib
import itertools
import json
import os
import shutil
import signal
import sqlite3

import pytest

from support.profiles import Profile, close
from support.programs import FAST_TICKS, Player, preload
from support.races import DASH, SPRINT, start
from support.records import DETOUR, table, win
from support.released_records import FIXTURE

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def profile(ferry):
    return Profile(ferry)


@pytest.fixture
def solo(ferry, profile):
    """Starts a solo game of `sprint`, on a server that has the scenes of FIXTURE."""
    def start_game(name="Ann", *flags):
        env = {"FERRY_SCENES": str(FIXTURE / "scenes"), "FERRY_TICK_RATE": str(FAST_TICKS)}
        return ferry.start("ferryctl", "play", "--local", "--json", "--scene", SPRINT["id"],
                           "--name", name, *profile.flags, *flags, kind=Player, env=env
                           ).await_ready()
    return start_game


def folders(profile):
    private = profile.folder / "private"
    return sorted(str(path.parent.relative_to(private)) for path in private.rglob("ferry.db"))


def rows(folder, query):
    with contextlib.closing(sqlite3.connect(folder / "ferry.db")) as database:
        return database.execute(query).fetchall()


@pytest.mark.parametrize("first_moves, second_moves", [
    ([], [DASH]), (DETOUR, [DASH]), ([DASH], DETOUR)], ids=["only", "better", "worse"])
def test_the_best_win_of_two_games_is_your_one_record(solo, profile, first_moves, second_moves):
    first, second = solo(), solo()
    if first_moves:
        win(first, *first_moves)
    win(second, *second_moves)
    close(first, second)
    answer = solo().ask("records")
    assert table(answer["records"], "cost", "yours") == [("Ann", 1, True)]
    assert (answer["best"]["cost"], answer["best"]["place"]) == (1, 1)
    assert folders(profile) == ["1"] and os.listdir(profile.folder / "private") == ["1"]


def test_a_merged_record_keeps_its_replay(ferry, solo, profile):
    first, second = solo(), solo()
    replay = win(second)["replay"]
    close(first, second)
    close(solo())
    server, path = ferry.server("--data", profile.folder / "private/1"), ferry.new_path("replay")
    ferry.run("ferryctl", "replay", "get", server.address, replay, "--out", path)
    assert json.loads(ferry.run("ferryctl", "replay", "verify", path, "--json").stdout)["valid"]


def test_a_solved_mark_without_a_record_is_merged(solo):
    first, second = solo(), solo()
    second.ask("hint")
    assert win(second)["verdict"] == "assisted"
    close(first, second)
    answer = solo().ask("records")
    assert answer["records"] == [] and answer["best"]["cost"] == 1


def test_the_results_of_races_are_merged(solo):
    racers = [solo(name, "--mode", "race") for name in ("Ann", "Bob")]
    for racer in racers:
        start(racer)
        racer.do(DASH)
        racer.do("wait", phase="finished")
    close(*racers)
    merged = solo("Ann", "--mode", "race").ask("results")["results"]
    assert table(merged, "outcome") == [("Ann", "won"), ("Bob", "won")]


def test_a_game_that_is_still_running_keeps_its_folder(solo, profile):
    first, second = solo(), solo()
    close(first)
    close(solo())
    assert folders(profile) == ["1", "2"] and win(second)["verdict"] == "ranked"
    close(second)
    assert table(solo().ask("records")["records"], "yours") == [("Ann", True)]


def add_released_folder(profile, number):
    """Gives the profile a solo folder that the first release wrote, with Ann's key."""
    profile.key(1)
    shutil.copy(FIXTURE / "Ann/keys/1.key", profile.folder / f"keys/{number}.key")
    shutil.copytree(FIXTURE / "data", profile.folder / f"private/{number}")


@pytest.mark.parametrize("numbers", [[2], [1, 2], [2, 3]], ids=str)
def test_the_folders_of_the_first_release_are_merged(solo, profile, numbers):
    for number in numbers:
        add_released_folder(profile, number)
    ann, seen = solo(), json.loads((FIXTURE / "seen.json").read_text())
    daily = next(scene for scene in seen if scene.startswith("daily-"))
    for scene in "sprint", daily:
        assert ({row["replay"] for row in ann.ask("records", scene=scene)["records"]}
                >= {row["replay"] for row in seen[scene]})
    assert table(ann.ask("records", scene=daily)["records"], "yours") == [("Ann", True)]
    assert ann.ask("records", scene="wall")["best"]["ticks"] == seen["wall"][0]["ticks"]
    close(ann)
    with contextlib.closing(sqlite3.connect(f"file:{FIXTURE}/data/ferry.db?immutable=1",
                                            uri=True)) as released:
        query = "SELECT code, bytes FROM wins JOIN replays ON win = id ORDER BY code, piece"
        assert rows(profile.folder / "private/1", query) == released.execute(query).fetchall()
    assert folders(profile) == ["1"]


def test_a_damaged_folder_is_kept_and_stops_no_game_or_merge(solo, profile):
    close(solo(), solo())
    (profile.folder / "private/2/ferry.db").write_text("damaged " * 100)
    first, second = solo(), solo()
    win(second)
    close(first, second)
    assert table(solo().ask("records")["records"], "yours") == [("Ann", True)]
    assert folders(profile) == ["1", "1/merge-1"]
    assert "merge-1/ferry.db is damaged" in (profile.folder / "private/1/server-1.log").read_text()


def serve(ferry, data, env=None):
    """Runs a server that stops at once, and returns its exit code."""
    return ferry.run("ferryd", "--data", data, "--stop-with-input", env=env).returncode


@pytest.fixture
def waiting(ferry, solo, profile):
    """A data folder with a win and a round, in which another such folder waits to be merged."""
    racers = [solo(name, "--mode", "race") for name in ("Ann", "Bob")]
    for racer in racers:
        start(racer)
        racer.do(DASH)
        racer.do("wait", phase="finished")
    close(*racers)
    # The client submits the folder, and its server then fails before it has opened anything.
    ferry.run("ferryctl", "play", "--local", *profile.flags, env={"FERRY_TICK_RATE": "fast"})
    assert folders(profile) == ["1", "1/merge-1"]
    return profile.folder / "private/1"


COUNTS = "SELECT " + ", ".join(f"(SELECT count(*) FROM {name})" for name in (
    "wins", "replays", "records", "solved", "rounds", "results"))


def test_a_kill_at_any_write_of_a_merge_loses_nothing(ferry, waiting):
    for write in itertools.count(1):
        data = shutil.copytree(waiting, ferry.new_path("data"))
        code = serve(ferry, data, {**preload("failing_disk"), "KILL_AT_WRITE": str(write)})
        assert code in (0, -signal.SIGKILL) and serve(ferry, data) == 0
        assert rows(data, COUNTS) == [(2, 2, 1, 1, 2, 2)] and not (data / "merge-1").exists()
        if code == 0:
            break
    assert write > 10


def test_merging_a_folder_twice_adds_nothing(ferry, waiting):
    shutil.copytree(waiting / "merge-1", waiting / "merge-2")
    assert serve(ferry, waiting) == 0 and rows(waiting, COUNTS) == [(2, 2, 1, 1, 2, 2)]


def test_a_hosts_own_folder_of_a_similar_name_is_left_alone(ferry):
    data = ferry.new_path("data")
    (data / "merge-1").mkdir(parents=True)
    (data / "merge-1/notes").write_text("mine")
    assert serve(ferry, data) == 0 and (data / "merge-1/notes").read_text() == "mine"
