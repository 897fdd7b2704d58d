"""Packets that Ferry's programs never send: repeated, malformed, forged and foreign ones."""
import random
import socket

import pytest

from support.mock_server import SCENE, MockServer
from support.wire_client import (BULK, CONTROL, FAST, MESSAGES, SERVER_GREETING, UNSAFE, Client,
                                 Link, body, frame, greeting, player, raw_frame, uint)

BOARD, SAIL, LOOK = frame("board", role=1), frame("sail"), frame("look")
NOBODY_ABOARD, ONE_ABOARD = [0] * 6, [0, 0, 0, 3, 0, 0]


@pytest.fixture
def server(ferry):
    yield ferry.server()
    Link.drop_all()


@pytest.fixture
def ann(server):
    """The room's owner."""
    return player(server, "Ann")


@pytest.fixture
def bob(server, ann):
    return player(server, "Bob")


def assert_undisturbed(ann):
    assert ann.settled_view()["places"] == NOBODY_ABOARD
    assert not ann.seen("did") and not ann.seen("chat")
    assert ann.ask(BOARD) == ""


def test_of_two_clicks_in_one_tick_the_second_is_busy(ann):
    ann.send(ann.command(BOARD), ann.command(frame("board", role=0)))
    assert ann.settled_view()["places"] == ONE_ABOARD
    reasons = {answer["number"]: answer["reason"] for answer in ann.seen("answer")}
    assert (reasons[1], reasons[2], len(ann.seen("did"))) == ("", "busy", 1)


@pytest.mark.parametrize("epoch", [1, 3])
def test_another_epoch_is_stale(ann, epoch):
    assert ann.ask(frame("restart")) == ""
    assert ann.ask(BOARD, epoch=epoch) == ann.ask(frame("restart"), epoch=epoch) == "stale"
    assert ann.settled_view()["places"] == NOBODY_ABOARD
    assert ann.seen("state")[-1]["epoch"] == 2


@pytest.mark.parametrize("path", ["the same", "after a disconnect", "beside the old one"])
def test_a_repeated_command_gets_its_old_answer_and_is_not_applied(server, ann, path):
    assert [ann.ask(SAIL), ann.ask(BOARD), ann.ask(frame("wait"))] == ["boat_empty", "", ""]
    again = ann
    if path == "after a disconnect":
        ann.drop()
        server.err.next_with("disconnected")
    if path != "the same":
        again = player(server, "Ann", key=ann.key, run=ann.run)
        again.numbers = ann.numbers
        assert again.welcome["resumed"]
    # Either would succeed if it were taken as new.
    assert [again.ask(SAIL, number=1), again.ask(BOARD, number=2)] == ["boat_empty", ""]
    view = again.settled_view()
    assert (view["places"], view["crossings"]) == (ONE_ABOARD, 0)
    if path == "beside the old one":
        assert ann.await_end() == []


def test_another_run_replaces_the_connection_and_restarts_numbering(server, ann):
    assert ann.ask(SAIL) == "boat_empty"
    second = player(server, "Ann", key=ann.key, run=ann.run ^ 1)
    assert ann.await_end() == ["replaced"]
    assert not second.welcome["resumed"]
    assert second.ask(BOARD, number=1) == ""


@pytest.mark.parametrize("first, last, beyond", [
    (frame("wait", ticks=180000), 16, 17), (LOOK, 17, 1)], ids=["ahead", "forgotten"])
def test_a_command_number_outside_the_window_is_malformed(ann, bob, first, last, beyond):
    bob.send(bob.command(first))
    assert {bob.ask(LOOK) for _ in range(2, last + 1)} == {""}
    bob.send(bob.command(BOARD, number=beyond))
    assert bob.await_end() == ["malformed"]
    assert_undisturbed(ann)


