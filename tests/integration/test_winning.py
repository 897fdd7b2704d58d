"""Winning one step at a time, and on rivers other than the shipped one."""
from support.programs import CASES, SOLUTION


def test_the_game_is_won_by_board_sail_and_land_when_the_last_figure_steps_ashore(ferry):
    ann = ferry.player(ferry.server(), "Ann", "--practice")
    for move in SOLUTION:
        load = [role for role, count in move["load"].items() for _ in range(count)]
        for role in load:
            ann.move("board", role=role)
        ann.move("sail")
        for role in load:
            assert ann.events("state")[-1]["status"] == "playing"
            ann.move("land", role=role)
    state = ann.state()
    assert (state["status"], state["crossings"], state["cost"]) == ("won", 11, 11)
    assert (state["near"], state["aboard"], state["far"]) == ({}, {}, {"priest": 3, "devil": 3})
    assert state["ending"] == "Everyone reached the far bank in 11 crossings."


def test_the_figure_that_is_named_is_the_one_that_moves(ferry):
    ann = ferry.player(ferry.server(), "Ann", "--practice")
    places = ["near"] * 6
    # Priests are 0 to 2 and devils 3 to 5. These are not the ones that the server would pick.
    loads = [(5, 4), (5,), (5, 3), (4,), (2, 1), (2, 5), (2, 0), (3,), (5, 4), (4,), (4, 3)]
    for load, move in zip(loads, SOLUTION):
        for verb, place in ("board", "aboard"), ("land", move["to"]):
            for figure in load:
                ann.move(verb, figure=figure)
                places[figure] = place
                assert ann.events("state")[-1]["figures"] == places
            if verb == "board":
                ann.move("sail")
    assert ann.state()["status"] == "won"


def test_a_crossing_costs_the_slowest_pace_aboard(ferry):
    ann = ferry.player(ferry.server(), "Ann", "--scene", CASES / "bridge-1-2-5-10.json")
    for paces in (1, 2), (1,), (5, 10), (2,), (1, 2):
        ann.do("cross", load={f"walker-{pace}": 1 for pace in paces})
    state = ann.state()
    assert (state["status"], state["crossings"], state["cost"]) == ("won", 5, 17)


def test_the_island_is_a_landing_but_not_the_goal(ferry):
    scene = ferry.scene(cast=[{"role": "monk"}], rules=[], river={"island": True})
    ann = ferry.player(ferry.server(), "Ann", "--practice", "--scene", scene)
    assert ann.first_state["island"] == {}
    ann.move("board", role="monk")
    ann.move("sail", to="island")
    ann.move("land", role="monk")
    state = ann.state()
    assert (state["status"], state["boat"], state["island"]) == ("playing", "island", {"monk": 1})
    ann.do("cross", to="far", load={"monk": 1})
    assert ann.state()["status"] == "won"
