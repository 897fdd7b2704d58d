"""What walking looks and sounds like, and the settings that turn that off."""
import json

import pytest

from support.audio import Recording
from support.window_walking import (body, click_scene, eye, look, move_mouse, reports_since,
                                    some_ticks_later, until_facing, until_walkers)

SIZE = "800x600"
EFFECTS = ["head_bob", "landing_dip", "fov_kick", "footsteps", "jump_sounds", "other_sounds"]


@pytest.fixture
def listen(ferry, open_window):
    """Opens a first-person window, and returns it with the recording of its sound."""
    def start(*arguments, profile=None):
        recording = Recording(ferry.new_path("audio"))
        window = open_window(*arguments, size=SIZE, env=recording.env, profile=profile)
        until_walkers(window)
        recording.await_more()
        return window, recording
    return start


def run_and_jump(window):
    """Runs along +Z and jumps. Returns the reports from the run, and those after the landing."""
    start = window.until()
    with window.holding("Shift_L", "w"):
        window.until(lambda report: body(report)[2] > body(start)[2] + 14)
    window.until_at_rest()
    running = reports_since(window, start)
    window.press("space")
    window.until(lambda report: body(report)[1] > 1)
    landed = window.until(lambda report: body(report)[1] == 0)
    some_ticks_later(window, 30)
    return running, reports_since(window, landed)


def test_a_walker_walks_looks_jumps_and_pushes_a_crate_with_sound(ferry, listen):
    window, recording = listen("--scene", ferry.arena(
        "walker", crates=[{"name": "box", "at": [14, 0, 0], "size": [1, 1.5, 3], "mass": 1}]))
    look(window, right=90)
    with window.holding("w"):
        window.until(lambda report: body(report, "box")[0] > 15 and "1 kg" in report["texts"])
    window.until_at_rest()
    window.press("space")
    window.until(lambda report: eye(report)[1] > 3)
    landing, = recording.await_sounds("landing")
    jump, = recording.sounds("jump")
    steps = recording.sounds("footstep")
    assert len(steps) >= 5 and steps[-1].time < jump.time < landing.time
    assert all(step.side == "middle" for step in steps)
    assert all(step.variant != after.variant for step, after in zip(steps, steps[1:]))


def test_head_bob_landing_dip_fov_kick_and_the_gem_sound_work(ferry, listen):
    window, recording = listen("--scene", ferry.arena(
        "walker", gems=[{"at": [0, 0, 5]}, {"at": [9, 0, 0]}]))
    running, landed = run_and_jump(window)
    assert max(abs(eye(report)[0]) for report in running) > 0.05
    assert max(abs(eye(report)[1] - 1.7) for report in running) > 0.05
    assert 62 < max(report["camera"]["fov"] for report in running) <= 63
    assert 1.6 <= min(eye(report)[1] for report in landed) < 1.68
    assert len(recording.await_sounds("gem")) == 1


def test_effects_that_are_turned_off_are_absent_and_stay_off(ferry, listen):
    scene = ferry.arena("walker", gems=[{"at": [0, 0, 5]}, {"at": [9, 0, 0]}])
    profile = ferry.new_path("profile")

    def check(window, recording):
        running, landed = run_and_jump(window)
        assert {(*eye(report)[:2], report["camera"]["fov"])
                for report in running + landed} == {(0, 1.7, 60)}
        move_mouse(window, 10, 10)
        until_facing(window, 10, -10)
        recording.await_more()
        assert "1/2" in window.until()["texts"] and recording.is_silent()

    window, recording = listen("--scene", scene, profile=profile)
    window.press("F5")
    window.until(locked=False)
    for target in [*EFFECTS, "invert_mouse"]:
        window.click(target)
    window.drag("mouse_speed", 200, 0)
    window.click("close")
    window.until(lambda report: "menu" in report["targets"], locked=False)
    click_scene(window)
    check(window, recording)
    window.popen.terminate()
    assert window.wait() == 0

    saved = json.loads(next(profile.rglob("settings.json")).read_text())
    assert saved["format"] == 1 and not any(saved[effect] for effect in EFFECTS)
    check(*listen("--scene", scene, profile=profile))


@pytest.mark.parametrize("sound", [{"SDL_AUDIODRIVER": "no-such-driver"},
                                   {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": "/"}])
def test_without_a_sound_device_the_window_plays_silently(ferry, open_window, sound):
    window = open_window("--scene", ferry.arena("walker", gems=[{"at": [0, 0, 5]}]),
                         size=SIZE, env=sound)
    until_walkers(window)
    with window.holding("w"):
        window.until(status="won")
    window.popen.terminate()
    assert window.wait() == 0
    assert window.err.all == ["ferry: Playing without sound: no sound device could be opened."]


def test_another_players_steps_come_from_their_side_and_fade(ferry, open_window, listen):
    room = (ferry.server(tick_rate=50).address, "--room", "main")
    scene = ferry.arena("walker", spawns=[[0, 0, 0], [4, 0, 0]])
    ann, recording = listen(*room, "--name", "Ann", "--scene", scene)
    bob = open_window(*room, "--name", "Bob", size=SIZE)
    until_walkers(bob, 2)
    until_walkers(ann, 2)
    with bob.holding("d"):
        ann.until(lambda report: body(report, "player1")[0] > 16)
    steps = recording.await_sounds("footstep", 4)
    assert all(step.side == "right" for step in steps)
    assert 0.7 > steps[0].gain > 1.3 * steps[-1].gain
    look(ann, right=90)
    assert "Bob" in ann.until()["texts"]


def test_a_level_seen_from_above_has_its_sounds_too(ferry, open_window):
    recording = Recording(ferry.new_path("audio"))
    window = open_window("--scene", ferry.arena(
        plates=[{"at": [2, 0, 0], "signal": "gate"}], pads=[{"at": [9, 0, 0]}],
        doors=[{"at": [5, 0.5, 4], "size": [0.4, 1, 2], "signal": "gate"}]),
        size=SIZE, env=recording.env)
    window.until(lambda report: "you" in report, locked=False)
    recording.await_more()
    with window.holding("d"):
        window.until(status="won")
    recording.await_sounds("win")
    assert {sound.clip for sound in recording.sounds()} == {"plate", "door", "win"}
