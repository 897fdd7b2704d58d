"""What a pupil's play earns in the gradebook, and that it lasts."""
import itertools
import json
import time

import pytest

from support.classes import (BEST, CLASSIC, DETOUR, LOSS, OFF, ON, Teacher, add, assign, attend,
                             lesson, mark_of)
from support.disks import RestartableServer
from support.programs import matches
from support.wire_client import Link, frame


@pytest.fixture
def host(ferry):
    yield RestartableServer(ferry)
    Link.drop_all()


@pytest.fixture
def teacher(host):
    teacher = Teacher(host)
    assign(teacher, CLASSIC)
    return teacher


@pytest.fixture
def ann(teacher):
    return add(teacher, "Ann")[0]


@pytest.fixture
def pupil(host, ann):
    return attend(host, ann["code"]).open(1)


def verified_replay(ferry, teacher, pupil):
    path = ferry.file(teacher.fetch("ask_class_replay", pupil=pupil["id"], assignment=1))
    result = ferry.run("ferryctl", "replay", "verify", path, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


@pytest.mark.both_databases
def test_the_best_win_counts_and_has_its_replay(ferry, teacher, ann, pupil):
    pupil.cross(LOSS).do("restart").do("restart").cross(DETOUR)
    assert matches(mark_of(teacher, ann), {"solved": 1, "cost": 13, "attempts": 2, "losses": 1})
    pupil.do("restart").cross(BEST)
    best = mark_of(teacher, ann)
    assert matches(best, {"cost": 11, "attempts": 3, "assisted": 0, "after_round": 0})
    assert pupil.seen("mark")[-1] == best and not pupil.seen("ranking")
    pupil.do("restart").cross(DETOUR)
    assert mark_of(teacher, ann) == {**best, "attempts": 4}
    assert matches(verified_replay(ferry, teacher, ann), {"status": "won", "cost": 11})


def test_unsolved_work_has_the_replay_of_its_last_attempt(ferry, teacher, ann, pupil):
    assert teacher.refusal("ask_class_replay", pupil=ann["id"], assignment=1) == "no_such_replay"
    pupil.cross(BEST[:2] + [(2, 0)]).do("restart")
    assert matches(verified_replay(ferry, teacher, ann), {"status": "lost", "cost": 3})


def test_an_undo_marks_one_game_and_a_hint_marks_every_later_one(host, teacher, ann, pupil):
    pupil.cross(LOSS).do("undo").cross(BEST)
    assert mark_of(teacher, ann)["assisted"]
    pupil.do("restart").cross(DETOUR)
    assert matches(mark_of(teacher, ann), {"assisted": 0, "cost": 13})

    teacher.request("configure_class", hints=ON)
    bob, = add(teacher, "Bob")
    attend(host, bob["code"]).open(1).do("hint").do("restart").cross(BEST).send(frame("leave"))
    attend(host, bob["code"]).open(1).do("restart").cross(BEST)
    assert matches(mark_of(teacher, bob), {"assisted": 1, "cost": 11, "attempts": 2})


@pytest.mark.parametrize("action, fields", [
    ("hint", {}), ("map", {}), ("show", {"on": 1}), ("pause", {}), ("step", {}),
    ("tune", {"name": "gravity"}), ("change_scene", {"scene": "wolf-goat-cabbage"}),
    ("allow", {"hints": ON}), ("spectate", {"on": 1}), ("say", {"text": "Psst"})])
def test_by_default_nothing_but_play_is_allowed(pupil, action, fields):
    assert pupil.ask(frame(action, **fields)) == "not_allowed"


def test_a_win_opens_no_map_and_cannot_be_undone(teacher, pupil):
    pupil.cross(DETOUR).do("review")
    assert [pupil.ask(frame(name)) for name in ("map", "undo")] == ["not_allowed", "game_over"]
    teacher.request("configure_class", undo=OFF)
    assert pupil.do("restart").cross(LOSS).ask(frame("undo")) == "not_allowed"


def test_the_due_date_decides_which_win_counts_also_when_it_moves(ferry, teacher, ann, pupil):
    pupil.cross(DETOUR)
    won_at = mark_of(teacher, ann)["won_at"]
    teacher.request("set_due", assignment=1, due=won_at)
    pupil.wait_until(lambda: time.time() >= won_at + 1.1, "the next second")
    pupil.do("restart").cross(BEST)
    assert matches(pupil.seen("mark")[-1], {"cost": 13, "won_at": won_at})
    for due, cost in (won_at, 13), (0, 11), (won_at, 13), (won_at - 1, 11):
        teacher.request("set_due", assignment=1, due=due)
        assert mark_of(teacher, ann)["cost"] == verified_replay(ferry, teacher, ann)["cost"] == cost


def test_a_pupils_other_device_learns_that_a_mark_has_changed(host, teacher, ann, pupil):
    bob = attend(host, add(teacher, "Bob")[0]["code"])
    phone = attend(host, ann["code"])
    revision = phone.status["revision"]
    pupil.cross(BEST[:1])
    phone.await_status(revision=revision + 1)
    assert matches(phone.rows("mark", "ask_class")[0], {"attempts": 1, "solved": False})
    pupil.cross(BEST[1:])
    phone.await_status(revision=revision + 2)
    assert matches(phone.rows("mark", "ask_class")[0], {"cost": 11, "solved": True})
    assert bob.rows("mark", "ask_class") == [] and bob.status["revision"] == revision


@pytest.mark.both_databases
def test_an_unfinished_game_follows_its_pupil_through_a_crash(host, teacher, ann, pupil):
    pupil.cross(BEST[:3])
    tablet = attend(host, ann["code"]).open(1)
    assert pupil.next("not_joined")["reason"] == "replaced"
    assert pupil.try_to_open(1, rejoin=True) == "replaced"
    tablet.cross(BEST[3:6])
    host.crash()
    phone = attend(host, ann["code"]).open(1)
    assert phone.crossings() == 6
    assert phone.cross(BEST[6:]).seen("mark")[-1]["solved"]
    host.crash()
    assert matches(mark_of(attend(host, teacher.code), ann), {"cost": 11, "attempts": 1})
    assert attend(host, ann["code"]).open(1, rejoin=True).crossings() == 11


@pytest.mark.both_databases
def test_a_move_that_is_sent_again_after_a_crash_is_made_once(host, ann, pupil):
    move = frame("cross", load=bytes(DETOUR[0]))
    assert pupil.ask(move, number=1) == ""
    host.crash()
    again = attend(host, ann["code"], key=pupil.key, run=pupil.run).open(1, rejoin=True)
    assert again.seen("welcome")[0]["resumed"] and again.ask(move, number=1) == ""
    again.numbers = itertools.count(2)
    assert again.crossings() == 1


@pytest.mark.sqlite_only
def test_games_last_on_a_server_that_keeps_no_rooms(host, ann, pupil):
    pupil.cross(BEST[:3])
    Link.drop_all()
    host.stop()
    host.flags = ("--keep-rooms", "false")
    host.start()
    assert attend(host, ann["code"]).open(1).crossings() == 3


@pytest.mark.both_databases
def test_a_win_that_cannot_be_stored_is_not_announced(host, teacher, ann, pupil):
    pupil.cross(BEST[:-1]).do("board", role=1).do("wait")
    pupil.do("sail").do("wait").do("land", role=1).do("wait")
    with host.fault("full"):
        assert pupil.ask(frame("land", role=1)) == "storage"
        assert not mark_of(teacher, ann)["solved"]
        assert teacher.refusal("add_pupils", names="Bob") == "storage"
    assert not any(mark["solved"] for mark in pupil.seen("mark"))
    pupil.do("land", role=1).do("wait")
    assert matches(mark_of(teacher, ann), {"solved": 1, "cost": 11, "attempts": 1})


def test_time_stops_two_minutes_after_the_last_move(ferry):
    server = ferry.server(tick_rate=1000)
    teacher = Teacher(server)
    ann, = add(teacher, "Ann")
    assign(teacher, CLASSIC)
    pupil = attend(server, ann["code"]).open(1).cross(BEST[:1]).do("wait", ticks=6100)
    stopped = pupil.do("look").seen("state")[-1]["tick"]
    assert pupil.do("wait", ticks=100).do("look").seen("state")[-1]["tick"] == stopped
    assert pupil.cross(BEST[1:]).seen("mark")[-1]["ticks"] > 6000
    Link.drop_all()


def test_a_lesson_has_shipped_generated_and_own_scenes_with_their_best_costs(ferry, teacher):
    generated = json.loads(ferry.run("ferryctl", "generate", "--seed", "7", "--json").stdout)
    scenes = ["bridge-and-torch", generated["id"], ferry.scene(id="ours"), "four-priests",
              "soft-landing", "daily"]
    given = assign(teacher, *scenes)
    assert [(row["id"], row["lesson"]) for row in given] == [(id, 2) for id in range(2, 8)]
    for scene, row in zip(scenes[:4], given):
        solved = json.loads(ferry.run("ferryctl", "solve", scene, "--json").stdout)
        assert (row["best_cost"] if row["has_best_cost"] else None) == solved.get("cost")
    assert [row["has_best_cost"] for row in given[4:]] == [0, 1]


@pytest.mark.parametrize("scene, reason", [
    ("no-such", "unknown_scene"), ("solar-system", "bad_scene"), (b"{", "bad_scene")])
def test_a_lesson_with_one_bad_scene_adds_nothing(ferry, teacher, scene, reason):
    bad = ferry.file(scene) if isinstance(scene, bytes) else scene
    assert teacher.refusal("assign", scenes=lesson(CLASSIC, bad)) == reason
    assert len(teacher.rows("assignment", "ask_class")) == 1


def test_a_withdrawn_assignment_closes_and_keeps_its_marks(teacher, ann, pupil):
    pupil.cross(BEST)
    teacher.request("withdraw", assignment=1, on=True)
    assert pupil.next("not_joined")["reason"] == pupil.try_to_open(1) == "no_such_assignment"
    assert pupil.rows("assignment", "ask_class") == []
    assert mark_of(teacher, ann)["solved"]
