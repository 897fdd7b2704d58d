"""A race's results belong to the people who ran it, and outlive the room."""
import csv
import datetime
import io
import os
import re
import time

import pytest

from support import wire_client
from support.admin import ManagedServer
from support.process import TIMEOUT
from support.programs import error_output
from support.races import DASH, start
from support.results import leave, open_race, pass_days, results, run_round, stopped
from support.stored import columns_of

RELEASED_COLUMNS = ("round scene name team place outcome seconds cost moves percent restarts "
                    "assisted bot").split()


@pytest.fixture
def host(ferry):
    yield ManagedServer(ferry)
    wire_client.Link.drop_all()


@pytest.fixture
def profile(ferry):
    return ferry.new_path("profile")


def teach(ferry, host, profile, room, pupils=("Ann",)):
    """Runs one round in a kept race, after which everyone leaves."""
    teacher = open_race(ferry, host, profile, room, "--spectate")
    racers = [ferry.player(host, name, "--room", room) for name in pupils]
    run_round(teacher, *racers)
    leave(host, *racers, teacher)


def columns(rows, *keys):
    return [tuple(row[key] for key in keys) for row in rows]


def test_results_are_there_after_everyone_has_left_a_race_with_a_seat(ferry, host, profile):
    ann = open_race(ferry, host, profile, "main", name="Ann")
    bob = ferry.player(host, "Bob")
    run_round(ann, bob, ann)
    rows = ann.ask("results")["results"]
    assert columns(rows, "name", "place") == [("Bob", 1), ("Ann", 2)]
    leave(host, ann, bob)
    assert results(ferry, host, profile) == rows
    assert ferry.player(host, "Ann", "--profile", profile).ask("results")["results"] == rows


def test_a_round_that_everyone_leaves_keeps_its_winners(ferry, host, profile):
    ann = open_race(ferry, host, profile, "main", name="Ann")
    bob = ferry.player(host, "Bob")
    start(ann, bob)
    ann.do(DASH)
    leave(host, ann, bob)
    host.server.err.next_with("round 1 finished")
    ferry.player(host, "Eve", "--room", "other").do("restart")  # a later commit
    assert columns(results(ferry, host, profile), "name", "outcome") == [
        ("Ann", "won"), ("Bob", "left")]


@pytest.mark.parametrize("how", [
    "closed by the host", pytest.param("keep_rooms off", marks=pytest.mark.sqlite_only)])
def test_results_outlive_their_room_even_in_mid_round(ferry, host, profile, how):
    teacher = open_race(ferry, host, profile, "3B", "--spectate")
    ann, bob = (ferry.player(host, name, "--room", "3B") for name in ("Ann", "Bob"))
    run_round(teacher, ann, bob)
    start(teacher, ann, bob)
    bob.do(DASH)
    if how == "keep_rooms off":
        host.server.kill()
        for player in teacher, ann, bob:
            player.kill()
        host.flags = "--keep-rooms", "false"
        host.start()
    else:
        host.admin("close", "3B")
        teacher.wait()
    host.server.err.next_with('"3B" closed')
    assert ferry.rooms(host) == []
    expected = [(1, "Ann", 1), (1, "Bob", 2), (2, "Bob", 1), (2, "Ann", None)]
    assert columns(results(ferry, host, profile), "round", "name", "place") == expected
    again = open_race(ferry, host, profile, "3b", "--spectate")
    assert columns(again.ask("results")["results"], "round", "name", "place") == expected


