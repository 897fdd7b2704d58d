"""`ferryctl admin restore`, and data folders that have files of another user."""
import contextlib
import itertools
import json
import os
import pathlib
import shutil
import signal
import sqlite3
import stat
import subprocess
import tempfile

import pytest

from support.admin import ManagedServer
from support.process import TIMEOUT
from support.programs import BIN, ROOT, error_output, preload

pytestmark = pytest.mark.sqlite_only

NOBODY = 65534
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as two users")


@pytest.fixture
def host(ferry):
    """A crashed server with two bans, the second of which is only in its -wal file. Its `backup`
    has only the first."""
    host = ManagedServer(ferry)
    host.admin("ban", "127.0.0.2")
    host.backup = ferry.new_path("monday")
    host.admin("backup", host.backup)
    host.admin("ban", "127.0.0.3")
    host.server.kill()
    assert (host.data / "ferry.db-wal").stat().st_size > 0
    return host


def bans_after_starting(host):
    host.start()
    bans = len(host.admin("bans"))
    host.stop()
    return bans


def contents(folder):
    return {path.name: path.read_bytes() if path.is_file() else None for path in folder.iterdir()}


def database_files(folder):
    return {name: data for name, data in contents(folder).items() if name.startswith("ferry.db")}


def test_a_restore_ignores_the_stale_log_and_can_be_undone(host):
    before, backup = database_files(host.data), host.backup.read_bytes()
    kept = pathlib.Path(host.admin("restore", host.backup)["replaced"])
    assert contents(kept) == before and host.backup.read_bytes() == backup
    assert stat.S_IMODE((host.data / "ferry.db").stat().st_mode) == 0o600
    assert bans_after_starting(host) == 1
    assert "replaced-2" in host.admin_text("restore", kept / "ferry.db")
    assert bans_after_starting(host) == 2 and contents(kept) == before


def test_a_restore_from_standard_input_into_a_new_folder(ferry, host):
    host.data, fingerprint = ferry.new_path("new") / "data", host.server.fingerprint
    result = ferry.run("ferryctl", "admin", "restore", "-", "--json",
                       stdin=host.backup.read_bytes(), env={"FERRY_DATA": str(host.data)})
    said = json.loads(result.stdout)
    assert said["replaced"] is None and "server.key" not in said["message"]
    assert sorted(contents(host.data)) == ["ferry.db", "server.key"]
    assert stat.S_IMODE((host.data / "server.key").stat().st_mode) == 0o600
    assert bans_after_starting(host) == 1 and host.server.fingerprint == fingerprint


def test_a_new_installation_gets_the_backups_identity_and_can_undo_that(ferry, host):
    new = ManagedServer(ferry)
    new.stop()
    own_key, own_fingerprint = (new.data / "server.key").read_bytes(), new.server.fingerprint
    assert "the backup's identity" in new.admin_text("restore", host.backup)
    assert (new.data / "replaced-1/server.key").read_bytes() == own_key
    assert bans_after_starting(new) == 1 and new.server.fingerprint == host.server.fingerprint
    new.admin("restore", new.data / "replaced-1/ferry.db")
    assert bans_after_starting(new) == 0 and new.server.fingerprint == own_fingerprint


def test_a_restore_mends_a_damaged_key_file(host):
    fingerprint = host.server.fingerprint
    (host.data / "server.key").write_text("damaged")
    host.admin("restore", host.backup)
    assert bans_after_starting(host) == 1 and host.server.fingerprint == fingerprint


def test_deleting_the_key_file_gives_a_new_identity_which_the_next_backup_has(ferry, host):
    old, backup = host.server.fingerprint, ferry.new_path("tuesday")
    (host.data / "server.key").unlink()
    host.start()
    new = host.server.fingerprint
    host.admin("backup", backup)
    host.stop()
    host.data = ferry.new_path("data")
    host.admin("restore", backup)
    host.start()
    assert host.server.fingerprint == new != old


def test_a_damaged_key_in_a_backup_is_not_restored(ferry, host):
    with contextlib.closing(sqlite3.connect(host.backup)) as database, database:
        database.execute("UPDATE server_key SET secret = zeroblob(32)")
    host.data = ferry.new_path("data")
    assert "has no server.key" in host.admin_text("restore", host.backup)
    assert list(contents(host.data)) == ["ferry.db"]


