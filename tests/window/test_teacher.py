"""The teacher's own pages: joining, the roster, lessons and the class's settings."""
import datetime
import re
import stat
import subprocess

import pytest
from PIL import Image, ImageDraw, ImageOps

from support import site
from support.classes import (CLASSIC, OccasionalTeacher, add, ask_to_join, assign, attend,
                             refusal_of_code)
from support.layout import offers
from support.pages import has
from support.process import TIMEOUT
from support.programs import ROOT
from support.wire_client import Link, new_key

HOMEWORK, PLANNED, RUNNING = range(3)
READY_LESSONS = {"rivers": "river-crossings.md", "search": "state-space-search.md",
                 "projectiles": "projectile-motion.md"}


@pytest.fixture
def server(ferry):
    yield site.serve(ferry)
    Link.drop_all()


@pytest.fixture
def teacher(server):
    return OccasionalTeacher(server)


@pytest.fixture
def window(open_window, devices, server, teacher):
    window = open_window(f"http://127.0.0.1:{server.port}/c/{teacher.code}", size="1000x700",
                         env=devices.env)
    window.until(screen="teacher")
    return window


def press(window, *targets):
    for target in targets:
        window.click(target)


def roster(teacher):
    return {pupil["name"]: pupil for pupil in teacher.rows("pupil")}


def assignments(teacher):
    return teacher.rows("assignment")


def lacks(target):
    return lambda report: not offers(target)(report)


def scan_svg(ferry, size, path):
    picture = Image.new("1", (int(size), int(size)), 1)
    for x, y, run in (map(int, box) for box in re.findall(r"M(\d+) (\d+)h(\d+)v1h-\d+z", path)):
        ImageDraw.Draw(picture).line((x, y, x + run - 1, y), 0)
    file = ferry.new_path("card").with_suffix(".png")
    ImageOps.scale(picture, 8, Image.NEAREST).save(file)
    return subprocess.run(["zbarimg", "--quiet", "--raw", "--nodbus", file], text=True,
                          capture_output=True, timeout=TIMEOUT).stdout.strip()


def test_those_who_wait_are_let_in_or_turned_away(server, teacher, window):
    add(teacher, "Ann", "Bob")
    keys = {name: new_key() for name in ("ann", "Rude Word", "Cy", "Bobby", "Dee")}
    for name, key in keys.items():
        ask_to_join(server, teacher, name, key=key)
    texts = window.until(has("2 in, 5 waiting"))["texts"]
    assert teacher.class_code in texts
    assert any(text.endswith(f":{server.port}/c/{teacher.class_code}") for text in texts)
    assert not [text for text in texts if "Rude" in text or teacher.code in text]

    # Letting Ann in as somebody new would part her from her work, so both ways ask first.
    press(window, "show pupils", "approve all")
    window.until(has("listed twice"))
    press(window, "close", "approve 3", "same pupil")
    window.until(has("Waiting: 4"))
    window.double_click("turn away 4")
    window.until(has("Waiting: 3"))
    window.click("approve 5")
    window.until(has("Waiting: 2"))
    press(window, "pupil 6", "same as", "same as 2", "confirm")
    window.until(has("Waiting: 1"))
    window.click("approve all")
    window.until(has("In the class: 4"))

    ask_to_join(server, teacher, "Eve")
    press(window, "turn away all", "confirm")
    window.until(lacks("turn away all"), dialog=False)
    assert list(roster(teacher)) == ["Ann", "Bob", "Cy", "Dee"]
    assert [attend(server, teacher.class_code, key=key).status["your_name"]
            for key in keys.values()] == ["Ann", "", "Cy", "Bob", "Dee"]


