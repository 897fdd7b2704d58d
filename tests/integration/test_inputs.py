"""How the server handles valid and invalid `steer` messages from the wire client."""
import math
import random

import pytest

from support.programs import STEERING_TICKS, STRIDE
from support.steering import (EAST, MAX_INPUTS, WEST, SteeringClient, read_log, steering_client,
                              write_inputs)
from support.wire_client import CONTROL, FAST, Link, frame

PAUSE = frame("pause")


@pytest.fixture
def server(ferry):
    yield ferry.server(tick_rate=STEERING_TICKS)
    Link.drop_all()


@pytest.fixture
def ann(ferry, server):
    """The owner of a paused game, at the origin."""
    client = steering_client(server, "Ann", ferry.arena(spawns=[[0, 0, 0], [0, 0, 50]]),
                             record=True)
    assert client.ask(PAUSE) == ""
    return client


def strides(poses, seat=0):
    return round(poses[seat].position[0] / STRIDE, 6)


def test_each_input_is_used_on_the_tick_that_it_names(ann):
    ann.steer_reliably([EAST, EAST, {}, WEST, {"x": 150}, {}], first_tick=ann.tick + 2)
    assert [strides(ann.step()) for _ in range(8)] == [0, 1, 2, 2, 1, 1.5, 1.5, 1.5]


def test_a_missing_input_is_repeated_for_ten_ticks_and_logged(ann):
    start = ann.tick
    ann.steer_reliably([{**EAST, "yaw": 4500, "run": True, "jump": True}])
    assert strides(ann.step(15)) == 11
    ann.look(after_ticks=1)
    sit, *inputs = read_log(b"".join(logged["entries"] for logged in ann.seen("logged")))
    assert sit == (0, 0, {"is": "sit"})
    assert [(tick - start, *(action[key] for key in ("x", "yaw", "run", "jump")))
            for tick, _, action in inputs] == [(0, 200, 4500, 1, 1), (11, 100, 4500, 0, 0)]


def test_a_thousand_inputs_for_one_tick_make_one_stride(ann):
    for _ in range(20):
        ann.send(*(ann.steer_frame([EAST, {}]) for _ in range(50)), channel=FAST)
    ann.steer_reliably([])
    assert [strides(ann.step()) for _ in range(3)] == [1, 1, 1]


def test_inputs_for_past_and_far_future_ticks_do_nothing(ann):
    ann.step(MAX_INPUTS)
    for first_tick in (ann.tick - MAX_INPUTS + 1, ann.tick + 129, 2**31, 2**32 - 1):
        ann.steer_reliably([EAST] * MAX_INPUTS, first_tick=first_tick)
    assert strides(ann.step(135)) == 0
    ann.steer_reliably([EAST], first_tick=ann.tick + 128)
    assert [strides(ann.step(127)), strides(ann.step())] == [0, 1]


def test_a_flood_of_the_largest_inputs_is_no_faster_than_honest_play(ann):
    rng, track = random.Random(1), [(ann.tick, ann.exact[0].position)]
    hardest = {"x": 200, "z": 200, "run": True, "jump": True}

    def flood(poses):
        track.append((ann.exact_tick, poses[0].position))
        for _ in range(20):
            first_tick = max(0, ann.tick + rng.randint(-99, 99))
            ann.steer([hardest] * MAX_INPUTS, first_tick=first_tick)
        return math.hypot(*poses[0].position) > 100 * STRIDE
    assert ann.ask(frame("resume")) == ""
    ann.hold_until(hardest, flood)
    for (then, there), (now, here) in zip(track, track[1:]):
        assert math.dist(there, here) <= (now - then) * STRIDE + 1e-9


MALFORMED = {
    "x too large": {"inputs": [EAST, {"x": 201}]},
    "z far too large": {"inputs": [EAST, {"z": 2**32 - 1}]},
    "yaw of a whole turn": {"inputs": [EAST, {"yaw": 36000}]},
    "pitch too large": {"inputs": [EAST, {"pitch": 18001}]},
    "too many": {"inputs": [EAST] * (MAX_INPUTS + 1)},
    "cut short": {"inputs": write_inputs([EAST] * 2) + b"\1"},
    "a real for an axis": {"inputs": b"\1" + bytes.fromhex("000000000000f87f")},
    "garbage": {"inputs": random.Random(1).randbytes(600)},
    "too many parts": {"inputs": [EAST], "confirmed": bytes(6)},
    "garbage of another epoch": {"inputs": b"\xff", "epoch": 9},
}


@pytest.mark.parametrize("kind", [*MALFORMED, "on the control channel"])
def test_a_malformed_steer_ends_its_connection_and_moves_nothing(server, ann, kind):
    bob = steering_client(server, "Bob")
    bob.send(bob.steer_frame(**MALFORMED.get(kind, {"inputs": [EAST]})),
             channel=FAST if kind in MALFORMED else CONTROL)
    assert bob.await_end() == ["malformed"]
    assert ann.step(3)[1].position == [0, 0, 50]


def test_an_input_sent_as_a_command_is_refused(ann):
    assert ann.ask(frame("input", x=200, z=100, pitch=9000)) == "bad_command"
    assert strides(ann.step()) == 0


def test_the_inputs_of_those_without_a_seat_do_nothing(server, ann):
    outsider = SteeringClient(server).secure().login("Cy")
    for client in (steering_client(server, "Bob", spectate=True), outsider):
        client.steer_reliably([EAST] * MAX_INPUTS, epoch=ann.epoch, first_tick=ann.tick + 1)
    before = ann.exact
    assert ann.step(3) == before and [pose.flags & 1 for pose in before] == [1] + [0] * 15


def test_inputs_for_another_epoch_or_game_are_dropped(ann):
    assert ann.ask(frame("restart")) == ann.ask(PAUSE) == ""
    for stale in ({"epoch": 1}, {"epoch": 3}, {"epoch": 0}, {"game": 1}):
        ann.steer_reliably([EAST] * MAX_INPUTS, **stale)
    assert (ann.epoch, strides(ann.step(3))) == (2, 0)
    ann.steer_reliably([EAST])
    assert strides(ann.step()) == 1


def test_a_pong_and_a_snapshot_say_when_a_steer_arrived(ann):
    assert ann.steer_reliably([EAST], serial=77) == ann.tick
    assert ann.seen("pong")[-1]["epoch"] == ann.epoch
    arrived = ann.tick
    assert ann.ask(frame("resume")) == ""
    snapshot, *_ = ann.wait_until(
        lambda: [later for later in ann.seen("snapshot") if later["tick"] > arrived], "a snapshot")
    assert (snapshot["serial"], snapshot["tick"] - snapshot["waited"]) == (77, arrived)