def test_a_restore_replaces_a_damaged_database(host):
    (host.data / "ferry.db").write_text("damaged")
    host.admin("restore", host.backup)
    assert bans_after_starting(host) == 1


def test_a_backup_from_the_first_release_is_restored(host):
    released = ROOT / "tests/fixtures/kept-1/data/ferry.db"
    fingerprint = host.server.fingerprint
    assert "has no server.key" in host.admin_text("restore", shutil.copy(released, host.backup))
    host.start()
    assert host.server.fingerprint == fingerprint
    with contextlib.closing(sqlite3.connect(f"file:{released}?immutable=1", uri=True)) as database:
        names = {name for name, in database.execute("SELECT name FROM rooms")}
    assert names and {room["name"] for room in host.admin("rooms")} == names


def test_undoing_a_restore_over_the_first_releases_folder_brings_its_key_back(ferry, host):
    host.data = shutil.copytree(ROOT / "tests/fixtures/kept-1/data", ferry.new_path("data"))
    secret = (host.data / "server.key").read_text().split()[-1]
    kept = pathlib.Path(host.admin("restore", host.backup)["replaced"])
    assert secret not in (host.data / "server.key").read_text()
    assert "the backup's identity" in host.admin_text("restore", kept / "ferry.db")
    assert secret in (host.data / "server.key").read_text()


def test_a_database_that_anyone_could_read_is_private_once_it_has_the_key(ferry, host):
    host.data = shutil.copytree(ROOT / "tests/fixtures/kept-1/data", ferry.new_path("data"))
    (host.data / "ferry.db").chmod(0o644)
    host.start()
    assert {path.name: stat.S_IMODE(path.stat().st_mode) for path in host.data.glob("ferry.db*")
            } == {"ferry.db": 0o600, "ferry.db-wal": 0o600}


def test_a_lost_key_file_can_be_put_back(host):
    fingerprint, kept = host.server.fingerprint, host.data / "replaced-1/server.key"
    (host.data / "server.key").unlink()
    host.start()
    assert str(kept) in host.server.err.next_with("identity has changed")
    host.stop()
    kept.replace(host.data / "server.key")
    host.start()
    assert host.server.fingerprint == fingerprint


def test_a_restore_is_refused_while_a_server_runs(host):
    host.start()
    assert "Stop it, and then restore" in host.refusal("restore", host.backup)
    assert len(host.admin("bans")) == 2


def changed_by(statement):
    def change(path):
        with contextlib.closing(sqlite3.connect(path)) as database:
            database.execute(statement)
    return change


@pytest.mark.parametrize("spoil, message", [
    (pathlib.Path.unlink, "No such file"),
    (lambda path: path.write_bytes(b""), "is not a backup of Ferry's"),
    (lambda path: path.write_text("a letter " * 200), "is not a backup of Ferry's"),
    (lambda path: os.truncate(path, path.stat().st_size - 4096), "damaged"),
    (changed_by("PRAGMA application_id = 1"), "is not a backup of Ferry's"),
    (changed_by("PRAGMA user_version = 99"), "newer Ferry"),
    (changed_by("DROP TABLE sanctions"), "is damaged. Nothing"),
    (changed_by("DROP TABLE replays"), "is damaged. Nothing"),
], ids=["missing", "empty", "text", "cut short", "foreign", "newer", "no bans", "no replays"])
def test_a_bad_backup_changes_nothing(host, spoil, message):
    spoil(host.backup)
    before = contents(host.data)
    said = host.refusal("restore", host.backup)
    assert str(host.backup) in said and message in said and contents(host.data) == before


def test_the_database_is_not_restored_over_itself(host):
    assert "rename it first" in host.refusal("restore", host.data / "ferry.db")


@pytest.mark.parametrize("is_repeated", [False, True])
def test_a_restore_that_is_killed_at_any_step_loses_nothing(ferry, host, is_repeated):
    crashed, outcomes = host.data, []
    for step in itertools.count(1):
        host.data = ferry.new_path("data")
        shutil.copytree(crashed, host.data, ignore=shutil.ignore_patterns("admin.sock"))
        result = ferry.run("ferryctl", "admin", "--data", host.data, "restore", host.backup,
                           env={**preload("kill_at_rename"), "KILL_AT_RENAME": str(step)})
        if result.returncode != -signal.SIGKILL:
            break
        if is_repeated:
            host.admin("restore", host.backup)
        outcomes.append(bans_after_starting(host))
        if outcomes[-1] == 1:
            assert contents(host.data / "replaced-1") == database_files(crashed)
    assert result.returncode == 0 and outcomes == [1 if is_repeated else 2, 1, 1, 1, 1]


