"""The environments of client/python."""
import gc
import importlib.metadata
import json
import os
import pathlib
import re
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import ferry_gym
from ferry_gym import CrossingEnv, FerryError, Game, Refused, SteeringEnv
from support.crossings import bridge, crossing
from support.programs import BIN, CASES, ROOT

pytestmark = pytest.mark.filterwarnings("error")

CROSSING, STEERING = "ferry_gym/Crossing-v0", "ferry_gym/Steering-v0"
PUZZLES = ["priests-and-devils", "bridge-and-torch", "couples-and-island", "last-light",
           "thieves-and-bags", "changing-banks", "x1-8stmq-d3"]


def test_the_installed_package_is_typed_and_has_the_programs_version(ferry):
    folder = pathlib.Path(ferry_gym.__file__).parent
    assert folder.is_relative_to(sys.prefix) and (folder / "py.typed").exists()
    version = ferry.run("ferryctl", "--version").stdout.split()[1]
    assert importlib.metadata.version("ferry-gym") == version


@pytest.mark.parametrize("name, scene", [
    *((CROSSING, scene) for scene in PUZZLES),
    *((STEERING, scene) for scene in ("soft-landing", "doorstep", "pacemaker", "sphere"))])
def test_check_env_passes_without_a_warning(name, scene):
    with gymnasium.make(name, scene=scene, render_mode="ansi") as env:
        check_env(env.unwrapped)


@pytest.mark.parametrize("number, printed",
                         [(0, "won in 11 crossings"), (1, "won in 17 minutes")])
def test_the_manuals_examples(capsys, number, printed):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/agents.md").read_text(), re.S)
    assert len(examples) == 2
    exec(examples[number], {})
    assert capsys.readouterr().out == printed + "\n"


# ---- Crossings ----

@pytest.mark.parametrize("scene", PUZZLES)
def test_the_mask_says_which_actions_are_played(scene):
    with CrossingEnv(scene) as env:
        env.action_space.seed(1)
        observation, info = env.reset()
        for _ in range(150):
            action, mask = env.action_space.sample(), info["action_mask"]
            assert mask.tolist() == env.action_masks().tolist()
            after, reward, terminated, truncated, info = env.step(action)
            assert ("refused" not in info) == mask[action] == (after != observation).any()
            assert reward < 0 and after in env.observation_space
            observation, info = env.reset() if terminated else (after, info)


@pytest.mark.parametrize("scene", PUZZLES)
def test_a_best_solution_returns_minus_its_cost(ferry, scene):
    best = json.loads(ferry.run("ferryctl", "solve", scene, "--json").stdout)
    with CrossingEnv(scene, max_steps=best["crossings"]) as env:
        env.reset()
        _, rewards, terminated, truncated, infos = zip(
            *(env.step(env.action_of(move)) for move in best["moves"]))
    assert (sum(rewards), infos[-1]["status"]) == (-best["cost"], "won")
    assert terminated.index(True) == best["crossings"] - 1 and not any(truncated)


def test_observations_a_loss_and_truncation():
    with CrossingEnv(max_steps=3, render_mode="ansi") as env:
        def step(**load):
            observation, *result, _ = env.step(env.action_of({"load": load}))
            return observation.tolist(), *result
        assert env.reset()[0].tolist() == [3, 3, 0, 0, 0]
        assert step(devil=2) == ([3, 1, 0, 2, 1], -1, False, False)
        assert env.render() == ("near: 3 priest, 1 devil\nfar: nobody\naboard: 2 devil\n"
                                "boat: far\ncost: 1\n")
        assert step(priest=1) == ([3, 1, 0, 2, 1], -1, False, False)
        assert step(devil=1) == ([3, 2, 0, 1, 0], -1, False, True)
        env.reset()
        assert step(priest=1) == ([2, 3, 0, 0, 2], -4, True, False)
        assert step(devil=1) == ([2, 3, 0, 0, 2], 0, True, False)
        assert "outnumbered" in env.render()
        env.reset()
        for action in (-1, 5):
            with pytest.raises(ValueError, match="from 0 to 4"):
                env.step(action)


# ---- Steered levels ----

