"""The layout of the target levels, the orrery, the forces, the transforms and the tools."""
import itertools

import pytest

from support.layout import LANGUAGES, holds, offers, overlap

MAX_CONTROLS = 6


def labels_are_clear(report):
    labels = report.get("labels", [])
    return (all(holds(report["safe"], label) for label in labels)
            and not any(overlap(a, b) for a, b in itertools.combinations(labels, 2))
            and not any(overlap(label, box) for label in labels
                        for box in report["cards"] + report["controls"]))


def is_calm(report):
    return len(report["controls"]) <= MAX_CONTROLS and labels_are_clear(report)


def leaves_in_sight(*things):
    """Whether no card or button hides any of these targets in the scene."""
    def is_in_sight(report, thing):
        point = report["targets"].get(thing, [-9, -9]) * 2
        return holds(report["safe"], point) and not any(
            holds(box, point) for box in report["cards"] + report["controls"])
    return lambda report: labels_are_clear(report) and all(
        is_in_sight(report, thing) for thing in things)


def start(tour, language, scene):
    """The camera then jumps to each new size, so that no look waits for it."""
    return tour(language, "--scene", scene, settings={"reduced_motion": True})


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_target_level(tour, language):
    visit = start(tour, language, "castle-siege")
    visit.look("level", "launch", is_calm)
    visit.window.click("launch")
    visit.window.until(shots_fired=1)
    visit.window.click("numbers")
    visit.look("level numbers", "speed", leaves_in_sight("aim", "turn"))
    visit.window.fill("yaw", "over there\t95\t400\n")
    visit.look("level mistakes", "speed", lambda report: "400" in report["texts"])


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sandbox(tour, language):
    visit = start(tour, language, "parabola")
    visit.look("sandbox", "launch", is_calm)
    visit.window.click("numbers")
    visit.look("sandbox numbers", "speed", leaves_in_sight("aim", "turn"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_orrery(tour, language):
    visit = start(tour, language, "solar-system")
    visit.look("orrery", "follow", is_calm)
    visit.window.press("7")
    visit.look("orrery following", "overview", is_calm)
    visit.window.press("0")
    visit.window.click("more")
    visit.look("orrery more", "trails", leaves_in_sight("body sun"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_forces(tour, language):
    visit = start(tour, language, "forces")
    visit.look("forces", "push", is_calm)
    visit.window.click("more")
    visit.look("forces more", "amount", labels_are_clear)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_transforms(tour, language):
    visit = start(tour, language, "transforms")
    visit.look("transforms", "move", is_calm)
    visit.window.click("move")
    visit.look("transforms move", "reset", leaves_in_sight("node parent", "node child"))
    visit.window.press("c", "3")
    visit.window.until(offers("child scale x"))
    visit.window.click("matrices")
    visit.look("transforms matrices", "reset", lambda report: "1.00" in report["texts"])


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_tools(tour, language):
    visit = start(tour, language, "sphere")
    window = visit.window
    window.until(screen="game")
    window.press("t")
    window.drag("tune max_speed", 40, 0)
    visit.look("tuning", "reset all", labels_are_clear)
    window.press("F3")
    window.drag("lag", -60, 0)
    visit.look("network", "lag", labels_are_clear)
    window.press("F3", "F2", "F4")
    visit.look("arrows, grid and lag", "close coordinates",
               lambda report: offers("remove lag")(report) and labels_are_clear(report))
