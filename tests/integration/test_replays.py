"""Replay files, as ferryctl writes and verifies them."""
import json
from dataclasses import replace

import pytest

from support.programs import ROOT, error_output
from support.records import host, sprinter, win
from support.replays import CHECK, FIXTURES, Replay, uint, wide

RESULTS = json.loads((FIXTURES / "results.json").read_text())
CROSSING = Replay.read(FIXTURES / "crossing.ferry")
CLOCK, LAND = 92, 97


def verified(ferry, path):
    result = ferry.run("ferryctl", "replay", "verify", path, "--json")
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


def simulated(ferry, scene, ticks, *flags, lines=()):
    path = ferry.new_path("run")
    result = ferry.run("ferryctl", "sim", scene, "--ticks", ticks, "--last", "--inputs", "-",
                       "--replay", path, *flags, stdin="".join(f"{json.dumps(line)}\n"
                                                               for line in lines))
    return path, result


@pytest.mark.parametrize("name", RESULTS)
def test_a_replay_from_an_earlier_version_still_verifies(ferry, name):
    """Never regenerate these files. They represent the replays that players have kept."""
    assert verified(ferry, FIXTURES / name) == {"valid": True, **RESULTS[name]}
    assert bytes(Replay.read(FIXTURES / name)) == (FIXTURES / name).read_bytes()


def test_every_kind_of_scene_has_such_a_replay(ferry):
    scenes = json.loads(ferry.run("ferryctl", "scenes", "--json").stdout)
    assert set(RESULTS) == {path.name for path in FIXTURES.glob("*.ferry")}
    assert ({Replay.read(FIXTURES / name).kind for name in RESULTS}
            == {scene["kind"] for scene in scenes})


def test_a_result_is_printed_in_words(ferry):
    said = ferry.run("ferryctl", "replay", "verify", FIXTURES / "arena-walking.ferry",
                     env={"TZ": "UTC"})
    assert said.stdout == ("Valid: Heave-Ho.\n"
                           "Solved in 0:14.26. Played by Ann and Zoë on 2026-12-25.\n")


def test_a_simulated_run_is_saved_with_its_hashes(ferry):
    path, result = simulated(ferry, "sphere", 170, "--set", "max_speed=3",
                             lines=[{"do": "wait", "ticks": 60}, {"x": 1, "ticks": 50}])
    replay = Replay.read(path)
    assert replay.hash == int(json.loads(result.stdout)["hash"], 16)
    assert [tick for tick, _, number, _ in replay.log if number == CHECK] == [100, 150]
    assert verified(ferry, path) == {"valid": True, "status": "playing", "cost": 0, "ticks": 110}
    assert "It was tuned." in ferry.run("ferryctl", "replay", "verify", path).stdout


@pytest.mark.parametrize("flags, status, ticks", [([], "lost", 6000),
                                                  (["--practice"], "playing", 7000)])
def test_a_replay_knows_whether_it_had_a_clock(ferry, flags, status, ticks):
    path, _ = simulated(ferry, "priests-and-devils", 7000, *flags,
                        lines=[{"do": "board", "role": "devil"}])
    assert verified(ferry, path) == {"valid": True, "status": status, "cost": 0, "ticks": ticks}


@pytest.mark.parametrize("most, lines", [(90000, [{"do": "board", "role": "devil"}]), (720000, [])])
def test_a_run_is_saved_up_to_the_limit(ferry, most, lines):
    path, _ = simulated(ferry, "priests-and-devils", most, "--practice", lines=lines)
    assert verified(ferry, path)["valid"]
    path, result = simulated(ferry, "priests-and-devils", most + 1, "--practice", lines=lines)
    assert result.returncode == 1 and "at most 30 minutes" in result.stderr and not path.exists()


def test_a_replay_that_cannot_be_written_is_a_failure(ferry):
    result = ferry.run("ferryctl", "sim", "sphere", "--ticks", 0, "--replay", "/dev/full")
    assert "/dev/full: cannot be written: No space left" in error_output(result)


def altered(**changes):
    return bytes(replace(CROSSING, **changes))


def with_entry(*entry):
    return altered(log=sorted([*CROSSING.log, entry], key=lambda each: each[0]))


WHOLE = bytes(CROSSING)
FAULTS = {
    "The file is empty": b"",
    "not a Ferry replay": (ROOT / "scenes/sphere.json").read_bytes(),
    f"cut short: it has 600 of {len(WHOLE)} bytes": WHOLE[:600],
    "more bytes follow its end": WHOLE + b"\n",
    "checksum does not match": WHOLE.replace(b"Ann", b"Bob"),
    "format 2, which needs a newer Ferry": altered(format=2),
    "revision 9 of the crossing rules": altered(revision=9),
    '"chess", which needs a newer Ferry': altered(kind="chess"),
    "scene cannot be read": altered(scene=b"{}"),
    "fields cannot be read": altered(names=["\x1b[2J"]),
    "longer than the limit": altered(last_tick=2 ** 32 - 1),
    "limit of 30 minutes": altered(ticks=90001),
    "larger than the limit": WHOLE + bytes(10 << 20),
    "log is damaged after tick 680": with_entry(681, 0, CHECK, wide(0)),
    "tick 680. It claims a cost of 9, but that is 11": altered(cost=9),
    "claims 600 ticks of play, but there were 680": altered(ticks=600),
    'claims the status "lost"': altered(status=3),
    "last state does not match": altered(hash=1),
    "is won there, but is said to go on to tick 700": altered(last_tick=700),
    "first differs at tick 275. The state does not match the hash in the log. It is confirmed up "
    "to tick 250": with_entry(275, 0, CHECK, wide(1)),
    "first differs at tick 30. The rules refuse an action": with_entry(30, 0, LAND, b"\0\0"),
    "tick 300. The rules refuse an action: The clock cannot be turned back":
        with_entry(300, 0, CLOCK, uint(1)),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_bad_file_is_refused_with_its_cause(ferry, cause):
    result = ferry.run("ferryctl", "replay", "verify", "--json", ferry.file(FAULTS[cause]))
    assert result.returncode == 1 and cause in result.stderr
    assert json.loads(result.stdout) == {"valid": False, "status": None, "cost": None,
                                         "ticks": None}


def test_a_missing_file_and_wrong_usage_are_reported(ferry):
    assert "No such file" in error_output(ferry.run("ferryctl", "replay", "verify", "gone.ferry"))
    assert "needs FILE" in error_output(ferry.run("ferryctl", "replay", "verify"), 2)
    assert "no subcommand 'play'" in error_output(ferry.run("ferryctl", "replay", "play"), 2)


@pytest.mark.parametrize("command", ["sim", "replay get"])
def test_saving_a_replay_keeps_one_copy_of_a_different_file(ferry, command):
    path = ferry.folder / "best.ferry"
    path.write_bytes(earlier := (FIXTURES / "crossing.ferry").read_bytes())
    words = ["sim", "sphere", "--ticks", 5, "--last", "--replay", path]
    if command == "replay get":
        server = host(ferry)
        replay = win(sprinter(ferry, server, "Ann"))["replay"]
        words = ["replay", "get", server.address, replay, "--out", path]
    first, second = (ferry.run("ferryctl", *words) for _ in range(2))
    assert (first.returncode, second.returncode, second.stderr) == (0, 0, "")
    assert "best.old-1.ferry" in first.stderr and verified(ferry, path)["valid"]
    assert [copy.read_bytes() for copy in ferry.folder.glob("best.old-*")] == [earlier]
