"""Wins, leaderboards and their replays, through the real programs."""
import datetime
import hashlib
import json
import re

import pytest

from support.programs import ROOT, STEERING_TICKS, error_output
from support.races import DASH, SPRINT, racers, start
from support.records import (DETOUR, YARD, ask, assert_proved, board, host, solve, sprinter, table,
                             win)
from support.stored import stored
from support.wire_client import Client, Link, decode, frame


@pytest.fixture
def server(ferry):
    yield host(ferry, "--port", ferry.reserve_port())
    Link.drop_all()


def stored_wins(ferry, server):
    server.kill()
    with stored(ferry, ferry.folder / "data") as database:
        return database.execute("SELECT count(*) FROM wins").fetchone()[0]


@pytest.mark.both_databases
def test_a_leaderboard_has_each_keys_best_by_cost_and_then_time(ferry, server):
    ann, bob, cat = (sprinter(ferry, server, name) for name in ("Ann", "Bob", "Cat"))
    assert board(ferry, server) == []
    assert win(ann, *DETOUR)["place"] == 1
    bob.do("board", role="priest")
    assert win(bob, {"do": "wait", "ticks": 150}, DASH)["place"] == 1
    first = win(cat)
    rows = board(ferry, server)
    assert table(rows, "place", "cost", "bot", "players") == [
        ("Cat", 1, 1, True, 1), ("Bob", 2, 1, True, 1), ("Ann", 3, 3, True, 1)]
    assert (rows[0]["replay"], rows[0]["ticks"]) == (first["replay"], first["ticks"])
    assert all(re.fullmatch(r"\w{4}-\w{4}", row["fingerprint"]) for row in rows)
    assert_proved(ferry, server, rows[2])

    ann.do("restart")
    assert win(ann)["verdict"] == "ranked"
    cat.do("restart")
    again = win(cat)
    assert (again["verdict"], again["place"]) == ("not_better", 1)
    answer = ann.ask("records")
    assert table(answer["records"], "yours") == [("Cat", False), ("Ann", True), ("Bob", False)]
    assert answer["best"] == {"cost": 1, "ticks": first["ticks"], "counts": True, "place": 2}


def test_a_text_player_is_not_marked_as_a_bot_and_gets_sentences(ferry, server):
    lines = "board priest\nboard devil\nsail\nland priest\nland devil\nrecords\n"
    heard = ferry.play(server, "--name", "Zoë", "--scene", "sprint", stdin=lines).stdout
    assert "you are number 1 on the board." in heard
    assert re.search(r"1st: Zoë \(\w{4}-\w{4}\), a cost of 1 in 0:\S+ on .*\nYour best: ", heard)
    assert table(board(ferry, server), "bot") == [("Zoë", False)]


@pytest.mark.both_databases
def test_a_win_survives_a_kill_and_is_stored_once(ferry, server):
    ann = sprinter(ferry, server, "Ann")
    ranking = win(ann)
    server.kill()
    server = host(ferry, "--port", server.port)
    ann.event("reconnected")
    assert ann.state()["status"] == "won"
    ann.do("undo")
    assert ann.after("redo")["status"] == "won"
    assert table(board(ferry, server), "replay") == [("Ann", ranking["replay"])]
    assert stored_wins(ferry, server) == 1


def test_each_win_is_stored_though_the_game_is_restarted_at_once(ferry, server):
    ann = Client(server).secure().login("Ann").join(scene="sprint")
    for _ in range(3):
        assert ann.ask(frame("cross", to=3, load=bytes([1, 1]))) == ""
        assert ann.ask(frame("restart")) == ""
    assert stored_wins(ferry, server) == 3


@pytest.mark.both_databases
def test_a_team_shares_a_place_and_an_idler_gets_none(ferry, server):
    ann, bob, cat = (ferry.player(server, name, "--scene", "sprint") for name in "ABC")
    ann.move("board", role="priest")
    assert win(bob)["verdict"] == ann.event("ranking")["verdict"] == "ranked"
    assert cat.event("ranking")["verdict"] == "no_part"
    assert table(board(ferry, server), "place", "players") == [("A", 1, 2), ("B", 1, 2)]


def test_landing_only_the_last_passengers_earns_no_record(ferry, server):
    ann, bob, cat = (ferry.player(server, name, "--scene", "sprint") for name in "ABC")
    ann.move("board", role="priest")
    bob.move("land", role="priest")
    for role in ("priest", "devil"):
        ann.move("board", role=role)
    ann.move("sail")
    for role in ("priest", "devil"):
        cat.move("land", role=role)
    assert cat.events("ranking")[-1]["verdict"] == "no_part"
    assert table(board(ferry, server), "players") == [("A", 2), ("B", 2)]


def test_whoever_takes_over_a_seat_takes_no_credit_with_it(ferry):
    server = host(ferry, scene=SPRINT | {"players": 2})
    ann, bob, cat = (ferry.player(server, name, "--scene", "sprint") for name in "ABC")
    ann.move("board", role="priest")
    ann.do("watch")
    win(bob)
    assert cat.event("ranking")["verdict"] == "no_part"
    assert table(board(ferry, server), "players") == [("B", 2)]


def test_each_racer_is_ranked_by_the_races_clock(ferry, server):
    ann, bob = racers(ferry, server, ["Ann", "Bob"], "--scene", "sprint")
    start(ann, bob)
    assert (win(bob)["place"], win(ann)["place"]) == (1, 2)
    rows = board(ferry, server)
    assert table(rows, "ticks") == table(ann.standings()["standings"], "ticks")
    assert_proved(ferry, server, rows[1])


