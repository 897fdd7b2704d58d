"""When and how the native client uses a WebSocket."""
import json
import re
import socket
import types

import pytest

from support.admin import ManagedServer
from support.programs import SOLUTION, cross, error_output, preload
from support.tcp_relay import TcpServer, forwarding_to
from support.websocket_client import BINARY, TEXT, accept_for, websocket_frame


@pytest.fixture
def tcp_server():
    """Creates TcpServers. If a test asks for this fixture first, they outlive its programs."""
    servers = []

    def make(serve, port=0):
        servers.append(TcpServer(serve, port))
        return servers[-1]
    yield make
    for server in servers:
        server.close()


@pytest.fixture
def relays_to(relay_to, tcp_server, ferry):
    """Creates a UDP relay and a TCP relay that have one port number."""
    def make(server):
        port = ferry.reserve_port()
        return relay_to(server, port=port), tcp_server(forwarding_to(server), port)
    return make


def at(address):
    return types.SimpleNamespace(address=address)


def link_of(host, path=""):
    return f"http://127.0.0.1:{host.port}{path}/"


def transport_of(server, name):
    return server.person(name)["transport"]


def test_a_link_is_played_by_websocket_and_an_address_by_udp(ferry):
    server = ManagedServer(ferry)
    ann = ferry.player(at(link_of(server)), "Ann", "--room", "a")
    ferry.player(server, "Bob")
    assert (transport_of(server, "Ann"), transport_of(server, "Bob")) == ("websocket", "udp")
    for move in SOLUTION:
        ann.move(move)
    assert ann.state()["status"] == "won"
    assert ann.end_input() == 0
    assert [person["name"] for person in server.admin("players")] == ["Bob"]


def test_a_large_scene_goes_up_and_comes_down(ferry):
    host = at(link_of(ferry.server()))
    ann = ferry.player(host, "Ann", "--scene", ferry.large_scene())
    bob = ferry.player(host, "Bob")
    for player in ann, bob:
        player.do("scene")
    assert ann.events("scene") == bob.events("scene") and len(str(bob.events("scene"))) > 300_000


def test_ping_and_load_take_a_link_with_a_name_and_a_path(tcp_server, ferry):
    server = ferry.server()
    proxy = tcp_server(forwarding_to(server, "/games/ferry"))
    link = f"http://localhost:{proxy.port}/games/ferry/"
    pinged = ferry.run("ferryctl", "ping", link, "--json")
    assert json.loads(pinged.stdout)["fingerprint"] == server.fingerprint
    loaded = json.loads(ferry.run("ferryctl", "load", link, "--clients", 4, "--seconds", 1,
                                  "--json").stdout)
    assert loaded["connected"] == 4 and loaded["snapshots_received"] > 0
    assert len(proxy.requests) >= 6
    for request in proxy.requests:
        assert request.startswith(
            f"GET /games/ferry/ws HTTP/1.1\r\nHost: localhost:{proxy.port}\r\n".encode())
        assert b"origin" not in request.lower()


def test_binding_every_ipv6_address_serves_both_families(ferry):
    server = ManagedServer(ferry, "--bind", "::", env=preload("loopback_only"))
    hosts = {"Ann": f"[::1]:{server.port}", "Bob": f"127.0.0.1:{server.port}",
             "Cy": link_of(server)}
    for name, host in hosts.items():
        ferry.player(at(host), name)
    assert [(person["address"], person["transport"]) for person in server.admin("players")] == [
        ("::1", "websocket"), ("127.0.0.1", "udp"), ("127.0.0.1", "websocket")]
    assert server.admin("ban", "::ffff:127.0.0.1")["affected"] == 2


def test_one_ipv6_address_is_served_without_udp(ferry):
    server = ferry.server("--bind", "::1")
    assert server.address == f"[::1]:{server.port}"
    ferry.player(server, "Ann").move(cross("far", devils=2))


def test_the_client_falls_back_where_udp_is_blocked(relays_to, ferry):
    server = ManagedServer(ferry)
    udp, _ = relays_to(server)
    udp.black_out()
    ferry.player(udp, "Ann").move(cross("far", devils=2))
    assert transport_of(server, "Ann") == "websocket" and udp.seen


