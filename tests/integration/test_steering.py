"""Steering, stepping and tuning through `ferryctl play`."""
import math

import pytest

from support.programs import STEERING_TICKS, body_of, strides

APART = [[0, 0, 0], [0, 0, 50]]


@pytest.fixture
def server(ferry):
    return ferry.server(tick_rate=STEERING_TICKS)


@pytest.fixture
def ann(ferry, server):
    return ferry.player(server, "Ann", "--scene", ferry.arena(spawns=APART))


def test_a_state_has_the_tick_the_bodies_and_which_is_yours(ferry, server):
    scene = ferry.arena(
        spawns=APART, bodies=[{"name": "ball", "at": [3, 0, 0]}],
        gems=[{"name": "ruby", "at": [9, 0, 0]}], pads=[{"name": "home", "at": [-9, 0, 0]}],
        plates=[{"name": "switch", "at": [3, 0, 0], "signal": "a"}],
        doors=[{"name": "gate", "at": [6, 1, 0], "size": [1, 2, 2], "signal": "a"}])
    ann = ferry.player(server, "Ann", "--scene", scene)
    bob, cy = ferry.player(server, "Bob"), ferry.player(server, "Cy", "--spectate")
    assert [each.first_state.get("you") for each in (ann, bob, cy)] == ["player", "player1", None]
    state = bob.after("wait", ticks=50)
    assert state.pop("tick") >= 50
    assert state == {
        "event": "state", "status": "playing", "busy": False, "time_left": None, "you": "player1",
        "bodies": [{"name": name, "position": position, "velocity": [0, 0, 0]} for name, position
                   in [("player", [0, 0, 0]), ("player1", [0, 0, 50]), ("ball", [3, 0, 0])]],
        "gems": [{"name": "ruby", "collected": False}],
        "pads": [{"name": "home", "reached": False}],
        "plates": [{"name": "switch", "pressed": True}], "doors": [{"name": "gate", "open": True}],
        "respawns": 0, "parameters": {"speed": 4, "friction": 8, "bounciness": 1}}


def test_an_input_holds_until_the_next(ann):
    ann.do("input", x=1)
    ann.state_when(lambda state: strides(state)[0] > 200)
    ann.do("input", z=-1)
    ann.state_when(lambda state: strides(state)[1] < -10)
    ann.do("input")
    ann.do("wait", ticks=150)  # beyond anything that was sent ahead
    rested = ann.after("wait")
    assert not rested["busy"] and body_of(ann.after("wait", ticks=20)) == body_of(rested)


def test_an_input_with_ticks_lasts_that_long_and_is_answered_at_its_end(ann):
    """Late inputs cut one short, or add repeats, so a busy machine gets several tries."""
    def attempt():
        start = strides(ann.after("wait"))[0]
        answered = strides(ann.after("input", x=1, ticks=25))[0]
        rested = strides(ann.after("wait", ticks=15))[0]
        assert rested - start <= 25 + 10
        return answered - start == rested - start == 25
    assert any(attempt() for _ in range(30))


def test_a_paused_game_takes_an_input_for_its_steps(ann):
    start = ann.after("pause")["tick"]
    assert strides(ann.after("input", x=1)) == (0, 0)
    state = ann.step(5)
    assert (state["status"], state["tick"], strides(state)) == ("paused", start + 5, (5, 0))
    assert ann.after("wait")["busy"]
    ann.do("input", z=-0.5, ticks=4)
    assert [strides(ann.step(1))[1] for _ in range(6)] == [-0.5, -1, -1.5, -2, -2, -2]
    assert strides(ann.state()) == (5, -2)


@pytest.mark.parametrize("ticks, expected", [(None, 200), (70, 70)])
def test_rapid_steps_each_get_their_input(ferry, ticks, expected):
    ann = ferry.player(ferry.server(tick_rate=1000), "Ann", "--scene", ferry.arena())
    ann.do("pause")
    ann.do("input", x=1, ticks=ticks)
    ann.write("\n".join(['{"do":"step"}'] * 200))
    assert {ann.answer()["event"] for _ in range(200)} == {"ok"}
    assert strides(ann.state()) == (expected, 0)


def test_the_sphere_is_stepped_through_its_check_values(ferry, server):
    ann = ferry.player(server, "Ann", "--scene", "sphere")
    ann.do("pause")
    ann.do("input", x=1)
    for steps, x, speed in [(49, 4.9, 9.8), (1, 5, -5)]:
        body = body_of(ann.step(steps))
        assert body["position"] + body["velocity"] == pytest.approx([x, 0, 0, speed, 0, 0])


def test_huge_axes_are_clamped_and_infinite_ones_count_as_zero(ann):
    ann.do("pause")
    ann.do("input", x=1e308, yaw=1e308, pitch=-1e308)
    assert strides(ann.step(1)) == (1, 0)
    ann.do("input", x=-1e308, z="1e308")
    assert math.dist(strides(ann.step(1)), (1, 0)) == pytest.approx(1, abs=1e-5)
    before = strides(ann.state())
    ann.write('{"do":"input","x":1e999,"z":-1e999,"yaw":1e999}')
    assert ann.answer() == {"event": "ok"} and strides(ann.step(1)) == before


