"""With `new_rooms = host`, only the keys that the host has named may make rooms."""
import re

import pytest

from support.admin import ManagedServer
from support.classes import CLASSIC, Attendee, Teacher, add, assign, attend
from support.profiles import Profile, close
from support.programs import error_output
from support.wire_client import Client, Link, frame, new_key


@pytest.fixture
def host(ferry):
    yield ManagedServer(ferry, "--new-rooms", "host")
    Link.drop_all()


def test_loopback_is_refused_with_the_command_that_names_a_teacher(ferry, host):
    profile = Profile(ferry)
    refusal = error_output(profile.play(host, "Teacher"))
    assert "Only the host can make rooms" in refusal and "(host_only)" in refusal
    assert ferry.rooms(host) == []
    host.admin(*re.search(r'"ferryctl admin (.*?)"', refusal)[1].split())
    host.crash()
    assert [entry["role"] for entry in host.admin("hosts")] == ["teacher"]
    profile.player(host, "Teacher")
    assert ferry.player(host, "Ann").room["room"] == "main"
    assert "(host_only)" in error_output(ferry.play(host, "--name", "Teacher", "--room", "other"))


def test_anyone_may_still_play_alone(ferry, host):
    assert ferry.player(host, "Ann", "--alone").state()["status"] == "playing"


def test_only_a_named_teacher_makes_a_class_and_its_pupils_need_no_right(host):
    stranger = Attendee(host)
    assert stranger.refusal("create_class", name="3B") == "host_only"
    assert stranger.request("ask_classes") == []
    host.admin("add-teacher", "Unseen")
    teacher = Teacher(host, key=stranger.key)
    card, = add(teacher, "Ann")
    assign(teacher, CLASSIC)
    assert attend(host, card["code"]).open(1).crossings() == 0
    assert attend(host, teacher.code).refusal("create_class", name="4B") == "not_allowed"


def test_a_connected_client_is_told_when_it_becomes_a_host_and_when_that_ends(host):
    key = new_key()
    teacher, ann = Client(host, key).secure().login("Teacher"), Client(host).secure().login("Ann")
    assert teacher.welcome["host_makes_rooms"]
    assert "is a host, and may make rooms." in host.admin_text("add-host", "teacher")
    assert not teacher.next("room_policy")["host_makes_rooms"]
    assert not Client(host, key).secure().login("Teacher", shared=True).welcome["host_makes_rooms"]
    ann.join(teacher.join("class").seen("enter")[-1]["room"])
    assert ann.seen("room_policy") == []
    assert [entry["name"] for entry in host.admin("hosts")] == ["Teacher"]

    host.admin("remove-host", "Teacher")
    assert teacher.next("room_policy")["host_makes_rooms"]
    teacher.send(frame("join", room="other", create=True))
    assert teacher.next("not_joined")["reason"] == "host_only"
    host.crash()
    assert host.admin_text("hosts") == "Nobody has been named as a host.\n"


def test_an_address_or_a_stranger_cannot_be_a_host(host):
    assert "An address cannot be a host" in host.refusal("add-host", "127.0.0.1")
    assert "Nobody here is called" in host.refusal("add-host", "Ann")
    assert "No host fits" in host.refusal("remove-host", "Ann")
    assert host.admin("hosts") == []


def test_a_host_who_cannot_be_stored_is_not_one(ferry, host):
    profile = Profile(ferry)
    with host.fault("read-only"):
        assert "could not store it" in host.refusal("add-host", profile.fingerprint(1))
    assert "(host_only)" in error_output(profile.play(host, "Teacher"))


@pytest.mark.sqlite_only
def test_a_restored_backup_has_the_hosts_and_the_games_played_alone(ferry, host):
    profile, backup = Profile(ferry), ferry.new_path("backup")
    host.admin("add-host", profile.fingerprint(1))
    ann = ferry.player(host, "Ann", "--alone", *profile.flags)
    ann.move("board", role="priest")
    close(ann)
    hosts = host.admin("hosts")
    host.admin("backup", backup)
    host.admin("remove-host", profile.fingerprint(1))
    host.admin("close", ann.room["room"])
    host.stop()
    host.admin("restore", backup)
    host.start()
    assert host.admin("hosts") == hosts and ferry.rooms(host) == []
    assert ferry.player(host, "Ann", "--alone", *profile.flags).room["room"] == ann.room["room"]


def test_keys_can_be_hosts_for_one_run(ferry):
    profile = Profile(ferry)
    keys = f"{profile.fingerprint(2)},{profile.fingerprint(1)}"
    server = ferry.server("--new-rooms", "host", "--maker-keys", keys)
    assert "(host_only)" in error_output(ferry.play(server))
    profile.player(server, "Teacher")
    assert "whole fingerprints" in error_output(ferry.run("ferryd", "--maker-keys", keys[:-1]), 2)
