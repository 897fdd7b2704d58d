"""Play goes on through loss, delay, blackouts and changes of address.

These tests say that it does. How soon is measured by tests/bench/reconnect.py.
"""
import shutil
import struct
import threading
import time

import pytest

from support.datagrams import RELIABLE, commands_of
from support.process import TIMEOUT
from support.programs import SOLUTION, Player, cross, preload
from support.races import DASH
from support.records import board, host, sprinter, win
from support.relay import BAD_NETWORK, TO_CLIENT, TO_SERVER


def actions(player):
    return [event["message"] for event in player.events("did")]


def seat_of(player):
    room = player.who()
    you, = (person for person in room["people"] if person["name"] == room["you"])
    return you


@pytest.mark.parametrize("seed, more", [(1, {}), (2, {"duplication": 0.2, "reordering": 0.2})])
def test_a_game_is_won_on_a_bad_network_with_nothing_lost_or_doubled(relay_to, ferry, seed, more):
    server = ferry.server()
    witness = ferry.player(server, "Cy", "--spectate", "--practice")
    relay = relay_to(server, seed=seed, **BAD_NETWORK, **more)
    players = [ferry.player(relay, name) for name in ("Ann", "Bob")]
    for turn, move in enumerate(SOLUTION):
        players[turn % 2].do(move)
        players[turn % 2].do("say", text=f"move {turn}")

    for player in [*players, witness]:
        state = player.state()
        assert (state["status"], state["crossings"]) == ("won", 11)
    assert [event["text"] for event in witness.events("chat")] == [f"move {n}" for n in range(11)]
    assert [deed.split()[0] for deed in actions(witness)] == (["Ann", "Bob"] * 6)[:11]
    assert relay.dropped > 20


@pytest.mark.parametrize("directions", [(TO_SERVER,), (TO_CLIENT,), (TO_SERVER, TO_CLIENT)],
                         ids=["up", "down", "both"])
@pytest.mark.parametrize("moves", [False, True], ids=["same port", "new port"])
def test_a_command_sent_into_a_blackout_is_applied_once(relay_to, ferry, directions, moves):
    server = ferry.server()
    relay = relay_to(server)
    ann, bob = ferry.player(relay, "Ann", "--practice"), ferry.player(server, "Bob")
    before = seat_of(ann)
    relay.black_out(*directions)
    ann.send("board", role="devil")
    ann.event("reconnecting")
    if moves:
        relay.change_source_ports()
    relay.restore()

    assert ann.answer() == {"event": "ok"}
    assert ann.events("state")[-1]["aboard"] == {"devil": 1}
    assert seat_of(ann) == before and before["owner"]
    assert bob.state()["aboard"] == {"devil": 1}
    assert actions(bob) == ["Ann put a devil in the boat."]
    assert ann.events("reconnected")


def test_a_change_of_address_on_a_bad_network_needs_no_action(relay_to, ferry):
    server = ferry.server()
    relay = relay_to(server, **BAD_NETWORK)
    bob, ann = ferry.player(server, "Bob", "--practice"), ferry.player(relay, "Ann")
    relay.change_source_ports()
    bob.do(cross("far", devils=2))
    assert ann.event("state", boat="far")["crossings"] == 1
    assert ann.events("reconnecting") and seat_of(ann)["seat"] == 1


def test_a_seat_in_a_full_room_is_held_after_a_disconnect(relay_to, ferry):
    server = ferry.server("--max-clients", 2)
    relay = relay_to(server)
    ann = ferry.player(relay, "Ann", "--practice", "--scene", ferry.scene(players=1))
    bob = ferry.player(server, "Bob")
    relay.black_out()
    bob.event("away", name="Ann")
    cy = ferry.player(server, "Cy")
    assert bob.refusal("board", role="devil") == cy.refusal("board", role="devil") == "spectator"
    relay.restore()
    bob.event("back", name="Ann")
    ann.do("board", role="devil")
    assert seat_of(ann)["owner"]