def test_a_row_has_an_id_a_date_and_the_best_cost(ferry, host, profile):
    ann_profile, first_day = ferry.new_path("profile"), datetime.date.today().isoformat()
    for room, name in ("3B", "Ann"), ("4C", "Annie"):
        teacher = open_race(ferry, host, profile, room, "--spectate")
        ann = ferry.player(host, name, "--room", room, "--profile", ann_profile)
        other = ferry.player(host, "Ann", "--room", room)
        run_round(teacher, ann, other)
        leave(host, ann, other, teacher)
    rows = results(ferry, host, profile)
    assert columns(rows, "room", "name", "best_cost") == [
        ("3B", "Ann", 1), ("3B", "Ann (2)", 1), ("4C", "Annie", 1), ("4C", "Ann", 1)]
    ids = [row["id"] for row in rows]
    assert ids[0] == ids[2] and len(set(ids)) == 3 and re.fullmatch("p[0-9a-f]{12}", ids[0])
    assert {row["date"] for row in rows} <= {first_day, datetime.date.today().isoformat()}
    assert results(ferry, host, profile, "--room", "4c") == rows[2:]

    command = "ferryctl", "results", host.address, "--profile", profile
    table = list(csv.reader(io.StringIO(ferry.run(*command, "--csv").stdout.lstrip("\ufeff"))))
    assert table[0] == [*RELEASED_COLUMNS, "id", "date", "best_cost", "room"]
    assert table[1][-4:] == [ids[0], rows[0]["date"], "1", "'3B"]
    assert f'Round 1 of the room "4C", in sprint, on {rows[2]["date"]}.\nAnnie is 1st' in (
        ferry.run(*command).stdout)


def test_two_players_on_one_profile_keep_their_ids_whoever_comes_first(ferry, host, profile):
    shared = ferry.new_path("profile")
    for room, names in ("3B", ["Ann", "Bob"]), ("4C", ["Bob", "Ann"]):
        teacher = open_race(ferry, host, profile, room, "--spectate")
        pupils = [ferry.player(host, name, "--room", room, "--profile", shared) for name in names]
        run_round(teacher, *pupils)
        leave(host, *pupils, teacher)
    rows = results(ferry, host, profile)
    assert len(set(columns(rows, "name", "id"))) == len(set(columns(rows, "id"))) == 2


def test_nobody_else_can_read_or_delete_them(ferry, host, profile):
    pupil = ferry.new_path("profile")
    teacher = open_race(ferry, host, profile, "3B", "--spectate")
    ann = ferry.player(host, "Ann", "--room", "3B", "--profile", pupil)
    run_round(teacher, ann)
    host.admin("close", "3B")
    assert ann.wait() == teacher.wait() == 1
    assert results(ferry, host, pupil) == results(ferry, host, pupil, "--room", "3B") == []
    assert results(ferry, host, pupil, "--delete") == {"deleted": 0}
    assert open_race(ferry, host, pupil, "3B").ask("results")["results"] == []
    assert len(results(ferry, host, profile)) == 1


@pytest.mark.both_databases
def test_a_stand_in_gets_only_the_rounds_that_they_ran(ferry, host, profile):
    guest = ferry.new_path("profile")
    ann = open_race(ferry, host, profile, "main", name="Ann")
    bob = ferry.player(host, "Bob", "--profile", guest)
    run_round(ann, ann, bob)
    leave(host, ann)
    assert bob.ask("results")["results"] == []
    run_round(bob, bob)
    assert columns(bob.ask("results")["results"], "round") == [(2,)]
    leave(host, bob)
    assert columns(results(ferry, host, guest), "round") == [(2,)]
    assert results(ferry, host, guest, "--delete") == {"deleted": 1}
    assert columns(results(ferry, host, profile), "round") == [(1,), (1,), (2,)]


@pytest.mark.both_databases
def test_after_a_hand_over_neither_owner_can_delete_the_others_rounds(ferry, host, profile):
    colleague = ferry.new_path("profile")
    teacher = open_race(ferry, host, profile, "main", "--spectate")
    ann = ferry.player(host, "Ann")
    second = ferry.player(host, "Second", "--profile", colleague, "--spectate")
    run_round(teacher, ann)
    teacher.catch_up()
    teacher.do("hand_over", name="Second")
    run_round(second, ann)
    assert columns(second.ask("results")["results"], "round") == [(1,), (2,)]
    leave(host, teacher, second)
    assert results(ferry, host, profile, "--delete") == {"deleted": 2}
    assert columns(results(ferry, host, colleague), "round") == [(2,)]


