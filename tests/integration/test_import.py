"""`ferryd --import`. test_old_formats.py also plays on in the imported fixtures."""
import contextlib
import shutil
import sqlite3

import pytest

from support import classes
from support.admin import ManagedServer
from support.old_formats import RELEASED_FOLDERS, admin, observe_class, teach_a_class
from support.postgres import node, run
from support.programs import SOLUTION, error_output
from support.records import board
from support.results import open_race, results, run_round
from support.stored import columns_of
from support.wire_client import Link


def run_import(ferry, database, folder):
    temporary = ferry.new_path("tmp")
    temporary.mkdir()
    result = ferry.run("ferryd", "--database", database.url, "--import", folder,
                       env={"TMPDIR": temporary})
    assert list(temporary.iterdir()) == []
    return result


def files_in(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mode)
            for path in folder.iterdir() if path.is_file()}


def copy_of(ferry, released=RELEASED_FOLDERS[-1]):
    return shutil.copytree(released / "data", ferry.new_path("data"))


def assert_same_rows(data, database):
    with contextlib.closing(sqlite3.connect(data / "ferry.db")) as original:
        for table, in original.execute("SELECT name FROM sqlite_schema WHERE type = 'table'"
                                       " AND name != 'sqlite_sequence'").fetchall():
            query = f"SELECT {', '.join(columns_of(original, table))} FROM {table}"
            assert (sorted(database.query(query), key=repr)
                    == sorted(original.execute(query), key=repr)), table


def test_a_crashed_servers_folder_becomes_a_fleet(database, ferry):
    host, profile = ManagedServer(ferry), ferry.new_path("profile")
    teacher = open_race(ferry, host, profile, "4C")
    run_round(teacher, teacher)
    ann = ferry.player(host, "Ann")
    for move in SOLUTION:
        ann.do(move)
    code = teach_a_class(host)
    classes.Teacher(host, "Gone").request("delete_class")
    for address in "192.0.2.9", "192.0.2.1":
        host.admin("ban", address)

    def observe(server, data):
        return (server.fingerprint, observe_class(server, code), results(ferry, server, profile),
                board(ferry, server, "priests-and-devils"), admin(ferry, data, "bans"))
    before = observe(host.server, host.data)
    assert all(before)
    host.server.kill()
    files = files_in(host.data)
    assert files["ferry.db-wal"][0]

    result = run_import(ferry, database, host.data)
    assert (result.returncode, result.stderr) == (0, "") and files_in(host.data) == files
    assert {"rounds of races: 1", "records: 1", "classes: 1", "bans and mutes: 2",
            f"key fingerprint: {before[0]}"} <= set(result.stdout.splitlines())
    assert_same_rows(host.data, database)
    assert database.value("SELECT min(bytes) FROM rooms") > 0

    data = ferry.new_path("data")
    server = node(ferry, database.url, "--data", data)
    assert observe(server, data) == before
    classes.Teacher(server, "New")
    bob = ferry.player(server, "Bob", "--room", "other")
    for move in SOLUTION:
        bob.do(move)
    assert database.query("SELECT id FROM classes ORDER BY 1") == [(1,), (3,)]
    assert database.value("SELECT wins FROM record_usage WHERE address = 0") == 3
    Link.drop_all()


@pytest.mark.parametrize("released", RELEASED_FOLDERS, ids=lambda path: path.name)
def test_a_released_folder_is_left_as_it_is_and_gives_its_key(database, ferry, released):
    data = copy_of(ferry, released)
    files = files_in(data)
    assert run_import(ferry, database, data).returncode == 0 and files_in(data) == files
    original = ferry.server("--data", data)
    assert node(ferry, database.url).fingerprint == original.fingerprint


def test_the_key_file_wins_over_the_databases_copy(database, ferry):
    data, other = copy_of(ferry), ManagedServer(ferry)
    shutil.copy(other.data / "server.key", data)
    assert other.server.fingerprint in run_import(ferry, database, data).stdout


def test_a_running_server_and_a_database_in_use_are_refused(database, ferry):
    host = ManagedServer(ferry)
    assert "A server is running" in error_output(run_import(ferry, database, host.data))
    assert database.tables() == []
    host.stop()
    assert run_import(ferry, database, host.data).returncode == 0
    assert "not empty" in error_output(run_import(ferry, database, copy_of(ferry)))
    assert_same_rows(host.data, database)


@pytest.mark.parametrize("name, content, said", [
    ("ferry.db", None, "has no ferry.db"), ("ferry.db", b"nonsense" * 999, "ferry.db is damaged"),
    ("server.key", None, "server.key is missing"), ("server.key", b"x", "server.key is damaged")],
    ids=["no database", "damaged database", "no key", "damaged key"])
def test_a_folder_that_is_not_whole_is_refused(database, ferry, name, content, said):
    data = copy_of(ferry, RELEASED_FOLDERS[0])
    (data / name).write_bytes(content) if content else (data / name).unlink()
    message = error_output(run_import(ferry, database, data))
    assert said in message and str(data) in message and database.tables() == []


def test_a_row_that_reads_back_differently_undoes_the_import(database, ferry):
    with contextlib.closing(database.cluster.connect(database.name)) as superuser:
        run(superuser, """
            CREATE FUNCTION spoil() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
                IF current_query() LIKE 'ALTER TABLE hosts ENABLE%' THEN
                    UPDATE wins SET ticks = ticks + 1;
                END IF; END $$;
            CREATE EVENT TRIGGER spoil ON ddl_command_end EXECUTE FUNCTION spoil()""")
    said = error_output(run_import(ferry, database, copy_of(ferry)))
    assert "row 1 of the table wins differs" in said and database.tables() == []


def test_importing_needs_a_database(ferry):
    assert "needs --database" in error_output(ferry.run("ferryd", "--import", ferry.folder), 2)
