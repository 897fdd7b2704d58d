"""The server's WebSocket, as the independent client sees it."""
import collections
import json
import struct
import time

import pytest

from support.admin import ManagedServer
from support.process import TIMEOUT
from support.programs import SOLUTION, STEERING_TICKS, cross, preload
from support.steering import falling_bodies
from support.web import HTTP, metrics
from support.websocket_client import (BINARY, CLOSE, CONTINUATION, NORMAL, NOT_READING, PING, PONG,
                                      TEXT, TOO_MANY_HANDSHAKES, SteeringWebSocketClient,
                                      WebSocketClient, websocket_frame, websocket_player)
from support.wire_client import (CONTROL, FAST, SERVER_GREETING, Client, Link, frame, greeting,
                                 player)

BEHIND_PROXY = ("--trusted-proxies", "127.0.0.1")
PONG_SECONDS = 20


@pytest.fixture(autouse=True)
def links(ferry):
    yield
    Link.drop_all()


def refusals(server, reason):
    return metrics(server)[f'refusals_total{{reason="{reason}"}}']


def login_refusal(client):
    client.secure().send(frame("login", run=client.run, name="Late"))
    [reason] = client.await_end()
    assert client.close_code == NORMAL
    return reason


def test_players_on_both_transports_share_a_room_and_are_counted(ferry):
    server = ManagedServer(ferry, *HTTP)
    ann, bob = websocket_player(server, "Ann"), ferry.player(server, "Bob")
    bob.move(cross("far", devils=2))
    assert ann.settled_view()["crossings"] == 1
    ann.ping(7)
    assert [server.person(name)["transport"] for name in ("Ann", "Bob")] == ["websocket", "udp"]
    assert "websocket" in server.admin_text("players")
    counted = metrics(server.server)
    assert (counted["clients"], counted["websocket_clients"]) == (2, 1)
    for way in ("received", "sent"):
        assert 0 < counted[f"websocket_{way}_bytes_total"] < counted[f"{way}_bytes_total"]


def test_a_large_scene_goes_up_and_comes_down(ferry):
    server, scene = ferry.server(), ferry.large_scene()
    ann = WebSocketClient(server).secure().login("Ann")
    ann.send_large(frame("upload", file=scene.read_bytes()))
    ann.join()
    bob = websocket_player(server, "Bob", receive_buffer=4096)
    received = bob.seen("scene")[-1]["file"]
    assert received == ann.seen("scene")[-1]["file"] and len(json.loads(received)["rules"]) == 128


def test_a_message_may_come_early_in_fragments_and_a_byte_at_a_time(ferry):
    message = bytes([CONTROL]) + greeting()
    client = WebSocketClient(ferry.server(), early=websocket_frame(BINARY, message[:3], False))
    for byte in (websocket_frame(PING, b"between") + websocket_frame(CONTINUATION, final=False) * 14
                 + websocket_frame(CONTINUATION, message[3:])):
        client.write(bytes([byte]))
    client.greetings = [greeting(), client.clear_packet()]
    assert client.greetings[1] == SERVER_GREETING
    client.shake_hands(client.key)
    client.login("Ann")
    assert client.pongs == [b"between"]


def test_what_precedes_a_close_frame_is_handled_and_the_close_is_answered(ferry):
    server = ferry.server()
    ann, bob = websocket_player(server, "Ann"), ferry.player(server, "Bob")
    last_words = ann.outgoing.seal(CONTROL, ann.command(frame("say", text="Goodbye")))
    ann.write(websocket_frame(BINARY, bytes([CONTROL]) + last_words),
              websocket_frame(CLOSE, (1000).to_bytes(2, "big")))
    assert ann.await_close() == 1000
    bob.event("chat", text="Goodbye")


def test_a_server_that_stops_says_goodbye_first(ferry):
    server = ferry.server()
    ann = websocket_player(server, "Ann")
    server.popen.terminate()
    assert (ann.await_end(), ann.close_code, server.wait()) == (["shutdown"], NORMAL, 0)


def test_the_server_sleeps_again_after_the_last_socket(ferry):
    server = ferry.server(*HTTP)
    WebSocketClient(server).secure().drop()
    deadline, before = time.monotonic() + TIMEOUT, None
    while (ticks := metrics(server)["tick_duration_seconds_count"]) != before:
        assert time.monotonic() < deadline, "it still ticks"
        before = ticks
        time.sleep(0.3)


