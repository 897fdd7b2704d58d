"""Arenas on a phone: the stick, the jump button, and drags and pinches for the camera."""
import contextlib
import math

import pytest

from support.layout import LANGUAGES
from support.programs import STEERING_TICKS, body_of
from support.touch_steering import (FULL_TILT, RUNNING_TILT, TICKS_PER_SECOND, SentBack,
                                    ground_place, holding_stick, turn_to)
from support.window import own_position
from support.window_walking import body, eye, reports_since, some_ticks_later

# Few pixels keep the frames coming when they are drawn in software.
PHONE = {"size": "360x640", "phone": True, "pixel_ratio": 0.5}
MIDDLE = (180, 300)


@pytest.fixture
def phone(ferry, open_page):
    """Opens a phone in a room that Bob has made, and in which he watches or plays."""
    def start(scene, *flags, bob_plays=False, tick_rate=STEERING_TICKS, **options):
        server = ferry.server(tick_rate=tick_rate)
        bob = ferry.player(server, "Bob", "--scene", scene, *flags,
                           *([] if bob_plays else ["--spectate"]))
        page = open_page(server, "/r/main?name=Ann&quality=low", **{**PHONE, **options})
        page.until(lambda report: "you" in report and "stick" in report["targets"])
        return page, bob
    return start


def tries():
    """A pause of a busy machine can carry a player onto the spikes. That loses nothing that they
    have collected, so they set out again."""
    yield from (contextlib.suppress(SentBack) for _ in range(8))
    pytest.fail("the player keeps landing on the spikes")


def is_won(report):
    return report["status"] == "won"


def count_gems(report):
    return sum(gem["collected"] for gem in report["gems"])


def test_a_top_down_level_is_won_by_touch_alone(phone):
    page, bob = phone("soft-landing", "--practice", tick_rate=TICKS_PER_SECOND)
    assert "jump" not in page.until()["targets"]
    north = [(-7.5, 4), (-4.2, 4.8), (1.2, 2), (-1.5, 0)]
    south = [(-4.2, -2), (1.2, -4.8), (4.1, -3.5), (4, 0)]
    # The level is turned to run up the screen.
    with holding_stick(page, top_speed=7, lag=0.3, yaw=90) as stick:
        for attempt in tries():
            with attempt:
                for place in south if count_gems(stick.report) >= 2 else north + south:
                    stick.head_for(place, within=0.6, speed=4)
                stick.head_for((7.8, 0), until=is_won, speed=3)
                break
    bob.event("state", status="won")
    assert "stick" not in page.until()["targets"]


def fetch_the_key(stick):
    for place in [(-3, 1), (-9.5, 8)]:
        stick.head_for(place, within=2)
    stick.head_for((-9.5, 12.2), within=0.4)
    stick.jump_to((-9.8, 14.9))
    stick.head_for((-10.9, 16.4), within=0.35)
    stick.jump_to((-13.3, 18.2))
    stick.head_for((-13.1, 20.4), within=0.35)
    stick.jump_to((-10.4, 22.7))
    stick.head_for((-9, 24), until=count_gems)
    # The spikes are the quickest way back.
    stick.head_for((-5.5, 21), until=lambda report: False)


def test_a_first_person_level_is_won_by_touch_alone(phone):
    page, bob = phone("doorstep", tick_rate=TICKS_PER_SECOND)
    assert not page.until()["locked"]
    with holding_stick(page, top_speed=5) as stick:
        stick.head_for((0, 12), until=lambda report: body(report, "crate")[2] > 10)
        stick.stop()
        turn_to(page, -45)
        for attempt in tries():
            with attempt:
                fetch_the_key(stick)
            if count_gems(stick.report):
                break
        turn_to(page, 0)
        stick.head_for((0, 20), until=lambda report: body(report, "crate")[2] > 17.9)
        # The cliff stops the first jump above the crate, and the second clears it.
        stick.jump_to((0, 18.5))
        stick.jump_towards((0, 22))
        page.until(is_won)
    bob.event("state", status="won")


def test_three_fingers_walk_look_and_jump_at_once(ferry, phone):
    page, _ = phone(ferry.arena("walker"))
    assert not any("Click" in text for text in page.until()["texts"])
    with page.finger("stick") as thumb, page.finger(MIDDLE) as looking:
        thumb.move(0, -FULL_TILT)
        looking.move(100, 50)
        with page.finger("jump"):
            page.out.next(lambda report: "you" in report and own_position(report)[1] > 0.5)
            looking.move(50, 0)
            report = page.until(lambda report: abs(report["camera"]["yaw"] - 45) < 0.1
                                and own_position(report)[0] > 2)
    assert report["camera"]["pitch"] == pytest.approx(15, abs=0.1) and not report["locked"]
    page.until_at_rest()


