"""`ferryctl generate --count`."""
import hashlib
import json

import pytest

from support.grading import grade, optimal, solve
from support.programs import error_output


def generated(ferry, *flags):
    result = ferry.run("ferryctl", "generate", *flags)
    assert (result.returncode, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def without_names(scene):
    """Describes each role by its numbers and by the numbers of those in its rules."""
    numbers = {role["role"]: [role[key] for key in ("count", "rows", "weight", "pace")]
               for role in scene["cast"]}
    rules = [{key: sorted(numbers[name] for name in names) for key, names in rule.items()
              if isinstance(names, list)} for rule in scene["rules"]]
    parts = [sorted(json.dumps([key, rules[i]]) for i, rule in enumerate(scene["rules"])
                    for key in rules[i] if name in rule[key]) for name in numbers]
    return json.dumps([sorted(zip(numbers.values(), parts)), scene["boat"], scene["river"]])


@pytest.mark.parametrize("difficulty, count, pin", [
    ("easy", 300, "98d4789fbc725ccf"), ("medium", 40, "b79594eba8a41501"),
    ("hard", 8, "c182395039cbf4c3")])
def test_a_set_has_no_repeats_and_is_the_same_on_every_machine(ferry, difficulty, count, pin):
    lines = generated(ferry, "--count", count, "--jsonl", "--seed", 1, "--difficulty", difficulty)
    assert len(lines) == len({without_names(line["scene"]) for line in lines}) == count
    assert {line["difficulty"] for line in lines} == {difficulty}
    ids = " ".join(line["id"] for line in lines)
    assert hashlib.sha256(ids.encode()).hexdigest()[:16] == pin


def test_each_line_agrees_with_the_other_subcommands(ferry):
    for line in generated(ferry, "--count", 25, "--jsonl", "--seed", 2):
        assert list(line) == ["id", "difficulty", "statement", "scene", "cost",
                              "optimal_solutions", "moves"]
        answer = json.loads(solve(ferry, line["id"], "--json"))
        assert all(line[key] == answer[key] for key in ("cost", "optimal_solutions", "moves"))
        assert line["statement"] == ferry.run("ferryctl", "describe", line["id"]).stdout
        assert [grade(ferry, ferry.file(line["scene"]), json.dumps(line["moves"])),
                grade(ferry, line["id"], json.dumps(line)),
                grade(ferry, line["id"], solve(ferry, line["id"]))] == [optimal(line["cost"])] * 3


def test_a_longer_set_begins_with_the_shorter_and_with_the_seeds_own_puzzle(ferry):
    five = generated(ferry, "--count", 5, "--seed", 7)
    assert generated(ferry, "--count", 3, "--seed", 7, "--jsonl", "--json") == five[:3]
    assert generated(ferry, "--jsonl", "--seed", 7) == five[:1]
    assert json.loads(ferry.run("ferryctl", "generate", "--seed", 7).stdout) == five[0]["scene"]
    next_seeds = generated(ferry, "--count", 5, "--seed", 8)
    assert not {line["id"] for line in five} & {line["id"] for line in next_seeds}


def test_lines_are_printed_as_they_are_made(ferry):
    process = ferry.start("ferryctl", "generate", "--count", 10000, "--difficulty", "hard")
    assert json.loads(process.out.next())["difficulty"] == "hard"
    process.kill()


@pytest.mark.parametrize("count", ["0", "10001", "-1", "many"])
def test_a_count_beyond_the_limit_is_refused(ferry, count):
    assert "from 1 to 10000" in error_output(
        ferry.run("ferryctl", "generate", f"--count={count}"), code=2)
