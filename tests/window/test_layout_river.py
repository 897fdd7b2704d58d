"""The river at every size: each setting, the largest casts, each kind of loss and the map."""
import pytest

from support.classic import at_rest, click_figure
from support.crowds import (COUPLES, TRAVELLERS, TWO_CROWDS, hidden_figures, label_errors,
                            least_spacing, places_of)
from support.layout import LANGUAGES, SIZES, errors_of

PHONE, PHONE_ON_ITS_SIDE, TABLET = SIZES[:3]
FAST = {"FERRY_TICK_RATE": "500"}


@pytest.fixture
def river_tour(tour):
    """Opens a scene, and returns its window and a function that checks it at every size."""
    def start(language, scene, is_all_in_view=True):
        trip = tour(language, "--scene", scene, "--practice", env=FAST)
        at_rest(trip.window, screen="game")

        def look(name, target="figure 0", **fields):
            def is_still(report):
                if report["busy"] or report["gliding"]:
                    return False
                # The end of a game is shown from close by, where it happens.
                is_whole = is_all_in_view and report["status"] == "playing"
                hidden = hidden_figures(report) if is_whole else []
                if found := label_errors(report) + [f"hidden: {area}" for area in hidden]:
                    trip.faults[f"{name} at {report['size']}, in the scene"] = found
                return True
            trip.look(name, target, is_still, **fields)
        return trip.window, look
    return start


def board(window, *figures):
    for figure in figures:
        click_figure(window, figure)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_classic_its_map_and_its_loss(river_tour, language):
    window, look = river_tour(language, "priests-and-devils")
    look("classic")
    board(window, 0, 3)
    window.press("g")
    at_rest(window, crossings=1)
    window.press("m")
    look("map", "you are here")
    window.press("m")
    window.until(lambda report: "you are here" not in report["targets"])
    board(window, 0)
    window.press("g")
    look("outnumbered", "restart", status="lost")


@pytest.mark.parametrize("language, scene, figures, key", [
    ("en", "couples-and-island", (1, 3), "i"), ("zh_cn", "couples-and-island", (1, 3), "i"),
    ("en", "long-bridge", (0, 1), "g"), ("zh_cn", "long-bridge", (0, 1), "g"),
    ("en", "ten-priests", (10, 11), "g")])
def test_a_setting_after_one_crossing(river_tour, language, scene, figures, key):
    window, look = river_tour(language, scene)
    board(window, *figures)
    window.press(key)
    at_rest(window, crossings=1)
    board(window, figures[0])
    look(scene)


@pytest.mark.parametrize("language, scene, rower, trips", [
    ("en", "changing-banks", 0, 0), ("zh_cn", "borrowed-boat", 2, 0),
    ("zh_cn", "thieves-and-bags", 0, 1), ("en", "last-light", 4, 3)])
def test_goals_sums_and_limits_and_their_losses(river_tour, language, scene, rower, trips):
    window, look = river_tour(language, scene)
    board(window, rower)
    look(scene)
    for made in range(trips):
        at_rest(window, crossings=made)
        window.press("g")
    if trips:
        look(f"{scene} lost", "restart", status="lost")


@pytest.mark.parametrize("name, keys, language", [
    ("two crowds", TWO_CROWDS, "en"), ("travellers", TRAVELLERS, "en"),
    ("couples", COUPLES, "zh_cn")])
def test_forty_figures(ferry, river_tour, name, keys, language):
    window, look = river_tour(language, ferry.scene(**keys), is_all_in_view=keys is not COUPLES)
    board(window, 0, 20)
    window.click("rules")
    look(name)


def test_the_wolf_leaps_on_the_goat_before_any_card_appears(river_tour):
    farmer, wolf, goat, cabbage = range(4)
    window, look = river_tour("en", "wolf-goat-cabbage")
    board(window, farmer, cabbage)
    window.press("g")
    look("wolf", "restart", status="lost")
    lost = [report for report in window.out.all if report.get("status") == "lost"]
    acted = [report for report in lost if "restart" not in report["targets"]]
    assert acted == lost[:len(acted)] and all(report["gliding"] for report in acted)
    assert len({tuple(report["targets"][f"figure {wolf}"]) for report in acted}) > 1


def test_a_loss_is_over_at_once_under_reduced_motion(open_window):
    window = open_window("--scene", "priests-and-devils", size="800x600", env=FAST,
                         settings={"reduced_motion": True})
    at_rest(window, screen="game")
    board(window, 0)
    window.press("g")
    assert "restart" in window.out.next(lambda report: report.get("status") == "lost")["targets"]


@pytest.mark.parametrize("size, least_width", [(PHONE, 44), (TABLET, 90)])
def test_on_an_upright_screen_the_river_runs_across_and_the_figures_are_large(
        open_window, size, least_width):
    window = open_window("--scene", "priests-and-devils", size=size, env=FAST)
    report = at_rest(window, screen="game")
    assert min(right - left for left, _, right, _ in report["figure_areas"]) >= least_width
    assert least_spacing(report) >= 44 and not hidden_figures(report)
    board(window, 3, 4)
    window.click("go")
    at_rest(window, crossings=1)
    board(window, 3)
    report = at_rest(window)
    heights = [y for _, y in places_of(report)]
    assert heights[3] < heights[4] < min(heights[:3] + heights[5:])
    assert min(heights[:3]) - heights[3] > report["size"][1] / 4
    assert not errors_of(report) and not hidden_figures(report)


@pytest.mark.parametrize("scene", ["priests-and-devils", "wolf-goat-cabbage"])
def test_on_a_phone_on_its_side_the_first_puzzles_leave_space_for_a_finger(open_window, scene):
    window = open_window("--scene", scene, size=PHONE_ON_ITS_SIDE)
    report = at_rest(window, screen="game")
    assert least_spacing(report) >= 44 and not hidden_figures(report)


def test_the_picture_waits_for_the_crossing_before_it_glides_into_freed_space(open_window):
    farmer, wolf, goat, cabbage = range(4)
    window = open_window("--scene", "wolf-goat-cabbage", size=PHONE_ON_ITS_SIDE, env=FAST)
    before = at_rest(window, screen="game")
    board(window, farmer, goat)
    waiting = places_of(at_rest(window))
    assert all(waiting[figure] == places_of(before)[figure] for figure in (wolf, cabbage))
    window.click("go")
    after = at_rest(window, crossings=1)
    assert least_spacing(after) > least_spacing(before)
    assert len({tuple(report["targets"][f"figure {wolf}"]) for report in window.out.all
                if report.get("gliding") and report["aboard"]}) > 1
