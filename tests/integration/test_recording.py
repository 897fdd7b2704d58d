"""`--record` saves a file from which `sim` reproduces the exact positions that `play` printed."""
import pytest

from support.programs import STEERING_TICKS, error_output
from support.races import DASH, SPRINT, replayed
from support.recordings import assert_replays, roll
from support.records import DETOUR, win


@pytest.fixture
def server(ferry):
    return ferry.server(tick_rate=STEERING_TICKS)


@pytest.fixture
def file(ferry):
    return ferry.new_path("recording")


def test_steering_tuning_and_steps_are_recorded(ferry, server, file):
    ann = ferry.player(server, "Ann", "--scene", "sphere", "--record", file)
    states = roll(ann, x=1, z=0.37)
    ann.do("tune", name="max_acceleration", value=33.3)
    states += roll(ann, x=-0.6, z=-1)
    ann.do("pause")
    ann.do("input", z=1)
    states.append(ann.step(3))
    ann.do("resume")
    ann.do("input")
    states.append(ann.after("wait"))
    assert ann.end_input() == 0
    assert_replays(ferry, "sphere", file, states)


def test_the_attempt_after_a_restart_is_recorded_with_its_tuning(ferry, server, file):
    ann = ferry.player(server, "Ann", "--scene", "sphere", "--record", file)
    ann.do("tune", name="max_speed", value=3)
    roll(ann, x=1)
    ann.do("restart")
    states = roll(ann, z=-1)
    assert ann.end_input() == 0
    assert_replays(ferry, "sphere", file, states)


def test_a_restart_after_which_nobody_moves_leaves_the_recording(ferry, server, file):
    scene = ferry.arena()
    ann = ferry.player(server, "Ann", "--scene", scene, "--record", file)
    ann.do("tune", name="speed", value=7)
    states = roll(ann, x=1)
    ann.do("input")
    ann.do("restart")
    ann.do("wait", ticks=5)
    assert ann.end_input() == 0
    assert_replays(ferry, scene, file, states)


def test_a_win_is_not_replaced_by_an_unfinished_attempt(ferry, server, file):
    scene = ferry.arena(gems=[{"at": [3, 0, 0]}])
    ann = ferry.player(server, "Ann", "--scene", scene, "--record", file)
    won = ann.after("input", x=1, ticks=180000)
    ann.do("restart")
    roll(ann, x=-1)
    assert ann.end_input() == 0 and won["status"] == "won"
    assert_replays(ferry, scene, file, [won])


def old_copies(file):
    return sorted(file.parent.glob(f"{file.name}.old-*"))


def test_a_win_from_an_earlier_run_is_kept_in_a_copy(ferry, server, file):
    scene = ferry.arena(gems=[{"at": [3, 0, 0]}])
    ann = ferry.player(server, "Ann", "--scene", scene, "--record", file)
    won = ann.after("input", x=1, ticks=180000)
    assert ann.end_input() == 0 and won["status"] == "won" and old_copies(file) == []
    ann = ferry.player(server, "Ann", "--room", "later", "--scene", scene, "--record", file)
    roll(ann, x=-1)
    ann.do("restart")
    states = roll(ann, z=-1)
    assert ann.end_input() == 0
    [copy], [notice] = old_copies(file), ann.events("notice")
    assert notice["name"] == "old_copy" and copy.name in notice["message"]
    assert_replays(ferry, scene, copy, [won])
    assert_replays(ferry, scene, file, states)


def test_a_win_is_kept_in_a_copy_when_another_scene_is_played(ferry, server, file):
    scene = ferry.arena(gems=[{"at": [3, 0, 0]}])
    ann = ferry.player(server, "Ann", "--scene", scene, "--record", file)
    won = ann.after("input", x=1, ticks=180000)
    ann.do("change_scene", scene="sphere")
    states = roll(ann, x=-1)
    assert ann.end_input() == 0 and won["status"] == "won"
    [copy] = old_copies(file)
    assert copy.name in ann.event("notice", name="old_copy")["message"]
    assert_replays(ferry, scene, copy, [won])
    assert_replays(ferry, "sphere", file, states)


def test_only_the_best_win_so_far_is_kept_when_a_worse_one_follows(ferry, server, file):
    scene = ferry.file(SPRINT)
    ann = ferry.player(server, "Ann", "--scene", scene, "--record", file)
    for moves in DETOUR, [DASH], DETOUR[:2] + DETOUR, DETOUR[:2] * 2 + DETOUR:
        win(ann, *moves)
        ann.do("restart")
    assert ann.end_input() == 0
    assert [replayed(ferry, scene, path)["cost"] for path in (*old_copies(file), file)] == [1, 7]


