"""The window on a touch screen, whose fingers come from SDL."""
from support.classic import at_rest
from support.touch import Fingers


def test_a_finger_taps_a_figure_and_scrolls_the_settings(ferry, open_window, devices):
    server = ferry.server(tick_rate=50)
    ferry.player(server, "Bob", "--practice")
    window = open_window(server.address, "--room", "main", env=devices.env, size="640x360")
    fingers = Fingers(window, devices)
    at_rest(window, screen="game")
    fingers.tap("figure 0")
    window.until(lambda report: report["figures"][0] == "aboard")
    fingers.tap("menu")
    fingers.tap("settings")
    x, y = window.place_of("zh")
    fingers.swipe("zh", 0, -40)
    report = window.until(lambda report: report["targets"].get("zh", [x, y])[1] <= y - 39)
    assert "Language" in report["texts"]
