"""Races, motion and a host's own scenes, with everyone in a container."""
import json

from support.containers import docker
from support.programs import SOLUTION, body_of
from support.races import DASH, SPRINT, start, table


def test_a_class_races_while_its_teacher_is_cut_off(lan):
    server = lan.server("--tick-rate", "250")
    teacher = lan.player(server, "Teacher", "--mode", "race", "--spectate", "--practice")
    ann, bob = lan.player(server, "Ann"), lan.player(server, "Bob")
    start(teacher, ann, bob)
    docker("network", "disconnect", lan.name, teacher.name)
    teacher.event("reconnecting")
    bob.ask("hint")
    for racer in bob, ann:
        for move in SOLUTION:
            racer.do(move)
    assert ann.refusal("start") == "not_owner"
    assert not ann.events("board") and len(ann.events("did")) < 2 * len(SOLUTION)

    docker("network", "connect", lan.name, teacher.name)
    teacher.event("reconnected")
    assert table(teacher.ask("standings"), "place", "assisted") == [
        ("Ann", 1, False), ("Bob", 2, True)]
    teacher.ask("results", file="/tmp/results.csv")
    assert '"Bob",,2,won,' in docker("exec", teacher.name, "cat", "/tmp/results.csv")


def test_a_spectator_sees_a_walker_go_where_it_was_steered(lan):
    server = lan.server()
    ann = lan.player(server, "Ann", "--scene", "walker")
    spectator = lan.player(server, "Cy", "--spectate")
    ann.do("input", z=1, ticks=25)
    ann.do("pause")
    walker = body_of(ann.state())
    assert walker["position"][2] > body_of(ann.first_state)["position"][2] + 0.5
    assert body_of(spectator.state(), walker["name"]) == walker


def test_sighup_reloads_a_mounted_folder_of_scenes(lan, tmp_path):
    tmp_path.chmod(0o755)
    (tmp_path / "broken.json").write_text("{")
    server = lan.server("--scenes", "/scenes", options=["--volume", f"{tmp_path}:/scenes:ro"])
    server.err.next_with("at fault")
    (tmp_path / "sprint.json").write_text(json.dumps(SPRINT))
    docker("kill", "--signal", "HUP", server.name)
    server.err.next_with("serving 1 scene")
    assert lan.player(server, "Ann", "--scene", "sprint").after(DASH)["status"] == "won"
