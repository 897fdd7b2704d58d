"""A page of the web client in a real browser, which a test plays as it would a window.

support.chromium and support.webdriver supply the browsers. Keys have xdotool's names, and places
are targets of the report or points, in CSS pixels."""
import contextlib
import io
import re
import string
import time
from typing import NamedTuple
from urllib.parse import urlsplit

from PIL import Image

from support.process import TIMEOUT, Feed
from support.window import Reporter

# A page on 127.0.0.1 would be a secure context, which a page on a school's network is not.
HOST = "ferry.test"
LEFT, MIDDLE, RIGHT = 1, 2, 3


def link_to(server, path="/", host=HOST):
    """Returns the link to a path on the server, which asks the page for its reports."""
    return f"http://{host}:{server.port}{path}{'&' if '?' in path else '?'}report"


class Key(NamedTuple):
    key: str       # KeyboardEvent.key
    code: str      # KeyboardEvent.code
    number: int    # KeyboardEvent.keyCode
    webdriver: str


def _list_keys():
    keys = {name: Key(key, key, number, chr(0xE000 + offset)) for name, key, number, offset in [
        ("BackSpace", "Backspace", 8, 0x03), ("Tab", "Tab", 9, 0x04), ("Return", "Enter", 13, 0x06),
        ("Escape", "Escape", 27, 0x0C), ("Page_Up", "PageUp", 33, 0x0E),
        ("Page_Down", "PageDown", 34, 0x0F), ("End", "End", 35, 0x10), ("Home", "Home", 36, 0x11),
        ("Left", "ArrowLeft", 37, 0x12), ("Up", "ArrowUp", 38, 0x13),
        ("Right", "ArrowRight", 39, 0x14), ("Down", "ArrowDown", 40, 0x15),
        ("Delete", "Delete", 46, 0x17),
        *((f"F{n}", f"F{n}", 111 + n, 0x30 + n) for n in range(1, 13))]}
    keys["shift"] = keys["Shift_L"] = Key("Shift", "ShiftLeft", 16, "\ue008")
    keys["ctrl"] = Key("Control", "ControlLeft", 17, "\ue009")
    keys["alt"] = Key("Alt", "AltLeft", 18, "\ue00a")
    for letter in string.ascii_letters:
        keys[letter] = Key(letter, f"Key{letter.upper()}", ord(letter.upper()), letter)
    for digit in string.digits:
        keys[digit] = Key(digit, f"Digit{digit}", ord(digit), digit)
    for name, sign, code, number in [
            ("space", " ", "Space", 32), ("equal", "=", "Equal", 187), ("comma", ",", "Comma", 188),
            ("minus", "-", "Minus", 189), ("period", ".", "Period", 190),
            ("slash", "/", "Slash", 191), ("bracketleft", "[", "BracketLeft", 219),
            ("bracketright", "]", "BracketRight", 221)]:
        keys[name] = keys[sign] = Key(sign, code, number, sign)
    keys["\n"] = keys["Return"]
    return keys


KEYS = _list_keys()


def key_named(name):
    """A character that an American keyboard has no plain key for comes with no code."""
    return KEYS[name] if name in KEYS or len(name) > 1 else Key(name, "", 0, name)


class Page(Reporter):
    """A subclass has `navigate`, `evaluate`, `send_pointer`, `send_button`, `send_wheel`,
    `send_key`, `capture` and `close`, and fills `out`, `errors` and `requests`."""

    def __init__(self):
        self.out = Feed()  # an empty report marks the start of a new document
        self.errors, self.allowed_errors = [], []
        self.requests, self.hosts = [], set()
        self.pointer = (0, 0)

    def go(self, url):
        """Opens a link, and waits for the document but not for its first report."""
        self.hosts.add(urlsplit(url).netloc)
        self.navigate(url)
        return self

    def until_true(self, expression):
        """Waits until a JavaScript expression is true, and returns its value."""
        deadline = time.monotonic() + TIMEOUT
        while not (value := self.evaluate(expression)):
            assert time.monotonic() < deadline, f"{expression} is still {value}"
            time.sleep(0.05)
        return value

    def screenshot(self, path=None):
        picture = Image.open(io.BytesIO(self.capture())).convert("RGB")
        if path:
            picture.save(path)
        return picture

    def point_at(self, target):
        self.pointer = tuple(self.place_of(target))
        self.send_pointer(*self.pointer)

    def move_mouse(self, right, down):
        self.point_at((self.pointer[0] + right, self.pointer[1] + down))

    def click(self, target, button=LEFT, times=1):
        self.point_at(target)
        for count in range(1, times + 1):
            self.send_button(button, True, count)
            self.send_button(button, False, count)

    def double_click(self, target):
        self.click(target, times=2)

    def drag(self, start, right, down, button=LEFT):
        self.point_at(start)
        self.send_button(button, True, 1)
        self.move_mouse(right, down)
        self.send_button(button, False, 1)

    def wheel_down(self, target, steps):
        self.point_at(target)
        self.send_wheel(120 * steps)

    def wheel_up(self, target, steps):
        self.wheel_down(target, -steps)

    @contextlib.contextmanager
    def holding(self, *names):
        for name in names:
            self.send_key(key_named(name), True)
        yield
        for name in reversed(names):
            self.send_key(key_named(name), False)

    def press(self, *chords):
        for chord in chords:
            with self.holding(*(chord.split("+") if len(chord) > 1 else chord)):
                pass

    def type(self, text):
        self.until(typing=True)
        self.press(*text)

    def fill(self, field, text):
        self.click(field)
        self.until(typing=True)
        self.press("ctrl+a", "BackSpace", *text)

    def allow_error(self, pattern):
        """Lets the console have errors that match, such as those of a socket that a test cuts."""
        self.allowed_errors.append(pattern)

    def faults(self):
        """Returns the console's errors, and the requests to hosts that the test did not open."""
        errors = [error for error in self.errors
                  if not any(re.search(pattern, error) for pattern in self.allowed_errors)]
        return errors + [f"asked another host for {url}" for url in self.requests
                         if not url.startswith(("data:", "blob:", "about:"))
                         and urlsplit(url).netloc not in self.hosts]
