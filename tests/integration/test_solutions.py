"""Every shipped level comes with inputs that win it, and none wins itself."""
import json

import pytest

from support.programs import ROOT

SOLUTIONS = ROOT / "tests/solutions"
TEN_MINUTES = 30000


def last_line(ferry, scene, *flags):
    result = ferry.run("ferryctl", "sim", scene, "--ticks", TEN_MINUTES, "--last", *flags)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


def shipped(ferry):
    return json.loads(ferry.run("ferryctl", "scenes", "--json").stdout)


@pytest.mark.parametrize("path", sorted(SOLUTIONS.glob("*.jsonl")), ids=lambda path: path.stem)
def test_the_solution_wins_and_idling_does_not(ferry, path):
    assert last_line(ferry, path.stem, "--inputs", path)["status"] == "won"
    assert last_line(ferry, path.stem)["status"] != "won"


def test_the_levels_are_the_scenes_that_have_solutions(ferry):
    scenes = shipped(ferry)
    crossings = {scene["id"] for scene in scenes if scene["kind"] == "crossing"}
    levels = {scene["id"] for scene in scenes if scene["has_goal"]}
    assert levels - crossings == {path.stem for path in SOLUTIONS.glob("*.jsonl")} - crossings
