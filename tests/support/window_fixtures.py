"""Fixtures for tests of the window. A conftest imports them."""
import json

import pytest

from support.devices import Devices
from support.window import Display, Window


@pytest.fixture
def displays():
    """Creates displays. Each window gets its own, so that it has the pointer and the keyboard."""
    made = []

    def make(size="1280x720"):
        made.append(Display(size))
        return made[-1]
    yield make
    for display in made:
        display.close()


@pytest.fixture
def ferry(displays, ferry):
    """Overrides `ferry` to depend on `displays`, so that the displays outlive the programs."""
    return ferry


@pytest.fixture
def open_window(displays, ferry):
    def start(*arguments, size="1280x720", env=None, layout=None, profile=None,
              settings=None):
        display, profile = displays(size), profile or ferry.new_path("profile")
        if settings:
            profile.mkdir()
            (profile / "settings.json").write_text(json.dumps(settings))
        if layout:
            # The first key from xdotool swaps the keyboard, and would undo an earlier layout.
            display.run("xdotool", "key", "shift")
            display.run("setxkbmap", layout)
        window = ferry.start("ferry", "--report", "--quality", "low", "--size", size,
                             "--profile", profile, *arguments,
                             kind=Window, env={**display.env, **(env or {})})
        window.display, window.profile = display, profile
        window.until()
        return window
    return start


@pytest.fixture
def devices(ferry):
    made = Devices(ferry.new_path("devices"))
    yield made
    made.close()
