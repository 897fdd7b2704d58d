"""Plays Priests and Devils by clicking, in a window or a page."""
import time

from support.process import TIMEOUT
from support.programs import SOLUTION

FIGURES = {"priest": [0, 1, 2], "devil": [3, 4, 5]}


def at_rest(window, **fields):
    """Waits until the game is still, and the figures have stopped gliding on the screen."""
    return window.until(busy=False, gliding=False, **fields)


def click_figure(window, figure):
    before = at_rest(window)["figures"][figure]
    window.click(f"figure {figure}")
    window.until(lambda report: report["figures"][figure] != before)


def load_by_clicks(window, load):
    for wanted_aboard in (False, True):
        for role, figures in FIGURES.items():
            report = at_rest(window)
            source = report["boat"] if wanted_aboard else "aboard"
            missing = load.get(role, 0) - report["aboard"].get(role, 0)
            movable = [figure for figure in figures if report["figures"][figure] == source]
            for figure in movable[:max(0, missing if wanted_aboard else -missing)]:
                click_figure(window, figure)


def play_classic(window, crossings=len(SOLUTION), made=0):
    """Plays the solution up to that many crossings, of which some may be `made` already, and
    returns the report after the last. The last boat's passengers step ashore by themselves."""
    for turn, move in enumerate(SOLUTION[made:crossings], made):
        at_rest(window, screen="game", crossings=turn)
        load_by_clicks(window, move["load"])
        at_rest(window)
        window.click("go")
    if crossings < len(SOLUTION):
        return at_rest(window, crossings=crossings)
    return window.until(lambda report: "Solved!" in report["texts"], status="won")


def win_sprint(window):
    """Wins the scene SPRINT of support.races."""
    at_rest(window, scene="sprint", status="playing")
    click_figure(window, 0)
    click_figure(window, 1)
    at_rest(window)
    window.click("go")


def await_return(window, friend, name="Ann"):
    """Waits until the window is back in its room after an outage, and takes clicks again. `friend`
    is a ferryctl player in that room, and the room's old node must be gone."""
    deadline = time.monotonic() + TIMEOUT
    while any(person["away"] for person in friend.who()["people"] if person["name"] == name):
        assert time.monotonic() < deadline, f"{name} is still away"
    greeting = f"Welcome back {len(friend.out.all)}"
    friend.do("say", text=greeting)
    window.shows(greeting)
