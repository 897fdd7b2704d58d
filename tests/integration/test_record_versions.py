"""What becomes of records and solved marks when a scene, its rules or Ferry itself changes."""
import copy
import datetime
import hashlib
import json
import re
import shutil
import struct

import pytest

from support.programs import ROOT, STEERING_TICKS, error_output, preload
from support.races import DASH, SPRINT
from support.records import (DETOUR, YARD, ask, assert_proved, checked_board as board, host, serve,
                             solve, sprinter, table, win)
from support.released_records import FIXTURE, OLD_SPRINT, player, walk
from support.stored import stored
from support.wire_client import Client, Link, decode, frame

SEEN = json.loads((FIXTURE / "seen.json").read_text())
RULED = SPRINT | {"rules": [{"victim": "priest", "outnumbered_by": "devil"}]}
RANGE = {"format": 1, "kind": "range", "id": "shot", "targets": [{"at": [3, 0, 0], "radius": 2}],
         "solids": [{"at": [30, 0, 0], "size": [1, 1, 1]}]}


@pytest.fixture(autouse=True)
def drop_links():
    yield
    Link.drop_all()


def earlier(ferry, server, scene="sprint", version=1):
    return board(ferry, server, scene, "--earlier", version)


def run_sql(ferry, data, statement):
    with stored(ferry, data) as database:
        return database.execute(statement).fetchall()


def digest_of(scene, revision):
    return hashlib.sha256(revision.to_bytes(4, "little") + scene["file"]).digest()


def ask_by(client, **fields):
    client.send(frame("ask_leaderboard", token=1, **fields))
    answer = client.next("leaderboard")
    return answer | {"names": [row["name"] for row in decode(answer["rows"]) if "name" in row]}


def reworded(scene):
    scene = copy.deepcopy(scene) | {"title": 'A "title":, \\', "description": '],"colour":{'}
    for piece in scene.get("solids", []):
        piece["colour"] = "#123456"
    if scene["kind"] == "crossing":
        scene["setting"] = "bridge"
        scene["rules"][0] |= {"outcome": "Oh, no.", "says": "Take care."}
        scene["cast"][0] |= {"label": "monk", "plural": "brothers", "shape": "cone", "size": 0.7,
                             "colour": "#654321", "features": ["hat", "cane"], "badge": "M"}
    return scene


def finish(racer, scene):
    if scene["kind"] == "arena":
        return walk(racer)
    racer.do(DASH if scene["kind"] == "crossing" else {"do": "launch", "speed": 5, "angle": 45})
    return racer.event("ranking") if scene["kind"] == "range" else racer.events("ranking")[-1]


@pytest.mark.parametrize("scene", [RULED, YARD | {"solids": RANGE["solids"]}, RANGE],
                         ids=lambda scene: scene["kind"])
def test_new_words_and_looks_keep_the_same_leaderboard(ferry, scene):
    server = host(ferry, scene=scene, tick_rate=STEERING_TICKS)
    ann, bob = (ferry.player(server, name, "--room", name, "--scene", scene["id"])
                for name in ("Ann", "Bob"))
    finish(ann, scene)
    before, best = board(ferry, server, scene["id"]), ann.ask("records")["best"]
    serve(ferry, server, reworded(scene))
    assert table(before) == [("Ann",)]
    for name in (scene["id"], ferry.file(scene), ferry.file(scene | {"title": "Never served"})):
        assert board(ferry, server, name) == before
    assert ann.ask("records", scene=scene["id"])["best"] == best
    assert finish(bob, scene)["verdict"] == "ranked"
    assert "carried over" not in server.stderr


@pytest.mark.both_databases
def test_the_documented_digests_find_a_leaderboard_after_a_rewording(ferry):
    server = host(ferry, scene=YARD, tick_rate=STEERING_TICKS)
    walk(ferry.player(server, "Ann", "--scene", "yard"))
    bob = Client(server).secure().login("Bob").join()
    scene, = bob.seen("scene")
    play = re.sub(rb',"(title|description|needs_players)":("[^"]*"|\d+)', b"", scene["file"])
    for wording in (YARD, reworded(YARD)):
        serve(ferry, server, wording)
        for fields in ({"digest": digest_of(scene, 1)}, {"digest": digest_of(scene, 2)},
                       {"play": hashlib.sha256(play).digest()}):
            answer = ask_by(bob, **fields)
            assert (answer["names"], answer["open"]) == (["Ann"], True)


