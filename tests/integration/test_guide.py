"""The example puzzles in docs/scenes.md have their stated answers, and the example bot wins."""
import json
import re
import subprocess
import sys

import jsonschema
import pytest

from support.process import TIMEOUT, Process
from support.programs import BIN, ROOT

GUIDE = (ROOT / "docs/scenes.md").read_text()
EXAMPLES = re.findall(r"```json\n(.*?)```\n\n[^\n]*?takes (\d+) crossings at a cost of (\d+), "
                      r"in (\d+) ways", GUIDE, re.S)
BOT = re.search(r"## A bot that solves crossings.*?```python\n(.*?)```",
                (ROOT / "docs/bots.md").read_text(), re.S)[1]


def run_bot(ferry, scene):
    command = [sys.executable, "-c", BOT, ferry.server(tick_rate=1000).address, "--scene", scene]
    return subprocess.run(command, text=True, capture_output=True, timeout=TIMEOUT,
                          env={**ferry.env, "PATH": str(BIN)})


def test_each_example_has_the_stated_answer(ferry):
    assert len(EXAMPLES) == GUIDE.count("```json\n") > 3
    schema = json.loads((ROOT / "protocol/scene.schema.json").read_text())
    for text, *stated in EXAMPLES:
        jsonschema.validate(json.loads(text), schema)
        found = json.loads(
            ferry.run("ferryctl", "solve", "--json", ferry.file(text.encode())).stdout)
        assert [str(found[key]) for key in ("crossings", "cost", "optimal_solutions")] == stated


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: json.loads(example[0])["id"])
def test_the_bot_wins_each_example_in_the_fewest_crossings(ferry, example):
    result = run_bot(ferry, ferry.file(example[0].encode()))
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.startswith("Everyone") and f" {example[1]} crossings" in result.stdout


@pytest.mark.parametrize("name", ["four-elopements", "physicists", "priests-stay-aboard",
                                  "river-axe", "three-thieves", "torch-17", "two-boys"])
def test_the_bot_wins_puzzles_in_the_wider_format(ferry, name):
    cases = ROOT / "tests/crossing-cases-wider"
    crossings = json.loads((cases / "ANSWERS.json").read_text())[name]["crossings"]
    result = run_bot(ferry, cases / f"{name}.json")
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.startswith("Everyone") and f" {crossings} crossings" in result.stdout


def test_the_bot_says_when_there_is_no_solution(ferry):
    result = run_bot(ferry, ferry.scene(boat={"seats": 1}))
    assert (result.returncode, result.stderr) == (1, "It has no solution.\n")


def test_the_bot_waits_for_a_race_and_wins_it(ferry):
    server = ferry.server()
    teacher = ferry.player(server, "Teacher", "--mode", "race", "--spectate")
    bot = Process([sys.executable, "-c", BOT, server.address], {**ferry.env, "PATH": str(BIN)})
    ferry.started.append(bot)
    teacher.event("joined")
    teacher.do("start")
    assert teacher.event("standing", outcome="won")["cost"] == 11
    assert bot.wait() == 0
