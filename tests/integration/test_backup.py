"""`ferryctl admin backup`, and restoring from what it made."""
import contextlib
import shutil
import sqlite3
import stat

import pytest

from support.admin import ManagedServer
from support.programs import SOLUTION

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def host(ferry):
    return ManagedServer(ferry)


@pytest.fixture
def backup_folder(ferry):
    path = ferry.new_path("shelf")
    path.mkdir()
    return path


def grow_database(host, megabytes):
    host.stop()
    with contextlib.closing(sqlite3.connect(host.data / "ferry.db")) as database, database:
        database.execute("CREATE TABLE ballast AS SELECT zeroblob(?)", [megabytes << 20])
    host.start()


def test_a_backup_brings_rooms_and_bans_back(ferry, host, backup_folder, monkeypatch):
    profile = ("--profile", ferry.new_path("profile"))
    ann = ferry.player(host, "Ann", "--practice", *profile)
    ann.do(SOLUTION[0])
    host.admin("ban", "127.0.0.2")
    monkeypatch.chdir(backup_folder)
    assert "server.key" in host.admin_text("backup", "ferry.db")
    assert [(path.name, stat.S_IMODE(path.stat().st_mode)) for path in backup_folder.iterdir()] == [
        ("ferry.db", 0o600)]
    ann.do(SOLUTION[1])
    ann.kill()
    host.server.kill()

    shutil.copyfile(host.data / "server.key", backup_folder / "server.key")
    (backup_folder / "server.key").chmod(0o644)
    host.data = backup_folder
    host.start()
    assert ferry.player(host, "Ann", *profile).first_state["crossings"] == 1
    assert [ban["address"] for ban in host.admin("bans")] == ["127.0.0.2"]
    assert stat.S_IMODE((backup_folder / "server.key").stat().st_mode) == 0o600


def test_a_backup_never_overwrites_and_a_failure_leaves_nothing(host, backup_folder):
    (backup_folder / "old").write_text("precious")
    assert "never overwrites" in host.refusal("backup", backup_folder / "old")
    assert "no such file or directory" in host.refusal("backup", backup_folder / "nowhere/new")
    with host.fault("full"):
        assert "the disk is full" in host.refusal("backup", backup_folder / "new")
    assert {path.name: path.read_text() for path in backup_folder.iterdir()} == {"old": "precious"}
    assert host.admin("status")["storage_healthy"]


def start_large_backup(ferry, backup_folder):
    host = ManagedServer(ferry, tick_rate=25)
    grow_database(host, 32)
    ann = ferry.player(host, "Ann")
    backup = ferry.start("ferryctl", "admin", "--data", host.data, "backup", backup_folder / "new")
    while not (backup_folder / "new.partial").exists():
        assert backup.popen.poll() is None
        ann.do("state")
    return host, ann, backup


def test_commits_during_a_backup_are_included_in_it(ferry, backup_folder):
    host, ann, backup = start_large_backup(ferry, backup_folder)
    ann.do("lock")
    assert not (backup_folder / "new").exists()
    assert backup.wait() == 0
    host.server.kill()
    host.data = backup_folder
    (backup_folder / "new").rename(backup_folder / "ferry.db")
    host.start()
    assert host.admin("rooms")[0]["locked"]


def test_a_crash_leaves_no_half_written_file(ferry, backup_folder):
    host, _, backup = start_large_backup(ferry, backup_folder)
    host.server.kill()
    assert backup.wait() == 1 and "stopped before it answered" in backup.stderr
    assert list(backup_folder.iterdir()) == []


def test_a_clean_stop_leaves_a_whole_backup_or_none(ferry, backup_folder):
    host, _, backup = start_large_backup(ferry, backup_folder)
    host.stop()
    assert (backup.wait(), [path.name for path in backup_folder.iterdir()]) in [
        (0, ["new"]), (1, [])]
