"""The solar system, through the real programs."""
import json
import math
import re

import pytest

from support.programs import ROOT, error_output

SCENE = ("--scene", "solar-system")


def position(state, name):
    return next(body["position"] for body in state["bodies"] if body["name"] == name)


def test_the_bodies_are_where_the_time_puts_them(ferry):
    ann = ferry.player(ferry.server(), "Ann", *SCENE)
    ann.do("wait", ticks=50)
    state = ann.state()
    assert (state["status"], state["busy"]) == ("playing", False)
    assert state["time"] == state["tick"] / 50 >= 1
    angle = math.radians(50 * state["time"])
    assert position(state, "earth") == pytest.approx([9 * math.cos(angle), 0, -9 * math.sin(angle)])
    assert math.dist(position(state, "moon"), position(state, "earth")) == pytest.approx(1.5)
    earth = next(entry for entry in state["angles"] if entry["name"] == "earth")
    assert earth["turn"] == pytest.approx(80 * state["tick"] / 50 % 360)


def test_the_owner_changes_the_speed_for_all_and_nothing_jumps(ferry):
    server = ferry.server()
    ann, bob = ferry.player(server, "Ann", *SCENE), ferry.player(server, "Bob")
    assert bob.refusal("speed", to=2) == "not_owner"
    assert ann.refusal("speed", to=11) == "bad_command"
    ann.do("wait", ticks=10)
    ann.do("pause")
    before = ann.state()
    ann.do("speed", to=-2)
    after = bob.event("state", time_scale=-2)
    assert (after["time"], after["angles"]) == (before["time"], before["angles"])
    ann.do("resume")
    ann.do("wait", ticks=10)
    later = bob.state()
    seconds = (later["tick"] - before["tick"]) / 50
    assert seconds > 0 and later["time"] == pytest.approx(before["time"] - 2 * seconds)


def test_a_latecomer_sees_the_same_positions(ferry):
    server = ferry.server()
    ann = ferry.player(server, "Ann", *SCENE)
    ann.do("speed", to=3.7)
    ann.do("wait", ticks=20)
    ann.do("speed", to=0)
    assert ferry.player(server, "Bob", "--spectate").first_state["bodies"] == ann.state()["bodies"]


def test_the_orrery_is_described_in_plain_words(ferry):
    heard = ferry.play(ferry.server(), *SCENE, stdin="speed to -2\nspeed 0\nspeed fast\n").stdout
    assert "Circling Earth: Moon." in heard
    assert "Time runs backwards at 2 times its usual speed" in heard
    assert re.search(r"Time stands still.* Moon is \d+ degrees? round Earth\.", heard)
    assert 'Found "fast", expected a number from -10 to 10. speed NUMBER' in heard


def test_the_manuals_example_gets_its_derived_axis(ferry):
    section = (ROOT / "docs/motion.md").read_text().split("\n## Orreries")[1]
    example = re.search("```json\n(.*?)```", section, re.S)[1]
    shown = json.loads(ferry.run("ferryctl", "show", ferry.file(example.encode())).stdout)
    assert shown["bodies"][2]["axis"] == pytest.approx([1 / 10 ** 0.5, -3 / 10 ** 0.5, 0])
    assert json.loads(ferry.run("ferryctl", "show", ferry.file(shown)).stdout) == shown


def test_a_misspelt_parent_is_named(ferry):
    scene = json.loads((ROOT / "scenes/solar-system.json").read_text())
    scene["bodies"][4]["parent"] = "erth"
    said = error_output(ferry.run("ferryctl", "check", ferry.file(scene)))
    assert 'bodies[4].parent: found "erth", expected "sun"' in said
