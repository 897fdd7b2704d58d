"""Double clicks, held keys, slow frames and other keyboards."""
import pytest

from support.window import listed_scenes

SMALL = {"size": "800x600"}
# X's numbers for the keys that have these letters on a US keyboard.
KEY_P, KEY_R, KEY_U = 33, 27, 30


def test_a_double_click_does_not_press_what_appears_beneath_it(open_window):
    window = open_window(**SMALL)
    window.double_click("host")
    window.press("x")
    report = window.until(lambda report: "•" in report["texts"] or report["screen"] != "start")
    assert "start hosting" in report["targets"]


def test_a_double_click_counts_twice_on_a_page_that_stays(ferry, open_window):
    window = open_window(ferry.server().address, **SMALL)
    window.click("new room")
    window.double_click("next scene")
    window.shows(listed_scenes(ferry)[2]["title"])


def test_a_held_key_acts_once(ferry, open_window):
    window = open_window(**SMALL)
    window.press("Tab", "Tab")
    assert "start hosting" in window.hold("Return")["targets"]

    window = open_window(ferry.server().address, **SMALL)
    window.until(screen="rooms")
    assert {"New room", "main"} <= set(window.hold("n")["texts"])
    assert "new room" in window.hold("Escape")["targets"]


def test_the_steering_keys_and_the_right_button_press_nothing(open_window):
    window = open_window("--scene", "priests-and-devils", **SMALL)
    window.drag("scenes", 0, 0, button=3)
    with window.holding("w", "a", "s", "d"):
        window.press("p")
        assert "close" not in window.until(status="paused")["targets"]
    window.press("l")
    window.shows("Choose a scene")


@pytest.mark.parametrize("layout, pause, clear", [
    ("ru", KEY_P, KEY_U), ("us(dvorak)", KEY_R, "u"),
])
def test_shortcuts_work_on_other_layouts(open_window, layout, pause, clear):
    window = open_window("--name", "Ann", layout=layout, **SMALL)
    window.click("name")
    window.press(f"ctrl+{clear}")
    window.shows("What others call you")
    window.type("7\n")
    window.until(screen="game")
    window.press(pause)
    window.until(status="paused")


@pytest.mark.parametrize("opening", [["key", "Left", "Return"], ["click", 1]])
def test_a_slow_frame_loses_no_letter_of_a_chat_line(ferry, open_window, opening):
    server = ferry.server()
    other = ferry.player(server, "Bob")
    window = open_window(server.address, "--room", "main", **SMALL)
    window.point_at("chat")
    with window.in_one_frame():
        window.display.run("xdotool", *opening, "key", "g", "o")
    window.type(" on\n")
    assert other.event("chat")["text"] == "go on"
