"""The teacher's live view and gradebook."""
import csv
import stat

import pytest

from support.classes import BEST, CLASSIC, DETOUR, LOSS, ON, add, assign, mark_of
from support.layout import offers, says
from support.live_class import LivePupil, LiveTeacher, link, tiles
from support.races import SPRINT
from support.touch import Fingers
from support.wire_client import Link

SMALL = {"size": "800x600"}


@pytest.fixture
def server(ferry):
    yield ferry.server()
    Link.drop_all()


@pytest.fixture
def teacher(server):
    return LiveTeacher(server)


def test_a_teacher_finds_and_helps_the_pupil_who_needs_it(open_window, server, teacher):
    window = open_window(link(server, teacher), **SMALL)
    window.click("tab live")
    window.until(says("No pupils yet"))
    roster = add(teacher, "Ann", "Bob", "Cy", "Di", "Eve")
    window.until(says("nothing to play yet"))
    assign(teacher, CLASSIC)
    _, bob, cy, di, eve = [pupil["id"] == 1 or LivePupil(server, pupil) for pupil in roster]
    bob.open(1).cross(BEST)
    di.open(1).cross(LOSS).do("restart").cross(BEST[:4])
    eve.open(1).cross(BEST[:2]).raise_hand()
    window.click("live assignment")
    window.click("assignment 1")
    report = window.until(lambda report: tiles(report) == [5, 4, 3, 1, 2]
                          and len(report["pictures"]) == 3)
    assert {"1 of 5 solved · 1 hand up", "9 crossings to go", "7 crossings to go", "1 loss",
            "Not started", "Away", "Solved", eve.nickname} <= set(report["texts"])
    assert "Eve" not in report["texts"]

    window.click("tile 5")
    window.click("real name")
    window.until(says("This is Eve."))
    window.click("hint best move")
    eve.next("advice")
    window.until(says("Hint sent"), dialog=False)
    assert not eve.status["hand"] and mark_of(teacher, roster[4])["assisted"]

    di.raise_hand()
    window.until(lambda report: tiles(report)[:1] == [4] and says("1 hand up")(report))
    window.click("tile 4")
    window.fill("hint text", "Count the devils.\n")
    di.next("notice", message="Count the devils.")
    window.until(lambda report: not says("hand up")(report), dialog=False)

    cy.raise_hand()
    window.until(lambda report: tiles(report)[:1] == [3])
    window.click("tile 3")
    assert "hint text" not in window.until(offers("lower hand"))["targets"]
    window.click("lower hand")
    cy.await_status(hand=False)

    di.raise_hand()
    window.until(lambda report: tiles(report)[:1] == [4] and says("1 hand up")(report))
    for button, screen, way_back in [("watch pupil", "game", "back to class"),
                                     ("pupil replay", "replay", "close")]:
        window.click("tile 4")
        window.click(button)
        window.until(screen=screen, scene=CLASSIC)
        window.click(way_back)
    window.click("tile 4")
    window.click("show pupil")
    window.until(screen="game", crossings=4)
    cy.await_status(shown_pupil=4, shown_assignment=1)
    window.click("back to class")
    window.until(screen="teacher")
    teacher.request("show_work", pupil=2, assignment=1, replay=True)
    window.until(says(f"The class is watching {bob.nickname}."))
    window.click("stop showing")
    cy.await_status(shown_pupil=0)