def test_an_assisted_win_is_unranked_and_a_shown_one_is_nobodys(ferry, server):
    ann = sprinter(ferry, server, "Ann")
    ann.do("show")
    ann.do("wait")
    assert table(ann.events("ranking"), "verdict", "replay") == [("Ann", "shown", None)]
    assert ann.ask("records")["best"] is None
    ann.do("restart")
    ann.ask("hint")
    ranking = win(ann)
    assert (ranking["verdict"], ranking["place"]) == ("assisted", None)
    answer = ann.ask("records")
    assert (answer["records"], answer["best"]["counts"]) == ([], False)
    assert_proved(ferry, server, ranking)


def test_a_stepped_game_stays_unranked_across_a_kill(ferry, server):
    ann = sprinter(ferry, server, "Ann")
    for command in ("pause", "step", "resume"):
        ann.do(command)
    server.kill()
    server = host(ferry, "--port", server.port)
    assert win(ann)["verdict"] == "stepped"
    ann.do("restart")
    assert win(ann)["verdict"] == "ranked"


def test_a_tuned_game_is_unranked_even_when_tuned_back(ferry, server):
    ann = ferry.player(server, "Ann", "--scene", "over-the-wall")
    lines = (ROOT / "tests/solutions/over-the-wall.jsonl").read_text().splitlines()
    shots = [json.loads(line) for line in lines if line.startswith('{"do"')]
    ann.do("tune", name="gravity", value=5)
    ann.do("tune")
    for verdict in ("tuned", "ranked"):
        for shot in shots:
            ann.move(shot)
        assert ann.events("ranking")[-1]["verdict"] == verdict
        ann.do("restart")
    assert_proved(ferry, server, *board(ferry, server, "over-the-wall"))


def test_steering_earns_a_record_and_standing_by_does_not(ferry):
    server = host(ferry, scene=YARD, tick_rate=STEERING_TICKS)
    ann, bob = (ferry.player(server, name, "--scene", "yard") for name in ("Ann", "Bob"))
    ann.do("input", x=1)
    assert [racer.event("ranking")["verdict"] for racer in (ann, bob)] == ["ranked", "no_part"]
    assert_proved(ferry, server, *board(ferry, server, "yard"))


@pytest.mark.both_databases
def test_an_upload_has_no_leaderboard_and_its_replay_comes_in_pieces(ferry, server):
    scene = json.loads(ferry.large_scene().read_text())
    roles = [figure["role"] for figure in scene["cast"]]
    path = ferry.file(scene | {"boat": {"seats": 40}})
    ranking = win(ferry.player(server, "Ann", "--scene", path),
                  {"do": "cross", "to": "far", "load": dict.fromkeys(roles, 1)})
    assert (ranking["verdict"], board(ferry, server, path)) == ("no_board", [])
    assert assert_proved(ferry, server, ranking).stat().st_size > 2 * 128 * 1024


@pytest.mark.both_databases
def test_only_a_recent_daily_puzzle_has_a_leaderboard(ferry):
    server = ferry.server(tick_rate=1000)
    today = datetime.datetime.now(datetime.timezone.utc).date()
    for age, verdict in [(2, "ranked"), (9, "no_board")]:
        daily = f"daily-{today - datetime.timedelta(age)}"
        ann = ferry.player(server, "Ann", "--room", daily, "--scene", daily)
        assert solve(ferry, ann, daily)["verdict"] == verdict
        assert len(board(ferry, server, daily)) == (verdict == "ranked")
        assert ann.ask("records")["open"] == (verdict == "ranked")
    assert board(ferry, server, "daily") == []


def test_a_missing_scene_or_replay_is_reported(ferry, server):
    assert '"sprint"' in error_output(ask(ferry, "records", server.address, "--scene", "sprnt"))
    assert "gone.json" in error_output(
        ask(ferry, "records", server.address, "--scene", "gone.json"))
    out = ferry.file(b"kept")
    assert "no_such_replay" in error_output(
        ask(ferry, "replay", "get", server.address, "nothing", "--out", out))
    assert out.read_bytes() == b"kept"
    assert "--out" in error_output(ask(ferry, "replay", "get", server.address, "nothing"), 2)
    assert sprinter(ferry, server, "Ann").refusal("records", scene="sprnt") == "unknown_scene"


@pytest.mark.both_databases
def test_the_wire_client_asks_by_digest_and_for_its_bests(server):
    ann = Client(server).secure().login("Ann").join(scene="sprint")
    scene, = ann.seen("scene")
    assert ann.ask(frame("cross", to=3, load=bytes([1, 1]))) == ""
    digest = hashlib.sha256(scene["revision"].to_bytes(4, "little") + scene["file"]).digest()
    ann.send(frame("ask_leaderboard", token=1, digest=digest), frame("ask_bests", token=2))
    record, best = decode(ann.next("leaderboard")["rows"])
    assert (record["name"], record["yours"], best["scene"]) == ("Ann", True, "sprint")
    assert decode(ann.next("bests")["rows"]) == [best]


def test_questions_beyond_the_limit_are_declined_and_later_ones_answered(server):
    client = Client(server).secure().login("Ann")
    client.send(*(frame("ask_bests", token=token) for token in range(1, 10)))
    assert client.next("declined")["token"] == 9
    assert [client.next("bests")["token"] for _ in range(8)] == list(range(1, 9))
    client.send(frame("ask_leaderboard", token=10))
    assert client.next("declined")["reason"] == "not_in_room"
