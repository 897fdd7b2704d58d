"""Where the nodes of a fleet put rooms and classes, and how they take them over, on the wire."""
import collections
import contextlib
import signal

import pytest

from support import classes
from support.classes import BEST, CLASSIC, Attendee
from support.fleet import Fleet
from support.postgres import wait_for
from support.programs import error_output
from support.wire_client import Client, Link, decode, frame

JOIN_ANSWERS = ("ready", "not_joined", "redirect")


@pytest.fixture(autouse=True)
def drop_links(database, ferry):
    yield
    Link.drop_all()


@pytest.fixture
def pair(database, ferry):
    return Fleet(ferry, database, 2, lease_ms=1000, has_relays=True)


def connect(node, follows=True, like=None):
    """`like` is an earlier connection of the same client."""
    identity = {"key": like.key, "run": like.run} if like else {}
    client = Client(node, **identity).secure().login("Ann", follows=follows, shared=True)
    if like:
        client.numbers = like.numbers
    return client


def send_join(client, room, **fields):
    client.send(frame("join", **{"room": room, "create": True, "practice": True, **fields}))


def answer_to_join(client):
    def find():
        return next((message for message in client.all[client.cursor:]
                     if message["is"] in JOIN_ANSWERS), None)
    return client.next(client.wait_until(find, "an answer to the join")["is"])


def node_at(fleet, address):
    return next(node for node in fleet.nodes if node.address == address)


def follow(fleet, client, room, **fields):
    """Follows the answers to a join that has been sent. Returns the connection that has entered."""
    while (answer := answer_to_join(client))["is"] == "redirect":
        client = connect(node_at(fleet, answer["address"]), like=client)
        send_join(client, room, **fields)
    assert answer["is"] == "ready", answer
    return client


def enter(fleet, node, room="main", like=None, **fields):
    client = connect(node, like=like)
    send_join(client, room, **fields)
    return follow(fleet, client, room, **fields)


def stay(node, room="main", **fields):
    """A client that cannot follow a redirect makes its room on the node that it asks."""
    return connect(node, follows=False).join(room, **fields)


def cross(client, load, number=None):
    return client.ask(frame("cross", load=bytes(load)), number)


def listed(node):
    client = connect(node)
    client.send(frame("list"))
    client.next("list_end")
    client.drop()
    return {room["name"]: room["players"] for room in client.seen("listed_room")}


def known_nodes(client):
    return [node["address"] for node in decode(client.seen("nodes")[-1]["rows"])]


def fail(node, fault="kill"):
    """Returns once the other nodes have stopped sending clients to it."""
    (node.relay.cut if fault == "cut" else getattr(node, fault))()
    wait_for(lambda: not node.fleet.database.query(
        "SELECT * FROM live_nodes WHERE address = %s AND NOT is_overdue", node.address), "a delay")


def await_no_claims(fleet):
    wait_for(lambda: not fleet.database.query("SELECT * FROM claims"), "the release of all claims")


def test_a_client_hears_of_the_nodes_and_of_each_change(pair):
    first, second = pair.nodes
    client = connect(second)
    client.wait_until(lambda: known_nodes(client) == [second.address, first.address], "both nodes")
    first.drain()
    client.wait_until(lambda: known_nodes(client) == [second.address], "the change")
    assert not connect(second, follows=False).seen("nodes")


def test_a_room_is_served_by_one_node_and_listed_by_all(pair):
    first, second = pair.nodes
    ann = stay(first)
    bob = connect(second)
    send_join(bob, "MAIN")
    assert bob.next("redirect") == {"is": "redirect", "address": first.address,
                                    "url": f"http://{first.address}"}
    assert bob.await_end() == []
    old = connect(second, follows=False)
    send_join(old, "main")
    assert f"Connect to {first.address} " in old.next("not_joined", reason="other_node")["message"]
    assert cross(ann, BEST[0]) == ""
    assert listed(first) == listed(second) == {"main": 1}