def test_the_stick_creeps_walks_and_at_its_edge_runs(ferry, phone):
    page, bob = phone(ferry.arena("walker"))

    def speed_of(state):
        return math.hypot(*body_of(state, "player")["velocity"])
    with page.finger("stick") as thumb:
        x, y = thumb.place
        for tilt, speed in [(23, 2.5), (FULL_TILT + 8, 5), (RUNNING_TILT + 2, 10), (3, 0)]:
            thumb.move_to((x, y - tilt))
            bob.state_when(lambda state: abs(speed_of(state) - speed) < 0.2)


def test_a_walker_who_cannot_jump_has_no_button_for_it(ferry, phone):
    page, _ = phone(ferry.arena(player={"controller": "walker", "jump_speed": 0}))
    assert "jump" not in page.until()["targets"]


def test_a_dialog_or_a_cancelled_touch_lets_go_of_the_stick(ferry, phone):
    page, _ = phone(ferry.arena())
    with page.finger("stick") as thumb:
        thumb.move(FULL_TILT, 0)
        page.until(lambda report: own_position(report)[0] > 1)
        page.tap("menu")
        page.until(dialog=True)
        stopped = own_position(page.until_at_rest())
        page.tap("close")
        page.until(dialog=False)
        assert own_position(some_ticks_later(page)) == stopped
    with page.finger("stick") as thumb:
        thumb.move(0, -FULL_TILT)
        page.until(lambda report: own_position(report)[2] > 1)
        page.command("Input.dispatchTouchEvent", type="touchCancel", touchPoints=[])
        page.until_at_rest()
        page.send_fingers(thumb.event("Start"))


def test_from_above_a_pinch_zooms_and_a_drag_turns_the_picture_and_the_stick(ferry, phone):
    yard = ferry.arena(bounds={"min": [-6, -6], "max": [6, 6]}, spawns=[[0, 0, 0], [3, 0, 0]])
    page, _ = phone(yard, bob_plays=True)

    def apart(report):
        (x, y), (to_x, to_y) = (report["targets"][f"mover {name}"] for name in ("Bob", "Ann"))
        return to_x - x, to_y - y
    first = page.until(gliding=False)
    width = apart(first)[0]
    page.pinch(MIDDLE, 1.8)
    page.until(lambda report: apart(report)[0] > 1.6 * width)
    page.choose_in_menu("camera")
    page.until(lambda report: not report["dialog"] and abs(apart(report)[0] - width) <= 2)
    page.swipe((30, 300), 300, 0)
    page.until(lambda report: abs(apart(report)[0]) <= 2 and apart(report)[1] < -20)
    assert {ground_place(report) for report in reports_since(page, first)} == {(3, 0)}
    with page.finger("stick") as thumb:
        thumb.move(0, -FULL_TILT)
        assert ground_place(page.until(lambda report: ground_place(report)[0] > 4))[1] == 0


def test_in_first_person_a_pinch_zooms_and_the_menu_changes_the_view(ferry, phone):
    page, _ = phone(ferry.arena("walker"))
    # The scene's 60 degrees are across the screen, which is its shorter side.
    assert page.until()["camera"]["fov"] == pytest.approx(91.5, abs=0.1)
    page.pinch(MIDDLE, 2)
    assert page.until(lambda report: report["camera"]["fov"] < 55)["camera"]["yaw"] == 0
    page.choose_in_menu("vantage")
    page.until(lambda report: eye(report)[2] < -5)


def test_a_spectator_looks_around_and_flies_by_touch(ferry, phone):
    page, _ = phone(ferry.arena("walker"), bob_plays=True)
    page.choose_in_menu("part")
    page.until(lambda report: "Following Bob" in report["texts"], dialog=False)
    assert "stick" not in page.until()["targets"]
    page.swipe((30, 300), 300, 0)
    page.until(lambda report: eye(report)[0] < -5)
    page.choose_in_menu("fly")
    page.shows("pinch to fly")
    page.pinch(MIDDLE, 2)
    page.until(lambda report: eye(report)[0] > 1)
    page.tap("follow")
    page.until(lambda report: eye(report)[2] < -5 and "Following Bob" in report["texts"])


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_touch_controls_fit_a_phone_and_a_tablet(phone, page_tour, language):
    page, bob = phone("soft-landing", language={"en": "en-US", "zh_cn": "zh-CN"}[language],
                      pixel_ratio=1)
    tour = page_tour(page, language, sizes=("360x640", "640x360", "768x1024"))
    tour.look("phone from above", "stick")
    for scene in ("doorstep", "heave-ho"):
        bob.do("change_scene", scene=scene)
        tour.look(f"phone in {scene}", "jump", scene=scene)
