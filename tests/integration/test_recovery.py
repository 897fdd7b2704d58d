"""Rooms come back after a crash, and their clients play on."""
import contextlib

import pytest

from support.disks import RestartableServer
from support.programs import SOLUTION, STEERING_TICKS, error_output, strides
from support.races import DASH, SPRINT, racers, start, table
from support.relay import TO_CLIENT, Relay


@pytest.fixture
def host(ferry):
    return RestartableServer(ferry)


def seats(player):
    return [(person["name"], person["part"], person.get("seat"), person["owner"])
            for person in player.who()["people"]]


@pytest.mark.both_databases
def test_a_room_comes_back_with_its_people_settings_and_history(ferry, host):
    private = ("--room", "Zoë", "--room-password", "sesame")
    ann = ferry.player(host, "Ann", *private, "--practice", "--scene", ferry.scene(title="Mine"))
    bob = ferry.player(host, "Ann", *private)
    eve = ferry.player(host, "Eve", *private, "--spectate")
    for move in SOLUTION[:4]:
        bob.do(move)
    bob.do("undo")
    ann.do("allow", chat=False)
    state, people, rooms = ann.state(), seats(ann), ferry.rooms(host)

    host.crash()
    for player in eve, bob, ann:
        player.event("reconnected")
    assert (ann.state(), seats(ann), ferry.rooms(host)) == (state, people, rooms)
    assert bob.refusal("say", text="hello") == "not_allowed"
    assert "password" in error_output(ferry.play(host, "--room", "zoë"))
    assert bob.after("redo")["crossings"] == 4
    for move in SOLUTION[4:]:
        bob.do(move)
    assert eve.state()["status"] == "won"
    assert ann.ask("review")["cost"] == 11


def test_a_restart_can_still_be_taken_back(ferry, host):
    ann = ferry.player(host, "Ann", "--practice")
    ann.do(SOLUTION[0])
    ann.do("restart")
    ann.move("board", role="priest")
    host.crash()
    assert ann.after("undo")["crossings"] == 1


@pytest.mark.parametrize("command, crossings", [(SOLUTION[2], 3), ({"do": "undo"}, 1)])
def test_a_stored_command_whose_answer_was_lost_is_done_once(ferry, host, command, crossings):
    with contextlib.closing(Relay(host)) as relay:
        ann, eve = ferry.player(relay, "Ann", "--practice"), ferry.player(host, "Eve", "--spectate")
        ann.do(SOLUTION[0])
        ann.do(SOLUTION[1])
        eve.state()
        relay.black_out(TO_CLIENT)
        ann.send(command)
        eve.event("did")
        host.crash()
        relay.restore()
        assert ann.answer() == {"event": "ok"}
        last = ann.events("state")[-1]
        assert (last["crossings"], last["busy"]) == (crossings, False)
        ann.end_input()


@pytest.mark.both_databases
def test_a_command_that_was_not_stored_is_sent_again(ferry, host):
    ann = ferry.player(host, "Ann", "--practice")
    ann.state()
    with host.fault("stall"):
        ann.send(SOLUTION[0])
        host.await_stall()
        host.server.kill()
    host.start()
    assert ann.answer() == {"event": "ok"} and ann.state()["crossings"] == 1


def test_no_clock_runs_while_the_server_is_down_or_the_room_is_empty(ferry, host):
    ann = ferry.player(host, "Ann")
    ann.do(SOLUTION[0])
    ann.do("pause")
    left = ann.state()["time_left"]
    ann.send("resume")
    ann.end_input()
    host.server.err.next_with("left")
    host.stop()
    host.start()
    ferry.player(host, "Bob", "--room", "other").do("wait", ticks=1500)
    assert [room["name"] for room in ferry.rooms(host)] == ["other", "main"]
    state = ferry.player(host, "Cy").first_state
    # Thirty seconds of ticks have passed in the other room alone.
    assert state["crossings"] == 1 and left - 29 < state["time_left"] <= left


def test_a_closed_room_stays_closed(ferry, host):
    ferry.player(host, "Ann", "--room", "gone").end_input()
    host.server.err.next_with("closed")
    ferry.player(host, "Bob")
    host.crash()
    assert [room["name"] for room in ferry.rooms(host)] == ["main"]


@pytest.mark.both_databases
def test_a_race_goes_on_and_keeps_its_results(ferry, host):
    teacher = ferry.player(host, "Teacher", "--mode", "race", "--spectate",
                           "--scene", ferry.file(SPRINT))
    ann, bob = racers(ferry, host, ["Ann", "Bob"])
    start(teacher, ann, bob)
    teacher.do("finish")
    start(teacher, ann, bob)
    bob.do(DASH)
    host.crash()
    ann.do(DASH)
    assert table(teacher.standings(), "place") == [("Bob", 1), ("Ann", 2)]
    assert [row["round"] for row in teacher.ask("results")["results"]] == [1, 1, 2, 2]


def test_a_motion_room_comes_back_at_most_five_seconds_behind(ferry):
    host = RestartableServer(ferry, tick_rate=STEERING_TICKS)
    ann = ferry.player(host, "Ann", "--scene", ferry.arena())
    ann.do("input", x=1)
    before = ann.after("wait", ticks=320)
    host.server.kill()
    ann.event("reconnecting")
    host.start()
    back = ann.event("state")
    assert before["tick"] - 250 <= back["tick"] and strides(back)[0] > 50
    assert strides(ann.after("input", z=1, ticks=20))[1] > 10


def test_a_clean_stop_loses_no_motion(ferry, host):
    ann = ferry.player(host, "Ann", "--scene", "solar-system")
    tick = ann.after("wait", ticks=100)["tick"]
    host.stop()
    ann.kill()
    host.start()
    assert ferry.player(host, "Bob").first_state["tick"] >= tick
