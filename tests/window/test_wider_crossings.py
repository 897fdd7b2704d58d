"""The wider format in the window: other starts and goals, sums, the new ways to lose, the torch,
and the map."""
import pytest

from support import bridge
from support.classic import at_rest, click_figure
from support.crowds import hidden_figures, label_errors
from support.layout import offers, says
from support.programs import ROOT

FAST = {"FERRY_TICK_RATE": "1000"}
CASES = ROOT / "tests/crossing-cases-wider"


@pytest.fixture
def play(open_window):
    def start(scene, env=FAST, **options):
        window = open_window("--scene", scene, "--practice", env=env, **options)
        at_rest(window, screen="game")
        return window
    return start


def send(window, figures, button="go"):
    """Sends exactly those figures, by clicks."""
    before = at_rest(window, status="playing")
    aboard = {figure for figure, place in enumerate(before["figures"]) if place == "aboard"}
    for figure in [*(aboard - figures), *(figures - aboard)]:
        click_figure(window, figure)
    at_rest(window)
    window.click(button)
    window.until(crossings=before["crossings"] + 1)


def marks(report):
    return len(report.get("goal_arrows", [])), len(report.get("goal_ticks", []))


def torch_height(report):
    (_, top, _, bottom), = report["lit_torches"]
    return bottom - top


def test_passengers_land_by_themselves_only_once_the_boat_is_home_too(ferry, play):
    king, page = 0, 1
    cast = [{"role": "king"}, {"role": "page", "goal": "any"}]
    window = play(ferry.scene(cast=cast, rules=[], boat={"seats": 2, "goal": "near"}))
    assert marks(at_rest(window)) == (1, 1), "the king has yet to arrive, and the boat is home"
    send(window, {king, page})
    report = at_rest(window, boat="far", status="playing")
    assert marks(report) == (1, 1) and "Must end at the near bank" in report["texts"]
    send(window, {page})
    report = window.until(offers("stars 3"), status="won")
    assert report["figures"] == ["far", "near"]
    waits = [old for old in window.out.all if old.get("boat") == "far"]
    assert all(old["figures"][page] == "aboard" for old in waits)
    assert not hidden_figures(at_rest(window)), "the winners on both banks are in view"


def test_figures_that_start_on_three_landings_are_in_view_and_show_their_goals(play):
    ferryman, wolf = 0, 4
    window = play("changing-banks")
    report = at_rest(window)
    assert not hidden_figures(report) and not label_errors(report)
    assert marks(report) == (6, 0) and len(report["goal_signs"]) == 2
    window.point_at(f"figure {wolf}")
    window.until(says("must end on the near bank"))
    send(window, {ferryman}, "go far")
    send(window, {ferryman, wolf}, "go near")
    assert marks(at_rest(window, boat="near")) == (5, 1)


def test_the_usual_goal_has_no_marks(play):
    report = at_rest(play("patient-devils"))
    assert marks(report) == (0, 0) and "goal_signs" not in report


def test_a_figure_wears_its_number_in_a_sum(play):
    texts = at_rest(play(CASES / "river-axe.json", size="360x640"))["texts"]
    assert {"800", "500", "300", "≤800", "≤500", "≤300"} <= set(texts)


def test_each_way_to_lose_has_its_label_and_can_be_undone(ferry, open_window):
    server = ferry.server(tick_rate=1000)
    bob = ferry.player(server, "Bob", "--practice")
    window = open_window(server.address, "--room", "main", settings={"reduced_motion": True})
    for scene, label, trips in [
            ("thieves-and-bags", "Too much!", [("far", {"moss": 1})]),
            ("duelling-ground", "Exactly 2!", [("far", {"knight": 2})]),
            ("patient-devils", "Outnumbered!", [("far", {"priest": 1})]),
            ("four-elopements", "Met in passing!", [("island", {"edith": 1, "flora": 1}),
                                                    ("near", {"edith": 1}),
                                                    ("far", {"emil": 1, "edith": 1})]),
            ("last-light", "The torch is out!", [(to, {"walter": 1})
                                                 for to in ("far", "near", "far")])]:
        bob.do("change_scene", scene=scene)
        for to, load in trips:
            bob.do({"do": "cross", "to": to, "load": load})
        report = at_rest(window, scene=scene, status="lost")
        assert label in report["texts"] and len(report["broken_rules"]) == 1
        assert not label_errors(report)
        window.click("take back")
        report = at_rest(window, status="playing", crossings=len(trips) - 1)
        assert label not in report["texts"] and "broken_rules" not in report


