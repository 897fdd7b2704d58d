"""Live rounds, and what a teacher can do while pupils play."""
import pytest

from support.classes import (BEST, CLASSIC, DETOUR, LOSS, OFF, ON, Teacher, add, assign, attend,
                             mark_of)
from support.clocks import SteppedClocks
from support.disks import RestartableServer
from support.programs import matches
from support.wire_client import Link, crossing_view, decode, frame

HOUR = 3600
AWAY, HERE, PLAYING = range(3)
PAUSED = 1


@pytest.fixture
def clocks(ferry):
    return SteppedClocks(ferry)


@pytest.fixture
def host(ferry, clocks):
    yield RestartableServer(ferry, env=clocks.env)
    Link.drop_all()


@pytest.fixture
def teacher(host):
    teacher = Teacher(host)
    teacher.pupils = add(teacher, "Ann", "Bob", "Cy")
    assign(teacher, CLASSIC, CLASSIC, seconds=2 * HOUR)
    return teacher


@pytest.fixture
def arrive(host, teacher):
    return lambda index: attend(host, teacher.pupils[index]["code"])


def test_a_round_opens_when_it_starts_and_a_later_win_is_late(teacher, arrive):
    ann = arrive(0)
    assert ann.rows("assignment", "ask_class") == []
    assert ann.try_to_open(1) == "no_such_assignment"
    teacher.request("start_round", assignment=1, seconds=HOUR)
    assert HOUR - 60 < ann.await_status(round=1, round_running=1)["seconds_left"] <= HOUR
    ann.open(1).cross(DETOUR)
    latecomer = arrive(1)
    assert latecomer.status["round_running"]
    latecomer.open(1).cross(BEST[:-1])

    teacher.request("start_round", assignment=2)
    assert [row["stage"] for row in ann.rows("assignment", "ask_class")] == [3, 2]
    latecomer.cross(BEST[-1:])
    ann.do("restart").cross(BEST)
    assert [(mark["cost"], mark["after_round"]) for mark in teacher.request("ask_marks")] == [
        (13, 0), (11, 1)]
    teacher.request("end_round")
    ann.await_status(round=2, round_running=0)
    assert teacher.refusal("end_round") == "not_started"


def test_a_round_ends_by_itself(teacher, arrive):
    ann = arrive(0)
    teacher.request("start_round", assignment=1, seconds=1)
    ann.await_status(round=1, round_running=0)
    assert ann.open(1).cross(BEST).seen("mark")[-1]["after_round"]


def test_a_round_loses_no_time_while_the_server_is_down(host, clocks, teacher, arrive):
    teacher.request("start_round", assignment=1)
    arrive(0).open(1).cross(BEST[:4])
    host.server.kill()
    clocks.step(wall=24 * HOUR, uptime=24 * HOUR)
    host.start()
    ann = arrive(0)
    assert ann.status["round_running"] and ann.status["seconds_left"] > 2 * HOUR - 600
    assert not ann.open(1).cross(BEST[4:]).seen("mark")[-1]["after_round"]


