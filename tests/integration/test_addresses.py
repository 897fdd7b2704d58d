"""Every address of a server works, whether it is given as a number or by a name.

All of 127.0.0.0/8 is this computer, and the system replies from 127.0.0.1 unless it is told
otherwise. tests/docker/inside/interfaces.py has the tests that need network interfaces.
"""
import contextlib
import os
import pathlib
import re
import signal
import socket
import time
import types

import pytest

from support import datagrams, wire_client
from support.admin import ManagedServer, exit_message
from support.process import TIMEOUT
from support.programs import Player, cross, error_output, preload
from support.web import HTTP, http_port, metrics

DISCOVERY = b"\xff\xffFERRY"


def on_all_addresses(ferry, *flags):
    return ferry.server("--bind", "0.0.0.0", *flags, env=preload("loopback_only"))


def at(host, server):
    return types.SimpleNamespace(address=f"{host}:{server.port}")


def wait_until(is_done):
    deadline = time.monotonic() + TIMEOUT
    while not is_done():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def new_socket():
    with contextlib.ExitStack() as stack:
        def make(source="127.0.0.1"):
            made = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
            made.bind((source, 0))
            made.settimeout(TIMEOUT)
            return made
        yield make


def test_binding_0_means_every_address(ferry):
    server = ferry.server("--bind", "0", env=preload("loopback_only"))
    assert server.address == f"0.0.0.0:{server.port}"


def test_people_who_join_at_different_addresses_play_together(ferry):
    server = on_all_addresses(ferry)
    players = [ferry.player(at(host, server), host, "--practice")
               for host in ("127.0.0.2", "127.0.0.1", "127.9.9.9", "0.0.0.0")]
    players[0].do(cross("far", devils=2))
    assert [player.state()["crossings"] for player in players] == [1] * 4


@pytest.mark.parametrize("is_in_use", [False, True])
def test_a_discovery_reply_leaves_from_the_address_that_was_asked(ferry, new_socket, is_in_use):
    server, asker = on_all_addresses(ferry), new_socket()
    if is_in_use:
        ferry.player(at("127.0.0.2", server), "Ann")
    question = DISCOVERY + wire_client.frame("discover", token=1, padding=bytes(240))
    asker.sendto(question, ("127.0.0.2", server.port))
    answer, source = asker.recvfrom(2048)
    assert answer.startswith(DISCOVERY) and source == ("127.0.0.2", server.port)


def test_first_requests_that_come_together_are_each_answered_from_their_address(ferry, new_socket):
    """A NAT router lets in only such replies. These requests are never sent again."""
    server = on_all_addresses(ferry)
    askers = [(new_socket(), (f"127.0.0.{2 + number % 3}", server.port)) for number in range(30)]
    server.signal(signal.SIGSTOP)
    for asker, address in askers:
        asker.sendto(datagrams.connect_request(), address)
    server.signal(signal.SIGCONT)
    for asker, address in askers:
        answer, source = asker.recvfrom(2048)
        assert (next(datagrams.commands_of(answer)).type, source) == (datagrams.VERIFY, address)


@pytest.mark.sqlite_only
def test_the_server_closes_its_extra_sockets_and_sleeps_when_everyone_has_left(ferry):
    server = on_all_addresses(ferry)
    folder = pathlib.Path(f"/proc/{server.popen.pid}")

    def sockets():
        lines = pathlib.Path("/proc/net/udp").read_text().splitlines()[1:]
        return {line.split()[1] for line in lines if line.split()[1].endswith(f"{server.port:04X}")}

    def wakings():
        return re.search(r"^voluntary_ctxt_switches.*", (folder / "status").read_text(), re.M)[0]

    def is_asleep():
        before = wakings()
        time.sleep(0.2)  # a hundred ticks
        return wakings() == before

    # There are more of these than the server uses at once.
    for number in range(2, 22):
        ping = ferry.run("ferryctl", "ping", f"127.0.0.{number}:{server.port}")
        assert ping.returncode == 0, ping.stderr
    wait_until(lambda: sockets() == {f"00000000:{server.port:04X}"} and is_asleep())
    ferry.player(at("127.0.0.2", server), "Ann")


