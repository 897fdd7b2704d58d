"""The start screen's next puzzle, and the stars that the profile keeps."""
import fcntl
import json
import struct
import time

import pytest

from support.classic import at_rest, click_figure
from support.pages import has
from support.process import TIMEOUT
from support.programs import FAST_TICKS, ROOT, Player
from support.progress import (FIRST, gallery_stars, solve_by_clicks, solve_with, solved_list,
                              until_rated)
from support.races import SPRINT
from support.records import host, solve

SMALL = {"size": "800x600", "env": {"FERRY_TICK_RATE": str(FAST_TICKS)}}


def profile_with(ferry, content):
    profile = ferry.new_path("profile")
    profile.mkdir()
    (profile / "progress.json").write_bytes(
        content if isinstance(content, bytes) else json.dumps(content).encode())
    return profile


def solved(stars):
    return {"ferry_progress": 1, "solved": solved_list(stars)}


def saved_stars(profile):
    path = profile / "progress.json"
    rows = json.loads(path.read_text())["solved"] if path.exists() else []
    return {row["scene"]: row["stars"] for row in rows}


def until_saved(profile, stars):
    deadline = time.monotonic() + TIMEOUT
    while saved_stars(profile) != stars:
        assert time.monotonic() < deadline, saved_stars(profile)
        time.sleep(0.02)


def close(window):
    window.popen.terminate()
    assert window.wait() == 0


def join_mate(ferry, open_window, scene, *flags, **options):
    """Returns a ferryctl player and a window, in a room on a new server."""
    server = ferry.server()
    mate = ferry.player(server, "Bob", "--scene", scene, "--practice")
    return mate, open_window(server.address, "--room", "main", *flags, **SMALL, **options)


def test_a_newcomer_plays_an_easy_puzzle_at_once_and_is_led_on(ferry, open_window):
    window = open_window(**SMALL)
    report = window.until(focus="play here")
    assert {"Play", "Wolf, Goat and Cabbage"} <= set(report["texts"])
    assert set(report["targets"]) == {"play here", "daily", "classic", "join", "host", "scenes",
                                      "make", "teach", "help", "settings", "quit"}
    assert "time_limit" not in json.loads((ROOT / f"scenes/{FIRST}.json").read_text())
    window.click("play here")
    solve_by_clicks(ferry, window, FIRST)
    window.click("next")
    window.until(scene="priests-and-devils")
    close(window)

    again = open_window(profile=window.profile, **SMALL)
    assert {"Continue", "1 puzzle solved", "3"} <= set(again.until()["texts"])
    assert gallery_stars(again) == {FIRST: 3}
    again.click("play here")
    again.until(scene="priests-and-devils")


def test_continue_names_the_unfinished_game_and_then_the_next_unsolved(ferry, open_window):
    profile = profile_with(ferry, solved({FIRST: 1, "priests-and-devils": 3}))
    window = open_window(profile=profile, **SMALL)
    window.choose_scene("market-day")
    window.until(scene="market-day")
    click_figure(window, 0)
    at_rest(window)
    close(window)
    window = open_window(profile=profile, **SMALL)
    window.until(has("Market Day"), screen="start")
    window.click("play here")
    window.until(scene="market-day")
    window.choose_in_menu("restart")
    window.until(aboard={}, dialog=False)
    window.choose_in_menu("leave")
    window.until(has("The Heavy Family"), screen="start")


def test_stars_from_two_servers_and_two_windows_are_all_kept(ferry, open_window):
    first_mate, first = join_mate(ferry, open_window, FIRST)
    second_mate, second = join_mate(ferry, open_window, "market-day", profile=first.profile)
    with open(first.profile / "progress.lock", "w") as lock:
        fcntl.fcntl(lock, fcntl.F_OFD_SETLK, struct.pack("hhqqi4x", fcntl.F_WRLCK, 0, 0, 1, 0))
        solve_with(ferry, first_mate, first, FIRST)
        solve_with(ferry, second_mate, second, "market-day")
        until_rated(first), until_rated(second)
        assert saved_stars(first.profile) == {}
    until_saved(first.profile, {FIRST: 3, "market-day": 3})
    close(first), close(second)
    assert gallery_stars(open_window(profile=first.profile, **SMALL)) == {FIRST: 3, "market-day": 3}


def test_a_win_in_a_race_counts_and_a_worse_one_takes_nothing_away(ferry, open_window):
    server = ferry.server()
    owner = ferry.player(server, "Bob", "--mode", "race", "--scene", FIRST, "--spectate")
    window = open_window(server.address, "--room", "main", **SMALL)
    window.until(screen="game")
    owner.do("start")
    window.until(status="playing")
    solve_by_clicks(ferry, window, FIRST, is_rated=False)
    until_saved(window.profile, {FIRST: 3})
    close(window)

    mate, window = join_mate(ferry, open_window, FIRST, profile=window.profile)
    mate.ask("hint")
    solve_with(ferry, mate, window, FIRST)
    window.until(has("for the third star"))
    close(window)
    assert saved_stars(window.profile) == {FIRST: 3}