def test_unknown_messages_and_trailing_fields_are_skipped(ann):
    unknown = raw_frame(31, b"later") + raw_frame(2**32 - 1, b"")
    for channel in (CONTROL, FAST, BULK):
        ann.send(unknown, channel=channel)
    ann.send_large(raw_frame(200, bytes(3000)))
    board = raw_frame(MESSAGES["board"].number, body("board", role=1) + b"\xff\xff")
    command = body("command", number=next(ann.numbers), epoch=1, action=board) + b"\xff"
    ann.send(unknown, raw_frame(MESSAGES["command"].number, command), unknown)
    assert ann.next("answer")["reason"] == ""
    ann.ping(1)
    assert ann.settled_view()["places"] == ONE_ABOARD


def test_what_is_not_a_players_action_is_a_bad_command(ann):
    for action in (raw_frame(127, b"later"), frame("sit"), frame("stand"), frame("leave"),
                   frame("board", role=2), frame("cross", load=bytes(64))):
        assert ann.ask(action) == "bad_command", action
    assert_undisturbed(ann)


def command(action, **fields):
    return frame("command", **{"number": 1, "epoch": 1, "action": action, **fields})


def large(whole):
    return [(BULK, frame("chunk", data=whole)), (CONTROL, frame("bulk", size=len(whole)))]


MALFORMED = {
    "no length": [(CONTROL, uint(10))],
    "frame cut short": [(CONTROL, command(BOARD)[:-1])],
    "field missing": [(CONTROL, raw_frame(14, b"\1"))],
    "uint of six bytes": [(CONTROL, b"\x8a\x80\x80\x80\x80\0\0")],
    "uint of 33 bits": [(CONTROL, command(BOARD, epoch=2**32 + 1))],
    "uint below its range": [(CONTROL, command(BOARD, number=0))],
    "uint above its range": [(CONTROL, command(BOARD, game=64))],
    "flag of 2": [(CONTROL, frame("join", room="main", create=2))],
    "bytes too long": [(CONTROL, frame("join", room="x" * 257))],
    "no action": [(CONTROL, command(b""))],
    "two actions": [(CONTROL, command(BOARD + BOARD))],
    "action out of range": [(CONTROL, command(frame("sail", to=4)))],
    "action by itself": [(CONTROL, BOARD)],
    "the server's message": [(CONTROL, frame("chat", member=1, name="Ann", text="hi"))],
    "second login": [(CONTROL, frame("login", name="Cy"))],
    "ping on control": [(CONTROL, frame("ping"))],
    "chunk on control": [(CONTROL, frame("chunk", data=b"x"))],
    "upload on control": [(CONTROL, frame("upload", file=SCENE))],
    "command on fast": [(FAST, command(BOARD))],
    "cut short on fast": [(FAST, frame("ping")[:-1])],
    "command on bulk": [(BULK, command(BOARD))],
    "command in chunks": large(command(BOARD)),
    "bulk in chunks": large(frame("bulk", size=1)),
    "two frames in a bulk": large(frame("upload") * 2),
    "half a frame in a bulk": large(frame("upload", file=b"{}")[:-1]),
    "bulk too large": [(CONTROL, frame("bulk", size=1048641))],
    "chunks without end": [(BULK, frame("chunk", data=bytes(1024)))] * 1025,
}


@pytest.mark.parametrize("kind", MALFORMED)
def test_a_malformed_packet_ends_only_its_own_connection(ann, bob, kind):
    for channel, plaintext in MALFORMED[kind]:
        bob.send(plaintext, channel=channel)
    is_too_large = kind in ("bulk too large", "chunks without end")
    assert bob.await_end() == ["too_large" if is_too_large else "malformed"]
    ann.next("member", name="Bob", away=True)
    assert_undisturbed(ann)


@pytest.mark.parametrize("channel, early", [
    (CONTROL, frame("join", room="main")), (CONTROL, frame("list")),
    (BULK, frame("chunk", data=b"x"))], ids=["join", "list", "chunk"])
def test_a_message_before_the_login_is_malformed(server, channel, early):
    client = Client(server).secure()
    client.send(early, channel=channel)
    assert client.await_end() == ["malformed"]
    assert len(client.all) == 1


