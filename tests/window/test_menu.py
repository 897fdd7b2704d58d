"""The menu over a game, the pause behind a dialog, and lists by keyboard."""
import re

import pytest

from support import bridge
from support.window_walking import until_walkers

SMALL = {"size": "800x600"}


@pytest.mark.parametrize("item, text", [
    ("scenes", "All puzzles"), ("help", "Keys and buttons"), ("records", "There are no records"),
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


def listed(window):
    window.click("menu")
    return set(window.until(focus="resume")["targets"]) - {"close", "resume"}


def test_the_menu_lists_only_what_applies(ferry, open_window):
    always = {"scenes", "help", "records", "settings", "tools", "leave", "quit"}
    alone = open_window("--scene", "priests-and-devils", **SMALL)
    assert listed(alone) == always | {"restart", "pause", "show", "map"}
    server = ferry.server()
    ferry.player(server, "Ann").do("allow", hints=False)
    guest = open_window(server.address, "--room", "main", **SMALL)
    assert listed(guest) == always | {"invite", "part"}
    assert guest.until()["status"] == "playing"


def test_pause_and_redo_work_from_the_menu_that_has_paused_the_game(open_window):
    window = open_window("--scene", "bridge-and-torch", env={"FERRY_TICK_RATE": "500"}, **SMALL)
    window.until(screen="game")
    bridge.send(window, {0, 1})
    window.until(busy=False)
    window.click("undo")
    window.until(crossings=0)
    window.choose_in_menu("redo")
    window.until(crossings=1, status="playing")
    window.choose_in_menu("pause")
    window.until(lambda report: "Paused" in report["texts"], status="paused", dialog=False)
    window.choose_in_menu("pause")
    window.until(status="playing", dialog=False)


def clock(report):
    return next(text for text in report["texts"] if re.fullmatch(r"\d+:\d\d", text))


def test_a_solo_clock_stops_behind_each_dialog_and_goes_on_afterwards(ferry, open_window):
    window = open_window("--scene", ferry.scene(time_limit=3000), env={"FERRY_TICK_RATE": "500"},
                         **SMALL)
    window.until(screen="game")
    window.press("4")
    for key in ("F1", "l", "Escape", "F5", "F8"):
        before = window.until(status="playing", dialog=False)
        window.until(lambda report: clock(report) != clock(before))
        window.press(key)
        window.until(status="paused", dialog=True)
        window.press("Escape")
    window.until(status="playing", dialog=False)
    assert not any("Paused" in report["texts"] for report in window.out.all)
    assert len({(report["tick"], clock(report)) for report in window.out.all
                if report.get("status") == "paused"}) <= 5


def test_the_page_keys_go_to_the_list_that_has_the_focus(ferry, open_window):
    server = ferry.server()
    window = open_window(server.address, "--room", "main", "--scene", ferry.arena("walker"),
                         size="1100x500")
    until_walkers(window)
    for number in range(12):
        ferry.player(server, f"Guest{number}", "--spectate")
    window.press("t")
    window.until(locked=False)
    window.click("open people")
    before = window.until(lambda report: "person Guest0" in report["targets"] and any(
        name.startswith("tune ") for name in report["targets"]))["targets"]
    first = next(name for name in before if name.startswith("tune "))
    window.tab_to(first)
    people = {name for name in window.until()["targets"] if name.startswith("person ")}
    window.press("Page_Down")
    after = window.until(lambda report: first not in report["targets"])["targets"]
    assert people == {name for name in after if name.startswith("person ")} != set()
