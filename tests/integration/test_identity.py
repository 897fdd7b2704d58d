"""Who a player is does not depend on the order in which a profile's programs were opened."""
import json
import os
import shutil
import signal

import pytest

from support.admin import ManagedServer, exit_message
from support.mock_server import MockServer
from support.old_formats import RELEASED_FOLDERS
from support.profiles import Profile, close, is_owner
from support.programs import SOLUTION, Player, error_output
from support.races import DASH, start
from support.records import host as records_host, win
from support.wire_client import SERVER_GREETING, Client, Link, frame, greeting, new_key

KEPT_RACE = ("--mode", "race", "--spectate")


@pytest.fixture
def host(ferry):
    yield ManagedServer(ferry)
    Link.drop_all()


@pytest.fixture
def profile(ferry):
    return Profile(ferry)


def key_in(host, room):
    [found] = (entry["fingerprint"] for entry in host.admin("players") if entry["room"] == room)
    return found


# Rooms find their makers.

@pytest.mark.parametrize("first_name", ["Teacher", "Ann"])
def test_a_room_made_by_a_second_program_has_its_maker_back(host, profile, first_name):
    close(profile.player(host, first_name), profile.player(host, "Teacher", "class", *KEPT_RACE))
    assert is_owner(profile.player(host, "Teacher", "class"))


def test_a_room_that_the_profile_does_not_remember_finds_its_second_key(host, profile):
    profile.key(1), profile.key(2)
    maker = Client(host, key=profile.key(3)).secure().login("Teacher")
    maker.join("class", mode=1, spectate=True).send(frame("leave"))
    host.server.err.next_with("left")
    teacher = profile.player(host, "Teacher", "CLASS")
    assert is_owner(teacher) and key_in(host, "class") == profile.fingerprint(3)
    assert teacher.events("reconnecting") == []
    host.crash()
    teacher.event("reconnected")
    assert is_owner(teacher)


def test_the_released_profiles_second_key_finds_its_room_when_it_is_opened_first(ferry):
    folder = shutil.copytree(RELEASED_FOLDERS[0], ferry.new_path("kept"))
    server = ferry.server("--data", folder / "data", "--scenes", folder / "scenes")
    teacher = ferry.player(server, "Teacher", "--profile", folder / "profile", "--room", "class",
                           "--spectate")
    assert teacher.room["you"] == "Teacher" and is_owner(teacher)


@pytest.mark.parametrize("names", [("Teacher", "Teacher"), ("Maths", "Logic")])
def test_two_rooms_of_one_key_are_both_owned_at_once(host, profile, names):
    for name, room in zip(names, "XY"):
        close(profile.player(host, name, room, *KEPT_RACE))
    second, first = profile.player(host, names[1], "Y"), profile.player(host, names[0], "X")
    assert is_owner(first) and is_owner(second)
    assert key_in(host, "X") == key_in(host, "Y") == profile.fingerprint(1)


def test_two_players_of_one_room_keep_their_keys_in_either_order(ferry, host, profile):
    ferry.player(host, "Owner")

    def keys(*names):
        players = [profile.player(host, name) for name in names]
        found = {name: host.person(name)["fingerprint"] for name in names}
        close(*players)
        return found
    first = keys("Ann", "Bob")
    assert first == {"Ann": profile.fingerprint(1), "Bob": profile.fingerprint(2)}
    assert keys("Bob", "Ann") == first
    assert keys("Annie") == {"Annie": first["Ann"]}


def test_two_names_that_play_at_once_in_two_rooms_are_two_players(host, profile):
    for name, room in ("Ann", "X"), ("Bob", "Y"), ("Ann", "Z"):
        profile.player(host, name, room)
    assert [key_in(host, room) for room in "XYZ"] == [profile.fingerprint(n) for n in (1, 2, 1)]


