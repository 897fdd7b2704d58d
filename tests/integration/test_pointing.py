"""Markers: who may put one, who gets it, and what programs from before pointing make of it."""
import math

import pytest

from support import wire_client
from support.admin import ManagedServer
from support.mock_server import MockServer
from support.programs import SOLUTION
from support.races import DASH, SPRINT, racers, start
from support.wire_client import Client, frame, raw_frame

BOAT = 41


@pytest.fixture
def server(ferry):
    return ferry.server()


def pointers(player):
    """The names on all the markers that a player has been sent so far."""
    player.catch_up()
    return [marker["name"] for marker in player.events("marker")]


def test_everyone_in_the_room_gets_a_marker_and_the_game_is_as_it_was(ferry, server):
    ann, bob = ferry.player(server, "Ann", "--practice"), ferry.player(server, "Bob")
    sam = ferry.player(server, "Sam", "--spectate")
    outsider = ferry.player(server, "Odd", "--room", "other")
    before = ann.state()
    sam.do("point", subject=4)
    assert ann.event("marker") == {"event": "marker", "name": "Sam", "game": 0, "subject": 4,
                                   "at": [0, 0, 0], "message": "Sam points at a devil."}
    assert sam.events("marker")[0]["message"] == "You point at a devil."
    ann.do("point", at=[1.5, 0, -2])
    assert bob.event("marker", name="Ann", subject=0)["at"] == [1.5, 0, -2]
    assert pointers(sam) == ["Sam", "Ann"] and pointers(outsider) == []
    assert pointers(ferry.player(server, "Late")) == []
    assert {**ann.state(), "tick": 0} == {**before, "tick": 0}


@pytest.mark.parametrize("scene, name", [
    ("market-day", "beans"), ("one-devil-rows", "rowing-devil")])
def test_pointing_takes_the_names_that_boarding_does(ferry, server, scene, name):
    ann = ferry.player(server, "Ann", "--scene", scene)
    ann.do("point", subject=name)
    ann.do("board", role=name, figure=ann.events("marker")[0]["subject"] - 1)


def test_a_terminal_points_by_name_and_hears_in_words(ferry, server):
    ann = ferry.text_player(server, "Ann", "--scene", "wolf-goat-cabbage")
    bob = ferry.player(server, "Bob")
    for typed, subject in [("point at the cabbage", "the cabbage"), ("point GOAT", "the goat"),
                           ("point boat", "the boat"), ("point -1, 0, 2.5", "a spot")]:
        ann.write(typed)
        assert bob.event("marker")["message"] == f"Ann points at {subject}."
    assert bob.events("marker")[-1]["at"] == [-1, 0, 2.5]
    bob.do("point", subject="wolf")
    ann.out.next_with("Bob points at the wolf.")
    for typed in "point", "point dragon", "point 1 2":
        ann.write(typed)
        ann.out.next_with("point NAME, or point X Y Z")
    assert pointers(bob) == ["Ann"] * 4 + ["Bob"]


@pytest.mark.parametrize("scene, last", [("priests-and-devils", 6), ("parabola", 0)])
def test_a_subject_must_be_in_the_scene(ferry, server, scene, last):
    ann = ferry.player(server, "Ann", "--scene", scene)
    ann.do("point", subject=last)
    for fields in ({"subject": last + 1}, {"subject": BOAT + 1}, {"subject": 256}, {},
                   {"subject": "dragon"}, {"at": [1, 2]}, {"at": [0, 2e6, 0]}):
        assert ann.refusal("point", **fields) == "bad_command"
    assert pointers(ann) == ["Ann"]


def test_a_mover_can_be_pointed_at_but_not_a_body_that_is_not_there(ferry, server):
    ann = ferry.player(server, "Ann", "--scene", ferry.arena())
    ann.do("point", subject=16)
    assert ann.refusal("point", subject=17) == "bad_command"


@pytest.mark.parametrize("fields", [{"x": math.nan}, {"y": math.inf}, {"z": -1e6 - 1},
                                    {"subject": 256}])
def test_a_value_outside_its_range_reaches_nobody(ferry, server, fields):
    ann, bob = ferry.player(server, "Ann"), wire_client.player(server, "Bob")
    bob.send(bob.command(frame("point", **fields)))
    assert bob.await_end() == ["malformed"] and pointers(ann) == []


def test_a_marker_for_an_earlier_game_is_stale(server):
    ann = wire_client.player(server, "Ann")
    epoch = ann.seen("state")[-1]["epoch"]
    assert ann.ask(frame("change_scene", scene="parabola")) == ""
    assert ann.ask(frame("point", subject=BOAT), epoch=epoch) == "stale"


