"""Measures what the heaviest scenes do to the ticks of another room.

Each scene is raced by 64, whose owner keeps resuming, ending and starting the round. Meanwhile,
other players upload it again and again, and step and restart it.

Run it on an idle machine, after scripts/test:  PYTHONPATH=tests /usr/bin/python3 -m bench.isolation
Arguments name the scenes. It exits 1 on a missed target.
"""
import json
import multiprocessing
import os
import sys
import time

from bench.harness import with_programs
from support.programs import ROOT
from support.wire_client import FAST, Client, frame

TICK_RATE = 50
MAX_GAP = 3
RACERS, UPLOADERS = 64, 8
ROUNDS, SECONDS_PER_ROUND = 2, 6
RACE = 1


class Player(Client):
    """Discards snapshots unread, so that one process can keep up with 64 players."""

    def _receive(self, channel, packet):
        if channel != FAST:
            super()._receive(channel, packet)

    def enter(self, room, file=None, **fields):
        self.secure().login("Eve")
        if file:
            self.send_large(frame("upload", file=file))
        return self.join(room, **fields)

    def order(self, action, **fields):
        """Sends a command without waiting for its answer."""
        self.send(self.command(frame(action, **fields)))

    def read_all(self):
        while self.readable.poll(0):
            self.service(0)
        self.service(0)


def scenes():
    files = {path.stem: path.read_bytes()
             for path in sorted((ROOT / "tests/heavy-scenes").glob("*.json"))}
    # Every racer wins this one in the first tick, and each win writes a replay with the scene.
    files["large-win"] = json.dumps({
        "format": 1, "kind": "arena", "id": "large-win", "player": {"controller": "sphere"},
        "pads": [{}], "solids": [{"at": [i / 4, 9, 0], "size": [1, 1, 1]} for i in range(7000)],
    }).encode()
    return files


def upload_again(uploader, file, turn):
    if turn % 4 == 0:
        uploader.send_large(frame("upload", file=file))
        uploader.order("change_scene")
    else:
        for action in (["pause", "step", "step"], ["resume"], ["restart"])[turn % 4 - 1]:
            uploader.order(action)


def disturb(server, file):
    os.nice(10)
    racers = [Player(server).enter("race", file, mode=RACE)]
    uploaders = [Player(server).enter(f"upload {i}", file) for i in range(UPLOADERS)]
    while len(racers) < RACERS:
        racers.append(Player(server).enter("race"))
        for player in racers + uploaders:
            player.read_all()
    owner, turns = racers[0], 4 * SECONDS_PER_ROUND
    for turn in range(ROUNDS * turns):
        for action in ["finish", "restart", "start"] * 3 if turn % turns == 0 else ["resume"]:
            owner.order(action)
        for racer in racers if b'"range"' in file else []:
            racer.order("launch", speed=30, angle=89, yaw=0)
        for uploader in uploaders:
            upload_again(uploader, file, turn)
        until = time.monotonic() + 0.25
        while time.monotonic() < until:
            for player in racers + uploaders:
                player.read_all()
            time.sleep(0.01)
    dropped = [player.seen("goodbye") for player in racers + uploaders if player.ended]
    assert not dropped, dropped
    assert any(race["round"] > 0 for race in owner.seen("race"))


def longest_gap(player, goes_on):
    """Returns the longest gap in ticks between answers to one-tick waits."""
    longest, last = 0, None
    while goes_on():
        player.do("wait", ticks=1)
        now = time.monotonic()
        longest, last = max(longest, now - (last or now)), now
    return longest * TICK_RATE


def measure(ferry, name, file):
    server = ferry.server("--max-per-address", 100, tick_rate=TICK_RATE)
    timer = ferry.player(server, "Ann", "--room", "timed", "--scene", "walker")
    until = time.monotonic() + 2
    quiet = longest_gap(timer, lambda: time.monotonic() < until)
    others = multiprocessing.get_context("fork").Process(target=disturb, args=(server, file))
    others.start()
    loaded = longest_gap(timer, others.is_alive)
    print(f"{name:12} the longest gap was {loaded:.2f} ticks, and {quiet:.2f} when quiet;"
          f" target {MAX_GAP}", flush=True)
    return others.exitcode == 0 and loaded <= MAX_GAP


def main(names):
    files = scenes()
    return not all([with_programs(measure, name, files[name]) for name in names or files])


if __name__ == "__main__":
    sys.exit(int(main(sys.argv[1:])))
