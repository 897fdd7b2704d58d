"""The web server refuses or drops bad requests, while a game in another room goes on."""
import contextlib
import re
import resource
import select
import signal
import socket
import time

import pytest

from support.admin import ManagedServer
from support.process import TIMEOUT
from support.programs import ROOT, SOLUTION, Server
from support.site import (COMPRESSED, FILES, HANDSHAKE, by_link, connect, get, install,
                          read_response, read_to_end, request_text, tcp_sockets, upgrade)
from support.websocket_client import WebSocketClient

MAX_CONNECTIONS, MAX_PER_ADDRESS, REQUEST_SECONDS, STALL_SECONDS = 1024, 512, 10, 20
PUBLIC_URL = "https://games.example.org/ferry"


@pytest.fixture(autouse=True)
def site_and_descriptors(ferry):
    install(ferry)
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


@pytest.fixture
def kept():
    """Keeps connections open until the test ends."""
    with contextlib.ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def server(ferry):
    """Ann begins a game through the WebSocket before the test, and goes on with it afterwards."""
    started = ferry.server("--public-url", PUBLIC_URL)
    ann = ferry.player(by_link(started), "Ann", "--practice")
    ann.do(SOLUTION[0])
    yield started
    ann.do(SOLUTION[1])
    assert ann.events("reconnecting") == []
    assert get(started).status == 200


def has_ended(connection):
    waiting = select.poll()
    waiting.register(connection, select.POLLRDHUP)
    return bool(waiting.poll(0))


def test_the_manual_states_the_limits_that_the_code_has():
    code = "".join((ROOT / "server" / path).read_text()
                   for path in ("base/limits.h", "http/connections.h", "http/daemon.h"))
    page = (ROOT / "docs/limits.md").read_text()
    for name, value, row in [
            ("MAX_WEB_CONNECTIONS", MAX_CONNECTIONS, "Connections in total"),
            ("MAX_WEB_CONNECTIONS_PER_ADDRESS", MAX_PER_ADDRESS, "Connections from one address"),
            ("HTTP_REQUEST_SECONDS", REQUEST_SECONDS, "Time to send a whole request"),
            ("WEB_STALL_SECONDS", STALL_SECONDS, "Time for which a response may make no progress"),
            ("MAX_QUERY_PARAMETERS", 100, "Parameters in a query"),
            ("MAX_HTTP_REQUEST", 32, "Size of a request")]:
        assert f"{name} = {value}" in code and f"| {row} | {value:,}" in page


def test_only_the_pages_own_origin_may_open_a_socket(server):
    port = server.port
    for host, origin in [(server.address, None), (server.address, f"http://{server.address}"),
                         ("Ferry.test", "http://ferry.test"), ("ferry.test", "https://ferry.test"),
                         ("[::1]:81", "http://[::1]:81"),
                         (server.address, "https://games.example.org")]:
        assert upgrade(server, {"Host": host, "Origin": origin}).status == 101, origin
    for origin in ("http://evil.example", f"http://evil.example:{port}", "null", "", "file://",
                   "http://127.0.0.1", f"http://127.0.0.1:{port - 1}", f"http://localhost:{port}",
                   f"http://{server.address}.evil.example", f"http://{server.address}@evil.example",
                   "http://games.example.org", "http://games.example.org:443",
                   "https://games.example.org:444", "https://games.example.org.evil.example",
                   [f"http://{server.address}", "http://evil.example"]):
        refused = upgrade(server, {"Origin": origin})
        assert (refused.status, b"Origin" in refused.body) == (403, True), origin
    server.err.next_with('with Origin "http://evil.example"')


def test_a_rebound_name_is_refused_with_the_setting_that_allows_it(server):
    for host in ("localhost", "LOCALHOST:81", "classroom-pc", "203.0.113.7:81", "[2001:db8::1]",
                 "pc.local", "pc.local.", "a.b.lan", "ferry.test", "host.docker.internal",
                 "pc.home.arpa", "Games.Example.org", "games.example.org:81"):
        assert get(server, "/", {"Host": host}).status == 200, host
    for host in ("evil.example", f"evil.example:{server.port}", "127.0.0.1.evil.example",
                 "pc.local.evil.example", "evil.notlocal", "home.arpa", "a.games.example.org"):
        headers = {"Host": host, "Origin": f"http://{host}"}
        for refused in get(server, "/", headers), get(server, "/ferry.js", headers), \
                upgrade(server, headers):
            assert (refused.status, b"public_url" in refused.body) == (403, True), host
    for host in None, "", "a b", "a;script-src *", "[::1", "a:b", ["localhost", "evil.example"]:
        assert get(server, "/", {"Host": host}).status == 400, host