def test_pointing_is_moderated_as_chat_is(ferry):
    host = ManagedServer(ferry)
    ann, bob = ferry.player(host, "Ann"), ferry.player(host, "Bob")
    ann.do("allow", chat=False)
    assert bob.refusal("point", subject=1) == "not_allowed"
    ann.do("point", subject=1)
    ann.do("allow", chat=True)
    host.admin("mute", "Bob")
    assert bob.refusal("point", subject=1) == "muted"
    host.admin("unmute", "Bob")
    bob.do("point", subject=1)
    assert pointers(ann) == ["Ann", "Bob"]


def test_markers_beyond_the_rate_limit_are_refused_and_not_passed_on(ferry):
    server = ferry.server(tick_rate=50)
    ann, bob = ferry.player(server, "Ann"), wire_client.player(server, "Bob")
    reasons = []
    while "rate_limited" not in reasons and len(reasons) < 600:
        bob.send(*[bob.command(frame("point")) for _ in range(15)])
        reasons += [bob.next("answer")["reason"] for _ in range(15)]
    assert set(reasons) == {"", "rate_limited"} and reasons[:45] == [""] * 45
    assert pointers(ann) == ["Bob"] * reasons.count("")


def test_in_a_round_a_racer_is_shown_only_the_markers_of_their_team(ferry, server):
    ann, bob, cy = racers(ferry, server, ["Ann", "Bob", "Cy"], "--scene", ferry.file(SPRINT))
    sam, sue = (ferry.player(server, name, "--spectate") for name in ("Sam", "Sue"))
    ann.catch_up()
    for name in "Ann", "Bob":
        ann.do("team", name=name, team=1)
    start(ann, bob, cy, sam, sue)
    sam.do("follow", name="Ann")
    for player in ann, sam, cy:
        player.do("point", subject=1)
    cy.do(DASH)
    cy.do("point", subject=2)
    cy.do("watch")
    cy.do("follow", name="Ann")
    cy.do("point", subject=BOAT)
    assert pointers(ann) == pointers(bob) == ["Ann"]
    assert pointers(sue) == ["Ann", "Sam", "Cy", "Cy", "Cy"]

    ann.do("finish")
    sam.do("follow", name="Ann")
    sam.do("point", subject=1)
    assert pointers(bob) == ["Ann", "Sam"]


def test_a_spectator_cannot_point_during_the_countdown_either(ferry):
    server = ferry.server(tick_rate=50)
    ann, = racers(ferry, server, ["Ann"])
    sam = ferry.player(server, "Sam", "--spectate")
    ann.do("start")
    ann.do("pause")
    sam.event("race", phase="countdown")
    sam.catch_up()
    sam.do("point", subject=1)
    assert pointers(sam) == ["Sam"] and pointers(ann) == []


def test_hidden_boards_hide_their_markers(ferry, server):
    ann, = racers(ferry, server, ["Ann"])
    sam = ferry.player(server, "Sam", "--spectate")
    ann.do("allow", boards=False)
    start(ann, sam)
    ann.do("point", subject=1)
    assert sam.refusal("point", subject=1) == "not_allowed" and pointers(sam) == []


def without_markers(message, **fields):
    """The frame as it was before it gained `markers`. From there on, each field is one byte."""
    layout = wire_client.MESSAGES[message]
    names = [field.name for field in layout.fields]
    return raw_frame(layout.number,
                     wire_client.body(message, **fields)[:names.index("markers") - len(names)])


def test_a_client_from_before_pointing_is_sent_no_marker(ferry, server):
    ann = ferry.player(server, "Ann")
    old = Client(server).secure()
    old.send(without_markers("login", run=old.run, name="Old"))
    old.next("welcome")
    old.join()
    new = Client(server).secure().login("New", markers=True).join()
    ann.do("point", subject=BOAT)
    ann.do("say", text="There")
    for client in old, new:
        client.next("chat")
    assert not old.seen("marker") and [each["subject"] for each in new.seen("marker")] == [BOAT]


def test_a_server_from_before_pointing_refuses_it_and_play_goes_on(ferry):
    mock = MockServer()
    ann = ferry.start_player(mock, "Ann")
    mock.keep_alive().secure().next("login")
    mock.send(without_markers("welcome", tick_rate=50))
    mock.next("join")
    mock.describe_room()
    mock.drain()
    ann.await_ready()
    ann.send("point", subject=1)
    command = mock.next("command")
    assert command["action"] == frame("point", subject=1)
    mock.send(frame("answer", number=command["number"], reason="bad_command",
                    message="This server does not know that command."))
    assert ann.answer()["reason"] == "bad_command"
    ann.send(SOLUTION[0])
    assert mock.next("command")["number"] == command["number"] + 1
