"""Data folders and profiles that earlier versions wrote, which every later one must open.

When a stored format changes, leave those in tests/fixtures as they are, and add another:
    PYTHONPATH=tests /usr/bin/python3 -m support.old_formats tests/fixtures/kept-2
The private keys in these fixtures are public, so never use them for anything else.
"""
import json
import pathlib
import shutil
import sys

from bench.harness import with_programs
from support import classes
from support.programs import ROOT, SOLUTION
from support.races import DASH, SPRINT, start
from support.window import Display, Window
from support.wire_client import Link, frame

RELEASED_FOLDERS = sorted((ROOT / "tests/fixtures").glob("kept-*"))
MOTION = ["sphere", "heave-ho", "over-the-wall", "solar-system", "forces", "transforms"]
PASSWORD = ("--room-password", "sesame")


def assert_includes(found, expected, path=""):
    """Later versions may add fields."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_includes(found[key], value, f"{path}.{key}")
    elif isinstance(expected, list):
        assert len(found) == len(expected), path
        for index, pair in enumerate(zip(found, expected)):
            assert_includes(*pair, f"{path}[{index}]")
    else:
        assert found == expected, path


def admin(ferry, data, *command):
    result = ferry.run("ferryctl", "admin", "--data", data, "--json", *command)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def owners(ferry, server, profile):
    """Starts the owners of the two rooms, who use the profile's first two keys."""
    return (ferry.player(server, "Ann", "--profile", profile, "--practice", *PASSWORD),
            ferry.player(server, "Teacher", "--profile", profile, "--room", "class",
                         "--mode", "race", "--spectate", "--scene", "sprint"))


def observe(ferry, server, data, ann, teacher):
    """Returns everything that users can see of the stored data."""
    watchers = {room: ferry.player(server, "Eve", "--room", room, "--spectate") for room in MOTION}
    return {"crossing": ann.state(), "people": ann.who(),
            "results": teacher.ask("results")["results"],
            "records": teacher.ask("records")["records"],
            "motion": {room: watcher.first_state for room, watcher in watchers.items()},
            "bans": admin(ferry, data, "bans"), "mutes": admin(ferry, data, "mutes")}


def play_in_every_kind(ferry, server, ann, teacher):
    for move in SOLUTION[:5]:
        ann.do(move)
    ann.do("undo")
    ann.do("allow", chat=False)
    racer = ferry.player(server, "Zoë", "--room", "class")
    start(teacher, racer)
    racer.do(DASH)
    for scene in MOTION:
        player = ferry.player(server, "Bob", "--room", scene, "--scene", scene)
        if scene in ("sphere", "heave-ho"):
            player.do("input", x=1, ticks=20)
        if scene == "over-the-wall":
            player.do("launch", speed=11.5, angle=64, yaw=0)
        player.do("wait", ticks=10)
        player.do("pause")


def teach_a_class(server):
    """Leaves a solved assignment and an unfinished one, and returns the teacher's code."""
    teacher = classes.Teacher(server)
    pupil, = classes.add(teacher, "Zoë")
    classes.assign(teacher, classes.CLASSIC, classes.CLASSIC, due=1800000000)
    zoe = classes.attend(server, pupil["code"]).open(1)
    zoe.cross(classes.LOSS).do("restart").cross(classes.DETOUR).open(2).cross(classes.BEST[:4])
    zoe.send(frame("leave"))
    zoe.request("ask_class")
    return teacher.code


def observe_class(server, code):
    teacher = classes.attend(server, code)
    seen = {"code": code, "rows": teacher.request("ask_class") + teacher.request("ask_marks"),
            "mistakes": [row["turn"] for row
                         in teacher.rows("debrief_mistake", "ask_debrief", assignment=1)],
            "replay": teacher.fetch("ask_class_replay", pupil=1, assignment=1).hex(),
            "crossings": teacher.open(2, pupil=1).crossings()}
    Link.drop_all()
    return seen


def save_settings(ferry, profile):
    display = Display()
    try:
        window = ferry.start("ferry", "--report", "--quality", "low", "--profile", profile,
                             kind=Window, env=display.env)
        window.display = display
        window.click("join")
        window.fill("name", "Ann")
        window.click("back")
        window.click("play here")
        window.until(screen="game")
        window.popen.terminate()
        assert window.wait() == 0
    finally:
        display.close()
    shutil.rmtree(profile / "private")


def make(ferry, folder):
    data, profile, scenes = folder / "data", folder / "profile", folder / "scenes"
    scenes.mkdir(parents=True)
    (scenes / "sprint.json").write_text(json.dumps(SPRINT) + "\n")
    save_settings(ferry, profile)
    server = ferry.server("--data", data, "--scenes", scenes, tick_rate=50)
    ann, teacher = owners(ferry, server, profile)
    play_in_every_kind(ferry, server, ann, teacher)
    admin(ferry, data, "mute", "Zoë")
    admin(ferry, data, "ban", "192.0.2.1", "--reason", "An example")
    seen = observe(ferry, server, data, ann, teacher)
    seen["class"] = observe_class(server, teach_a_class(server))
    server.popen.terminate()
    assert server.wait() == 0
    (folder / "seen.json").write_text(json.dumps(seen, indent=1, ensure_ascii=False) + "\n")
    for lock in profile.rglob("*.lock"):
        lock.unlink()


if __name__ == "__main__":
    with_programs(make, pathlib.Path(sys.argv[1]).resolve())