def test_the_number_of_addresses_in_use_is_bounded(ferry, new_socket):
    server, asker = on_all_addresses(ferry), new_socket()
    server.signal(signal.SIGSTOP)
    for number in range(1, 18):
        asker.sendto(datagrams.connect_request(), (f"127.0.0.{number}", server.port))
    server.signal(signal.SIGCONT)
    assert "127.0.0.17: too many" in server.err.next_with("cannot be served")


def test_the_slots_for_strangers_are_shared_by_all_addresses(ferry):
    server = on_all_addresses(ferry, "--max-clients", 1)
    with contextlib.ExitStack() as stack:
        peers = [stack.enter_context(datagrams.RawPeer(server, "127.0.0.9")) for _ in range(162)]
        for number, peer in enumerate(peers):
            peer.socket.connect((f"127.0.0.{2 + number % 2}", server.port))
        for group in peers[:1], peers[1:-1], peers[-1:]:
            for step in datagrams.RawPeer.ask, datagrams.RawPeer.complete:
                for peer in group:
                    step(peer)
            assert {peer.greeting_or_disconnect() for peer in group} == {None}
        assert peers[0].next(datagrams.DISCONNECT).body[-1] == 2  # too many handshakes


@pytest.mark.parametrize("bind", ["0.0.0.0", "127.0.0.2", "127.0.0.3"])
def test_a_second_server_cannot_share_the_port(ferry, bind):
    server = on_all_addresses(ferry)
    ferry.player(at("127.0.0.2", server), "Ann")
    second = ferry.run("ferryd", "--bind", bind, "--port", server.port,
                       env=preload("loopback_only"))
    assert "already in use" in error_output(second)


class Name:
    """A host name whose addresses a test chooses. Servers can listen at any of them on `port`."""

    def __init__(self, ferry):
        self.ferry, self.path, self.port = ferry, ferry.new_path("name"), ferry.reserve_port()
        self.address = f"lab.test:{self.port}"
        self.env = {**preload("fake_resolver"), "FERRY_NAME_FILE": str(self.path)}
        self.data = ferry.new_path("data")

    def point_to(self, *hosts):
        new = self.ferry.new_path("name")
        new.write_text(" ".join(hosts))
        new.replace(self.path)

    def stall_lookups(self):
        new = self.ferry.new_path("name")
        os.mkfifo(new)
        new.replace(self.path)

    def server(self, host):
        return self.ferry.server("--bind", host, "--port", self.port, "--data", self.data)

    def other_server(self, host):
        return self.ferry.server("--bind", host, "--port", self.port, *HTTP)

    def player(self, *flags):
        return self.ferry.start("ferryctl", "play", self.address, "--json", "--practice", *flags,
                                kind=Player, env=self.env).await_ready()


@pytest.fixture
def name(ferry):
    return Name(ferry)


@pytest.mark.parametrize("count", [2, 7])
def test_each_address_of_a_name_is_tried(name, count):
    hosts = [f"127.0.0.{2 + number}" for number in range(count)]
    name.point_to(*hosts)
    server = name.server(hosts[-1])
    name.player()
    server.err.next_with("logged in")


def test_a_load_goes_to_the_address_that_answered(ferry, name):
    name.point_to("127.0.0.2", "127.0.0.3")
    name.server("127.0.0.3")
    load = ferry.start("ferryctl", "load", name.address, "--clients", 2, "--json", env=name.env)
    assert load.err.next() == "ready"


def test_a_server_with_another_key_is_passed_over_for_the_right_one(ferry, name):
    name.point_to("127.0.0.2", "127.0.0.3")
    other, right = name.other_server("127.0.0.2"), name.server("127.0.0.3")
    name.player("--server-key", right.fingerprint)
    assert "(key_changed)" in error_output(ferry.play(name, "--server-key", "0" * 32, env=name.env))
    assert "logged in" not in other.stderr


