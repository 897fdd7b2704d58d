"""Disks that are slow, full or read-only, and databases that cannot be trusted."""
import contextlib
import json
import sqlite3
import stat

import pytest

from support.disks import RestartableServer
from support.programs import SOLUTION, error_output
from support.races import DASH, SPRINT
from support.web import HTTP, fetch, metrics


@pytest.fixture
def host(ferry):
    return RestartableServer(ferry, *HTTP)


@pytest.fixture
def ann(ferry, host):
    player = ferry.player(host, "Ann", "--practice")
    player.do(SOLUTION[0])
    return player


def test_a_stalled_disk_delays_answers_but_not_ticks(ferry, host, ann):
    with host.fault("stall"):
        ann.send(SOLUTION[1])
        host.await_stall()
        heard, began = len(ann.out.all), metrics(host.server)["tick_duration_seconds_count"]
        while metrics(host.server)["tick_duration_seconds_count"] < began + 200:
            assert ferry.rooms(host)
        assert len(ann.out.all) == heard
    assert ann.answer() == {"event": "ok"} and ann.state()["crossings"] == 2


@pytest.mark.parametrize("fault", ["full", "read-only"])
@pytest.mark.both_databases
def test_nothing_unstored_is_confirmed_and_the_server_recovers(ferry, host, ann, fault):
    with host.fault(fault):
        ann.send(SOLUTION[1])
        answer = ann.answer()
        assert answer["reason"] == "storage" and fault in answer["message"]
        assert fault in host.server.err.next_with("nothing can be stored")
        status, _, said = fetch(host.server, "/healthz")
        assert status == 503 and fault in said
        bob = ferry.player(host, "Bob")
        bob.do("say", text="Still here")
        assert bob.state()["crossings"] == 1
    host.server.err.next_with("takes changes again")
    assert fetch(host.server, "/healthz")[0] == 200
    assert bob.after(SOLUTION[1])["crossings"] == 2
    host.crash()
    assert ann.state()["crossings"] == 2


def test_a_new_seat_holder_gets_no_credit_after_a_rollback(ferry):
    scenes = ferry.new_path("scenes")
    scenes.mkdir()
    (scenes / "sprint.json").write_text(json.dumps(SPRINT | {"players": 2}))
    host = RestartableServer(ferry, "--scenes", scenes)
    ann, bob, cat = (ferry.player(host, name, "--scene", "sprint") for name in "ABC")
    ann.move("board", role="priest")
    with host.fault("full"):
        ann.do("watch")
        assert bob.refusal(DASH) == "storage"
    bob.do(DASH)
    assert cat.event("ranking")["verdict"] == "no_part"


def test_motion_goes_on_with_a_full_disk(ferry, host):
    with host.fault("full"):
        ann = ferry.player(host, "Ann", "--scene", "solar-system")
        tick = ann.after("wait", ticks=400)["tick"]
        assert tick >= 400 and not ann.events("notice")


def rewrite(host, statement):
    with contextlib.closing(sqlite3.connect(host.data / "ferry.db")) as database:
        database.executescript(statement)


def overwrite(host, offset, content):
    with open(host.data / "ferry.db", "r+b") as file:
        file.seek(offset)
        file.write(content)


def cut(host):
    path = host.data / "ferry.db"
    path.write_bytes(path.read_bytes()[:-5000])


@pytest.mark.parametrize("spoil, said", [
    (lambda host: rewrite(host, "PRAGMA user_version = 99"), "written by a newer Ferry"),
    (lambda host: rewrite(host, "PRAGMA application_id = 7"), "is not Ferry's database"),
    (lambda host: rewrite(host, "DROP TABLE pieces"), "is damaged"),
    (lambda host: overwrite(host, 0, b"junk" * 10), "is damaged"),
    (lambda host: overwrite(host, 8192, b"junk" * 2000), "is damaged"),
    (cut, "is damaged"),
])
@pytest.mark.sqlite_only
def test_a_bad_database_is_refused_and_left_as_it_is(ferry, host, ann, spoil, said):
    host.stop()
    spoil(host)
    files = host.files()
    assert said in error_output(ferry.run("ferryd", "--data", host.data))
    assert host.files() == files


@pytest.mark.sqlite_only
def test_a_newer_database_with_a_journal_is_refused_and_unchanged(ferry, host, ann):
    host.server.kill()
    # A newer server's last commit is in the journal alone.
    database = sqlite3.connect(host.data / "ferry.db")
    database.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA user_version = 99")
    files = host.files()
    database.close()
    for name, content in files.items():
        (host.data / name).write_bytes(content)
    assert len(files["ferry.db-wal"]) > 0
    assert "newer Ferry" in error_output(ferry.run("ferryd", "--data", host.data))
    assert host.files() == files

    (host.data / "ferry.db").unlink()
    assert "is missing" in error_output(ferry.run("ferryd", "--data", host.data))
    assert host.files()["ferry.db-wal"] == files["ferry.db-wal"]


def test_a_second_server_is_refused_and_the_first_goes_on(ferry, host, ann):
    ann.do("pause")
    files = host.files()
    assert "Another Ferry server is using" in error_output(ferry.run("ferryd", "--data", host.data))
    assert host.files() == files
    ann.do("resume")


@pytest.mark.sqlite_only
def test_the_files_are_private_even_in_an_open_folder(ferry):
    data = ferry.new_path("open")
    data.mkdir(0o755)
    ferry.player(ferry.server("--data", data), "Ann")
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in data.iterdir()}
    assert {"ferry.db", "ferry.db-wal", "server.key"} <= set(modes)
    assert set(modes.values()) == {0o600}