BAD_FRAMES = {
    "an oversized message": (websocket_frame(BINARY, bytes(1122)), 1009),
    "a huge claim": (websocket_frame(BINARY, b"\0", size=1 << 62), 1009),
    "oversized fragments": (websocket_frame(BINARY, bytes(1000), False)
                            + websocket_frame(CONTINUATION, bytes(122)), 1009),
    "no mask": (websocket_frame(BINARY, b"\0" + greeting(), masked=False), 1002),
    "text": (websocket_frame(TEXT, b"Hello"), 1003),
    "endless fragments": (websocket_frame(BINARY, b"\0", False)
                          + websocket_frame(CONTINUATION, final=False) * 16, 1008),
    "a stray fragment": (websocket_frame(CONTINUATION, b"\0a"), 1002),
    "a message in a message": (websocket_frame(BINARY, b"\0", False) * 2, 1002),
    "an empty message": (websocket_frame(BINARY), 1008),
    "a channel alone": (websocket_frame(BINARY, b"\1"), 1008),
    "an unknown channel": (websocket_frame(BINARY, b"\3packet"), 1008),
    "an unknown opcode": (websocket_frame(3, b"\0a"), 1002),
    "reserved bits": (websocket_frame(BINARY, b"\0a", reserved=4), 1002),
    "a long ping": (websocket_frame(PING, bytes(126)), 1002),
    "half a close code": (websocket_frame(CLOSE, b"\3"), 1002),
    "a flood of pings": (websocket_frame(PING, b"again") * 5000, 1008),
    "a flood of pongs": (websocket_frame(PONG) * 5000, 1008),
}


def test_bad_frames_are_refused_while_another_room_plays(ferry):
    server = ferry.server(*HTTP)
    bob, moves = ferry.player(server, "Bob", "--room", "other"), iter(SOLUTION)
    for name, (frames, code) in BAD_FRAMES.items():
        for client in WebSocketClient(server), websocket_player(server, "Eve"):
            client.write(frames)
            assert client.await_close() == code, name
            assert len(client.pongs) < 200
        if move := next(moves, None):
            bob.move(move)
    assert bob.state()["status"] == "won"
    assert refusals(server, "malformed") == 2 * len(BAD_FRAMES)
    server.err.next_with("its WebSocket sent an unmasked frame")


def test_packets_over_the_rate_limit_wait_and_none_is_lost(ferry):
    server = ferry.server(tick_rate=50)
    ann = websocket_player(server, "Ann")
    began = time.monotonic()
    # Each has 480 frames of an unknown type, and counts as 30 packets. That is 500 more than the
    # burst, which takes a second. If one were lost, the next would fail to decrypt.
    for _ in range(100):
        ann.send(b"\x7f\0" * 480)
    assert ann.ask(frame("look")) == "" and time.monotonic() - began > 0.9


def test_sockets_that_stay_silent_or_never_read_are_dropped_but_a_quiet_reader_stays(ferry):
    """The server's clock is put forward by a second for each ping that Quiet answers."""
    step, began = ferry.file(struct.pack("qq", 0, 0)), time.monotonic()
    server = ManagedServer(ferry, *HTTP,
                           env={**preload("stepped_clock"), "FERRY_CLOCK_STEP": str(step)})
    quiet = websocket_player(server, "Quiet")
    nameless = WebSocketClient(server).secure()
    silent = websocket_player(server, "Silent")
    deaf = websocket_player(server, "Deaf")
    bob = ferry.player(server, "Bob", "--room", "other")
    skipped = 0
    while refusals(server.server, "not_reading") == 0:
        assert skipped < PONG_SECONDS + 5
        skipped, pings = skipped + 1, len(quiet.pings)
        with step.open("r+b") as file:
            file.write(struct.pack("qq", 0, skipped))
        quiet.wait_until(lambda: len(quiet.pings) > pings, "the next ping")
        nameless.service(0)
        deaf.send(frame("ping"), channel=FAST)
        deaf.write(websocket_frame(PONG, b"a guess!"))
        bob.do("wait", ticks=5)
    assert skipped + time.monotonic() - began >= PONG_SECONDS
    assert refusals(server.server, "not_reading") == 1
    assert [client.await_close() for client in (nameless, silent, deaf)] == [NORMAL, 1001,
                                                                             NOT_READING]
    assert [server.person(name)["away"] for name in ("Quiet", "Silent", "Deaf")] == [False, True,
                                                                                     True]
    assert len(set(quiet.pings)) > 10 and quiet.ask(frame("look")) == ""


def test_a_socket_that_lets_its_queue_fill_is_dropped(ferry):
    server, scene = ferry.server(*HTTP), ferry.large_scene()
    bob = ferry.player(server, "Bob", "--scene", scene)
    deaf = websocket_player(server, "Deaf", receive_buffer=4096)

    def is_dropped():
        deaf.send(frame("join", room="elsewhere", create=True), frame("join", room="main"))
        bob.do("wait", ticks=25)
        return "does not take what it is sent" in server.stderr
    assert any(is_dropped() for _ in range(100))
    assert refusals(server, "not_reading") == 1
    assert bob.state()["status"] == "playing"


