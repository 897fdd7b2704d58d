"""Steps that the tests of races share."""
import json

from support.programs import cross

# SPRINT has two figures and no clock, and DASH is the one crossing that wins it.
SPRINT = {"format": 1, "kind": "crossing", "id": "sprint", "boat": {"seats": 2},
          "cast": [{"role": "priest"}, {"role": "devil"}]}
DASH = cross("far", 1, 1)


def racers(ferry, server, names, *flags):
    """Starts a player for each name. The first one creates the race and owns it."""
    return [ferry.player(server, name, "--mode", "race", *flags) for name in names]


def start(owner, *others):
    owner.do("start")
    for player in (owner, *others):
        player.do("wait", phase="running")


def table(race, *keys):
    return [tuple(row[key] for key in ("name", *keys)) for row in race["standings"]]


def replayed(ferry, scene, recording, *flags):
    """Plays a recording with `sim` until long after its end, and returns the last line."""
    result = ferry.run("ferryctl", "sim", scene, "--inputs", recording, "--ticks", 50000, "--last",
                       *flags)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)
