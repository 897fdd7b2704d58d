"""docker/compose.fleet.yaml, and each fault that a fleet must survive, with the default lease.

The tests share one fleet and its players. After each, the players' whole history is checked against
the database, and so is that no room had two writers.
"""
import json
import subprocess

import pytest

from fleet.audit import check_writers, start_audit
from fleet.compose import ComposeFleet
from fleet.faults import frozen, is_live, killed, lasting, make_the_same_room, owner_of, stopped
from fleet.history import check_history
from fleet.players import Players
from support.containers import docker, inspect, new_name
from support.postgres import wait_for
from support.process import TIMEOUT
from support.programs import error_output

TAKEOVER_SECONDS, HANDOVER_SECONDS = 10, 2


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    made = ComposeFleet(tmp_path_factory.mktemp("fleet"))
    try:
        made.start()
        start_audit(made.database)
        yield made
    finally:
        made.close()


@pytest.fixture(scope="module")
def resting_players(fleet):
    return Players(fleet, seed=0)


@pytest.fixture
def players(fleet, resting_players):
    with resting_players:
        resting_players.await_turns()
        yield resting_players
        resting_players.await_wins()
    check_writers(fleet.database)
    check_history(fleet, resting_players)


def gather_on(fleet, node, players):
    """Moves every room and class to that node, and leaves the others running."""
    others = [other for other in fleet.nodes if other is not node]
    with stopped(others[0]), stopped(others[1]):
        players.await_turns()
        joins = node.log().count("has joined the fleet")
    wait_for(lambda: node.log().count("has joined the fleet") >= joins + 2, "the others' return")
    assert all(owner_of(group) is node for group in players.groups)


def test_a_killed_nodes_rooms_play_on_elsewhere(fleet, players):
    """The players have earned marks, records and results before the kill, and earn more after."""
    node = fleet.nodes[0]
    gather_on(fleet, node, players)
    players.await_wins()
    with killed(node):
        players.await_turns()
        assert node not in map(owner_of, players.groups)
    assert players.longest_turn < TAKEOVER_SECONDS


@pytest.mark.parametrize("fault", [frozen, lambda node: lasting(node.cut_off, node.reconnect)],
                         ids=["frozen", "cut_off"])
def test_a_node_that_returns_commits_nothing_after_a_takeover(fleet, players, fault):
    node = owner_of(players.race)
    with fault(node):
        players.await_turns()
        assert node not in map(owner_of, players.groups)
    assert players.longest_turn < TAKEOVER_SECONDS
    wait_for(lambda: is_live(fleet, node), "the node's return")


@pytest.mark.parametrize("stop", ["stop", "kill"])
def test_everything_recovers_when_postgresql_restarts(fleet, players, stop):
    docker(stop, fleet.database.container)
    docker("start", fleet.database.container)
    players.await_turns()


def test_a_commit_whose_answer_is_lost_is_not_applied_twice(fleet, players):
    for _ in range(3):
        fleet.database.lose_an_answer()
        players.await_turns()


def test_the_fleet_is_healthy_and_keeps_its_database_to_itself(fleet):
    containers = [fleet.database.container, *(node.container for node in fleet.nodes)]
    wait_for(lambda: all(inspect(name)["State"]["Health"]["Status"] == "healthy"
                         for name in containers), "good health")
    for container in map(inspect, containers):
        limits = container["HostConfig"]
        assert container["Config"]["User"] == "7458:7458" and limits["ReadonlyRootfs"]
        assert (limits["CapDrop"], limits["SecurityOpt"]) == (["ALL"], ["no-new-privileges:true"])
    database = inspect(fleet.database.container)
    assert not database["HostConfig"]["PortBindings"]
    assert list(database["NetworkSettings"]["Networks"]) == [fleet.database_network]
    assert inspect(fleet.database_network)["Internal"]
    password = docker("exec", containers[1], "cat", "/secret/pgpass").rpartition(":")[2]
    assert len(password) == 48
    assert password not in docker("inspect", *containers) + fleet.compose("logs")
    listed = json.loads(docker("exec", containers[1], "ferryctl", "admin", "nodes", "--json"))
    assert {row["address"] for row in listed} == {node.address for node in fleet.nodes}


def test_every_node_is_replaced_in_turn(fleet, players):
    for node in fleet.nodes:
        node.replace()
        players.await_turns()
    assert players.longest_turn < HANDOVER_SECONDS


def test_released_clients_make_one_room_and_are_told_its_address(fleet, players):
    for attempt in range(5):
        make_the_same_room(fleet, fleet.nodes[:2], f"contested-{attempt}")


def test_clients_that_follow_redirects_make_one_room(fleet, players):
    starting = [fleet.ferry.start_player(node, node.service, "--room", "shared")
                for node in fleet.nodes]
    guests = [guest.await_ready() for guest in starting]
    for guest in guests:
        assert {person["name"] for person in guest.who()["people"]} == {"node1", "node2", "node3"}
    assert [room["name"] for room in fleet.ferry.rooms(fleet.nodes[0])].count("shared") == 1


def refusal_to_start(fleet, url):
    result = subprocess.run(
        ["docker", "run", "--rm", "--name", new_name("refused"), "--dns", "127.0.0.1",
         "--network", fleet.database_network, "--env", f"FERRY_DATABASE={url}",
         fleet.env["FERRY_NODE_IMAGE"]], capture_output=True, text=True, timeout=TIMEOUT)
    return error_output(result)


@pytest.mark.parametrize("place, cause", [("database", "password authentication failed"),
                                          ("database:1", "Connection refused")])
def test_a_node_that_cannot_connect_says_why_without_the_password(fleet, place, cause):
    message = refusal_to_start(fleet, f"postgresql://ferry:hunter2@{place}/ferry")
    assert cause in message and "hunter2" not in message


def test_a_node_refuses_a_newer_schema_without_the_password(fleet):
    password = docker("exec", fleet.database.container, "cat", "/secret/pgpass").rpartition(":")[2]
    change = "UPDATE ferry_schema SET version = version{0}1, oldest_version = oldest_version{0}1"
    fleet.database.query(change.format("+"))
    try:
        message = refusal_to_start(fleet, f"postgresql://ferry:{password}@database/ferry")
    finally:
        fleet.database.query(change.format("-"))
    assert "newer" in message and password not in message
