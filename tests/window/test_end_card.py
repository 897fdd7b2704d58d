"""The card at the end of a game: its stars, its words and its one main button."""
import json
import math
import re

import pytest

from support import bridge
from support.programs import ROOT
from support.records import YARD

FAST = {"size": "800x600", "env": {"FERRY_TICK_RATE": "500"}}


def card_with(window, target):
    return window.until(lambda report: target in report["targets"], gliding=False)


def said(report):
    return "\n".join(report["texts"])


def stars_shown(window):
    return {target for report in window.out.all for target in report["targets"]
            if target.startswith("stars")}


def test_a_win_that_is_not_the_best_names_the_target_and_gives_nothing_away(open_window):
    window = open_window("--scene", "bridge-and-torch", **FAST)
    bridge.walk(window, bridge.IN_19_MINUTES)
    report = card_with(window, "stars 2")
    assert "Try for 17" in report["texts"] and "19 minutes" in said(report)
    assert not any("wrong turn" in said(report) for report in window.out.all)
    window.click("review")
    window.shows("Move 3 was the first wrong turn")

    window.click("restart")
    bridge.walk(window, bridge.BEST)
    report = card_with(window, "stars 3")
    assert "That is the best possible!" in said(report) and "Try for" not in said(report)
    window.click("next")
    window.until(lambda report: report["scene"] != "bridge-and-torch", status="playing")


def test_a_long_way_round_earns_one_star_and_help_costs_the_third(open_window):
    window = open_window("--scene", "bridge-and-torch", **FAST)
    bridge.walk(window, bridge.IN_50_MINUTES)
    window.shows("Try for 17")
    card_with(window, "stars 1")
    window.press("r")
    window.until(crossings=0)
    window.click("hint")
    window.shows("17 minutes to go.")
    bridge.walk(window, bridge.BEST)
    assert "with no help" in said(card_with(window, "stars 2"))


@pytest.mark.parametrize("is_shipped", [True, False])
def test_a_game_that_was_shown_earns_no_stars(ferry, open_window, is_shipped):
    scene = "wolf-goat-cabbage" if is_shipped else ferry.scene(
        id="pair", cast=[{"role": "ant", "count": 3}], rules=[])
    window = open_window("--scene", scene, **FAST)
    window.choose_in_menu("show")
    window.shows("Solve it yourself to earn stars.")
    window.click("restart")
    window.until(status="playing", crossings=0)
    assert stars_shown(window) == set()


def test_a_loss_offers_undo_and_explains_itself_only_when_asked(open_window):
    window = open_window("--scene", "priests-and-devils", "--practice", **FAST)
    window.until(screen="game")
    bridge.send(window, {0})
    report = card_with(window, "take back")
    assert "3 devils outnumbered 2 priests" in said(report)
    assert not {"assisted", "go"} & set(report["targets"])
    window.click("review")
    window.shows("Move 1 was the first wrong turn")
    window.click("take back")
    window.until(lambda report: "go" in report["targets"], status="playing", crossings=0)


def test_a_level_with_no_known_result_gets_one_star_and_no_target(ferry, open_window):
    window = open_window("--scene", ferry.file(YARD | {"id": "soft-landing"}), **FAST)
    window.until(lambda report: "you" in report)
    with window.holding("d"):
        window.until(status="won")
    report = card_with(window, "stars 1")
    assert "is not known" in said(report) and "Try for" not in said(report)


def test_a_built_in_level_is_rated_against_its_solution(ferry, open_window):
    server = ferry.server()
    window = open_window(server.address, "--room", "main", "--scene", "over-the-wall", **FAST)
    window.until(screen="game")
    bob = ferry.player(server, "Bob")
    window.press("space")
    window.until(shots_fired=1, busy=False)
    for line in (ROOT / "tests/solutions/over-the-wall.jsonl").read_text().splitlines():
        if "do" in (command := json.loads(line)):
            bob.do(command)
            bob.do("wait")
    assert "Try for 3" in card_with(window, "stars 2")["texts"]


def test_each_levels_target_is_what_its_solution_takes(ferry):
    source = (ROOT / "client/window/session/stars.c").read_text()
    targets = {name: int(best) for name, best in re.findall(r'\{"([a-z-]+)", (\d+)\}', source)}
    taken = {}
    for path in (ROOT / "tests/solutions").glob("*.jsonl"):
        if json.loads((ROOT / f"scenes/{path.stem}.json").read_text())["kind"] == "crossing":
            continue
        replay = ferry.new_path("won").with_suffix(".ferry")
        ferry.run("ferryctl", "sim", path.stem, "--ticks", 3000, "--last", "--inputs", path,
                  "--replay", replay)
        won = json.loads(ferry.run("ferryctl", "replay", "verify", replay, "--json").stdout)
        assert won["status"] == "won"
        taken[path.stem] = won["cost"] or math.ceil(won["ticks"] / 50)
    assert targets == taken
