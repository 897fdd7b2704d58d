"""Launching balls through ferryctl play."""
import json

from pytest import approx

from support.programs import ROOT


def positions(state):
    return {body["name"]: body["position"] for body in state["bodies"]}


def test_the_opening_launch_lands_short_of_the_true_parabola(ferry):
    ann = ferry.player(ferry.server(), "Ann", "--scene", "parabola")
    ann.do("wait")
    state = ann.state()
    landed = approx([8.736728, 0, 0], abs=1e-6)
    assert positions(state) == {"add": landed, "translate": landed, "lerp": landed}
    assert state["comparison"]["parabola"]["impact"] == approx([8.836994, 0, 0], abs=1e-6)
    assert state["comparison"]["between_methods"] < 1e-9


def test_others_are_told_of_a_launch_and_of_its_landing(ferry):
    server = ferry.server()
    ann = ferry.player(server, "Ann", "--scene", "parabola")
    bob = ferry.player(server, "Bob")
    bob.do("launch", yaw=90)
    assert ann.event("did")["message"] == "Bob launched at 10 m/s and 60 degrees, 90 to the right."
    state = ann.event("state", busy=False, shots_fired=1)
    assert positions(state)["ball2"] == approx([0, 0, -8.736728], abs=1e-6)
    assert bob.state()["you"] == "ball2"


def test_two_players_win_the_castle_level_in_turns(ferry):
    server = ferry.server()
    players = [ferry.player(server, name, "--scene", "castle-siege") for name in ("Ann", "Bob")]
    lines = map(json.loads, (ROOT / "tests/solutions/castle-siege.jsonl").read_text().splitlines())
    for turn, launch in enumerate(line for line in lines if "do" in line):
        players[turn % 2].move(launch)
    for player in players:
        state = player.state()
        assert (state["status"], state["ending"]) == ("won", "Every target was hit, with 5 shots.")


def test_bad_launches_cost_nothing_and_misses_lose(ferry):
    ann = ferry.player(ferry.server(), "Ann", "--scene", "over-the-wall")
    for fields in ({"speed": 19}, {"angle": 91}, {"speed": "fast"}, {"sped": 3}):
        assert ann.refusal("launch", **fields) == "bad_command"
    for left in range(8, 0, -1):
        assert ann.state()["shots_left"] == left
        ann.move("launch", speed=2)
    assert ann.state()["status"] == "lost"
    assert ann.refusal("launch") == "game_over"


def test_a_level_in_plain_words(ferry):
    lines = "launch 12 20\nlaunch high\nlaunch 11.5 64\nlaunch 16.5 72\nlaunch 15.7 39.5\n"
    said = ferry.play(ferry.server(), "--scene", "over-the-wall", stdin=lines).stdout
    assert "Still to hit: garden, 10.2 m ahead, 0.7 m up; lee," in said
    assert "Shot 1 struck something 5.5 m ahead, 0.8 m up." in said
    assert 'Found "high"' in said
    assert "Shot 2 hit 1 target and landed" in said
    assert "Won! Every target was hit, with 4 shots." in said
