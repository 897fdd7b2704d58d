"""Steps that the tests of the puzzle maker share, for a window or a page."""
import json

from support.layout import offers, says

FARMER, WOLF, GOAT, CABBAGE = 1, 2, 3, 4


def press(screen, *targets):
    for target in targets:
        screen.click(target)


def open_maker(screen):
    screen.click("make")
    return screen.until(screen="maker")


def add_eating_rule(screen, threat, victim):
    press(screen, "add rule", f"threat {threat}", f"victim {victim}", f"unless {FARMER}", "done")
    screen.until(offers("add rule"))


def make_wolf_goat_and_cabbage(screen):
    press(screen, "add figures", "ready wolf", "ready goat", "ready cabbage", "done", "rules")
    add_eating_rule(screen, WOLF, GOAT)
    add_eating_rule(screen, GOAT, CABBAGE)
    screen.until(says("2 best ways · Easy"))


def start_from(screen, scene):
    press(screen, "scenes", f"scene {scene}")
    screen.until(dialog=False)


def solve_saved(ferry, path):
    """Checks a saved file as its author would, and returns the solver's answer."""
    checked = ferry.run("ferryctl", "check", path)
    assert (checked.returncode, checked.stderr) == (0, "")
    return json.loads(ferry.run("ferryctl", "solve", path, "--json").stdout)


def canonical(ferry, scene):
    return json.loads(ferry.run("ferryctl", "show", scene).stdout)
