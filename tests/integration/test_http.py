"""Health, rooms and metrics over HTTP."""
import contextlib
import json
import os
import pathlib
import resource
import shutil
import signal
import socket
import subprocess
import time

import pytest

from support.disks import RestartableServer
from support.process import TIMEOUT
from support.programs import ROOT, SOLUTION, error_output
from support.web import HTTP, fetch, http_port, metrics


@pytest.fixture
def server(ferry):
    return ferry.server(*HTTP)


def test_rooms_are_as_ferryctl_lists_them(ferry, server):
    assert fetch(server, "/rooms") == (200, "application/json", "[]\n")
    ferry.player(server, "Ann", "--room", 'Zoë\'s "<b>"', "--room-password", "x")
    ferry.player(server, "Bob", "--mode", "race", "--spectate")
    rooms = json.loads(fetch(server, "/rooms?any=thing")[2])
    assert rooms == ferry.rooms(server) and rooms[0]["name"] == 'Zoë\'s "<b>"'


def test_a_sleeping_server_lets_seats_and_rooms_expire_when_it_is_asked(ferry):
    host = RestartableServer(ferry, *HTTP, "--seat-hold", 1)
    player = ferry.player(host, "Ann")
    host.server.kill()
    player.kill()
    host.start()
    host.server.err.next_with("1 room is back")
    deadline = time.monotonic() + TIMEOUT
    while fetch(host.server, "/rooms")[2] != "[]\n":
        assert time.monotonic() < deadline
    host.server.err.next_with("closed")


def test_promtool_accepts_metrics_that_follow_the_play(ferry, server):
    ann = ferry.player(server, "Ann", "--practice")
    ferry.player(server, "Bob", "--spectate")
    before = metrics(server)
    assert ann.refusal("sail") == "boat_empty"
    ann.do(SOLUTION[0])
    assert "no scene called" in error_output(ferry.play(server, "--room", "x", "--scene", "none"))
    after = metrics(server)
    assert [before[name] for name in ("clients", "players", "spectators", "rooms")] == [2, 1, 1, 1]
    assert {name: count for name, count in after.items() if "reason" in name and count} == {
        'refusals_total{reason="boat_empty"}': 1, 'refusals_total{reason="unknown_scene"}': 1}
    for name in ("sent_bytes_total", "received_datagrams_total", "commit_duration_seconds_sum",
                 "commit_duration_seconds_count", "tick_duration_seconds_sum"):
        assert after[name] > before[name] > 0
    ticks = "tick_lateness_seconds_count"
    assert after[ticks] - before[ticks] >= 40  # the boat's trip
    assert after['tick_duration_seconds_bucket{le="5"}'] == after[ticks]

    promtool = shutil.which("promtool") or ROOT / "build/tools/promtool"
    checked = subprocess.run([promtool, "check", "metrics"], input=fetch(server, "/metrics")[2],
                             capture_output=True, text=True, timeout=TIMEOUT)
    assert (checked.returncode, checked.stdout + checked.stderr) == (0, "")


def test_other_requests_are_refused_and_delay_nothing(ferry, server):
    address = ("127.0.0.1", http_port(server))
    with socket.create_connection(address) as silent, socket.create_connection(address) as junk:
        silent.sendall(b"GET /heal")
        junk.sendall(b"GET /" + b"x" * 20000 + b" HTTP/1.1\r\n\r\n")
        assert fetch(server, "/healthz")[::2] == (200, "ok\n")
        assert fetch(server, "/healthz", "HEAD")[::2] == (200, "")
        assert fetch(server, "/")[0] == 404
        assert fetch(server, "/rooms", "POST")[0] == 405
        ferry.player(server, "Ann").do(SOLUTION[0])


@contextlib.contextmanager
def silent_connections(server, count):
    with contextlib.ExitStack() as stack:
        address = ("127.0.0.1", http_port(server))
        yield [stack.enter_context(socket.create_connection(address, TIMEOUT))
               for _ in range(count)]


def test_silent_connections_give_way_to_a_request(server):
    with silent_connections(server, 200) as silent:
        assert fetch(server, "/healthz")[0] == 200
        assert all(connection.recv(1) == b"" for connection in silent[:-63])
        silent[-1].sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
        assert b" 200 OK" in silent[-1].recv(100)


def test_http_answers_after_silent_connections_have_timed_out(server):
    with silent_connections(server, 64) as silent:
        assert all(connection.recv(1) == b"" for connection in silent)
        assert fetch(server, "/healthz")[0] == 200


def test_http_answers_after_it_has_run_out_of_descriptors(server):
    descriptors = pathlib.Path(f"/proc/{server.popen.pid}/fd")
    limit = max(int(path.name) for path in descriptors.iterdir()) + 5
    resource.prlimit(server.popen.pid, resource.RLIMIT_NOFILE, (limit, limit))
    with silent_connections(server, 20):
        deadline = time.monotonic() + TIMEOUT
        while len(list(descriptors.iterdir())) < limit:
            assert time.monotonic() < deadline
        # The server then finds all the connections closed at the same moment.
        server.signal(signal.SIGSTOP)
        os.waitid(os.P_PID, server.popen.pid, os.WSTOPPED)
    server.signal(signal.SIGCONT)
    assert fetch(server, "/healthz")[0] == 200


@pytest.mark.parametrize("address", ["9458", "127.0.0.1", "127.0.0.1:65536", "[::1]:80", ":80"])
def test_a_bad_address_is_named(ferry, address):
    assert f"--http is '{address}'" in error_output(ferry.run("ferryd", "--http", address))


def test_a_port_in_use_is_named(ferry, server):
    said = error_output(ferry.run("ferryd", "--http", f"127.0.0.1:{http_port(server)}"))
    assert "already in use" in said and "--http" in said
