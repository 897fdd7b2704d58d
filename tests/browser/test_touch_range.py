"""Aiming, looking and picking in an emulated phone, by touch alone."""
import math

from support.aiming import OVER_THE_WALL, launched, shown_aim
from support.layout import errors_of

# A drag beside the grips changes the launch velocity by this much for each point, in m/s.
DRAG_GAIN = 10 / 250
GRASS = (250, 420)


def play(ferry, open_page, scene):
    server = ferry.server()
    page = open_page(server, f"/s/{scene}?name=Ann", phone=True, size="360x640")
    page.until(screen="game", busy=False, gliding=False)
    return page


def velocity(speed, angle):
    return speed * math.cos(math.radians(angle)), speed * math.sin(math.radians(angle))


def drag_aim_to(page, speed, angle):
    before = shown_aim(page.until(shown_aim))
    (ahead, up), (to_ahead, to_up) = velocity(*before[:2]), velocity(speed, angle)
    page.swipe(GRASS, (to_ahead - ahead) / DRAG_GAIN, (up - to_up) / DRAG_GAIN)
    page.until(lambda report: shown_aim(report) == (speed, angle, 0))


def arrow_length(report):
    return math.dist(report["targets"]["aim"], report["targets"]["turn"])


def test_a_target_level_is_won_by_touch(ferry, open_page):
    page = play(ferry, open_page, "over-the-wall")
    page.shows("Drag to aim, then tap Launch")
    for number, (speed, angle) in enumerate(OVER_THE_WALL, 1):
        drag_aim_to(page, speed, angle)
        page.tap("launch")
        launched(page, number)
    page.until(lambda report: "next" in report["targets"], status="won", shots_fired=3)


def test_a_finger_turns_the_launcher_and_a_pinch_zooms_without_aiming(ferry, open_page):
    page = play(ferry, open_page, "castle-siege")
    page.swipe("turn", 30, 30)
    report = page.until(lambda report: (shown_aim(report) or [0] * 3)[2] > 5)
    page.tap("launch")
    shot = launched(page, 1)
    aim = shot["speed"], shot["angle"], shot["yaw"]
    assert aim[:2] == (14, 45) and aim[2] > 5

    before = arrow_length(page.until(gliding=False))
    page.pinch(GRASS, 0.5)
    report = page.until(lambda report: arrow_length(report) < 0.7 * before, gliding=False)
    assert shown_aim(report) == aim


def test_the_typed_aim_stays_above_the_keyboard(ferry, open_page):
    page = play(ferry, open_page, "over-the-wall")
    page.tap("numbers")
    page.tap("angle")
    page.until(typing=True, focus="angle")
    page.press("ctrl+a", *"６２，５度")
    # An on-screen keyboard takes about this much of the page.
    page.resize("360x340")
    report = page.until(lambda report: "angle" in report["targets"], size=[360, 340])
    assert not errors_of(report)
    page.resize("640x170")
    page.until(lambda report: 22 <= report["targets"].get("angle", [0, 0])[1]
               <= report["targets"]["launch"][1] - 44, size=[640, 170], focus="angle")
    page.tap("launch")
    assert launched(page, 1)["angle"] == 62.5


def test_a_tap_picks_a_planet_and_a_drag_looks_around(ferry, open_page):
    page = play(ferry, open_page, "solar-system")
    page.tap("more")
    page.tap("speed 0")
    page.tap("close more")
    before = page.until(lambda report: "speed 0" not in report["targets"], time_scale=0,
                        gliding=False)["targets"]["body neptune"]
    page.swipe(GRASS, -150, 0)
    page.until(lambda report: math.dist(report["targets"].get("body neptune", before), before) > 40,
               gliding=False)
    page.tap("body jupiter")
    page.shows("Following Jupiter")


def test_a_tap_picks_a_shape_and_a_finger_moves_it(ferry, open_page):
    page = play(ferry, open_page, "transforms")
    page.tap("node child")
    page.shows("Move the child")
    page.swipe("child position y", 60, 0)
    page.until(lambda report: report["nodes"][1]["position"][1] > 1.5)
