"""Several nodes that write the same records, results and classes at once."""
import concurrent.futures
import contextlib
import json

import pytest

from support import classes
from support.postgres import node, run, wait_for
from support.races import SPRINT
from support.records import DETOUR, board, checked_board, sprinter, table, win
from support.results import open_race, results, run_round
from support.wire_client import Link

WRONG_USAGE = """
    SELECT address FROM record_usage AS usage WHERE (wins, bytes, marks) != (
        SELECT count(*), coalesce(sum(size), 0),
            (SELECT count(*) FROM solved WHERE usage.address IN (0, address))
        FROM wins WHERE usage.address IN (0, address))
    UNION ALL SELECT address FROM result_usage AS usage
        WHERE bytes != (SELECT sum(bytes) FROM rounds WHERE address = usage.address)"""
SPRINT_VERSIONS = "SELECT open FROM leaderboards WHERE scene = 'sprint' ORDER BY id"


@pytest.fixture(autouse=True)
def drop_links():
    yield
    Link.drop_all()


def node_with(ferry, database, scene):
    """Returns once the node has opened its leaderboards."""
    folder = ferry.new_path("scenes")
    folder.mkdir()
    if scene:
        (folder / "own.json").write_text(json.dumps(scene))
    server = node(ferry, database.url, "--scenes", folder)
    board(ferry, server, "priests-and-devils")
    return server


def test_wins_and_rounds_on_every_node_at_once_are_all_counted(database, ferry):
    nodes = [node_with(ferry, database, SPRINT) for _ in range(3)]
    profile, repeats = ferry.new_path("profile"), 8
    sprinters = [sprinter(ferry, server, f"P{number}") for number, server in enumerate(nodes * 2)]
    racers = [open_race(ferry, server, profile.with_name(f"racer-{number}"), f"race {number}",
                        name=f"R{number}") for number, server in enumerate(nodes)]

    def sprint(player):
        for _ in range(repeats):
            win(player)
            player.do("restart")

    def race(player):
        for _ in range(2):
            run_round(player, player)
    with concurrent.futures.ThreadPoolExecutor(len(sprinters + racers)) as pool:
        for game in [*(pool.submit(sprint, player) for player in sprinters),
                     *(pool.submit(race, player) for player in racers)]:
            game.result()

    assert database.value("SELECT count(*) FROM wins") == repeats * len(sprinters) + 2 * len(racers)
    assert database.query(WRONG_USAGE) == []
    first, *others = (board(ferry, server) for server in nodes)
    assert [row["place"] for row in first] == list(range(1, 10)) and others == [first, first]
    assert len(results(ferry, nodes[0], profile.with_name("racer-2"))) == 2
    assert not any("nothing can be stored" in server.stderr for server in nodes)


def test_an_ordinary_move_waits_for_no_lock_that_a_win_holds(database, ferry):
    server = node_with(ferry, database, SPRINT)
    ann = sprinter(ferry, server, "Ann")
    with contextlib.closing(database.connect()) as other_node:
        run(other_node, "BEGIN; LOCK wins, records, rounds, record_usage IN EXCLUSIVE MODE")
        run(other_node, "SELECT pg_advisory_xact_lock(x'46525200'::int + lock, 0)"
                        " FROM generate_series(0, 4) AS lock")
        ann.do(DETOUR[0])
        ann.do(DETOUR[1])
        ann.send(DETOUR[2])
        database.await_stall()
    assert ann.answer() == {"event": "ok"}


def test_nodes_with_different_scenes_keep_each_others_leaderboards(database, ferry):
    old = node_with(ferry, database, SPRINT)
    new = node_with(ferry, database, SPRINT | {"boat": SPRINT["boat"] | {"seats": 3}})
    node_with(ferry, database, None)
    assert database.query(SPRINT_VERSIONS) == [(1,), (1,)]

    ann = ferry.player(old, "Ann", "--scene", "sprint")
    assert win(ann)["verdict"] == "ranked"
    assert table(checked_board(ferry, new)) == table(board(ferry, old)) == [("Ann",)]
    assert database.query(SPRINT_VERSIONS) == [(1,), (1,)]

    ann.end_input()
    names = "SELECT count(DISTINCT application_name) FROM pg_stat_activity WHERE usename = user"
    before = database.value(names)
    old.popen.terminate()
    wait_for(lambda: database.value(names) < before, "the old node's end")
    node_with(ferry, database, None)
    assert database.query(SPRINT_VERSIONS) == [(0,), (1,)]


@pytest.mark.parametrize("change, said", [
    ("UPDATE class_images SET hash = hash + 1", "another node has just changed the class"),
    ("DELETE FROM classes", "another node has just deleted the class")])
def test_a_class_that_has_changed_since_it_was_read_is_not_written(database, ferry, change, said):
    teacher = classes.Teacher(node(ferry, database.url))
    with contextlib.closing(database.connect()) as other_node:
        run(other_node, "BEGIN; SELECT pg_advisory_xact_lock(x'46525201'::int, 1)")
        token = teacher.send_request("replace_code", kind=classes.CLASS_CODE)
        teacher.ping(1)
        database.await_stall()
        run(other_node, f"{change}; COMMIT")
    answer = teacher.answer_to(token)
    assert answer["reason"] == "storage" and said in answer["message"]
