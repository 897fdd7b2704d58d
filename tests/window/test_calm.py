"""A solo game shows little besides the scene, and keeps the scene still."""
import json

import pytest

from support import bridge
from support.layout import holds
from support.programs import ROOT

MAX_CONTROLS = 6
FAST = {"FERRY_TICK_RATE": "500"}


def shipped(name):
    return json.loads((ROOT / f"scenes/{name}.json").read_text())


def showing(window, target, **fields):
    return window.until(lambda report: target in report["targets"], **fields)


def most_controls(window):
    return max((report for report in window.out.all
                if report["screen"] == "game" and not report["dialog"]),
               key=lambda report: len(report["controls"]))


@pytest.mark.parametrize("scene", [
    "sphere", "soft-landing", "doorstep", "parabola", "over-the-wall", "solar-system", "forces",
    "transforms"])
def test_a_motion_scene_has_few_controls_while_it_runs_and_is_paused(open_window, scene):
    window = open_window("--scene", scene)
    window.until(status="playing")
    window.press("p")
    showing(window, "pause", status="paused")
    report = most_controls(window)
    assert len(report["controls"]) <= MAX_CONTROLS, report["targets"]


@pytest.mark.parametrize("scene, key", [
    ("soft-landing", "d"), ("doorstep", "w"), ("over-the-wall", "space")])
def test_a_level_has_few_controls_at_its_end(ferry, open_window, scene, key):
    window = open_window("--scene", ferry.file(shipped(scene) | {"time_limit": 1}), env=FAST)
    window.until(status="playing")
    with window.holding(key):
        showing(window, "restart", status="lost")
    report = most_controls(window)
    assert len(report["controls"]) <= MAX_CONTROLS, report["targets"]


@pytest.mark.parametrize("scene", ["priests-and-devils", "island-stop"])
def test_a_puzzle_has_few_controls_in_every_state(open_window, scene):
    window = open_window("--scene", scene, "--practice", env=FAST)
    window.until(status="playing")
    for key, target in [("h", "follow hint"), ("m", "close map"), ("m", "rules"), ("p", "pause"),
                        ("p", "undo"), ("s", "next")]:
        window.press(key)
        showing(window, target)
    report = most_controls(window)
    assert len(report["controls"]) <= MAX_CONTROLS, report["targets"]


@pytest.mark.parametrize("key, target", [("h", "follow hint"), ("m", "close map"), ("p", "pause")])
def test_a_notice_adds_no_seventh_control(ferry, open_window, key, target):
    folder = ferry.new_path("recordings")
    folder.mkdir()
    window = open_window("--scene", "island-stop", "--record", folder / "inputs", env=FAST)
    window.until(screen="game")
    window.press("1")
    window.until(lambda report: report["aboard"])
    folder.rename(ferry.new_path("gone"))
    window.press("r")
    showing(window, "dismiss")
    window.press(key)
    window.click("dismiss")
    showing(window, target)
    report = most_controls(window)
    assert len(report["controls"]) <= MAX_CONTROLS, report["targets"]


def test_cards_cover_a_tenth_of_the_classic_at_most(open_window):
    window = open_window("--scene", "priests-and-devils", size="1280x720")
    report = window.until(screen="game", gliding=False)
    cards = report["cards"]
    assert len(cards) == 3, "the rules, the score and the first tip"
    assert sum((right - left) * (bottom - top) for left, top, right, bottom in cards) <= 92160


def test_a_puzzle_with_no_limit_shows_no_clock_and_nobody_else(open_window):
    window = open_window("--scene", "bridge-and-torch", env=FAST)
    window.until(screen="game")
    bridge.send(window, {0, 1})
    report = window.until(busy=False)
    assert not [text for text in report["texts"] if "0:0" in text or "playing" in text]
    assert not {"chat", "open chat", "open people"} & set(report["targets"])


@pytest.mark.parametrize("size", ["360x640", "640x360"])
def test_a_note_neither_moves_nor_covers_the_figures_on_a_phone(open_window, size):
    def figures(report):
        return {name: place for name, place in report["targets"].items() if "figure" in name}
    window = open_window("--scene", "priests-and-devils", size=size, settings={"tips": False})
    bare = window.until(screen="game", gliding=False)
    window.click("hint")
    hinted = showing(window, "follow hint", gliding=False)
    assert figures(hinted) == figures(bare) != {}
    assert not [name for name, place in figures(hinted).items() for card in hinted["cards"]
                if holds(card, place * 2)]
