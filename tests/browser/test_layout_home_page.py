"""The layout of everything that comes before a game in a browser, on a phone."""
import pytest

from support.browser import link_to
from support.pages import has

# The last two are what an on-screen keyboard leaves of the first two.
SIZES = ("360x640", "640x360", "360x300", "640x160")


@pytest.mark.parametrize("language", ["en-US", "zh-CN"])
def test_every_page_fits_a_phone_and_its_keyboard(ferry, open_page, page_tour, language):
    server = ferry.server("--password", "outer")
    ferry.player(server, "Bob", "--password", "outer", "--room-password", "inner")
    page = open_page(server, "/r/main", phone=True, size=SIZES[0], language=language)
    typing, whole = page_tour(page, f"page-{language}", SIZES), page_tour(page, f"page-{language}")

    def look_at_field(name, field, text):
        page.until(focus=field)
        typing.look(name, wanted=lambda report: field in report["targets"])
        page.resize(SIZES[0])
        page.fill(field, text)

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
    whole.look("no such room", "play here", has("nowhere") if language == "en-US" else bool)
