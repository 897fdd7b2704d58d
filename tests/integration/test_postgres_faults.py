"""One node whose connection to PostgreSQL fails."""
import contextlib

import pytest

from support import wire_client
from support.database_relay import DatabaseRelay
from support.postgres import node, wait_for
from support.process import TIMEOUT
from support.programs import SOLUTION
from support.wire_client import frame

# With a lease as long as this, no fault here costs the node its rooms.
LONG_LEASE = "--lease-ms", 600_000
BOARD = {"do": "board", "role": "priest"}
RAISE_IF_ASYNC = """
    CREATE FUNCTION require_sync() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        ASSERT current_setting('synchronous_commit') = 'on'; RETURN new; END $$;
    CREATE TRIGGER require_sync BEFORE INSERT ON pieces
        FOR EACH ROW EXECUTE FUNCTION require_sync()"""


@pytest.fixture
def relay(database):
    with contextlib.closing(DatabaseRelay(("127.0.0.1", database.cluster.port))) as started:
        yield started


@pytest.fixture
def server(database, relay, ferry):
    yield node(ferry, database.url_at(relay.port), "--port", ferry.reserve_port(), *LONG_LEASE)
    wire_client.Link.drop_all()


@pytest.fixture
def ann(ferry, server):
    """Her room's clock has not started, so her first move makes the node's next commit."""
    player = ferry.player(server, "Ann")
    player.ask("records")
    return player


def aboard_after_a_restart(ferry, database, server):
    server.kill()
    successor = node(ferry, database.url, "--port", server.port)
    return ferry.player(successor, "Bob").first_state["aboard"]


def test_a_commit_that_never_arrived_is_refused(database, relay, ferry, server, ann):
    dropped = relay.drop_before_commit()
    assert ann.refusal(BOARD) == "storage" and dropped.is_set()
    assert aboard_after_a_restart(ferry, database, server) == {}


def test_a_commit_whose_answer_was_lost_is_confirmed_once(database, relay, ferry, server, ann):
    dropped = relay.drop_after_commit()
    ann.do(BOARD)
    assert dropped.is_set() and aboard_after_a_restart(ferry, database, server) == {"priest": 1}


def test_a_commit_that_is_still_running_cannot_land_after_its_refusal(database, relay, ferry,
                                                                      server, ann):
    with database.fault("stall"):
        ann.send(BOARD)
        database.await_stall()
        relay.cut()
        server.err.next_with("waiting to learn its outcome")
        relay.restore()
        assert ann.answer()["reason"] == "storage"
    assert aboard_after_a_restart(ferry, database, server) == {}


@pytest.mark.parametrize("fault", ["cut", "black_hole"])
def test_a_server_stops_with_a_commit_in_doubt_and_refuses_nothing(database, relay, ferry, server,
                                                                   ann, fault):
    with database.fault("stall"):
        ann.send(BOARD)
        database.await_stall()
        getattr(relay, fault)()
    server.popen.terminate()
    assert server.wait() == 0
    assert not [event for event in ann.events("refused") if event["reason"] == "storage"]
    ann.kill()
    relay.cut()
    relay.is_passing.set()
    assert aboard_after_a_restart(ferry, database, server) == {"priest": 1}


def test_a_connection_that_died_while_idle_is_replaced_unnoticed(database, ferry):
    server = node(ferry, database.url, *LONG_LEASE)
    ann = ferry.player(server, "Ann")
    for move in SOLUTION[:3]:
        assert database.query(
            "SELECT pg_terminate_backend(pid, %s) FROM pg_stat_activity WHERE pid !="
            " pg_backend_pid() AND application_name LIKE 'ferryd%%' AND usename = current_user",
            1000 * TIMEOUT)
        ann.do(move)
    assert "nothing can be stored" not in server.stderr


def succeeds(player, move):
    player.send(move)
    answer = player.answer()
    assert answer["event"] == "ok" or answer["reason"] == "storage"
    return answer["event"] == "ok"


@pytest.mark.parametrize("end", ["stop", "kill"])
def test_moves_are_refused_while_the_database_is_down_and_none_is_lost(own_cluster, ferry, end):
    database = own_cluster.new_database()
    ann = ferry.player(node(ferry, database.url, *LONG_LEASE), "Ann")
    ann.do(SOLUTION[0])
    getattr(own_cluster, end)()
    ann.send(SOLUTION[1])
    assert "the database cannot be reached" in ann.answer()["message"]
    own_cluster.start()
    for move in SOLUTION[1:]:
        wait_for(lambda: succeeds(ann, move), "the recovery")
    assert database.query("SELECT cost FROM wins") == [(len(SOLUTION),)]


def test_a_frozen_database_does_not_hold_a_query_for_ever(own_cluster, ferry):
    server = node(ferry, own_cluster.new_database().url, "--lease-ms", 1000)
    client = wire_client.Client(server).secure().login("Ann")
    own_cluster.freeze()
    client.send(frame("ask_bests", token=1))
    assert "the database cannot be reached" in client.next("declined")["message"]
    own_cluster.thaw()
    client.drop()
    wait_for(lambda: ferry.run("ferryctl", "records", server.address, "--scene",
                               "priests-and-devils").returncode == 0, "the recovery")


def test_commits_are_durable_whatever_the_databases_default(database, ferry):
    database.query(f"ALTER DATABASE {database.name} SET synchronous_commit = off")
    server = node(ferry, database.url)
    database.query(RAISE_IF_ASYNC)
    ferry.player(server, "Ann").do(SOLUTION[0])


def test_a_group_of_commits_takes_a_few_round_trips(database, relay, server):
    players = [wire_client.player(server, f"P{number}", f"room {number}") for number in range(40)]
    assert all(player.ask(frame("wait")) == "" for player in players)
    with database.fault("stall"):
        relay.most_round_trips = 0
        for player in players:
            player.send(player.command(frame("cross", load=bytes([0, 2])), number=2))
            player.ping(1)
    assert all(player.next("answer", number=2)["reason"] == "" for player in players)
    assert 1 <= relay.most_round_trips <= 2
