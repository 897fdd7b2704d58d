"""A river crossing as an environment in which a step is one trip of the boat."""
import json
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ferry_gym.base import FerryEnv
from ferry_gym.game import Json, Path, Refused

_MAX_ACTIONS = 10000


class CrossingEnv(FerryEnv[NDArray[np.integer[Any]], SupportsIndex]):
    """An action is an index into `moves`, each of which has a `load`, and a `to` if there is an
    island. The mask allows every move that the boat would take, even one that loses.

    An observation counts each role at each of `landings` in turn, and then has the index of the
    boat's landing. If the puzzle has a `max_cost`, it ends with the cost so far.

    A reward is minus the cost of the trip. A masked action moves nobody, and costs as much as the
    slowest trip. A loss costs `max_steps` such trips more, so any win has a better return.
    """

    def __init__(self, scene: Path = "priests-and-devils", *, max_steps: int = 200,
                 render_mode: str | None = None, ferryctl: Path | None = None) -> None:
        super().__init__(scene, kind="crossing", max_steps=max_steps, render_mode=render_mode,
                         ferryctl=ferryctl)

    def action_masks(self) -> NDArray[np.bool_]:
        """Says which actions the boat would take now."""
        return self._mask().view(np.bool_)

    def action_of(self, move: Json) -> int:
        """Returns the action for a move as Ferry writes it, such as that of a hint."""
        return self._actions[self._key_of(move)]

    def _mask(self) -> NDArray[np.int8]:
        """Gymnasium's `sample(mask=...)` takes only int8."""
        mask = np.zeros(len(self.moves), np.int8)
        for move in self.game.state["moves"]:
            mask[self._actions[self._key_of(move)]] = 1
        return mask

    def _key_of(self, move: Json) -> tuple[str | None, frozenset[tuple[str, int]]]:
        return move["to"] if "island" in self.landings else None, frozenset(move["load"].items())

    def _make_spaces(self) -> None:
        has_island, cast = self.scene["river"]["island"], self.scene["cast"]
        self.landings = ["near", "island", "far"] if has_island else ["near", "far"]
        self.roles: list[str] = [role["role"] for role in cast]
        self._slowest_pace = float(max(role["pace"] for role in cast))

        loads = self.game.ask("loads")["loads"]
        routes: list[Json] = [{"to": to} for to in self.landings] if has_island else [{}]
        if loads is None or len(loads) * len(routes) > _MAX_ACTIONS:
            raise ValueError(f"This puzzle has more than {_MAX_ACTIONS:,} actions.")
        if not loads:
            raise ValueError("This puzzle's boat can take no load at all.")
        self.moves: list[Json] = [{**route, "load": load} for load in loads for route in routes]
        self._actions = {self._key_of(move): action for action, move in enumerate(self.moves)}
        self._commands = [json.dumps({"do": "cross", **move}) for move in self.moves]
        self.action_space = spaces.Discrete(len(self.moves))

        sizes = [role["count"] + 1 for role in cast] * len(self.landings)
        sizes.append(len(self.landings) + 1)
        if self.scene.get("max_cost"):
            sizes.append(self.scene["max_cost"] + int(self._slowest_pace) + 1)
        self.observation_space = spaces.MultiDiscrete(sizes)

    def _act(self, action: SupportsIndex) -> tuple[float, Json]:
        if not 0 <= action.__index__() < len(self.moves):
            raise ValueError(f"An action is from 0 to {len(self.moves) - 1}, not {action}.")
        cost_before = self.game.state["cost"]
        try:
            state = self.game.send(self._commands[action])
        except Refused as refusal:
            return -self._slowest_pace, {"refused": refusal.reason}
        penalty = self.max_steps * self._slowest_pace if state["status"] == "lost" else 0.0
        return cost_before - state["cost"] - penalty, {}

    def _observe(self) -> NDArray[np.int64]:
        state = self.game.state
        values = [state[landing].get(role, 0) for landing in self.landings for role in self.roles]
        # A game that is lost during a trip leaves the boat on the river.
        boat = [*self.landings, "river"].index(state["boat"])
        if boat < len(self.landings):
            for role, count in state["aboard"].items():
                values[boat * len(self.roles) + self.roles.index(role)] += count
        values.append(boat)
        if self.scene.get("max_cost"):
            values.append(state["cost"])
        return np.array(values, dtype=np.int64)

    def _info(self) -> Json:
        state = self.game.state
        return {"status": state["status"], "action_mask": self._mask(), "cost": state["cost"],
                "crossings": state["crossings"]}

    def _describe(self) -> list[str]:
        state = self.game.state
        lines = [f"{place}: " + (", ".join(f"{count} {role}" for role, count
                                           in state[place].items()) or "nobody")
                 for place in (*self.landings, "aboard")]
        return [*lines, f"boat: {state['boat']}", f"cost: {state['cost']}"]
