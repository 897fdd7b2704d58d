"""A teacher's live view and gradebook in a browser."""
from support.browser import link_to
from support.classes import BEST, CLASSIC, add, assign
from support.layout import offers, says
from support.live_class import LivePupil, LiveTeacher


def test_the_live_view_has_boards_and_the_marks_are_a_download(ferry, new_page):
    server = ferry.server()
    teacher = LiveTeacher(server)
    assign(teacher, CLASSIC)
    ann = LivePupil(server, *add(teacher, "Ann")).open(1).cross(BEST[:4])
    page = new_page().go(link_to(server, f"/c/{teacher.code}"))
    page.click("tab live")
    page.until(lambda report: says("7 crossings to go")(report) and report.get("portraits"))
    page.click("tab marks")
    page.until(offers("mark 1 1"))
    ann.cross(BEST[4:])
    saved = page.download(lambda: page.click("export marks"))
    assert saved.read_text("utf-8-sig").splitlines()[1].startswith('1,"Ann",1,yes,11,11,1,')
    page.until(says("Saved as ferry-marks-"))