def test_a_room_is_not_handed_to_someone_who_is_away(relay_to, ferry):
    server = ferry.server()
    relay = relay_to(server)
    ann, _ = ferry.player(server, "Ann"), ferry.player(relay, "Bob")
    relay.black_out()
    ann.event("away", name="Bob")
    assert ann.refusal("hand_over", name="Bob") == "away"


def test_a_restarted_client_takes_its_seat_over(ferry):
    server = ferry.server()
    flags = ["--profile", ferry.new_path("kept"), "--practice"]
    bob, ann = ferry.player(server, "Bob", "--practice"), ferry.player(server, "Ann", *flags)
    ann.do(cross("far", devils=2))
    ann.kill()
    assert bob.end_input() == 0
    again = ferry.player(server, "Ann", *flags)
    assert again.first_state["crossings"] == 1
    assert again.room["people"] == [
        {"name": "Ann", "part": "player", "seat": 1, "owner": True, "away": False, "bot": True}]
    again.do(cross("near", devils=1))


def test_forty_clients_on_one_address_all_come_back_at_once(relay_to, ferry):
    server = ferry.server("--max-clients", 40, "--max-per-address", 40, tick_rate=50)
    relay = relay_to(server)
    scene = ferry.scene(players=40)
    pupils = [ferry.start_player(relay, f"Pupil {number}", "--scene", scene)
              for number in range(40)]
    seats = [seat_of(pupil.await_ready()) for pupil in pupils]
    # With only the answers lost, every new connection attempt also takes a slot on the server.
    relay.black_out(TO_CLIENT)
    for pupil in pupils:
        pupil.event("reconnecting")
    relay.change_source_ports()
    relay.restore()
    assert [seat_of(pupil) for pupil in pupils] == seats
    assert "_full" not in server.stderr


def test_a_silent_peer_yields_its_slot_to_a_newcomer(relay_to, ferry):
    server = ferry.server("--max-clients", 1)
    relay = relay_to(server)
    ann = ferry.player(relay, "Ann", "--patience", 4)
    relay.black_out()
    assert ann.wait() == 1 and "stopped answering" in ann.stderr
    people = ferry.player(server, "Bob").room["people"]
    assert {person["name"]: person["away"] for person in people} == {"Ann": True, "Bob": False}


@pytest.mark.sqlite_only
def test_clients_find_a_server_that_was_restarted_without_its_rooms(ferry):
    data = ferry.new_path("kept")
    server = ferry.server("--data", data, "--port", ferry.reserve_port())
    ann = ferry.player(server, "Ann", "--practice")
    server.kill()
    ann.send("board", role="devil")
    ann.event("reconnecting")
    ferry.server("--data", data, "--port", server.port, "--keep-rooms", "false")
    assert ann.answer()["reason"] == "interrupted"
    ann.event("reconnected")
    ann.do("board", role="priest")
    assert ann.state()["aboard"] == {"priest": 1}


def test_a_ranking_that_was_lost_with_the_connection_comes_once(relay_to, ferry):
    server = host(ferry)
    relay = relay_to(server)
    ann = sprinter(ferry, relay, "Ann")
    watcher = ferry.player(server, "Bob", "--room", "Ann", "--spectate")
    relay.black_out(TO_CLIENT)
    ann.send(DASH)
    watcher.event("state", status="won")
    for reconnections in 1, 2:
        relay.black_out()
        relay.change_source_ports()
        ann.event("reconnecting")
        relay.restore()
        ann.event("reconnected")
        if reconnections == 1:
            assert ann.answer() == {"event": "ok"} and ann.events("ranking")
    ann.catch_up()
    [ranking], [record] = ann.events("ranking"), board(ferry, server)
    assert (ranking["verdict"], ranking["replay"]) == ("ranked", record["replay"])


def test_a_program_that_crashed_at_its_win_gets_the_ranking_until_the_next_game(ferry):
    server = host(ferry)
    ann = sprinter(ferry, server, "Ann")
    ranking = win(ann)
    for expected in [ranking], []:
        ann.kill()
        ann = sprinter(ferry, server, "Ann")
        ann.do("restart")
        assert ann.events("ranking") == expected


