"""Tuning, stepping, and the overlays on F2, F3 and F4."""
import json
import math

from support.layout import offers
from support.window import own_position, value_beside

SMALL = {"size": "800x600"}


def number_beside(report, name):
    return float(value_beside(report, name).split()[0])


def choose_tool(window, tool):
    window.choose_in_menu("tools")
    window.click(tool)


def enter(open_window, server, scene, *flags):
    window = open_window(server.address, "--room", "main", "--scene", scene, *flags, **SMALL)
    window.until(screen="game")
    return window


def test_the_owner_drags_and_a_guest_sees_the_value_move(ferry, open_window):
    server = ferry.server(tick_rate=50)
    ann = enter(open_window, server, "sphere", "--name", "Ann")
    bob = enter(open_window, server, "sphere", "--name", "Bob")
    ann.press("t")
    choose_tool(bob, "tune")
    report = bob.shows("Only the room's owner")
    assert value_beside(report, "Max speed") == "10.0 m/s"
    assert not {"tune max_speed", "reset all"} & set(report["targets"])

    # The default is in the middle, and ten pixels are a tenth of it, on a range of 0 to 100.
    ann.drag("tune max_speed", -10, 0)
    assert 8.7 <= number_beside(bob.shows("It was 10 m/s."), "Max speed") <= 9.3
    ann.shows("How fast it can go in each direction")
    ann.drag("tune bounciness", 300, 0)
    bob.until(lambda report: value_beside(report, "Bounciness") == "1.00"
              and "It was 0.5." in report["texts"])
    with ann.holding("Right"):
        bob.until(lambda report: report["bodies"][0]["position"][0] > 1)
    ann.click("reset all")
    bob.until(lambda report: value_beside(report, "Max speed") == "10.0 m/s"
              and not any(text.startswith("It was") for text in report["texts"]))


def test_a_refused_value_is_explained_once_and_the_slider_goes_back(open_window):
    window = open_window("--scene", "momentum", **SMALL)
    choose_tool(window, "tune")
    window.drag("tune friction", 300, 0)
    texts = window.shows("must be more than the friction")["texts"]
    assert sum("must be more than the friction" in text for text in texts) == 1
    window.until(lambda report: value_beside(report, "Friction") == "8.0 m/s²")


def test_a_long_table_scrolls_above_the_views_own_buttons(ferry, open_window):
    window = open_window("--scene", "parabola", **SMALL)
    choose_tool(window, "network")
    window.drag("lag", 0, 0)
    choose_tool(window, "tune")
    report = window.until(lambda report: "tune speed" in report["targets"])
    assert "tune ball_radius" not in report["targets"] and "launch" in report["targets"]
    window.wheel_down("tune speed", 10)
    report = window.until(lambda report: "tune ball_radius" in report["targets"])
    assert "tune speed" not in report["targets"]
    assert report["targets"]["tune ball_radius"][1] < report["targets"]["launch"][1] - 44
    window.press("Escape")
    window.until(lambda report: not offers("reset all")(report), dialog=False)


def test_a_paused_game_steps_by_ticks_and_held_keys_steer_them(open_window):
    window = open_window("--scene", "sphere", **SMALL)
    window.until(screen="game")
    window.press("period")
    window.shows("Pause the game first")
    window.press("p")
    start = window.until(status="paused")["tick"]
    with window.in_one_frame():
        window.press("period", "period")
    window.until(tick=start + 2)
    with window.in_one_frame():
        window.click("step")
    report = window.until(tick=start + 3)
    assert own_position(report) == [0, 0, 0] and report["targets"]["step"][1] > 480
    with window.holding("period", "d"):
        window.until(lambda report: own_position(report)[0] > 0.2, status="paused")


