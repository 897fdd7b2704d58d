"""Every feature of a crossing in the window: figures, name tags, islands, bridges and crowds."""
import math
from itertools import combinations

import pytest

from support.window import listed_scenes

SURNAMES = "赵钱孙李周吴郑王冯陈褚卫蒋沈韩杨朱秦尤许"
COUPLES = {
    "cast": [{"role": name + title} for name in SURNAMES for title in ("先生", "太太")],
    "rules": [{"victim": f"{name}太太", "unless": f"{name}先生",
               "threat": [f"{other}先生" for other in SURNAMES if other != name]}
              for name in SURNAMES],
    "boat": {"seats": 40}, "river": {"island": True}, "time_limit": None}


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
    assert "Needs a rower" in click_figures(window, goat)["texts"]
    trips = [[farmer], [goat], [wolf], [wolf, goat], [goat, cabbage], [cabbage], [goat]]
    for done, figures in enumerate(trips, 1):
        click_figures(window, *figures)
        window.click("boat")
        at_rest(window, crossings=done)
    assert "Everyone reached the far bank in 7 crossings." in window.until(status="won")["texts"]


def test_a_landing_is_chosen_by_its_sign_or_its_key_and_a_loss_is_cleared(play):
    adam, anna, bella = 0, 1, 3
    window = play("couples-and-island")
    report = click_figures(window, anna, bella)
    assert {"Adam", "Dora", "A", "D"} <= set(report["texts"])
    assert {"to island", "to far"} <= set(report["targets"]) and "to near" not in report["targets"]
    window.click("to island")
    at_rest(window, boat="island")
    assert click_figures(window, bella)["island"] == {"bella": 1}
    window.press("n")
    at_rest(window, boat="near")
    click_figures(window, anna, adam)
    window.press("f")
    lost = window.shows("Left unguarded!")
    assert any(text.startswith("On the near bank, Ben, Carl and Dan were with Anna without Adam.")
               for text in lost["texts"])
    window.press("r")
    assert "Left unguarded!" not in at_rest(window, status="playing")["texts"]


def test_the_gauge_adds_up_the_load(ferry, play):
    cast = [{"role": "ox", "weight": 70, "pace": 9}, {"role": "hen", "weight": 3, "pace": 2}]
    window = play(ferry.scene(cast=cast, rules=[], setting="bridge",
                              boat={"seats": 2, "max_weight": 75, "min_crew": 2}))
    assert {"70", "9", "3", "2"} <= set(at_rest(window)["texts"])
    assert ("1 of 2 places · Weight 3 of 75 · Costs 2 · Needs a crew of 2"
            in click_figures(window, 1)["texts"])
    assert "2 of 2 places · Weight 73 of 75 · Costs 9" in click_figures(window, 0)["texts"]
    window.click("boat")
    at_rest(window, boat="far", cost=9)


def test_each_of_forty_is_boarded_by_a_click_where_it_is_drawn(ferry, play):
    window = play(ferry.scene(**COUPLES))
    report = at_rest(window)
    assert {role["role"][:2] for role in COUPLES["cast"]} <= set(report["texts"])
    places = [report["targets"][f"figure {figure}"] for figure in range(40)]
    assert min(math.dist(*pair) for pair in combinations(places, 2)) > 15
    for figure, place in enumerate(places):
        window.display.run("xdotool", "mousemove", *place, "click", "--delay", 0, 1)
        report = window.until(lambda report: len(report["aboard"]) > figure, busy=False)
        assert report["figures"] == ["aboard"] * (figure + 1) + ["near"] * (39 - figure)
    assert click_figures(window, 20)["near"] == {"褚先生": 1}


def test_the_arrows_reach_each_of_forty(ferry, play):
    window = play(ferry.scene(**COUPLES))
    tags = [None]

    def tag(report):
        return next((text for text in report["texts"] if text.endswith("· board")), tags[-1])
    for keys in (["Right"], ["Right"] * 8, ["Right"] * 12, ["Right"] * 20, ["Up"], ["Down"]):
        with window.in_one_frame():
            window.press("--delay", 0, *keys)
        tags.append(tag(window.until(lambda report: tag(report) != tags[-1])))
    # The selection returns after 40 steps but not after 8 or 20, so its cycle is 40 long.
    first, after_8, after_20, after_40 = tags[1:5]
    assert first == after_40 and first not in (after_8, after_20)


def test_rules_too_long_for_their_card_scroll(ferry, play):
    cast = [{"role": f"a traveller from a long way off, number {pace}", "pace": pace}
            for pace in range(1, 41)]
    window = play(ferry.scene(cast=cast, rules=[]))
    assert any(text.startswith("Take everyone") for text in at_rest(window)["texts"])
    window.press("--delay", 0, *["Page_Down"] * 20)
    window.until(lambda report: not any(text.startswith("Take") for text in report["texts"]))


def test_every_shipped_crossing_stands_clear_of_the_cards(ferry, play):
    window = play("priests-and-devils")
    crossings = [scene["id"] for scene in listed_scenes(ferry) if scene.get("kind") == "crossing"]
    assert len(crossings) >= 14
    for scene in crossings[1:]:
        window.choose_scene(scene)
        report = at_rest(window, scene=scene)
        targets = report["targets"]
        for figure in range(len(report["figures"])):
            x, y = targets[f"figure {figure}"]
            assert 400 < x < 790 and targets["leave"][1] + 30 < y < targets["feed"][1] - 45, scene
