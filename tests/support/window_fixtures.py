"""Fixtures for tests of the window. A conftest imports them."""
import pytest

from support.window import Display, Window


@pytest.fixture
def displays():
    """Makes displays. Each window gets its own, so that it has the pointer and the keys."""
    made = []

    def make(size="1280x720"):
        made.append(Display(size))
        return made[-1]
    yield make
    for display in made:
        display.close()


@pytest.fixture
def ferry(displays, ferry):
    """Asking for the displays first makes them outlast the programs."""
    return ferry


@pytest.fixture
def open_window(displays, ferry):
    def start(*arguments, size="1280x720", env=None, layout=None, profile=None):
        display = displays(size)
        if layout:
            # The first key from xdotool swaps the keyboard, and would undo an earlier layout.
            display.run("xdotool", "key", "shift")
            display.run("setxkbmap", layout)
        window = ferry.start("ferry", "--report", "--quality", "low", "--size", size,
                             "--profile", profile or ferry.new_path("profile"), *arguments,
                             kind=Window, env={**display.env, **(env or {})})
        window.display = display
        window.until()
        return window
    return start
