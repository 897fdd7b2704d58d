"""River crossings on a phone, by touch alone."""
import pytest

from support.classic import FIGURES, at_rest, load_by_clicks
from support.crowds import COUPLES_IN_A_SMALL_BOAT, TWO_CROWDS, least_spacing, places_of
from support.programs import SOLUTION


@pytest.fixture
def phone(ferry, open_page):
    def join(scene):
        server = ferry.server()
        ferry.player(server, "Bob", "--practice", "--scene", scene)
        page = open_page(server, "/r/main?name=Ann", phone=True, size="360x640")
        at_rest(page, screen="game")
        return page
    return join


def test_the_classic_is_won_by_taps_and_drags(phone):
    page = phone("priests-and-devils")
    page.shows("Tap a figure to take it along")
    priest, devil = FIGURES["priest"][0], FIGURES["devil"][0]
    home = page.place_of(f"figure {priest}")
    page.drag_finger(f"figure {priest}", "boat")
    at_rest(page, aboard={"priest": 1})
    page.drag_finger(f"figure {priest}", home)
    at_rest(page, aboard={})
    page.drag_finger(f"figure {devil}", "boat")
    at_rest(page, aboard={"devil": 1})
    for turn, move in enumerate(SOLUTION):
        at_rest(page, crossings=turn)
        load_by_clicks(page, move["load"])
        at_rest(page)
        if turn == 2:
            page.swipe("boat", 0, -80)
        else:
            page.tap(["go", "boat"][turn % 2])
    assert page.until(status="won")["crossings"] == len(SOLUTION)


def test_forty_figures_are_two_groups_and_each_tap_boards_one(ferry, phone):
    page = phone(ferry.scene(**TWO_CROWDS))
    report = at_rest(page)
    assert report["texts"].count("×20") == 2 and least_spacing(report) >= 44
    assert len(places_of(report)) == 40
    for _ in range(3):
        page.tap(report["targets"]["figure 39"])
    assert {"×20", "×17"} <= set(at_rest(page, aboard={"devil": 3})["texts"])
    page.tap("figure 19")
    at_rest(page, aboard={"priest": 1, "devil": 3})


def test_any_of_forty_different_figures_is_picked_and_a_pinch_brings_them_closer(ferry, phone):
    page = phone(ferry.scene(**COUPLES_IN_A_SMALL_BOAT))
    unfolded = page.until(lambda report: not report["gliding"] and least_spacing(report) >= 44)
    page.tap("rules")
    page.until(lambda report: report["cards"] != unfolded["cards"])
    assert least_spacing(at_rest(page)) >= 44
    for figure in (0, 39, 21):
        page.tap(f"figure {figure}")
        page.until(lambda report: report["figures"][figure] == "aboard")
        before = at_rest(page)
    page.pinch("figure 20", 2)
    zoomed = page.until(lambda report: least_spacing(report) >= 1.8 * least_spacing(before))
    assert zoomed["figures"] == before["figures"]
    # Nobody stands where a passenger stood, so a drag from there moves the picture.
    (x, y), (next_x, _) = places_of(zoomed)[20], places_of(zoomed)[22]
    page.swipe(((x + next_x) / 2, y), 0, 50)
    page.until(lambda report: places_of(report)[20][1] > y + 30)
    page.tap("figure 20")
    page.until(lambda report: report["figures"][20] == "aboard")
