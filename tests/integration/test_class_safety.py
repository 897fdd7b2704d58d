"""Who can read a class, where it never appears, and when its data is deleted."""
import concurrent.futures
import json

import pytest

from support.admin import ManagedServer
from support.classes import (BEST, CLASSIC, PUPIL, Attendee, Teacher, add, assign, attend, lesson,
                             mark_of, refusal_of_code)
from support.clocks import SteppedClocks
from support.programs import matches
from support.stored import stored
from support.web import HTTP, fetch
from support.wire_client import MESSAGES, Link, frame

DAY = 86400
PASSWORD = "sesame"
WRONG_CODE, WRONG_CLASS_CODE = "3333-3333-3333", "333-3333"
TABLES = ("classes class_images class_codes class_devices class_scenes marks work work_replays "
          "occupied_work pieces").split()

ACTIONS = {name for name, message in MESSAGES.items() if message.section == "Class actions"}
FOR_ANYONE = {"ask_classes", "create_class", "forget_class", "lesson_scene"}
FOR_PUPILS = {"ask_class", "raise_hand", "class_say"}
ARGUMENTS = {"pupil": 1, "assignment": 1, "name": "Mallory", "names": "Mallory", "text": "Hi",
             "scenes": lesson(CLASSIC), "on": 1}


@pytest.fixture
def clocks(ferry):
    return SteppedClocks(ferry)


@pytest.fixture
def host(ferry, clocks):
    yield ManagedServer(ferry, *HTTP, "--password", PASSWORD, env=clocks.env)
    Link.drop_all()


@pytest.fixture
def teacher(ferry, host):
    """Zenobia has solved the first assignment and begun the second. Quentin has begun the first."""
    teacher = Teacher(host, "Kestrels", password=PASSWORD)
    teacher.pupils = add(teacher, "Zenobia", "Quentin")
    assign(teacher, CLASSIC, ferry.scene(id="unpublished", title="Unpublished"))
    teacher.playing = [attend(host, pupil["code"]).open(1) for pupil in teacher.pupils]
    teacher.playing[0].cross(BEST).open(2).cross(BEST[:1])
    teacher.playing[1].cross(BEST[:1])
    return teacher


def secrets_of(teacher, pupil):
    return [teacher.pupils[pupil][field] for field in ("name", "nickname", "code")]


def try_action(client, action):
    fields = {field.name: ARGUMENTS[field.name] for field in MESSAGES[action].fields
              if field.name in ARGUMENTS}
    return client.refusal(action, **fields)


def everything(teacher):
    marks = [(mark["pupil"], mark["attempts"]) for mark in teacher.request("ask_marks")]
    return teacher.request("ask_class"), marks, teacher.status


def assert_told_nothing(client, teacher):
    received = repr(client.all)
    for secret in secrets_of(teacher, 0) + [teacher.code]:
        assert secret not in received


def test_nobody_but_its_teachers_can_read_or_change_a_class(host, teacher):
    before = everything(teacher)
    classmate, stranger = teacher.playing[1], Attendee(host, password=PASSWORD)
    visitor = attend(host, teacher.class_code)
    for action in sorted(ACTIONS - FOR_ANYONE - FOR_PUPILS - {"enrol"}):
        assert try_action(classmate, action) == "not_teacher", action
    for outsider in stranger, visitor:
        for action in sorted(ACTIONS - FOR_ANYONE - {"enrol"}):
            assert try_action(outsider, action) == "not_in_class", action
        assert outsider.try_to_open(1, pupil=1) == "not_in_class"
        assert outsider.request("ask_classes") == []
    assert classmate.try_to_open(2, pupil=1) == "not_teacher"
    assert {mark["pupil"] for mark in classmate.rows("mark", "ask_class")} == {2}

    # Every id means something only in the sender's own class.
    rival = Teacher(host, "Kestrels", password=PASSWORD)
    assert rival.request("ask_class") + rival.request("ask_marks") + rival.request("ask_live") == []
    assert rival.try_to_open(1, pupil=1) == "no_such_assignment"
    for action in sorted(ACTIONS - FOR_ANYONE - {"delete_class"}) + ["delete_class"]:
        try_action(rival, action)
    assert everything(teacher) == before

    visitor.request("enrol", name="Zenobia ")
    for action in sorted(ACTIONS - FOR_ANYONE - {"enrol"}):
        assert try_action(visitor, action) == "not_in_class", action
    visitor.all = [{**message, "your_name": ""} for message in visitor.all]
    for client in classmate, stranger, visitor, rival:
        assert_told_nothing(client, teacher)


