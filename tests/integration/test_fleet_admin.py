"""Admin commands and the monitoring port on any node act on the whole fleet."""
import contextlib
import json

import pytest

from support.admin import ManagedServer, close_room
from support.classes import Attendee, Teacher, add, ask_to_join, attend
from support.fleet import Fleet
from support.postgres import wait_for
from support.process import TIMEOUT
from support.web import HTTP, fetch, metrics
from support.wire_client import Client, Link, fingerprint, frame, player

# No node loses its lease, so each client and room stays where the test put it.
LONG_LEASE_MS = 1000 * int(TIMEOUT)


@pytest.fixture
def start(database, ferry):
    """Starts a fleet, and returns its nodes. The clients of these tests follow no redirect."""
    yield lambda count, lease_ms=LONG_LEASE_MS, **options: Fleet(
        ferry, database, count, *HTTP, lease_ms=lease_ms, **options).nodes
    Link.drop_all()


def log_in(node, name, **identity):
    return Client(node, **identity).secure().login(name)


def goodbye_at_login(node, client):
    """Connects again as the same program, and returns the message that turns it away."""
    again = Client(node, client.key, client.run).secure()
    again.send(frame("login", run=client.run, name="Again"))
    return again.next("goodbye")


def key_of(client):
    return fingerprint(client.key.public.data)


def keep_and_leave(node, room):
    owner = player(node, "Keeper", room)
    assert owner.ask(frame("allow", keep=2)) == ""
    owner.send(frame("leave"))
    wait_for(lambda: node_of(node, room) is None, "the room to leave memory")
    return owner


def node_of(node, room):
    return {entry["name"]: entry["node"] for entry in node.admin("rooms")}[room]


def health(node):
    return fetch(node.server, "/healthz")[::2]


def cut_off(node):
    node.relay.cut()
    wait_for(lambda: health(node)[0] == 503, "the node to miss its database")


def test_a_server_that_is_not_in_a_fleet_lists_itself(ferry):
    host = ManagedServer(ferry)
    ferry.player(host, "Ann")
    assert host.admin("nodes") == [{"address": host.address, "clients": 1, "rooms": 1}]
    assert host.admin_text("nodes").split() == ["ADDRESS", "CLIENTS", "ROOMS", host.address, *"11"]
    assert node_of(host, "main") == host.address


def test_every_node_reports_the_whole_fleet(database, ferry, start):
    a, b, c = nodes = start(3)
    clients = [keep_and_leave(a, "attic"), player(a, "Ann", "ford"), player(b, "Bob", "weir")]
    figures = sorted([(a.address, 2, 1), (b.address, 1, 1), (c.address, 0, 0)])
    for node in nodes:
        assert [tuple(entry.values()) for entry in node.admin("nodes")] == figures
    assert {room["name"]: (room["node"], room["players"]) for room in c.admin("rooms")} == {
        "ford": (a.address, 1), "weir": (b.address, 1), "attic": (None, 0)}
    assert {(entry["name"], entry["room"], entry["node"]) for entry in c.admin("players")} == {
        ("Keeper", None, a.address), ("Ann", "ford", a.address), ("Bob", "weir", b.address)}
    status = b.admin("status")
    assert [status[key] for key in ("nodes", "clients", "rooms")] == [3, 3, 3]
    assert status["storage_healthy"] and status["database_bytes"] > 10 ** 6

    listed = json.loads(fetch(c.server, "/rooms")[2])
    assert len(listed) == 3 and listed == ferry.rooms(c)
    assert [metrics(node.server)["clients"] for node in nodes] == [2, 1, 0]
    assert metrics(c.server)["takeovers_total"] == 0 and health(c) == (200, "ok\n")
    assert "pg_dump" in c.refusal("backup", ferry.new_path("backup"))

    assert c.admin("announce", "Back at 'noon'\\")["affected"] == 3
    a.admin("announce", "Over")
    for client in clients:
        client.next("notice", message="The host says: Over")
        assert [notice["message"] for notice in client.seen("notice")] == [
            "The host says: Back at 'noon'\\", "The host says: Over"]
    assert database.value("SELECT count(*) FROM node_messages") == 0


def test_the_banner_names_the_node_and_the_database_but_not_the_password(database, start):
    node, = start(1)
    assert node.address in node.server.out.next_with("node of a fleet")
    assert database.name in node.server.out.next_with("database")
    node.drain()
    assert database.password not in "".join(node.server.out.all) + node.server.stderr


