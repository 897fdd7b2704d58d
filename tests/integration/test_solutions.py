"""Each recorded solution wins its shipped scene, which does not win itself."""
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
