"""Joining a class, its roster and its codes."""
import math
import re

import pytest

from support.classes import (BEST, CLASS_CODE, CLASSIC, OFF, PUPIL, PUPIL_CODE, TEACHER,
                             TEACHER_CODE, VISITOR, WAITING, Attendee, Teacher, add, ask_to_join,
                             assign, attend, lesson, mark_of, refusal_of_code)
from support.programs import matches
from support.wire_client import Link, new_key


@pytest.fixture
def server(ferry):
    yield ferry.server()
    Link.drop_all()


@pytest.fixture
def teacher(server):
    return Teacher(server)


def roster(teacher):
    return [(row["name"], row["waiting"]) for row in teacher.rows("pupil", "ask_class")]


def test_codes_are_long_enough_and_easy_to_read(server, teacher):
    pupils = add(teacher, *(f"Pupil {number}" for number in range(200)))
    alphabet = set("".join(pupil["code"] for pupil in pupils)) - {"-"}
    assert not alphabet & set("01258ABEILOSUVZ")

    def bits(code):
        return len(code.replace("-", "")) * math.log2(len(alphabet))
    assert bits(teacher.code) >= 80 and bits(pupils[0]["code"]) >= 50
    assert re.fullmatch(r"\w{3}-\w{4}", teacher.class_code)
    assert len({pupil["nickname"] for pupil in pupils}) == 200
    code = pupils[0]["code"]
    wide = "".join(chr(ord(character) + 0xFEE0) for character in code)
    for typed in (code.lower(), f" {code.replace('-', '  ')}\n", code.replace("-", "–"), wide):
        assert attend(server, typed).status["your_name"] == "Pupil 0"
    for typed in (code[:-1], "O" + code[1:], b"\xff" * 12):
        assert refusal_of_code(server, typed) == ["wrong_code"]


def test_a_pasted_column_gives_each_name_once_and_tells_namesakes_apart(teacher):
    teacher.request("add_pupils", names="\ufeffAnn\r\n\r\n Bob\tLee \rann\n \t\nАnn\n")
    assert [name for name, _ in roster(teacher)] == ["Ann", "Bob Lee", "ann (2)", "Аnn (3)"]
    declined = teacher.answer_to(teacher.send_request("add_pupils", names="Cy\n\n" + "x" * 33))
    assert "Name number 3" in declined["message"]
    assert teacher.refusal("add_pupils", names="\n") == "bad_name"
    assert teacher.refusal("rename_pupil", pupil=2, name="ANN") == "bad_name"
    assert len(roster(teacher)) == 4


def test_names_lose_only_the_quotes_that_a_spreadsheet_put_round_them(teacher):
    lines = ['"Lee, Ann"', '"Robert ""Bob"" Ash"', '""', '"Cy" or "Si"', 'Dee "D"', '"Ed""']
    teacher.request("add_pupils", names="\r\n".join(lines))
    assert [name for name, _ in roster(teacher)] == ["Lee, Ann", 'Robert "Bob" Ash', *lines[3:]]


def test_the_classs_code_only_asks(server, teacher):
    assign(teacher, CLASSIC)
    key = new_key()
    ann = ask_to_join(server, teacher, "Ann", key=key)
    twin, rude = ask_to_join(server, teacher, "Ann"), ask_to_join(server, teacher, "Poo")
    assert ann.status["role"] == WAITING and ann.try_to_open(1) == "not_in_class"
    assert ask_to_join(server, teacher, "ANN", key=key).status["you"] == ann.status["you"]
    teacher.request("remove_pupil", pupil=rude.status["you"])
    assert rude.await_end() == ["signed_out"]
    teacher.request("approve")
    assert roster(teacher) == [("Ann", 0), ("Ann (2)", 0)]
    assert twin.await_status(role=PUPIL)["your_code"] != ann.await_status(role=PUPIL)["your_code"]
    ann.open(1)

    teacher.request("configure_class", joining=OFF)
    again = attend(server, teacher.class_code, key=key)
    assert matches(again.status, {"role": VISITOR, "your_name": "Ann"})
    assert again.refusal("enrol", name="Bob") == "joining_closed"
    again.request("enrol")
    assert again.status["your_code"] == ann.status["your_code"]