@pytest.mark.both_databases
def test_deleting_removes_one_rooms_rows_or_all_from_the_disk(ferry, host, profile):
    for room in "3B", "4C":
        teach(ferry, host, profile, room, ["Rumpelstiltskin", "Bob"])
    command = "ferryctl", "results", host.address, "--profile", profile, "--delete"
    assert "name" in error_output(ferry.run(*command, "--room", " "))
    assert "first" in error_output(ferry.run(*command, "--csv"), 2)
    assert ferry.run(*command, "--room", "3B").stdout == "Deleted 2 rows of results.\n"
    assert columns(results(ferry, host, profile), "room") == [("4C",)] * 2
    assert results(ferry, host, profile, "--delete") == {"deleted": 2}
    with stopped(host) as database:
        for table in "rounds", "results", "result_readers", "result_uses", "result_usage":
            assert database.execute(f"SELECT * FROM {table}").fetchall() == []


def test_results_can_be_read_but_not_deleted_while_the_disk_is_full(ferry, host, profile):
    teach(ferry, host, profile, "3B")
    pass_days(host, 2)
    with host.fault("full"):
        refused = ferry.run("ferryctl", "results", host.address, "--profile", profile, "--delete")
        assert "the disk is full" in error_output(refused)
        assert len(results(ferry, host, profile)) == 1


def test_a_kept_race_is_there_after_60_days(ferry, host, profile):
    teach(ferry, host, profile, "3B")
    pass_days(host, 60)
    teacher = ferry.player(host, "Teacher", "--profile", profile, "--room", "3B")
    assert columns(teacher.ask("results")["results"], "name") == [("Ann",)]


@pytest.mark.both_databases
def test_results_last_400_days_from_their_last_use(ferry, host, profile):
    for room in "read", "forgotten":
        teach(ferry, host, profile, room)
        host.admin("close", room)
    pass_days(host, 399)
    assert len(results(ferry, host, profile, "--room", "read")) == 1
    pass_days(host, 2)
    deadline = time.monotonic() + TIMEOUT
    while results(ferry, host, profile, "--room", "forgotten"):
        assert time.monotonic() < deadline
    assert columns(results(ferry, host, profile), "room") == [("read",)]


def test_a_visit_to_the_room_is_a_use_of_its_results(ferry, host, profile):
    teach(ferry, host, profile, "3B")
    pass_days(host, 399)
    teacher = ferry.player(host, "Teacher", "--profile", profile, "--room", "3B")
    teacher.do("allow", keep=False)
    leave(host, teacher)
    pass_days(host, 2)
    host.server.err.next_with('"3B" closed')
    pass_days(host, 1)
    assert len(results(ferry, host, profile)) == 1


@pytest.mark.parametrize("table", [b"round,name\r\n1,Ann\r\n", b"round\r1", b"x" * 5000,
                                   "round\n1".encode("utf-16")],
                         ids=["crlf", "cr", "long", "utf16"])
def test_an_empty_table_does_not_replace_a_file_with_rows(ferry, host, profile, table):
    teacher = open_race(ferry, host, profile, "main", "--spectate")
    marks, new = ferry.file(table), ferry.new_path("new")
    assert teacher.refusal("results", file=str(marks)) == "not_started"
    assert marks.read_bytes() == table
    for _ in range(2):
        teacher.ask("results", file=str(new))
    assert len(new.read_text().splitlines()) == 1


def export(teacher, path):
    """Saves the results, and returns the contents of the copies that are beside the file."""
    teacher.ask("results", file=str(path))
    return [copy.read_bytes() for copy in sorted(path.parent.glob(f"{path.stem}.old-*.csv"))]


def test_an_export_keeps_a_copy_of_another_races_rows_and_of_edits(ferry, host, profile):
    path = ferry.folder / "class.csv"
    monday = open_race(ferry, host, profile, "3B")
    run_round(monday, monday)
    assert export(monday, path) == []
    mondays = path.read_bytes()
    tuesday = open_race(ferry, host, profile, "4C")
    run_round(tuesday, tuesday)
    assert export(tuesday, path) == [mondays] and b"4C" in path.read_bytes()
    assert "class.old-1.csv" in tuesday.events("notice")[0]["message"]
    edited = path.read_bytes() + b"Ann was ill\r\n"
    path.write_bytes(edited)
    assert export(tuesday, path) == [mondays, edited]