def test_a_sandboxs_recording_is_kept_when_another_scene_is_played(ferry, server, file):
    ann = ferry.player(server, "Ann", "--scene", "sphere", "--record", file)
    states = roll(ann, x=1)
    ann.do("change_scene", scene="instant")
    roll(ann, x=-1)
    assert ann.end_input() == 0
    [copy] = old_copies(file)
    assert_replays(ferry, "sphere", copy, states)


def test_changes_of_scene_cannot_make_copies_without_limit(ferry, file):
    ann = ferry.player(ferry.server(tick_rate=1000), "Ann", "--practice", "--record", file)
    for scene, role in [("wolf-goat-cabbage", "goat"), ("priests-and-devils", "devil")] * 130:
        ann.do("change_scene", scene=scene)
        ann.do("board", role=role)
    assert ann.end_input() == 1 and "at most 256 copies" in ann.stderr
    assert len(old_copies(file)) == 256 and "goat" in file.read_text()


def test_a_recording_is_whole_after_a_reconnection(relay_to, ferry, server, file):
    relay = relay_to(server)
    ann = ferry.player(relay, "Ann", "--scene", "sphere", "--record", file)
    states = roll(ann, x=1, z=0.2)
    relay.black_out()
    relay.change_source_ports()
    ann.event("reconnecting")
    relay.restore()
    ann.event("reconnected")
    states += roll(ann, x=-1, z=-0.5)
    assert ann.end_input() == 0
    assert_replays(ferry, "sphere", file, states)


def test_each_of_two_players_records_them_both(ferry, server):
    files = [ferry.new_path("recording") for _ in range(2)]
    ann = ferry.player(server, "Ann", "--scene", "sphere", "--record", files[0])
    ann.do("wait", ticks=10)
    bob = ferry.player(server, "Bob", "--record", files[1])
    states = roll(bob, x=1) + roll(ann, x=-1, z=0.1)
    bob.do("wait", ticks=1)
    assert bob.end_input() == 0
    ann.event("left")
    later = roll(ann, x=1, z=-1)
    assert ann.end_input() == 0
    assert_replays(ferry, "sphere", files[0], states + later)
    assert_replays(ferry, "sphere", files[1], states)


def test_a_late_recorder_in_a_sandbox_is_told_to_wait_for_a_restart(ferry, server, file):
    ann = ferry.player(server, "Ann", "--scene", "sphere")
    roll(ann, x=1)
    bob = ferry.player(server, "Bob", "--spectate", "--record", file)
    assert "restarted" in bob.event("notice", name="not_recorded")["message"]
    ann.do("restart")
    states = roll(ann, z=1)
    bob.do("wait", ticks=1)
    assert bob.end_input() == 0
    assert_replays(ferry, "sphere", file, states)


def test_a_late_recorder_in_a_level_gets_it_from_the_start(ferry, server, file):
    scene = ferry.arena(gems=[{"at": [-50, 0, 0]}])
    states = roll(ferry.player(server, "Ann", "--scene", scene), x=1)
    bob = ferry.player(server, "Bob", "--spectate", "--record", file)
    bob.do("wait", ticks=5)
    assert bob.end_input() == 0 and not bob.events("notice")
    assert_replays(ferry, scene, file, states)


def test_launches_are_recorded(ferry, server, file):
    ann = ferry.player(server, "Ann", "--scene", "parabola", "--record", file)
    ann.do("launch", speed=12.345, angle=50)
    states = [ann.after("wait", ticks=10), ann.after("wait")]
    assert ann.end_input() == 0
    assert_replays(ferry, "parabola", file, states)


def test_a_path_that_cannot_be_written_is_refused_before_play(ferry, server):
    for name, cause in [(".", "Is a directory"), ("no/file", "No such file")]:
        path = ferry.folder / name
        message = error_output(ferry.play(server, "--scene", "sphere", "--record", path))
        assert f"The recording cannot be saved as {path}: {cause}" in message
    assert ferry.rooms(server) == []


def test_a_recording_that_cannot_be_saved_at_the_end_is_a_failure(ferry, server, file):
    ann = ferry.player(server, "Ann", "--scene", "sphere", "--record", file)
    roll(ann, x=1)
    file.unlink()
    file.mkdir()
    assert ann.end_input() == 1 and f"The recording cannot be saved as {file}" in ann.stderr