@pytest.mark.both_databases
def test_an_edit_carries_over_the_records_that_still_win_and_keeps_the_rest(ferry):
    server = host(ferry)
    ann, bob, cat = (sprinter(ferry, server, name) for name in ("Ann", "Bob", "Cat"))
    win(ann)
    win(bob, *DETOUR)
    cat.ask("hint")
    win(cat)
    before = board(ferry, server)

    serve(ferry, server, SPRINT | {"boat": {"seats": 2, "min_crew": 2}, "players": 4})
    assert (board(ferry, server), earlier(ferry, server)) == (before[:1], before[1:])
    assert board(ferry, server, ferry.file(SPRINT)) == before
    for row in before:
        assert_proved(ferry, server, row)
    bests = [solver.ask("records", scene="sprint")["best"] for solver in (ann, bob, cat)]
    assert [(best["cost"], best["counts"], best["place"]) for best in bests] == [
        (1, True, 1), (3, True, None), (1, False, None)]

    question = ("records", server.address, "--scene", "sprint")
    assert "--earlier 1" in ask(ferry, *question).stdout
    assert ask(ferry, *question, "--earlier", 1).stdout.startswith("2nd: Bob")
    assert "earlier records of 1 version" in error_output(ask(ferry, *question, "--earlier", 2))
    assert "--earlier" in error_output(ask(ferry, *question, "--earlier", 0), 2)

    serve(ferry, server, SPRINT)
    assert board(ferry, server) == before
    assert "earlier" not in ask(ferry, *question).stdout


def test_a_log_that_wins_sooner_or_at_another_cost_does_not_carry_over(ferry):
    server = host(ferry, scene=YARD, tick_rate=STEERING_TICKS)
    walk(ferry.player(server, "Ann", "--scene", "yard"))
    serve(ferry, server, YARD | {"gems": [{"at": [1.5, 0, 0]}]})
    assert (board(ferry, server, "yard"), table(earlier(ferry, server, "yard"))) == ([], [("Ann",)])
    serve(ferry, server, SPRINT)
    win(sprinter(ferry, server, "Ann"))
    serve(ferry, server, SPRINT | {"cast": [{"role": "priest", "pace": 2}, {"role": "devil"}]})
    assert (board(ferry, server), table(earlier(ferry, server))) == ([], [("Ann",)])


@pytest.mark.both_databases
def test_a_game_that_began_before_an_edit_or_a_removal_is_not_lost(ferry):
    server = host(ferry)
    ann, bob = (sprinter(ferry, server, name) for name in ("Ann", "Bob"))
    edited = SPRINT | {"time_limit": 90}
    serve(ferry, server, edited)
    assert win(ann)["verdict"] == "earlier"
    assert table(board(ferry, server)) == [("Ann",)]
    serve(ferry, server, None)
    assert win(bob, *DETOUR)["verdict"] == "earlier"
    serve(ferry, server, edited)
    assert table(board(ferry, server)) == [("Ann",), ("Bob",)]


def test_a_scene_that_is_missing_for_a_year_keeps_its_records(ferry):
    server = host(ferry)
    ann = sprinter(ferry, server, "Ann")
    win(ann)
    ann.kill()
    old = ferry.file(SPRINT)
    for days, names in [(0, [("Ann",)]), (399, [("Ann",)]), (1, [])]:
        server.kill()
        run_sql(ferry, ferry.folder / "data",
                f"UPDATE uptime SET seconds = seconds + {days} * 86400")
        server = host(ferry, scene={"broken": True})
        assert table(board(ferry, server, old)) == names


