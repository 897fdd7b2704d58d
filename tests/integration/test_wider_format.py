"""The keys of a crossing for starts, goals, sums and judging: in files, and in a room."""
import json

import pytest

from support.crossings import crossing
from support.programs import CASES

WIDER_CASES = CASES.with_name("crossing-cases-wider")
CAST = [{"role": "keeper"}, {"role": "fox", "rows": False}, {"role": "hen", "rows": False}]
FOX_EATS_HEN = {"victim": "hen", "threat": "fox", "unless": "keeper"}


def with_rule(rule, **keys):
    return crossing(CAST, 2, [rule]) | keys


def shown(ferry, scene):
    result = ferry.run("ferryctl", "show", ferry.file(scene))
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


def test_new_keys_at_their_defaults_leave_the_canonical_form_alone(ferry):
    spelt_out = crossing([{**role, "start": "near", "goal": "far"} for role in CAST], 2,
                         [FOX_EATS_HEN | {"where": ["boat", "far", "near"], "says": ""}],
                         start="near", goal="any")
    spelt_out |= {"river": {"judge": "both", "judge_passing": False}, "max_cost": None}
    assert shown(ferry, spelt_out) == shown(ferry, with_rule(FOX_EATS_HEN))
    assert (shown(ferry, with_rule(FOX_EATS_HEN | {"where": ["near", "far"]}))
            == shown(ferry, with_rule(FOX_EATS_HEN | {"in_boat": False})))


@pytest.mark.parametrize("path", sorted(WIDER_CASES.glob("[a-z]*.json")), ids=lambda p: p.stem)
def test_what_show_prints_is_the_same_puzzle(ferry, path):
    again = shown(ferry, path.read_bytes())
    assert shown(ferry, again) == again
    answers = [ferry.run("ferryctl", "solve", "--json", file).stdout
               for file in (path, ferry.file(again))]
    assert answers[0] == answers[1] != ""


def test_a_sum_may_be_written_loosely(ferry):
    loose = {" Sum": {"FOX ": "2", "hen": -1.0, "keeper": 0}, "At_Most": "1", "where": "Far "}
    assert shown(ferry, with_rule(loose))["rules"] == [
        {"sum": {"fox": 2, "hen": -1}, "at_most": 1, "unless": [], "where": ["far"], "outcome": ""}]


@pytest.mark.parametrize("scene, message", [
    (with_rule({"sum": {"fox": 1}}), 'rules[0]: found none of "at_most", "at_least" and "not"'),
    (with_rule({"sum": {"foxx": 1}, "not": 1}), 'sum.foxx: found an unknown key; did you mean'),
    (with_rule({"sum": {"fox": 1, "Fox": 2}, "not": 1}), "sum.Fox: found this key repeated"),
    (with_rule({"sum": {"fox": 0.5}, "not": 1}), "sum.fox: found 0.5, expected a whole number"),
    (with_rule({"sum": ["fox"], "not": 1}), "expected roles with their numbers"),
    (with_rule({"sum": {"fox": 1}, "not": 1, "victim": "hen"}), "rules[0].victim: found"),
    (with_rule({"sum": {"fox": 1}, "not": 1, "when": []}), "rules[0].when: found"),
    (with_rule({"sum": {"fox": 1}, "not": 1, "when": "hen", "unless": "hen"}), "no other part"),
    (with_rule(FOX_EATS_HEN | {"at_most": 1}), '"at_most" goes with "sum"'),
    (with_rule(FOX_EATS_HEN | {"where": "far", "in_boat": True}), "rules[0].in_boat: found"),
    (with_rule(FOX_EATS_HEN | {"where": []}), "expected a place, or a list of places"),
    (with_rule(FOX_EATS_HEN | {"where": "island"}), "this river has no island"),
    (crossing([{"role": "fox", "goal": "island"}], 1), "cast[0].goal: found"),
    (crossing(CAST, 2, start="any"), "boat.start: found"),
    (with_rule(FOX_EATS_HEN, river={"judge": "arrival"}), "river.judge: found"),
    (with_rule(FOX_EATS_HEN, max_cost=0), "max_cost: found 0"),
])
def test_a_wrong_key_is_named(ferry, scene, message):
    result = ferry.run("ferryctl", "check", ferry.file(scene))
    assert result.returncode == 1 and message in result.stderr


def player_of(ferry, scene):
    return ferry.player(ferry.server(), "Ann", "--practice", "--scene", ferry.file(scene))


def test_a_loss_in_passing_stops_the_boat_and_can_be_undone(ferry):
    cast = [{"role": "keeper"}, {"role": "fox", "start": "island"}, {"role": "hen"}]
    ann = player_of(ferry, crossing(cast, 2, [FOX_EATS_HEN])
                    | {"river": {"island": True, "judge_passing": True}})
    state = ann.after("cross", load={"hen": 1}, to="far")
    assert (state["status"], state["boat"], state["broken"]) == (
        "lost", "river", {"rule": 0, "place": "island"})
    assert ann.after("undo")["status"] == "playing"
    assert ann.after("cross", load={"hen": 1, "keeper": 1}, to="far")["status"] == "playing"


def test_hints_know_what_is_left_of_the_limit_on_the_cost(ferry):
    ann = player_of(ferry, (WIDER_CASES / "torch-17.json").read_bytes())
    ann.do("cross", load={"walker-1": 1, "walker-10": 1})
    hint = ann.ask("hint")
    assert (hint["move"], hint["undo"], hint["cost_left"]) == (None, 1, 17)
    assert "after which you cannot win" in ann.ask("map")["message"]
    state = ann.after("cross", load={"walker-10": 1})
    assert (state["status"], state["cost"], state["over_max_cost"]) == ("lost", 20, True)
    assert "broken" not in state and ann.ask("review")["astray"] == 1


def test_a_trip_that_cannot_be_reversed_is_one_way_on_the_map(ferry):
    cast = [{"role": "keeper"}, {"role": "fox", "start": "far", "goal": "near", "rows": False},
            {"role": "hen", "start": "far", "rows": False}]
    ann = player_of(ferry, crossing(cast, 2, [FOX_EATS_HEN]) | {"river": {"judge": "departure"}})
    assert [edge for edge in ann.ask("map")["edges"] if edge.get("one_way")] == [
        {"from": 0, "to": 1, "one_way": True, "load": {"keeper": 1}, "cost": 1}]
    ann.do("cross", load={"keeper": 1})
    assert ann.after("cross", load={"keeper": 1})["broken"] == {"rule": 0, "place": "far"}


def test_a_game_is_won_only_once_the_boat_is_home_and_empty(ferry):
    cast = [{"role": "keeper", "goal": "any"}, {"role": "hen", "rows": False}]
    ann = player_of(ferry, crossing(cast, 2, goal="near"))
    assert ann.after("cross", load={"keeper": 1, "hen": 1})["status"] == "playing"
    ann.move("land", role="hen")
    ann.move("sail")
    assert ann.state()["status"] == "playing"
    ann.move("land", role="keeper")
    assert ann.state()["status"] == "won"