def test_a_pasted_column_becomes_the_roster_and_its_cards(ferry, devices, server, teacher, window):
    column = ferry.new_path("column")
    column.write_bytes(f"nn\tLee\r\n\r\n{'x' * 40}\r\n<b>&李\r\n".encode())
    press(window, "tab pupils", "add pupils")
    window.until(focus="pupil names")
    devices.send(f"copy {column}", "commit A")
    window.until(has("Add 1 pupil"))
    window.press("ctrl+v")
    window.until(has("Add 3 pupils"))
    window.click("add names")
    window.until(has("marked in red"))
    press(window, "close", "add pupils", "edit name 2")
    window.until(focus="pupil names")
    window.press("ctrl+u")
    window.type("Bob\n\n")
    window.until(has("In the class: 3"), dialog=False)
    assert list(roster(teacher)) == ["Ann Lee", "<b>&李", "Bob"]

    press(window, "pupil 3", "rename")
    window.type("ann lee\n")
    window.until(has("Another pupil is called"))
    window.fill("new name", "Rob\n")
    window.until(has("Rob"), dialog=False)
    old = roster(teacher)["Rob"]["code"]
    assert old not in window.until()["texts"]
    press(window, "pupil 3", "show code")
    window.until(has(old))
    press(window, "close", "pupil 3", "new code", "confirm")
    window.shows("The code is replaced")
    assert roster(teacher)["Rob"]["code"] != old
    press(window, "pupil 1", "remove", "confirm")
    window.until(has("In the class: 2"))

    ask_to_join(server, teacher, "Stranger")
    window.until(has("Waiting: 1"))
    press(window, "print cards", "close", "print cards")
    window.until(has("-2.html"))
    first, second = ferry.folder.glob("ferry-cards-*.html")
    assert stat.S_IMODE(first.stat().st_mode) == 0o600
    page = second.read_text()
    assert "&#60;b&#62;&#38;李" in page and "Stranger" not in page and teacher.code not in page
    codes = [pupil["code"] for pupil in roster(teacher).values() if pupil["code"]]
    assert re.findall(r"<code[^>]*>(.*)</code>", page) == codes
    links = [scan_svg(ferry, *svg) for svg in re.findall(r'viewBox="0 0 (\d+).*? d="(.*?)"', page)]
    assert [link.partition(f":{server.port}/c/")[2] for link in links] == codes


def test_a_full_class_scrolls_and_a_refusal_keeps_the_names(teacher, window):
    add(teacher, *(f"Pupil {number}" for number in range(1, 401)))
    assign(teacher, *[CLASSIC] * 1000)
    press(window, "tab pupils", "add pupils")
    window.type("Ann\n\n")
    window.until(has("at most 400"))
    window.click("close")
    window.wheel_down("pupil 1", 250)
    assert len(window.until(has("Pupil 400"))["texts"]) < 100
    window.click("tab lessons")
    assert len(window.until(offers("assignment 1"))["texts"]) < 100

    press(window, "new lesson", "ready rivers", "assign")
    window.until(has("at most 1000"))
    assert offers("remove scene 2")(window.until())
    teacher.request("remove_pupil", pupil=1)
    press(window, "tab pupils", "add pupils", "add names")
    window.until(offers("pupil 2"), dialog=False)
    assert "Ann" in roster(teacher)


