"""A host's folder of scenes, and players' own files."""
import json
import os
import signal

import pytest

from support.programs import error_output


def raft(name="raft", walkers=2, **keys):
    return json.dumps({"format": 1, "kind": "crossing", "id": name, "boat": {"seats": 2},
                       "cast": [{"role": "walker", "count": walkers}], **keys})


@pytest.fixture
def folder(ferry):
    path = ferry.new_path("scenes")
    path.mkdir()
    return path


def read_log(server):
    """The lines up to the end of the next reading of the folder."""
    start = server.err.cursor
    server.err.next(lambda line: "at fault" in line or "stay as they were" in line)
    return "\n".join(server.err.all[start:server.err.cursor])


def reload(server):
    server.signal(signal.SIGHUP)
    return read_log(server)


def listed(player):
    player.do("scenes")
    return [scene["id"] for scene in player.events("scenes")[-1]["scenes"]]


def walkers(player, scene):
    player.do("change_scene", scene=scene)
    return player.state()["near"]["walker"]


def test_bad_files_are_named_and_do_not_stop_the_rest(ferry, folder):
    bad = {"broken": "{\n  nonsense", "seats": raft(boat={"seats": 0}), "crowd": raft("crowd", 41),
           "huge": " " * (1 << 20) + raft("huge"), "shipped": raft("priests-and-devils"),
           "today": raft("daily"), "word": raft("hard"), "forged": raft("x1-8stmq-d3"),
           "twin": raft()}
    for name, text in bad.items():
        (folder / f"{name}.json").write_text(text)
    (folder / "raft.JSON").write_text(raft(), encoding="utf-16")
    os.mkfifo(folder / "pipe.json")
    (folder / "loop.json").symlink_to("loop.json")
    (folder / "nested.json").mkdir()
    (folder / "typo.json.txt").write_text(raft("typo"))
    for clutter in ("raft.json~", ".#raft.json", "#raft.json#", "scene.schema.json"):
        (folder / clutter).write_text("nonsense")
    server = ferry.server(env={"FERRY_SCENES": str(folder)})
    log = read_log(server)
    for part in ("broken.json: line 2, column 3: found 'nonsense'",
                 "seats.json: boat.seats: found 0",
                 "crowd.json: ", "huge.json: is larger than the limit", "a shipped scene does not",
                 "today.json: id: ", "word.json: id: ", "forged.json: id: ",
                 'twin.json: id: found "raft", expected one that raft.JSON does not have',
                 "pipe.json: is not a regular file", "nested.json: is not a regular file",
                 "loop.json: cannot be read", "typo.json.txt: skipped", 'raft.JSON: loaded "raft"',
                 "serving 1 scene; 12 files are at fault"):
        assert part in log
    assert "~" not in log and "#" not in log and "schema.json" not in log
    player = ferry.player(server, "Ann", "--scene", "Raft")
    assert player.first_state["near"] == {"walker": 2}
    assert listed(player)[-1] == "raft"


def test_a_reload_changes_the_list_and_leaves_games_alone(ferry, folder):
    for name in ("raft", "gone", "spoilt"):
        (folder / f"{name}.json").write_text(raft(name))
    server = ferry.server("--scenes", folder)
    read_log(server)
    player = ferry.player(server, "Ann", "--scene", "gone")
    (folder / "gone.json").unlink()
    (folder / "spoilt.json").write_text("{")
    (folder / "raft.json").write_text(raft(walkers=3))
    (folder / "a-copy.json").write_text(raft(walkers=4))
    (folder / "new.json").write_text(ferry.run("ferryctl", "show", "x1-8stmq-d3").stdout)
    assert 'still serving "spoilt"' in reload(server)
    assert "loaded" not in reload(server)
    assert listed(player)[-3:] == ["x1-8stmq-d3", "raft", "spoilt"]
    player.do("cross", to="far", load={"walker": 2})
    assert player.state()["status"] == "won"
    assert player.refusal("change_scene", scene="gone") == "unknown_scene"
    assert (walkers(player, "raft"), walkers(player, "spoilt")) == (3, 2)

    folder.rename(ferry.new_path("moved"))
    assert "cannot be read" in reload(server)
    assert walkers(player, "raft") == 3


def test_files_beyond_the_limit_are_left_out(ferry, folder):
    for number in range(1002):
        (folder / f"{number:04}.json").write_text(raft(f"raft-{number}"))
    server = ferry.server("--scenes", folder)
    assert "limit of 1000 scene files; the last 2" in read_log(server)
    assert listed(ferry.player(server, "Ann"))[-1] == "raft-999"
    server.signal(signal.SIGHUP)
    server.signal(signal.SIGTERM)
    assert server.wait() == 0


def test_a_missing_folder_is_an_error(ferry):
    result = ferry.run("ferryd", "--scenes", "nowhere")
    assert "nowhere cannot be read: no such file or directory" in error_output(result)


def test_sighup_without_a_folder_is_harmless(ferry):
    server = ferry.server()
    server.signal(signal.SIGHUP)
    server.err.next_with("nothing to reload")
    assert ferry.player(server, "Ann").room["you"] == "Ann"


def test_a_host_can_forbid_files(ferry):
    server = ferry.server("--uploads", "false")
    assert "does not take players' own files" in error_output(
        ferry.play(server, "--scene", ferry.scene()))
    player = ferry.player(server, "Ann", "--scene", "x1-8stmq-d3")
    assert player.refusal("change_scene", scene=str(ferry.scene())) == "no_uploads"


def test_a_private_game_takes_files_whatever_a_host_would_do(ferry):
    result = ferry.run("ferryctl", "play", "--local", "--scene", ferry.scene(),
                       env={"FERRY_UPLOADS": "false"})
    assert result.returncode == 0, result.stderr
