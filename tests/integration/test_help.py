"""Undo, hints, the review, the map and "show me", through `ferryctl play`."""
import json

import pytest

from support.crossings import bridge
from support.programs import SOLUTION, cross
from support.races import replayed

LOSS = cross("far", priests=2)
DETOUR = [cross("far", devils=1), cross("near", devils=1)]


@pytest.fixture
def server(ferry):
    return ferry.server(tick_rate=1000)


@pytest.fixture
def ann(ferry, server):
    return ferry.player(server, "Ann", "--practice")


def position(state):
    return [state[key] for key in ("status", "boat", "figures", "crossings", "cost")]


def play(player, moves):
    return [player.after(move) for move in moves]


def test_undo_and_redo_go_by_whole_crossings(ann):
    assert ann.refusal("undo") == "nothing_to_undo"
    states = [ann.first_state, *play(ann, SOLUTION[:3])]
    assert not states[-1]["assisted"]
    for turn in (2, 1, 0):
        state = ann.after("undo")
        assert position(state) == position(states[turn])
        assert (state["undos"], state["redos"], state["assisted"]) == (turn, 3 - turn, True)
    assert [position(ann.after("redo")) for _ in range(2)] == list(map(position, states[1:3]))
    ann.do(cross("far", devils=1))
    assert ann.refusal("redo") == "nothing_to_redo"


def test_undo_takes_back_a_loss(ann):
    before = play(ann, SOLUTION[:2])[-1]
    assert ann.after(cross("far", 1, 1))["status"] == "lost"
    assert position(ann.after("undo")) == position(before)
    assert play(ann, SOLUTION[2:])[-1]["status"] == "won"


def test_undo_takes_back_a_timeout_and_the_clock_with_it(ferry, server):
    ann = ferry.player(server, "Ann", "--scene", ferry.scene(time_limit=2))
    before = ann.at_answer(SOLUTION[0])
    assert ann.event("state", status="lost")["time_left"] == 0
    hint = ann.ask("hint")
    assert (hint["move"], hint["undo"], hint["cost_left"]) == (None, 1, 10)
    state = ann.after("undo")
    assert position(state) == position(before) and state["time_left"] is None
    assert play(ann, SOLUTION[1:])[-1]["status"] == "won"


def test_undo_takes_back_a_restart(ferry, server, ann):
    bob = ferry.player(server, "Bob")
    before = play(ann, SOLUTION[:4])[-1]
    ann.do("restart")
    assert ann.after("restart")["crossings"] == 0
    bob.do("wait")
    assert bob.refusal("undo") == "not_owner"
    state = ann.after("undo")
    assert position(state) == position(before) and state["assisted"]
    assert ann.after("undo")["crossings"] == 3


@pytest.mark.parametrize("scene", ["bridge-and-torch", "island-stop"])
def test_following_hints_wins_at_the_stated_cost(ferry, server, scene):
    best = json.loads(ferry.run("ferryctl", "solve", "--json", scene).stdout)
    ann = ferry.player(server, "Ann", "--scene", scene, "--practice")
    state = ann.first_state
    while state["status"] == "playing":
        hint = ann.ask("hint")
        assert set(hint["move"]) == {"to", "load"} and hint["undo"] == 0 and hint["message"]
        assert state["cost"] + hint["cost_left"] == best["cost"]
        state = ann.after("cross", **hint["move"])
    assert (state["status"], state["cost"]) == ("won", best["cost"])
    assert ann.refusal("hint") == "game_over"


def test_with_everyone_across_a_hint_says_whom_to_land(ferry, server):
    ann = ferry.player(server, "Ann", "--scene", ferry.file(bridge(1)))
    ann.move("board", figure=0)
    ann.move("sail")
    hint = ann.ask("hint")
    assert (hint["move"]["do"], hint["cost_left"]) == ("land", 0)
    ann.move({"do": "cross", **hint["move"]})
    assert ann.state()["status"] == "won"


def test_a_hint_says_how_far_to_undo(ann):
    ann.do(LOSS)
    assert ann.ask("hint") == {"event": "ok", "move": None, "undo": 1, "cost_left": 11,
                               "message": "Undo 1 move. From there, a win costs 11 more."}
    ann.do("undo")
    assert ann.ask("hint")["cost_left"] == 11


def test_a_puzzle_without_a_solution_has_no_hint_and_no_best_cost(ferry, server):
    ann = ferry.player(server, "Ann", "--scene", ferry.scene(boat={"seats": 1}), "--practice")
    assert [ann.refusal("hint"), ann.refusal("show")] == ["unsolvable"] * 2
    assert ann.ask("map")["goal"] is None
    ann.do(cross("far", priests=1))
    assert ann.ask("review")["best_cost"] is None


def test_the_review_names_the_first_mistake_and_leaves_a_win_unassisted(ann):
    play(ann, SOLUTION[:2])
    assert ann.refusal("review") == "not_over"
    play(ann, DETOUR + SOLUTION[2:])
    review = ann.ask("review")
    assert (review["cost"], review["best_cost"], review["astray"]) == (13, 11, 3)
    assert review["played"] == {"to": "far", "load": {"devil": 1}}
    assert review["better"] == {"to": "far", "load": {"devil": 2}}
    assert review["message"].startswith("That cost 13, and the best possible is 11. Move 3 ")
    ann.ask("map")
    assert not ann.state()["assisted"]