def test_a_lesson_is_put_together_changed_and_run(ferry, devices, teacher, window):
    press(window, "tab lessons", "new lesson", "add scene")
    report = window.until(offers("scene daily"))
    assert all(lacks(target)(report) for target in ("scene heave-ho", "scene forces", "boards"))
    window.click("scene wolf-goat-cabbage")
    window.click("add scene")
    window.fill("typed scene", f"{ROOT}/scenes/heave-ho.json\n")
    window.until(has("need only one player"))
    window.fill("typed scene", "easy\n")
    window.until(has("2. New Easy Puzzle"))
    window.click("tab join")
    window.until(offers("copy link"))
    devices.send(f"drop {ferry.scene(id='own', title='My Own')}")
    window.click("earlier 3")
    window.until(has("2. My Own"))
    for typed, error in ("2027-02-30", "not a date"), ("2001-01-01", "has passed"):
        window.fill("due date", f"{typed}\n")
        window.until(has(error))
    window.fill("due date", "2099-01-15\n")
    window.until(has("Due 2099-01-15 · Best: 7 crossings"))
    goat, own, generated = assignments(teacher)
    assert (goat["scene"], own["title"]) == ("wolf-goat-cabbage", "My Own")
    assert generated["scene"].startswith("x1-") and generated["stage"] == HOMEWORK

    press(window, "assignment 2", "due tomorrow", "whole lesson", "save due date")
    window.until(lambda report: not has("2099")(report), dialog=False)
    due, = {assignment["due"] for assignment in assignments(teacher)}
    assert 0 < due - datetime.datetime.now().timestamp() < 49 * 3600
    press(window, "assignment 2", "withdraw")
    window.until(has("Withdrawn"), dialog=False)
    assert [bool(each["withdrawn"]) for each in assignments(teacher)] == [False, True, False]
    press(window, "assignment 2", "restore")
    window.until(lambda report: not has("Withdrawn")(report), dialog=False)

    press(window, "new lesson", "ready projectiles", "remove scene 1")
    window.until(has("1. Castle Siege"))
    window.click("homework")
    window.until(offers("due date"))
    window.click("live rounds")
    window.fill("minutes", "0\n")
    window.until(has("A round lasts"))
    window.fill("minutes", "90\n")
    window.click("start 4")
    window.until(lacks("new lesson"))
    assert [(each["stage"], each["seconds"]) for each in assignments(teacher)[3:4]] == [
        (RUNNING, 5400)]


def test_the_ready_lessons_are_those_of_the_manual(teacher, window):
    window.click("tab lessons")
    for number, (button, page) in enumerate(READY_LESSONS.items(), 1):
        window.click("new lesson")
        window.until(offers("add scene"))
        press(window, f"ready {button}", "assign")
        window.until(has(f"Lesson {number}"))
        rounds = [each for each in assignments(teacher) if each["lesson"] == number]
        scenes = " ".join(each["scene"] for each in rounds)
        manual = (ROOT / "docs/lessons" / page).read_text()
        assert f"3B {scenes} --live {rounds[0]['seconds'] // 60}\n" in manual


def test_the_settings_change_the_class(server, teacher, window):
    pupil, = add(teacher, "Ann")
    press(window, "tab settings", "allow chat", "allow hints", "allow undo", "real names",
          "allow joining")
    teacher.connect().await_status(chat=True, hints=True, undo=False, real_names=True,
                                   joining=False)
    window.click("tab join")
    window.until(has("takes no new pupils"))
    window.click("allow joining")
    teacher.connect().await_status(joining=True)

    press(window, "tab settings", "rename class")
    window.type("4C\n")
    assert teacher.code not in window.until(has("4C"), dialog=False)["texts"]
    window.click("show teacher code")
    window.until(has(teacher.code))
    press(window, "close", "new class code", "confirm")
    other = teacher.connect()
    other.wait_until(lambda: other.status["class_code"] != teacher.class_code, "a new code")
    press(window, "new teacher code", "confirm")
    window.shows("The code is replaced")
    assert refusal_of_code(server, teacher.code) == ["wrong_code"]
    press(window, "delete class", "close", "delete class", "confirm")
    window.until(lambda report: report["screen"] != "teacher")
    assert refusal_of_code(server, pupil["code"]) == ["wrong_code"]


def test_a_teacher_signs_out_of_a_shared_computer(server, teacher, window, open_window):
    press(window, "tab settings", "sign out", "confirm")
    report = window.until(lambda report: report["screen"] != "teacher")
    assert not has(teacher.code)(report)
    window.kill()
    window = open_window(server.address, profile=window.profile)
    assert "class 1" not in window.until(offers("class code"))["targets"]
    window.fill("class code", f"{teacher.code}\n")
    window.until(screen="teacher")
