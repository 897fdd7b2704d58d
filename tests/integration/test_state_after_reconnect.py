"""Once a client says `reconnected`, it shows nothing from before it was cut off.

The relay lets through enough for the client to hear from the server again, and loses the packets
that say what has changed. The client must not call that reconnected.
"""
import threading

import pytest

from support.datagrams import RELIABLE, UNRELIABLE, commands_of
from support.process import TIMEOUT
from support.races import start
from support.relay import TO_CLIENT, TO_SERVER
from support.wire_client import BULK


def lose_the_room(relay):
    """The client logs in on a new connection, but gets no scene and so no room. The result is set
    when the server has answered the client's `join`."""
    has_joined = threading.Event()

    def tamper(direction, datagram):
        if direction == TO_CLIENT and any(each.type == RELIABLE and each.channel == BULK
                                          for each in commands_of(datagram)):
            has_joined.set()
            return []
        return [datagram]
    relay.tamper = tamper
    relay.change_source_ports()
    return has_joined


def lose_reliable_packets(relay):
    """The client's old connection carries pongs again, but no news. The result is set at the second
    pong, by when the relay has delivered the first."""
    has_pong, pongs = threading.Event(), []

    def tamper(direction, datagram):
        types = [each.type for each in commands_of(datagram)] if direction == TO_CLIENT else []
        if RELIABLE in types:
            return []
        if UNRELIABLE in types and not relay.blocked:
            pongs.append(datagram)
        if len(pongs) >= 2:
            has_pong.set()
        return [datagram]
    relay.tamper = tamper
    return has_pong


@pytest.mark.parametrize("lose_updates", [lose_the_room, lose_reliable_packets],
                         ids=["new connection", "old connection"])
def test_reconnected_waits_for_what_changed_during_the_cut(relay_to, ferry, lose_updates):
    server = ferry.server()
    relay = relay_to(server)
    ann = ferry.player(server, "Ann", "--mode", "race", "--practice")
    teacher = ferry.player(relay, "Teacher", "--spectate")
    start(ann, teacher)
    relay.black_out()
    teacher.event("reconnecting")
    ann.do("finish")
    ann.do("lock")

    lose_nothing = relay.tamper
    server_has_answered = lose_updates(relay)
    relay.restore()
    assert server_has_answered.wait(TIMEOUT)
    # The client answers this by itself, after it has read all that the relay has delivered.
    assert teacher.ask("standings")["phase"] == "running"
    assert not teacher.events("reconnected")

    relay.tamper = lose_nothing
    teacher.event("reconnected")
    assert teacher.ask("standings")["phase"] == "finished"
    teacher.do("who")
    assert teacher.events("room")[-1]["locked"]


def answer_before_catching_up(relay, player):
    """The server's answer to a command reaches a client that is still reconnecting, because the
    server hears no more of its requests."""
    def tamper(direction, datagram):
        is_request = any(each.type == RELIABLE for each in commands_of(datagram))
        return [] if direction == TO_SERVER and is_request else [datagram]
    relay.black_out(TO_CLIENT)
    player.send("board", role="devil")
    player.event("reconnecting")
    relay.tamper = tamper
    relay.restore()
    player.event("did")


def test_a_command_is_answered_only_after_reconnected(relay_to, ferry):
    relay = relay_to(ferry.server())
    ann = ferry.player(relay, "Ann", "--practice")
    lose_nothing = relay.tamper
    answer_before_catching_up(relay, ann)
    relay.tamper = lose_nothing
    assert ann.answer() == {"event": "ok"}
    assert [event["event"] for event in ann.out.all
            if event["event"] in ("reconnected", "ok")] == ["reconnected", "ok"]


def test_a_client_that_gives_up_still_reports_the_answer_it_has(relay_to, ferry):
    relay = relay_to(ferry.server())
    ann = ferry.player(relay, "Ann", "--practice", "--patience", 5)
    answer_before_catching_up(relay, ann)
    assert ann.answer() == {"event": "ok"}
    ann.event("closed")
    assert ann.wait() == 1 and not ann.events("reconnected")


@pytest.mark.sqlite_only  # In a fleet, the login itself needs the channel that this loses.
def test_the_client_gives_up_if_the_room_never_arrives_again(relay_to, ferry):
    relay = relay_to(ferry.server())
    ann = ferry.player(relay, "Ann", "--patience", 5)
    lose_the_room(relay)
    assert "is there, but has not let you in in 5 seconds." in ann.event("closed")["message"]
    assert ann.wait() == 1 and not ann.events("reconnected")
