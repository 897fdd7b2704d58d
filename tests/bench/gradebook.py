"""Measures how quickly a gradebook opens on a school's server, and whether that delays a tick.

Run it on an idle machine, after scripts/test:  PYTHONPATH=tests /usr/bin/python3 -m bench.gradebook
It needs 2 GB of disk, and exits 1 on a missed target.
"""
import contextlib
import itertools
import json
import os
import sqlite3
import statistics
import sys
import time

from bench import runner
from bench.harness import with_programs
from bench.load import report
from support import classes
from support.wire_client import Link, Reader, frame, uint

CLASSES, PUPILS, ASSIGNMENTS = 100, 35, 200
TARGET_MS, TICK_MS = 200, 20


def checksum(data):
    """The database's: FNV-1a, without its lowest bit."""
    value = 0xCBF29CE484222325
    for byte in data:
        value = (value ^ byte) * 0x100000001B3 & 2**64 - 1
    return value >> 1


def make_classes(ferry, server, profile):
    """Returns the code of a pupil of the first class."""
    def run(command, *arguments):
        result = ferry.run("ferryctl", "class", command, server.address, *arguments, "--json",
                           "--profile", profile)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)
    codes = []
    for number in range(CLASSES):
        run("create", f"Class {number}")
        codes += run("add", f"Class {number}", *(f"Pupil {index}" for index in range(PUPILS)))
        run("assign", f"Class {number}", *[classes.CLASSIC] * ASSIGNMENTS)
    return codes[0]["code"]


def play_once(server, code):
    """Loses once, and then wins while it thinks for three seconds before each crossing."""
    pupil = classes.attend(server, code).open(1).cross(classes.LOSS).do("restart")
    for load in classes.DETOUR:
        pupil.do("wait", ticks=150).cross([load])
    pupil.send(frame("leave"))
    pupil.request("ask_class")
    Link.drop_all()


def copy_to_every_cell(data):
    """Gives every pupil that work for every assignment, since playing it all would take days. Only
    the marks are read, so only they get their own ids."""
    with contextlib.closing(sqlite3.connect(data / "ferry.db")) as database, database:
        (mark, size), = database.execute("SELECT mark, bytes FROM marks")
        reader = Reader(mark)
        version, _, _ = reader.uint(), reader.uint(), reader.uint()
        rest = reader.read()
        database.execute("DELETE FROM marks")
        for pupil, assignment in itertools.product(range(1, PUPILS + 1), range(1, ASSIGNMENTS + 1)):
            blob = uint(version) + uint(pupil) + uint(assignment) + rest
            database.execute("INSERT INTO marks SELECT id, ?, ?, ?, ?, ? FROM classes",
                             (pupil, assignment, checksum(blob), blob, size))
        for table in "work", "work_replays":
            (_, _, _, *row), = database.execute(f"SELECT * FROM {table}")
            database.execute(f"REPLACE INTO {table} SELECT class, pupil, assignment"
                             f"{', ?' * len(row)} FROM marks", row)
        database.execute("UPDATE classes SET bytes = bytes + ?", [size * PUPILS * ASSIGNMENTS])
    return size


def measure(ferry):
    data, profile = ferry.new_path("data"), ferry.new_path("profile")
    server = ferry.server("--data", data, tick_rate=1000)
    play_once(server, make_classes(ferry, server, profile))
    server.popen.terminate()
    assert server.wait() == 0
    size = copy_to_every_cell(data)

    server = runner.start_server(ferry, flags=("--data", data))
    os.sched_setaffinity(0, {runner.LOAD_CORE})
    players = runner.start_load(ferry, server, 16, 16, seconds=runner.SECONDS + 40)
    first = runner.read_counters(server)
    time.sleep(runner.SECONDS)
    quiet, first, times = runner.counted_since(first, server), runner.read_counters(server), []
    for number in range(CLASSES):
        began = time.perf_counter()
        result = ferry.run("ferryctl", "class", "marks", server.address, f"Class {number}", "--csv",
                           "--profile", profile)
        times.append(1000 * (time.perf_counter() - began))
        assert result.stdout.count(",yes,13,11,2,") == PUPILS * ASSIGNMENTS, result.stderr
    loaded = runner.counted_since(first, server)
    assert players.popen.poll() is None, "the players left too soon"
    return size, times, *(runner.bound_ms(each, "tick_lateness", 1) for each in (quiet, loaded))


def main():
    size, times, quiet, loaded = with_programs(measure)
    print(f"{CLASSES} classes of {PUPILS} with {ASSIGNMENTS} assignments, at {size} bytes a mark.")
    return all([
        report(max(times) < TARGET_MS,
               f"ferryctl connects and prints a gradebook in {statistics.median(times):.0f} ms, "
               f"and at worst {max(times):.0f} ms; target {TARGET_MS}."),
        report(loaded <= TICK_MS,
               f"Meanwhile every tick begins within {loaded:g} ms of its time, and within "
               f"{quiet:g} ms when quiet; target {TICK_MS}, which is one tick.")])


if __name__ == "__main__":
    sys.exit(int(not main()))
