"""An arena as an environment in which a step holds the keys for a few ticks."""
import math

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ferry_gym.base import FerryEnv
from ferry_gym.game import Json, Path

_WALKERS = ("walker", "rigid-walker")
_FLAGS = {"gems": "collected", "pads": "reached", "plates": "pressed", "doors": "open"}
_TICKS_PER_SECOND = 50
_MAX_TICKS_PER_STEP = 180000
_MAX_VALUE = 1e6  # far beyond any position or velocity in a level
_WIN_REWARD = 10.0


class SteeringEnv(FerryEnv[NDArray[np.float32], NDArray[np.float32]]):
    """An action is [x, z], or for a walker [x, z, run, jump], each from -1 to 1. The last two are
    pressed when above 0. A walker always faces +Z, and steps sideways or back to go elsewhere.

    An observation has the position and velocity of each body, the player's first; then 0 or 1 for
    each gem, pad, plate and door; and last the seconds that have passed.

    A reward is 1 for each gem or pad that is gained, -1 for each pad that is left, and 10 for
    the win.
    """

    def __init__(self, scene: Path = "soft-landing", *, ticks_per_step: int = 5,
                 max_steps: int = 1000, practice: bool = False, render_mode: str | None = None,
                 ferryctl: Path | None = None) -> None:
        if ticks_per_step not in range(1, _MAX_TICKS_PER_STEP + 1):
            raise ValueError(f"ticks_per_step must be a whole number from 1 to "
                             f"{_MAX_TICKS_PER_STEP}, not {ticks_per_step}.")
        self.ticks_per_step = int(ticks_per_step)
        self.metadata = {**self.metadata, "render_fps": _TICKS_PER_SECOND / ticks_per_step}
        super().__init__(scene, kind="arena", max_steps=max_steps, render_mode=render_mode,
                         ferryctl=ferryctl, practice=practice)

    def _make_spaces(self) -> None:
        if self.scene.get("needs_players", 1) > 1:
            raise ValueError(f"This level takes {self.scene['needs_players']} players, and an "
                             "environment has only one.")
        self._buttons = ("run", "jump") if self.scene["player"]["controller"] in _WALKERS else ()
        self.action_space = spaces.Box(-1, 1, (2 + len(self._buttons),), np.float32)
        motion, flags = 6 * len(self.game.state["bodies"]), len(self._flags())
        self._low = np.array([-_MAX_VALUE] * motion + [0] * flags + [0], np.float32)
        self._high = np.array([_MAX_VALUE] * motion + [1] * flags + [_MAX_VALUE], np.float32)
        self.observation_space = spaces.Box(self._low, self._high, dtype=np.float32)

    def _count(self, pieces: str) -> int:
        return sum(piece[_FLAGS[pieces]] for piece in self.game.state[pieces])

    def _count_goals(self) -> int:
        state = self.game.state
        goals = [gem["collected"] for gem in state["gems"]]
        return goals.count(True) + [pad["reached"] for pad in state["pads"]].count(True)

    def _act(self, action: NDArray[np.float32]) -> tuple[float, Json]:
        values = np.asarray(action, dtype=np.float64)
        if values.shape != self.action_space.shape or not math.isfinite(sum(values.tolist())):
            raise ValueError(f"An action is {2 + len(self._buttons)} finite numbers, not {action}.")
        x, z, *buttons = values.tolist()
        goals_before = self._count_goals()
        # json.dumps would take a tenth of the step.
        pressed = "".join([f',"{name}":true' for name, value in zip(self._buttons, buttons)
                           if value > 0])
        state = self.game.send(
            f'{{"do":"input","x":{x},"z":{z},"ticks":{self.ticks_per_step}{pressed}}}')
        gained = self._count_goals() - goals_before
        return gained + (_WIN_REWARD if state["status"] == "won" else 0.0), {}

    def _flags(self) -> list[bool]:
        return [piece[flag] for pieces, flag in _FLAGS.items() for piece in self.game.state[pieces]]

    def _observe(self) -> NDArray[np.float32]:
        state = self.game.state
        motion = [value for body in state["bodies"]
                  for value in body["position"] + body["velocity"]]
        values = np.array([*motion, *self._flags(), state["tick"] / _TICKS_PER_SECOND], np.float32)
        # For so short an array, these two are quicker than `clip`.
        return np.minimum(np.maximum(values, self._low), self._high)

    def _info(self) -> Json:
        state = self.game.state
        return {"status": state["status"], "tick": state["tick"], "respawns": state["respawns"]}

    def _describe(self) -> list[str]:
        state = self.game.state
        bodies = ["{}: at {:.2f} {:.2f} {:.2f}, going {:.2f} {:.2f} {:.2f}".format(
            body["name"], *body["position"], *body["velocity"]) for body in state["bodies"]]
        counts = [f"{pieces} {flag}: {self._count(pieces)} of {len(state[pieces])}"
                  for pieces, flag in _FLAGS.items() if state[pieces]]
        return [*bodies, *counts, f"tick: {state['tick']}"]
