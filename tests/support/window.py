"""Runs the real window on its own display, and sends it clicks and keys through xdotool."""
import contextlib
import json
import os
import pathlib
import signal
import subprocess
import time
from itertools import takewhile

from PIL import ImageGrab, ImageStat

from support.layout import offers
from support.process import TIMEOUT, Process
from support.programs import matches

WHEEL_STEP = 52


def listed_scenes(ferry):
    """Returns the scenes that a server lists."""
    shipped = json.loads(ferry.run("ferryctl", "scenes", "--json").stdout)
    crossings = sum(scene["kind"] == "crossing" for scene in shipped)
    generated = [{"id": "daily", "title": "Puzzle of the Day"}]
    generated += [{"id": word, "title": f"New {word.title()} Puzzle"}
                  for word in ("easy", "medium", "hard")]
    return shipped[:crossings] + generated + shipped[crossings:]


def offered_scenes(report):
    return [target.removeprefix("scene ") for target in report["targets"]
            if target.startswith("scene ")]


def own_position(report):
    return next(body for body in report["bodies"] if body["name"] == report["you"])["position"]


def value_beside(report, name):
    """Returns the text before `name`, which is a slider's or a reading's value, or None."""
    texts = report["texts"]
    return texts[len(texts) - texts[::-1].index(name) - 2] if name in texts else None


class Display(Process):
    """Xvfb, which picks a free display and prints its number when it is ready."""

    def __init__(self, size="1280x720"):
        super().__init__(["Xvfb", "-displayfd", 1, "-nolisten", "tcp", "-noreset",
                          "-screen", 0, f"{size}x24"])
        self.env = {"DISPLAY": ":" + self.out.next(), "SDL_VIDEODRIVER": "x11",
                    "MESA_GL_VERSION_OVERRIDE": "3.3", "LC_ALL": "C.UTF-8",
                    "SDL_AUDIODRIVER": "dummy"}

    def run(self, *command):
        subprocess.run([str(part) for part in command], env=self.env, check=True, timeout=TIMEOUT)

    def colour_when(self, x, y, is_wanted):
        """Waits for a colour, because a report can be read before its frame reaches the screen."""
        deadline = time.monotonic() + TIMEOUT
        while not is_wanted(colour := self.mean_colour(x, y)):
            assert time.monotonic() < deadline, f"the colour is still {colour}"
        return colour

    def mean_colour(self, x, y):
        """Returns the mean colour of the screen in a small square around a point."""
        return ImageStat.Stat(self.picture((x - 6, y - 6, x + 6, y + 6))).mean

    def picture(self, area=None):
        assert "GALLIUM_NOOP" not in self.env, "open the window with draws=True"
        return ImageGrab.grab(area, xdisplay=self.env["DISPLAY"])

    def close(self):
        self.popen.terminate()
        self.wait()


class Reporter:
    """What a window and a page share. `out` is a Feed of reports, each of which says what a frame
    showed, and where. A subclass has `click` and `press`."""

    def until(self, wanted=lambda report: True, **fields):
        """Waits until the latest report matches, and returns it."""
        def find():
            report = self.out.all[-1] if self.out.all else None
            return report if report and matches(report, fields) and wanted(report) else None
        return self.out.wait_until(find, f"a report with {fields}")

    def until_at_rest(self):
        """Waits until the player has been drawn in one place for 75 ticks and several frames. A
        shorter rest may be only the prediction, which a busy server has yet to correct."""
        def is_at_rest(report):
            still = list(takewhile(
                lambda old: "you" in old and own_position(old) == own_position(report),
                reversed(self.out.all)))
            return len(still) >= 5 and still[-1]["tick"] <= report["tick"] - 75
        return self.until(is_at_rest)

    def shows(self, text):
        """Waits for a text, even one that has already come and gone since the last such wait."""
        report = self.out.next(
            lambda report: any(text in line for line in report.get("texts", [])))
        self.out.cursor -= 1
        return report

    def open_gallery(self):
        """Opens it from the menu if a game is shown."""
        report = self.until(lambda report: offers("scenes")(report) or offers("menu")(report))
        (self.click if offers("scenes")(report) else self.choose_in_menu)("scenes")

    def choose_scene(self, scene):
        self.open_gallery()
        self.turn_gallery_to(scene)

    def turn_gallery_to(self, scene):
        """Scrolls the open gallery until the scene is in view, and clicks it."""
        self.click(f"scene {scene}")

    def tab_to(self, target):
        while (focus := self.until().get("focus")) != target:
            self.press("Tab")
            self.until(lambda report: report.get("focus") != focus)

    def place_of(self, target):
        """Takes a target, which it waits for, or a point."""
        if not isinstance(target, str):
            return target
        while True:
            # A figure's place changes while the camera glides.
            report = self.until(lambda report: offers(target)(report) and not (
                target.startswith("figure ") and report["gliding"]))
            if target in report["targets"]:
                return report["targets"][target]
            x, y, below = way = report["scrolled_away"][target]
            self.scroll((x, y), below)
            self.until(lambda report: report["scrolled_away"].get(target) != way)

    def scroll(self, place, down):
        """Scrolls the area at a place by about that many points, or by less."""
        steps = max(1, int(abs(down) / self.until()["scale"] / WHEEL_STEP))
        (self.wheel_down if down > 0 else self.wheel_up)(place, steps)

    def choose_in_menu(self, item):
        self.click("menu")
        self.until(offers(item), dialog=True)
        self.click(item)


