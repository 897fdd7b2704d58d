"""Snapshots from the real server to the independent client, and from a mock to ferryctl."""
import collections
import struct

import pytest

from support.mock_server import MockServer
from support.programs import ROOT, STEERING_TICKS
from support.steering import (EAST, PART_SIZE, SEATS, assert_rounded, falling_bodies, read_group,
                              steering_client, write_rows)
from support.wire_client import FAST, Link, Reader, frame, uint

SPHERE = (ROOT / "scenes/sphere.json").read_bytes()


@pytest.fixture
def server(ferry):
    yield ferry.server(tick_rate=STEERING_TICKS)
    Link.drop_all()


class Comparison:
    """Compares snapshots with the exact poses, for each tick at which the test asked for those."""

    def __init__(self, client):
        self.client = client
        self.deltas = collections.Counter()  # how many agreed, by part

    def has(self, count, parts):
        client = self.client
        for index, pose in client.rounded(client.exact_tick).items():
            assert_rounded(pose, client.exact[index], index)
        self.deltas.update(snapshot["part"] for snapshot in client.seen("snapshot")
                           if snapshot["tick"] == client.exact_tick and snapshot["age"])
        return all(self.deltas[part] >= count for part in parts)


def await_silence(client):
    """Waits until 100 ticks have passed without a snapshot. A confirmation may take a while."""
    def is_silent():
        client.look()
        since = client.exact_tick
        client.look(after_ticks=100)
        return client.seen("snapshot")[-1]["tick"] <= since
    client.next("snapshot")
    client.wait_until(is_silent, "silence")


def test_snapshots_agree_with_the_exact_poses(ferry, server):
    ann = steering_client(server, "Ann",
                          ferry.arena("sphere", bodies=[{"name": "ball", "at": [2, 2, -1]}]))
    comparison, own_checked = Comparison(ann), []

    def is_done(poses):
        for snapshot in ann.seen("snapshot"):
            if snapshot["tick"] == ann.exact_tick and any(poses[0].velocity):
                own = Reader(snapshot["own"])
                assert read_group(own, 6) == poses[0].position + poses[0].velocity
                assert read_group(own, 6) == [0] * 6 and own.read() == b""
                own_checked.append(snapshot["tick"])
        return comparison.has(20, [0]) and len(own_checked) >= 20
    ann.hold_until({"x": 170, "z": 60}, is_done)
    assert {snapshot["tick"] % 2 for snapshot in ann.seen("snapshot")} == {0}


def test_a_world_at_rest_sends_no_snapshots_once_it_is_confirmed(ferry, server):
    ann = steering_client(server, "Ann", ferry.arena(bodies=[{"name": "ball", "at": [0, 0, 5]}]))
    ann.wait_until(lambda: len(ann.seen("snapshot")) >= 10, "ten snapshots")
    assert {snapshot["age"] for snapshot in ann.seen("snapshot")} == {0}
    ann.confirms = True
    await_silence(ann)
    heard = len(ann.all)
    ann.look(after_ticks=100)
    assert [message["is"] for message in ann.all[heard:]] == ["poses", "state", "answer"]


def test_the_place_where_things_came_to_rest_is_sent_until_it_arrives(ferry, server):
    ann = steering_client(server, "Ann", ferry.arena())
    ann.confirms = True
    await_silence(ann)
    ann.loses = lambda snapshot: True
    ann.hold_until(EAST, lambda poses: poses[0].position[0] > 1)
    ann.look(after_ticks=150)  # beyond the last input, and its repeats
    ann.loses = lambda snapshot: False
    snapshot = ann.next("snapshot")
    assert_rounded(ann.rounded(snapshot["tick"])[0], ann.look()[0], 0)


def test_a_spectator_gets_snapshots_without_a_mover_of_their_own(ferry, server):
    ann = ferry.player(server, "Ann", "--scene", "sphere")
    bob = steering_client(server, "Bob", spectate=True)
    bob.confirms = True
    ann.do("input", x=1)
    bob.wait_until(lambda: any(rows[0][4] > 128 for rows in bob.parts[0].values()), "a metre")
    assert {snapshot["own"] for snapshot in bob.seen("snapshot")} == {b""}


