"""The layout of every phase of a race, for its owner, for a racer and for a spectator."""
import pytest

from support.layout import LANGUAGES
from support.races import Crowd, start

LONG_NAMES = ["Maximiliana Wolfeschlegelsteinha", "欧阳" * 16]
CLASS = ("Ada Ben Chloe Dev Elif Finn Gita Hugo Ines Jun Kofi Lena Mateo Nia Omar Pia Quinn Ravi "
         "Sofia Tariq Uma Vik Wen Xavi Yara Zane Amir Bea Cal Dina Eli Fay Gus Hana Ivo Jo Kai Lou"
         ).split()
# These are loads of priests and devils.
SOLUTION = [(1, 1), (1, 0), (0, 2), (0, 1), (2, 0), (1, 1), (2, 0), (0, 1), (0, 2), (0, 1), (0, 2)]
LOSS = (2, 0)


def has_figures(report):
    return len(report.get("portraits", [])) >= 4


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_teacher_runs_a_class_of_forty(ferry, tour, language):
    server = ferry.server("--max-per-address", 64, tick_rate=1000)
    visit = tour(language, server.address, "--room", "main", "--mode", "race", "--spectate",
                 "--practice", "--scene", "priests-and-devils")
    window = visit.window
    window.until(screen="game")
    with Crowd(server) as crowd:
        crowd.join(*CLASS[:5], *LONG_NAMES, *CLASS[5:])
        visit.look("line-up of forty", "start")
        window.click("race options")
        window.click("deal")
        window.until(lambda report: "20" in report["texts"])
        window.click("racer Ben")
        visit.look("teams", "next team")
        window.click("smaller teams")
        window.click("deal")
        window.until(lambda report: "20" not in report["texts"])
        window.click("start")
        window.until(lambda report: "copy 0" in report["targets"], status="playing")
        crowd.cross({"Chloe": SOLUTION, "Ben": [LOSS], **dict.fromkeys(LONG_NAMES, SOLUTION),
                     **{name: SOLUTION[:1 + turn % 7] for turn, name in enumerate(CLASS[5:17])}})
        visit.look("forty boards", "finish", has_figures)
        window.click("copy 6")
        visit.look("following", "next copy")
        window.press("F7", "y")
        visit.look("podium of forty", "export")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_racer_goes_from_the_line_up_to_the_podium(ferry, tour, language):
    server = ferry.server()
    teacher = ferry.player(server, LONG_NAMES[0], "--mode", "race", "--spectate", "--practice")
    with Crowd(server) as crowd:
        crowd.join("Ada", "Ben", "Chloe", "Dev", "Elif")
        visit = tour(language, server.address, "--room", "main")
        window = visit.window
        window.until(screen="game")
        visit.look("waiting in the line-up", "open people")
        teacher.catch_up()
        for name in "Ann", "Elif":
            teacher.do("team", name=name, team=1)
        teacher.send("start")
        teacher.do("pause")
        teacher.answer()
        visit.look("countdown", "point")
        teacher.do("resume")
        window.until(status="playing")
        crowd.cross({"Ben": SOLUTION, "Ada": SOLUTION[:5], "Dev": [LOSS], "Elif": SOLUTION[:2]})
        visit.look("racing", "standings", crossings=2)
        window.click("point")
        visit.look("pointing", "point")
        window.click("standings")
        visit.look("all standings", "point", lambda report: "Dev" in report["texts"])
        window.click("standings")
        crowd.cross({"Elif": SOLUTION[2:]})
        visit.look("finished", "standings", status="won")
        teacher.do("finish")
        visit.look("podium", "close podium")


@pytest.mark.parametrize("language, scene", zip(LANGUAGES * 2, [
    "wolf-goat-cabbage", "ten-priests", "couples-and-island", "doorstep"]))
def test_a_latecomer_watches_a_few_boards(ferry, tour, language, scene):
    server = ferry.server()
    ann = ferry.player(server, "Bo", "--mode", "race", "--practice", "--scene", scene)
    with Crowd(server) as crowd:
        crowd.join(*CLASS[:len(scene) % 5 + 1])
        start(ann)
        visit = tour(language, server.address, "--room", "main")
        if scene == "doorstep":
            visit.window.click("boards")
        visit.look(f"boards of {scene}", "copy 1",
                   lambda report: scene == "doorstep" or has_figures(report))
