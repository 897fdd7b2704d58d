"""The layout of everything that comes before a game in a browser, on a phone."""
import pytest

from support.browser import link_to
from support.layout import SIZES

# How much of each size an on-screen keyboard covers.
KEYBOARDS = {"360x640": 300, "640x360": 200}


@pytest.mark.parametrize("language", ["en-US", "zh-CN"])
def test_the_pages_that_the_window_lacks_fit_every_size(ferry, open_page, page_tour, language):
    server = ferry.server("--password", "pw", "--max-clients", 1)
    ferry.player(server, "Bob", "--password", "pw")
    page = open_page(server, "/r/main", language=language)
    visit = page_tour(page, f"page-{language}", SIZES)
    visit.look("name", "name")
    page.type("Ann\n")
    visit.look("server password", "password")
    page.type("pw\n")
    visit.look("not connected", "connect", lambda report: "password" not in report["targets"])


@pytest.mark.parametrize("language", ["en-US", "zh-CN"])
def test_every_page_fits_a_phone_and_its_keyboard(ferry, open_page, page_tour, language):
    server = ferry.server("--password", "outer")
    ferry.player(server, "Bob", "--password", "outer", "--room-password", "inner")
    page = open_page(server, "/r/main", phone=True, size="360x640", language=language)
    whole = page_tour(page, f"page-{language}")

    def look_at_field(name, field, text):
        page.until(focus=field)
        for size, covered in KEYBOARDS.items():
            page.resize(size)
            page.show_keyboard(covered)
            left = int(size.split("x")[1]) - covered
            page_tour(page, f"page-{language}", [size]).look(
                name, field, lambda report: report["safe"][3] == left
                and field in report["targets"])
            page.show_keyboard(0)
        page.resize("360x640")
        page.until(size=[360, 640], safe=[0, 0, 360, 640])
        page.press("ctrl+u")
        page.type(text)

    look_at_field("name", "name", "Ann\n")
    look_at_field("server password", "password", "outer\n")
    look_at_field("room password", "room password", "inner\n")
    page.until(screen="game")
    page.choose_in_menu("leave")
    whole.look("start", "play here")
    whole.go(("scenes", "open file"))
    page.click("close")
    whole.go(("join", "play main"))
    page.click("new room")
    look_at_field("new room", "room name", "main\n")
    whole.look("room exists", "create", screen="rooms")

    page.go(link_to(server, "/r/nowhere"))
    whole.look("no such room", "play here")