def test_a_solution_earns_each_goal_and_the_win():
    lines = map(json.loads, (ROOT / "tests/solutions/soft-landing.jsonl").read_text().splitlines())
    actions = [[line.get("x", 0), line.get("z", 0)] for line in lines for _ in range(line["ticks"])]
    with SteeringEnv(ticks_per_step=1, max_steps=9000) as env:
        assert env.reset()[0].tolist() == [-9] + [0] * 11
        observations, rewards, terminated, _, infos = zip(*map(env.step, actions + [[0, 0]] * 99))
    assert (sum(rewards), terminated[-1], infos[-1]["status"]) == (4 + 1 + 10, True, "won")
    assert observations[-1][6:].tolist() == pytest.approx([1] * 5 + [infos[-1]["tick"] / 50])


def test_a_walker_runs_and_jumps():
    with SteeringEnv("walker") as env:
        def velocity(*action):
            env.reset()
            return env.step(np.array(action, np.float32))[0][3:6]
        assert velocity(0, 1, 1, -1)[2] > velocity(0, 1, -1, -1)[2] > 0
        assert velocity(0, 0, 0, 1)[1] > 0 == velocity(0, 0, 0, 0)[1]
        for wrong in ([0, 1], [0, np.nan, 0, 0]):
            with pytest.raises(ValueError, match="4 finite numbers"):
                velocity(*wrong)


@pytest.mark.parametrize("practice, ended", [(False, (True, False)), (True, (False, True))])
def test_the_time_limit_terminates_and_max_steps_truncates(practice, ended):
    with SteeringEnv(ticks_per_step=5000, max_steps=1, practice=practice) as env:
        env.reset()
        assert env.step([0.01, 0])[2:4] == ended


# ---- Errors and processes ----

@pytest.mark.parametrize("make, scene, said", [
    (CrossingEnv, "sphere", "of the kind 'arena'"),
    (SteeringEnv, "parabola", "of the kind 'range'"),
    (SteeringEnv, "heave-ho", "takes 2 players"),
    (CrossingEnv, CASES / "priests-2-devils-3.json", "over at its start"),
    (CrossingEnv, {**bridge(30), "boat": {"seats": 9}}, "more than 10,000 actions"),
    (CrossingEnv, crossing([{"role": "ann"}], 2, min_crew=2), "no load at all")])
def test_an_unsuitable_scene(ferry, make, scene, said):
    with pytest.raises(ValueError, match=said):
        make(ferry.file(scene) if isinstance(scene, dict) else scene)


def test_finding_ferryctl_and_the_scene(monkeypatch):
    with pytest.raises(FerryError, match="exit code 1.*priests-and-devils"):
        CrossingEnv("priests-and-devil")
    with pytest.raises(FerryError, match="Is it ferryctl"):
        CrossingEnv(ferryctl="echo")
    monkeypatch.setenv("PATH", "/nowhere")
    with pytest.raises(FerryError, match="cannot be run.*set FERRYCTL"):
        CrossingEnv()
    monkeypatch.setenv("FERRYCTL", str(BIN / "ferryctl"))
    CrossingEnv().close()


def test_a_refusal_a_death_and_a_closed_game():
    with Game("priests-and-devils") as game:
        with pytest.raises(Refused, match="nobody in it") as refusal:
            game.do("sail")
        assert refusal.value.reason == "boat_empty"
        game._process.kill()
        with pytest.raises(FerryError, match="killed by signal 9"):
            game.do("state")
        with pytest.raises(FerryError, match="closed"):
            game.do("state")


def test_a_game_goes_on_after_an_interrupted_command(monkeypatch):
    def interrupt():
        raise KeyboardInterrupt
    with Game("sphere") as game:
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(game, "_read_line", interrupt)
            game.do("input", ticks=7)
        assert [game.do("step")["tick"], game.do("reset")["tick"]] == [8, 0]


def test_a_forgotten_environment_stops_its_program():
    process = gymnasium.make(CROSSING).unwrapped.game._process
    gc.collect()
    assert process.returncode == 0


def test_a_forked_process_leaves_the_game_to_its_owner():
    with Game("sphere") as game:
        child = os.fork()
        if child == 0:
            try:
                game.close()
            finally:
                os._exit(0)
        os.waitpid(child, 0)
        assert game.do("step")["tick"] == 1


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments(mode):
    envs = gymnasium.make_vec(CROSSING, 2, mode)
    envs.reset(seed=1)
    _, _, terminated, _, info = envs.step(np.array([1, 2]))
    envs.close()
    assert terminated.tolist() == [False, True] and info["action_mask"].shape == (2, 5)