def test_a_class_is_in_no_list_leaderboard_or_log(ferry, host, teacher):
    stranger = Attendee(host, password=PASSWORD, key=teacher.playing[0].key)
    stranger.send(frame("list"), frame("ask_leaderboard", token=1, scene=CLASSIC),
                  frame("ask_bests", token=2), frame("ask_results", token=3))
    assert [stranger.next(name)["rows"] for name in ("leaderboard", "bests", "result_page")] == [
        b""] * 3
    assert not stranger.seen("listed_room") + stranger.seen("held_seat")
    assert json.loads(fetch(host.server, "/rooms")[2]) == host.admin("rooms") == []
    public = [repr(stranger.all), fetch(host.server, "/metrics")[2], repr(host.admin("players"))]
    teacher.request("delete_class")
    Link.drop_all()
    host.stop()
    for secret in (*secrets_of(teacher, 0), *secrets_of(teacher, 1), teacher.code, "Kestrels",
                   teacher.class_code, "unpublished", "class-game"):
        assert not [text for text in (*public, host.server.stderr) if secret in text], secret


def test_a_code_stands_in_for_the_password_in_its_class_alone(ferry, host, teacher):
    ferry.player(host, "Bob", "--password", PASSWORD)
    for code in teacher.class_code, teacher.pupils[0]["code"], teacher.code:
        client = attend(host, code)
        client.send(frame("list"))
        client.next("list_end")
        assert not client.seen("listed_room")
        for fields in {"room": "main"}, {"room": "new", "create": True}, {"alone": True}:
            assert client.try_to_open(0, **fields) == "not_allowed"
        for query in "ask_leaderboard", "ask_bests", "ask_replay", "ask_results", "delete_results":
            client.send(frame(query, token=99))
            assert client.next("declined", token=99)["reason"] == "not_allowed"
        assert client.refusal("create_class", name="Mine") == "not_allowed"
        assert Attendee(host, key=client.key, run=client.run).await_end() == ["wrong_password"]


def test_guessing_is_limited_without_locking_out_the_guessers_class(ferry):
    server = ferry.server(tick_rate=50)
    near, far = Teacher(server), Teacher(server, source="127.0.0.2")
    ann, bob = add(near, "Ann")[0], add(far, "Bob")[0]

    def guess(codes):
        with concurrent.futures.ThreadPoolExecutor(50) as pool:
            return sum(pool.map(lambda code: refusal_of_code(server, code), codes), [])

    def is_checked(code):
        client = Attendee(server, code)
        client.wait_until(lambda: client.seen("goodbye") + client.seen("class_status"), "a verdict")
        return [goodbye["reason"] for goodbye in client.seen("goodbye")] != ["rate_limited"]
    assert guess([WRONG_CODE, WRONG_CLASS_CODE] * 250) == ["wrong_code"] * 500
    # The limit refills meanwhile. Past it, even the right code of a class elsewhere tells nothing.
    assert any("rate_limited" in guess([WRONG_CODE] * 50) and not is_checked(far.class_code)
               for _ in range(20))
    assert attend(server, ann["code"]).status["role"] == PUPIL
    attend(server, near.class_code).request("enrol", name="Cy")
    assert attend(server, bob["code"], source="127.0.0.2").status["role"] == PUPIL
    Link.drop_all()


def rows_in(host):
    Link.drop_all()
    host.stop()
    with stored(host.ferry, host.data) as database:
        return {table: database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
                for table in TABLES}