def test_a_wrong_wall_clock_deletes_no_daily_leaderboard(ferry):
    step = ferry.file(struct.pack("q", 0))
    server = ferry.server(tick_rate=1000,
                          env={**preload("stepped_clock"), "FERRY_CLOCK_STEP": str(step)})
    daily = f"daily-{datetime.datetime.now(datetime.timezone.utc).date()}"
    ann = ferry.player(server, "Ann", "--scene", daily)
    solve(ferry, ann, daily)
    for days in (40, 80, 1000, 2000, 0):
        with step.open("r+b") as file:
            file.write(struct.pack("q", days * 86400))
        ann.do("wait", ticks=10)
        answer = ann.ask("records")
        assert (table(answer["records"]), answer["open"]) == ([("Ann",)], days == 0)


# ---- Data that the first release wrote ----

@pytest.fixture
def released(ferry):
    return shutil.copytree(FIXTURE, ferry.new_path("released"))


def upgrade(ferry, folder):
    return ferry.server("--data", folder / "data", "--scenes", folder / "scenes",
                        tick_rate=STEERING_TICKS)


def assert_whole(ferry, server):
    daily, = (scene for scene in SEEN if scene.startswith("daily"))
    for scene in ("yard", daily):
        assert board(ferry, server, scene) == SEEN[scene]
    assert (board(ferry, server, "wall"), earlier(ferry, server, "wall")) == ([], SEEN["wall"])
    assert board(ferry, server)[1:] == [SEEN["sprint"][0] | {"place": 2}]


@pytest.mark.both_databases
def test_released_records_carry_over_or_stay_as_earlier_ones(ferry, released):
    server = upgrade(ferry, released)
    assert_whole(ferry, server)
    assert board(ferry, server, released / "scenes/yard.json") == SEEN["yard"]
    old_title, _ = board(ferry, server)
    assert board(ferry, server, ferry.file(OLD_SPRINT))[0] == old_title
    for row in [old_title, *(row for rows in SEEN.values() for row in rows)]:
        assert_proved(ferry, server, row)

    server.kill()
    run_sql(ferry, released / "data", "UPDATE uptime SET seconds = seconds + 399 * 86400")
    assert_whole(ferry, upgrade(ferry, released))


def test_released_marks_carry_over_without_a_replay(ferry, released):
    spare = "SELECT id FROM wins WHERE id NOT IN (SELECT win FROM records)"
    assert len(run_sql(ferry, released / "data", spare)) == 1
    run_sql(ferry, released / "data", f"DELETE FROM replays WHERE win IN ({spare})")
    run_sql(ferry, released / "data", f"DELETE FROM wins WHERE id IN ({spare})")
    server = upgrade(ferry, released)
    for name, scene, counts in [("Bob", "yard", False), ("Ann", "wall", True)]:
        best = player(ferry, server, released, name, scene).ask("records")["best"]
        assert (best["counts"], best["place"]) == (counts, None)


def test_checks_that_a_kill_cut_short_are_made_again(ferry, released):
    server = upgrade(ferry, released)
    assert_whole(ferry, server)
    server.kill()
    # This is the state between the sweep that queues the checks and the saving of their results.
    run_sql(ferry, released / "data",
            "DELETE FROM records WHERE (leaderboard, win) IN"
            " (SELECT leaderboard, win FROM record_checks)")
    run_sql(ferry, released / "data", "UPDATE record_checks SET passed = NULL")
    assert_whole(ferry, upgrade(ferry, released))


def test_a_released_game_that_is_won_after_the_upgrade_is_ranked(ferry, released):
    server = upgrade(ferry, released)
    cat = player(ferry, server, released, "Cat", "yard")
    cat.do("resume")
    ranking = walk(cat)
    assert ranking["verdict"] == "earlier"
    rows = board(ferry, server, "yard")
    assert table(rows, "replay") == [("Ann", SEEN["yard"][0]["replay"]), ("Cat", ranking["replay"])]
    assert cat.ask("records")["best"]["place"] == 2
    assert_proved(ferry, server, rows[1])


def test_a_released_record_survives_a_rewording_during_the_upgrade(ferry):
    folder = shutil.copytree(ROOT / "tests/fixtures/kept-1", ferry.new_path("kept"))
    (folder / "scenes/sprint.json").write_text(json.dumps(SPRINT | {"title": "New"}))
    seen = json.loads((folder / "seen.json").read_text())["records"]
    assert board(ferry, upgrade(ferry, folder)) == seen
