"""A room's owner kicks, locks and hands over."""
import shutil
import signal

import pytest

from support.admin import ManagedServer, exit_message
from support.programs import ROOT, error_output
from support.races import table


@pytest.fixture
def host(ferry):
    return ManagedServer(ferry)


@pytest.fixture
def bobs(ferry):
    return "--profile", ferry.new_path("profile")


def test_a_kicked_key_stays_out_of_that_room_alone(ferry, host, bobs):
    ann, bob = ferry.player(host, "Ann"), ferry.player(host, "Bob", *bobs)
    ann.event("joined", name="Bob")
    assert bob.refusal("kick", name="Ann") == "not_owner"
    assert ann.refusal("kick", name="Ann") == ann.refusal("kick", name="Cy") == "bad_command"
    ann.do("kick", name="bob")
    assert [ann.events(kind)[-1]["name"] for kind in ("kicked", "left")] == ["Bob", "Bob"]
    assert 'You were kicked out of the room "main"' in exit_message(bob)
    host.crash()
    assert "(kicked)" in error_output(ferry.play(host, "--name", "Rob", *bobs))
    assert ferry.play(host, "--room", "ford", *bobs).returncode == 0


def test_the_owner_undoes_a_kick(ferry, host, bobs):
    ann, bob = ferry.player(host, "Ann"), ferry.player(host, "Bob", *bobs)
    ann.event("joined", name="Bob")
    fingerprint = host.person("Bob")["fingerprint"]
    ann.do("kick", name="Bob")
    exit_message(bob)
    host.crash()
    assert ann.ask("kicks")["kicks"] == [{"name": "Bob", "fingerprint": fingerprint}]
    ann.do("unkick", name="Bob")
    host.crash()
    assert ferry.play(host, *bobs).returncode == 0
    assert ann.ask("kicks")["kicks"] == []


def test_a_stand_in_undoes_their_own_kicks_but_not_the_owners(ferry, host, bobs):
    ann, cy = ferry.player(host, "Ann"), ferry.player(host, "Cy")
    bob, dee = ferry.player(host, "Bob", *bobs), ferry.player(host, "Dee")
    ann.catch_up()
    ann.do("kick", name="Bob")
    assert "(kicked)" in exit_message(bob) and ann.end_input() == 0
    cy.event("owner", name="Cy")
    cy.do("kick", name="Dee")
    exit_message(dee)
    host.crash()
    assert cy.refusal("unkick", name="Bob") == "not_allowed"
    cy.do("unkick", name="Dee")
    assert [kick["name"] for kick in cy.ask("kicks")["kicks"]] == ["Bob"]
    assert "(kicked)" in error_output(ferry.play(host, *bobs))


def test_a_race_of_the_first_format_keeps_its_places_its_teacher_and_its_kick(ferry):
    """Version 0.1.0 stored this room after Ann had won first, Bob had won at a lower cost, Cy had
    been kicked and everyone had left. Its private keys are public."""
    folder = shutil.copytree(ROOT / "tests/fixtures/race-1", ferry.new_path("race"))
    server = ferry.server("--data", folder / "data")
    teacher = ferry.player(server, "Teacher", "--profile", folder / "teacher")
    assert teacher.room["part"] == "spectator"
    assert table(teacher.standings(), "place", "cost") == [("Ann", 1, 3), ("Bob", 2, 1)]
    assert "(kicked)" in error_output(ferry.play(server, "--profile", folder / "cy"))
    kick, = teacher.ask("kicks")["kicks"]
    assert kick["name"] is None
    teacher.do("unkick", name=kick["fingerprint"][:4])
    assert ferry.play(server, "--profile", folder / "cy").returncode == 0


def test_someone_kicked_while_away_does_not_make_the_room_again(ferry, host):
    ann, bob = ferry.player(host, "Ann"), ferry.player(host, "Bob")
    ann.do("pause")
    bob.signal(signal.SIGSTOP)
    host.crash()
    ann.do("kick", name="Bob")
    ann.end_input()
    host.server.err.next_with('room "main" closed')
    bob.signal(signal.SIGCONT)
    assert "(kicked)" in exit_message(bob) and host.admin("rooms") == []


def test_a_lock_keeps_out_only_newcomers(ferry, host, bobs):
    ann, bob = ferry.player(host, "Ann"), ferry.player(host, "Bob", *bobs)
    assert bob.refusal("lock") == "not_owner"
    ann.do("lock")
    assert bob.event("allow", name="locked")["locked"]
    bob.end_input()
    host.crash()
    assert "(room_locked)" in error_output(ferry.play(host))
    assert ferry.player(host, "Bob", *bobs).room["locked"]
    ann.do("unlock")
    assert ferry.play(host).returncode == 0


def test_a_kept_room_is_kept_for_whoever_is_given_it(ferry, host, bobs):
    ann = ferry.player(host, "Ann", "--mode", "race", "--spectate")
    bob = ferry.player(host, "Bob", *bobs)
    ann.event("joined", name="Bob")
    ann.do("hand_over", name="Bob")
    bob.event("owner", name="Bob")
    bob.do("lock")
    bob.end_input()
    host.crash()
    assert ann.refusal("unlock") == "not_owner"
    ferry.player(host, "Bob", *bobs).do("unlock")


def test_a_change_that_cannot_be_stored_is_rolled_back(ferry, host, bobs):
    ann, bob = ferry.player(host, "Ann"), ferry.player(host, "Bob", *bobs)
    ann.event("joined", name="Bob")
    with host.fault("full"):
        assert ann.refusal("kick", name="Bob") == "storage"
        assert ann.refusal("hand_over", name="Bob") == "storage"
        assert ann.refusal("lock") == "storage"
    room = bob.who()
    assert not room["locked"] and [person["owner"] for person in room["people"]] == [True, False]
    bob.end_input()
    assert ferry.play(host, *bobs).returncode == 0


def test_moderation_works_in_plain_words(ferry, host):
    ann, _, cy = (ferry.text_player(host, name) for name in ("Ann", "to be", "Cy"))
    ann.out.next_with("Cy joined")
    for typed, said in [
            ("kick", "kick NAME"), ("hand over to Nobody", "hand over NAME"),
            ("kick cy", "You kicked Cy out."), ("kicks", "Cy is kicked out. Their fingerprint is "),
            ("unkick", "unkick NAME"), ("unkick Di", 'name or fingerprint "Di" is kicked out'),
            ("unkick cy", "They can come back."), ("kicks", "Nobody is kicked out."),
            ("lock", "The room is locked against newcomers."),
            ("lock", "That changed nothing."), ("unlock", "The room is open to newcomers."),
            ("hand over to be", "to be now owns the room.")]:
        ann.write(typed)
        ann.out.next_with(said)
    assert "kicked out" in exit_message(cy)
