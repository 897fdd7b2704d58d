"""What the two environments share: their game, the counting of steps, and closing."""
import abc
from typing import Any, TypeVar

import gymnasium

from ferry_gym.game import Game, Json, Path

Observation = TypeVar("Observation")
Action = TypeVar("Action")


class FerryEnv(gymnasium.Env[Observation, Action], abc.ABC):
    """An environment that owns a `game`. `scene` is the scene's file, with its defaults."""

    metadata: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 10}

    def __init__(self, scene: Path, *, kind: str, max_steps: int, render_mode: str | None,
                 ferryctl: Path | None, practice: bool = False) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f'render_mode must be "ansi" or None, not {render_mode!r}.')
        if max_steps < 1:
            raise ValueError(f"max_steps must be at least 1, not {max_steps}.")
        self.render_mode, self.max_steps = render_mode, max_steps
        self._steps = 0
        self.game = Game(scene, practice=practice, ferryctl=ferryctl)
        try:
            self.scene = self.game.ask("scene")
            if self.scene["kind"] != kind:
                raise ValueError(f"{type(self).__name__} needs a scene of the kind {kind!r}, and "
                                 f"{scene} is of the kind {self.scene['kind']!r}.")
            if self.game.state["status"] != "playing":
                raise ValueError(f"{scene} is over at its start. {self.game.state['ending']}")
            self._make_spaces()
        except BaseException:
            self.close()
            raise

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Observation, Json]:
        """Starts again. A game has no chance in it, so the seed only sets `np_random`."""
        if options:
            raise ValueError("There are no options. For another scene, make another environment.")
        super().reset(seed=seed)
        self.game.do("reset")
        self._steps = 0
        return self._observe(), self._info()

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, Json]:
        reward, details = self._act(action) if self.game.state["status"] == "playing" else (0.0, {})
        self._steps += 1
        terminated = self.game.state["status"] != "playing"
        truncated = not terminated and self._steps >= self.max_steps
        return self._observe(), reward, terminated, truncated, self._info() | details

    def render(self) -> Any:
        """Returns a few lines of text, or None if there is no render mode."""
        if self.render_mode is None:
            return None
        ending = self.game.state.get("ending")
        return "".join(f"{line}\n" for line in self._describe() + ([ending] if ending else []))

    def close(self) -> None:
        self.game.close()

    @abc.abstractmethod
    def _info(self) -> Json:
        """Returns the info of the current state, which includes its `status`."""

    @abc.abstractmethod
    def _make_spaces(self) -> None:
        """Sets the spaces, or raises ValueError if the scene is not suitable."""

    @abc.abstractmethod
    def _act(self, action: Action) -> tuple[float, Json]:
        """Plays the action. Returns its reward, and anything more for the step's info."""

    @abc.abstractmethod
    def _observe(self) -> Observation:
        """Returns the observation of the current state."""

    @abc.abstractmethod
    def _describe(self) -> list[str]:
        """Returns the lines that `render` shows."""