@pytest.mark.parametrize("way", ["watched", "sat by", "shown", "edited"])
def test_a_win_that_is_not_your_own_earns_nothing(ferry, open_window, way):
    scene = ferry.file({**SPRINT, "id": FIRST}) if way == "edited" else FIRST
    mate, window = join_mate(ferry, open_window, scene, *["--spectate"] * (way == "watched"))
    window.until(screen="game")
    if way == "edited":
        solve_with(ferry, mate, window, scene)
    elif way == "shown":
        click_figure(window, 0)
        window.until(busy=False)
        mate.do("show")
    else:
        solve(ferry, mate, scene)
    window.until(status="won")
    # The chat follows the verdict, so the window has had both.
    mate.do("say", text="That was all.")
    window.shows("That was all.")
    close(window)
    assert saved_stars(window.profile) == {}


def test_a_replay_earns_nothing(ferry, open_window):
    window = open_window(ROOT / "tests/fixtures/replays/crossing.ferry", **SMALL)
    window.until(screen="replay")
    window.press("End")
    window.until(status="won")
    close(window)
    assert not (window.profile / "progress.json").exists()


def test_the_daily_puzzle_counts_for_its_day(ferry, open_window):
    past = json.loads(ferry.run("ferryctl", "show", "daily-2024-02-29").stdout)["id"]
    profile = profile_with(ferry, solved({past: 2}))
    server = ferry.server()
    mate = ferry.player(server, "Bob", "--scene", "daily", "--practice")
    window = open_window(profile=profile, **SMALL)
    assert gallery_stars(window) == {}
    window.click("daily")
    today = window.until(screen="game")["scene"]
    close(window)

    window = open_window(server.address, "--room", "main", profile=profile, **SMALL)
    solve_with(ferry, mate, window, today)
    until_saved(profile, {past: 2, today: 3})
    assert gallery_stars(window) == {"daily": 3}


def test_a_hosts_scene_is_solved_only_on_the_server_where_it_was_won(ferry, open_window):
    server = host(ferry)
    mate = ferry.player(server, "Bob", "--scene", "sprint")
    profile = profile_with(ferry, solved({"sprint": 2}))
    window = open_window(server.address, "--room", "main", profile=profile, **SMALL)
    assert gallery_stars(window) == {}
    solve_with(ferry, mate, window, ferry.file(SPRINT))
    until_rated(window)
    window.press("l")
    window.until(stars={"sprint": 3})


def test_what_was_solved_before_the_file_existed_is_still_solved(ferry, open_window):
    server, profile = ferry.server(), ferry.new_path("profile")
    alone = ferry.start("ferryctl", "play", "--local", "--json", "--scene", FIRST, "--profile",
                        profile, kind=Player, env=SMALL["env"]).await_ready()
    guest = ferry.player(server, "Ann", "--scene", "market-day", "--profile", profile)
    for player, scene in (alone, FIRST), (guest, "market-day"):
        solve(ferry, player, scene)
        close(player)
    window = open_window(profile=profile, **SMALL)
    window.until(has("1 puzzle solved"))
    window.click("join")
    window.fill("address", server.address + "\n")
    until_saved(profile, {FIRST: 1, "market-day": 1})


@pytest.mark.parametrize("content, message", [
    (b'{"ferry_progress": 1, "solved": [{"scene": "wolf', "line 1"),
    (b"", "progress.json"),
    (solved({FIRST: 4}), "solved[0].stars"),
    ({"ferry_progress": 2, "medals": []}, "needs a newer Ferry"),
    (b" " * 2 ** 21, "larger than the limit")], ids=["cut", "empty", "range", "newer", "large"])
def test_a_bad_file_is_explained_and_kept_until_it_is_mended(ferry, open_window, content, message):
    profile = profile_with(ferry, content)
    before = (profile / "progress.json").read_bytes()
    window = open_window(profile=profile, **SMALL)
    assert has(message)(window.until(has("Your stars cannot be saved")))
    window.err.next_with(message)
    window.click("classic")
    click_figure(window, 0)
    at_rest(window)
    close(window)
    assert (profile / "progress.json").read_bytes() == before


def test_stars_won_while_the_file_is_bad_are_saved_once_it_is_mended(ferry, open_window):
    profile = profile_with(ferry, b"{")
    mate, window = join_mate(ferry, open_window, FIRST, profile=profile)
    solve_with(ferry, mate, window, FIRST)
    window.shows("Your stars cannot be saved")
    until_rated(window)
    assert (profile / "progress.json").read_bytes() == b"{"
    (profile / "progress.json").write_text(json.dumps(solved({"doorstep": 2})))
    assert gallery_stars(window) == {FIRST: 3, "doorstep": 2}
    until_saved(profile, {FIRST: 3, "doorstep": 2})


def test_a_full_file_drops_its_oldest_puzzle_that_is_not_shipped(ferry, open_window):
    stars = {"doorstep": 2, **{f"old-{number}": 1 for number in range(1999)}}
    profile = profile_with(ferry, solved(stars))
    mate, window = join_mate(ferry, open_window, FIRST, profile=profile)
    solve_with(ferry, mate, window, FIRST)
    del stars["old-0"]
    until_saved(profile, {**stars, FIRST: 3})
