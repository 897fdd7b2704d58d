"""Aiming and launching in the window."""
import pytest

from support.aiming import OVER_THE_WALL, launched, shown_aim


def join(ferry, open_window, scene):
    window = open_window(ferry.server().address, "--room", "main", "--scene", scene)
    window.until(screen="game", busy=False, gliding=False)
    return window


def drag(window, grip, right, down):
    window.point_at(grip)
    before = window.until()["targets"][grip]
    window.display.run("xdotool", "mousedown", 1)
    window.display.run("xdotool", "mousemove", before[0] + right, before[1] + down)
    window.until(lambda report: report["targets"][grip] != before)
    window.display.run("xdotool", "mouseup", 1)


def test_the_parabola_shows_its_errors_and_handles_aim_it(ferry, open_window):
    window = join(ferry, open_window, "parabola")
    window.click("numbers")
    shown = {"adds", "spins", "slides", "perfect top 3.827 m", "3.740 m", "8.737 m",
             "0.100 m short"}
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


def test_a_drag_beside_the_grips_aims_and_the_right_button_turns_the_camera(ferry, open_window):
    window = join(ferry, open_window, "over-the-wall")
    window.drag((900, 560), 0, -73)
    report = window.until(lambda report: shown_aim(report) == (12.2, 54.5, 0), gliding=False)
    window.drag((900, 560), 100, 0, button=3)
    turned = window.until(lambda later: later["targets"]["aim"] != report["targets"]["aim"])
    assert shown_aim(turned) == (12.2, 54.5, 0)


def test_a_level_is_won_with_typed_numbers(ferry, open_window):
    window = join(ferry, open_window, "over-the-wall")
    window.click("numbers")
    # The letters r, l, p and t, and Space, are all shortcuts outside a field.
    typed = ["0 right\n 60° \n10,8 m/s\n", "left 0\n75 deg\n17.3mps\n", " -0\n+60\n15, 7\n"]
    for number, (text, (speed, angle)) in enumerate(zip(typed, OVER_THE_WALL), 1):
        window.fill("yaw", text)
        window.until(lambda report: shown_aim(report) == (speed, angle, 0), typing=False,
                     status="playing", dialog=False, shots_fired=number - 1)
        window.press("space")
        assert launched(window, number)["speed"] == speed
    window.until(lambda report: {"next"} <= set(report["targets"]) and "3/3" in report["texts"],
                 status="won")


def test_a_bad_number_is_explained_and_costs_neither_the_text_nor_a_shot(ferry, open_window):
    window = join(ferry, open_window, "over-the-wall")
    window.click("numbers")
    for field, text, message, good in [
            ("speed", "18.5", "The speed can be from 0 to 18 m/s.", "10"),
            ("speed", "10 km/h", "Type a number for the speed, such as 10.5.", "10"),
            ("angle", "95", "The angle can be from 0° to 90°.", "45"),
            ("yaw", " -181", "The direction can be from -180° to 180°.", "0")]:
        window.fill(field, text)
        window.until(lambda report: text in report["texts"])
        window.click("launch")
        report = window.until(lambda report: message in report["texts"], focus=field)
        assert text in report["texts"] and shown_aim(report) == (10, 45, 0)
        window.fill(field, good)
        window.until(lambda report: message not in report["texts"])
    window.fill("yaw", "7 left")
    window.until(lambda report: shown_aim(report) == (10, 45, -7))
    window.click("launch")
    assert launched(window, 1)["yaw"] == -7
    assert window.until()["shots_fired"] == 1


def test_the_fields_follow_the_keys_and_escape_closes_them(ferry, open_window):
    window = join(ferry, open_window, "over-the-wall")
    window.click("numbers")
    window.until(lambda report: "45°" in report["texts"])
    window.press("Up")
    window.until(lambda report: (aim := shown_aim(report))[1] > 45
                 and f"{aim[1]:g}°" in report["texts"])
    window.press("Escape")
    window.until(lambda report: "speed" not in report["targets"], dialog=False)


@pytest.mark.parametrize("x, status", [(10, "won"), (20, "lost")])
def test_the_last_shot_is_seen_before_the_end_card(ferry, open_window, x, status):
    scene = ferry.file({"format": 1, "kind": "range", "id": "lob", "shots": 1,
                        "launch": {"speed": 10, "angle": 45, "max_speed": 20},
                        "targets": [{"at": [x, 0, 0], "radius": 1}]})
    window = join(ferry, open_window, scene)
    window.press("space")
    window.until(lambda report: "launch" not in report["targets"], status=status)
    first = next(report for report in window.out.all if report.get("status") == status)
    assert "launch" in first["targets"]
    window.until(resting=True)


def test_the_keys_do_not_aim_into_the_ground(ferry, open_window):
    window = join(ferry, open_window, "over-the-wall")
    window.click("numbers")
    window.fill("angle", "0")
    window.click("numbers")
    window.until(lambda report: "angle" not in report["targets"])
    window.press("Down", "Down", "space")
    assert launched(window, 1)["angle"] == 0
