"""Steering and snapshots for the client of wire_client.py, also written from PROTOCOL.md."""
import collections
import itertools
import math
import time

from support.process import TIMEOUT
from support.wire_client import FAST, Client, Reader, decode, frame, uint

SEATS, PART_SIZE, MAX_INPUTS = 16, 32, 64
NO_KEYS = {"x": 100, "z": 100, "yaw": 0, "pitch": 9000}
EAST, WEST = {"x": 200}, {"x": 0}

Pose = collections.namedtuple("Pose", "flags position velocity yaw pitch")
ABSENT = Pose(0, [0, 0, 0], [0, 0, 0], 0, 0)


def write_inputs(inputs):
    """Encodes inputs. Missing fields are at rest. Nothing is checked, so tests can send bad
    data."""
    data, before = b"", NO_KEYS
    for given in inputs:
        now = {"run": False, "jump": False, **NO_KEYS, **given}
        changed = [name for name in NO_KEYS if now[name] != before[name]]
        mask = sum(1 << bit for bit, name in enumerate(NO_KEYS) if name in changed)
        data += uint(mask + 16 * now["run"] + 32 * now["jump"])
        data += b"".join(uint(now[name]) for name in changed)
        before = now
    return data


def read_group(reader, count):
    mask = reader.uint()
    return [reader.real() if mask >> bit & 1 else 0 for bit in range(count)]


def read_poses(exact):
    reader, poses = Reader(exact), []
    while reader.tell() < len(exact):
        flags = reader.uint()
        numbers = read_group(reader, 6) + read_group(reader, 2) if flags & 1 else [0] * 8
        poses.append(Pose(flags, numbers[:3], numbers[3:6], *numbers[6:]))
    return poses


def read_log(log):
    """Returns (tick, seat, action) for each entry of a game's log."""
    reader, entries = Reader(log), []
    while reader.tell() < len(log):
        tick, seat, start = reader.uint(), reader.uint(), reader.tell()
        reader.uint()
        reader.take(reader.uint())
        entries.append((tick, seat, *decode(log[start:reader.tell()])))
    return entries


