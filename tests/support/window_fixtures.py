"""Fixtures for tests of the window. A conftest imports them."""
import json
import os

import pytest

from support.devices import Devices
from support.layout import SIZES, Tour
from support.programs import ROOT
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
    """Unless a window `draws`, Mesa checks its OpenGL calls but fills in no pixels. Most tests read
    only the reports, and software rendering would take most of their time."""
    def start(*arguments, size="1280x720", env=None, layout=None, profile=None,
              settings=None, screen=None, draws=False):
        display, profile = displays(screen or size), profile or ferry.new_path("profile")
        if not draws:
            display.env["GALLIUM_NOOP"] = "1"
            display.env["LSAN_OPTIONS"] = f"suppressions='{ROOT}/tests/support/no_pixels.supp'"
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
def tour(open_window):
    """Opens windows for tours, and fails the test if any tour has found a fault."""
    made = []

    def start(language, *arguments, sizes=SIZES, settings=None, **options):
        if "profile" not in options:
            options["settings"] = {"language": language, "name": "Ann", **(settings or {})}
        options["draws"] = bool(os.environ.get("FERRY_SCREENSHOTS"))
        window = open_window(*arguments, size=sizes[-1], screen="1920x1080", **options)
        window.resize(sizes[-1])
        made.append(Tour(window, language, sizes))
        return made[-1]
    yield start
    faults = [f"{page}: {fault}" for each in made for page, found in each.faults.items()
              for fault in found]
    assert not faults, "\n".join(faults)


@pytest.fixture
def devices(ferry):
    made = Devices(ferry.new_path("devices"))
    yield made
    made.close()