def test_a_name_without_an_address_is_reported(ferry, name):
    name.point_to()
    assert 'No address was found for "lab.test"' in error_output(
        ferry.play(name, env=name.env))


def play_until_the_server_crashes(name, before_the_crash):
    name.point_to("127.0.0.2")
    server = name.server("127.0.0.2")
    ann = name.player("--patience", TIMEOUT)
    ann.move(cross("far", devils=2))
    before_the_crash()
    server.kill()
    return ann


def test_a_client_follows_a_name_that_moves(name):
    ann = play_until_the_server_crashes(name, lambda: None)
    ann.event("reconnecting")
    name.server("127.0.0.3")
    name.point_to("127.0.0.3")
    assert ann.state()["crossings"] == 1


def test_a_client_follows_a_name_whose_old_address_has_gone_to_another_server(name):
    ann = play_until_the_server_crashes(name, name.stall_lookups)
    other = name.other_server("127.0.0.2")
    name.server("127.0.0.3")
    with name.path.open("r+b", buffering=0) as stalled:
        # The lookup is answered only once the client is shaking hands with the other server.
        wait_until(lambda: metrics(other)["received_datagrams_total"] >= 4)
        name.point_to("127.0.0.3")
        stalled.write(b"127.0.0.3")
    assert ann.state()["crossings"] == 1
    assert "logged in" not in other.stderr


def test_a_client_does_not_follow_a_name_to_a_server_with_another_key(name):
    other = name.other_server("127.0.0.3")
    ann = play_until_the_server_crashes(name, lambda: name.point_to("127.0.0.3"))
    assert "(key_changed)" in exit_message(ann)
    assert "logged in" not in other.stderr


@pytest.mark.parametrize("trouble", [Name.point_to, Name.stall_lookups], ids=["fails", "stalls"])
def test_a_client_reconnects_to_the_old_address_if_the_lookup(name, trouble):
    ann = play_until_the_server_crashes(name, lambda: trouble(name))
    ann.event("reconnecting")
    name.server("127.0.0.2")
    assert ann.state()["crossings"] == 1
    assert ann.end_input() == 0


def test_the_server_and_its_clients_read_typed_addresses_alike(ferry):
    server = ferry.server("--bind", "“127。0。0。010”", "--http", " http://127.0.0.００１:0/ ")
    assert server.address == f"127.0.0.10:{server.port}"
    assert f"serving HTTP on 127.0.0.1:{http_port(server)}" in server.stderr
    ferry.player(types.SimpleNamespace(address=f"[127.0.0.010]:{server.port}/"), "Ann")
    assert metrics(server)["clients"] == 1


@pytest.mark.parametrize("flag, text, advice", [
    ("--bind", "127.010", "is not an address"),
    ("--bind", "127.0.0.1：80", "Give the port with --port"),
    ("--bind", "[::1]:80", "Give the port with --port"),
    ("--http", "127.010:0", "must be an IPv4 address and a port"),
    ("--http", "127.0.0.1/", "must be an IPv4 address and a port"),
])
def test_the_server_refuses_an_unusable_address(ferry, flag, text, advice):
    assert advice in error_output(ferry.run("ferryd", flag, text))


def test_a_pasted_address_is_banned_and_unbanned(ferry):
    host = ManagedServer(ferry)
    ann = ferry.player(host, "Ann")
    assert host.admin("ban", "(127.000.000.001:51234)")["affected"] == 1
    assert "(banned)" in exit_message(ann)
    assert [ban["address"] for ban in host.admin("bans")] == ["127.0.0.1"]
    host.admin("unban", "１２７。０。０。１。")
    assert host.admin("bans") == []


def test_a_key_that_the_first_release_remembered_under_a_final_dot_is_still_trusted(ferry):
    server, profile = ferry.server(), ferry.new_path("profile")
    (profile / "servers").mkdir(parents=True)
    other = "-".join(["0123"] * 8)
    (profile / f"servers/localhost._{server.port}.pin").write_text(f"ferry-pin 1\n{other}\n")
    assert "has changed" in error_output(ferry.play(at("localhost.", server), "--profile", profile))