def forge(how, victim, other, channel, plaintext):
    """Returns a packet with exactly one defect. The victim's counter is not advanced."""
    counters = victim.outgoing.counters
    sealer = {"wrong key": other.outgoing, "reflected": victim.incoming}.get(how, victim.outgoing)
    kept, sealer.counters = sealer.counters, [count + (how == "skipped") for count in counters]
    packet = sealer.seal(channel, plaintext)
    sealer.counters = kept
    # On the fast channel the first bit is in the counter. The last is always in the tag.
    return {"first bit": bytes([packet[0] ^ 1]) + packet[1:], "in clear": plaintext,
            "last bit": packet[:-1] + bytes([packet[-1] ^ 128])}.get(how, packet)


FORGERIES = ["wrong key", "reflected", "first bit", "last bit", "in clear"]


@pytest.mark.parametrize("how", [*FORGERIES, "skipped", "replayed"])
@pytest.mark.parametrize("channel", [CONTROL, BULK], ids=["control", "bulk"])
def test_a_forged_reliable_packet_only_ends_the_connection(ann, bob, channel, how):
    upload = frame("upload", file=SCENE)
    plaintext = command(BOARD) if channel == CONTROL else frame("chunk", data=upload)
    if how == "replayed":
        packet = bob.outgoing.seal(channel, frame("list") if channel == CONTROL else plaintext)
        bob.send_packet(packet, channel)
        if channel == CONTROL:
            bob.next("list_end")
    else:
        packet = forge(how, bob, ann, channel, plaintext)
    bob.send_packet(packet, channel)
    if channel == BULK:
        # This move is held back until the forged chunk counts.
        bob.send(frame("bulk", size=len(upload)) * (1 + (how == "replayed")), command(BOARD))
    assert bob.await_end() == []
    assert len(bob.seen("list_end")) == ((how, channel) == ("replayed", CONTROL))
    assert_undisturbed(ann)


def test_forged_and_replayed_fast_packets_are_dropped_silently(ann, bob):
    first = bob.outgoing.seal(FAST, frame("ping", token=1))
    bob.send_packet(first, FAST)
    bob.send_packet(first, FAST)
    for how in FORGERIES:
        bob.send_packet(forge(how, bob, ann, FAST, frame("ping", token=666)), FAST)
    # A forged counter must not shut out the real ones below it.
    bob.send_packet(b"\xfe\xff\xff\xff" + first[4:], FAST)
    bob.ping(2)
    bob.send_packet(first, FAST)
    bob.ping(3)
    assert [pong["token"] for pong in bob.seen("pong")] == [1, 2, 3]
    assert bob.ask(BOARD) == ""


def test_junk_and_oversized_datagrams_leave_a_running_game_alone(server, ann):
    rng = random.Random(1)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as stranger:
        stranger.bind(("127.0.0.1", 0))
        for to, devils in [(3, 2), (1, 1), (3, 2)]:
            number = next(ann.numbers)
            ann.send(ann.command(frame("cross", to=to, load=bytes([0, devils])), number))
            for size in [0, 1, 2, 4, 12, 48, 1200, 1500, 4096, 4097, 65000] * 3:
                # 0x0fff is ENet's "no peer yet", which takes the junk as far as its commands.
                for start in (b"", b"\x0f\xff"):
                    stranger.sendto(start + rng.randbytes(size), ("127.0.0.1", server.port))
            assert ann.next("answer", number=number)["reason"] == ""
    assert ann.settled_view()["crossings"] == 3
    assert player(server, "Bob").ask(frame("land", role=1)) == ""


@pytest.mark.parametrize("name", [
    b"", b"   ", b"\xff", b"\xc0\x80", b"\xed\xa0\x80", b"A\0B", b"A\x1b[2J", b"A\nB", "A\u202e",
    "A\x9b", "\u200b\u200d", "\u3164", "\u2800", "\u0301", "x" * 33], ids=ascii)