def test_new_rooms_go_to_the_least_loaded_node(fleet):
    players = []
    for number in range(9):
        players.append(enter(fleet, fleet.nodes[0], f"room {number}"))
        for player in players:
            player.service(0)
    rooms = collections.Counter(fleet.owner_of(f"room {number}") for number in range(9))
    assert set(rooms) == set(fleet.nodes) and max(rooms.values()) <= 5


@pytest.mark.parametrize("limit", ["--max-rooms", "--max-clients"])
def test_no_new_room_goes_to_a_node_that_is_full(database, ferry, limit):
    fleet = Fleet(ferry, database, 1, lease_ms=1000)
    busy, full = fleet.nodes[0], fleet.add(limit, 1)
    players = [stay(full, "other"), stay(busy), stay(busy), stay(busy)]
    reports = "SELECT clients, rooms FROM nodes ORDER BY clients"
    players[0].wait_until(lambda: database.query(reports) == [(1, 1), (3, 1)], "the renewals")
    client = connect(busy)
    send_join(client, "new")
    assert answer_to_join(client)["is"] == "ready"


def test_no_new_room_goes_to_a_node_that_has_a_lease_but_cannot_commit(pair):
    failing, busy = pair.nodes
    players = [stay(failing, "other"), stay(busy), stay(busy), stay(busy)]
    node_id = pair.database.value("SELECT id FROM nodes WHERE address = %s", failing.address)
    pair.database.query("ALTER TABLE writers ADD CHECK"
                        f" (current_setting('application_name') <> 'ferryd {node_id}') NOT VALID")
    assert cross(players[0], BEST[0]) == "storage"
    client = connect(busy)
    first_choice = "SELECT address, clients FROM nodes ORDER BY load LIMIT 1"
    client.wait_until(lambda: pair.database.query(first_choice) == [(busy.address, 4)], "renewals")
    send_join(client, "new")
    assert answer_to_join(client)["is"] == "ready"


def test_asking_for_a_room_that_is_nowhere_leaves_nothing(pair):
    client = connect(pair.nodes[0])
    send_join(client, "nowhere", create=False)
    assert answer_to_join(client)["reason"] == "no_such_room"
    await_no_claims(pair)


def test_one_of_two_who_make_a_room_at_once_is_told_that_it_exists(pair):
    for room in map(str, range(5)):
        makers = [connect(node, follows=False) for node in pair.nodes]
        for maker in makers:
            send_join(maker, room, create_only=True)
        answers = sorted(answer_to_join(maker).get("reason", "") for maker in makers)
        assert answers == ["", "other_node"]
    assert pair.database.value("SELECT count(*) FROM rooms") == 5


def test_an_empty_room_is_released_and_any_node_loads_it(pair):
    ann = stay(pair.nodes[0])
    assert cross(ann, BEST[0]) == ""
    ann.send(frame("leave"))
    await_no_claims(pair)
    assert listed(pair.nodes[1]) == {"main": 0}
    assert stay(pair.nodes[1]).settled_view()["crossings"] == 1


def test_a_knock_at_an_empty_room_reaches_an_owner_who_comes_by_another_node(pair):
    first, second = pair.nodes
    ann = stay(first)
    assert cross(ann, BEST[0]) == ann.ask(frame("lock", on=True)) == ""
    ann.send(frame("leave"))
    await_no_claims(pair)
    bob = connect(first, follows=False)
    send_join(bob, "main")
    assert "will see that you knocked" in answer_to_join(bob)["message"]
    # By the time that a later room has been released, this one has left memory too.
    eve = stay(first, "later")
    assert cross(eve, BEST[0]) == ""
    eve.send(frame("leave"))
    wait_for(lambda: not pair.owner_of("later"), "the release")
    assert pair.owner_of("main") is first
    ann = enter(pair, second, like=ann)
    ann.wait_until(lambda: ann.seen("knock"), "the knock")


