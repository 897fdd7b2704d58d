"""Pointing in the window: the ways to put a marker, and where the others see it."""
import math

from support.classic import at_rest
from support.mock_server import MockServer, serve_until
from support.races import racers, start
from support.wire_client import frame

CLASSIC = ("--room", "main", "--scene", "priests-and-devils", "--practice")
SMALL = {"size": "800x600"}


def pinned_figure(window, name):
    """Waits for someone's pin, and returns the number of the figure that is nearest to it."""
    targets = window.until(lambda report: f"marker {name}" in report["targets"],
                           gliding=False)["targets"]
    return min(range(6), key=lambda figure: math.dist(targets[f"figure {figure}"],
                                                      targets[f"marker {name}"]))


def until_pointing_is_offered(window):
    return window.until(lambda report: "point" in report["targets"], busy=False)


def test_a_marker_is_on_the_same_figure_in_a_window_of_another_shape(ferry, open_window):
    server = ferry.server()
    ann = open_window(server.address, *CLASSIC, "--name", "Ann", size="960x540")
    assert "point" not in at_rest(ann, screen="game")["targets"]
    bob = open_window(server.address, *CLASSIC, "--name", "Bob", size="360x640")
    for window in ann, bob:
        until_pointing_is_offered(window)
        at_rest(window)
    ann.point_at("figure 4")
    ann.press("slash")
    assert pinned_figure(bob, "Ann") == 4 and "Ann" in bob.until()["texts"]

    bob.click("point")
    bob.shows("Click what you want to show.")
    bob.click("figure 0")
    assert pinned_figure(ann, "Bob") == 0
    report = ann.until(lambda report: "marker Bob" not in report["targets"])
    assert report["aboard"] == {}


def test_each_way_of_pointing_marks_a_figure_and_does_not_move_it(ferry, open_window):
    server = ferry.server()
    bob = ferry.player(server, "Bob", *CLASSIC)
    window = open_window(server.address, *CLASSIC, "--name", "Ann", **SMALL)
    until_pointing_is_offered(window)
    at_rest(window)
    window.drag("figure 3", 0, 0, button=2)
    assert bob.event("marker")["subject"] == 4
    with window.holding("alt"):
        window.click("figure 5")
    assert bob.event("marker")["subject"] == 6

    window.point_at((0, 0))
    window.tab_to("point")
    window.press("Return")
    window.shows("Choose with ← and →")
    window.press("Right", "space")
    assert bob.event("marker")["subject"] == 2
    assert bob.state()["aboard"] == {}

    window.choose_in_menu("part")
    bob.event("part")
    window.until(lambda report: "hint" not in report["targets"], dialog=False)
    at_rest(window)
    window.click("figure 4")
    assert bob.event("marker")["message"] == "Ann points at a devil."
    bob.do("allow", chat=False)
    window.until(lambda report: "point" not in report["targets"])


def test_a_view_without_figures_is_marked_on_the_ground_under_the_pointer(ferry, open_window):
    server = ferry.server()
    bob = ferry.player(server, "Bob", "--scene", "parabola")
    window = open_window(server.address, "--room", "main", "--name", "Ann",
                         settings={"reduced_motion": True}, **SMALL)
    until_pointing_is_offered(window)
    window.point_at((200, 420))
    window.press("slash")
    marker = bob.event("marker")
    assert marker["subject"] == 0 and abs(marker["at"][1]) < 0.001
    window.until(lambda report: math.dist(report["targets"].get("marker Ann", (0, 0)),
                                          (200, 420)) < 3)


def test_a_lone_racer_is_not_offered_pointing_until_the_round_is_over(ferry, open_window):
    server = ferry.server()
    bob, = racers(ferry, server, ["Bob"], *CLASSIC)
    sam = ferry.player(server, "Sam", "--spectate")
    window = open_window(server.address, "--room", "main", "--name", "Ann", **SMALL)
    window.until(screen="game")
    start(bob, sam)
    report = window.until(lambda report: "standings" in report["targets"], status="playing")
    assert "point" not in report["targets"]
    bob.do("finish")
    window.click("close podium")
    until_pointing_is_offered(window)


def test_a_server_from_before_pointing_is_not_pointed_at(open_window):
    mock = MockServer()
    window = open_window(mock.address, "--room", "main", "--name", "Ann", **SMALL)
    mock.keep_alive().admit()
    mock.send(frame("member", id=2, name="Bob", seat=1))
    serve_until(lambda: window.out.all and "open people" in window.out.all[-1]["targets"], mock)
    assert "point" not in window.until()["targets"]
    window.point_at((400, 400))
    window.press("slash", "p")
    assert mock.next("command")["action"] == frame("pause")


def test_a_key_that_a_player_has_bound_stays_theirs(ferry, open_window):
    server = ferry.server()
    bob = ferry.player(server, "Bob", *CLASSIC)
    window = open_window(server.address, *CLASSIC, settings={"keys": {"go": "/"}}, **SMALL)
    until_pointing_is_offered(window)
    bob.move("board", role="devil")
    at_rest(window, aboard={"devil": 1})
    window.point_at("figure 0")
    window.press("slash")
    window.until(crossings=1)
    bob.catch_up()
    assert not bob.events("marker")