def test_an_arrival_that_is_not_judged_shows_no_danger(play):
    priest, devil = 0, 3
    window = play("patient-devils")
    send(window, {devil, devil + 1})
    send(window, {devil})
    send(window, {devil, priest})
    report = at_rest(window, crossings=3, boat="far", status="playing")
    assert report["far"] == {"devil": 1} and report["aboard"] == {"priest": 1, "devil": 1}
    assert not [text for text in report["texts"] if text.endswith("!")]


def test_a_limit_on_crossings_is_counted_down(ferry, play):
    window = play(ferry.scene(max_cost=1, time_limit=None))
    texts = at_rest(window)["texts"]
    assert texts[texts.index("Crossings left") + 1] == "1"
    send(window, {0, 3})
    texts = at_rest(window, boat="far")["texts"]
    assert texts[texts.index("Crossings left") + 1] == "0" and "Only 0 left" in texts
    window.click("go")
    window.until(says("No crossings left!"), status="lost")


def test_the_torch_burns_down_during_a_trip_and_goes_out_past_its_limit(play):
    walter = 4
    window = play("last-light", env={"FERRY_TICK_RATE": "30"})
    window.click("rules")
    click_figure(window, walter)
    new = torch_height(at_rest(window))
    window.press("g")
    after_13 = torch_height(at_rest(window, cost=13))
    on_the_way = [torch_height(report) for report in window.out.all
                  if report.get("cost") == 13 and report["busy"]]
    assert any(after_13 + 2 < height < new - 2 for height in on_the_way)
    window.press("g")
    report = at_rest(window, cost=26)
    assert torch_height(report) < 0.8 * after_13 and after_13 < 0.8 * new
    assert says("13 minutes · Only 4 left")(report)
    window.press("m")
    window.point_at("you are here")
    window.until(says("There is no way to win."))
    window.press("m", "g")
    assert "lit_torches" not in window.until(offers("take back"), status="lost")
    window.click("take back")
    assert torch_height(at_rest(window, cost=26)) < 0.8 * after_13


def test_a_torch_with_no_limit_burns_down_but_never_goes_out(play):
    window = play("bridge-and-torch", settings={"reduced_motion": True})
    heights = []
    for _ in range(6):
        bridge.send(window, {3})
        heights.append(torch_height(at_rest(window, status="playing")))
    assert heights == sorted(heights, reverse=True) and 0 < heights[-1] < 0.75 * heights[0]


def test_a_game_that_is_won_at_its_start_has_an_end_card(ferry, play):
    window = play(ferry.scene(cast=[{"role": "hermit", "goal": "near"}], rules=[]))
    report = window.until(says("Solved!"), status="won", cost=0)
    assert not hidden_figures(report)
    window.press("m")
    assert len(window.until(offers("you are here"))["map_goals"]) == 1


def test_the_map_has_every_goal_and_arrows_only_on_one_way_trips(ferry, play):
    cast = [{"role": "king"}, {"role": "page", "goal": "any"}]
    window = play(ferry.scene(cast=cast, rules=[]))
    window.press("m")
    report = window.until(offers("you are here"))
    assert len(report["map_goals"]) == 2 and "one_way_trips" not in report

    # The farmer can row to the wolf and the goat, but may not leave them again.
    cast = [{"role": "farmer", "goal": "near"},
            {"role": "wolf", "start": "far", "rows": False},
            {"role": "goat", "start": "far", "goal": "near", "rows": False}]
    rules = [{"victim": "goat", "threat": "wolf", "unless": "farmer"}]
    window = play(ferry.scene(cast=cast, rules=rules, river={"judge": "departure"}), size="360x640")
    window.press("m")
    report = window.until(offers("you are here"))
    assert len(report["one_way_trips"]) == 1 and says("Arrows are one-way")(report)
    assert not report["shortened"]