def is_on_disk(host, secret):
    """PostgreSQL's files keep deleted rows for a while, so only its tables are searched."""
    if host.ferry.cluster:
        database = host.ferry.database_of(host.data)
        return any(secret.encode() in (value if isinstance(value, bytes) else str(value).encode())
                   for table in database.tables()
                   for row in database.query(f"SELECT * FROM {table}") for value in row)
    return any(secret.encode() in content for content in host.files().values())


def test_deleting_a_pupil_and_then_the_class_erases_their_data(host, teacher):
    assert all(is_on_disk(host, secret) for secret in secrets_of(teacher, 0))
    teacher.request("remove_pupil", pupil=1)
    assert teacher.playing[0].await_end() == ["signed_out"]
    assert not any(is_on_disk(host, secret) for secret in secrets_of(teacher, 0))
    assert [mark["pupil"] for mark in teacher.request("ask_marks")] == [2]
    assert teacher.playing[1].cross(BEST[1:2]).crossings() == 2

    teacher.request("delete_class")
    assert teacher.await_end() == teacher.playing[1].await_end() == ["signed_out"]
    for secret in (*secrets_of(teacher, 1), teacher.code, "Kestrels", "Unpublished"):
        assert not is_on_disk(host, secret)
    assert rows_in(host) == dict.fromkeys(TABLES, 0)


@pytest.mark.both_databases
def test_a_class_lasts_for_400_days_after_its_last_use(host, clocks, teacher):
    def pass_days(days):
        """Waits for the sweep, which is ahead of a later request in the database's queue."""
        Link.drop_all()
        host.stop()
        host.start()
        clocks.step(wall=1000 * DAY, uptime=days * DAY)
        Attendee(host, password=PASSWORD).request("ask_classes")
    for _ in range(2):
        pass_days(400)
        assert mark_of(attend(host, teacher.code), teacher.pupils[0])["solved"]
    assert attend(host, teacher.pupils[1]["code"]).open(1).crossings() == 1
    pass_days(402)
    assert refusal_of_code(host, teacher.code) == ["wrong_code"]
    assert rows_in(host) == dict.fromkeys(TABLES, 0)


@pytest.mark.sqlite_only
def test_a_backup_has_each_mark_that_a_pupil_was_told_of(ferry, host, teacher):
    backup, restored = ferry.new_path("backup"), ferry.new_path("data")
    host.admin("backup", backup)
    assert ferry.run("ferryctl", "admin", "--data", restored, "restore", backup).returncode == 0
    copy = ferry.server("--data", restored)
    again = attend(copy, teacher.code)
    assert mark_of(again, teacher.pupils[0]) == mark_of(teacher, teacher.pupils[0])
    assert again.fetch("ask_class_replay", pupil=1, assignment=1)
    assert attend(copy, teacher.pupils[0]["code"]).open(2).crossings() == 1


@pytest.mark.both_databases
def test_a_damaged_game_starts_again_and_a_damaged_mark_is_never_shown(host, teacher):
    rows_in(host)
    with stored(host.ferry, host.data) as database:
        database.execute("UPDATE pieces SET hash = hash + 1")
        database.execute("UPDATE marks SET hash = hash + 1 WHERE pupil = 1")
    host.start()
    quentin = attend(host, teacher.pupils[1]["code"]).open(1)
    assert quentin.crossings() == 0 and quentin.cross(BEST).seen("mark")[-1]["attempts"] == 2
    again = attend(host, teacher.code)
    assert "damaged" in again.answer_to(again.send_request("ask_marks"))["message"]


@pytest.mark.both_databases
def test_the_host_can_replace_a_lost_code_and_delete_a_class(host, teacher):
    listed, = host.admin("classes")
    assert matches(listed, {"id": 1, "name": "Kestrels", "pupils": 2, "unused_days": 0})
    code = host.admin("recode-class", "1")["teacher_code"]
    assert teacher.await_end() == ["signed_out"]
    assert mark_of(attend(host, code), teacher.pupils[0])["solved"]
    assert "No class has the id" in host.refusal("delete-class", "2")
    host.admin("delete-class", "1")
    assert teacher.playing[0].await_end() == ["signed_out"]
    assert rows_in(host) == dict.fromkeys(TABLES, 0)
    assert code not in host.server.stderr and "Kestrels" not in host.server.stderr
