"""Games played alone on a server, each in an unlisted room that belongs to one key."""
import json
import signal
import socket

import pytest

from support import records
from support.admin import ManagedServer, exit_message
from support.mock_server import MockServer
from support.process import TIMEOUT
from support.profiles import Profile, close
from support.programs import SOLUTION, error_output
from support.web import HTTP, fetch
from support.wire_client import Client, Link, decode, frame, new_key

CLASSIC, OTHER = "priests-and-devils", "four-priests"
DISCOVERY = b"\xff\xffFERRY"
RELOAD = ("--scene", CLASSIC)


@pytest.fixture
def host(ferry):
    yield ManagedServer(ferry)
    Link.drop_all()


@pytest.fixture
def profile(ferry):
    return Profile(ferry)


@pytest.fixture
def alone(ferry, profile):
    """Starts one more program of the same profile, which plays alone."""
    return lambda server, *flags: ferry.player(server, "Ann", "--alone", "--practice",
                                               *profile.flags, *flags)


def game(player):
    player.do("scene")
    return player.events("scene")[-1]["id"], player.state()["crossings"]


def play(player, crossings):
    for move in SOLUTION[:crossings]:
        player.do(move)
    return player


def discovered_rooms(server):
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.settimeout(TIMEOUT)
        udp.sendto(DISCOVERY + frame("discover", padding=bytes(240)), ("127.0.0.1", server.port))
        [here] = decode(udp.recv(1200).removeprefix(DISCOVERY))
    return here["rooms"]


def test_only_the_host_sees_the_room(ferry, alone):
    host = ManagedServer(ferry, *HTTP)
    ann = play(alone(host), 1)
    name = ann.room["room"]
    ferry.player(host, "Bob")
    listed = ferry.rooms(host)
    assert [room["name"] for room in listed] == ["main"]
    assert json.loads(fetch(host.server, "/rooms")[2]) == listed
    assert discovered_rooms(host) == 1
    assert "(room_exists)" in error_output(ferry.play(host, "--room", name, "--spectate"))
    assert [(room["name"], room["owner"], room.get("alone")) for room in host.admin("rooms")] == [
        ("main", "Bob", None), (name, "Ann", True)]
    assert [person["name"] for person in ann.who()["people"]] == ["Ann"]


def test_the_host_closes_a_game_even_while_its_player_cannot_hear(host, alone):
    ann = play(alone(host), 1)
    ann.signal(signal.SIGSTOP)
    host.crash()
    host.admin("close", ann.room["room"])
    ann.signal(signal.SIGCONT)
    assert "(room_closed)" in exit_message(ann)
    assert host.admin("rooms") == []
    assert game(alone(host)) == (CLASSIC, 0)


def test_a_game_goes_on_after_a_reload_and_after_a_restart_of_the_server(host, alone):
    play(alone(host, *RELOAD), 2).kill()
    again = alone(host, *RELOAD)
    assert game(again) == (CLASSIC, 2)
    again.kill()
    host.crash()
    assert game(alone(host, *RELOAD)) == (CLASSIC, 2)


def test_a_game_that_was_left_goes_on_only_if_no_scene_is_named(host, alone):
    close(play(alone(host), 2))
    host.stop()
    host.start()
    again = alone(host)
    assert game(again) == (CLASSIC, 2)
    close(again)
    host.stop()
    host.start()
    assert game(alone(host, *RELOAD)) == (CLASSIC, 0)


def test_naming_another_scene_replaces_the_game(host, alone):
    play(alone(host), 1).kill()
    assert game(alone(host, "--scene", OTHER)) == (OTHER, 0)
    assert [room["scene"] for room in host.admin("rooms")] == [OTHER]


def test_reconnecting_keeps_a_scene_that_was_changed_even_without_the_seat(ferry, alone):
    host = ManagedServer(ferry, "--seat-hold", 1)
    ann = alone(host, *RELOAD)
    ann.do("change_scene", scene=OTHER)
    ann.do(SOLUTION[0])
    ann.signal(signal.SIGSTOP)
    host.crash()
    while host.admin("players"):
        assert ann.popen.poll() is None
    ann.signal(signal.SIGCONT)
    ann.event("reconnected")
    assert game(ann) == (OTHER, 1)


def test_an_upload_is_played_and_found_again_where_uploads_are_allowed(ferry, host, alone):
    mine = ("--scene", ferry.scene(id="mine"))
    play(alone(host, *mine), 1).kill()
    assert game(alone(host, *mine)) == ("mine", 1)
    refused = ferry.play(ferry.server("--uploads=false"), "--alone", *mine)
    assert "(no_uploads)" in error_output(refused)


def test_a_win_is_ranked(ferry, profile):
    server = records.host(ferry)
    ann = ferry.player(server, "Ann", "--alone", "--scene", "sprint", *profile.flags)
    assert records.win(ann)["place"] == 1
    close(ann)
    [row] = records.board(ferry, server)
    assert row["name"] == "Ann"
    records.assert_proved(ferry, server, row)
    asker = Client(server, profile.key(1)).secure().login("Ann", question=True)
    asker.send(frame("ask_bests", token=1))
    assert [best["scene"] for best in decode(asker.next("bests")["rows"])] == ["sprint"]
    Link.drop_all()


@pytest.mark.parametrize("shared", [True, False])
def test_a_held_seat_is_not_offered_and_does_not_hinder_another_join(host, shared):
    key = new_key()
    Client(host, key).secure().login("Ann", shared=shared).join("", alone=True)
    later = Client(host, key).secure().login("Ann", shared=shared)
    assert (later.welcome["held_room"], later.seen("held_seat")) == ("", [])
    assert later.join("main").seen("enter")[-1]["room"] == "main"


def test_a_key_on_a_second_computer_takes_its_game_over(host):
    key = new_key()
    first, second, third = (Client(host, key).secure().login("Ann", shared=True) for _ in range(3))
    first.join("", alone=True)
    assert second.join("", alone=True).seen("enter") == first.seen("enter")
    assert first.await_end() == ["replaced"]
    assert third.join("", alone=True, scene=OTHER).seen("enter") != second.seen("enter")
    assert second.await_end() == ["replaced"]


def test_two_programs_of_a_profile_have_a_game_each_through_a_restart(host, alone):
    first, second = play(alone(host), 1), play(alone(host), 2)
    host.crash()
    for player in first, second:
        player.event("reconnected")
    assert (game(first), game(second)) == ((CLASSIC, 1), (CLASSIC, 2))


def test_a_reloaded_second_program_finds_its_game_after_the_first_has_gone(host, alone):
    first, second = play(alone(host), 1), play(alone(host), 2)
    close(first)
    second.kill()
    again = alone(host, *RELOAD)
    assert game(again) == (CLASSIC, 2)
    close(again)
    assert game(alone(host)) == (CLASSIC, 1)


def test_an_earlier_server_is_said_to_be_too_old(ferry):
    mock = MockServer()
    program = ferry.start_player(mock, "Ann", "--alone")
    assert mock.welcome().next("join")["room"] == b""
    mock.send(frame("not_joined", reason="bad_name", message="It needs a visible character."))
    assert mock.wait_for_exit(program) == 1
    assert "too old for playing alone" in program.stderr
    Link.drop_all()