def test_a_pause_stops_the_games_and_the_round_for_at_most_an_hour(clocks, teacher, arrive):
    teacher.request("start_round", assignment=1)
    ann = arrive(0).open(1)
    teacher.request("pause_class", on=True)
    ann.next("state", status=PAUSED)
    assert [ann.ask(frame(name)) for name in ("board", "restart")] == ["paused"] * 2
    left = ann.status["seconds_left"]
    teacher.request("pause_class", on=False)
    ann.cross(BEST[:1])
    teacher.request("pause_class", on=True)

    Link.drop_all()
    clocks.step(uptime=HOUR // 2)
    assert left - 600 < arrive(1).await_status(paused=1)["seconds_left"] <= left
    Link.drop_all()
    clocks.step(uptime=HOUR)
    assert left - HOUR < arrive(1).await_status(paused=0)["seconds_left"] <= left - HOUR // 2


def test_the_live_view_shows_who_is_stuck(teacher, arrive):
    teacher.request("start_round", assignment=1)
    ann, bob = arrive(0).open(1).cross(BEST[:3]), arrive(1).open(1).cross(LOSS)
    bob.request("raise_hand", on=True)
    ann.request("raise_hand", pupil=teacher.pupils[1]["id"], on=False)
    ann.do("wait", ticks=100).cross(BEST[3:4])
    first, second, third = teacher.request("ask_live", assignment=1)
    assert matches(first, {"presence": PLAYING, "distance": 7, "percent": 36, "losses": 0})
    assert crossing_view(first)["crossings"] == 4
    assert matches(second, {"hand": 1, "distance": 11, "losses": 1, "status": 3})
    assert second["stalled_seconds"] >= first["stalled_seconds"] + 2
    assert matches(third, {"presence": AWAY, "attempts": 0})
    ann.send(frame("leave"))
    ann.request("ask_class")
    assert matches(teacher.request("ask_live", assignment=1)[0], {"presence": HERE, "distance": 7})
    assert [row["assignment"] for row in teacher.request("ask_live")] == [0, 1, 0]


def test_a_teachers_hint_reaches_one_pupil_and_counts_as_help(teacher, arrive):
    teacher.request("start_round", assignment=1)
    ann, bob, cy = (arrive(index).open(1) for index in range(3))
    ann.request("raise_hand", on=True)
    teacher.request("send_hint", pupil=1)
    assert decode(ann.next("advice", cost_left=11)["move"])[0]["is"] == "cross"
    assert not ann.status["hand"]
    teacher.request("send_hint", pupil=2, text="Who rows back?")
    assert bob.next("notice", reason="teacher_hint")["message"] == "Who rows back?"
    for pupil in ann, bob, cy:
        pupil.do("restart").cross(BEST)
    assert [mark["assisted"] for mark in teacher.request("ask_marks")] == [1, 1, 0]
    assert not cy.seen("advice") + cy.seen("notice")


def test_a_board_or_a_replay_is_open_to_the_class_only_while_it_is_shown(teacher, arrive):
    teacher.request("start_round", assignment=1)
    ann, bob = arrive(0).open(1).cross(BEST[:2]), arrive(1)
    nicknames = {pupil["nickname"] for pupil in teacher.pupils[:2]}
    teacher.request("show_work", pupil=1, assignment=1)
    bob.await_status(shown_pupil=1, shown_replay=0)
    assert bob.refusal("ask_class_replay", pupil=1, assignment=1) == "not_teacher"
    bob.open(1, pupil=1)
    ann.cross(BEST[2:3])
    assert bob.crossings() == 3 and bob.ask(frame("board")) == "spectator"
    assert {member["name"] for member in bob.seen("member")} == nicknames

    teacher.request("show_work", pupil=1, assignment=1, replay=True)
    replay = bob.fetch("ask_class_replay", pupil=1, assignment=1)
    assert teacher.pupils[0]["nickname"].encode() in replay and b"Ann\0" not in replay
    assert bob.ask(frame("look")) == "not_in_room" and ann.ask(frame("board")) == "paused"
    teacher.drop()
    bob.await_status(shown_pupil=0)
    ann.cross(BEST[3:4])
    assert bob.refusal("ask_class_replay", pupil=1, assignment=1) == "not_teacher"


def test_showing_stops_the_rounds_clock_and_gives_away_no_name(clocks, teacher, arrive):
    teacher.request("configure_class", real_names=ON)
    teacher.request("start_round", assignment=1)
    arrive(0).open(1).cross(BEST[:1]).drop()
    bob = arrive(1)
    teacher.request("configure_class", real_names=OFF)
    revision = teacher.status["revision"]
    teacher.request("show_work", pupil=1, assignment=1)
    left = teacher.await_status(revision=revision + 1)["seconds_left"]
    assert "Ann" not in [member["name"] for member in bob.open(1, pupil=1).seen("member")]
    clocks.step(uptime=3)
    bob.do("wait", ticks=5)
    teacher.request("configure_class", chat=ON)
    assert teacher.status["seconds_left"] == left
    teacher.request("show_work")
    assert teacher.await_status(revision=revision + 3)["seconds_left"] >= left - 1


def test_a_game_stands_still_while_only_the_teacher_is_in_it(teacher, arrive):
    assign(teacher, "soft-landing")
    teacher.open(3, pupil=1).do("wait", ticks=20).do("look")
    assert matches(teacher.seen("state")[-1], {"status": PAUSED, "tick": 0})
    arrive(0).open(3)
    teacher.next("state", status=0)
    assert teacher.ask(frame("restart")) == "spectator"
    assert mark_of(teacher, teacher.pupils[0], 3)["attempts"] == 0


def test_chat_reaches_the_class_under_nicknames_once_it_is_on(teacher, arrive):
    teacher.request("start_round", assignment=1)
    ann, bob = arrive(0).open(1), arrive(1)
    assert bob.refusal("class_say", text="Hi") == "not_allowed"
    teacher.request("class_say", text="Eyes here")
    teacher.request("configure_class", chat=ON)
    ann.do("say", text="Hello")
    teacher.request("configure_class", real_names=ON)
    ann.request("class_say", text="Again")
    bob.next("chat", text="Again")
    assert [line["name"] for line in bob.seen("chat")] == [
        "Teacher", teacher.pupils[0]["nickname"], "Ann"]
