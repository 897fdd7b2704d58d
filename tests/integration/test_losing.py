"""Every way to lose by the rules, each with its cause. The clock has a file of its own."""
import pytest

from support.programs import CASES, cross


def cause(player):
    state = player.state()
    assert (state["status"], state["busy"]) == ("lost", False)
    return state["broken"]["place"], state["boat"], state["crossings"], state["ending"]


def test_the_bank_left_behind_is_checked_when_the_boat_leaves(ferry):
    ann = ferry.player(ferry.server(), "Ann", "--practice")
    ann.move("board", role="priest")
    assert ann.state()["status"] == "playing", "a docked boat's passengers count with its bank"
    ann.do("sail")
    assert cause(ann) == ("near", "river", 1, "On the near bank, 3 devils outnumbered 2 priests. "
                                              "The devils have had their supper.")


def big_boat(ferry, in_boat):
    """A priest and two devils can sail, and leave the near bank safe."""
    rule = {"victim": "priest", "outnumbered_by": "devil", "in_boat": in_boat}
    scene = ferry.scene(boat={"seats": 3}, rules=[rule])
    return ferry.player(ferry.server(), "Ann", "--practice", "--scene", scene)


def test_the_boat_is_checked_when_it_leaves(ferry):
    ann = big_boat(ferry, in_boat=True)
    ann.do(cross("far", priests=1, devils=2))
    assert cause(ann) == ("aboard", "river", 1, "In the boat, 2 devils outnumbered 1 priest.")


def test_a_rule_that_spares_the_boat_breaks_on_the_bank_reached(ferry):
    ann = big_boat(ferry, in_boat=False)
    ann.do(cross("far", priests=1, devils=2))
    assert cause(ann) == ("far", "far", 1,
                          "On the far bank, counting the boat, 2 devils outnumbered 1 priest.")


def test_the_false_win_in_nine_crossings_is_lost_as_the_third_docks(ferry):
    ann = ferry.player(ferry.server(), "Ann", "--practice")
    for move in cross("far", devils=2), cross("near", devils=1), cross("far", 1, 1):
        ann.do(move)
    under_way = ann.events("state")[-2]
    assert (under_way["status"], under_way["boat"]) == ("playing", "river")
    place, boat, crossings, ending = cause(ann)
    assert (place, boat, crossings) == ("far", "far", 3)
    assert ending.startswith("On the far bank, counting the boat, 2 devils outnumbered 1 priest.")


@pytest.mark.parametrize("taken, rule, ending", [
    ("cabbage", 0, "On the near bank, the wolf was with the goat without the farmer."),
    ("wolf", 1, "On the near bank, the goat was with the cabbage without the farmer."),
])
def test_the_rule_that_broke_is_the_one_named(ferry, taken, rule, ending):
    ann = ferry.player(ferry.server(), "Ann", "--scene", CASES / "wolf-goat-cabbage.json")
    ann.do("cross", load={"farmer": 1, taken: 1})
    assert cause(ann) == ("near", "river", 1, ending)
    assert ann.state()["broken"]["rule"] == rule


def test_a_puzzle_can_be_lost_at_the_start(ferry):
    ann = ferry.player(ferry.server(), "Ann", "--scene", CASES / "priests-2-devils-3.json")
    assert ann.first_state["status"] == "lost"
    assert cause(ann) == ("near", "near", 0, "On the near bank, 3 devils outnumbered 2 priests.")


def test_a_latecomer_sees_the_loss_and_a_restart_clears_it(ferry):
    server = ferry.server()
    ann = ferry.player(server, "Ann", "--practice")
    ann.do(cross("far", priests=2))
    assert cause(ferry.player(server, "Bob", "--spectate")) == cause(ann)
    ann.do("restart")
    assert ann.state() == {**ann.first_state, "undos": 1}
