"""The effects of `ferryctl admin` commands on people and rooms."""
import contextlib
import signal
import sqlite3
import time

import pytest

from support import wire_client
from support.admin import ManagedServer, exit_message
from support.process import TIMEOUT
from support.programs import SOLUTION, error_output
from support.records import ask, board, win


@pytest.fixture
def host(ferry):
    return ManagedServer(ferry)


@pytest.mark.sqlite_only
def test_the_reports_show_who_is_where(ferry, host):
    assert host.admin_text("players") == "Nobody is here.\n"
    ferry.player(host, "Ann", "--room", "ford").do("lock")
    ferry.text_player(host, "Zoë", "--room", "main", "--spectate")
    status = host.admin("status")
    assert (status["clients"], status["rooms"], status["storage_healthy"]) == (2, 2, True)
    assert status["database_bytes"] > 4096 and status["uptime"] < 60
    assert status["version"] in ferry.run("ferryd", "--version").stdout
    assert "Storage:  healthy" in host.admin_text("status")
    assert host.admin("rooms")[0] == {
        "name": "ford", "scene": "priests-and-devils", "mode": "coop", "players": 1,
        "spectators": 0, "owner": "Ann", "node": host.address, "password": False, "locked": True,
        "kept": False}
    ann, zoe = (entry["fingerprint"][:9] for entry in host.admin("players"))
    assert host.admin_text("players").splitlines() == [
        "NAME  FINGERPRINT  ADDRESS    TRANSPORT  ROOM  PART",
        f"Ann   {ann}    127.0.0.1  udp        ford  player     bot",
        f"Zoë   {zoe}    127.0.0.1  udp        main  spectator"]


def test_an_ambiguous_name_lists_its_candidates(ferry, host):
    first, second = ferry.player(host, "Ann"), ferry.player(host, "Ann")
    keys = [entry["fingerprint"] for entry in host.admin("players")]
    said = host.refusal("kick", "ANN")
    assert all(key in said for key in keys) and "(ambiguous)" in said
    assert "(no_match)" in host.refusal("kick", "Bob")
    assert "(no_match)" in host.refusal("kick", keys[0][:3])
    host.admin("mute", "ann (2)")
    assert second.refusal("say", text="hello") == "muted"
    host.admin("kick", keys[0][:9].upper().replace("-", ""))
    assert "(kicked)" in exit_message(first)
    assert second.event("owner")["name"] == "Ann (2)"


def test_a_kick_says_why_and_is_no_ban(ferry, host):
    profile = ("--profile", ferry.new_path("profile"))
    ann = ferry.player(host, "Ann", *profile)
    assert host.admin("kick", "Ann", "--reason", "Cool off")["stored"]
    assert "The host has kicked you off the server: Cool off" in exit_message(ann)
    assert ferry.player(host, "Ann", *profile).room["you"] == "Ann"


@pytest.mark.parametrize("command, reason", [
    (("kick", "Ann"), "kicked"), (("ban", "Ann"), "banned"), (("close", "main"), "room_closed")])
def test_someone_kicked_while_disconnected_is_told_later(ferry, host, command, reason):
    ann = ferry.player(host, "Ann")
    ann.move("board", role="priest")
    ann.signal(signal.SIGSTOP)
    host.crash()
    assert host.person("Ann")["away"]
    host.admin(*command, "--reason", "Lesson over")
    host.crash()
    ann.signal(signal.SIGCONT)
    assert f"Lesson over ({reason})" in exit_message(ann)
    assert "opened" not in host.server.stderr
    assert [room["players"] for room in host.admin("rooms")] == ([] if "close" in command else [0])


@pytest.mark.parametrize("command", ["ban", "kick"])
@pytest.mark.sqlite_only
def test_a_kick_survives_a_crash_before_its_room_was_stored(ferry, host, command):
    ferry.player(host, "Ann").move("board", role="priest")
    earlier = ferry.new_path("earlier.db")
    host.admin("backup", earlier)
    host.admin(command, "Ann")
    host.stop()
    with contextlib.closing(sqlite3.connect(host.data / "ferry.db")) as database:
        database.executescript(f"ATTACH '{earlier}' AS old; DELETE FROM pieces;"
                               "REPLACE INTO rooms SELECT * FROM old.rooms;"
                               "INSERT INTO pieces SELECT * FROM old.pieces")
    host.start()
    assert [room["players"] for room in host.admin("rooms")] == [0]


def test_a_closed_room_is_gone_and_can_be_created_again(ferry, host):
    ann, bob = ferry.player(host, "Ann"), wire_client.player(host, "Bob")
    ann.do("allow", keep=True)
    assert "(no_such_room)" in host.refusal("close", "ford")
    assert host.admin("close", "MAIN")["affected"] == 2
    assert 'The host has closed the room "main".' in exit_message(ann)
    bob.next("not_joined", reason="room_closed")
    bob.send(wire_client.frame("join", room="main", create=True))
    bob.next("not_joined", reason="room_closed")
    assert host.admin("rooms") == []
    bob.send(wire_client.frame("leave"))
    assert bob.join().seen("room")[-1]["keep"] == 0