def test_newer_snapshots_replace_those_that_wait_and_keep_all_their_parts(ferry):
    server = ferry.server(tick_rate=STEERING_TICKS)
    bob = ferry.player(server, "Bob", "--scene", falling_bodies(ferry))
    ann = SteeringWebSocketClient(server, receive_buffer=4096).secure().login("Ann").join()
    paused_at = ann.next("snapshot")["tick"]
    resumed_at = bob.after("wait", ticks=200)["tick"]
    ann.wait_until(lambda: ann.seen("snapshot")[-1]["tick"] > resumed_at + 4, "a new snapshot")
    parts = collections.defaultdict(set)
    for snapshot in ann.seen("snapshot"):
        if paused_at < snapshot["tick"] <= resumed_at + 2:
            parts[snapshot["tick"]].add(snapshot["part"])
    assert 0 < len(parts) < (resumed_at - paused_at) / 2 / 4
    assert all(found == set(range(5)) for found in parts.values())


# ---- The limits and bans that UDP has too ----

@pytest.mark.parametrize("flag, reason", [("--max-clients", "server_full"),
                                          ("--max-per-address", "address_full")])
def test_both_transports_count_against_one_limit(ferry, flag, reason):
    server = ferry.server(flag, 2)
    present = [ferry.player(server, "Ann"), websocket_player(server, "Bob")]
    assert login_refusal(WebSocketClient(server)) == reason
    late = Client(server).secure()
    late.send(frame("login", run=late.run, name="Late"))
    assert late.await_end() == [reason] and present


def test_a_password_is_needed(ferry):
    server = ferry.server("--password", "sesame")
    assert login_refusal(WebSocketClient(server)) == "wrong_password"
    WebSocketClient(server).secure().login("Ann", password="sesame")


def greeted(server, **identity):
    client = WebSocketClient(server, **identity)
    client.clear_packet()
    return client


def test_an_address_may_have_only_so_many_handshakes_on_both_transports_together(ferry):
    server = ferry.server("--max-per-address", 1)
    Client(server).secure()
    for _ in range(64):
        greeted(server)
    assert WebSocketClient(server).await_close() == TOO_MANY_HANDSHAKES
    websocket_player(server, "Ann", source="127.0.0.2")


def test_the_address_with_the_most_handshakes_gives_way_when_the_slots_run_out(ferry):
    server = ferry.server("--max-clients", 2)
    ann, modest = websocket_player(server, "Ann"), greeted(server, source="127.0.0.2")
    crowd = [greeted(server) for _ in range(160)]
    websocket_player(server, "Bob", source="127.0.0.3")
    assert crowd[0].await_close() == TOO_MANY_HANDSHAKES
    ann.ping(1)
    modest.service()
    assert modest.close_code is None


def test_a_ban_of_an_address_covers_both_transports(ferry):
    server = ManagedServer(ferry)
    clients = websocket_player(server, "Ann"), player(server, "Bob")
    assert server.admin("ban", "127.0.0.1")["affected"] == 2
    assert [client.await_end() for client in clients] == [["banned"]] * 2
    assert login_refusal(WebSocketClient(server)) == "banned"


def test_ipv6_is_limited_by_its_64(ferry):
    server = ferry.server(*BEHIND_PROXY, "--max-per-address", 1)
    websocket_player(server, "Ann", forwarded_for="2001:db8:0:1::1")
    neighbour = WebSocketClient(server, forwarded_for="2001:db8:0:1:f::2")
    assert login_refusal(neighbour) == "address_full"
    websocket_player(server, "Bob", forwarded_for="2001:db8:0:2::1")


@pytest.mark.parametrize("typed", ["2001:db8:0:1::/64", "[2001:DB8:0:1::99]:7458",
                                   "2001:0db8:0000:0001:aaaa:bbbb:cccc:dddd"])
def test_ipv6_is_banned_by_its_64(ferry, typed):
    server = ManagedServer(ferry, *BEHIND_PROXY)
    ann = websocket_player(server, "Ann", forwarded_for="2001:db8:0:1::1")
    bob = websocket_player(server, "Bob", forwarded_for="2001:db8:0:2::1")
    assert server.person("Ann")["address"] == "2001:db8:0:1::1"
    assert server.admin("ban", typed)["affected"] == 1
    assert ann.await_end() == ["banned"]
    assert [ban["address"] for ban in server.admin("bans")] == ["2001:db8:0:1::/64"]
    assert login_refusal(WebSocketClient(server, forwarded_for="2001:db8:0:1:f::2")) == "banned"
    bob.ping(1)
    server.admin("unban", typed)
    websocket_player(server, "Ann", forwarded_for="2001:db8:0:1:f::2")


def test_a_known_fingerprint_with_colons_is_not_an_ipv6_address(ferry):
    server = ManagedServer(ferry)
    ann = websocket_player(server, "Ann")
    server.admin("ban", server.person("Ann")["fingerprint"].replace("-", ":"))
    assert ann.await_end() == ["banned"]
