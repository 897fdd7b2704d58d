"""What the programs say about a name that they do not know, and about mistyped files."""
import json

import pytest

from support.programs import error_output


@pytest.mark.parametrize("command, choice", [
    ("ferryctl move", "play, rooms"), ("ferryctl admin reset", "status, nodes"),
    ("ferryd --host", "--bind, --port"), ("ferryctl show chess", "priests-and-devils"),
    ("ferryctl sim forces --ticks 1 --set colour=1", "drag")])
def test_a_word_that_is_no_near_miss_gets_the_choices(ferry, command, choice):
    result = ferry.run(*command.split())
    assert result.returncode != 0 and "Did you mean" not in result.stderr
    assert choice in result.stderr.partition("Choose from ")[2]


def test_every_shipped_scene_is_among_the_choices(ferry):
    said = error_output(ferry.run("ferryctl", "show", "chess"))
    scenes = json.loads(ferry.run("ferryctl", "scenes", "--json").stdout)
    assert [scene["id"] for scene in scenes if scene["id"] not in said] == []


def test_a_word_of_one_scenes_id_finds_that_scene(ferry):
    said = error_output(ferry.run("ferryctl", "show", "goat"))
    assert 'Did you mean "wolf-goat-cabbage"?' in said


@pytest.mark.parametrize("word", ["reset", "move"])
def test_a_typed_command_that_is_no_near_miss_gets_the_choices(ferry, word):
    result = ferry.play(ferry.server(), stdin=word + "\n")
    said = result.stdout + result.stderr
    assert "Did you mean" not in said and "restart" in said.partition("Choose from ")[2]


@pytest.mark.parametrize("first, second", [("a_1", "A_1"), ("A_1", "a_1")])
def test_roles_that_differ_only_in_letter_case(ferry, first, second):
    result = ferry.run("ferryctl", "check",
                       ferry.scene(cast=[{"role": first}, {"role": second}], rules=[]))
    assert f'the same as "{first}", because letter case' in result.stdout + result.stderr


def test_gems_that_differ_only_in_letter_case(ferry):
    gems = [{"name": name, "at": [3, 0, 0]} for name in ("a_1", "A_1")]
    result = ferry.run("ferryctl", "check", ferry.arena(gems=gems))
    assert result.returncode == 1 and "letter case" in result.stdout + result.stderr


def test_an_unknown_subcommand_of_replay_gets_the_choices(ferry):
    said = error_output(ferry.run("ferryctl", "replay", "reset"), 2)
    assert "verify" in said and "Did you mean" not in said


def test_a_config_file_with_a_full_width_comma(ferry):
    config = ferry.file('{"format": 1，"port": 0}'.encode())
    assert "column 13: found a full-width comma" in error_output(
        ferry.run("ferryd", "--config", config))
