"""`ferryctl admin backup`, and restoring from what it made."""
import contextlib
import shutil
import sqlite3
import stat

import pytest

from support.admin import ManagedHost
from support.programs import SOLUTION


@pytest.fixture
def host(ferry):
    return ManagedHost(ferry)


@pytest.fixture
def shelf(ferry):
    path = ferry.new_path("shelf")
    path.mkdir()
    return path


def swell(host, megabytes):
    host.stop()
    with contextlib.closing(sqlite3.connect(host.data / "ferry.db")) as database, database:
        database.execute("CREATE TABLE ballast AS SELECT zeroblob(?)", [megabytes << 20])
    host.start()


def test_a_backup_brings_rooms_and_bans_back(ferry, host, shelf, monkeypatch):
    profile = ("--profile", ferry.new_path("profile"))
    ann = ferry.player(host, "Ann", "--practice", *profile)
    ann.do(SOLUTION[0])
    host.admin("ban", "127.0.0.2")
    monkeypatch.chdir(shelf)
    assert "server.key" in host.words("backup", "ferry.db")
    assert [(path.name, stat.S_IMODE(path.stat().st_mode)) for path in shelf.iterdir()] == [
        ("ferry.db", 0o600)]
    ann.do(SOLUTION[1])
    ann.kill()
    host.server.kill()

    shutil.copyfile(host.data / "server.key", shelf / "server.key")
    (shelf / "server.key").chmod(0o644)
    host.data = shelf
    host.start()
    assert ferry.player(host, "Ann", *profile).first_state["crossings"] == 1
    assert [ban["address"] for ban in host.admin("bans")] == ["127.0.0.2"]
    assert stat.S_IMODE((shelf / "server.key").stat().st_mode) == 0o600


def test_it_never_overwrites_and_a_failure_leaves_nothing(host, shelf):
    (shelf / "old").write_text("precious")
    assert "never overwrites" in host.refusal("backup", shelf / "old")
    assert "no such file or directory" in host.refusal("backup", shelf / "nowhere/new")
    with host.fault("full"):
        assert "the disk is full" in host.refusal("backup", shelf / "new")
    assert {path.name: path.read_text() for path in shelf.iterdir()} == {"old": "precious"}
    assert host.admin("status")["storage_healthy"]


def start_large_backup(ferry, shelf):
    host = ManagedHost(ferry, tick_rate=25)
    swell(host, 32)
    ann = ferry.player(host, "Ann")
    backup = ferry.start("ferryctl", "admin", "--data", host.data, "backup", shelf / "new")
    while not (shelf / "new.partial").exists():
        assert backup.popen.poll() is None
        ann.do("state")
    return host, ann, backup


def test_commits_go_on_meanwhile_and_get_into_it(ferry, shelf):
    host, ann, backup = start_large_backup(ferry, shelf)
    ann.do("lock")
    assert not (shelf / "new").exists()
    assert backup.wait() == 0
    host.server.kill()
    host.data = shelf
    (shelf / "new").rename(shelf / "ferry.db")
    host.start()
    assert host.admin("rooms")[0]["locked"]


def test_a_crash_leaves_no_half_written_file(ferry, shelf):
    host, _, backup = start_large_backup(ferry, shelf)
    host.server.kill()
    assert backup.wait() == 1 and "stopped before it answered" in backup.stderr
    assert list(shelf.iterdir()) == []


def test_a_clean_stop_leaves_it_whole_or_not_at_all(ferry, shelf):
    host, _, backup = start_large_backup(ferry, shelf)
    host.stop()
    assert (backup.wait(), [path.name for path in shelf.iterdir()]) in [(0, ["new"]), (1, [])]