def test_the_server_itself_refuses_a_bad_name(server, ann, name):
    client = Client(server).secure()
    client.send(frame("login", name=name))
    assert client.await_end() == ["bad_name"]
    ann.send(frame("join", room=name, create=True))
    assert ann.next("not_joined")["reason"] == "bad_name"


def test_control_characters_in_chat_never_come_back(ann, bob):
    assert bob.ask(frame("say", text="a\x1b[2J\0b\r\n\tc\x7f\x9b\u202e\u2066d")) == ""
    assert ann.next("chat")["text"] == "a\ufffd[2J\ufffdb c\ufffd\ufffd\ufffd\ufffdd"
    # Each replacement is longer than the byte that it stands for.
    assert bob.ask(frame("say", text="a" + "\a" * 599)) == ""
    assert ann.next("chat")["text"] == "a" + "\ufffd" * 199
    for text in (b"", b"\x1b\a", b"a\xff", "\u200b"):
        assert bob.ask(frame("say", text=text)) == "bad_command"


@pytest.mark.parametrize("theirs, logged", [
    (greeting(2, 3), "speaks protocol 2 to 3"), (greeting(0, 0), "speaks protocol 0 to 0"),
    (b"HELLO\1\0\1\0", "garbled"), (greeting()[:-1], "garbled"),
    (greeting().ljust(65), "garbled")], ids=["newer", "older", "foreign", "short", "long"])
def test_a_client_with_another_greeting_gets_ours_and_is_dropped(server, ann, theirs, logged):
    client = Client(server)
    assert client.greet(theirs) == SERVER_GREETING
    assert client.await_end() == [] and not client.packets
    server.err.next_with(logged)
    assert_undisturbed(ann)


def play_at_a_mock(ferry):
    mock = MockServer()
    return mock, ferry.start("ferryctl", "play", mock.address, "--name", "Ann",
                             "--profile", ferry.new_path("profile"))


@pytest.mark.parametrize("theirs, advice", [
    (greeting(2, 3), "Upgrade Ferry on this computer."),
    (greeting(0, 0), "Ask the host to upgrade."),
    (b"\x1b[2JHELLO", "is not a Ferry server.")], ids=["newer", "older", "foreign"])
def test_ferryctl_says_what_to_do_about_another_greeting(ferry, theirs, advice):
    mock, ferryctl = play_at_a_mock(ferry)
    assert mock.greet(theirs) == greeting()
    assert ferryctl.wait() == 1
    assert advice in ferryctl.stderr and "\x1b" not in ferryctl.stderr


ESCAPE, JSON_ESCAPE = "x\x1b[2J\x9b\u202e", rb"x\u001b[2J\u009b\u202e"
UNSAFE_MESSAGES = {
    "chat": frame("chat", member=1, name="Ann", text=ESCAPE),
    "name": frame("member", id=2, name=ESCAPE),
    "goodbye": frame("goodbye", reason="replaced", message=ESCAPE),
    "deed": frame("did", member=2, name="Bob", action=frame("change_scene", scene=ESCAPE)),
    "title": SCENE.replace(b"Priests and Devils", JSON_ESCAPE),
    "role": SCENE.replace(b'"priest"', b'"%s"' % JSON_ESCAPE),
    "kind": SCENE.replace(b"crossing", JSON_ESCAPE),
}


@pytest.mark.parametrize("where", UNSAFE_MESSAGES)
def test_a_server_cannot_put_control_characters_on_the_terminal(ferry, where):
    mock, ferryctl = play_at_a_mock(ferry)
    mock.admit()
    mock.send(frame("chat", member=2, name="Bob", text="harmless"))
    ferryctl.out.next_with("harmless")
    unsafe = UNSAFE_MESSAGES[where]
    (mock.send_scene if unsafe.startswith(b"{") else mock.send)(unsafe)
    mock.send(frame("goodbye", reason="replaced", message="That is all."))
    mock.await_end()
    assert ferryctl.wait() == 1
    assert not UNSAFE.search("".join(ferryctl.out.all + ferryctl.err.all))
