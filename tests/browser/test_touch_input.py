"""The page on a phone: taps, swipes and pinches, the safe area and the on-screen keyboard."""
import math

import pytest

from support.browser import link_to
from support.classic import at_rest
from support.frames import assert_draws_little, wakes_for
from support.layout import LANGUAGES, errors_of, offers
from support.pages import join
from support.window import value_beside

UPRIGHT, SIDEWAYS = "360x640", "640x360"
BROWSER_LANGUAGES = {"en": "en-US", "zh_cn": "zh-CN"}
KEYBOARD_HEIGHT = 290


@pytest.fixture
def server(ferry):
    return ferry.server(tick_rate=50)


@pytest.fixture
def phone(ferry, server, open_page):
    """Joins Bob's room on a phone. The arguments are Bob's."""
    def start(*arguments, size=UPRIGHT, **options):
        bob = ferry.player(server, "Bob", "--practice", *arguments)
        page = join(open_page, server, phone=True, size=size, **options)
        page.bob = bob
        page.until(gliding=False)
        return page
    return start


def open_settings(page):
    page.choose_in_menu("settings")
    return page.until(offers("volume"))


def after_input(page):
    """Returns a report of a frame that was drawn after all the input so far."""
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.evaluate("report")


def test_a_button_is_pressed_as_the_finger_lifts_and_nothing_stays_hovered(phone):
    page = phone()
    with page.finger("menu") as finger:
        assert not after_input(page)["dialog"]
        finger.move(-60, 200)
    assert not after_input(page)["dialog"]
    at_rest(page)
    with page.finger("hint"):
        page.until_true("stage.classList.contains('hand')")
    page.until_true("!stage.classList.contains('hand')")
    with page.finger("menu") as finger:
        finger.move(3, 3)
    page.until(dialog=True)


def test_keys_are_named_only_once_one_has_been_pressed(phone):
    page = phone(size="768x1024")
    page.tap("menu")
    assert "F1" not in page.until(offers("help"))["texts"]
    page.press("Down")
    page.until(lambda report: "F1" in report["texts"])


def test_a_swipe_scrolls_without_pressing_and_a_flick_goes_on(phone):
    page = phone(size=SIDEWAYS)
    open_settings(page)
    name, y = "your name", page.place_of("your name")[1]

    def depth(report):
        """How far the field is from the top of the screen, even when it is out of sight."""
        return (report["targets"][name][1] if name in report["targets"]
                else sum(report["scrolled_away"][name][1:]))
    page.swipe(name, 0, -40)
    report = page.until(lambda report: abs(depth(report) - (y - 40)) <= 1)
    assert not report["typing"] and page.evaluate("document.activeElement.type") != "text"
    language = page.place_of("zh")
    y = depth(page.until())
    page.flick(language, 0, -40)
    page.until(lambda report: depth(report) < y - 80)
    assert page.evaluate("document.documentElement.lang") == "en"


def test_a_slider_follows_a_sideways_finger_and_lets_any_other_scroll(phone):
    page = phone(size=SIDEWAYS)
    open_settings(page)
    x, y = page.place_of("volume")
    page.swipe((x, y), 4, -30)
    report = page.until(lambda report: report["targets"].get("volume") != [x, y])
    assert value_beside(report, "Volume") == "100%"
    page.tap("volume")
    page.until(lambda report: value_beside(report, "Volume") == "50%")
    x, y = page.place_of("volume")
    with page.finger((x, y)) as finger:
        finger.move(-30, 0)
        finger.move(20 - finger.place[0], -40)
    report = page.until(lambda report: value_beside(report, "Volume") == "0%")
    assert report["targets"]["volume"] == [x, y]


