"""Generated puzzles, by seed, id, word and date."""
import datetime
import json

import jsonschema
import pytest

from support.programs import ROOT, error_output

VALIDATOR = jsonschema.Draft7Validator(
    json.loads((ROOT / "protocol/scene.schema.json").read_text()))


def printed(ferry, *arguments):
    result = ferry.run("ferryctl", *arguments)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


def scene_of(player):
    player.catch_up()
    player.do("scene")
    return player.events("scene")[-1]["id"]


def today():
    return f"daily-{datetime.datetime.now(datetime.timezone.utc):%Y-%m-%d}"


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_puzzle_fits_the_schema_and_is_won_by_its_id(ferry, difficulty):
    for seed in range(8):
        scene = printed(ferry, "generate", "--seed", seed, "--difficulty", difficulty)
        VALIDATOR.validate(scene)
        assert printed(ferry, "show", scene["id"].upper()) == scene
    player = ferry.player(ferry.server(tick_rate=1000), "Ann", "--scene", scene["id"])
    for move in printed(ferry, "solve", scene["id"], "--json")["moves"]:
        player.do("cross", **move)
    assert player.state()["status"] == "won"


def test_without_a_seed_the_puzzles_differ(ferry):
    assert len({printed(ferry, "generate")["id"] for _ in range(5)}) > 1
    player = ferry.player(ferry.server(), "Ann", "--scene", "easy")
    ids = {scene_of(player)}
    for _ in range(4):
        player.do("change_scene", scene="Easy")
        ids.add(scene_of(player))
    assert len(ids) > 1 and all(each.startswith("x1-") for each in ids)


def test_the_daily_puzzle_is_that_of_the_date_in_utc(ferry):
    before = today()
    server = ferry.server(env={"TZ": "AHEAD-23"})
    player = ferry.player(server, "Ann", "--scene", "daily")
    found = {scene_of(player), printed(ferry, "show", "daily")["id"],
             scene_of(ferry.player(server, "Bob", "--scene", "daily", "--room", "other"))}
    assert found <= {printed(ferry, "show", name)["id"] for name in (before, today())}
    player.do("change_scene", scene="daily-2028-02-29")
    assert scene_of(player) == printed(ferry, "show", "daily-2028-02-29")["id"]
    assert player.refusal("change_scene", scene="daily-2027-02-29") == "unknown_scene"
    player.do("scenes")
    assert {"daily", "hard"} < {scene["id"] for scene in player.events("scenes")[-1]["scenes"]}


def test_ids_work_in_the_other_subcommands(ferry):
    assert ferry.run("ferryctl", "check", "x1-8stmq-d3", "daily", "easy").returncode == 0
    assert printed(ferry, "sim", "x1-8stmq-d3", "--ticks", 1)["status"] == "playing"
    assert "a character that is wrong" in error_output(ferry.run("ferryctl", "show", "x1-8stnq-d3"))


@pytest.mark.parametrize("flag", ["--seed=-1", "--seed=", "--seed=1.5", f"--seed={1 << 64}",
                                  "--difficulty=fiendish"])
def test_a_wrong_flag_is_named(ferry, flag):
    assert flag.split("=")[0] in error_output(ferry.run("ferryctl", "generate", flag), 2)
