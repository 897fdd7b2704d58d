"""The rules card, open, folded and at a loss, and Help, at every size and in both languages."""
import pytest

from support.layout import LANGUAGES
from support.programs import cross

HARD_PUZZLE = "x1-smy8p-b1cb0-nwtwey"


def open_room(ferry, tour, language, scene):
    server = ferry.server(tick_rate=50)
    bob = ferry.player(server, "Bob", "--scene", scene, "--practice")
    return bob, tour(language, server.address, "--room", "main")


def look_at_card_and_help(visit, scene):
    visit.look(f"{scene} rules", "rules", scene=scene, dialog=False)
    visit.window.press("F1")
    visit.look(f"{scene} help", "close", dialog=True)
    visit.window.click("close")
    visit.window.until(dialog=False)


@pytest.mark.parametrize("language", LANGUAGES)
def test_crossings(ferry, tour, language):
    bob, visit = open_room(ferry, tour, language, "priests-and-devils")
    look_at_card_and_help(visit, "priests-and-devils")
    bob.do(cross("far", devils=2))
    visit.look("folded", "rules", lambda report: "rule_rows" not in report, crossings=1)
    for scene, load in [("family-police-thief", {"mother": 1}), (HARD_PUZZLE, None)]:
        bob.do("change_scene", scene=scene)
        look_at_card_and_help(visit, scene)
        if load:
            bob.do({"do": "cross", "load": load})
            visit.look(f"{scene} lost", "rules", lambda report: "broken_rules" in report)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_kind_of_motion(ferry, tour, language):
    bob, visit = open_room(ferry, tour, language, "sphere")
    for scene in ["after-you", "castle-siege", "forces", "solar-system", "transforms"]:
        bob.do("change_scene", scene=scene)
        look_at_card_and_help(visit, scene)
