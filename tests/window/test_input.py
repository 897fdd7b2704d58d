"""Double clicks, held keys, slow frames and other keyboards."""

SMALL = {"size": "800x600"}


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
    window.shows("Four Priests")


def test_a_held_key_acts_once(ferry, open_window):
    window = open_window(**SMALL)
    window.press("Tab")
    assert "start hosting" in window.hold("Return")["targets"]

    window = open_window(ferry.server().address, **SMALL)
    window.until(screen="rooms")
    assert {"New room", "main"} <= set(window.hold("n")["texts"])
    assert "new room" in window.hold("Escape")["targets"]
