"""The layout of the teacher's own pages."""
import pytest

from support import site
from support.classes import OccasionalTeacher, add, ask_to_join, assign
from support.layout import LANGUAGES, offers
from support.pages import has

WIDE_NAME = "W" * 32


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_teachers_pages(ferry, tour, language):
    server = site.serve(ferry)
    teacher = OccasionalTeacher(server, "Year 5, Mrs Montgomery-Whitfield")
    visit = tour(language, f"http://127.0.0.1:{server.port}/c/{teacher.code}")
    window = visit.window
    visit.look("join", "copy link", lambda report: report["pictures"])
    visit.go(("tab lessons", "ready search"), ("ready search", "assign"))

    add(teacher, "Ann", WIDE_NAME, "河" * 32, "Bob", "Cy")
    for name in "Dee", WIDE_NAME:
        ask_to_join(server, teacher, name)
    assign(teacher, "couples-and-island", "over-the-wall", due=4070908800)
    assign(teacher, "couples-and-island", "long-bridge", seconds=90)
    window.click("back")
    visit.look("lessons", "start 4")
    visit.go(("assignment 1", "save due date"))
    window.click("close")

    visit.go(("tab pupils", "approve 7"), ("approve 7", "same pupil"))
    for target in "close", "add pupils":
        window.click(target)
    window.type(f"Eve\n{WIDE_NAME}W\n\n")
    visit.look("add pupils", "edit name 2", has("红" if language == "zh_cn" else "in red"))
    window.click("close")
    visit.go(("tab settings", "delete class"), ("show teacher code", "copy code"))
    for target in "close", "tab join":
        window.click(target)
    window.until(offers("copy link"))
    server.kill()
    visit.look("reconnecting", "copy link", has("…"))
