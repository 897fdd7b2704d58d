"""Every feature of a crossing in the window: figures, name tags, islands, bridges and crowds."""
import pytest

from support.crowds import (COUPLES, TWO_CROWDS, hidden_figures, label_errors, least_spacing,
                            places_of)
from support.window import listed_scenes


def at_rest(window, **fields):
    return window.until(screen="game", busy=False, gliding=False, **fields)


def click_figures(window, *figures):
    for figure in figures:
        before = at_rest(window)["figures"]
        window.click(f"figure {figure}")
        after = window.until(lambda report: report["figures"] != before)["figures"]
        assert [each for each, place in enumerate(after) if place != before[each]] == [figure]
    return at_rest(window)


@pytest.fixture
def play(ferry, open_window):
    def start(scene, size="800x600"):
        window = open_window(ferry.server(tick_rate=500).address, "--room", "main",
                             "--scene", scene, size=size)
        at_rest(window)
        return window
    return start


def test_wolf_goat_and_cabbage_is_won_by_clicking(play):
    farmer, wolf, goat, cabbage = range(4)
    window = play("wolf-goat-cabbage")
    assert "Add someone who has an oar" in click_figures(window, goat)["texts"]
    trips = [[farmer], [goat], [wolf], [wolf, goat], [goat, cabbage], [cabbage], [goat]]
    for done, figures in enumerate(trips, 1):
        click_figures(window, *figures)
        window.click("boat")
        at_rest(window, crossings=done)
    window.shows("Everyone reached the far bank in 7 crossings.")


def test_a_landing_is_chosen_by_its_button_or_its_key_and_a_loss_is_cleared(play):
    adam, anna, bella = 0, 1, 3
    window = play("couples-and-island")
    report = click_figures(window, anna, bella)
    assert {"Adam", "Dora", "A", "D"} <= set(report["texts"])
    assert {"go island", "go far"} <= set(report["targets"]) and "go near" not in report["targets"]
    window.click("go island")
    at_rest(window, boat="island")
    assert click_figures(window, bella)["island"] == {"bella": 1}
    window.press("n")
    at_rest(window, boat="near")
    click_figures(window, anna, adam)
    window.press("f")
    window.shows("Left alone!")
    window.shows("On the near bank, Ben, Carl and Dan were with Anna without Adam.")
    window.press("r")
    assert "Left alone!" not in at_rest(window, status="playing")["texts"]


def test_the_gauge_adds_up_the_load(ferry, play):
    cast = [{"role": "ox", "weight": 70, "pace": 9}, {"role": "hen", "weight": 3, "pace": 2}]
    window = play(ferry.scene(cast=cast, rules=[], setting="bridge",
                              boat={"seats": 2, "max_weight": 75, "min_crew": 2}))
    assert {"70", "9", "3", "2"} <= set(at_rest(window)["texts"])
    assert ("1 of 2 places · Weight 3 of 75 · 2 minutes · At least 2 must go"
            in click_figures(window, 1)["texts"])
    assert "2 of 2 places · Weight 73 of 75 · 9 minutes" in click_figures(window, 0)["texts"]
    window.click("boat")
    at_rest(window, boat="far", cost=9)


def test_each_of_forty_is_boarded_by_a_click_where_it_is_drawn(ferry, play):
    window = play(ferry.scene(**COUPLES))
    window.click("rules")
    report = window.until(lambda report: not report["gliding"] and least_spacing(report) > 25)
    assert {role["role"][:2] for role in COUPLES["cast"]} <= {text[:2] for text in report["texts"]}
    for figure, place in enumerate(places_of(report)):
        window.display.run("xdotool", "mousemove", *place, "click", "--delay", 0, 1)
        report = window.until(lambda report: len(report["aboard"]) > figure, busy=False)
        assert report["figures"] == ["aboard"] * (figure + 1) + ["near"] * (39 - figure)
    assert click_figures(window, 20)["near"] == {"褚先生": 1}


