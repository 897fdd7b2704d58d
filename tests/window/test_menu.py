"""The menu over a game, and lists by keyboard."""
import pytest

from support.window_walking import until_walkers

SMALL = {"size": "800x600"}


@pytest.mark.parametrize("item, text", [
    ("scenes", "Choose a scene"), ("help", "Keys and buttons"), ("records", "There are no records"),
    ("invite", "Invite your friends"), ("room", "Room settings"), ("settings", "Volume"),
])
def test_each_item_opens_its_dialog(ferry, open_window, item, text):
    window = open_window(ferry.server().address, "--room", "main", **SMALL)
    window.until(screen="game")
    window.press("Escape")
    window.until(focus="resume")
    window.click(item)
    window.until(lambda report: "resume" not in report["targets"]
                 and any(text in line for line in report["texts"]), dialog=True)


def test_a_restart_from_the_menu_leaves_the_game_running(open_window):
    window = open_window("--scene", "priests-and-devils", **SMALL)
    window.click("figure 0")
    window.until(lambda report: report["aboard"], busy=False)
    window.press("Escape")
    window.until(status="paused")
    window.click("restart")
    window.until(status="playing", aboard={})


def test_the_page_keys_go_to_the_list_that_has_the_focus(ferry, open_window):
    server = ferry.server()
    window = open_window(server.address, "--room", "main", "--scene", ferry.arena("walker"),
                         **SMALL)
    until_walkers(window)
    for number in range(6):
        ferry.player(server, f"Guest{number}", "--spectate")
    window.press("t")
    before = window.until(lambda report: "person Guest3" in report["targets"] and any(
        name.startswith("tune ") for name in report["targets"]))["targets"]
    first = next(name for name in before if name.startswith("tune "))
    window.tab_to(first)
    window.press("Page_Down")
    assert "person Guest0" in window.until(lambda report: first not in report["targets"])["targets"]


def test_a_guest_scrolls_the_people_when_the_rules_scroll_too(ferry, open_window):
    server = ferry.server()
    cast = [{"role": f"a traveller from a long way off, number {pace}", "pace": pace}
            for pace in range(1, 41)]
    ferry.player(server, "Ann", "--scene", ferry.scene(cast=cast, rules=[]))
    for number in range(6):
        ferry.player(server, f"Guest{number}", "--spectate")
    window = open_window(server.address, "--room", "main", **SMALL)
    first = window.until(lambda report: {"rules", "people list"} <= set(report["targets"]))
    assert "Guest5" not in first["texts"]
    window.tab_to("people list")
    window.press("Page_Down")
    window.until(lambda report: "Guest5" in report["texts"])