def test_a_person_is_found_on_any_node(start):
    a, b, c = start(3)
    first, second = player(a, "Ann", "ford"), player(b, "ann", "weir")
    said = c.refusal("kick", "ANN")
    assert "(ambiguous)" in said and key_of(first) in said and key_of(second) in said
    assert "(no_match)" in c.refusal("kick", "Bob")

    c.admin("mute", key_of(second)[:9], "--reason", "Too loud")
    assert second.ask(frame("say", text="hello")) == "muted"
    assert a.admin("mutes") == b.admin("mutes") != []
    a.admin("unmute", "Ann")
    assert second.ask(frame("say", text="hello")) == ""

    kicked = c.admin("kick", key_of(first), "--reason", "Cool off")
    assert (kicked["affected"], kicked["stored"], first.await_end()) == (1, True, ["kicked"])
    assert "Cool off" in goodbye_at_login(b, first)["message"]

    twin = log_in(a, "Other name", key=second.key)
    assert c.admin("ban", "Ann")["affected"] == 2
    assert second.await_end() == twin.await_end() == ["banned"]
    assert goodbye_at_login(a, second)["reason"] == "banned"
    a.admin("unban", key_of(second))
    log_in(b, "Ann", key=second.key)


def test_a_room_is_closed_wherever_it_is(start):
    a, b = start(2)
    hal = log_in(b, "Hal")
    a.admin("add-host", "Hal")
    assert hal.next("room_policy")["host"]
    ann, bob = player(a, "Ann", "Ford"), player(a, "Bob", "weir")
    keep_and_leave(a, "attic")
    keep_and_leave(a, "cellar")
    assert b.admin("close", "ford", "--reason", "Lesson over") == {
        "message": 'Closed the room "Ford", with 1 in it.', "affected": 1, "stored": True}
    assert "Lesson over" in ann.next("not_joined", reason="room_closed")["message"]
    assert b.admin("close", "attic")["stored"]
    assert close_room(hal, "weir") == close_room(hal, "cellar") == ""
    bob.next("not_joined", reason="room_closed")
    assert a.admin("rooms") == b.admin("rooms") == []
    assert close_room(hal, "weir") == "no_such_room"
    assert "(no_such_room)" in b.refusal("close", "attic")

    again = log_in(b, "Ann", key=ann.key, run=ann.run)
    again.send(frame("join", room="ford", create=True))
    assert "Lesson over" in again.next("not_joined", reason="room_closed")["message"]
    a.admin("remove-host", "Hal")
    assert close_room(hal, "weir") == "not_allowed"


def test_a_kick_from_a_room_tells_the_nodes_only_whose_it_is(database, start):
    a, b = start(2)
    with contextlib.closing(database.connect()) as listener:
        listener.cursor().execute("LISTEN ferry")
        ann, bob = player(a, "Ann"), player(a, "Bob")
        assert ann.ask(frame("board")) == ""
        assert ann.ask(frame("kick", member=bob.seen("enter")[-1]["you"])) == ""
        wait_for(lambda: listener.poll() or listener.notifies, "a notification")
        assert [notice.payload for notice in listener.notifies] == [
            f"kicks {bob.key.public.data.hex()}"]
    assert b.admin("close", "main")["affected"] == 1
    again = log_in(b, "Bob", key=bob.key, run=bob.run)
    again.send(frame("join", room="main", create=True))
    again.next("not_joined", reason="kicked")


def test_the_fleet_keeps_only_its_newest_pending_kicks(database, start):
    a, b = start(2)
    database.query("INSERT INTO dismissals SELECT sha256(''), run, 0, 'kicked', 'Earlier'"
                   " FROM generate_series(1, 4096) AS run RETURNING run")
    ann = log_in(a, "Ann")
    b.admin("kick", "Ann")
    assert database.query("SELECT count(*), min(run) FROM dismissals") == [(4096, 2)]
    assert goodbye_at_login(b, ann)["reason"] == "kicked"