def test_exporting_a_race_again_as_it_goes_on_makes_no_copies(ferry, host, profile):
    path, ann = ferry.folder / "class.csv", open_race(ferry, host, profile, "main")
    assert export(ann, path) == []
    for _ in range(2):
        start(ann)
        assert export(ann, path) == [] and b"racing" in path.read_bytes()
        ann.do(DASH)
        ann.do("wait", phase="finished")
        assert export(ann, path) == [] and b"racing" not in path.read_bytes()
    leave(host, ann)
    ann = open_race(ferry, host, profile, "main")
    run_round(ann, ann)
    assert export(ann, path) == [] and len(path.read_text().splitlines()) == 4


def test_an_export_keeps_a_copy_of_rows_that_the_server_has_deleted(ferry, host, profile):
    path, ann = ferry.folder / "class.csv", open_race(ferry, host, profile, "main")
    run_round(ann, ann)
    export(ann, path)
    only_copy = path.read_bytes()
    assert results(ferry, host, profile, "--delete") == {"deleted": 1}
    run_round(ann, ann)
    assert export(ann, path) == [only_copy]


def test_a_file_of_which_no_copy_can_be_kept_is_not_replaced(ferry, host, profile):
    path = ferry.folder / ("x" * os.pathconf(ferry.folder, "PC_NAME_MAX"))
    ann = open_race(ferry, host, profile, "main")
    path.write_text("marks")
    run_round(ann, ann)
    ann.send("results", file=str(path))
    assert ann.answer()["message"].startswith("No copy") and path.read_text() == "marks"


@pytest.mark.both_databases
def test_a_damaged_round_is_reported_and_the_others_are_served(ferry, host, profile):
    for room in "3B", "4C":
        teach(ferry, host, profile, room)
    with stopped(host) as database:
        database.execute("UPDATE results SET cost = cost + 2 WHERE round = 1")
    said = error_output(ferry.run("ferryctl", "results", host.address, "--profile", profile))
    assert 'round 1 of the room "3B" is damaged' in said
    assert columns(results(ferry, host, profile), "room") == [("4C",)]


def copy_first_round(database, count):
    for table, key in ("rounds", "id"), ("results", "round"), ("result_readers", "round"):
        values = ", ".join("copy" if name == key else name for name in columns_of(database, table))
        database.execute("WITH RECURSIVE copies (copy) AS (SELECT 2 UNION ALL"
                         " SELECT copy + 1 FROM copies WHERE copy < ?)"
                         f" INSERT INTO {table} SELECT {values} FROM copies, {table}"
                         f" WHERE {key} = 1", [count])
    database.execute("UPDATE result_usage SET bytes = bytes * ?", [count])


def test_a_year_of_full_classes_fits_and_comes_in_pages(ferry, host, profile):
    teacher = open_race(ferry, host, profile, "main", "--spectate")
    for number in range(64):
        wire_client.player(host, chr(0x4e00 + number) * 32)
    start(teacher)
    teacher.do("finish")
    leave(host, teacher)
    wire_client.Link.drop_all()
    with stopped(host) as database:
        (used,), = database.execute("SELECT bytes FROM result_usage")
        copy_first_round(database, 120)
    assert used * 10_000 < (1024 << 20) / 8, "50 rounds on each of 200 days fit in the quota"

    rows = results(ferry, host, profile)
    assert len(rows) == 120 * 64 and rows[-64:] == rows[:64]
    teacher = ferry.player(host, "Teacher", "--profile", profile, "--spectate")
    assert teacher.ask("results")["results"] == rows
    leave(host, teacher)
    assert results(ferry, host, profile, "--delete") == {"deleted": len(rows)}
    assert results(ferry, host, profile) == []


def test_a_client_that_cannot_take_pages_is_refused_and_not_sent_a_part(ferry, host):
    first = wire_client.Client(host).secure().login("Ann").join(mode=1)
    for action in wire_client.frame("start"), wire_client.frame("wait", phase=2):
        assert first.ask(action) == ""
    assert first.ask(wire_client.frame("finish")) == ""
    released_tally = wire_client.raw_frame(86, b"")
    assert first.ask(released_tally) == "" and first.seen("results")[-1]["next"] == 0
    first.drop()
    with stopped(host) as database:
        copy_first_round(database, 20_000)
    again = wire_client.Client(host, first.key).secure().login("Ann").join()
    assert again.ask(released_tally) == "too_large" and not again.seen("results")
