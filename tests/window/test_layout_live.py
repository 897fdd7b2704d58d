"""The layout of the teacher's live view and gradebook, with a whole class."""
import pytest

from support.classes import BEST, CLASSIC, DETOUR, LOSS, ON, add, assign
from support.layout import LANGUAGES, offers
from support.live_class import LivePupil, LiveTeacher, link, tiles
from support.wire_client import Link

NAMES = ["Maximiliana Featherstonehaugh", "王小明", *(f"{first} {last}" for first in (
    "Ann", "Bob", "Chidi", "Dolores", "Émile", "Fatima", "Gus", "Hana", "Ivo", "Jo", "Kwame")
    for last in ("Lee", "Okafor", "Smith"))]


def has_boards(report):
    return len(report["pictures"]) >= 2


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_lesson_and_its_marks(request, ferry, tour, language):
    server = ferry.server()
    request.addfinalizer(Link.drop_all)
    teacher = LiveTeacher(server)
    roster = add(teacher, *NAMES)
    assign(teacher, CLASSIC, "couples-and-island", "bank-shot", due=1)
    assign(teacher, "bridge-and-torch", "castle-siege")
    assign(teacher, CLASSIC, "wolf-goat-cabbage", seconds=3000)
    teacher.request("configure_class", chat=ON)
    pupils = [LivePupil(server, pupil) for pupil in roster[:14]]
    pupils[0].open(1)
    teacher.request("send_hint", pupil=1, text="Look.")
    pupils[0].cross(DETOUR)
    teacher.request("start_round", assignment=6)
    for pupil, loads in zip(pupils, [BEST, DETOUR, BEST, DETOUR, BEST[:3], BEST[:8], LOSS, []]):
        pupil.open(6).cross(loads)
    for pupil in pupils[10:]:
        pupil.open(6).cross(BEST).drop()
    pupils[6].do("restart").cross(LOSS).raise_hand()
    pupils[5].drop()

    visit = tour(language, link(server, teacher))
    window = visit.window
    window.click("tab live")
    visit.look("live round", "add minute", has_boards)
    visit.go(("tile 7", "lower hand"))
    window.click("close")
    teacher.request("end_round")
    visit.look("totals", "live boards", lambda report: "84" in report["texts"])
    visit.go(("next round", "start round"))
    window.click("close")
    visit.go(("live assignment", "assignment 0"))
    window.click("assignment 0")

    pupils[1].open(3)
    pupils[2].open(2)
    pupils[3].open(4)
    teacher.request("configure_class", real_names=ON)
    teacher.request("pause_class", on=True)
    teacher.request("show_work", pupil=1, assignment=6, replay=True)
    visit.look("playing now", "stop showing", lambda report: report["pictures"])
    window.resize("1280x720")
    assert len(tiles(window.until(offers("resume class"), size=[1280, 720]))) == len(NAMES) == 35
    window.click("class chat")
    visit.look("class chat", "chat")
    window.click("close")
    window.click("tab marks")
    window.resize("360x640")
    window.until(offers("mark 1 7"), size=[360, 640])
    for first in 4, 2, 1:
        window.click("earlier marks")
        window.until(offers(f"mark 1 {first}"))
    visit.look("marks", "export marks")
