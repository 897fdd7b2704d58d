"""Walkers in the window: the view from their eyes, the cursor's lock, and watching them."""
import math

import pytest

from support.layout import offers
from support.window_walking import (body, click_scene, eye, free_cursor, look, move_mouse,
                                    reports_since, some_ticks_later, until_facing, until_walkers)

SIZE = "800x600"
FIRST_LOOSE_BODY = 17  # as a marker's subject, after the 16 seats
HINT = "The way on is behind you."


@pytest.fixture
def walk(ferry, open_window):
    def start(controller="walker", **keys):
        window = open_window("--scene", ferry.arena(controller, description=HINT, **keys),
                             size=SIZE)
        until_walkers(window)
        return window
    return start


@pytest.mark.parametrize("controller, height, highest", [("walker", 1.7, -89.5),
                                                         ("rigid-walker", 1.4, -45)])
def test_the_keys_walk_where_the_mouse_looks(walk, controller, height, highest):
    window = walk(controller)
    assert window.until()["camera"] == {"eye": [0, height, 0], "yaw": 0, "pitch": 0, "fov": 60}
    look(window, right=90, down=20)
    with window.holding("w"):
        window.until(lambda report: body(report)[0] > 2)
    assert abs(body(window.until_at_rest())[2]) < 0.05
    move_mouse(window, 0, -900)
    until_facing(window, 90, highest)
    window.press("r")
    window.until(lambda report: body(report) == [0, 0, 0])
    until_facing(window, 0, 0)


def test_the_first_move_folds_the_rules_and_hides_the_menu_until_the_cursor_is_free(walk):
    window = walk(pads=[{"at": [0, 0, 50]}])
    whole = window.until(offers("menu"))
    window.press("w")
    window.until(lambda report: "menu" not in report["targets"] and "Esc" in report["texts"]
                 and report["targets"]["rules"][0] < whole["targets"]["rules"][0])
    assert "menu" in free_cursor(window)["targets"]
    window.choose_in_menu("help")
    window.shows(HINT)


def test_an_arrow_shows_the_way_to_a_goal_that_is_out_of_sight(walk):
    window = walk(pads=[{"at": [-30, 0, -10]}])
    assert window.until(offers("goal arrow"))["targets"]["goal arrow"][0] < 100
    assert look(window, right=170)["targets"]["goal arrow"][0] > 700
    facing = look(window, right=80)
    assert "goal arrow" not in facing["targets"] and "Finish" in facing["texts"]


def test_a_walker_whose_time_is_up_sinks_to_the_ground(walk):
    window = walk(time_limit=1, pads=[{"at": [0, 0, 50]}])
    window.press("w")
    window.until(lambda report: eye(report)[1] < 0.9 and report["camera"]["pitch"] == 25,
                 status="lost")
    window.press("r")
    window.until(lambda report: eye(report) == [0, 1.7, 0], status="playing")


def test_holding_space_jumps_once(walk):
    window = walk()
    with window.holding("space"):
        window.until(lambda report: body(report)[1] > 1)
        landed = window.until(lambda report: body(report)[1] == 0, repeating=True)
        some_ticks_later(window, 25)
    assert all(body(report)[1] == 0 for report in reports_since(window, landed))


def test_escape_frees_the_cursor_and_a_click_locks_it_each_on_release(walk):
    window = walk()
    with window.holding("Escape"):
        assert some_ticks_later(window)["locked"]
    assert "Click the scene to look around" in window.until(locked=False)["texts"]
    move_mouse(window, 100, 50)
    window.click("rules")
    assert not some_ticks_later(window)["locked"]
    window.display.run("xdotool", "mousemove", 560, 400, "mousedown", 1)
    assert not some_ticks_later(window)["locked"]
    window.display.run("xdotool", "mouseup", 1)
    window.until(locked=True)
    until_facing(window, 0, 0)
    look(window, right=-30)


@pytest.mark.parametrize("key", ["Return", "F1", "F3", "F5", "t", "l"])
def test_whatever_needs_the_cursor_frees_it(walk, key):
    window = walk()
    window.press("w", key)
    # A solo game is paused behind a dialog, and nobody can look around in a pause.
    window.until(lambda report: not report["dialog"] or report["status"] == "paused", locked=False)
    window.press("Escape")
    window.until(offers("menu"), typing=False, status="playing")
    click_scene(window)
    look(window, right=10)


def test_a_win_frees_the_cursor_and_playing_again_locks_it(walk):
    window = walk(pads=[{"at": [0, 0, 3]}])
    with window.holding("w"):
        window.until(status="won", locked=False)
    window.press("r")
    window.until(status="playing", locked=True)


def test_a_player_cannot_look_about_in_a_pause(walk):
    window = walk()
    window.press("p")
    window.until(status="paused")
    move_mouse(window, 200, 0)
    window.press("F4")
    window.until(lambda report: "Press Esc to get the mouse back" in report["texts"])
    window.press("p")
    window.until(status="playing")
    assert some_ticks_later(window)["camera"]["yaw"] == 0