def test_a_solo_game_and_another_server_leave_the_first_key_free(ferry, host, profile):
    profile.player(ferry.server(), "Bob")
    ferry.start("ferryctl", "play", "--local", "--json", *profile.flags, kind=Player).await_ready()
    profile.player(host, "Ann")
    assert key_in(host, "main") == profile.fingerprint(1)
    assert os.listdir(profile.folder / "private") == ["1"]


def test_a_server_is_known_at_another_address(relay_to, ferry, host, profile):
    ferry.player(host, "Owner")
    close(profile.player(host, "Ann"), profile.player(host, "Bob"))
    profile.player(relay_to(host), "Bob")
    assert host.person("Bob")["fingerprint"] == profile.fingerprint(2)


# Kicks, bans and mutes.

@pytest.mark.parametrize("other_name", ["Bob", "Cy"])
def test_a_kicked_player_stays_out_while_another_program_plays(ferry, host, profile, other_name):
    owner, bob = ferry.player(host, "Owner", "--room", "X"), profile.player(host, "Bob", "X")
    owner.catch_up()
    owner.do("kick", name="Bob")
    assert "(kicked)" in exit_message(bob)
    other = profile.player(host, other_name, "Y")
    assert "(kicked)" in error_output(profile.play(host, "Rob", "X"))
    profile.forget_rooms()
    assert "(kicked)" in error_output(profile.play(host, "Rob", "X"))
    other.do("say", text="I am still here")


def test_a_kicked_player_stays_out_while_the_kicked_program_hangs(ferry, host, profile):
    owner, bob = ferry.player(host, "Owner"), profile.player(host, "Bob")
    bob.signal(signal.SIGSTOP)
    owner.catch_up()
    owner.do("kick", name="Bob")
    assert "(kicked)" in error_output(profile.play(host, "Bob"))


def test_a_kick_of_one_player_lets_the_profiles_other_player_return(ferry, host, profile):
    owner = ferry.player(host, "Owner")
    ann, bob = profile.player(host, "Ann"), profile.player(host, "Bob")
    owner.catch_up()
    owner.do("kick", name="Ann")
    assert "(kicked)" in exit_message(ann)
    close(bob)
    assert profile.play(host, "Bob").returncode == 0
    assert "(kicked)" in error_output(profile.play(host, "Ann"))


def test_the_host_mutes_and_bans_every_program_of_a_key(host, profile):
    players = [profile.player(host, "Ann", room) for room in "XY"]
    assert host.admin("mute", "Ann")["affected"] == 2
    assert [player.refusal("say", text="hello") for player in players] == ["muted"] * 2
    host.admin("ban", profile.fingerprint(1))
    assert all("(banned)" in exit_message(player) for player in players)


def test_each_program_of_a_key_hears_of_a_kick_that_it_missed(host, profile):
    players = [profile.player(host, "Ann", room) for room in "XYZ"]
    for player in players:
        player.signal(signal.SIGSTOP)
    host.admin("close", "X")
    host.admin("close", "Y")
    host.admin("kick", "Ann")
    assert profile.play(host, "Ann", "W").returncode == 0
    host.crash()
    for player in players:
        player.signal(signal.SIGCONT)
    assert [player.wait() for player in players] == [1] * 3
    assert not {"X", "Y", "Z"} & {room["name"] for room in host.admin("rooms")}


# Seats and commands.

def test_a_restarted_program_takes_back_its_own_seat(ferry, host, profile):
    killed, other = profile.player(host, "Ann", "X"), profile.player(host, "Ann", "Y")
    ferry.player(host, "Bob", "--room", "X")
    killed.kill()
    again = profile.player(host, "Ann", "X")
    assert [(one["name"], one["owner"]) for one in again.room["people"]] == [("Ann", True),
                                                                             ("Bob", False)]
    other.do("say", text="I am still here")
    assert other.events("reconnecting") == [] and len(host.admin("players")) == 3


def test_a_full_server_lets_a_key_in_again_only_for_its_seat(ferry, profile):
    server = ferry.server("--max-clients", 1)
    first = profile.player(server, "Ann", "X")
    assert "(server_full)" in error_output(profile.play(server, "Ann", "Y"))
    first.kill()
    assert is_owner(profile.player(server, "Ann", "X"))


