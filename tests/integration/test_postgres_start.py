"""Starting a server on PostgreSQL: its key, its schema, and what it refuses."""
import os
import pathlib
import subprocess
import urllib.parse

import pytest

from support.postgres import node, start_node
from support.process import TIMEOUT
from support.programs import BIN, SOLUTION, error_output
from support.records import board, table
from support.web import HTTP, fetch

SECRET = "Sw0rdf1sh"


def refusal(ferry, url, *flags, code=1):
    said = error_output(ferry.run("ferryd", "--data", ferry.new_path("data"), "--database", url,
                                  *flags), code)
    assert SECRET not in said
    return said


def test_nodes_that_start_at_once_share_one_key_and_make_no_files(database, ferry):
    nodes = [start_node(ferry, database.url) for _ in range(5)]
    assert len({started.await_ready().fingerprint for started in nodes}) == 1
    assert database.query("SELECT count(*) FROM server_key UNION ALL"
                          " SELECT count(*) FROM ferry_schema") == [(1,), (1,)]
    assert {path.name for path in ferry.folder.glob("data-*/*")} == {"admin.sock"}


def test_a_server_on_sqlite_does_not_load_libpq(database, ferry):
    def has_libpq(server):
        return "libpq" in pathlib.Path(f"/proc/{server.popen.pid}/maps").read_text()
    assert has_libpq(node(ferry, database.url)) and not has_libpq(ferry.server())


def test_an_unusable_libpq_is_named_with_its_package(database, ferry):
    (ferry.folder / "libpq.so.5").write_text("This is not a library.")
    result = ferry.run("ferryd", "--database", database.url, env={"LD_LIBRARY_PATH": ferry.folder})
    assert "Install the package libpq5" in error_output(result)


@pytest.mark.parametrize("form", ["postgresql://{name}:{password}@{host}/{name}",
                                  "postgres://{host}/{name}?user={name}&password={password}"])
def test_the_password_is_shown_nowhere(cluster, ferry, form):
    database = cluster.new_database(password=f"{SECRET}@/?&%é")
    url = form.format(name=database.name, host=f"127.0.0.1:{cluster.port}",
                      password=urllib.parse.quote(database.password, safe=""))
    data = ferry.new_path("data")
    server = ferry.server("--database", url, f"--database={url}", "--data", data, *HTTP)
    shown = [pathlib.Path(f"/proc/{server.popen.pid}/cmdline").read_text(),
             ferry.run("ferryctl", "admin", "--data", data, "status").stdout,
             ferry.run("ferryd", "--help", env={"FERRY_DATABASE": url}).stdout,
             fetch(server, "/metrics")[2]]
    server.popen.terminate()
    assert server.wait() == 0 and all(shown)
    assert SECRET not in "".join([*shown, *server.out.all, server.stderr])


def test_each_failure_to_connect_is_explained(database, ferry):
    wrong = database.url.replace(database.password, SECRET)
    assert "password authentication failed" in refusal(ferry, wrong)
    said = refusal(ferry, database.url + "_other")
    assert f'"{database.name}_other" does not exist' in said and database.password not in said
    closed = wrong.replace(str(database.cluster.port), str(ferry.reserve_port()))
    assert "cannot connect to its database" in (said := refusal(ferry, closed))
    assert "Connection refused" in said


@pytest.mark.parametrize("url", [
    "postgresql://ann:{secret}%zz@{host}/db", "postgresql://ann:{secret}@[::1/db",
    "postgresql://ann:a@{secret}@{host}/db", "postgresql://ann:{secret}/a@{host}/db",
    "postgresql://{host}/{secret}@{host}/db", "postgresql://127.0.0.1:{secret}/db",
    "postgresql://ann%3A{secret}@{host}/db", "postgresql://{host}/db?password=a&{secret}",
    "postgresql://{host}/db&password={secret}", "postgresql://{host}?password={secret}@{host}",
    "postgresql://{host}/db?sslmode=disable?password={secret}", "mysql://ann:{secret}@{host}/db",
    "host=127.0.0.1 password={secret} port", "ann:{secret}@{host}/db"])
def test_a_malformed_url_is_not_quoted(cluster, ferry, url):
    url = url.format(secret=SECRET, host=f"127.0.0.1:{cluster.port}")
    assert "URL is malformed" in refusal(ferry, url)


