"""Watching a replay, with no server."""
import json
import shutil
import subprocess
from dataclasses import replace

import pytest
from PIL import Image

from support.process import TIMEOUT
from support.programs import BIN, ROOT, error_output
from support.replays import CHECK, FIXTURES, Replay, wide

SMALL = "800x600"
CROSS = 99


def simulated_hashes(ferry, scene, ticks):
    lines = ferry.run("ferryctl", "sim", scene, "--ticks", ticks, "--inputs",
                      ROOT / f"tests/solutions/{scene}.jsonl").stdout.splitlines()
    return {line["tick"]: line["hash"] for line in map(json.loads, lines)}


def test_a_crossing_replay_is_controlled_by_keys(ferry, open_window):
    hashes = simulated_hashes(ferry, "priests-and-devils", 680)
    moves = [tick for tick, _, number, _ in Replay.read(FIXTURES / "crossing.ferry").log
             if number == CROSS]
    window = open_window(FIXTURES / "crossing.ferry", size=SMALL)
    window.until(screen="replay", playing=True, finding="valid")
    for text in ("Solved in 13.6 seconds, with 11 crossings.", "Played by Ann", "Checked"):
        window.shows(text)
    window.press("End")
    window.until(tick=680, status="won", playing=False, hash=hashes[680])
    window.press("Left", "Left")
    window.until(tick=moves[-2], status="paused")
    window.press("comma", "comma", "comma", "period")
    window.until(tick=moves[-2] - 2, hash=hashes[moves[-2] - 2])
    window.press("Home", "Right")
    window.until(tick=moves[1])
    window.shows("Ann sent ")
    window.press(*["Down"] * 3)
    window.until(speed=0.25)
    window.press(*["Up"] * 6, "space")
    window.until(speed=8, status="won", playing=False)
    window.press("Escape")
    window.until(screen="start")


def test_an_arena_replay_is_controlled_by_the_mouse(ferry, open_window):
    replay = Replay.read(FIXTURES / "arena.ferry")
    window = open_window(FIXTURES / "arena.ferry", size=SMALL)
    window.click("to end")
    end = window.until(status="won", playing=False, hash=f"{replay.hash:016x}")
    window.click("seek")
    middle = window.until(status="paused")
    assert middle["tick"] == pytest.approx(replay.last_tick / 2, abs=15)
    assert middle["bodies"] != end["bodies"]
    window.click("tick on")
    window.until(tick=middle["tick"] + 1)
    window.click("to start")
    window.until(lambda report: report["tick"] < 25)
    window.click("seek")
    window.until(tick=middle["tick"], hash=middle["hash"], bodies=middle["bodies"])
    window.click("faster")
    window.click("pause")
    window.until(speed=2, playing=True)
    window.click("close")
    window.until(screen="start")


def test_playback_skips_the_wait_and_stops_where_a_replay_differs(ferry, open_window):
    path = ferry.new_path("late")
    ferry.run("ferryctl", "sim", "forces", "--ticks", 9000, "--last", "--inputs", "-", "--replay",
              path, stdin='{"do":"wait","ticks":5000}\n{"do":"push","amount":5,"ticks":1}\n')
    replay = Replay.read(path)
    log = [(*entry[:3], wide(1)) if entry[::2] == (6000, CHECK) else entry for entry in replay.log]
    window = open_window(ferry.file(bytes(replace(replay, log=log))), size=SMALL)
    assert 4975 <= window.until(lambda report: report["tick"] > 0)["tick"]
    window.shows("It goes wrong after 2 minutes.")
    window.press("End")
    window.until(tick=6000, playing=False, finding="invalid")
    window.press("Home")
    window.until(tick=4975)


def test_an_existing_file_is_not_mistaken_for_a_host(ferry, displays, tmp_path):
    shutil.copy(FIXTURES / "range.ferry", tmp_path / "127.0.0.1")
    result = subprocess.run([BIN / "ferry", "127.0.0.1", "--screenshot", "shot.png", "--report",
                             "--size", SMALL, "--quality", "low", "--profile", "profile"],
                            cwd=tmp_path, env={**ferry.env, **displays(SMALL).env}, text=True,
                            capture_output=True, timeout=TIMEOUT)
    assert result.returncode == 0
    assert json.loads(result.stdout.splitlines()[-1])["scene"] == "castle-siege"
    assert Image.open(tmp_path / "shot.png").size == (800, 600)


def test_a_bad_file_is_refused_before_a_window_opens(ferry):
    cut = ferry.file((FIXTURES / "range.ferry").read_bytes()[:-1])
    assert "cut short" in error_output(ferry.run("ferry", cut))
    assert "gone.ferry: cannot be read" in error_output(ferry.run("ferry", "gone.ferry"))
    assert "use --scene" in error_output(ferry.run("ferry", ROOT / "scenes/sphere.json"))
    assert "takes no --room" in error_output(ferry.run("ferry", cut, "--room", "main"), 2)
