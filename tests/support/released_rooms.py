"""A data folder with rooms and results in every condition that format 1 could store them in.

tests/fixtures/rooms-1 was written by the first release's programs, which this command needs:
    FERRY_TEST_BIN=build/release-ebcc797/bin PYTHONPATH=tests \\
        /usr/bin/python3 -m support.released_rooms tests/fixtures/rooms-1
The private keys in it are public, so never use them for anything else.
"""
import json
import pathlib
import shutil
import sys

from bench.harness import with_programs
from support.programs import ROOT, SOLUTION
from support.races import DASH, SPRINT, start

FIXTURE = ROOT / "tests/fixtures/rooms-1"


def leave(server, *players):
    for player in players:
        player.end_input()
        server.err.next_with("left")


def finished_class(ferry, server, folder):
    """A kept race with two rounds, one of them in teams, which everyone has left."""
    teacher = ferry.player(server, "Teacher", "--profile", folder / "teacher", "--room", "三年级",
                           "--mode", "race", "--spectate", "--scene", ferry.file(SPRINT))
    pupils = [ferry.player(server, name, "--room", "三年级") for name in ("李雷", "Ann", "Ann", "=1")]
    start(teacher, *pupils)
    pupils[0].ask("hint")
    for pupil in pupils[:3]:
        pupil.do(DASH)
    teacher.do("finish")
    teacher.do("teams", size=2)
    start(teacher, *pupils)
    pupils[3].do(DASH)
    teacher.do("finish")
    results = teacher.ask("results")["results"]
    leave(server, *pupils, teacher)
    return results


def running_race(ferry, server, folder):
    """A race that is not kept, whose second round is running when the server stops."""
    ann = ferry.player(server, "Ann", "--profile", folder / "ann", "--room", "friends",
                       "--mode", "race", "--scene", ferry.file(SPRINT))
    bob = ferry.player(server, "Bob", "--room", "friends")
    start(ann, bob)
    ann.do(DASH)
    bob.do(DASH)
    start(ann, bob)
    bob.do(DASH)
    return ann.ask("results")["results"]


def deserted_round(ferry, server, folder):
    """A kept race whose only round was still running when everyone left, the teacher first."""
    teacher = ferry.player(server, "Teacher", "--profile", folder / "deserter", "--room", "3B",
                           "--mode", "race", "--spectate", "--scene", ferry.file(SPRINT))
    ann, bob = (ferry.player(server, name, "--room", "3B") for name in ("Ann", "Bob"))
    start(teacher, ann, bob)
    ann.do(DASH)
    leave(server, teacher, ann, bob)


def abandoned_games(ferry, server):
    crossing = ferry.player(server, "Cy", "--room", "crossing", "--practice")
    for move in SOLUTION[:3]:
        crossing.do(move)
    crossing.do("undo")
    arena = ferry.player(server, "Di", "--room", "arena", "--scene", "heave-ho")
    arena.do("input", x=1, ticks=20)
    arena.do("wait", ticks=30)
    arena.do("pause")
    states = {"crossing": crossing.state(), "arena": arena.state()}
    leave(server, crossing, arena)
    return states


def make(ferry, folder):
    folder.mkdir()
    server = ferry.server("--data", folder / "data", tick_rate=100)
    deserted_round(ferry, server, folder)
    seen = {"states": abandoned_games(ferry, server),
            "class": finished_class(ferry, server, folder),
            "friends": running_race(ferry, server, folder),
            "rooms": ferry.rooms(server)}
    server.popen.terminate()
    assert server.wait() == 0
    (folder / "seen.json").write_text(json.dumps(seen, indent=1, ensure_ascii=False) + "\n")
    for lock in folder.rglob("*.lock"):
        lock.unlink()
    for profile in "teacher", "deserter", "ann":
        shutil.rmtree(folder / profile / "servers")


if __name__ == "__main__":
    with_programs(make, pathlib.Path(sys.argv[1]).resolve())
