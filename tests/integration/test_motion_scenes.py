"""Every shipped scene with bodies can be played and watched in the terminal."""
import json

import pytest

from support.programs import ROOT, STEERING_TICKS

KINDS = {path.stem: json.loads(path.read_text())["kind"] for path in ROOT.glob("scenes/*.json")}
SCENES = sorted(scene for scene, kind in KINDS.items() if kind != "crossing")

# For each kind: a command, the same in words, and what shows in a state that it was done.
MOVES = {
    "arena": ({"do": "input", "x": 1, "z": 1}, "go northeast",
              lambda state: any(body["name"] == "player" and any(body["velocity"])
                                for body in state["bodies"])),
    "range": ({"do": "launch", "speed": 3, "angle": 45}, "launch 3 45",
              lambda state: state["shots_fired"] == 1),
    "forces": ({"do": "push", "amount": 2}, "push 2", lambda state: state["pushes"] == 1),
    "orrery": ({"do": "speed", "to": 3}, "speed 3", lambda state: state["time_scale"] == 3),
    "transforms": ({"do": "move", "node": "child", "to": [1, 2, 3]}, "move child to 1 2 3",
                   lambda state: state["nodes"][1]["position"] == [1, 2, 3]),
}


def without_you(state):
    return {key: value for key, value in state.items() if key != "you"}


@pytest.mark.parametrize("scene", SCENES)
def test_a_scene_is_played_in_json_and_watched_in_both_formats(ferry, scene):
    server = ferry.server(tick_rate=STEERING_TICKS)
    command, _, was_done = MOVES[KINDS[scene]]
    ann = ferry.player(server, "Ann", "--scene", scene, "--practice")
    bob = ferry.player(server, "Bob", "--spectate")
    cy = ferry.text_player(server, "Cy", "--spectate")
    assert {"status", "tick", "bodies"} <= set(bob.first_state) and "you" not in bob.first_state
    assert not was_done(bob.first_state)
    assert bob.refusal(command) == ("not_owner" if KINDS[scene] == "orrery" else "spectator")
    if KINDS[scene] != "arena":
        ann.do(command)
    ann.do("pause")
    if KINDS[scene] == "arena":
        ann.do(command)
    stepped = ann.step(2)
    assert was_done(stepped)
    assert bob.event("state", status="paused", tick=stepped["tick"]) == without_you(stepped)
    cy.out.next_with("Paused. ")
    assert [player.end_input() for player in (cy, bob, ann)] == [0] * 3
    assert not any(set(line) & set("{}[]") for line in cy.out.all)


@pytest.mark.parametrize("scene", SCENES)
def test_a_scene_is_played_in_words(ferry, scene):
    server = ferry.server()
    _, words, was_done = MOVES[KINDS[scene]]
    ann = ferry.text_player(server, "Ann", "--scene", scene, "--practice")
    bob = ferry.player(server, "Bob", "--spectate")
    moves = ["pause", words, "step"] if KINDS[scene] == "arena" else [words]
    ann.write("\n".join(["help", *moves, "look", "say done"]))
    bob.event("chat", text="done")
    assert was_done(bob.state())
    assert ann.end_input() == 0
    assert not any(line.startswith("Refused") or set(line) & set("{}") for line in ann.out.all)