def test_a_game_played_alone_is_found_from_any_node_and_keeps_its_name(pair):
    first, second = pair.nodes
    ann = stay(first, "", alone=True)
    assert cross(ann, BEST[0]) == ""
    name = ann.seen("enter")[-1]["room"]
    eve = connect(second, follows=False)
    send_join(eve, name)
    assert answer_to_join(eve)["reason"] == "room_exists"
    again = enter(pair, second, "", like=ann, alone=True, rejoin=True)
    assert (again.seen("enter")[-1]["room"], again.settled_view()["crossings"]) == (name, 1)
    assert listed(second) == {}


@pytest.mark.parametrize("fault", ["kill", "freeze", "drain"])
def test_a_takeover_keeps_seats_and_answers_a_resent_command_without_doing_it(pair, fault):
    first, second = pair.nodes
    ann, bob = stay(first), enter(pair, first)
    assert cross(ann, BEST[0], 1) == cross(bob, BEST[1], 1) == ""
    bob_waits = connect(second, like=bob)
    fail(first, fault)
    ann_again = enter(pair, second, like=ann)
    send_join(bob_waits, "main")
    for before, after in (ann, ann_again), (bob, follow(pair, bob_waits, "main")):
        assert after.seen("enter")[-1] == {**before.seen("enter")[-1], "resumed": 1}
        assert not after.seen("answer")
        assert cross(after, BEST[2], 1) == ""
        next(after.numbers)
        assert after.settled_view()["crossings"] == 2
    assert not enter(pair, second).seen("enter")[-1]["resumed"]


def test_a_seat_is_not_resumed_once_another_run_has_made_the_node_forget_its_commands(pair):
    def log_in(**identity):
        return Client(pair.nodes[0], **identity).secure().login("Ann", follows=True)

    ann = stay(pair.nodes[0])
    assert cross(ann, BEST[0]) == ""
    assert log_in(key=ann.key, run=ann.run).join().seen("enter")[-1]["resumed"]
    log_in(key=ann.key)
    entry = log_in(key=ann.key, run=ann.run).join().seen("enter")[-1]
    assert entry == {**ann.seen("enter")[-1], "resumed": 0}


def test_a_command_that_was_on_its_way_is_not_stale_on_the_next_node(pair):
    first, second = pair.nodes
    ann = stay(first, record=True)
    epoch = ann.seen("state")[-1]["epoch"]
    first.drain()
    again = enter(pair, second, like=ann, record=True)
    assert again.seen("state")[-1]["epoch"] != epoch
    assert again.ask(frame("cross", load=bytes(BEST[0])), epoch=epoch) == ""
    assert again.ask(frame("restart")) == ""
    assert again.ask(frame("cross", load=bytes(BEST[0])), epoch=epoch) == "stale"


def test_a_node_takes_over_a_room_in_play_even_beyond_its_limit(database, ferry):
    fleet = Fleet(ferry, database, 2, "--max-rooms", 1)
    first, second = fleet.nodes
    ann, bob = stay(first), stay(second, "other")
    assert cross(ann, BEST[0]) == ""
    ann.drop()
    first.drain()
    assert enter(fleet, second, like=ann).settled_view()["crossings"] == 1
    send_join(bob, "new")
    assert answer_to_join(bob)["reason"] == "too_many_rooms"


def test_a_room_with_no_game_yet_is_taken_over_by_the_client_that_made_it(pair):
    first, second = pair.nodes
    ann = stay(first, create_only=True)
    fail(first)
    assert enter(pair, second, like=ann, create_only=True).seen("enter")[-1]["resumed"]


def test_a_node_that_was_cut_off_commits_nothing_and_sends_its_players_on(pair):
    first, second = pair.nodes
    ann, bob = stay(first), enter(pair, first)
    assert cross(ann, BEST[0]) == ""
    assert ann.settled_view()["crossings"] == 1
    fail(first, "cut")
    eve = enter(pair, second)
    assert cross(eve, BEST[1]) == ""
    assert cross(bob, (0, 2)) == "storage"
    # This node cannot know whether a command has been done elsewhere since.
    first.server.err.next_with("cannot renew its lease")
    bob = enter(pair, first, like=bob)
    assert not bob.seen("enter")[-1]["resumed"]
    refused = connect(first)
    send_join(refused, "another")
    assert answer_to_join(refused)["reason"] == "storage"
    first.relay.restore()
    assert bob.next("redirect")["address"] == ""
    assert ann.await_end() == ["shutdown"]
    wait_for(lambda: "in the fleet again" in first.server.stderr, "the next renewal")
    assert enter(pair, first, like=bob).settled_view()["crossings"] == 2
    assert pair.owner_of("main") is second