def test_the_arrows_reach_each_of_forty(ferry, play):
    window = play(ferry.scene(**COUPLES))
    tags = [None]

    def tag(report):
        return next((text for text in report["texts"] if text.endswith("· board")), tags[-1])
    for keys in (["Right"], ["Right"] * 8, ["Right"] * 12, ["Right"] * 20, ["Down"], ["Up"]):
        with window.in_one_frame():
            window.press("--delay", 0, *keys)
        tags.append(tag(window.until(lambda report: tag(report) != tags[-1])))
    # The selection returns after 40 steps but not after 8 or 20, so its cycle is 40 long.
    first, after_8, after_20, after_40 = tags[1:5]
    assert first == after_40 and first not in (after_8, after_20)


def test_rules_too_long_for_their_card_scroll(ferry, play):
    window = play(ferry.scene(**COUPLES), size="640x360")

    def shows_goal(report):
        return any(area[4].startswith("Take all") for area in report["text_areas"])
    assert shows_goal(at_rest(window))
    window.press("--delay", 0, *["Page_Down"] * 20)
    window.until(lambda report: not shows_goal(report))


def test_keys_board_one_of_a_group_at_a_time_and_a_hint_counts_them(ferry, play):
    window = play(ferry.scene(**TWO_CROWDS), size="640x360")
    assert at_rest(window)["texts"].count("×20") == 2
    window.press("Left", "space")
    at_rest(window, aboard={"devil": 1})
    window.press("space")
    assert "×18" in at_rest(window, aboard={"devil": 2})["texts"]
    window.press("g")
    at_rest(window, boat="far")
    window.press("h")
    window.shows("Off")


def drag_to(window, start, end):
    (x, y), (to_x, to_y) = window.place_of(start), window.place_of(end)
    window.drag(start, to_x - x, to_y - y)


def test_a_dragged_figure_is_put_back_if_a_teammate_sails(ferry, open_window):
    server = ferry.server()
    bob = ferry.player(server, "Bob", "--practice")
    window = open_window(server.address, "--room", "main", size="800x600")
    at_rest(window)
    bob.do("board", figure=5)
    home = at_rest(window, aboard={"devil": 1})["targets"]["figure 0"]
    window.point_at("figure 0")
    window.display.run("xdotool", "mousedown", 1, "mousemove", *window.place_of("boat"))
    window.until(lambda report: report["targets"]["figure 0"][0] < home[0] - 50)
    bob.do("sail")
    report = window.until(lambda report: abs(report["targets"]["figure 0"][0] - home[0]) < 25,
                          crossings=1)
    assert report["figures"][0] == "near"


def test_the_mouse_drags_figures_and_the_boat(play):
    window = play("priests-and-devils")
    home = at_rest(window)["targets"]["figure 4"]
    window.drag("figure 5", 0, -60)
    drag_to(window, "figure 4", "boat")
    assert at_rest(window, aboard={"devil": 1})["figures"].index("aboard") == 4
    drag_to(window, "figure 4", home)
    at_rest(window, aboard={})
    click_figures(window, 3)
    window.drag("boat", -120, 0)
    at_rest(window, boat="far")


def test_the_wheel_zooms_in_about_the_pointer_and_out_again(ferry, play):
    window = play(ferry.scene(**COUPLES))
    before = at_rest(window)
    window.wheel_up("figure 20", 4)
    window.until(lambda report: least_spacing(report) > 1.6 * least_spacing(before))
    assert click_figures(window, 20)["aboard"] == {"褚先生": 1}
    window.wheel_down(before["targets"]["figure 20"], 20)
    window.until(lambda report: least_spacing(report) <= least_spacing(before) + 1)


def test_every_shipped_crossing_stands_clear_of_the_cards(ferry, play):
    crossings = [scene["id"] for scene in listed_scenes(ferry) if scene.get("kind") == "crossing"]
    assert len(crossings) >= 14
    window = play(crossings[0], size="360x640")
    for scene in crossings:
        if scene != crossings[0]:
            window.choose_scene(scene)
        report = at_rest(window, scene=scene, dialog=False)
        assert not hidden_figures(report) and not label_errors(report), scene