def test_arrows_come_with_their_numbers(ferry, open_window):
    scene = ferry.file({"format": 1, "kind": "arena", "id": "open",
                        "player": {"controller": "sphere", "max_speed": 3, "max_acceleration": 1}})
    window = open_window("--scene", scene, **SMALL)
    window.until(screen="game")
    window.press("F2")
    report = window.shows("Arrows of")
    assert value_beside(report, "n  Out of the ground") == "0.0, 1.0, 0.0"
    assert "v" not in report["texts"]
    with window.holding("d"):
        window.until(lambda report: value_beside(report, "a  Change of speed") == "1.0 m/s²")
        window.until(lambda report: value_beside(report, "v  Speed") == "3.00 m/s")
    window.press("F2")
    window.until(lambda report: "Arrows of" not in report["texts"])


def test_a_watcher_gets_the_numbers_of_the_body_near_the_pointer(open_window):
    window = open_window("--scene", "solar-system", **SMALL)
    choose_tool(window, "vectors")
    # The legend takes space from the picture, so the camera moves once it has opened.
    window.until(lambda report: "Near the pointer" in report["texts"], gliding=False)
    window.point_at("body sun")
    report = window.until(lambda report: value_beside(report, "Near the pointer") == "sun")
    assert value_beside(report, "v  Speed") == "0.00 m/s"


def test_added_lag_separates_the_outline_from_the_player_and_warns(open_window):
    window = open_window("--scene", "sphere", **SMALL)
    window.until(screen="game")
    window.press("F3")
    assert {"Loss", "Traffic in", "99th percentile"} <= set(window.shows("Round trip")["texts"])
    window.drag("lag", 300, 0)
    window.until(lambda report: number_beside(report, "Round trip") > 400)

    def is_ahead(report):
        own = report["bodies"][0]
        return math.dist(own["position"], own["on_server"]) > 1
    with window.holding("d"):
        assert "On the server" in window.until(is_ahead)["texts"]
    window.press("F3")
    assert window.shows("500 ms of added lag")["meter"]["added_lag"] == 0.5
    window.click("remove lag")
    window.until(lambda report: report["meter"]["added_lag"] == 0)


def test_a_crossing_has_a_round_trip_but_no_added_lag_and_no_tuning(open_window):
    window = open_window("--scene", "priests-and-devils", **SMALL)
    choose_tool(window, "network")
    report = window.until(lambda report: "Round trip" in report["texts"])
    assert number_beside(report, "Round trip") > 0
    assert not offers("lag")(report)
    window.choose_in_menu("tools")
    assert not {"tune", "vectors"} & set(window.until(offers("coordinates"))["targets"])


def test_the_grid_names_the_ground_under_the_pointer(ferry, open_window):
    scene = ferry.file({"format": 1, "kind": "arena", "id": "yard", "spawns": [[2, 0, -3]],
                        "player": {"controller": "sphere"},
                        "bounds": {"min": [-5, -5], "max": [5, 5]}})
    window = open_window("--scene", scene, **SMALL)
    window.until(screen="game")
    window.press("F4")
    report = window.until(lambda report: "Pointer" in report["texts"], gliding=False)
    assert value_beside(report, "You") == "[2, 0, -3]"
    assert {"X", "Y", "Z", "x 4", "z -4"} <= set(report["texts"])

    def ground(report):
        return json.loads(value_beside(report, "Pointer"))
    window.display.run("xdotool", "mousemove", 300, 400)
    window.until(lambda report: ground(report)[0] < -1 and ground(report)[2] < -1)
    window.display.run("xdotool", "mousemove", 720, 220)
    report = window.until(lambda report: ground(report)[0] > 1 and ground(report)[2] > 1)
    assert ground(report)[1] == 0


def test_the_menu_lists_the_tools_keys(open_window):
    window = open_window("--scene", "sphere", **SMALL)
    window.choose_in_menu("tools")
    assert {"T", "F2", "F3", "F4"} <= set(window.until(offers("network"))["texts"])


def test_each_tool_has_its_own_close_button(open_window):
    window = open_window("--scene", "sphere", **SMALL)
    window.until(screen="game")
    window.press("F2", "F3", "F4")
    left = ["close panel", "close coordinates", "close vectors"]
    while left:
        closed = left.pop()
        window.click(closed)
        report = window.until(lambda report: not offers(closed)(report))
        assert all(offers(other)(report) for other in left)