def test_a_non_numeric_input_is_refused_and_moves_nothing(ann):
    ann.do("pause")
    texts = ["NaN", "nan", "Infinity", "-Infinity", "inf", "0x1", "one", ""]
    for value in [*texts, *(f'"{text}"' for text in texts), "true", "[1]", "{}"]:
        ann.write('{"do":"input","z":1,"x":%s}' % value)
        assert ann.answer().get("reason") == "bad_command", value
    for fields in ({"ticks": 0}, {"ticks": -1}, {"ticks": 1.5}, {"ticks": 180001}, {"y": 1}):
        assert ann.refusal("input", z=1, **fields) == "bad_command"
    assert strides(ann.step(2)) == (0, 0)


def test_refusals_come_in_their_order(ferry, server):
    scene = ferry.arena(spawns=APART, gems=[{"at": [2, 0, 0]}])
    ann = ferry.player(server, "Ann", "--scene", scene)
    bob, cy = ferry.player(server, "Bob"), ferry.player(server, "Cy", "--spectate")
    assert [player.refusal("step") for player in (ann, bob)] == ["not_paused", "not_owner"]
    assert cy.refusal("input", x=1) == "spectator"
    ann.do("input", x=1)
    for player in (ann, bob, cy):
        player.state_when(lambda state: state["status"] == "won")
        assert player.refusal("input", x="far") == "bad_command"
        assert player.refusal("tune", name="speed", value=101) == "bad_command"
    assert [player.refusal("input", x=1) for player in (ann, cy)] == ["game_over", "spectator"]
    assert [player.refusal("step") for player in (ann, bob)] == ["game_over", "not_owner"]
    assert bob.refusal("tune", name="speed", value=1) == "not_owner"


def test_a_crossing_is_neither_steered_nor_tuned(ferry, server):
    ann = ferry.player(server, "Ann")
    assert ann.refusal("input", x=1) == ann.refusal("tune") == "bad_command"


def test_a_win_ends_the_timed_input_that_made_it(ferry, server):
    ann = ferry.player(server, "Ann", "--scene", ferry.arena(gems=[{"at": [2, 0, 0]}]))
    assert ann.after("input", x=1, ticks=180000)["status"] == "won"
    ann.do("restart")
    assert strides(ann.after("wait", ticks=50)) == (0, 0)


def test_tuning_affects_everyone_and_survives_a_restart(ferry, server, ann):
    bob = ferry.player(server, "Bob")
    assert ann.after("tune", name=" Speed ", value="8")["parameters"]["speed"] == 8
    bob.event("state", parameters={"speed": 8, "friction": 8, "bounciness": 1})
    ann.do("restart")
    ann.do("pause")
    bob.event("state", status="paused")
    bob.do("input", x=1)
    assert strides(ann.step(3), "player1")[0] == 6
    assert ann.after("tune")["parameters"]["speed"] == 4
    assert strides(ann.step(3), "player1")[0] == 9


def test_a_wait_ends_when_the_sphere_has_stopped(ferry, server):
    ann = ferry.player(server, "Ann", "--scene", ferry.arena("sphere"))
    ann.do("pause")
    ann.do("input", x=1, ticks=10)
    ann.step(10)
    ann.do("resume")
    state = ann.after("wait")
    assert not state["busy"] and body_of(state)["velocity"] == [0, 0, 0]
    assert body_of(state)["position"] == pytest.approx([0.4, 0, 0])


def test_steering_in_words(ferry, server):
    lines = ["pause", "go east", "step", "step", "tune speed 50", "go north west", "step",
             "go S 0.02", "step", "step", "go east", "stop", "step"]
    result = ferry.play(server, "--scene", ferry.arena(), stdin="\n".join(lines))
    assert "Refused" not in result.stdout
    assert "0.2 metres east from the middle, going 4.0 metres a second east" in result.stdout
    assert result.stdout.splitlines()[-1].endswith(
        "You are 0.5 metres west and 0.3 south from the middle, at rest.")


@pytest.mark.parametrize("line", ["go", "go sideways", "go run", "go east jump", "go east 0",
                                  "go east nan", "go east 1e308", "go east 1 2", "stop north"])
def test_invalid_steering_words_are_refused(ferry, server, line):
    result = ferry.play(server, "--scene", "sphere", stdin=line)
    assert result.stdout.splitlines()[-1].startswith("Refused: That was not understood. go ")


def test_a_wait_is_answered_while_a_key_is_held_against_a_wall(ferry, server):
    ann = ferry.player(server, "Ann", "--scene",
                       ferry.arena(bounds={"min": [-1, -1], "max": [1, 1]}))
    ann.do("input", x=1)
    assert body_of(ann.after("wait"))["position"] == [1, 0, 0]


def test_an_input_ends_with_its_game(ferry, server):
    ann = ferry.player(server, "Ann", "--scene", ferry.arena(time_limit=0.5))
    ann.do("input", z=1)
    ann.event("state", status="lost")
    ann.do("restart")
    state = ann.after("wait", ticks=100)
    assert (state["status"], body_of(state)["position"]) == ("playing", [0, 0, 0])


def test_a_state_that_tells_of_a_respawn_has_the_body_back_at_its_start(ferry, server):
    scene = ferry.arena(hazards=[{"at": [3, 0, 0], "size": [1, 1, 9]}])
    ann = ferry.player(server, "Ann", "--scene", scene)
    ann.send("input", x=1)
    assert body_of(ann.event("state", respawns=1))["position"] == [0, 0, 0]
