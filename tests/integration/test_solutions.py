"""Each recorded solution wins its built-in scene, and doing nothing does not."""
import json

import pytest

from support.programs import ROOT

SOLUTIONS = ROOT / "tests/solutions"
TEN_MINUTES = 30000


def last_line(ferry, scene, *flags):
    result = ferry.run("ferryctl", "sim", scene, "--ticks", TEN_MINUTES, "--last", *flags)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


@pytest.mark.parametrize("path", sorted(SOLUTIONS.glob("*.jsonl")), ids=lambda path: path.stem)
def test_the_solution_wins_and_idling_does_not(ferry, path):
    assert last_line(ferry, path.stem, "--inputs", path)["status"] == "won"
    assert last_line(ferry, path.stem)["status"] != "won"


def needs_two(path):
    return json.loads((ROOT / f"scenes/{path.stem}.json").read_text()).get("needs_players") == 2


@pytest.mark.parametrize("player", [0, 1])
@pytest.mark.parametrize("path", sorted(filter(needs_two, SOLUTIONS.glob("*.jsonl"))),
                         ids=lambda path: path.stem)
def test_half_of_a_solution_for_two_does_not_win(ferry, path, player):
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    half = [line for line in lines if line.get("player", 0) == player]
    assert 0 < len(half) < len(lines)
    assert last_line(ferry, path.stem, "--inputs", ferry.file(half))["status"] == "playing"