def test_a_large_world_is_split_into_parts_that_fit_and_survive_loss(relay_to, ferry):
    relay = relay_to(ferry.server(tick_rate=50))
    ann = steering_client(relay, "Ann", falling_bodies(ferry))
    assert len(ann.exact) == SEATS + 128 > 4 * PART_SIZE
    ann.confirms, relay.conditions.loss = True, 0.15
    comparison = Comparison(ann)
    ann.hold_until({}, lambda poses: comparison.has(3, range(5)) and relay.dropped > 20)
    relay.conditions.loss = 0
    assert max(len(datagram) for _, datagram in relay.seen) <= 1200
    ann.drop()


def test_each_part_stands_alone(ferry, server):
    ann = steering_client(server, "Ann", falling_bodies(ferry))
    ann.confirms, ann.loses = True, lambda snapshot: snapshot["part"] == 2
    ann.parts[2].clear()
    comparison = Comparison(ann)
    ann.hold_until({}, lambda poses: comparison.has(3, [0, 1, 3, 4]))
    ann.loses = lambda snapshot: False
    assert ann.next("snapshot", part=2)["age"] == 0
    ann.hold_until({}, lambda poses: comparison.has(3, [2]))


def seats(*first_row):
    return [[*first_row] + [0] * (9 - len(first_row))] + [[0] * 9] * (SEATS - 1)


def snapshot(**fields):
    return frame("snapshot", **{"epoch": 1, "tick": 4, "rows": write_rows(seats(3)), **fields})


def at_a_mock(ferry, *scene):
    mock = MockServer()
    ann = ferry.start_player(mock, "Ann")
    mock.admit(*scene)
    return mock, ann.await_ready()


NONSENSE = {
    "no such part": snapshot(part=1),
    "a baseline before the start": snapshot(age=4),
    "no rows": snapshot(rows=b""),
    "a row too few": snapshot(rows=write_rows([[3] * 9] * (SEATS - 1))[:-1]),
    "an endless number": snapshot(rows=bytes(800)),
    "a coding too high": snapshot(rows=write_rows(seats(3), coding=26)),
    "flags too high": snapshot(rows=write_rows(seats(16))),
    "flags below zero": snapshot(rows=write_rows(seats(-1))),
    "a position too far": snapshot(rows=write_rows(seats(3, 0, 0, 0, 2**22 + 1))),
    "own cut short": snapshot(own=b"\1\0\0"),
    "own not a number": snapshot(own=b"\1" + struct.pack("<d", float("nan")) + b"\0"),
    "own too far": snapshot(own=b"\1" + struct.pack("<d", 1e308) + b"\0"),
}


def assert_ends_with(mock, ann, error_output):
    mock.await_end()
    assert ann.wait() == 1 and error_output in ann.stderr
    assert ann.events("closed")[0]["reason"] == "malformed"


@pytest.mark.parametrize("kind", NONSENSE)
def test_a_snapshot_that_makes_no_sense_ends_the_client(ferry, kind):
    mock, ann = at_a_mock(ferry, SPHERE)
    mock.send(snapshot(tick=2), channel=FAST)
    mock.next("steer", confirmed=uint(2))
    mock.send(NONSENSE[kind], channel=FAST)
    assert_ends_with(mock, ann, "The server sent a snapshot that makes no sense.")


def test_a_snapshot_of_a_crossing_ends_the_client(ferry):
    mock, ann = at_a_mock(ferry)
    mock.send(snapshot(), channel=FAST)
    assert_ends_with(mock, ann, "The server sent a snapshot that makes no sense.")


def test_exact_poses_that_are_cut_short_end_the_client(ferry):
    mock, ann = at_a_mock(ferry, SPHERE)
    mock.send_large(frame("poses", epoch=1, exact=bytes(SEATS - 1)))
    assert_ends_with(mock, ann, "The server sent something that makes no sense.")


def test_a_client_drops_unusable_snapshots_and_accepts_the_largest_rows(ferry):
    mock, ann = at_a_mock(ferry, SPHERE)
    largest = write_rows([[15] + [sign * 2**22] * 8 for sign in (1, -1) * 8], coding=20)
    mock.send(snapshot(tick=10, rows=largest), channel=FAST)
    mock.next("steer", confirmed=uint(10))
    for useless in ({"tick": 20, "epoch": 2}, {"tick": 20, "game": 1}, {"tick": 20, "age": 4},
                    {"tick": 8}, {"tick": 10}):
        mock.send(snapshot(rows=b"", **useless), channel=FAST)
    mock.send(snapshot(tick=2**32 - 2, rows=largest), channel=FAST)
    mock.next("steer", confirmed=uint(2**32 - 2))
    assert not ann.events("closed")
    mock.drop()
