"""The layout of the ways into a class, of a pupil's pages, and of a class's games."""
import pytest

from support.classes import ON, assign
from support.classic import win_sprint
from support.layout import LANGUAGES, offers, says
from support.live_class import LivePupil, LiveTeacher
from support.races import SPRINT

WIDE_NAME = "W" * 32


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pages_of_a_pupil(ferry, tour, language):
    server = ferry.server(tick_rate=100)
    teacher = LiveTeacher(server, "Year 5, Mrs Okonkwo")
    visit = tour(language)
    window = visit.window
    visit.go(("teach", "start teaching"))
    window.click("other server")
    window.type(f"{server.address}\n")
    visit.look("new class", "create class")
    window.click("back")
    window.until(offers("new class"))
    window.click("back")
    window.fill("class code", f"{teacher.class_code}\n")
    visit.look("visitor", "pupil name")
    window.fill("pupil name", f"{WIDE_NAME}\n")
    visit.look("waiting", "sign out")

    pupil, = teacher.request("approve")
    teacher.request("configure_class", chat=ON)
    assign(teacher, ferry.file(SPRINT), "couples-and-island", due=4_000_000_000)
    LivePupil(server, pupil).open(1).cross([(1, 1)]).do("wait")
    assign(teacher, "wolf-goat-cabbage", seconds=600)
    visit.look("class", "assignment 2")
    visit.go(("my code", "done"))
    window.click("done")
    teacher.request("start_round", assignment=3)
    window.until(screen="game")
    teacher.request("send_hint", pupil=pupil["id"], text="Who is never left alone?")
    visit.look("round", "hand", says("Who is never"))
    window.click("dismiss")
    teacher.request("pause_class", on=True)
    visit.look("paused", "hand", status="paused")
    teacher.request("pause_class", on=False)
    teacher.request("end_round")
    visit.look("after the round", "assignment 3")
    window.click("assignment 1")
    win_sprint(window)
    visit.look("mark", "back to class")
    window.click("back to class")

    window.click("back")
    window.fill("class code", f"{teacher.code}\n")
    teacher.request("configure_class", real_names=ON)
    for target in "tab marks", "mark 1 1":
        window.click(target)
    visit.look("replay", "show to class")
    window.click("close")
    LivePupil(server, pupil).open(3)
    for target in "tab live", "tile 1", "watch pupil":
        window.click(target)
    visit.look("watching", "send hint")
    visit.go(("send hint", "send best move"))
