"""Records that the first release stored, before arenas had a second revision of their rules.

The fixture was made with that release's programs, and must be left as it is:
    FERRY_TEST_BIN=RELEASE/bin PYTHONPATH=tests /usr/bin/python3 -m support.released_records
Its private keys are public, so never use them for anything else.
"""
import datetime
import json
import shutil
import signal

from bench.harness import with_programs
from support.programs import ROOT
from support.races import SPRINT
from support.records import DETOUR, YARD, board, solve, win

FIXTURE = ROOT / "tests/fixtures/records-1"

# The gem hangs on a wall that only revision 1 lets a player climb.
WALL = {"format": 1, "kind": "arena", "id": "wall", "player": {"controller": "rigid-walker"},
        "solids": [{"at": [0, 9, 3.3], "size": [40, 20, 1],
                    "turn": {"axis": [1, 0, 0], "degrees": 5}}],
        "gems": [{"at": [0, 3.8, 1.7], "radius": 1}]}
OLD_SPRINT = SPRINT | {"title": "An old title"}


def player(ferry, server, folder, name, scene, room=None):
    return ferry.player(server, name, "--room", room or f"{name} {scene}", "--scene", scene,
                        "--profile", folder / name)


def climb(climber):
    for _ in range(60):
        for jump in (True, False):
            climber.do("input", z=1, jump=jump)
            if climber.after("wait", ticks=1)["status"] == "won":
                return
    raise AssertionError("the wall cannot be climbed")


def walk(walker):
    walker.do("input", x=1)
    return walker.event("ranking")


def make(ferry, folder):
    scenes = folder / "scenes"
    scenes.mkdir(parents=True)
    for scene in (OLD_SPRINT, YARD, WALL):
        (scenes / f"{scene['id']}.json").write_text(json.dumps(scene) + "\n")
    server = ferry.server("--data", folder / "data", "--scenes", scenes, tick_rate=50)
    daily = f"daily-{datetime.datetime.now(datetime.timezone.utc).date()}"

    def play(name, scene, action):
        program = player(ferry, server, folder, name, scene)
        action(program)
        program.popen.terminate()
        program.wait()
    play("Ann", "sprint", win)
    (scenes / "sprint.json").write_text(json.dumps(SPRINT) + "\n")
    server.err.next_with("serving 3 scenes")
    server.signal(signal.SIGHUP)
    server.err.next_with("serving 3 scenes")
    play("Bob", "sprint", lambda bob: win(bob, *DETOUR))
    play("Ann", "yard", walk)
    play("Ann", "wall", climb)
    play("Ann", daily, lambda ann: solve(ferry, ann, daily))
    play("Bob", "yard", lambda bob: [bob.do("tune", name="speed", value=5), walk(bob)])
    seen = {scene: board(ferry, server, scene) for scene in ("sprint", "yard", "wall", daily)}
    (folder / "seen.json").write_text(json.dumps(seen, indent=1) + "\n")

    # Cat's game is stored when it has only just begun.
    cat = player(ferry, server, folder, "Cat", "yard")
    cat.do("input", x=-1)
    cat.do("wait", ticks=5)
    cat.do("input")
    cat.do("wait", ticks=5)
    cat.do("pause")
    server.popen.terminate()
    assert server.wait() == 0
    cat.kill()
    for name in ("Ann", "Bob", "Cat"):
        shutil.rmtree(folder / name / "servers")
    for lock in folder.rglob("*.lock"):
        lock.unlink()


if __name__ == "__main__":
    with_programs(make, FIXTURE)
