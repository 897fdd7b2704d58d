"""Measures what stored rooms cost a server that is starting: its time to be ready, and its memory.

Run it on an idle machine, after scripts/test:
    PYTHONPATH=tests /usr/bin/python3 -m bench.stored_rooms
It exits 1 on a missed target.
"""
import concurrent.futures
import pathlib
import re
import signal
import statistics
import subprocess
import sys
import time

from bench.harness import with_programs
from support import wire_client
from support.programs import BIN
from support.wire_client import frame

ROOMS = 10_000
MAKERS = 20
TRIALS = 21
TARGET = 2
LARGE_ROOMS = 100
SECONDS_PER_JOIN = 0.015  # which keeps to the rate limit at 1,000 ticks a second


def abandon_games(server, numbers):
    client = wire_client.Client(server).secure().login("Ann")
    for number in numbers:
        assert client.join(f"Class {number}").ask(frame("board")) == ""
        client.all.clear()
        client.cursor = 0
        time.sleep(SECONDS_PER_JOIN)
    client.send(frame("leave"), frame("list"))
    client.next("list_end")
    client.drop()


def keep_large_races(server):
    client = wire_client.Client(server).secure().login("Teacher")
    for number in range(LARGE_ROOMS):
        client.join(f"Race {number}", scene="yard", mode=1, spectate=True)
        time.sleep(SECONDS_PER_JOIN)
    client.send(frame("leave"), frame("list"))
    client.next("list_end")
    client.drop()


def resident_kib(pid):
    return int(re.search(r"VmRSS:\s*(\d+)", pathlib.Path(f"/proc/{pid}/status").read_text())[1])


def wait_until_asleep(pid):
    """The server checks its stored rooms in the background, and then sleeps."""
    def switches():
        return [re.findall(r"ctxt_switches:\s*(\d+)", status.read_text())
                for status in pathlib.Path(f"/proc/{pid}/task").glob("*/status")]
    before = None
    while before != (before := switches()):
        time.sleep(0.2)


def start(ferry, data, *flags):
    """Returns the seconds until the server listens, its memory once idle, and its rooms."""
    began = time.perf_counter()
    with subprocess.Popen([BIN / "ferryd", "--data", data, *flags], env=ferry.env,
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        assert server.stdout.readline().startswith("listening on")
        seconds = time.perf_counter() - began
        wait_until_asleep(server.pid)
        memory = resident_kib(server.pid)
        server.send_signal(signal.SIGTERM)
        rooms = re.search(r"(\d+) rooms are back", server.communicate()[1])
    return seconds, memory, int(rooms[1]) if rooms else 0


def stop(server):
    server.popen.terminate()
    assert server.wait() == 0


def many_rooms(ferry):
    empty, full = ferry.new_path("data"), ferry.new_path("data")
    stop(ferry.server("--data", empty))
    server = ferry.server("--data", full, tick_rate=1000)
    with concurrent.futures.ThreadPoolExecutor(MAKERS) as pool:
        list(pool.map(lambda first: abandon_games(server, range(first, ROOMS, MAKERS)),
                      range(MAKERS)))
    stop(server)
    trials = [(start(ferry, empty), start(ferry, full)) for _ in range(TRIALS)]
    assert {trial[1][2] for trial in trials} == {ROOMS}
    return [[statistics.median(trial[side][figure] for trial in trials) for side in (0, 1)]
            for figure in (0, 1)]


def large_rooms(ferry):
    data, scenes = ferry.new_path("data"), ferry.new_path("scenes")
    scenes.mkdir()
    solids = [{"at": [x * 2, 1, 9 + z * 2], "size": [1, 1, 1]}
              for x in range(50) for z in range(40)]
    ferry.arena(solids=solids, pads=[{"at": [5, 0, 0]}]).rename(scenes / "yard.json")
    server = ferry.server("--data", data, "--scenes", scenes, tick_rate=1000)
    keep_large_races(server)
    before = resident_kib(server.popen.pid)
    stop(server)
    _, after, rooms = start(ferry, data, "--scenes", scenes)
    assert rooms == LARGE_ROOMS
    return before, after


def main():
    seconds, memory = with_programs(many_rooms)
    print(f"start-up: {seconds[0] * 1000:.1f} ms empty, {seconds[1] * 1000:.1f} ms with {ROOMS}"
          f" stored rooms: {seconds[1] / seconds[0]:.2f} times, target {TARGET}")
    print(f"memory: {memory[0]} KiB empty, {memory[1]} KiB with {ROOMS} stored rooms:"
          f" {memory[1] / memory[0]:.2f} times, target {TARGET}")
    before, after = with_programs(large_rooms)
    print(f"{LARGE_ROOMS} kept races of a 2,000-solid scene: {before} KiB before a restart,"
          f" {after} KiB after: {after / before:.2f} times, target 1")
    return seconds[1] > TARGET * seconds[0] or memory[1] > TARGET * memory[0] or after > before


if __name__ == "__main__":
    sys.exit(int(main()))