def test_a_forged_address_does_not_hide_a_rebound_name(ferry):
    server = ferry.server("--trusted-proxies", "127.0.0.1")
    headers = {"Host": "evil.example", "X-Forwarded-For": "203.0.113.7"}
    assert get(server, "/", headers).status == 403


def address_seen(server, forwarded_for, source="127.0.0.1"):
    client = WebSocketClient(server, forwarded_for, source=source).secure().login("Eve")
    client.drop()
    return re.search(r"info \[?(\S+?)\]?:\d+: ", server.err.next_with('"Eve" logged in'))[1]


def test_a_forwarded_address_is_ignored_by_default(server):
    assert address_seen(server, "203.0.113.7") == address_seen(server, "junk") == "127.0.0.1"
    assert server.stderr.count("name it in trusted_proxies") == 1


@pytest.mark.parametrize("proxies", ["localhost, 10.0.0.0/9", ["127.0.0.1", "10.0.0.0/9"]], ids=str)
def test_only_the_last_address_that_no_trusted_proxy_has_is_believed(ferry, proxies):
    server = ferry.server("--config", ferry.file({"trusted_proxies": proxies}))
    for forwarded, believed in {
            None: "127.0.0.1", "203.0.113.7": "203.0.113.7",
            "127.0.0.1, junk, 198.51.100.1,203.0.113.7": "203.0.113.7",
            "198.51.100.1, 203.0.113.7, 10.127.0.1": "203.0.113.7",
            "203.0.113.7, 10.128.0.1": "10.128.0.1",
            "198.51.100.1\r\nX-Forwarded-For: 203.0.113.7": "203.0.113.7",
            "203.0.113.7:5000": "203.0.113.7", "::ffff:203.0.113.7": "203.0.113.7",
            "2001:DB8::1": "2001:db8::1", "[2001:db8::1]:5000": "2001:db8::1"}.items():
        assert address_seen(server, forwarded) == believed, forwarded
    assert address_seen(server, "203.0.113.7", source="127.0.0.2") == "127.0.0.2"
    for forwarded in "203.0.113.7, unknown", "203.0.113.7,", "203.0.113.700":
        assert upgrade(server, {"X-Forwarded-For": forwarded}).status == 400


def test_a_banned_address_gets_the_reason_instead_of_the_page(ferry):
    server = ManagedServer(ferry, "--trusted-proxies", "127.0.0.1")
    for address in "127.0.0.2", "203.0.113.7", "2001:db8::1":
        server.admin("ban", address, "--reason", "<b>rude</b>")
    for source, forwarded in [("127.0.0.2", None), ("127.0.0.2", "198.51.100.1"),
                              ("127.0.0.1", "198.51.100.1, 203.0.113.7"),
                              ("127.0.0.1", "2001:db8::2")]:
        refused = get(server, "/", {"X-Forwarded-For": forwarded}, source=source)
        assert (refused.status, refused.headers.get_content_type()) == (403, "text/plain")
        assert refused.body == b"The host has banned your address from this server: <b>rude</b>\n"
    assert get(server, "/", {"X-Forwarded-For": "198.51.100.1"}).status == 200


def test_bodies_and_huge_requests_are_refused_unread(server):
    many_headers = {f"X-{number}": "1" for number in range(1000)}
    for method, target, headers, status in [
            ("POST", "/", {"Content-Length": 1 << 40}, 405), ("CONNECT", "/", {}, 405),
            ("GET", "/", {"Content-Length": 1 << 40, "Expect": "100-continue"}, 413),
            ("GET", "/ws", {**HANDSHAKE, "Content-Length": 1}, 413),
            ("GET", "/", {"Transfer-Encoding": "chunked"}, 413),
            ("GET", "/", {"Cookie": "x" * 33000}, 431), ("GET", "/", many_headers, 431),
            ("GET", "/r/" + "x" * 33000, {}, 414)]:
        with connect(server) as connection:
            connection.sendall(request_text(server, target, headers, method))
            assert read_to_end(connection).startswith(b"HTTP/1.1 %d " % status), target[:20]
    assert get(server, "/", {"Cookie": "x" * 12000, "Content-Length": 0}).status == 200
    assert get(server, "/?a" + "&a" * 99).status == 200
    with pytest.raises(ConnectionError):
        get(server, "/?a" + "&a" * 100)


def test_junk_is_dropped(server):
    for junk in b"\x16\x03\x01\x02\x00\x01\x00\n\n", b"GET\r\n\r\n", b"GET / HTTP/9.9\r\n\r\n":
        with connect(server) as connection:
            connection.sendall(junk)
            assert b" 200 " not in read_to_end(connection)