def test_the_map_has_the_solvers_states_and_the_path_so_far(ferry, ann):
    states = [ann.first_state, *play(ann, SOLUTION[:2])]
    ann.do(LOSS)
    chart = ann.ask("map")
    solved = json.loads(ferry.run("ferryctl", "solve", "--json", "priests-and-devils").stdout)
    assert len(chart["nodes"]) == solved["states"]
    assert chart["nodes"][chart["goal"]] == {
        "boat": "far", "near": {}, "far": {"priest": 3, "devil": 3}, "cost_left": 0}
    *path, lost = chart["path"]
    assert lost is None
    assert [(chart["nodes"][node]["boat"], chart["nodes"][node]["cost_left"]) for node in path] == [
        (state["boat"], 11 - state["cost"]) for state in states]
    loads = {frozenset((edge["from"], edge["to"])): edge["load"] for edge in chart["edges"]}
    assert [loads[frozenset(step)] for step in zip(path, path[1:])] == [{"devil": 2}, {"devil": 1}]


def test_a_map_refused_as_too_large_leaves_the_game_unassisted(ferry, server):
    ann = ferry.player(server, "Ann", "--scene", ferry.file(bridge(12)))
    assert ann.refusal("map") == "too_hard"
    assert not ann.state()["assisted"]


def test_show_me_plays_on_from_here_without_a_clock(ferry, server):
    ann = ferry.player(server, "Ann")
    play(ann, DETOUR)
    assert ann.at_answer("show")["showing"]
    ann.do("wait")
    state = ann.state()
    assert (state["status"], state["cost"], state["time_left"]) == ("won", 13, None)
    assert state["assisted"] and not state["showing"]


def test_show_me_starts_over_after_a_loss_and_can_be_stopped(ferry):
    ann = ferry.player(ferry.server(tick_rate=200), "Ann")
    ann.do(LOSS)
    ann.do("show")
    assert not ann.after("show", on=False)["showing"]
    ann.do("wait")
    state = ann.state()
    assert state["status"] == "playing" and state["crossings"] > 0
    assert state["cost"] + ann.ask("hint")["cost_left"] == 11


def test_any_help_marks_the_game_for_everyone_until_a_restart(ferry, server, ann):
    bob = ferry.player(server, "Bob", "--spectate")
    for verb in ("undo", "hint", "map", "review", "show"):
        assert not ann.after(LOSS)["assisted"]
        ann.ask(verb)
        assert ann.events("state")[-1]["assisted"], verb
        bob.event("state", assisted=True)
        ann.do("restart")
        bob.event("state", assisted=False)
    assert [bob.refusal(verb) for verb in ("undo", "redo", "hint", "show")] == ["spectator"] * 4


def test_help_is_refused_where_there_are_no_turns(ferry, server):
    ann = ferry.player(server, "Ann", "--scene", "sphere")
    verbs = {"undo", "redo", "hint", "review", "show", "map"}
    assert {ann.refusal(verb) for verb in verbs} == {"bad_command"}
    ann.do("help")
    assert not verbs & set(ann.events("help")[-1]["commands"])


def test_a_recording_with_every_kind_of_help_replays_to_the_same_win(ferry, server):
    scene, file = ferry.scene(time_limit=4), ferry.new_path("recording")
    ann = ferry.player(server, "Ann", "--scene", scene, "--record", file)
    ann.do(SOLUTION[0])
    ann.event("state", status="lost")
    for step in ("undo", "undo", LOSS, "hint", "undo", *DETOUR, "undo", "redo", "restart", "undo",
                 "show", "wait"):
        ann.ask(step)
    state = ann.state()
    assert ann.end_input() == 0
    assert position(replayed(ferry, scene, file))[:4] == position(state)[:4]
    assert (state["status"], state["cost"]) == ("won", 13)


def test_a_hard_upload_holds_up_no_other_room(ferry, server):
    """Its search takes seconds, and each answer below takes a tick or two."""
    watcher = ferry.player(server, "Wyn", "--room", "hard", "--scene", ferry.file(bridge(20)))
    hard = ferry.player(server, "Hal", "--room", "hard")
    shipped = ferry.player(server, "Ann", "--practice")
    upload = ferry.player(server, "Bob", "--room", "own", "--scene", ferry.file(bridge(4)))
    hard.send("hint")
    watcher.do("wait", ticks=50)
    assert shipped.ask("hint")["cost_left"] == 11
    assert upload.ask("hint")["cost_left"] == 11
    assert shipped.after(SOLUTION[0])["boat"] == "far"
    assert not hard.events("ok") + hard.events("refused")
    watcher.do("change_scene", scene="heavy-family")
    assert hard.answer()["reason"] == "stale"
    assert hard.ask("hint")["move"]


def test_help_in_plain_words(ferry, server):
    typed = ["hint", "cross 2 priests", "review", "undo", "cross 2 devils", "map", "show me",
             "wait"]
    result = ferry.play(server, "--practice", stdin="\n".join(typed))
    heard = result.stdout.split("Type help to hear the commands.\n")[1].splitlines()
    assert heard[1] == "Send 2 devils to the far bank. A win costs 11 more."
    assert heard[3].endswith("Type undo to take that back. Type restart to play again.")
    assert heard[4].startswith("The best possible cost is 11. Move 1 was the first to go astray")
    assert heard[5] == "You undid a move." and heard[6].endswith("0 crossings so far.")
    assert heard[9] == ("The map has 15 safe states. Along the path, the cost still to go was 11, "
                        "10. From here, 2 crossings are safe. Send 1 devil to the near bank, for a "
                        "win that costs 10 more. Send 2 devils to the near bank, for a win that "
                        "costs 12 more.")
    assert all(any(f" {count} crossings so far" in line for line in heard[10:])
               for count in range(2, 11))
    assert heard.pop() == "Not ranked: the solution was shown."
    assert heard[-1].startswith("Won, with help. Everyone reached the far bank in 11 crossings.")