def test_a_teacher_runs_rounds_and_sees_their_totals(open_window, server, teacher):
    ann, bob = (LivePupil(server, pupil) for pupil in add(teacher, "Ann", "Bob"))
    assign(teacher, CLASSIC, CLASSIC, seconds=600)
    teacher.request("configure_class", real_names=ON, chat=ON)
    window = open_window(link(server, teacher), **SMALL)
    for target in "tab live", "next round", "more time":
        window.click(target)
    window.until(says("11 minutes"))
    window.click("start round")
    assert 600 < ann.await_status(round=1, round_running=True)["seconds_left"] <= 660
    window.until(offers("end round"))
    window.click("pause class")
    left = ann.await_status(paused=True)["seconds_left"]
    assert f"{left // 60}:{left % 60:02}" in window.until(offers("resume class"))["texts"]
    window.click("add minute")
    ann.await_status(seconds_left=left + 60, paused=True)
    window.click("resume class")
    ann.await_status(paused=False)
    ann.open(1).cross(DETOUR)
    bob.open(1).cross(BEST)
    window.until(says("2 of 2 solved"))
    for target in "end round", "confirm":
        window.click(target)
    texts = window.until(says("100 points"))["texts"]
    assert "Totals so far" in texts and texts.index("Bob") < texts.index("Ann")
    assert "84 points" in texts

    for target in "next round", "start round":
        window.click(target)
    window.until(says("0 of 2 solved"))
    ann.open(2).cross(BEST)
    teacher.request("end_round")
    report = window.until(says("184 points"))
    assert "Final totals" in report["texts"] and "next round" not in report["targets"]

    ann.request("class_say", text="Again!")
    window.click("class chat")
    window.until(says("Ann: Again!"))
    window.fill("chat", "Next week.\n")
    bob.next("chat", name="Teacher", text="Next week.")


def test_the_gradebook_follows_the_marks_and_exports_them(ferry, open_window, server, teacher):
    documents = ferry.folder / "Documents"
    documents.mkdir()
    ann, bob, _ = add(teacher, "Ann", "=1+1", "Cy")
    window = open_window(link(server, teacher), **SMALL)
    window.click("tab marks")
    window.until(says("No marks yet"))
    assign(teacher, CLASSIC, due=1)
    ann, bob = LivePupil(server, ann).open(1), LivePupil(server, bob).open(1)
    teacher.request("send_hint", pupil=ann.id, text="Look.")
    ann.cross(LOSS).do("restart").cross(DETOUR)
    report = window.until(says("13 (best 11)"))
    assert {"Ann", "1 solved", "Late · Helped"} <= set(report["texts"])
    assert says("2 tries")(report) and report["texts"].count("Missing") == 2
    window.click("mark 3 1")
    window.until(says("There is no replay yet."))
    window.click("mark 1 1")
    window.until(screen="replay", scene=CLASSIC)
    window.click("close")

    window.click("export marks")
    window.until(says(f"Saved as {documents}/ferry-marks-"))
    first, = documents.iterdir()
    bob.cross(BEST)
    window.click("export marks")
    window.until(lambda report: says("Saved as")(report) and not says(first.name)(report))
    second, = set(documents.iterdir()) - {first}
    for path, solved in (first, "0"), (second, "1"):
        rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
        assert [(row["name"], row["solved"]) for row in rows] == [
            ("Ann", "1"), ("'=1+1", solved), ("Cy", "0")]
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_the_largest_gradebook_scrolls_both_ways(ferry, open_window, devices, server, teacher):
    add(teacher, *(f"Pupil {number}" for number in range(1, 401)))
    scene = ferry.file(SPRINT)
    for _ in range(50):
        assign(teacher, *[scene] * 20)
    window = open_window(link(server, teacher), env=devices.env, **SMALL)
    window.click("tab marks")
    report = window.until(offers("mark 1 1000"))
    assert len(report["texts"]) < 150 and "mark 1 996" not in report["targets"]
    window.click("earlier marks")
    window.until(says("993–996 of 1000"))
    window.click("find marks")
    window.fill("find assignment", "500.")
    window.until(lambda report: "assignment 1000" not in report["targets"], dialog=True)
    window.click("assignment 500")
    window.tab_to("mark 1 500")
    window.press("Left")
    window.until(says("499–502 of 1000"), focus="mark 1 499")
    Fingers(window, devices).swipe("mark 2 502", -240, 0)
    window.until(says("501–504 of 1000"))
    window.press(*["Next"] * 70)
    report = window.until(offers("mark 400 501"))
    assert {"Pupil 400", "501. sprint"} <= set(report["texts"])