def test_a_pinch_zooms_and_one_finger_turns_the_camera(phone):
    page = phone("--scene", "solar-system", size=SIDEWAYS)
    page.bob.do("pause")

    def earth():
        """Returns the Earth's distance and direction from the Sun on the screen."""
        after_input(page)
        targets = page.until(status="paused", gliding=False)["targets"]
        right, down = (a - b for a, b in zip(targets["body earth"], targets["body sun"]))
        return math.hypot(right, down), math.atan2(down, right)
    distance, direction = earth()
    page.pinch((200, 180), 1.6)
    zoomed, same_direction = earth()
    assert 1.4 < zoomed / distance < 1.9 and abs(same_direction - direction) < 0.1
    assert not any("Following" in text for text in page.until()["texts"])
    page.swipe((150, 180), 150, 0)
    assert abs(earth()[1] - direction) > 0.2
    assert page.evaluate("[visualViewport.scale, scrollX, scrollY, String(getSelection())]") == [
        1, 0, 0, ""]


def test_a_field_gets_the_focus_as_the_finger_lifts(phone):
    page = phone()
    page.tap("open chat")
    with page.finger("chat"):
        assert not after_input(page)["typing"]
    page.until(focus="chat", typing=True)
    page.insert_text("Hello")
    page.press("Return")
    assert page.bob.event("chat", name="Ann")["text"] == "Hello"


def test_a_field_for_a_number_asks_for_the_keyboard_of_digits(phone):
    page = phone("--scene", "over-the-wall")
    page.tap("numbers")
    page.tap("angle")
    page.until(focus="angle")
    assert page.evaluate("document.activeElement.inputMode") == "decimal"


@pytest.mark.parametrize("slid", [0, 120])
def test_a_tapped_field_stays_in_sight_above_the_keyboard(phone, slid):
    page = phone()
    open_settings(page)
    page.tap("your name")
    page.until(focus="your name", typing=True)
    page.show_keyboard(KEYBOARD_HEIGHT, slid)
    bottom = 640 - KEYBOARD_HEIGHT + slid
    report = page.until(lambda report: "your name" in report["targets"],
                        safe=[0, slid, 360, bottom])
    assert errors_of(report) == []
    field = page.evaluate("document.activeElement.getBoundingClientRect().toJSON()")
    assert slid <= field["top"] and field["bottom"] <= bottom and field["height"] >= 44
    page.press("End")
    page.insert_text("a")
    page.until_true("document.activeElement.value === 'Anna'")
    page.show_keyboard(0)
    page.until(safe=[0, 0, 360, 640])


def test_a_turned_phone_keeps_clear_of_its_notch_and_a_unit_is_a_css_pixel(phone):
    page = phone(size="390x844", pixel_ratio=2)
    page.set_safe_area(top=47, bottom=34)
    assert errors_of(page.until(safe=[0, 47, 390, 810], scale=2)) == []
    page.resize("844x390")
    page.set_safe_area(left=47, right=47, bottom=21)
    assert errors_of(page.until(safe=[47, 0, 797, 369], size=[844, 390], scale=2)) == []
    page.tap("menu")
    assert errors_of(page.until(dialog=True)) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_page_fits_a_phone_either_way_up(server, open_page, page_tour, language):
    page = open_page(server, "/?name=Ann", phone=True, size=SIDEWAYS,
                     language=BROWSER_LANGUAGES[language])
    tour = page_tour(page, language)
    tour.look("phone home", "classic")
    page.tap("classic")
    tour.look("phone game", "menu", screen="game")
    page.tap("menu")
    tour.look("phone menu", "settings", dialog=True)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_problem_fits_a_phone(server, new_page, language):
    page = new_page(phone=True, language=BROWSER_LANGUAGES[language],
                    script="HTMLCanvasElement.prototype.getContext = () => null")
    page.go(link_to(server)).until_true("problem.textContent")
    for size in (UPRIGHT, SIDEWAYS):
        page.resize(size)
        width, height = map(int, size.split("x"))
        page.until_true(f"innerWidth === {width}")
        boxes = page.evaluate("""[...cover.children].filter(part => part.checkVisibility())
            .map(part => part.getBoundingClientRect().toJSON())""")
        assert boxes[-1]["height"] >= 44
        assert all(0 <= box["left"] and box["right"] <= width and 0 <= box["top"]
                   and box["bottom"] <= height for box in boxes)


def test_a_still_page_draws_little_and_wakes_for_a_finger(phone):
    page = phone()
    assert_draws_little(page)
    wakes_for(page, lambda: page.tap("menu"), lambda report: report["dialog"])