def test_two_programs_of_one_key_each_recover_their_commands(host, profile):
    first, second = (profile.player(host, "Ann", room, "--practice") for room in "XY")
    first.do(SOLUTION[0])
    for move in SOLUTION[:3]:
        second.do(move)
    with host.fault("stall"):
        first.send(SOLUTION[1])
        second.send("undo")
        host.await_stall()
        host.server.kill()
    host.start()
    assert [player.answer() for player in (first, second)] == [{"event": "ok"}] * 2
    assert [player.state()["crossings"] for player in (first, second)] == [2, 2]
    assert is_owner(first) and is_owner(second)


def test_a_login_that_does_not_share_replaces_players_but_not_questions(host):
    key = new_key()
    players = [Client(host, key).secure().login("Ann", shared=True).join(room) for room in "XY"]
    question = Client(host, key).secure().login("Ann", question=True)
    assert question.welcome["held_room"] == ""
    only = Client(host, key).secure().login("Ann")
    assert [player.await_end() for player in players] == [["replaced"]] * 2
    assert only.welcome["held_room"] in ("X", "Y")
    question.send(frame("join", room="X"))
    assert question.next("not_joined")["reason"] == "not_allowed"


def test_the_seats_of_a_clients_keys_are_named_at_its_login(host):
    own, other = new_key(), new_key()
    for key, room in (own, "X"), (other, "Y"), (new_key(), "Z"):
        Client(host, key).secure().login("Ann").join(room)
    client = Client(host, own).secure().login(
        "Ann", shared=True, other_keys=bytes(8) + other.public.data[:8] + b"odd")
    assert [(seat["room"], seat["key"]) for seat in client.seen("held_seat")] == [("X", 0),
                                                                                  ("Y", 2)]


# Questions.

def test_the_records_of_every_key_are_yours_beside_a_running_game(ferry, profile):
    server = records_host(ferry)
    players = [profile.player(server, name, name, "--scene", "sprint") for name in ("Ann", "Bob")]
    players.append(ferry.player(server, "Cy", "--room", "Cy", "--scene", "sprint"))
    for player in players:
        win(player, DASH)
    result = ferry.run("ferryctl", "records", server.address, "--scene", "sprint", "--json",
                       *profile.flags)
    assert {row["name"]: row["yours"] for row in json.loads(result.stdout)} == {
        "Ann": True, "Bob": True, "Cy": False}
    for player in players:
        player.catch_up()
        assert player.events("reconnecting") == []


def test_your_best_is_that_of_any_key(ferry, profile):
    server = records_host(ferry)
    profile.player(server, "Ann")
    win(profile.player(server, "Bob", "Bob", "--scene", "sprint"), DASH)
    result = ferry.run("ferryctl", "records", server.address, "--scene", "sprint", *profile.flags)
    assert "Your best: a cost of 1 " in result.stdout


def test_a_game_restarts_in_its_seat_during_a_slow_question(ferry, host, profile):
    profile.player(host, "Ann").kill()
    slow = MockServer()
    question = ferry.start("ferryctl", "rooms", slow.address, *profile.flags)
    slow.greet(SERVER_GREETING)
    slow.shake_hands(new_key(), is_client=False)
    assert slow.next("login")["question"] and slow.their_key == profile.key(1).public.data
    assert ferry.run("ferryctl", "rooms", host.address, *profile.flags).returncode == 0
    again = profile.player(host, "Ann")
    assert again.room["you"] == "Ann" and is_owner(again)
    question.kill()


def test_results_come_from_every_key_while_its_programs_play(ferry, host, profile):
    owners = [profile.player(host, name, name, "--mode", "race") for name in ("Ann", "Bob")]
    for owner in reversed(owners):
        start(owner)
        owner.do("finish")

    def results(*flags):
        result = ferry.run("ferryctl", "results", host.address, "--json", *profile.flags, *flags)
        return json.loads(result.stdout)
    assert [row["name"] for row in results()] == ["Bob", "Ann"]
    assert results("--delete") == {"deleted": 2}
    assert all(is_owner(owner) and not owner.events("reconnecting") for owner in owners)


