"""Run by test_discovery.py inside a container, whose network these tests may change.

Each test has two interfaces, `cable` and `wifi`, which are the ends of one virtual wire.
"""
import json
import os
import shutil
import socket
import subprocess
import time
import types

import pytest

from support import datagrams, site
from support.process import TIMEOUT
from support.programs import BIN, preload

assert os.environ["FERRY_NETWORK_IS_SEALED"]

CABLE, WIFI, LATE = "10.74.0.1", "10.74.0.2", "10.75.0.1"


def ip(command):
    return subprocess.check_output(["ip", *command.split()], text=True, timeout=TIMEOUT)


@pytest.fixture(autouse=True)
def interfaces():
    ip("route flush exact 0.0.0.0/0")
    ip("link add cable type veth peer name wifi")
    for interface, address in ("cable", CABLE), ("wifi", WIFI):
        ip(f"address add {address}/24 dev {interface}")
        ip(f"link set {interface} up")
    deadline = time.monotonic() + TIMEOUT
    while not all("state UP" in ip(f"link show {interface}") for interface in ("cable", "wifi")):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    yield
    ip("link delete cable")


def start_server(ferry):
    """Returns the server, with the addresses that it printed in `printed`."""
    server = ferry.server("--bind", "0.0.0.0")
    server.out.next_with("Press Ctrl-C")
    server.printed = [line.split()[1] for line in server.out.all if line.startswith("  ferry ")]
    return server


def source_of_answer(asked, port, asker):
    with socket.socket(type=socket.SOCK_DGRAM) as client:
        client.bind((asker, 0))
        client.settimeout(TIMEOUT)
        client.sendto(datagrams.connect_request(), (asked, port))
        return client.recvfrom(2048)[1][0]


def test_every_printed_address_works(ferry):
    server = start_server(ferry)
    assert {f"{CABLE}:{server.port}", f"{WIFI}:{server.port}"} <= set(server.printed)
    for address in server.printed:
        host = address.split(":")[0]
        assert [source_of_answer(host, server.port, asker) for asker in (CABLE, WIFI)] == [host] * 2
        ferry.player(types.SimpleNamespace(address=address), "Ann")


def test_addresses_may_come_and_go_while_the_server_runs(ferry):
    server = start_server(ferry)
    ann = ferry.player(types.SimpleNamespace(address=f"{WIFI}:{server.port}"), "Ann")
    ip(f"address add {LATE}/24 dev cable")
    assert source_of_answer(LATE, server.port, WIFI) == LATE
    bob = ferry.player(types.SimpleNamespace(address=f"{LATE}:{server.port}"), "Bob")
    ip(f"address delete {LATE}/24 dev cable")
    ann.do("say", text="Are you there?")
    ip(f"address add {LATE}/24 dev cable")
    bob.do("say", text="Yes")
    ann.event("chat", text="Yes")


def test_a_server_that_is_found_can_be_joined(ferry):
    server = start_server(ferry)
    found, = json.loads(ferry.run("ferryctl", "discover", "--json", "--port", server.port).stdout)
    assert found["address"] in server.printed
    ferry.player(types.SimpleNamespace(address=found["address"]), "Ann")


def test_a_server_binds_the_address_of_a_name_that_is_its_own(ferry):
    answers = ferry.file(f"{LATE} {WIFI}".encode())
    server = ferry.server("--bind", "lab.test",
                          env={**preload("fake_resolver"), "FERRY_NAME_FILE": str(answers)})
    assert server.address == f"{WIFI}:{server.port}"


@pytest.mark.parametrize("routes, first", [
    (["dev cable metric 600", "dev wifi metric 100"], WIFI),
    (["dev cable metric 100", "dev wifi metric 600"], CABLE),
    (["via 10.75.0.254 dev wifi"], LATE),
    (["via 10.74.0.254 dev wifi src 10.74.0.13"], "10.74.0.13"),
])
def test_the_address_of_the_default_route_is_printed_first(ferry, routes, first):
    for address in "10.74.0.11", "10.74.0.12", "10.74.0.13", LATE:
        ip(f"address add {address}/24 dev wifi")
    for route in routes:
        ip(f"route add default {route}")
    server = start_server(ferry)
    assert server.printed[0] == f"{first}:{server.port}"


def test_the_invitation_follows_a_host_to_another_network(ferry, open_window):
    ip("route add default dev cable")
    site.install(ferry)
    shutil.copy(BIN / "ferry", ferry.bin)
    host = open_window("--name", "Ann", size="800x600", env={"FERRY_BIND": "", "FERRY_PORT": ""})
    host.click("host")
    host.fill("password", "pw\n")
    host.until(screen="game")
    host.choose_in_menu("invite")
    host.shows(f"http://{CABLE}:7458/r/main")
    ip(f"address delete {CABLE}/24 dev cable")
    ip(f"address add {LATE}/24 dev cable")
    ip("route add default dev cable")
    host.shows(f"http://{LATE}:7458/r/main")
