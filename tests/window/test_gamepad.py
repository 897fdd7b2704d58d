"""Menus and every kind of scene, with nothing but a gamepad."""
import pytest

from support.window import offered_scenes, own_position
from support.window_walking import body, until_walkers


@pytest.fixture
def plug_in(open_window, devices):
    def start(*arguments):
        window = open_window(*arguments, size="800x600", env=devices.env)
        window.until(screen="game" if arguments else "start", gamepads=0)
        devices.send("plug")
        window.until(gamepads=1)
        return window
    return start


def test_the_menus_lead_to_a_scene_and_back(plug_in, devices):
    window = plug_in()
    devices.press(*["down"] * 4, "a")
    first, second = offered_scenes(window.until(offered_scenes))[:2]
    window.until(focus=f"scene {first}")
    with devices.tilting("leftx", 1):
        pass
    devices.press("a")
    window.until(scene=second)
    devices.press("start")
    window.until(status="paused", focus="resume")
    devices.press(*["down"] * 6)
    window.until(focus="leave")
    devices.press("a")
    window.until(screen="start")
    devices.press("back")
    window.shows("A presses and B goes back")
    devices.press("b")
    window.until(dialog=False)


def test_a_crossing_is_played_with_hints_and_undo(plug_in, devices):
    window = plug_in("--scene", "priests-and-devils")
    devices.press("right", "a")
    window.until(lambda report: report["aboard"], busy=False)
    devices.press("x")
    window.until(crossings=1, busy=False)
    devices.press("lt")
    window.until(crossings=0)
    devices.press("rt")
    window.until(lambda report: "follow hint" in report["targets"])
    devices.press("y")
    window.until(crossings=1)


def test_a_stick_steers_proportionally_until_it_is_unplugged(ferry, plug_in, devices):
    window = plug_in("--scene", ferry.arena())
    devices.send("axis leftx 0.6")
    first = window.until(lambda report: "you" in report and own_position(report)[0] > 0.5)
    last = window.until(lambda report: report["tick"] > first["tick"] + 50)
    speed = (own_position(last)[0] - own_position(first)[0]) / (last["tick"] - first["tick"]) * 50
    assert speed == pytest.approx(2, abs=0.5)
    devices.send("unplug")
    window.until(gamepads=0)
    rest = own_position(window.until_at_rest())
    devices.send("plug", "axis lefty -1")
    window.until(lambda report: own_position(report)[2] > rest[2] + 1)


def test_a_walker_walks_looks_and_jumps(ferry, plug_in, devices):
    window = plug_in("--scene", ferry.arena("walker"))
    until_walkers(window)
    with devices.tilting("lefty", -1):
        window.until(lambda report: body(report)[2] > 1)
    with devices.tilting("rightx", 1):
        window.until(lambda report: report["camera"]["yaw"] > 20)
    devices.press("a")
    window.until(lambda report: body(report)[1] > 1)


@pytest.mark.parametrize("scene, buttons, has_responded", [
    ("over-the-wall", "up a", lambda report: report["shots_fired"] == 1),
    ("forces", "a", lambda report: report["pushes"] == 1),
    ("solar-system", "x", lambda report: "Following Sun" in report["texts"]),
    ("transforms", "x", lambda report: "Move the child" in report["texts"]),
], ids=["range", "forces", "orrery", "transforms"])
def test_the_other_kinds_respond_to_the_gamepad(plug_in, devices, scene, buttons, has_responded):
    window = plug_in("--scene", scene)
    assert not has_responded(window.until())
    devices.press(*buttons.split())
    window.out.next(lambda report: report["screen"] == "game" and has_responded(report))


def test_button_a_takes_back_a_loss(plug_in, devices):
    window = plug_in("--scene", "priests-and-devils")
    window.press("1")
    window.until(aboard={"priest": 1}, busy=False)
    devices.press("x")
    window.until(status="lost", focus="take back")
    devices.press("a")
    window.until(lambda report: "focus" not in report, status="playing", crossings=0)


def test_a_button_can_be_rebound(plug_in, devices):
    window = plug_in("--scene", "priests-and-devils")
    window.press("F5")
    window.click("keys")
    window.click("bind act")
    window.shows("Press its new key")
    devices.press("l3")
    assert window.saved_settings(lambda saved: saved["buttons"])["buttons"]["act"] == "L3"
    devices.press("b", "right", "l3")
    window.until(lambda report: report["aboard"])


def move_focus(window, devices, target):
    """Moves the focus to the target with the shoulder button."""
    while (focus := window.until().get("focus")) != target:
        devices.press("rb")
        window.until(lambda report: report.get("focus") != focus)


def test_button_a_presses_the_focused_control_instead_of_launching(plug_in, devices):
    window = plug_in("--scene", "over-the-wall")
    move_focus(window, devices, "menu")
    devices.press("a")
    assert window.until(status="paused")["shots_fired"] == 0


def test_button_b_opens_the_menu_in_first_person(ferry, plug_in, devices):
    window = plug_in("--scene", ferry.arena("walker"))
    until_walkers(window)
    devices.press("b")
    window.until(focus="resume")


def test_button_a_presses_in_menus_whatever_it_is_bound_to(open_window, devices):
    window = open_window(size="800x600", env=devices.env, settings={"buttons": {"screenshot": "A"}})
    devices.send("plug")
    window.until(gamepads=1)
    move_focus(window, devices, "scenes")
    devices.press("a")
    window.until(offered_scenes)


def test_a_held_dpad_button_repeats(plug_in, devices):
    window = plug_in("--scene", "priests-and-devils")
    devices.press("start")
    window.until(focus="resume")
    with devices.tilting("lefty", 1):
        window.until(focus="leave")
