"""Arenas in the window, steered with real keys and a real pointer."""
import math

import pytest

OPEN_FIELD = {"format": 1, "kind": "arena", "id": "field", "title": "Field",
              "player": {"controller": "instant"}}
OOPS = "Oops! Back to the start."


@pytest.fixture
def play(ferry, open_window):
    """Opens a window, alone, on an endless floor with some keys changed."""
    def start(**changes):
        window = open_window("--name", "Ann", "--scene", ferry.file({**OPEN_FIELD, **changes}))
        window.until(lambda report: "mover Ann" in report["targets"])
        at_rest(window)
        return window
    return start


def place(report, name="player"):
    """Where a mover is drawn, as x and z."""
    found = [body["position"] for body in report.get("bodies", []) if body["name"] == name]
    return (found[0][0], found[0][2]) if found else (math.nan, math.nan)


def moving(window, wanted):
    return window.until(lambda report: wanted(*place(report)))


def at_rest(window):
    """Waits until the mover has kept still for half a second of the game, from now."""
    since = window.until()

    def is_settled(report):
        nonlocal since
        if place(report) != place(since):
            since = report
        return (report["tick"] >= since["tick"] + 25 and
                all(body["position"] == body["on_server"] for body in report["bodies"]))
    return window.until(is_settled, gliding=False)


@pytest.mark.parametrize("controller", ["sphere", "momentum", "instant"])
def test_the_keys_steer_exactly_along_the_axes(play, controller):
    window = play(player={"controller": controller})
    with window.holding("w"):
        moving(window, lambda x, z: z > 1)
    x, north = place(at_rest(window))
    assert x == 0
    with window.holding("Left"):
        moving(window, lambda x, z: x < -1)
    assert place(at_rest(window))[1] == north


def test_a_tap_within_one_frame_counts(play):
    window = play()
    with window.in_one_frame():
        window.press("d")
    window.until(lambda report: place(report)[0] > 0)
    assert 0 < place(at_rest(window))[0] < 3


def test_the_keys_follow_a_turned_camera_until_it_is_put_back(play):
    window = play()
    window.drag((500, 400), 300, 0, button=3)
    with window.holding("w"):
        moving(window, lambda x, z: x > 1)
    east, z = place(at_rest(window))
    assert z == 0
    window.press("Home")
    with window.holding("w"):
        moving(window, lambda x, z: z > 1)
    assert place(at_rest(window))[0] == east


def test_the_mover_heads_for_the_held_pointer_and_stops_under_it(play):
    window = play()
    x, y = window.until()["targets"]["mover Ann"]
    pointer = (x + 110, y - 70)
    window.display.run("xdotool", "mousemove", *pointer, "mousedown", 1)
    window.until(lambda report: math.dist(report["targets"]["mover Ann"], pointer) < 25)
    window.display.run("xdotool", "mouseup", 1)
    x, z = place(at_rest(window))
    assert x > 1 and z > 1


def test_opening_the_chat_lets_go_of_the_keys(play):
    window = play()
    with window.holding("d"):
        moving(window, lambda x, z: x > 1)
        window.press("Return")
        window.until(typing=True)
        stopped = place(at_rest(window))
    window.press("ctrl+u")
    window.type("wasd\n")
    window.until(lambda report: any("wasd" in text for text in report["texts"]), typing=False)
    assert place(at_rest(window)) == stopped


def test_losing_the_focus_lets_go_of_the_keys_and_the_pointer(ferry, play):
    window = play()
    display = window.display
    other = ferry.start("ferry", "--report", "--quality", "low", "--size", "800x600",
                        "--profile", ferry.new_path("profile"), env=display.env)
    other.out.next()

    def focus(process, *more):
        display.run("xdotool", "search", "--sync", "--all", "--onlyvisible", "--pid",
                    process.popen.pid, "--name", "", "windowfocus", "--sync", *more)

    focus(window, "windowraise")
    with window.holding("d"):
        moving(window, lambda x, z: x > 1)
        focus(other)
        assert place(at_rest(window))[1] == 0

    focus(window)
    display.run("xdotool", "mousemove", 640, 160, "mousedown", 1)
    moving(window, lambda x, z: z > 1)
    focus(other)
    at_rest(window)


