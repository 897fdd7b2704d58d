"""ferryctl on real nodes, which send it on, stop and die. test_redirects.py has mock nodes."""
import json
import signal

import pytest

from support.class_commands import Desk
from support.classes import CLASSIC
from support.fleet import Fleet, Node
from support.pages import players
from support.programs import SOLUTION, STEERING_TICKS, Player, error_output
from support.recordings import assert_replays, roll
from support.site import by_link, get, upgrade
from support.wire_client import Client, Link, greeting, player


@pytest.fixture
def fleet(fleet):
    return fleet.await_listed()


def test_a_player_is_sent_to_the_room_unseen_by_udp_and_by_a_link(fleet, ferry):
    ann = ferry.player(fleet.nodes[0], "Ann", "--scene", ferry.large_scene(id="ours"))
    other = fleet.other_than(fleet.owner_of("main"))
    bob = ferry.player(other, "Bob")
    cy = ferry.player(by_link(other), "Cy")
    assert [person["name"] for person in ann.who()["people"]] == ["Ann", "Bob", "Cy"]
    assert len(cy.first_state["near"]) == 40
    assert ann.events("reconnecting") + bob.events("reconnecting") + cy.events("reconnecting") == []


def test_a_node_whose_address_does_not_answer_is_reached_by_its_url(database, ferry):
    fleet = Fleet(ferry, database, 1)
    hidden = Node(fleet, ())
    hidden.flags = ("--advertise", f"127.0.0.1:{ferry.reserve_port()}",
                    "--public-url", f"http://{hidden.address}")
    hidden.start()
    player(hidden, "Ann")
    assert players(ferry.player(fleet.nodes[0], "Bob")) == {"Ann": False, "Bob": False}
    Link.drop_all()


def test_piped_moves_are_each_made_once_while_nodes_stop_and_die(fleet, ferry):
    ann = ferry.player(fleet.nodes[0], "Ann", "--practice")
    for move in SOLUTION:
        ann.send(move)
    ann.event("state", crossings=2)
    fleet.owner_of("main").drain()
    ann.event("state", crossings=7)
    fleet.owner_of("main").kill()
    assert ann.end_input() == 0
    assert ann.events("refused") == [] and len(ann.events("ok")) == len(SOLUTION)
    last = ann.events("state")[-1]
    assert (last["status"], last["crossings"]) == ("won", len(SOLUTION))


def test_a_newcomer_passes_a_full_node_unless_the_room_is_there(database, ferry):
    fleet = Fleet(ferry, database, 2, "--max-clients", 2).await_listed()
    full = fleet.nodes[0]
    ann = player(full, "Ann")
    ferry.player(full, "Bob")
    ann.drop()
    full.server.err.next_with("disconnected")
    ferry.player(full, "Di")
    ferry.player(full, "Cy", "--room", "other").do(SOLUTION[0])
    assert fleet.owner_of("other") is fleet.nodes[1]
    assert "(server_full)" in error_output(ferry.play(full))


def test_a_newcomer_passes_a_node_that_is_cut_off_unless_all_are(database, ferry):
    fleet = Fleet(ferry, database, 2, lease_ms=1000, has_relays=True).await_listed()
    for node, room in zip(fleet.nodes, ("first", "second")):
        watcher = Client(node).secure().login("Eve", follows=True)
        node.relay.cut()
        watcher.next("nodes", cut_off=True)
        result = ferry.play(fleet.nodes[0], "--room", room)
        assert (result.returncode == 0) == (room == "first"), result.stderr
    assert "(storage)" in result.stderr


def test_a_player_leaves_a_node_that_is_cut_off_unless_all_are(database, ferry):
    fleet = Fleet(ferry, database, 2, lease_ms=1000, has_relays=True).await_listed()
    ann = ferry.player(fleet.nodes[0], "Ann", "--practice")
    ann.move(SOLUTION[0])
    owner = fleet.owner_of("main")
    other = fleet.other_than(owner)
    watcher = Client(owner).secure().login("Bob", follows=True)
    other.relay.cut()
    owner.relay.cut()
    watcher.next("nodes", cut_off=True)
    assert Client(other).greet(greeting()) == greeting() + b"\3"
    assert ann.refusal(SOLUTION[1]) == "storage"
    other.relay.restore()
    other.server.err.next_with('"Ann" is back')
    ann.move(SOLUTION[1])
    assert ann.state()["crossings"] == 2
    owner.relay.restore()
    watcher.next("nodes", cut_off=False)
    Link.drop_all()


