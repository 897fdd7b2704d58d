"""Measures a step of the Gymnasium environments, as `gymnasium.make` gives them, against an echo of
the same command as JSON through `cat`. bench/env.py runs it, and describes the method.
"""
import sys
import time

import gymnasium
import numpy as np

import ferry_gym
from bench.env import SCENES, compare, on_any_core_and_on_one, pass_json
from support.programs import BIN

ENVIRONMENTS = {"priests-and-devils": ("ferry_gym/Crossing-v0", {}),
                "soft-landing": ("ferry_gym/Steering-v0", {"ticks_per_step": 1}),
                "doorstep": ("ferry_gym/Steering-v0", {"ticks_per_step": 1})}


def action_for(env, command):
    """Returns None for a reset."""
    if command["do"] == "reset":
        return None
    if isinstance(env, ferry_gym.CrossingEnv):
        return env.action_of({"load": {role: n for role, n in command["load"].items() if n}})
    return np.array([command["x"], command["z"], 0, 0][:env.action_space.shape[0]], np.float32)


def command_for(command, action):
    """Returns what the environment sends. An action of 32-bit floats has many more digits."""
    if not isinstance(action, np.ndarray):
        return command
    return {**command, "x": float(action[0]), "z": float(action[1]), "ticks": 1}


def run_round(env, actions):
    start = time.perf_counter()
    for action in actions:
        if action is None:
            env.reset()
        else:
            env.step(action)
    return time.perf_counter() - start


def measure(scene):
    name, options = ENVIRONMENTS[scene]
    with gymnasium.make(name, scene=scene, ferryctl=BIN / "ferryctl", **options) as env:
        env.reset()
        actions = [action_for(env.unwrapped, command) for command in SCENES[scene]]
        commands = list(map(command_for, SCENES[scene], actions))
        return compare(f"{scene}, through Gymnasium", lambda: run_round(env, actions),
                       lambda cat: pass_json(cat, commands))


if __name__ == "__main__":
    sys.exit(not all([all(on_any_core_and_on_one(measure, scene)) for scene in ENVIRONMENTS]))