def test_losing_the_focus_frees_the_cursor_and_lets_go_of_the_keys(ferry, walk):
    window = walk()
    with window.holding("w"):
        window.until(lambda report: body(report)[2] > 1)
        other = ferry.start("ferry", "--report", "--quality", "low", "--size", SIZE,
                            "--profile", ferry.new_path("profile"), env=window.display.env)
        other.out.next()
        window.display.run("xdotool", "search", "--sync", "--all", "--onlyvisible", "--pid",
                           other.popen.pid, "--name", "", "windowfocus", "--sync")
        window.until(locked=False)
        assert not window.until_at_rest()["locked"]


def test_the_eye_stays_under_a_ceiling_that_the_head_brushes(walk):
    window = walk(player={"controller": "walker", "bob_rise": 0.3},
                  solids=[{"at": [0, 2.31, 0], "size": [4, 1, 400]}])
    start = window.until()
    with window.holding("w"):
        window.until(lambda report: body(report)[2] > 12)
    assert 1.7 < max(eye(report)[1] for report in reports_since(window, start)) <= 1.72


def test_the_eye_follows_the_feet_up_a_stair_gently(walk):
    window = walk(player={"controller": "walker", "bob_rise": 0},
                  solids=[{"at": [0, 0.125 * step, 202 + step], "size": [4, 0.25 * step, 400]}
                          for step in range(1, 9)])
    start = window.until()
    with window.holding("w"):
        window.until(lambda report: body(report)[1] == 2)
    window.until(lambda report: eye(report)[1] == 3.7)
    above_feet = [eye(report)[1] - body(report)[1] for report in reports_since(window, start)]
    assert 1.4 < min(above_feet) < 1.65 and max(above_feet) < 1.72


def test_the_view_from_behind_stops_short_of_a_wall(walk):
    window = walk(solids=[{"at": [0, 3, -2.5], "size": [20, 6, 1]}])
    start = window.until()
    window.press("v", "F2", "F3")
    window.until(lambda report: eye(report)[2] < -1.7 and "On the server" in report["texts"])
    some_ticks_later(window)
    assert min(eye(report)[2] for report in reports_since(window, start)) > -1.9
    window.press("v")
    window.until(lambda report: eye(report) == [0, 1.7, 0])


def test_a_switch_and_a_view_parameter_are_tuned(walk):
    window = walk("rigid-walker")
    window.press("t")
    window.until(locked=False)
    window.tab_to("tune air_control")
    window.press("space")
    window.shows("It was off.")
    window.tab_to("tune field_of_view")
    window.press("End")
    window.until(lambda report: report["camera"]["fov"] == 110, locked=False)


def test_a_walker_points_at_a_wall_or_a_crate_but_not_at_the_sky(ferry, open_window):
    server = ferry.server(tick_rate=50)
    scene = ferry.arena("walker", solids=[{"at": [0, 2, 6], "size": [4, 4, 2]}],
                        crates=[{"at": [5, 0, 0], "size": [2, 2, 2]}])
    bob = ferry.player(server, "Bob", "--scene", scene, "--spectate")
    window = open_window(server.address, "--room", "main", "--name", "Ann", size=SIZE)
    until_walkers(window)
    look(window, right=-90, down=-30)
    window.press("slash")
    some_ticks_later(window)
    look(window, right=90, down=30)
    window.press("slash")
    marker = bob.event("marker")
    assert marker["subject"] == 0 and marker["at"] == pytest.approx([0, 1.7, 5], abs=0.05)
    assert math.dist(window.place_of("marker Ann"), (400, 300)) < 2
    look(window, right=90)
    window.press("slash")
    assert bob.event("marker")["subject"] == FIRST_LOOSE_BODY


def test_a_spectator_follows_from_behind_looks_through_eyes_and_flies(ferry, open_window):
    room = (ferry.server(tick_rate=50).address, "--room", "main")
    ann = open_window(*room, "--name", "Ann", "--scene", ferry.arena("walker"), size=SIZE)
    until_walkers(ann)
    watcher = open_window(*room, "--spectate", size=SIZE)
    until_walkers(watcher)
    watcher.until(lambda report: eye(report)[2] < -5 and "Following Ann" in report["texts"])
    look(ann, right=90, down=10)
    watcher.until(lambda report: eye(report)[0] < -5 and abs(eye(report)[2]) < 0.01)

    watcher.press("v")
    camera = watcher.until(lambda report: math.dist(eye(report), (0, 1.7, 0)) < 0.02)["camera"]
    # Snapshots round the angles.
    assert (camera["yaw"], camera["pitch"]) == pytest.approx((90, 10), abs=0.5)

    free_cursor(watcher)
    watcher.choose_in_menu("fly")
    watcher.shows("Fly with WASD")
    click_scene(watcher)
    look(watcher, right=90)
    for key, has_got_there in [("w", lambda at: at[2] < -3), ("space", lambda at: at[1] > 5),
                               ("c", lambda at: at[1] < 1)]:
        with watcher.holding(key):
            watcher.until(lambda report: has_got_there(eye(report)))
    assert eye(some_ticks_later(watcher))[1] > 0 and body(ann.until()) == [0, 0, 0]
    watcher.press("b")
    watcher.until(lambda report: eye(report)[0] < -4 and abs(eye(report)[2]) < 0.1)