def test_a_commit_checks_its_fence_and_spares_the_other_rooms(database, ferry):
    node, = Fleet(ferry, database, 1, lease_ms=600000).nodes
    ann, bob = stay(node), stay(node, "other")
    before = database.query("SELECT * FROM pieces WHERE room = 'main' ORDER BY part, at")
    database.query("UPDATE claims SET fence = nextval('fences')"
                   " WHERE subject = (SELECT id FROM rooms WHERE name = 'main')")
    ann.send(ann.command(frame("cross", load=bytes(BEST[0]))))
    assert cross(bob, BEST[0]) == ""
    assert ann.await_end() == ["shutdown"]
    assert {answer["reason"] for answer in ann.seen("answer")} <= {"storage"}
    assert database.query("SELECT * FROM pieces WHERE room = 'main' ORDER BY part, at") == before
    assert stay(node).settled_view()["crossings"] == 0


def test_a_frozen_node_cannot_keep_a_room_by_a_lock(pair):
    first, second = pair.nodes
    ann = stay(first)
    fail(first, "freeze")
    with contextlib.closing(pair.database.connect()) as stalled, stalled.cursor() as cursor:
        cursor.execute("SELECT set_config('application_name', 'ferryd ' || id, false) FROM nodes"
                       " WHERE address = %s; BEGIN; SELECT FROM claims FOR SHARE", [first.address])
        assert enter(pair, second, like=ann).seen("enter")[-1]["resumed"]


def test_a_draining_node_names_one_node_for_a_room_and_tells_an_old_client(fleet):
    first = fleet.nodes[0]
    old, ann, bob, idle = stay(first), enter(fleet, first), enter(fleet, first), connect(first)
    idle.wait_until(lambda: len(known_nodes(idle)) == 3, "the other nodes")
    first.server.signal(signal.SIGTERM)
    address = ann.next("redirect")["address"]
    assert bob.next("redirect")["address"] == address != first.address
    assert f"Connect to {address} " in old.next("goodbye", reason="shutdown")["message"]
    assert idle.next("redirect")["address"] not in ("", first.address)


@pytest.mark.parametrize("fault", ["kill", "drain"])
def test_a_node_that_restarts_has_its_rooms_back_at_once(database, ferry, fault):
    node, = Fleet(ferry, database, 1, lease_ms=600000).nodes
    ann = stay(node)
    assert cross(ann, BEST[0]) == ""
    getattr(node, fault)()
    node.start()
    welcome = connect(node, follows=False, like=ann).welcome
    assert (welcome["resumed"], welcome["held_room"]) == (1, "main")


def test_two_nodes_cannot_advertise_one_address(database, ferry):
    steady, = Fleet(ferry, database, 1, lease_ms=600000).nodes
    assert f"advertises {steady.address}. Give each" in error_output(ferry.run(
        "ferryd", "--database", database.url, "--lease-ms", 200, "--advertise", steady.address))


@pytest.mark.parametrize("typed, host", [(" Node1.Example.org ", "node1.example.org"),
                                         ("::1", "[::1]")])
def test_an_advertised_host_gets_the_port_that_the_node_listens_on(database, ferry, typed, host):
    node, = Fleet(ferry, database, 1, "--advertise", typed).nodes
    assert known_nodes(connect(node)) == [f"{host}:{node.port}"]


@pytest.mark.parametrize("typed", ["0.0.0.0:7458", "https://example.org", "example.org:0", "a b"])
def test_an_address_that_nobody_could_use_is_not_advertised(ferry, typed):
    assert "advertise must be" in error_output(ferry.run("ferryd", "--advertise", typed), 2)


