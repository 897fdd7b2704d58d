"""Moving, turning and scaling, through the real programs."""
import re

import pytest

from support.programs import ROOT

SCENE = ("--scene", "transforms")


def product(a, b):
    return [[sum(x * y for x, y in zip(row, column)) for column in zip(*b)] for row in a]


def test_any_player_changes_any_node_and_all_see_the_matrices(ferry):
    server = ferry.server()
    ann, bob = ferry.player(server, "Ann", *SCENE), ferry.player(server, "Bob")
    ann.do("move", node="child", to=[1, 0, 0])
    ann.do("scale", node="child", to=1)
    bob.do("turn", node="Child", axis="y", by=60)
    bob.do("scale", node="parent", by=[2, 1, 1])
    assert ann.event("did", message="Bob turned the child to 90 about y.")
    state = ann.state()
    parent, child = state["nodes"]
    assert parent["world"] == [[2, 0, 0, -1], [0, 1, 0, 1], [0, 0, 1, 0], [0, 0, 0, 1]]
    assert child["local"] == [[0, 0, 1, 1], [0, 1, 0, 0], [-1, 0, 0, 0], [0, 0, 0, 1]]
    assert child["world"] == product(parent["world"], child["local"])
    assert (child["shear"], state["bodies"][1]["position"]) == (0, [1, 1, 0])
    bob.do("turn", node="child", to=[0, 45, 0])
    watcher = ferry.player(server, "Cy", "--spectate")
    assert watcher.first_state["nodes"][1]["shear"] == 36.87
    assert watcher.refusal("reset", node="child") == "spectator"


def test_a_bad_command_is_explained_and_changes_nothing(ferry):
    ann = ferry.player(ferry.server(), "Ann", *SCENE)
    for verb, fields, words in [
            ("move", {"to": [0, 0, 0]}, "the name of a node"),
            ("move", {"node": "cat", "to": [0, 0, 0]}, 'expected "parent" or "child"'),
            ("move", {"node": "child"}, "to: found nothing"),
            ("move", {"node": "child", "to": 1}, "three numbers"),
            ("move", {"node": "child", "to": [0, 6, 0]}, "from -5 to 5"),
            ("turn", {"node": "child", "to": [0, 0, 0], "by": [0, 0, 0]}, "not both"),
            ("turn", {"node": "child", "axis": "w", "by": 1}, '"x", "y" or "z"'),
            ("scale", {"node": "child", "to": 0}, "from 0.1 to 4"),
            ("reset", {"node": "child", "to": 1}, "unknown key")]:
        assert ann.refusal(verb, **fields) == "bad_command"
        assert words in ann.events("refused")[-1]["message"]
    assert ann.state()["nodes"] == ann.first_state["nodes"]


def test_transforms_can_be_played_in_plain_words(ferry):
    typed = "scale the parent x by 2\nmove child to 1, 0, 0\nturn cat y 5\n"
    heard = ferry.play(ferry.server(), *SCENE, stdin=typed).stdout
    assert "You scaled the parent to 2 along x." in heard
    assert "In the world it is at (1, 1, 0), and sheared by 33.0 degrees." in heard
    assert 'Found "cat", expected "parent" or "child". turn NODE' in heard


def test_the_manuals_example_and_commands_work(ferry):
    page = "".join(re.search(r"^#+ Transforms\n(.*?)(?=^## |^### Tuning|\Z)",
                             (ROOT / "docs" / name).read_text(), re.S | re.M)[1]
                   for name in ("playing.md", "motion.md", "bots.md"))
    arm = ferry.file(re.search("```json\n(.*?)```", page, re.S)[1].encode())
    hand = ferry.player(ferry.server(), "Ann", "--scene", arm).first_state["bodies"][2]
    assert hand["position"] == pytest.approx([0.5 + 3 ** 0.5, 2, 0])
    commands = re.findall(r'`(\{"do".*?\})`', page)
    played = ferry.play(ferry.server(), "--json", *SCENE, stdin="\n".join(commands)).stdout
    assert played.count('{"event":"ok"}') == len(commands) == 5
    phrases = re.findall(r"`((?:move|turn|scale|reset) .*?)`", page)
    heard = ferry.play(ferry.server(), *SCENE, stdin="\n".join(phrases)).stdout
    assert len(re.findall("^You (moved|turned|scaled|put)", heard, re.M)) == len(phrases) == 7
