"""The server's limits on datagrams and connections, before and after a login."""
import contextlib

import pytest

from support import datagrams
from support.datagrams import ACKNOWLEDGE, NO_CHANNEL, PING, RawPeer, command, fragment, reliable
from support.programs import SOLUTION, error_output
from support.flood import Flood
from support.web import HTTP, metrics
from support.wire_client import FAST, Client, Link, frame, player

STRANGER = "127.0.0.2"
TOO_MANY_HANDSHAKES = 2
SPARE_HANDSHAKES, SPARE_SLOTS = 64, 160


@pytest.fixture
def peers_from():
    with contextlib.ExitStack() as stack:
        yield lambda server, source, count: [stack.enter_context(RawPeer(server, source))
                                             for _ in range(count)]
    Link.drop_all()


def connect_all(peers):
    """Returns the outcome for each peer."""
    for peer in peers:
        peer.ask()
    for peer in peers:
        peer.complete()
    return [peer.greeting_or_disconnect() for peer in peers]


def refusals(server, reason):
    return metrics(server)[f'refusals_total{{reason="{reason}"}}']


def test_a_game_is_won_and_a_newcomer_gets_in_during_a_flood(ferry):
    server = ferry.server(*HTTP, "--max-clients", 8)
    ann = ferry.player(server, "Ann", "--practice")
    with Flood(server, rounds=20000) as flood:
        flood.await_rounds(80)
        for move in SOLUTION:
            ann.do(move)
        assert ann.state()["status"] == "won"
        assert ferry.player(server, "Bob").first_state["status"] == "won"
        flood.await_rounds(1)
    assert not ann.events("reconnecting")
    assert refusals(server, "flooding") > 0 and refusals(server, "rate_limited") > 0


def test_an_address_may_have_only_so_many_handshakes_under_way(ferry, peers_from):
    server = ferry.server(*HTTP, "--max-per-address", 2)
    allowed = 2 + SPARE_HANDSHAKES
    assert connect_all(peers_from(server, STRANGER, allowed)) == [None] * allowed
    assert connect_all(peers_from(server, STRANGER, 1)) == [TOO_MANY_HANDSHAKES]
    assert refusals(server, "too_many_handshakes") == 1
    assert connect_all(peers_from(server, "127.0.0.3", 1)) == [None]


def test_a_client_says_that_it_was_crowded_out(ferry, peers_from):
    server = ferry.server("--max-per-address", 1)
    connect_all(peers_from(server, "127.0.0.1", 1 + SPARE_HANDSHAKES))
    assert "(too_many_handshakes)" in error_output(ferry.run("ferryctl", "ping", server.address))


def test_when_slots_run_out_the_address_with_the_most_gives_one_up(ferry, peers_from):
    server = ferry.server("--max-clients", 1, "--max-per-address", 100)
    slow = Client(server).secure()
    strangers = peers_from(server, STRANGER, SPARE_SLOTS)
    assert connect_all(strangers[:1]) + connect_all(strangers[1:]) == [None] * SPARE_SLOTS
    assert connect_all(peers_from(server, "127.0.0.3", 1)) == [None]
    assert strangers[0].next(datagrams.DISCONNECT).body[-1] == TOO_MANY_HANDSHAKES
    slow.login("Ann").join()


@pytest.mark.parametrize("hoard", [fragment(0, 2), reliable(0, 9, b"x"), reliable(2, 20000, b"x")],
                         ids=["fragment", "early", "very early"])
def test_packets_that_enet_would_buffer_are_dropped(ferry, peers_from, hoard):
    peer, = peers_from(ferry.server(), STRANGER, 1)
    connect_all([peer])
    peer.send(hoard)
    peer.send(reliable(0, 8, b"x"), command(PING, NO_CHANNEL, 2))
    assert [peer.next(ACKNOWLEDGE)[1:3] for _ in range(2)] == [(0, 8), (NO_CHANNEL, 2)]


@pytest.mark.parametrize("size", [0, 5000])
def test_empty_and_oversized_datagrams_do_not_hold_up_those_behind_them(ferry, peers_from, size):
    server = ferry.server(*HTTP, tick_rate=5)
    ann = player(server, "Ann")
    stranger, = peers_from(server, STRANGER, 1)
    for _ in range(40 if size == 0 else 300):
        stranger.socket.send(bytes(size))
    ann.ping(1)
    assert metrics(server)["received_datagrams_total"] < 40


def test_pings_beyond_the_rate_limit_go_unanswered(ferry, peers_from):
    ann = player(ferry.server(tick_rate=50), "Ann")
    for _ in range(40):
        ann.send(frame("ping") * 300, channel=FAST)
    ann.send(ann.command(frame("look")))
    ann.wait_until(lambda: any(message["is"] == "answer" for message in ann.all[-3:]), "the answer")
    assert 300 <= len(ann.seen("pong")) < 40 * 300 / 2