def read_rows(data, count, baseline, age):
    bits = (byte >> place & 1 for byte in data for place in reversed(range(8)))

    def number(order):
        zeroes, value = 0, 1
        while not next(bits):
            zeroes += 1
        for _ in range(zeroes + order):
            value = 2 * value + next(bits)
        return value - 2**order

    codings, rows = [number(0) for _ in range(9)], []
    assert max(codings) <= 25
    for then in baseline or [[0] * 9] * count:
        is_sent, row = next(bits), []
        for column, coding in enumerate(codings):
            code = number(coding - 1) if is_sent and coding else 0
            guess = then[column]
            if baseline and 4 <= column <= 6:
                guess += math.trunc((then[column - 3] + row[column - 3]) * min(age, 32) * 8 / 25)
            row.append(guess + (-(code + 1) // 2 if code % 2 else code // 2))
        rows.append(row)
    padding = list(bits)
    assert len(padding) < 8 and not any(padding)
    return rows


def write_rows(rows, coding=1):
    """Encodes rows without a baseline, with one coding for every column. Nothing is checked."""
    def number(value, order):
        digits = f"{value + 2**order:b}"
        return digits.zfill(2 * len(digits) - order - 1)

    bits = number(coding, 0) * 9
    for row in rows:
        codes = (number(2 * value if value >= 0 else -2 * value - 1, coding - 1) for value in row)
        bits += "1" + "".join(codes) if any(row) else "0"
    bits += "0" * (-len(bits) % 8)
    return int(bits, 2).to_bytes(len(bits) // 8, "big")


def steps_of(index):
    """Returns the steps per metre and the steps per m/s of the pose with that index."""
    return (128, 4) if index < SEATS else (1024, 32)


def pose_of_row(row, index):
    to_metre, to_speed = steps_of(index)
    return Pose(row[0], [steps / to_metre for steps in row[4:7]],
                [steps / to_speed for steps in row[1:4]], row[7] * 360 / 1024, row[8] * 360 / 1024)


def assert_rounded(rounded, exact, index):
    to_metre, to_speed = steps_of(index)
    x, y, z = ((a - b) * to_metre for a, b in zip(rounded.position, exact.position))
    others = [(a - b) * to_speed for a, b in zip(rounded.velocity, exact.velocity)]
    others += [math.remainder(a - b, 360) * 1024 / 360 for a, b in zip(rounded[3:], exact[3:])]
    assert rounded.flags == exact.flags, (index, rounded, exact)
    assert max(map(abs, [x, z, *others])) <= 0.5 and -0.002 < y < 1, (index, rounded, exact)


class SteeringClient(Client):
    """A wire client that steers, and decodes every snapshot of its epoch.

    Unless `confirms` is set, it confirms snapshots only when a test makes it send a `steer`.
    """

    def __init__(self, server, **identity):
        super().__init__(server, **identity)
        self.serials = itertools.cycle(range(1, 128))
        self.tokens = itertools.count(1)
        self.confirms = False
        self.loses = lambda snapshot: False
        self.epoch = self.tick = 0
        self.exact, self.parts = [], []  # each part has its rows by tick

    def on_message(self, message):
        if message["is"] == "enter":
            self.epoch = 0
        elif message["is"] == "poses":
            self._take_poses(message)
        elif message["is"] == "snapshot":
            if message["epoch"] != self.epoch or self.loses(message):
                return
            self._take_snapshot(message)
        if message.get("epoch") == self.epoch:
            self.tick = max(self.tick, message.get("tick", 0))
        super().on_message(message)

    def _take_poses(self, message):
        self.exact, self.exact_tick = read_poses(message["exact"]), message["tick"]
        if message["epoch"] != self.epoch:
            self.epoch, self.tick = message["epoch"], 0
            self.parts = [{} for _ in range(0, len(self.exact), PART_SIZE)]

    def _take_snapshot(self, snapshot):
        part, tick, age = snapshot["part"], snapshot["tick"], snapshot["age"]
        count = min(PART_SIZE, len(self.exact) - part * PART_SIZE)
        baseline = self.parts[part][tick - age] if age else None
        self.parts[part][tick] = read_rows(snapshot["rows"], count, baseline, age)
        if self.confirms and part == 0:
            self.steer([])

    def rounded(self, tick):
        """Returns the poses that snapshots gave for that tick, by index."""
        return {index: pose_of_row(row, index) for number, part in enumerate(self.parts)
                for index, row in enumerate(part.get(tick, []), number * PART_SIZE)}

    def steer_frame(self, inputs, **fields):
        return frame("steer", **{
            "epoch": self.epoch, "serial": next(self.serials), "first_tick": self.tick + 1,
            "confirmed": b"".join(uint(max(part, default=0)) for part in self.parts),
            "inputs": inputs if isinstance(inputs, bytes) else write_inputs(inputs), **fields})

    def steer(self, inputs, **fields):
        self.send(self.steer_frame(inputs, **fields), channel=FAST)

    def steer_reliably(self, inputs, **fields):
        """Waits until the server has received the inputs, and returns the tick of their arrival."""
        token = next(self.tokens)
        self.send(self.steer_frame(inputs, **fields), frame("ping", token=token), channel=FAST)
        return self.next("pong", token=token)["tick"]

    def look(self, after_ticks=0):
        """Asks for a state, and returns the exact poses."""
        assert self.ask(frame("wait", ticks=after_ticks) if after_ticks else frame("look")) == ""
        return self.exact

    def step(self, count=1):
        for _ in range(count):
            assert self.ask(frame("step")) == ""
        return self.exact

    def hold_until(self, keys, is_done):
        """Holds the keys until `is_done` accepts the poses, which it checks every three ticks."""
        deadline = time.monotonic() + TIMEOUT
        while not is_done(self.look(after_ticks=3)):
            assert time.monotonic() < deadline, f"still at {self.exact[0]}"
            self.steer([keys] * MAX_INPUTS)


def steering_client(server, name, file=None, **join):
    """Connects a SteeringClient to `main`. If the room is new, it gets the scene in `file`."""
    client = SteeringClient(server).secure().login(name)
    if file:
        client.send_large(frame("upload", file=file.read_bytes()))
    return client.join(**join)


def falling_bodies(ferry):
    """128 bodies. One in eight falls into a hazard for ever, so that every part keeps moving."""
    bodies = [{"name": f"drop{number}", "at": [number * 1.01, 3 + number / 7, 9] if number % 8 == 0
               else [number * 1.01, 0, 20]} for number in range(128)]
    return ferry.arena(bodies=bodies, hazards=[{"at": [64, 0, 9], "size": [140, 1, 4]}])