def test_a_killed_restore_never_pairs_one_servers_key_with_anothers_database(ferry, host):
    new = ManagedServer(ferry)
    new.stop()
    installed, outcomes = new.data, set()
    expected = {(0, new.server.fingerprint), (1, host.server.fingerprint)}
    for step in itertools.count(1):
        new.data = ferry.new_path("data")
        shutil.copytree(installed, new.data)
        result = ferry.run("ferryctl", "admin", "--data", new.data, "restore", host.backup,
                           env={**preload("kill_at_rename"), "KILL_AT_RENAME": str(step)})
        if result.returncode != -signal.SIGKILL:
            break
        outcomes.add((bans_after_starting(new), new.server.fingerprint))
    assert result.returncode == 0 and outcomes == expected


class Service:
    """The programs and a data folder, in a place that the user `nobody` can reach."""

    def __init__(self, folder):
        self.folder, self.data = folder, folder / "data"
        folder.chmod(0o755)
        for program in "ferryd", "ferryctl":
            shutil.copy(BIN / program, folder)

    def take_data_of(self, host):
        shutil.copytree(host.data, self.data, ignore=shutil.ignore_patterns("admin.sock"))
        for path in self.data, *self.data.iterdir():
            os.chown(path, NOBODY, NOBODY)

    def run(self, program, *words, stdin=b""):
        result = subprocess.run([self.folder / program, *words], user=NOBODY, group=NOBODY,
                                extra_groups=[], env={}, input=stdin, capture_output=True,
                                timeout=TIMEOUT)
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
        return result

    def serve(self):
        """Starts the server, which stops again at once."""
        return self.run("ferryd", "--data", self.data, "--bind", "127.0.0.1", "--port", "0",
                        "--stop-with-input")


@pytest.fixture
def service(host):
    with tempfile.TemporaryDirectory() as folder:
        made = Service(pathlib.Path(folder))
        made.take_data_of(host)
        yield made


@needs_root
@pytest.mark.parametrize("name", ["ferry.db", "ferry.db-wal", "server.key", ""])
def test_a_file_of_roots_is_named_with_a_command_that_mends_it(service, name):
    os.chown(service.data / name, 0, 0)
    said = error_output(service.serve())
    assert f"{service.data / name} belongs to root, and Ferry runs as nobody" in said
    subprocess.run(said.split('"')[1], shell=True, check=True)
    assert service.serve().returncode == 0


@needs_root
def test_a_file_with_the_wrong_mode_is_named(service):
    (service.data / "ferry.db").chmod(0o400)
    assert "ferry.db has the mode 400" in error_output(service.serve())


@needs_root
def test_a_folder_that_cannot_be_made_names_the_owner_of_its_parent(service):
    service.data = service.folder / "new/data"
    said = error_output(service.serve())
    assert f"the folder {service.folder} belongs to root" in said and "chown" not in said


@needs_root
@pytest.mark.parametrize("has_key", [True, False])
def test_root_restores_for_the_folders_owner(host, service, has_key):
    for name in "ferry.db", "server.key":
        os.chown(service.data / name, 0, 0)
    if not has_key:
        (service.data / "server.key").unlink()
    host.data = service.data
    host.admin("restore", host.backup)
    assert {(path.stat().st_uid, path.stat().st_gid) for path in host.data.iterdir()} == {
        (NOBODY, NOBODY)}
    assert service.serve().returncode == 0 and bans_after_starting(host) == 1


@needs_root
def test_the_servers_user_restores_over_a_file_that_it_cannot_read(host, service):
    os.chown(service.data / "ferry.db", 0, 0)
    result = service.run("ferryctl", "admin", "--data", service.data, "restore", "-",
                         stdin=host.backup.read_bytes())
    assert result.returncode == 0, result.stderr
    assert service.serve().returncode == 0


@needs_root
@pytest.mark.parametrize("name", ["1.lock", "1.key"])
def test_a_file_of_roots_in_a_profile_is_named(ferry, service, name):
    words = ["play", ferry.server().address, "--profile", service.data / "profile"]
    assert service.run("ferryctl", *words).returncode == 0
    os.chown(service.data / "profile/keys" / name, 0, 0)
    assert f"{name} belongs to root" in error_output(service.run("ferryctl", *words))