def test_steering_goes_on_and_its_recording_stays_whole(database, ferry):
    fleet = Fleet(ferry, database, 3, tick_rate=STEERING_TICKS).await_listed()
    file, scene = ferry.new_path("recording"), ferry.arena()
    ann = ferry.player(fleet.nodes[0], "Ann", "--scene", scene, "--record", file)
    states = roll(ann, x=1)
    fleet.owner_of("main").drain()
    ann.catch_up()
    states += roll(ann, z=1)
    ann.do("pause")
    fleet.owner_of("main").kill()
    ann.event("reconnected")
    ann.do("resume")
    states += roll(ann, x=-1)
    assert ann.end_input() == 0
    assert_replays(ferry, scene, file, states)


def test_a_game_played_alone_is_found_from_any_node_and_moves(fleet, ferry):
    profile = ferry.new_path("kept")

    def start(node):
        return ferry.start("ferryctl", "play", f"http://{node.address}/s/{CLASSIC}", "--json",
                           "--profile", profile, kind=Player).await_ready()
    ann = start(fleet.nodes[0])
    ann.move(SOLUTION[0])
    ann.kill()
    ann = start(fleet.nodes[1])
    for node in fleet.nodes[:2]:
        node.drain()
    ann.move(SOLUTION[1])
    assert ann.state()["crossings"] == 2


def test_a_class_is_taught_from_every_node_and_survives_its_own(fleet, ferry):
    desk = Desk(ferry, fleet.nodes[0]).create()
    code = desk("add", "Ann")[0]["code"]
    desk("assign", CLASSIC)
    ann = desk.start_pupil(code).await_ready()
    ann.move(SOLUTION[0])
    for desk.server, name in zip(fleet.nodes, ("Bob", "Cy", "Di")):
        desk("add", name)
    assert ann.events("reconnecting") == []
    fleet.owner_of_class().drain()
    ann.move(SOLUTION[1])
    dead = fleet.owner_of_class()
    dead.kill()
    desk.server = next(node for node in fleet.nodes if node.server.popen.poll() is None)
    assert [pupil["name"] for pupil in desk("pupils")] == ["Ann", "Bob", "Cy", "Di"]
    for move in SOLUTION[2:]:
        ann.do(move)
    assert ann.end_input() == 0
    assert ann.events("mark")[-1]["cost"] == len(SOLUTION)


def test_the_clients_of_load_outlive_the_node_that_they_were_given(fleet, ferry):
    load = ferry.start("ferryctl", "load", fleet.nodes[0].address, "--json", "--clients", 6,
                       "--room-size", 2, "--room", "pen", "--scene", CLASSIC, "--seconds", 600,
                       "--profile", ferry.new_path("profile"))
    assert load.err.next() == "ready"
    fleet.nodes[0].drain()
    for number in 1, 2, 3:
        watcher = ferry.player(fleet.nodes[1], "Ann", "--room", f"pen-{number}", "--spectate")
        watcher.event("did")
    load.signal(signal.SIGINT)
    assert load.wait() == 0, load.stderr
    assert json.loads(load.out.next())["connected"] == 6


def test_only_a_fleets_page_may_open_sockets_to_other_hosts(fleet, ferry):
    def sources(server):
        return get(server).headers["Content-Security-Policy"].split("connect-src ")[1].split()
    assert sources(fleet.nodes[0]) == ["'self'", "ws:", "wss:"]
    assert not {"ws:", "wss:"} & set(sources(ferry.server()))


def test_a_new_node_takes_the_socket_of_a_page_whose_node_has_gone(fleet):
    gone = fleet.nodes[0]
    gone.drain()
    new = fleet.add()
    assert upgrade(new, {"Origin": f"http://localhost:{gone.port}"}).status == 101
    assert upgrade(new, {"Origin": f"http://other.example:{gone.port}"}).status == 403