def test_only_the_admin_closes_a_game_that_is_played_alone(start):
    a, b = start(2)
    hal, ann = log_in(b, "Hal"), log_in(a, "Ann").join("", alone=True)
    b.admin("add-host", "Hal")
    game, = b.admin("rooms")
    assert game["alone"] and close_room(hal, game["name"]) == "no_such_room"
    assert b.admin("close", game["name"])["affected"] == 1
    ann.next("not_joined", reason="room_closed")


def test_changes_to_a_class_reach_the_node_that_has_it(start):
    a, b = start(2)
    teacher = Teacher(a)
    card, = add(teacher, "Ann")
    ann, waiting = attend(a, card["code"]), ask_to_join(a, teacher, "Cy")
    Attendee(b, key=waiting.key).request("forget_class", code=teacher.class_code)
    assert waiting.await_end() == ["signed_out"]
    code = b.admin("recode-class", "1")["teacher_code"]
    assert teacher.await_end() == ["signed_out"]
    teacher = attend(a, code)
    b.admin("delete-class", "1")
    assert teacher.await_end() == ann.await_end() == ["signed_out"]


def test_a_node_that_was_cut_off_says_so_and_catches_up(database, start):
    a, b = start(2, lease_ms=2000, has_relays=True)
    ann, bob, cy, hal, dan = (log_in(b, name) for name in ("Ann", "Bob", "Cy", "Hal", "Dan"))
    eve = log_in(a, "Eve")
    a.admin("mute", "Bob")
    cut_off(b)
    assert "Nothing can be stored" in health(b)[1] and fetch(b.server, "/rooms")[0] == 503
    assert "(storage)" in b.refusal("ban", "Bob") and "(storage)" in b.refusal("rooms")
    assert "may still be open" in b.refusal("close", "ford")
    assert not b.admin("status")["storage_healthy"]
    kick = b.run("kick", "Cy")
    assert "a restart may undo that" in kick.stdout and "could not be asked" in kick.stderr
    assert cy.await_end() == ["kicked"]

    wait_for(lambda: database.value("SELECT count(*) FROM live_nodes") == 1, "the lease to end")
    a.admin("ban", key_of(ann))
    a.admin("unmute", "Bob")
    a.admin("add-host", key_of(hal))
    a.admin("kick", "Eve")
    b.relay.restore()
    assert ann.await_end() == ["banned"] and hal.next("room_policy")["host"]
    bob.next("notice", message="The host lets you chat again.")
    wait_for(lambda: database.value("SELECT count(*) FROM dismissals") == 2, "both kicks")
    wait_for(lambda: health(b)[0] == 200 and len(a.admin("nodes")) == 2, "the node to return")
    a.admin("mute", "Dan")
    dan.next("notice", reason="muted")
    assert goodbye_at_login(a, cy)["reason"] == goodbye_at_login(b, eve)["reason"] == "kicked"


def test_a_node_is_unhealthy_as_soon_as_a_silent_database_costs_it_its_lease(start):
    node, = start(1, lease_ms=500, has_relays=True)
    node.relay.black_hole()
    wait_for(lambda: "renew its lease" in health(node)[1], "the lease to end")
    assert health(node)[0] == 503 and metrics(node.server)["storage_healthy"] == 0
    node.relay.restore()
    wait_for(lambda: health(node) == (200, "ok\n"), "the node to return")


def test_a_frozen_node_is_named_and_does_not_act_on_old_commands(database, ferry, start):
    a, b, frozen = start(3)
    ann, bob = player(frozen, "Ann"), log_in(b, "Bob")
    frozen.freeze()
    ban, close, announce = (
        ferry.start("ferryctl", "admin", "--data", a.data, *words)
        for words in (("ban", key_of(ann)), ("close", "main"), ("announce", "Too late")))
    bob.next("notice", message="The host says: Too late")
    assert [command.wait() for command in (ban, close, announce)] == [0, 1, 0]
    assert all(f"The node {frozen.address} did not answer" in command.stderr
               for command in (ban, close, announce))
    assert "takes effect there when it is back" in ban.stderr
    assert "may still be open" in close.stderr and "Announced to 1 client" in announce.out.next()

    wait_for(lambda: database.value("SELECT max(expires) < now() FROM node_messages"),
             "the messages to expire")
    frozen.thaw()
    assert ann.await_end() == ["banned"] and ann.seen("notice") == ann.seen("not_joined") == []
    assert len(b.admin("nodes")) == 3
    assert database.value("SELECT count(*) FROM node_messages") == 0
