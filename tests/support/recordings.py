"""Steps that the tests of `--record` share."""
import json

from support.programs import body_of


def roll(player, **keys):
    """Steers until the player has gone a metre, and returns some states from along the way."""
    start = body_of(player.after("wait", ticks=1))["position"]
    player.do("input", **keys)
    moved = player.state_when(lambda state: any(
        abs(now - then) > 1 for now, then in zip(body_of(state)["position"], start)))
    return [moved, *(player.after("wait", ticks=7) for _ in range(3))]


def assert_replays(ferry, scene, file, states):
    result = ferry.run("ferryctl", "sim", scene, "--inputs", file, "--ticks", states[-1]["tick"])
    assert result.returncode == 0, result.stderr
    lines = result.stdout.splitlines()
    for state in states:
        line = json.loads(lines[state["tick"] - 1])
        assert line["bodies"] == state["bodies"]
        assert line["status"] == state["status"].replace("paused", "playing")