class Window(Process, Reporter):
    """`ferry --report`, filling its display."""

    def __init__(self, command, env):
        super().__init__(command, env, json.loads)
        self.display = self.profile = None

    def own_servers(self):
        """Returns the process ids of the servers that the window is running."""
        pid = self.popen.pid
        return [int(child) for child in
                pathlib.Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]

    def resize(self, size):
        self.display.run("xdotool", "mousemove", 0, 0, "search", "--name", "^Ferry$",
                         "windowmove", "%1", 0, 0, "windowsize", "%1", *size.split("x"))

    def screenshot(self, path):
        """For people to look at. A report can be read before its frame reaches the screen."""
        time.sleep(0.25)
        area = (0, 0, *self.until()["size"])
        self.display.picture(area).save(path)

    def point_at(self, target):
        x, y = self.place_of(target)
        # Moving to the corner first stops two clicks in one place from being a double click.
        self.display.run("xdotool", "mousemove", 0, 0, "mousemove", x, y)

    def move_mouse(self, right, down):
        self.display.run("xdotool", "mousemove_relative", "--", right, down)

    def click(self, target):
        self.point_at(target)
        self.display.run("xdotool", "click", "--delay", 0, 1)

    def saved_settings(self, is_wanted):
        """Waits for the settings file, which is saved shortly after the report that shows a
        change."""
        path, deadline = self.profile / "settings.json", time.monotonic() + TIMEOUT
        while not (path.exists() and is_wanted(saved := json.loads(path.read_text()))):
            assert time.monotonic() < deadline, path.read_text()
            time.sleep(0.02)
        return saved

    def scroll(self, place, down):
        """No report shows the area on its way, when a target is not yet where it will stop."""
        with self.in_one_frame():
            super().scroll(place, down)

    def wheel_up(self, target, steps):
        self.point_at(target)
        self.display.run("xdotool", "click", "--delay", 0, "--repeat", steps, 4)

    def wheel_down(self, target, steps):
        self.point_at(target)
        self.display.run("xdotool", "click", "--delay", 0, "--repeat", steps, 5)

    def drag(self, start, right, down, button=1):
        """Drags from a target or a point, by the given numbers of pixels."""
        self.point_at(start)
        self.display.run("xdotool", "mousedown", button, "mousemove_relative", "--", right, down,
                         "mouseup", button)

    @contextlib.contextmanager
    def holding(self, *keys):
        self.display.run("xdotool", "keydown", *keys)
        yield
        self.display.run("xdotool", "keyup", *keys)

    def double_click(self, target):
        self.point_at(target)
        with self.in_one_frame():
            self.display.run("xdotool", "click", "--delay", 0, "--repeat", 2, 1)

    @contextlib.contextmanager
    def in_one_frame(self):
        """Suspends the window inside the block, so that it gets all the input in one frame."""
        self.signal(signal.SIGSTOP)
        os.waitid(os.P_PID, self.popen.pid, os.WSTOPPED)
        yield
        self.signal(signal.SIGCONT)

    def press(self, *keys):
        self.display.run("xdotool", "key", *keys)

    def hold(self, key):
        """Holds a key down until it repeats, and returns the report from after its release."""
        self.display.run("xdotool", "keydown", key)
        self.until(repeating=True)
        self.display.run("xdotool", "keyup", key)
        return self.until(repeating=False)

    def type(self, text):
        self.until(typing=True)
        self.display.run("xdotool", "type", "--", text.replace("\n", "\r"))

    def fill(self, field, text):
        self.click(field)
        self.press("ctrl+u")
        self.type(text)
