"""A host's key can close any listed room, as `ferryctl admin close` does. No other key can."""
import pytest

from support.admin import ManagedServer, close_room, exit_message
from support.classes import CLASSIC, Teacher, add, assign, attend
from support.results import leave, open_race, results, run_round
from support.wire_client import Client, Link


@pytest.fixture
def host(ferry):
    yield ManagedServer(ferry)
    Link.drop_all()


def named_host(server):
    client = Client(server).secure().login("Hal")
    server.admin("add-host", "Hal")
    assert client.next("room_policy")["host"]
    return client


def test_only_a_hosts_key_may_close_a_room(ferry, host):
    ann, hal = ferry.player(host, "Ann"), Client(host).secure().login("Hal")
    assert not hal.welcome["host"] and close_room(hal, "main") == "not_allowed"
    assert "is a teacher" in host.admin_text("add-teacher", "Hal")
    assert not hal.next("room_policy")["host"] and close_room(hal, "main") == "not_allowed"
    host.crash()
    assert [entry["role"] for entry in host.admin("hosts")] == ["teacher"]

    hal = Client(host, hal.key).secure().login("Hal")
    assert close_room(hal, "main") == "not_allowed"
    host.admin("add-host", "Hal")
    assert hal.next("room_policy")["host"]
    assert [close_room(hal, room) for room in ("", "other")] == ["bad_name", "no_such_room"]
    ann.catch_up()
    assert close_room(hal, "MAIN") == ""
    assert 'The host has closed the room "main".' in exit_message(ann)
    host.crash()
    assert ferry.rooms(host) == []
    assert Client(host, hal.key).secure().login("Hal").welcome["host"]


def test_results_outlive_a_stored_room_and_a_running_round(ferry, host):
    hal, profile = named_host(host), ferry.new_path("profile")
    teacher = open_race(ferry, host, profile, "stored", "--spectate")
    ann = ferry.player(host, "Ann", "--room", "stored")
    run_round(teacher, ann)
    leave(host, ann, teacher)
    teacher = open_race(ferry, host, profile, "running")
    teacher.do("start")
    teacher.do("wait", phase="running")
    assert close_room(hal, "running") == close_room(hal, "stored") == ""
    host.crash()
    assert ferry.rooms(host) == []
    assert [row["room"] for row in results(ferry, host, profile)] == ["stored", "running"]


def test_a_game_played_alone_or_in_a_class_cannot_be_closed(ferry, host):
    hal, teacher = named_host(host), Teacher(host)
    ann = ferry.player(host, "Ann", "--alone")
    card, = add(teacher, "Bob")
    assign(teacher, CLASSIC)
    bob = attend(host, card["code"]).open(1)
    assert close_room(hal, ann.room["room"]) == close_room(hal, "3B") == "no_such_room"
    assert close_room(hal, bob.seen("enter")[-1]["room"]) in ("no_such_room", "bad_name")
    assert ann.state()["status"] == "playing" and bob.crossings() == 0


def test_the_host_is_told_if_the_closing_cannot_be_stored(ferry, host):
    hal, ann = named_host(host), ferry.player(host, "Ann")
    with host.fault("full"):
        assert close_room(hal, "main") == "storage"
    assert "(room_closed)" in exit_message(ann)
