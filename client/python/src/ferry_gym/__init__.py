"""Gymnasium environments for Ferry. Importing this package registers them:

    gymnasium.make("ferry_gym/Crossing-v0", scene="wolf-goat-cabbage")
    gymnasium.make("ferry_gym/Steering-v0", scene="soft-landing")

Each runs its own `ferryctl env`, which is found through the `ferryctl` argument, the variable
FERRYCTL or the PATH, in that order.
"""
import gymnasium

from ferry_gym.crossing import CrossingEnv
from ferry_gym.game import FerryError, Game, Refused
from ferry_gym.steering import SteeringEnv

__all__ = ["CrossingEnv", "FerryError", "Game", "Refused", "SteeringEnv"]

gymnasium.register("ferry_gym/Crossing-v0", "ferry_gym:CrossingEnv")
gymnasium.register("ferry_gym/Steering-v0", "ferry_gym:SteeringEnv")