def test_a_request_can_be_approved_as_a_pupil_who_is_listed(server, teacher):
    ann, = add(teacher, "Ann Lee")
    annie = ask_to_join(server, teacher, "Annie")
    teacher.request("approve", pupil=annie.status["you"], same_as=ann["id"])
    assert annie.await_status(role=PUPIL)["your_code"] == ann["code"]
    assert roster(teacher) == [("Ann Lee", 0)]


def test_a_key_lists_its_classes_until_it_forgets_them(server, teacher):
    ann, = add(teacher, "Ann")
    key = attend(server, ann["code"]).key
    lobby = Attendee(server, key=key)
    listed, = lobby.request("ask_classes")
    assert matches(listed, {"name": "3B", "your_name": "Ann", "your_code": ann["code"],
                            "class_code": ""})
    lobby.request("forget_class", code=teacher.class_code)
    assert lobby.request("ask_classes") == [] and roster(teacher) == [("Ann", 0)]
    assert Attendee(server, key=teacher.key).refusal("create_class", name="3b") == "class_exists"


def test_replacing_a_code_signs_out_its_devices_and_keeps_the_marks(server, teacher):
    assign(teacher, CLASSIC)
    ann, bob = add(teacher, "Ann", "Bob")
    old, classmate = attend(server, ann["code"]).open(1).cross(BEST), attend(server, bob["code"])
    colleague, waiting = attend(server, teacher.code), ask_to_join(server, teacher, "Cy")

    new, = teacher.request("replace_code", kind=PUPIL_CODE, pupil=ann["id"])
    listed, = teacher.request("replace_code", kind=TEACHER_CODE)
    teacher.request("replace_code", kind=CLASS_CODE)
    codes = ann["code"], teacher.code, teacher.class_code
    for device, code in zip((old, colleague, waiting), codes):
        assert device.await_end() == ["signed_out"]
        assert refusal_of_code(server, code, key=device.key) == ["wrong_code"]
        assert Attendee(server, key=device.key).request("ask_classes") == []
    assert attend(server, new["code"]).rows("mark", "ask_class") == [mark_of(teacher, ann)]
    assert attend(server, listed["your_code"]).status["role"] == TEACHER
    assert teacher.status["class_code"] not in ("", classmate.open(1).status["class_code"])


def test_input_past_a_limit_is_refused_whole(server, teacher):
    names = [f"Pupil {number}" for number in range(401)]
    assert teacher.refusal("add_pupils", names="\n".join(names)) == "class_full"
    assert len(add(teacher, *names[:400])) == 400
    ask_to_join(server, teacher, "One more")
    assert teacher.refusal("approve") == "class_full"
    assert teacher.refusal("assign", scenes=lesson(*[CLASSIC] * 1001)) == "class_full"
    assert len(assign(teacher, *[CLASSIC] * 1000)) == 1000
    assert teacher.refusal("assign", scenes=lesson(CLASSIC)) == "class_full"


def test_full_storage_refuses_new_lessons_but_not_the_work_that_was_assigned(ferry):
    server = ferry.server("--max-stored", "1")
    # With one seat, the search for its best cost is over at once.
    teacher, large = Teacher(server), lesson(ferry.large_scene(boat={"seats": 1}))
    ann, = add(teacher, "Ann")
    assign(teacher, CLASSIC)
    refusals = [teacher.refusal("assign", scenes=large) for _ in range(8)]
    assert refusals == [""] * 6 + ["too_many_classes"] * 2  # at 2 MiB
    assert Attendee(server).refusal("create_class", name="4C") == "too_many_classes"
    assert Attendee(server, source="127.0.0.2").refusal("create_class", name="4C") == ""
    attend(server, ann["code"]).open(1).cross(BEST)
    assert mark_of(teacher, ann)["solved"]
    Link.drop_all()
