"""Double clicks, held keys, slow frames and other keyboards."""
import pytest

from support.window import own_position

SMALL = {"size": "800x600"}
# X's numbers for the keys that have these letters on a US keyboard.
KEY_P, KEY_U, KEY_W = 33, 30, 25


def test_a_double_click_does_not_press_what_appears_beneath_it(open_window):
    window = open_window(**SMALL)
    window.double_click("host")
    window.press("x")
    report = window.until(lambda report: report["screen"] != "start"
                          or any(text.endswith(("x", "•")) for text in report["texts"]))
    assert "start hosting" in report["targets"]


def test_a_double_click_counts_twice_on_a_page_that_stays(ferry, open_window):
    """That puzzle is two places after the classic in the gallery."""
    window = open_window(ferry.server().address, **SMALL)
    window.click("new room")
    window.double_click("next scene")
    window.shows("Bridge and Torch")


def test_a_held_key_acts_once(ferry, open_window):
    window = open_window(**SMALL)
    window.tab_to("host")
    assert "start hosting" in window.hold("Return")["targets"]

    window = open_window(ferry.server().address, **SMALL)
    window.until(screen="rooms")
    assert {"New room", "main"} <= set(window.hold("n")["texts"])
    assert "new room" in window.hold("Escape")["targets"]


def test_the_steering_keys_and_the_right_button_press_nothing(open_window):
    window = open_window("--scene", "priests-and-devils", **SMALL)
    window.drag("menu", 0, 0, button=3)
    with window.holding("w", "a", "s", "d"):
        window.press("p")
        assert "close" not in window.until(status="paused")["targets"]
    window.press("l")
    window.shows("All puzzles")


@pytest.mark.parametrize("layout, pause, clear", [
    ("ru", KEY_P, KEY_U), ("us(dvorak)", KEY_P, "u"),
])
def test_shortcuts_work_on_other_layouts(open_window, layout, pause, clear):
    window = open_window("--name", "Ann", layout=layout, **SMALL)
    window.click("host")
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
    window = open_window(server.address, "--room", "main", size="1024x600")
    window.click("open chat")
    window.type("hello\n")
    assert other.event("chat")["text"] == "hello"
    window.until(typing=False)
    window.point_at("chat")
    with window.in_one_frame():
        window.display.run("xdotool", *opening, "key", "g", "o")
    window.type(" on\n")
    assert other.event("chat")["text"] == "go on"


def test_on_azerty_keys_keep_their_places_and_take_its_names(open_window):
    window = open_window("--scene", "instant", layout="fr", **SMALL)
    start = own_position(window.until(lambda report: "you" in report and any(
        "Steer with ZQSD, or" in text for text in report["texts"])))
    with window.holding(KEY_W):
        window.until(lambda report: own_position(report)[2] > start[2] + 0.5)


def test_the_arrows_reach_what_tab_does(open_window):
    window = open_window(**SMALL)
    for key, reached in [("Down", "daily"), ("Right", "classic"), ("Down", "host"),
                         ("Left", "join"), ("Down", "make"), ("Down", "scenes")]:
        window.press(key)
        window.until(focus=reached)