def test_a_mute_survives_a_crash(ferry, host):
    ann = ferry.player(host, "Ann")
    host.admin("mute", "Ann", "--reason", "Too loud")
    assert ann.event("notice", name="muted")["message"] == "The host has muted you: Too loud"
    host.crash()
    assert ann.refusal("say", text="hello") == "muted"
    assert host.person("Ann")["muted"] and host.admin("mutes")[0]["reason"] == "Too loud"
    assert host.admin("bans") == []
    host.admin("unmute", "Ann")
    ann.do("say", text="hello")
    assert "(no_match)" in host.refusal("unmute", "Ann")


@pytest.mark.parametrize("by", ["fingerprint", "address"])
def test_a_ban_lasts_until_it_is_lifted(ferry, host, by):
    profile = ("--profile", ferry.new_path("profile"))
    ann = ferry.player(host, "Ann", *profile)
    subject = host.person("Ann")[by]
    assert host.admin("ban", subject, "--reason", "Spam")["affected"] == 1
    assert "Spam (banned)" in exit_message(ann)
    host.crash()
    assert [(ban[by], ban["reason"]) for ban in host.admin("bans")] == [(subject, "Spam")]
    assert "Spam (banned)" in error_output(ferry.play(host, *profile))
    assert ferry.play(host).returncode == (by == "address")
    host.admin("unban", "Ann" if by == "fingerprint" else subject)
    host.crash()
    assert host.admin_text("bans") == "Nobody is banned.\n"
    assert ferry.play(host, *profile).returncode == 0


def test_someone_who_has_left_can_be_banned_from_the_log(ferry, host):
    profile = ("--profile", ferry.new_path("profile"))
    ferry.play(host, *profile)
    host.admin("ban", host.server.err.next_with("logged in with key").split()[-1])
    assert "(banned)" in error_output(ferry.play(host, *profile))


def test_a_banned_address_gets_few_handshakes(host):
    host.admin("ban", "127.0.0.1")
    clients = [wire_client.Client(host) for _ in range(24)]

    def has_answer(client):
        client.service()
        return client.ended or client.packets
    deadline = time.monotonic() + TIMEOUT
    while not all([has_answer(client) for client in clients]):
        assert time.monotonic() < deadline
    assert 0 < sum(bool(client.packets) for client in clients) <= 12


def test_a_ban_that_cannot_be_stored_is_not_made_but_a_kick_is(ferry, host):
    ann = ferry.player(host, "Ann")
    with host.fault("full"):
        assert "the disk is full" in host.refusal("ban", "Ann")
        assert host.admin("bans") == [] and not host.person("Ann")["away"]
        assert "Storage:  failing, as the disk is full" in host.admin_text("status")
        assert "a restart may undo that" in host.admin_text("kick", "Ann")
        assert "(kicked)" in exit_message(ann)
    host.server.err.next_with("takes changes again")
    assert host.admin("status")["storage_trouble"] is None


def test_an_announcement_reaches_everyone(ferry, host):
    ann, bob = ferry.player(host, "Ann"), ferry.text_player(host, "Bob", "--room", "ford")
    idler = wire_client.Client(host).secure().login("Cy")
    assert host.admin("announce", "Back at  noon")["affected"] == 3
    assert ann.event("notice", name="announcement")["message"] == "The host says: Back at noon"
    bob.out.next_with("The host says: Back at noon")
    idler.next("notice", reason="announcement")
    assert "at most 600 bytes" in host.refusal("announce", "x" * 601)


def test_a_removed_record_stays_off_its_leaderboard(ferry, host):
    replay = win(ferry.player(host, "Ann"), *SOLUTION)["replay"]
    assert [row["replay"] for row in board(ferry, host, "priests-and-devils")] == [replay]
    host.admin("remove-record", replay)
    assert board(ferry, host, "priests-and-devils") == []
    error_output(ask(ferry, "replay", "get", host.address, replay,
                     "--out", ferry.new_path("replay")))
    host.crash()
    assert f'There is no record "{replay}"' in host.refusal("remove-record", replay)


@pytest.mark.parametrize("words, said", [
    ([], "It needs COMMAND"), (["stats"], "Did you mean 'status'?"), (["ban"], "ban needs WHO"),
    (["ban", "Ann", "spam"], "--reason"), (["announce", "Back", "soon"], "quotes"),
    (["status", "--reason", "x"], "takes no --reason"), (["backup", b"\xff"], "UTF-8")])
def test_wrong_usage_is_explained(ferry, words, said):
    assert said in error_output(ferry.run("ferryctl", "admin", *words), 2)
