"""Connecting to a server, and the messages that explain a failure."""
import shutil
import signal
import socket
import threading
import time

import pytest

from support.process import TIMEOUT
from support.programs import Player, Server, error_output
from support.web import HTTP, metrics


@pytest.fixture
def silent_port():
    """A UDP port that is held, and never answers."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def test_a_missing_server_is_reported(ferry, silent_port):
    address = f"127.0.0.1:{silent_port}"
    for program in [ferry.start("ferryctl", name, address, "--json") for name in ("play", "rooms")]:
        assert (program.wait(), program.out.all) == (1, [])
        assert f"No server answered at {address}. Check the address" in program.stderr
        assert f"UDP port {silent_port} is open" in program.stderr


def test_a_client_that_stalls_while_connecting_does_not_blame_the_server(relay_to, ferry):
    relay = relay_to(ferry.server())
    has_called = threading.Event()
    relay.tamper = lambda direction, datagram: has_called.set() or [datagram]
    relay.black_out()
    ann = ferry.start_player(relay, "Ann")
    assert has_called.wait(TIMEOUT)
    ann.signal(signal.SIGSTOP)
    time.sleep(5)  # the length of the stall, which is longer than the client waits for a server
    relay.restore()
    ann.signal(signal.SIGCONT)
    assert ann.await_ready().room["you"] == "Ann"


def test_starting_on_a_port_in_use_is_reported(ferry, silent_port):
    said = error_output(ferry.run("ferryd", "--port", silent_port))
    assert f"port {silent_port} is already in use" in said and "--port" in said


@pytest.mark.parametrize("limit, reason", [("--max-clients", "server_full"),
                                           ("--max-per-address", "address_full")])
def test_a_full_server_takes_another_once_someone_leaves(ferry, limit, reason):
    server = ferry.server(limit, 2)
    ann, bob = ferry.player(server, "Ann"), ferry.player(server, "Bob")
    said = error_output(ferry.play(server))
    assert f"Try again later, or ask the host to raise {limit}. ({reason})" in said
    assert bob.end_input() == 0
    ferry.player(server, "Cy")
    assert ann.event("joined", name="Cy")["message"] == "Cy joined."


@pytest.mark.parametrize("address, advice", [
    ("[::1::2]:{port}", "An IPv6 address looks like"),
    ("https://127.0.0.1:{port}/", "Only a browser can open an https link"),
    ("127.0.0.1:65536", "Give a number from 1 to 65535"),
    ("127.0.0.1:{port}x", "Give a number from 1 to 65535"),
    ("udp://127.0.0.1:{port}", "Give a name or an IPv4 address"),
    ("", "Give a name or an IPv4 address"),
])
def test_an_unusable_address_is_reported(ferry, silent_port, address, advice):
    said = error_output(ferry.run("ferryctl", "play", address.format(port=silent_port)))
    assert advice in said and "(bad_address)" in said


def test_the_server_cannot_bind_ipv6_without_the_web(ferry):
    assert "only through the WebSocket" in error_output(
        ferry.run("ferryd", "--bind", "[::1]", "--web", "false"))


@pytest.mark.parametrize("form", ["localhost:{}", " LocalHost:{} ", "１２７.０.０.１：{}"])
def test_loosely_typed_addresses_are_accepted(ferry, form):
    result = ferry.run("ferryctl", "rooms", form.format(ferry.server().port), "--json")
    assert (result.returncode, result.stdout) == (0, "[]\n")


def test_a_changed_key_is_refused_until_the_user_accepts_it(relay_to, ferry):
    old, new = ferry.server(), ferry.server()
    relay = relay_to(old)  # one address, with either server behind it
    profile = "--profile", ferry.new_path("profile")
    assert ferry.play(relay, *profile).returncode == 0
    relay.server = ("127.0.0.1", new.port)
    for flags in [], ["--server-key", old.fingerprint]:
        said = error_output(ferry.play(relay, *profile, *flags))
        assert new.fingerprint in said and "--server-key. (key_changed)" in said
    assert "logged in" not in new.stderr, "a name and password must not reach an impostor"
    assert ferry.play(relay, *profile, "--server-key", new.fingerprint).returncode == 0
    assert ferry.play(relay, *profile).returncode == 0
    relay.server = ("127.0.0.1", old.port)
    assert "(key_changed)" in error_output(ferry.play(relay, *profile))


def test_a_given_key_is_checked_on_the_first_connection(ferry):
    said = error_output(ferry.play(ferry.server(), "--server-key", "0" * 32))
    assert "(key_changed)" in said


def test_a_profile_that_cannot_be_made_is_named(ferry):
    file = ferry.file({})
    assert str(file) in error_output(ferry.play(ferry.server(), "--profile", file))


def test_a_second_program_with_the_same_key_replaces_the_first(ferry):
    server, profile, copy = ferry.server(), ferry.new_path("profile"), ferry.new_path("copy")
    first = ferry.player(server, "Ann", "--profile", profile)
    shutil.copytree(profile, copy)
    second = ferry.player(server, "Ann", "--profile", copy)
    assert first.event("closed")["reason"] == "replaced"
    assert first.wait() == 1
    assert [(one["name"], one["owner"]) for one in second.room["people"]] == [("Ann", True)]


def test_a_class_of_forty_shares_one_address_and_one_profile(ferry):
    server = ferry.start("ferryd", kind=Server).await_ready()
    pupils = [ferry.start("ferryctl", "play", server.address, "--json", "--name", "Pupil",
                          kind=Player) for _ in range(40)]
    assert len({pupil.await_ready().room["you"] for pupil in pupils}) == 40
    [room] = ferry.rooms(server)
    assert room["players"] + room["spectators"] == 40
    pupils[0].do("say", text="Good morning")
    assert [pupil.out.wait_until(lambda: pupil.events("chat"), "the chat")[0]["text"]
            for pupil in pupils] == ["Good morning"] * 40
    for pupil in pupils:
        pupil.popen.stdin.close()
    assert [pupil.wait() for pupil in pupils] == [0] * 40


def test_160_from_one_address_get_in_at_once_with_the_default_settings(ferry):
    server = ferry.start("ferryd", *HTTP, kind=Server).await_ready()
    load = ferry.start("ferryctl", "load", server.address, "--json", "--seconds", 600,
                       "--clients", 160, "--room-size", 160)
    assert load.err.next() == "ready"
    assert metrics(server)["clients"] == 160
    assert "The server takes only 160 from one address" in error_output(ferry.play(server))
