"""The admin socket: its permissions, its lifetime, and the requests that it accepts."""
import json
import os
import pathlib
import re
import shutil
import signal
import stat
import subprocess
import time

import pytest

from support.admin import ManagedServer
from support.process import TIMEOUT
from support.programs import BIN, Server, error_output

STATUS = b'{"version":1,"do":"status"}\n'
NOBODY = 65534


@pytest.fixture
def host(ferry):
    return ManagedServer(ferry)


def ask(connection, line):
    connection.write(line)
    return json.loads(connection.readline())


def status(ferry, *flags, env=None):
    return ferry.run("ferryctl", "admin", "status", *flags, env=env)


@pytest.mark.parametrize("depth", [0, 30])
def test_the_socket_is_private_in_an_open_folder_however_deep(ferry, depth):
    data = ferry.folder.joinpath("data", *["far-down"] * depth)
    data.mkdir(parents=True)
    data.chmod(0o777)
    mask = os.umask(0)
    try:
        server = ferry.server("--data", data)
    finally:
        os.umask(mask)
    assert (data / "admin.sock").stat().st_mode == stat.S_IFSOCK | 0o600
    assert {stat.S_IMODE(path.stat().st_mode) for path in data.iterdir()} == {0o600}
    assert status(ferry, env={"FERRY_DATA": str(data)}).returncode == 0
    server.signal(signal.SIGTERM)
    assert server.wait() == 0 and not (data / "admin.sock").exists()


def test_the_default_folder_is_the_servers(ferry):
    assert "No server is running with the data folder" in error_output(status(ferry))
    ferry.start("ferryd", kind=Server).await_ready()
    assert status(ferry).returncode == 0


def test_a_user_without_permission_is_told_so(ferry, host):
    shutil.copy(BIN / "ferryctl", host.data)
    host.data.chmod(0o755)
    is_root = os.geteuid() == 0
    if not is_root:
        (host.data / "admin.sock").chmod(0)
    result = subprocess.run(["./ferryctl", "admin", "status", "--data", "."], cwd=host.data,
                            user=NOBODY if is_root else None, capture_output=True, text=True)
    assert "You have no permission" in error_output(result)


def test_only_a_server_that_starts_replaces_the_socket(ferry, host):
    assert "Another Ferry server" in error_output(ferry.run("ferryd", "--data", host.data))
    assert host.admin("status")["clients"] == 0
    host.crash()
    assert host.admin("status")["clients"] == 0
    host.server.kill()
    assert "No server is running" in host.refusal("status")
    stale = (host.data / "admin.sock").stat()
    (host.data / "ferry.db-wal").unlink(missing_ok=True)
    (host.data / "ferry.db").write_bytes(b"nonsense" * 1000)
    assert "damaged" in error_output(ferry.run("ferryd", "--data", host.data))
    assert (host.data / "admin.sock").stat() == stale


def test_a_server_that_cannot_create_the_socket_runs_and_says_so(ferry, host):
    host.stop()
    (host.data / "admin.sock").write_text("mine")
    host.start()
    host.server.err.next_with("ferryctl admin will not work")
    assert ferry.play(host).returncode == 0
    assert (host.data / "admin.sock").read_text() == "mine"
    (host.data / "admin.sock").unlink()
    host.server.signal(signal.SIGHUP)
    host.server.err.next_with("ferryctl admin works now")
    assert host.run("status").returncode == 0


@pytest.mark.parametrize("line, reason", [
    (b'{"version":2,"do":"status"}', "version"), (b'{"do":"status"}', "version"),
    (b'{"version":1,"do":"dance"}', "bad_command"), (b"\xff{", "bad_command"), (b"", "bad_command"),
    (b'{"version":1,"do":"ban","who":7}', "bad_command"),
    (b'{"version":1,"do":"status","who":"Ann"}', "bad_command"),
    (b'{"version":1,"do":"backup","file":"relative"}', "bad_command")])
def test_a_bad_line_is_refused_and_the_next_is_taken(host, line, reason):
    with host.connect() as connection:
        assert ask(connection, line + b"\n" + STATUS)["reason"] == reason
        assert json.loads(connection.readline())["result"]["clients"] == 0


def test_lines_and_connections_are_bounded(host):
    with host.connect() as connection:
        assert "at most 16384 bytes" in ask(connection, b" " * 16385)["message"]
        assert connection.readline() == b""
    host.admin("status")
    held = [host.connect() for _ in range(15)]
    assert all(ask(connection, STATUS)["ok"] for connection in held)
    held.append(host.connect())
    assert ask(held[-1], STATUS)["ok"]
    assert "16 other programs" in host.refusal("status")
    held.pop().close()
    assert ask(held[0], STATUS)["ok"] and host.admin("status")["rooms"] == 0
    host.stop()


def test_status_does_not_wait_for_the_disk_but_a_ban_does(host):
    with host.connect() as connection:
        with host.fault("stall"):
            connection.write(b'{"version":1,"do":"ban","who":"127.0.0.2"}\n')
            assert host.admin("status")["clients"] == 0 and host.admin("bans") == []
        assert json.loads(connection.readline())["ok"] and len(host.admin("bans")) == 1


@pytest.mark.sqlite_only
def test_an_idle_server_goes_back_to_sleep_and_its_seats_expire(ferry):
    host = ManagedServer(ferry, "--seat-hold", 1)
    ann = ferry.player(host, "Ann")
    ann.do("lock")
    ann.kill()
    host.crash()
    deadline = time.monotonic() + TIMEOUT

    def wake_ups():
        report = pathlib.Path(f"/proc/{host.server.popen.pid}/status").read_text()
        return re.search(r"^voluntary_ctxt_switches:\s*(\d+)", report, re.M)[1]

    def sleeps():
        """Watches for a hundred ticks, since only waiting can show that nothing happens."""
        before = wake_ups()
        time.sleep(0.2)
        return wake_ups() == before
    with host.connect():
        while host.admin("players") or host.admin("rooms") or not sleeps():
            assert time.monotonic() < deadline
            sleeps()
