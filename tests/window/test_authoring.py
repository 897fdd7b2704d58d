"""Working on a scene file with the window open, and recording what is played."""
import json

import pytest

from support.window import own_position

SMALL = {"size": "800x600"}


def yard(title="First", **changes):
    return {"format": 1, "kind": "arena", "id": "yard", "title": title,
            "player": {"controller": "sphere"}, "bounds": {"min": [-5, -5], "max": [5, 5]},
            **changes}


def save(path, scene):
    path.write_text(json.dumps(scene))


def own_position_is_known(report):
    return "you" in report


def has_errors(report):
    return "faults" in report["targets"]


def test_every_way_of_saving_reloads(ferry, open_window):
    path = ferry.file(yard())
    window = open_window("--scene", path, **SMALL)
    window.shows("First")
    save(path, yard("In place"))
    window.shows("In place")
    ferry.file(yard("Renamed")).rename(path)
    window.shows("Renamed")
    with path.open("w") as emptied:
        window.shows("1 fault in")
        json.dump(yard("Slowly"), emptied)
    window.shows("Slowly")
    path.unlink()
    window.until(has_errors)
    save(path, yard("Anew"))
    window.until(lambda report: "Anew" in report["texts"] and not has_errors(report))


def test_all_errors_show_while_the_last_good_scene_plays_on(ferry, open_window):
    path = ferry.file(yard())
    window = open_window("--scene", path, **SMALL)
    window.shows("First")
    save(path, yard("Second", solids=[{"at": [0, 0, 3], "size": "big"}] * 12))
    texts = window.shows(f"12 faults in {path.name}")["texts"]
    assert "First" in texts and any(text.startswith("solids[0].size: ") for text in texts)
    window.wheel_down("faults", 12)
    window.shows("solids[11].size: ")
    with window.holding("d"):
        window.until(lambda report: own_position(report)[0] > 1)
    save(path, yard("Second"))
    window.until(lambda report: "Second" in report["texts"] and not has_errors(report))


def test_a_file_that_is_bad_at_first_starts_once_it_is_fixed(ferry, open_window):
    path = ferry.file(b'{"format": 1,\n "kind" "arena"}')
    window = open_window("--scene", path, **SMALL)
    assert window.shows("line 2")["screen"] == "start"
    window.err.next_with("line 2")
    save(path, yard())
    window.until(screen="game", scene="yard")


def test_a_screenshot_of_a_bad_file_fails(ferry, displays):
    result = ferry.run("ferry", "--scene", ferry.file(yard(spawn=[])), "--quality", "low",
                       "--screenshot", ferry.new_path("shot"), env=displays().env)
    assert result.returncode == 1 and "spawns" in result.stderr


@pytest.mark.parametrize("owns", [True, False])
def test_saving_does_not_affect_another_owners_room_or_another_scene(ferry, open_window, owns):
    server, path = ferry.server(tick_rate=50), ferry.file(yard())
    if not owns:
        ferry.player(server, "Ann", "--scene", path)
    window = open_window(server.address, "--room", "main", "--scene", path, **SMALL)
    window.shows("First")
    if owns:
        window.choose_scene("sphere")
        window.until(scene="sphere")
    save(path, yard("Second"))
    start = window.until()["tick"]
    window.until(lambda report: report["tick"] > start + 50)
    # Errors go to stderr, which shows that the window is still watching the file.
    save(path, yard(spawn=[]))
    window.err.next_with("spawns")
    said = {text for report in window.out.all for text in report["texts"]}
    assert "Second" not in said and not any("Only the room's owner" in text for text in said)


def test_a_reload_keeps_the_camera(ferry, open_window):
    scene = json.loads(ferry.run("ferryctl", "show", "solar-system").stdout)
    scene["parameters"]["time_scale"] = 0
    path = ferry.file(scene)
    window = open_window("--scene", path, **SMALL)
    home = window.until(screen="game", gliding=False)["targets"]["body mars"]
    window.drag((300, 250), 150, 0)
    window.until(lambda report: report["targets"]["body mars"] != home, gliding=False)
    save(path, {**scene, "title": "Again"})
    report = window.until(lambda report: "Again" in report["texts"], gliding=False)
    # An earlier frame may have shown only part of the drag.
    turned = [seen for seen in window.out.all if "Again" not in seen["texts"]][-1]
    assert turned["targets"]["body mars"] != home
    assert report["targets"]["body mars"] == pytest.approx(turned["targets"]["body mars"], abs=3)


def start_by_flags(ferry, open_window, record):
    return open_window("--scene", "instant", *record, **SMALL)


def start_from_the_start_screen(ferry, open_window, record):
    window = open_window(*record, **SMALL)
    window.click("play here")
    window.choose_in_menu("leave")
    window.until(screen="start")
    window.choose_scene("instant")
    return window


def start_by_hosting(ferry, open_window, record):
    window = open_window(*record, **SMALL)
    for target in "host", "start hosting":
        window.click(target)
    window.choose_in_menu("leave")
    # The form suggests a name only if the list is empty.
    window.until(lambda report: "Nobody is playing yet. Make the first room." in report["texts"])
    window.click("new room")
    window.choose_scene("instant")
    window.click("create")
    return window


def start_from_the_list(ferry, open_window, record):
    server = ferry.server(tick_rate=50)
    ann = ferry.player(server, "Ann", "--scene", "instant", "--spectate")
    window = open_window(server.address, *record, **SMALL)
    window.click("play main")
    assert "Please note" in window.shows("Recording begins when it is restarted.")["texts"]
    ann.do("restart")
    window.shows("Ann restarted the game.")
    return window


@pytest.mark.parametrize("start", [start_by_flags, start_from_the_start_screen, start_by_hosting,
                                   start_from_the_list])
def test_sim_replays_what_was_recorded_until_the_window_closed(ferry, open_window, start):
    path = ferry.new_path("inputs")
    window = start(ferry, open_window, ["--record", path])
    spawn = own_position(window.until(own_position_is_known, scene="instant"))
    with window.holding("d"):
        window.until(lambda report: own_position(report)[0] > spawn[0] + 0.3)
    rest = window.until_at_rest()
    window.popen.terminate()
    assert window.wait() == 0
    replay = ferry.run("ferryctl", "sim", "instant", "--inputs", path, "--ticks", rest["tick"])
    player = json.loads(replay.stdout.splitlines()[-1])["bodies"][0]
    assert player["position"] == pytest.approx(own_position(rest), abs=0.02)


def test_a_notice_stays_until_it_is_read(ferry, open_window):
    folder = ferry.new_path("recordings")
    folder.mkdir()
    window = open_window("--scene", "sphere", "--record", folder / "inputs", **SMALL)
    window.until(own_position_is_known)
    with window.holding("d"):
        window.until(lambda report: own_position(report)[0] > 0.5)
    folder.rename(ferry.new_path("gone"))
    window.press("r")
    start = window.shows("Please note")
    assert any("The recording cannot be saved" in text for text in start["texts"])
    window.click("dismiss")
    window.until(lambda report: "Please note" not in report["texts"])
