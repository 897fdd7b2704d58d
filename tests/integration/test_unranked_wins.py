"""Wins that stay off the leaderboards, for good or until their round has ended."""
import json
import time

import pytest

from support.process import TIMEOUT
from support.races import racers, start
from support.records import DETOUR, ask, assert_proved, board, host, sprinter, table, win
from support.web import fetch


def test_a_game_that_ran_slowly_stays_unranked_after_a_restart_at_full_speed(ferry):
    server = host(ferry, "--port", ferry.reserve_port(), tick_rate=10)
    ann = sprinter(ferry, server, "Ann")
    ann.move("board", role="priest")
    ann.do("pause")
    server.kill()
    server = host(ferry, "--port", server.port)
    ann.event("reconnected")
    ann.do("resume")
    assert win(ann)["verdict"] == "slowed"
    answer = ann.ask("records")
    assert (answer["records"], answer["best"]["counts"]) == ([], False)
    ann.do("restart")
    assert win(ann)["verdict"] == "ranked"


@pytest.mark.parametrize("mode", ["coop", "race"])
@pytest.mark.parametrize("guard", ["lock", "password"])
def test_a_private_rooms_win_is_solved_and_shown_to_nobody_else(ferry, mode, guard):
    server = host(ferry, "--http", "127.0.0.1:0")
    password = ["--room-password", "sesame"] if guard == "password" else []
    ann = ferry.player(server, "Ann", "--scene", "sprint", "--mode", mode, *password)
    if guard == "lock":
        ann.do("lock")
    if mode == "race":
        start(ann)
    ranking = win(ann)
    assert (ranking["verdict"], ranking["place"], ranking["held"]) == ("private", None, False)
    assert ann.ask("records")["best"]["cost"] == 1
    assert_proved(ferry, server, ranking)
    assert board(ferry, server) == []
    public = (ask(ferry, "records", server.address, "--scene", "sprint").stdout,
              json.dumps(ferry.rooms(server)), str(fetch(server, "/rooms")))
    assert not any("Ann" in text or ranking["replay"] in text for text in public)


@pytest.mark.both_databases
def test_locking_a_race_in_mid_round_keeps_its_earlier_wins_private(ferry):
    server = host(ferry)
    ann, bob = racers(ferry, server, ["Ann", "Bob"], "--scene", "sprint")
    start(ann, bob)
    assert win(ann)["held"]
    ann.do("lock")
    ann.do("finish")
    assert board(ferry, server) == [] and ann.ask("records")["best"]["cost"] == 1


@pytest.fixture
def race(ferry):
    """A round in which Ann and Bob have won, and Cat is still racing."""
    server = host(ferry, "--port", ferry.reserve_port())
    players = ann, bob, cat = racers(ferry, server, ["Ann", "Bob", "Cat"], "--scene", "sprint")
    start(ann, bob, cat)
    rankings = win(ann), win(bob, *DETOUR)
    assert [(ranking["verdict"], ranking["place"], ranking["held"]) for ranking in rankings] == [
        ("ranked", 1, True), ("ranked", 2, True)]
    assert "when the round ends" in rankings[0]["message"]
    assert board(ferry, server) == cat.ask("records")["records"] == []
    return server, players


def test_a_races_wins_show_when_the_last_racer_finishes(ferry, race):
    server, (ann, _, cat) = race
    assert ann.ask("records")["best"]["cost"] == 1
    ranking = win(cat)
    assert (ranking["place"], ranking["held"]) == (2, False)
    assert table(board(ferry, server), "place") == [("Ann", 1), ("Cat", 2), ("Bob", 3)]


@pytest.mark.both_databases
def test_a_kill_neither_shows_nor_loses_a_races_wins(ferry, race):
    server, (ann, _, _) = race
    server.kill()
    server = host(ferry, "--port", server.port)
    ann.event("reconnected")
    assert board(ferry, server) == []
    ann.do("finish")
    rows = board(ferry, server)
    assert table(rows) == [("Ann",), ("Bob",)]
    assert_proved(ferry, server, rows[0])


def board_once_filled(ferry, server):
    """Nobody is left in the room to say when its last commit has been made."""
    clock = ferry.player(server, "Clock", "--room", "clock", "--scene", "sprint")
    deadline = time.monotonic() + TIMEOUT
    while not clock.ask("records")["records"] and time.monotonic() < deadline:
        clock.do("wait", ticks=5)
    return board(ferry, server)


@pytest.mark.parametrize("keep", [False, True])
def test_an_abandoned_rounds_wins_show(ferry, race, keep):
    server, players = race
    players[0].do("allow", keep=keep)
    players[0].do("pause")
    for player in players:
        player.popen.terminate()
        player.wait()
    assert table(board_once_filled(ferry, server)) == [("Ann",), ("Bob",)]


@pytest.mark.sqlite_only
def test_the_wins_of_a_room_that_a_restart_drops_show(ferry, race):
    server, players = race
    for program in (server, *players):
        program.kill()
    server = host(ferry, "--keep-rooms", "false")
    assert table(board_once_filled(ferry, server)) == [("Ann",), ("Bob",)]
