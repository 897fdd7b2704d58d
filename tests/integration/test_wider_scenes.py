"""The shipped puzzles that use the wider format have the answers of an independent search."""
import json

import pytest

FIELDS = ("cost", "crossings", "optimal_solutions", "states")
ANSWERS = {
    "patient-devils": (9, 9, "55", 23),
    "borrowed-boat": (8, 8, "2", 18),
    "duelling-ground": (9, 9, "264", 28),
    "last-light": (29, 7, "8", 57),
    "thieves-and-bags": (13, 13, "8", 27),
    "changing-banks": (16, 16, "2", 89),
    "four-elopements": (17, 17, "43200", 2099),
}


@pytest.mark.parametrize("scene", ANSWERS)
def test_the_best_solution_is_as_pinned_and_wins(ferry, scene):
    answer = json.loads(ferry.run("ferryctl", "solve", scene, "--json").stdout)
    assert tuple(answer[field] for field in FIELDS) == ANSWERS[scene]
    player = ferry.player(ferry.server(), "Ann", "--scene", scene, "--practice")
    for move in answer["moves"]:
        player.do("cross", **move)
    assert (player.state()["status"], player.state()["cost"]) == ("won", answer["cost"])