def test_a_dead_nodes_room_is_closed_if_nobody_comes_back(database, ferry):
    fleet = Fleet(ferry, database, 2, "--seat-hold", 1, lease_ms=500)
    stay(fleet.nodes[0])
    fleet.nodes[0].kill()
    fleet.nodes[1].server.err.next_with('"main" closed')
    await_no_claims(fleet)
    assert database.query("SELECT * FROM rooms") == database.query("SELECT * FROM pieces") == []


def test_stored_rooms_expire_by_the_fleets_uptime(database, ferry):
    fleet = Fleet(ferry, database, 2, "--seat-hold", 1)
    ann = stay(fleet.nodes[0])
    assert cross(ann, BEST[0]) == ""
    ann.send(frame("leave"))
    await_no_claims(fleet)
    assert listed(fleet.nodes[1]) == {"main": 0}
    database.query("UPDATE uptime SET seconds = seconds + 24 * 3600")
    wait_for(lambda: not database.query("SELECT * FROM rooms"), "the room's expiry")


def test_an_address_has_one_quota_in_the_whole_fleet(database, ferry):
    fleet = Fleet(ferry, database, 2, "--max-stored", 10)
    upload = ferry.large_scene().read_bytes()

    def make_room(number):
        client = connect(fleet.nodes[number % 2], follows=False)
        client.send_large(frame("upload", file=upload))
        send_join(client, f"room {number}", mode=1, spectate=True)
        return client, answer_to_join(client).get("reason", "")

    (first, _), (second, _) = make_room(0), make_room(1)
    assert make_room(2)[1] == ""
    assert make_room(3)[1] == "too_many_rooms"
    for client in second, first:
        client.send(frame("leave"))
        wait_for(lambda: not fleet.owner_of(client.seen("enter")[-1]["room"]), "the release")
    assert make_room(4)[1] == ""
    wait_for(lambda: "room 1" not in listed(fleet.nodes[1]), "the eviction of the oldest room")
    assert {"room 2", "room 4"} <= set(listed(fleet.nodes[1]))


def attend(fleet, node, code, like=None):
    """Signs in to a class as a client that follows redirects."""
    identity = {"key": like.key, "run": like.run} if like else {}
    while True:
        client = Attendee(node, code, follows=True, **identity)
        answer = client.wait_until(lambda: client.seen("class_status") + client.seen("redirect"),
                                   "an answer to the code")[0]
        if answer["is"] == "class_status":
            return client
        node, identity = node_at(fleet, answer["address"]), {"key": client.key, "run": client.run}


def test_a_class_is_on_one_node_and_moves_with_its_games(pair):
    first, second = pair.nodes
    teacher = classes.Teacher(first)
    ann, = classes.add(teacher, "Ann")
    classes.assign(teacher, CLASSIC)
    refused = Attendee(second, ann["code"])
    assert refused.await_end() == ["other_node"]
    assert first.address in refused.seen("goodbye")[0]["message"]
    pupil = attend(pair, second, ann["code"]).open(1).cross(BEST[:2])
    assert teacher.request("ask_live")[0]["presence"] == 2
    fail(first)
    again = attend(pair, second, ann["code"], like=pupil).open(1, rejoin=True)
    assert again.seen("enter")[-1]["resumed"]
    again.cross(BEST[:2])  # These have the numbers of the first two, and are not done again.
    again.cross(BEST[2:]).crossings()
    mark = classes.mark_of(attend(pair, second, teacher.code), ann)
    assert (mark["attempts"], mark["solved"], mark["cost"]) == (1, 1, 11)


def test_a_class_that_has_been_taken_over_is_not_written(database, ferry):
    node, = Fleet(ferry, database, 1, lease_ms=600000).nodes
    teacher = classes.Teacher(node)
    database.query("UPDATE claims SET fence = nextval('fences')")
    teacher.send_request("add_pupils", names="Ann")
    assert teacher.await_end() == ["shutdown"]
    assert classes.attend(node, teacher.code).rows("pupil", "ask_class") == []
