"""The window on a network that comes and goes."""
import threading

import pytest

from support import datagrams
from support.process import TIMEOUT
from support.relay import TO_SERVER


def test_the_window_says_that_it_is_reconnecting_and_then_plays_on(relay_to, ferry, open_window):
    server = ferry.server()
    relay = relay_to(server)
    window = open_window(relay.address, "--room", "main", "--practice", size="800x600")
    window.until(screen="game")
    relay.black_out()
    window.shows("Reconnecting…")
    window.click("figure 3")
    window.shows("Wait until the connection is back.")
    relay.change_source_ports()
    relay.restore()
    window.until(lambda report: "Reconnecting…" not in report["texts"], screen="game")
    window.click("figure 4")
    assert window.until(aboard={"devil": 1})["figures"].index("aboard") == 4


def test_a_killed_window_goes_back_to_its_seat_without_naming_the_room(ferry, open_window):
    server = ferry.server()
    flags = [server.address, "--profile", ferry.new_path("kept"), "--name", "Ann"]
    window = open_window(*flags, "--room", "Class 3B", "--room-password", "pw", size="800x600")
    window.until(screen="game")
    window.kill()
    window = open_window(*flags, size="800x600")
    window.until(screen="game")
    ferry.player(server, "Bob", "--room", "Class 3B", "--room-password", "pw", "--spectate")
    window.click("open people")
    texts = window.shows("watching · ")["texts"]
    assert {"1 playing, 1 watching · Class 3B", "Ann", "owner"} <= set(texts)


@pytest.mark.parametrize("keeps_connection", [False, True],
                         ids=["new connection", "old connection"])
def test_the_list_has_a_room_that_was_made_during_the_cut(relay_to, ferry, open_window,
                                                          keeps_connection):
    server = ferry.server()
    relay = relay_to(server)
    window = open_window(relay.address, size="800x600")
    window.shows("Nobody is playing yet.")
    relay.black_out()
    window.shows("Reconnecting…")
    ferry.player(server, "Ann", "--room", "Class 3B")
    if not keeps_connection:
        relay.change_source_ports()
    relay.restore()
    report = window.until(lambda report: "Reconnecting…" not in " ".join(report["texts"]))
    assert "Class 3B" in report["texts"]


def test_the_server_is_told_of_a_disconnect_that_takes_several_frames(relay_to, ferry, open_window):
    relay, told = relay_to(ferry.server(), delay=0.1), threading.Event()

    def watch(direction, datagram):
        commands = datagrams.commands_of(datagram) if direction == TO_SERVER else []
        if any(command.type == datagrams.DISCONNECT for command in commands):
            told.set()
        return [datagram]
    window = open_window(relay.address, size="800x600")
    window.until(screen="rooms")
    relay.tamper = watch
    window.click("back")
    window.until(screen="start")
    assert told.wait(TIMEOUT)
