"""Each refusal has its reason, the first reason that applies is given, and nothing changes."""
import pytest

from support.programs import CASES, cross


def board(role):
    return {"do": "board", "role": role}


def load(**counts):
    return {"do": "cross", "load": counts}


SAIL = {"do": "sail"}
MOVES = [board("devil"), {"do": "land", "role": "devil"}, SAIL, cross("far", devils=2)]
OWNER_ONLY = [{"do": "pause"}, {"do": "resume"}, {"do": "restart"},
              {"do": "change_scene", "scene": "four-priests"}]


def assert_refused(player, commands, reason):
    before, actions = player.state(), len(player.events("did"))
    assert [player.refusal(command) for command in commands] == [reason] * len(commands)
    assert (player.state(), len(player.events("did"))) == (before, actions)


@pytest.mark.parametrize("puzzle, moves, commands, reason", [
    ("priests-and-devils", [], [
        board("bishop"), {"do": "sail", "to": "island"}, {"do": "board", "figure": 6},
        {"do": "board", "role": "priest", "figure": 3}], "bad_command"),
    ("priests-and-devils", [cross("far", devils=1)], [
        board("priest"), {"do": "land", "role": "priest"}, {"do": "board", "figure": 5},
        {"do": "land", "figure": 5}, load(devil=2)], "not_here"),
    ("priests-and-devils", [board("devil")] * 2, [board("devil"), load(devil=3)], "boat_full"),
    ("heavy-family", [board("adult")], [board("child"), load(adult=2)], "too_heavy"),
    ("priests-and-devils", [], [SAIL, load()], "boat_empty"),
    ("priests-3-crew-2", [board("devil")], [SAIL, load(priest=1)], "too_few"),
    ("one-devil-rows", [board("devil")], [SAIL, load(devil=2)], "no_rower"),
    ("priests-and-devils", [board("devil")], [{"do": "sail", "to": "near"}], "no_route"),
    ("couples-4-island", [board("wife-a")], [SAIL], "no_route"),
    ("couples-3-island-stop", [board("wife-a")], [{"do": "sail", "to": "far"}], "no_route"),
    ("priests-and-devils", [cross("far", priests=2)], MOVES + OWNER_ONLY[:2], "game_over"),
    ("priests-and-devils", [{"do": "pause"}], MOVES, "paused"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_refused_command_changes_nothing(ferry, puzzle, moves, commands, reason):
    ann = ferry.player(ferry.server(), "Ann", "--practice", "--scene", CASES / f"{puzzle}.json")
    for move in moves:
        ann.move(move)
    assert_refused(ann, commands, reason)


def test_a_spectator_cannot_move_and_only_the_owner_controls_the_room(ferry):
    server = ferry.server()
    ann = ferry.player(server, "Ann", "--practice")
    ann.move(board("devil"))
    bob, cy = ferry.player(server, "Bob"), ferry.player(server, "Cy", "--spectate")
    assert_refused(cy, MOVES, "spectator")
    assert_refused(bob, OWNER_ONLY, "not_owner")
    assert_refused(cy, OWNER_ONLY, "not_owner")
    assert "Ann" in bob.events("refused")[-1]["message"]


def test_permissions_are_checked_before_the_state_of_the_game(ferry):
    server = ferry.server()
    ann = ferry.player(server, "Ann", "--practice")
    bob, cy = ferry.player(server, "Bob"), ferry.player(server, "Cy", "--spectate")
    for command in cross("far", priests=2), {"do": "restart"}, {"do": "pause"}:
        ann.do(command)
        cy.do("wait")  # until the restart has reached Cy too
        assert cy.refusal("sail", to="island") == "bad_command"
        assert cy.refusal("sail") == "spectator"
        assert bob.refusal("pause") == "not_owner"


def test_a_load_with_several_faults_is_refused_for_the_first(ferry):
    scene = ferry.scene(cast=[{"role": "ox", "count": 4, "weight": 2, "rows": False},
                              {"role": "hen", "count": 2, "rows": False}, {"role": "farmer"}],
                        boat={"seats": 3, "max_weight": 3, "min_crew": 2}, rules=[])
    ann = ferry.player(ferry.server(), "Ann", "--practice", "--scene", scene)
    for counts, reason in [({"ox": 5}, "not_here"), ({"ox": 4}, "boat_full"),
                           ({"ox": 2}, "too_heavy"), ({}, "boat_empty"), ({"hen": 1}, "too_few"),
                           ({"hen": 2}, "no_rower"), ({"hen": 1, "farmer": 1}, "no_route")]:
        assert_refused(ann, [{"do": "cross", "to": "near", "load": counts}], reason)


@pytest.fixture
def boarding_crowd(ferry):
    """The owner, and a player whose `cross` has 468 slow ticks of boarding still to go."""
    scene = ferry.scene(cast=[{"role": "monk", "count": 39}, {"role": "cat"}],
                        boat={"seats": 40}, rules=[])
    server = ferry.server(tick_rate=25)
    ann = ferry.player(server, "Ann", "--practice", "--scene", scene)
    bob = ferry.player(server, "Bob")
    bob.send(load(monk=39))
    ann.event("state", busy=True)
    return ann, bob


def test_a_move_while_something_moves_is_busy_unless_the_game_is_paused(boarding_crowd):
    ann, _ = boarding_crowd
    # Landing the cat would be `not_here`, which comes later.
    moves = [board("cat"), {"do": "land", "role": "cat"}, SAIL, load(cat=1)]
    assert [ann.refusal(move) for move in moves] == ["busy"] * 4
    state = ann.state()
    assert (state["near"]["cat"], state["crossings"]) == (1, 0)
    ann.move("pause")
    assert ann.state()["busy"]
    assert_refused(ann, moves, "paused")


def test_a_crossing_that_a_restart_cuts_short_is_stale(boarding_crowd):
    ann, bob = boarding_crowd
    ann.do("restart")
    assert bob.answer()["reason"] == "stale"
    assert bob.state() == bob.first_state


def test_a_failed_change_of_scene_leaves_the_game_as_it_was(ferry):
    ann = ferry.player(ferry.server(), "Ann", "--practice")
    ann.move(board("devil"))
    assert_refused(ann, [{"do": "change_scene", "scene": "four-preists"}], "unknown_scene")
    files = ferry.file(b"{"), ferry.folder / "absent.json", CASES / "priests-45-devils-40.json"
    assert_refused(ann, [{"do": "change_scene", "scene": str(file)} for file in files], "bad_scene")