def unread_download(server, source="127.0.0.1"):
    connection = socket.socket()
    connection.settimeout(TIMEOUT)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.bind((source, 0))
    connection.connect(("127.0.0.1", server.port))
    connection.sendall(request_text(server, "/ferry.wasm"))
    return connection


def test_slow_requests_and_unread_responses_are_dropped(server, kept):
    began = time.monotonic()
    silent, slow, finished = (kept(connect(server)) for _ in range(3))
    finished.sendall(request_text(server))
    assert read_response(finished).status == 200
    unread_port = kept(unread_download(server)).getsockname()[1]
    slow.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\nCookie: ")
    while not select.select([slow], [], [], 0.2)[0]:
        assert time.monotonic() < began + REQUEST_SECONDS + TIMEOUT
        slow.sendall(b"x")
    assert time.monotonic() - began > REQUEST_SECONDS - 1
    assert [read_to_end(connection) for connection in (slow, silent, finished)] == [b""] * 3

    while held := [unsent for _, port, unsent in tcp_sockets(server.popen.pid)
                   if port == unread_port]:
        assert held[0] < 128 << 10 and time.monotonic() < began + STALL_SECONDS + TIMEOUT
        time.sleep(0.2)
    assert time.monotonic() - began > STALL_SECONDS - 1


def test_an_address_with_too_many_connections_loses_its_own(server, kept):
    neighbour = kept(connect(server, "127.0.0.3"))
    crowd = [kept(connect(server, "127.0.0.2")) for _ in range(MAX_PER_ADDRESS + 19)]
    assert get(server, source="127.0.0.2").status == 200
    assert [has_ended(each) for each in [neighbour, *crowd]] == \
        [False] + [True] * 20 + [False] * (MAX_PER_ADDRESS - 1)


def test_a_full_server_takes_from_the_addresses_that_have_most(server, kept):
    neighbour = kept(connect(server, "127.0.0.9"))
    crowd = [kept(connect(server, f"127.0.0.{2 + number % 3}"))
             for number in range(MAX_CONNECTIONS + 100)]
    assert upgrade(server).status == 101
    assert not has_ended(neighbour)
    assert sum(not has_ended(each) for each in crowd) == MAX_CONNECTIONS - 2


def test_unread_responses_do_not_keep_their_own_address_out(server, kept):
    for _ in range(MAX_PER_ADDRESS + 20):
        kept(unread_download(server))
    assert get(server, "/ferry.wasm").body == FILES["ferry.wasm"]


def test_a_server_stops_cleanly_while_requests_wait_for_their_turn(ferry, kept):
    server = ferry.server()
    connections = [kept(connect(server)) for _ in range(200)]
    assert get(server).status == 200
    for connection in connections:
        connection.sendall(request_text(server, "/icon.svg") * 100)
    server.signal(signal.SIGTERM)
    assert server.wait() == 0


def test_a_class_behind_one_address_loads_the_page_and_plays(ferry, kept):
    server = ferry.server()
    loads = [(kept(connect(server)), name) for name in [*COMPRESSED] * 2 * 40]
    for connection, name in loads:
        connection.sendall(request_text(server, f"/{name}", {"Accept-Encoding": "gzip"}))
    pupils = [WebSocketClient(server).secure().login(f"Pupil {number}").join(f"room {number}")
              for number in range(40)]
    assert all(read_response(connection).body == COMPRESSED[name] for connection, name in loads)
    assert len(ferry.rooms(server)) == 40
    for pupil in pupils:
        pupil.drop()


def limited_server(ferry, limit, *flags):
    ferry.started.append(Server(["prlimit", f"--nofile={limit}", ferry.bin / "ferryd", "--data",
                                 ferry.new_path("data"), *flags], ferry.env))
    return ferry.started[-1].await_ready()


def test_the_server_raises_its_own_limit_on_open_files(ferry):
    server = limited_server(ferry, "1024:8000", "--max-clients", 4000)
    assert resource.prlimit(server.popen.pid, resource.RLIMIT_NOFILE)[0] > 4000 + MAX_CONNECTIONS
    server.err.next_with("is listening")
    assert "open files" not in server.stderr


def test_connections_leave_the_database_its_descriptors(ferry, kept):
    server = limited_server(ferry, "450:450")
    browsers = int(re.search(r"450 open files, which is enough for (\d+) browsers; .*ulimit",
                             server.err.next_with("open files"))[1])
    statuses = []
    for _ in range(browsers + 1):
        connection = kept(connect(server))
        connection.sendall(request_text(server, "/ws", HANDSHAKE))
        statuses.append(read_response(connection).status)
    assert statuses == [101] * browsers + [503]
    for _ in range(500):
        kept(connect(server))
    assert get(server).status == 200
    assert len(tcp_sockets(server.popen.pid)) < 200
    ferry.player(server, "Ann").do(SOLUTION[0])
