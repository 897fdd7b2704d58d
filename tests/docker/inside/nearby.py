"""Run by test_discovery.py inside a container, where a broadcast reaches nothing else."""
import json
import os
import socket

import pytest

from support import wire_client as wire
from support.layout import LANGUAGES
from support.process import TIMEOUT

assert os.environ["FERRY_NETWORK_IS_SEALED"]

MARK = b"\xff\xffFERRY"
EVERYWHERE = ["--bind", "0.0.0.0", "--port", 7458]


def question(token, padding):
    return MARK + wire.frame("discover", token=token, padding=bytes(padding))


def test_an_answer_is_never_larger_than_its_question(ferry):
    server = ferry.server(*EVERYWHERE, "--server-name", "n" * 100)
    answered = []
    with socket.socket(type=socket.SOCK_DGRAM) as asker:
        asker.settimeout(TIMEOUT)
        for padding in range(241):
            asker.sendto(question(padding, padding), ("127.0.0.1", server.port))
        while 240 not in answered:
            answer = asker.recv(2048)
            here, = wire.decode(answer.removeprefix(MARK))
            assert len(answer) <= len(question(here["token"], here["token"]))
            answered.append(here["token"])
    assert 100 < answered[0] < 120


def test_a_server_on_this_computer_is_listed_once_by_its_address_on_the_network(ferry):
    ferry.server(*EVERYWHERE)
    found = json.loads(ferry.run("ferryctl", "discover", "--json").stdout)
    assert [server["address"] for server in found] == [socket.gethostbyname(socket.gethostname())]


def test_the_window_asks_only_when_its_button_is_pressed(open_window):
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("0.0.0.0", 7458))
        window = open_window(size="800x600")
        window.click("join")
        window.point_at("nearby")
        with pytest.raises(BlockingIOError):
            listener.recv(2048, socket.MSG_DONTWAIT)
        window.click("nearby")
        window.shows("No server answered.")
        window.shows("A firewall on this computer or the host's may be blocking the search.")
        assert listener.recv(2048, socket.MSG_DONTWAIT).startswith(MARK)


def test_the_window_finds_a_friend_who_hosts_and_joins_them(open_window):
    host = open_window("--name", "Ann", size="800x600", env={"FERRY_BIND": "", "FERRY_PORT": ""})
    host.click("host")
    host.fill("password", "pw\n")
    host.until(screen="game")
    guest = open_window("--name", "Bob", size="800x600")
    guest.click("join")
    guest.click("nearby")
    guest.shows("1 connected, 1 room, with a password")
    guest.click(f"join {socket.gethostbyname(socket.gethostname())}")
    guest.type("pw\n")
    guest.click("play main")
    host.shows("Bob joined.")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_layout_of_the_search(ferry, tour, language):
    visit = tour(language)
    visit.window.click("join")
    visit.go(("nearby", "search"))
    # The button moves when the search ends or finds a server, so a click could miss it.
    visit.window.press("Escape")
    visit.window.until(lambda report: "nearby" in report["targets"])
    ferry.server(*EVERYWHERE, "--server-name", "A very long name " * 5, "--password", "pw")
    visit.window.click("nearby")
    visit.look("servers nearby", "search", lambda report: any(
        name.startswith("join ") for name in {**report["targets"], **report["scrolled_away"]}))
