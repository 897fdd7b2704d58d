"""Steps that the tests of the player's stars share, in a window or a page."""
import json

from support.classic import at_rest, click_figure
from support.layout import offers
from support.programs import ROOT
from support.records import solve

FIRST = "wolf-goat-cabbage"


def solved_list(stars):
    return [{"scene": scene, "stars": count} for scene, count in stars.items()]


def solve_by_clicks(ferry, window, scene, is_rated=True):
    """Plays the best solution of a shipped crossing that has one figure of each role."""
    cast = json.loads((ROOT / f"scenes/{scene}.json").read_text())["cast"]
    moves = json.loads(ferry.run("ferryctl", "solve", scene, "--json").stdout)["moves"]
    for turn, move in enumerate(moves):
        places = at_rest(window, scene=scene, crossings=turn)["figures"]
        for boards in False, True:
            for figure, place in enumerate(places):
                if (cast[figure]["role"] in move["load"]) == boards != (place == "aboard"):
                    click_figure(window, figure)
        at_rest(window)
        window.click("go")
    return until_rated(window) if is_rated else window.until(status="won")


def solve_with(ferry, mate, window, scene):
    """The window makes the first move, which earns it the win that a ferryctl player finishes."""
    at_rest(window, screen="game", status="playing")
    click_figure(window, 0)
    mate.out.wait_until(lambda: any(state["aboard"] for state in mate.events("state")), "a move")
    mate.do("wait")
    return solve(ferry, mate, scene)


def until_rated(window):
    return window.until(lambda report: "That is the best possible!" in " ".join(report["texts"]))


def gallery_stars(window):
    """Opens the gallery, and returns each solved scene's stars."""
    if window.until(lambda report: report["screen"] in ("start", "game"))["screen"] == "game":
        window.press("l")
    else:
        window.click("scenes")
    stars = window.until(offers("scene daily"))["stars"]
    window.click("close")
    window.until(dialog=False)
    return stars