# Earlier versions.

def test_results_says_that_an_earlier_server_is_too_old(ferry, profile):
    mock = MockServer()
    program = ferry.start("ferryctl", "results", mock.address, *profile.flags)
    mock.greet(greeting())
    with pytest.raises(AssertionError, match="a packet in clear never came"):
        mock.shake_hands(new_key(), is_client=False)
    assert "Ask the host to upgrade. (version)" in exit_message(program)


def log_in_without_shared_keys(ferry, profile, server_key, *words):
    """Starts a program against a server that has no feature bits. Returns the server's end."""
    mock = MockServer()
    mock.program = ferry.start("ferryctl", words[0], mock.address, *words[1:], *profile.flags)
    mock.greet(greeting())
    mock.shake_hands(server_key, is_client=False)
    login = mock.next("login")
    assert not login["shared"] and not login["question"]
    return mock


def test_an_earlier_server_never_sees_one_key_twice(ferry, profile):
    key = new_key()
    question, first, second = (
        log_in_without_shared_keys(ferry, profile, key, *words)
        for words in (["rooms"], ["play", "--room", "X"], ["play", "--room", "Y"]))
    own = [profile.key(number).public.data for number in (1, 2)]
    assert [first.their_key, second.their_key] == own and question.their_key not in own

    second.send(frame("welcome", tick_rate=50))
    second.next("join")
    second.describe_room(name="Y")
    second.drain()
    second.program.out.next_with("Type help")
    for mock in question, first, second:
        mock.program.kill()
    again = log_in_without_shared_keys(ferry, profile, key, "play", "--room", "Y")
    assert again.their_key == own[1]
    again.program.kill()


def test_a_key_that_an_earlier_program_has_is_left_alone_and_found_later(host, profile):
    close(profile.player(host, "Teacher", "class", *KEPT_RACE))
    profile.forget_rooms()
    with profile.locked_by_earlier_version(1):
        guest = profile.player(host, "Teacher", "class")
        assert key_in(host, "class") == profile.fingerprint(2)
        close(guest)
    assert is_owner(profile.player(host, "Teacher", "class"))
    with pytest.raises(BlockingIOError), profile.locked_by_earlier_version(1):
        pass


# What the profile remembers.

@pytest.mark.parametrize("content", [b"", b"ferry-visit 1\nrubbish\n", b"\xff\x00" * 4000,
                                     b"ferry-visit 2\n0000000000000001 1\n"],
                         ids=["empty", "rubbish", "binary", "newer"])
def test_a_damaged_visit_is_named_and_repaired(host, profile, content):
    close(profile.player(host, "Ann"), profile.player(host, "Teacher", "class", *KEPT_RACE))
    whole = {path: path.read_bytes() for path in profile.visits() if path.name.endswith("-2")}
    assert len(whole) == 2, "one is for the room, and one for the name"
    for file in whole:
        file.write_bytes(content)
    teacher = profile.player(host, "Teacher", "class")
    assert is_owner(teacher)
    [notice] = teacher.events("notice")
    assert any(f"{file} is damaged" in notice["message"] for file in whole)
    for file in whole:
        assert file.read_bytes() == whole[file] and file.stat().st_mode & 0o777 == 0o600


def test_the_oldest_visits_are_forgotten_and_no_other_file_is(host, profile):
    folder = profile.folder / "visits"
    folder.mkdir(parents=True)
    files = [folder / f"{number:016x}-1" for number in range(1002)]
    for age, path in enumerate([*files, folder / "notes.txt"]):
        path.touch()
        os.utime(path, (10**9 - age,) * 2)
    close(profile.player(host, "Ann"))
    left = set(profile.visits())
    assert len(left) == 1001 and left > {*files[:998], folder / "notes.txt"}
