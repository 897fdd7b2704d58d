"""Selecting, the clipboard and input methods, in a text field."""
from itertools import pairwise

import pytest

from support.layout import holds

FAMILY = "👨‍👩‍👧"


@pytest.fixture
def window(open_window, devices):
    window = open_window("--name", "one two three", size="800x600", env=devices.env)
    window.click("host")
    window.click("name")
    window.press("End")
    window.until(focus="name", typing=True)
    return window


def until_name(window, name):
    window.until(lambda report: ("Your name", name) in pairwise(report["texts"]))


@pytest.mark.parametrize("keys, name", [
    ("shift+Left shift+Left x", "one two thrx"),
    ("ctrl+shift+Left ctrl+x Home ctrl+v", "threeone two "),
    ("ctrl+a ctrl+c Right ctrl+v", "one two threeone two three"),
    ("Home ctrl+Right shift+End Delete", "one"),
    ("ctrl+BackSpace", "one two "),
    ("shift+Home Left x", "xone two three"),
])
def test_keys_select_and_edit(window, keys, name):
    window.press(*keys.split())
    until_name(window, name)


def test_the_pointer_selects(window):
    report = window.until()
    x, y = report["targets"]["name"]
    left, top, _, bottom = next(box for box in report["controls"] if holds(box, (x, y, x, y)))
    window.display.run("xdotool", "mousemove", left + 55, (top + bottom) // 2,
                       "click", "--delay", 0, "--repeat", 2, 1)
    window.press("x")
    until_name(window, "one x three")
    window.drag((left + 200, (top + bottom) // 2), -300, 0)
    window.press("y")
    until_name(window, "y")


def test_a_password_is_not_copied(window):
    window.press("ctrl+a", "ctrl+c")
    window.click("password")
    window.type("secret")
    window.press("ctrl+a", "ctrl+c", "ctrl+x")
    window.click("name")
    window.press("ctrl+u", "x", "ctrl+v")
    until_name(window, "xone two three")


def test_an_input_method_composes_in_place(window, devices):
    window.press("ctrl+shift+Left", "ctrl+shift+Left", "shift+Right")
    window.press("Delete", "Left")
    until_name(window, "one t")
    devices.send("compose ni hao")
    until_name(window, "one ni haot")
    devices.send("compose ", "compose du")
    until_name(window, "one dut")
    devices.send("commit 渡船")
    until_name(window, "one 渡船t")
    window.press("BackSpace")
    until_name(window, "one 渡t")


def test_neither_a_limit_nor_backspace_splits_a_character(window, devices):
    window.press("ctrl+u", "x")
    until_name(window, "x")
    # Seven fit in a name's 144 bytes, with room for most of an eighth.
    devices.send(*[f"commit {FAMILY}"] * 8, "commit y")
    until_name(window, f"x{FAMILY * 7}y")
    window.press("BackSpace", "BackSpace")
    until_name(window, f"x{FAMILY * 6}")


def test_a_dropped_file_is_played(ferry, window, devices):
    devices.send(f"drop {ferry.scene(id='dropped')}")
    window.until(scene="dropped")
