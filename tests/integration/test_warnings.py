"""What `sim` and `check` point out without failing, and `ferryctl help`."""
import json

import pytest

from support.crossings import balanced_cast, bridge
from support.programs import CASES, ROOT, SOLUTION, cross, error_output


@pytest.mark.parametrize("scene, ticks, lines, warning", [
    ("sphere", 10, [{"x": 1, "ticks": 10}], None),
    ("sphere", 10, [{"x": 1, "ticks": 10}, {"do": "stand"}], None),
    ("sphere", 9, [{"x": 1, "ticks": 10}], "after tick 9, from line 1 on. Give more --ticks"),
    ("sphere", 10, [{"x": 1, "ticks": 10}, {"z": 1}], "after tick 10, from line 2 on"),
    ("sphere", 5, [{"ticks": 5}, {"player": 1, "x": 1, "ticks": 6}, {"x": 1}], "from line 2 on"),
    ("soft-landing", 5000, [{"x": 0.01, "ticks": 4600}, {"x": 1}], "line 2 on, because"),
    ("priests-and-devils", 100, SOLUTION, "after tick 100, from line 3 on"),
    ("priests-and-devils", 2000, [*SOLUTION, {"do": "wait", "ticks": 9000}], None),
    ("priests-and-devils", 2000, [*SOLUTION, {"ticks": 9000}, *SOLUTION], "line 13 on, because"),
    ("priests-and-devils", 2000, [cross("far", 1), *SOLUTION], "line 2 on, because the game was l"),
])
def test_sim_says_when_inputs_are_left_over(ferry, scene, ticks, lines, warning):
    result = ferry.run("ferryctl", "sim", scene, "--ticks", ticks, "--last", "--inputs", "-",
                       stdin="\n".join(map(json.dumps, lines)))
    assert (result.returncode, json.loads(result.stdout)["tick"]) == (0, ticks)
    assert warning in result.stderr if warning else result.stderr == ""


def test_check_warns_only_of_a_puzzle_that_is_known_to_have_no_solution(ferry):
    scenes = [CASES / "priests-4-seats-2.json", ROOT / "tests/crossing-cases-wider/torch-16.json",
              "five-priests", "sphere", ferry.file(bridge(40)), ferry.file(balanced_cast())]
    text, as_json = (ferry.run("ferryctl", "check", *scenes, *flags) for flags in ([], ["--json"]))
    assert (text.returncode, text.stderr, as_json.returncode, as_json.stderr) == (0, "", 0, "")
    assert text.stdout.startswith(f"{scenes[0]}: ok. Warning: This puzzle has no solution.\n")
    expected = [True, True, False, False, False, False]
    assert ["no solution" in line for line in text.stdout.splitlines()] == expected
    assert [(report["valid"], report["faults"], report["warnings"])
            for report in json.loads(as_json.stdout)] == [
        (True, [], ["This puzzle has no solution."] * warns) for warns in expected]


@pytest.mark.parametrize("asked, same_as", [
    ("help", ""), ("help help", ""), ("help --help", ""), ("help env", "env"),
    ("class help", "class"), ("help class", "class"), ("class help marks", "class marks"),
    ("help class marks", "class marks"), ("help admin kick", "admin"),
    ("help replay verify", "replay verify")])
def test_help_is_the_same_as_the_flag(ferry, asked, same_as):
    result = ferry.run("ferryctl", *asked.split())
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == ferry.run("ferryctl", *same_as.split(), "--help").stdout
    assert result.stdout.startswith("Usage: ferryctl ")


def test_help_suggests_a_subcommand(ferry):
    assert "Did you mean 'solve'?" in error_output(ferry.run("ferryctl", "help", "slove"), 2)