def nearly_stalled():
    """Lets all small datagrams reach a client, but only four large ones per second.

    That is enough to stop ENet from dropping the client, however long its queue takes to fill.
    """
    last_passed = 0

    def tamper(direction, datagram):
        nonlocal last_passed
        if direction == TO_CLIENT and len(datagram) > 500:
            if time.monotonic() - last_passed < 0.25:
                return []
            last_passed = time.monotonic()
        return [datagram]
    return tamper


def test_a_client_that_stops_reading_is_dropped_and_the_room_plays_on(relay_to, ferry):
    server = ferry.server()
    ann = ferry.player(server, "Ann", "--practice")
    relay = relay_to(server)
    bob = ferry.player(relay, "Bob")
    passing, relay.tamper = relay.tamper, nearly_stalled()
    large = str(ferry.large_scene())
    for _ in range(8):
        ann.do("change_scene", scene=large)
    server.err.next_with("does not take what it is sent")
    ann.do("change_scene", scene="four-priests")
    relay.tamper = passing
    bob.event("reconnected")
    bob.event("state", near={"priest": 4, "devil": 4})


def test_a_large_scene_arrives_when_its_first_chunk_is_very_late(
        relay_to, ferry):
    server = ferry.server()
    ann = ferry.player(server, "Ann")
    relay = relay_to(server)
    bob = ferry.player(relay, "Bob")
    chunks = []

    def lose_the_first_chunk(direction, datagram):
        carried = [each.sequence for each in commands_of(datagram)
                   if direction == TO_CLIENT and each.type == RELIABLE and len(each.body) > 1000]
        chunks.extend(carried)
        return [] if carried and chunks[0] in carried and max(chunks) < chunks[0] + 256 else [
            datagram]
    relay.tamper = lose_the_first_chunk
    ann.do("change_scene", scene=str(ferry.large_scene()))
    bob.out.next(lambda event: event.get("event") == "scene" and len(event["cast"]) == 40)
    assert len(set(chunks)) > 256 and not bob.events("reconnecting")


@pytest.mark.sqlite_only
def test_a_client_gives_up_on_a_server_that_stays_full(relay_to, ferry):
    data, twin = ferry.new_path("data"), ferry.new_path("twin")
    first = ferry.server("--data", data)
    twin.mkdir()
    shutil.copy(data / "server.key", twin)
    full = ferry.server("--data", twin, "--max-clients", 1)
    ferry.player(full, "Bob")
    relay = relay_to(first)
    ann = ferry.player(relay, "Ann", "--patience", 4)
    relay.server = (relay.server[0], full.port)
    assert ann.wait() == 1 and "(server_full)" in ann.stderr
    assert [event["reason"] for event in ann.events("reconnecting")] == ["no_server", "server_full"]


@pytest.mark.parametrize("seconds", [30, -30, 40 * 86400])
@pytest.mark.parametrize("direction", [TO_CLIENT, TO_SERVER], ids=["server", "client"])
def test_a_step_of_the_wall_clock_drops_nobody(relay_to, ferry, direction, seconds):
    """The clock steps while its program waits for the acknowledgement of a packet that was lost."""
    step = ferry.file(struct.pack("q", 0))
    stepped = {**preload("stepped_clock"), "FERRY_CLOCK_STEP": str(step)}
    server = ferry.server(env=stepped if direction == TO_CLIENT else None)
    relay = relay_to(server)
    ann = ferry.start("ferryctl", "play", relay.address, "--json", kind=Player,
                      env=stepped if direction == TO_SERVER else None).await_ready()
    lost, resent = [], threading.Event()

    def lose_one_and_step(way, datagram):
        packets = [sent for sent in commands_of(datagram) if sent.type == RELIABLE]
        if way == direction and packets and not lost:
            lost.append(packets[0])
            with step.open("r+b") as file:
                file.write(struct.pack("q", seconds))
            return []
        if way == direction and packets and lost[0] in packets:
            resent.set()
        return [datagram]
    relay.tamper = lose_one_and_step
    ann.do("say", text="What time is it?")
    assert not ann.events("reconnecting") and server.stderr.count("logged in") <= 1
    assert resent.wait(TIMEOUT)
