"""Aiming and launching in the window."""
import pytest


def join(ferry, open_window, scene):
    window = open_window(ferry.server().address, "--room", "main", "--scene", scene)
    window.until(screen="game", busy=False, gliding=False)
    return window


def launched(window, number):
    return window.until(shots_fired=number, busy=False, gliding=False)["shots"][-1]


def drag(window, grip, right, down):
    window.point_at(grip)
    before = window.until()["targets"][grip]
    window.display.run("xdotool", "mousedown", 1)
    window.display.run("xdotool", "mousemove", before[0] + right, before[1] + down)
    window.until(lambda report: report["targets"][grip] != before)
    window.display.run("xdotool", "mouseup", 1)


def test_the_parabola_shows_its_errors_and_handles_aim_it(ferry, open_window):
    window = join(ferry, open_window, "parabola")
    shown = {"add", "translate", "lerp", "true apex 3.827 m", "3.740 m", "8.737 m", "0.100 m short"}
    window.until(lambda report: shown <= set(report["texts"]))

    # The camera only begins to glide after the first frame, so let a launch pass before aiming.
    window.press("space")
    assert launched(window, 1)["speed"] == 10

    drag(window, "aim", 70, 20)
    drag(window, "turn", 0, 30)
    window.click("launch")
    shot = launched(window, 2)
    assert shot["speed"] > 10 and 20 < shot["angle"] < 55 and shot["yaw"] > 5


@pytest.mark.parametrize("key, field, way", [("Up", "angle", 1), ("Left", "yaw", -1),
                                             ("q", "speed", -1)])
def test_a_key_moves_one_part_of_the_aim(ferry, open_window, key, field, way):
    window = join(ferry, open_window, "over-the-wall")
    usual = {"speed": 10, "angle": 45, "yaw": 0}
    window.press(key, "space")
    shot = launched(window, 1)
    assert (shot[field] - usual.pop(field)) * way > 0
    assert {name: shot[name] for name in usual} == usual


def test_a_level_is_won_with_a_slider_and_space(ferry, open_window):
    scene = ferry.file({"format": 1, "kind": "range", "id": "lob", "shots": 1,
                        "launch": {"speed": 10, "angle": 45, "max_speed": 20},
                        "targets": [{"at": [10, 0, 0], "radius": 1}]})
    window = join(ferry, open_window, scene)
    window.click("speed")
    window.press("space")
    window.shows("Every target was hit, with 1 shot.")
    window.shows("1/1")