def test_a_url_in_the_wrong_place_is_not_quoted(ferry):
    url = f"postgresql://ann:{SECRET}@127.0.0.1/db"
    for arguments in [url], ["--port", url], [f"--data={url}"]:
        said = error_output(ferry.run("ferryd", *arguments), 2)
        assert "must follow --database" in said and SECRET not in said
    config = ferry.file({"database": url + "x" * 2000})
    said = error_output(ferry.run("ferryd", "--config", config))
    assert "at most 1023 bytes" in said and SECRET not in said


def test_a_fleet_must_keep_its_rooms(database, ferry):
    assert "keep_rooms cannot be false" in refusal(ferry, database.url, "--keep-rooms", "false",
                                                   code=2)


@pytest.mark.parametrize("name", ["rooms", "work_replays", "ferry_schema"])
def test_a_database_with_foreign_tables_is_refused_and_unchanged(database, ferry, name):
    database.query(f"CREATE TABLE {name} (guest text)")
    assert "tables that are not Ferry's" in refusal(ferry, database.url)
    assert database.tables() == [name]


def test_a_newer_schema_serves_unless_it_rules_this_version_out(database, ferry):
    first = node(ferry, database.url)
    first.kill()
    database.query("UPDATE ferry_schema SET version = 99; ALTER TABLE pieces ADD later bigint")
    second = node(ferry, database.url)
    ferry.player(second, "Ann").do(SOLUTION[0])
    assert second.fingerprint == first.fingerprint
    assert database.value("SELECT version FROM ferry_schema") == 99
    database.query("UPDATE ferry_schema SET oldest_version = 99")
    assert "newer Ferry: its schema is version 99" in refusal(ferry, database.url)


def test_a_damaged_key_is_refused_and_not_replaced(database, ferry):
    node(ferry, database.url).kill()
    database.query("UPDATE server_key SET hash = hash + 1")
    damaged = database.query("SELECT * FROM server_key")
    assert "key is missing from it or is damaged" in refusal(ferry, database.url)
    assert database.query("SELECT * FROM server_key") == damaged


def test_a_folder_with_data_of_its_own_refuses_an_empty_database(database, ferry):
    data = ferry.new_path("data")
    ferry.server("--data", data).kill()
    assert f"--import {data}" in refusal(ferry, database.url, "--data", data)
    assert database.tables() == []
    node(ferry, database.url)
    node(ferry, database.url, "--data", data).err.next_with("a node of a fleet does not use")


def test_restoring_on_a_node_names_the_tools_to_use(database, ferry):
    result = ferry.run("ferryctl", "admin", "--data", ferry.new_path("data"), "restore",
                       ferry.file(b""), env={"FERRY_DATABASE": database.url})
    assert "pg_dump" in error_output(result)


@pytest.mark.parametrize("options", ["ENCODING 'LATIN1'", "ENCODING 'SQL_ASCII'",
                                     "LOCALE_PROVIDER icu ICU_LOCALE 'tr'"])
def test_the_encoding_and_the_locale_change_nothing(cluster, ferry, options):
    url, names = cluster.new_database(options).url, ["Zoë", "ann", "Émile", "小明"]
    server = node(ferry, url)
    players = [ferry.player(server, name, "--room", "Ḿİ 教室") for name in names]
    for number, move in enumerate(SOLUTION):
        players[number % len(players)].do(move)
    server.popen.terminate()
    assert server.wait() == 0
    server = node(ferry, url)
    assert table(board(ferry, server, "priests-and-devils")) == [(name,) for name in sorted(names)]
    assert [room["name"] for room in ferry.rooms(server)] == ["Ḿİ 教室"]


def test_an_encoding_that_cannot_hold_every_name_is_refused(cluster, ferry):
    assert "encoding is EUC_JP" in refusal(ferry, cluster.new_database("ENCODING 'EUC_JP'").url)


def test_the_unit_tests_of_leaderboards_pass_on_postgresql(database):
    result = subprocess.run([BIN.parent / "tests/unit/test_leaderboards"], capture_output=True,
                            text=True, env=os.environ | {"FERRY_TEST_DATABASE": database.url},
                            timeout=10 * TIMEOUT)
    assert result.returncode == 0, result.stdout + result.stderr