def test_the_camera_keeps_up_on_an_endless_floor(play):
    window = play(player={"controller": "instant", "speed": 20})
    with window.holding("d"):
        moving(window, lambda x, z: x > 60)
    assert math.dist(at_rest(window)["targets"]["mover Ann"], (640, 360)) < 30
    window.click("menu")
    window.shows("See the whole level")


def test_a_spectator_sees_a_player_move_and_follows_them(ferry, open_window):
    server = ferry.server(tick_rate=50)
    room = (server.address, "--room", "main")
    ann = open_window(*room, "--name", "Ann", "--scene", "sphere")
    ann.until(lambda report: "mover Ann" in report["targets"])
    watcher = open_window(*room, "--spectate")
    watcher.until(lambda report: "mover Ann" in report["targets"])
    first = at_rest(watcher)
    assert place(first) == (0, 0)
    with ann.holding("a"):
        watcher.until(lambda report: place(report)[0] < -4)
    left = place(at_rest(ann))
    # Only a player gets their own exact position. Snapshots round it, and so does the report.
    seen = watcher.until(lambda report: math.dist(place(report), left) < 0.025, gliding=False)
    assert seen["targets"]["mover Ann"][0] < first["targets"]["mover Ann"][0]

    watcher.click("mover Ann")
    watcher.until(lambda report: "Whole level" in report["texts"])
    watcher.press("o")
    watcher.until(lambda report: "Follow" in report["texts"])


def test_a_level_is_won_with_a_key_a_door_and_a_pad(play):
    window = play(bounds={"min": [0, -2], "max": [8, 2]},
                  gems=[{"at": [2, 0, 0], "signal": "gate"}],
                  doors=[{"at": [5, 0.5, 0], "size": [0.4, 1, 5], "signal": "gate"}],
                  pads=[{"at": [8, 0, 0]}])
    texts = window.until()["texts"]
    assert texts.count("0/1") == 1 and "Finish" in texts
    with window.holding("Right"):
        won = window.until(status="won")
    assert won["texts"].count("1/1") == 1
    window.shows("Solved")
    window.press("r")
    window.until(lambda report: place(report) == (0, 0) and report["texts"].count("0/1") == 1)


def test_several_pads_are_counted(play):
    window = play(pads=[{"at": [3, 0, 0], "needs": "touch"}, {"at": [0, 0, 5]}])
    assert "0/2" in window.until()["texts"]
    with window.holding("d"):
        window.shows("1/2")


def test_a_wide_level_runs_up_an_upright_window_and_the_keys_follow(ferry, open_window):
    window = open_window("--scene", ferry.arena(bounds={"min": [-12, -5], "max": [12, 5]}),
                         size="360x640")
    window.until(lambda report: "you" in report)
    with window.holding("w"):
        moving(window, lambda x, z: x > 1)
    assert place(at_rest(window))[1] == 0


def test_spikes_send_a_player_back_and_say_so_for_a_moment(play):
    window = play(hazards=[{"at": [4, 0, 0], "size": [2, 0.1, 8]}])
    assert OOPS not in window.until()["texts"]
    with window.holding("d"):
        window.shows(OOPS)
    window.until(lambda report: report["respawns"] > 0 and OOPS not in report["texts"])


@pytest.mark.parametrize("reduced", [False, True])
def test_running_out_of_time_is_acted_out_before_the_card_unless_motion_is_reduced(
        ferry, open_window, reduced):
    window = open_window("--scene", ferry.arena(time_limit=1, pads=[{"at": [0, 0, 50]}]),
                         size="800x600", settings={"reduced_motion": reduced})
    window.until(lambda report: "you" in report)
    window.press("d")
    window.until(lambda report: "restart" in report["targets"], status="lost")
    acted = [report for report in window.out.all if "Time is up!" in report.get("texts", [])]
    assert bool(acted) != reduced
    assert all(report["gliding"] and "restart" not in report["targets"] for report in acted)


def test_a_level_for_two_asks_for_a_friend_until_one_comes(ferry, open_window):
    server = ferry.server(tick_rate=50)
    window = open_window(server.address, "--room", "main", "--scene", "after-you")
    window.shows("This puzzle needs 2 players")
    ferry.player(server, "Bob")
    report = window.until(lambda report: "mover Bob" in report["targets"])
    assert "You" in report["texts"] and "This puzzle needs 2 players" not in report["texts"]
