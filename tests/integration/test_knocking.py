"""A locked room tells its owner who is knocking, and the owner can let that person in."""
import pytest

from support.admin import ManagedServer
from support.profiles import Profile
from support.programs import error_output
from support.wire_client import Client, Link, frame

NONE, TOLD, KEPT, NEEDS_PASSWORD = range(4)


@pytest.fixture
def host(ferry):
    yield ManagedServer(ferry)
    Link.drop_all()


def knock(client, **fields):
    client.send(frame("join", room="main", **fields))
    refusal = client.next("not_joined")
    return refusal["reason"], refusal["knock"]


def test_the_owner_hears_a_knock_in_json_or_in_words_and_admits_it(ferry, host):
    ann, cy, bobs = ferry.player(host, "Ann"), ferry.text_player(host, "Cy"), Profile(ferry)
    ann.do("lock")
    refusal = error_output(bobs.play(host, "Bob"))
    assert "Its owner knows that you knocked." in refusal and "(room_locked)" in refusal
    news, key = ann.event("knock"), bobs.fingerprint(1)
    assert (news["name"], news["fingerprint"]) == ("Bob", key)
    assert ann.refusal("admit", name="Di") == "bad_command"
    ann.do("admit", name="bob")
    host.crash()
    assert bobs.player(host, "Bob").room["locked"]

    dis = Profile(ferry)
    assert "(room_locked)" in error_output(dis.play(host, "Di"))
    ann.catch_up()
    cy.out.next_with("Connected again.")
    ann.do("hand_over", name="Cy")
    cy.out.next_with(f"Di ({dis.fingerprint(1)[:9]}) is knocking.")
    cy.out.next_with("To let them in, type admit Di.")
    for typed, said in [("admit", "admit NAME"), ("admit Di", "They can come in.")]:
        cy.write(typed)
        cy.out.next_with(said)
    assert dis.play(host, "Di").returncode == 0


def test_nobody_knocks_who_is_kicked_or_muted_or_lacks_the_password(host):
    ann, bob, cy, di = (Client(host).secure().login(name) for name in ("Ann", "Bob", "Cy", "Di"))
    ann.join(password="oar")
    bob.join(password="oar")
    assert ann.ask(frame("kick", member=bob.seen("enter")[-1]["you"])) == ""
    assert ann.ask(frame("lock", on=True)) == ""
    bob.next("not_joined")
    bob.send(frame("leave"))
    host.admin("mute", "Cy")
    assert knock(bob, password="oar") == ("kicked", NONE)
    assert knock(cy, password="oar") == ("room_locked", NONE)
    assert knock(di) == knock(di, password="paddle") == ("room_locked", NEEDS_PASSWORD)
    assert knock(di, password="oar") == ("room_locked", TOLD)
    assert ann.next("knock")["name"] == "Di" and len(ann.seen("knock")) == 1