def test_a_name_that_works_by_udp_also_works_where_udp_is_blocked(relays_to, ferry):
    udp, _ = relays_to(ferry.server())
    udp.black_out()
    env = {**preload("fake_resolver"), "FERRY_NAME_FILE": str(ferry.file(b"127.0.0.1"))}
    host = f"ferry.school.example:{udp.port}"
    assert ferry.run("ferryctl", "ping", host, env=env).returncode == 0
    assert "public_url" in error_output(ferry.run("ferryctl", "ping", f"http://{host}/", env=env))


def test_each_reconnection_takes_udp_if_it_answers(relays_to, ferry):
    server = ManagedServer(ferry)
    udp, _ = relays_to(server)
    ann = ferry.player(udp, "Ann")
    assert transport_of(server, "Ann") == "udp"
    udp.black_out()
    ann.move(cross("far", devils=2))
    assert transport_of(server, "Ann") == "websocket"
    udp.restore()
    server.crash()
    ann.move(cross("near", devils=1))
    assert transport_of(server, "Ann") == "udp" and ann.state()["crossings"] == 2


def test_udp_is_tried_again_once_a_websocket_has_opened(relays_to, ferry):
    server = ManagedServer(ferry)
    udp, tcp = relays_to(server)
    udp.black_out()
    tcp.serve = lambda *request: udp.restore() or forwarding_to(server)(*request)
    ferry.player(udp, "Ann")
    assert transport_of(server, "Ann") == "udp" and tcp.requests


def test_a_player_at_a_link_returns_after_a_crash(ferry):
    server = ManagedServer(ferry)
    ann = ferry.player(at(link_of(server)), "Ann")
    ann.move(cross("far", devils=2))
    server.crash()
    ann.move(cross("near", devils=1))
    assert transport_of(server, "Ann") == "websocket" and ann.state()["crossings"] == 2


def answering(response):
    def serve(connection, head):
        key = re.search(rb"Sec-WebSocket-Key: (\S+)", head)[1]
        connection.sendall(response.replace(b"ACCEPT", accept_for(key)))
        connection.shutdown(socket.SHUT_WR)
        while connection.recv(4096):
            pass
    return serve


FORBIDDEN = (b"HTTP/1.1 403 Forbidden\r\ncontent-type: text/plain; charset=utf-8\r\n"
             b"Content-Length: 26\r\n\r\nSet \x1b[31mpublic_url\nfirst.and more")
UPGRADED = b"HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: ACCEPT\r\n\r\n"
RESPONSES = [
    (FORBIDDEN, "public_url first. (no_server)"),
    (b"HTTP/1.0 404 Not Found\r\nContent-Type: text/html\r\n\r\n<h1>No</h1>", "HTTP status 404."),
    (b"HTTP/1.1 502 Bad Gateway\r\n\r\n", "HTTP status 502."),
    (b"SSH-2.0-OpenSSH\r\n", "is not a Ferry server"),
    (b"HTTP/1.1 101 OK\r\n" + b"Filler: more\r\n" * 5000, "is not a Ferry server"),
    (UPGRADED.replace(b"ACCEPT", b"wrong"), "is not a Ferry server"),
    (UPGRADED + websocket_frame(BINARY, b"\0Hello", masked=False), "is not a Ferry server"),
    (UPGRADED + websocket_frame(TEXT, b"Hello", masked=False), "is not a Ferry server"),
]


def test_a_response_that_is_not_ferrys_websocket_is_explained(tcp_server, ferry):
    programs = [ferry.start("ferryctl", "ping", link_of(tcp_server(answering(response))))
                for response, _ in RESPONSES]
    for program, (_, explanation) in zip(programs, RESPONSES):
        assert program.wait() == 1
        assert explanation in program.stderr and "\x1b" not in program.stderr


def test_a_refusal_is_shown_when_udp_does_not_answer_either(relays_to, ferry):
    udp, tcp = relays_to(ferry.server())
    udp.black_out()
    tcp.serve = answering(FORBIDDEN)
    said = error_output(ferry.run("ferryctl", "ping", udp.address))
    assert "by UDP, and a WebSocket was refused there: Set" in said


def test_a_link_with_no_server_names_the_tcp_port(ferry):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        port = held.getsockname()[1]
        said = error_output(ferry.run("ferryctl", "ping", f"http://127.0.0.1:{port}/"))
    assert f"whether TCP port {port} is open" in said
