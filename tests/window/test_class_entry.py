"""The window's ways into a class, for a teacher and for a pupil."""
import signal

from support.classes import PUPIL_CODE, add
from support.layout import offers, says
from support.live_class import LiveTeacher

SMALL = {"size": "800x600"}


def test_teaching_takes_three_clicks_and_hosting_again_opens_the_class(open_window, devices):
    window = open_window(env=devices.env, **SMALL)
    for target in "teach", "start teaching", "create class":
        window.click(target)
    window.until(says("My class"), screen="teacher")
    devices.send("close")
    window.until(says("cannot do homework"), dialog=True)
    window.click("confirm")
    assert window.wait() == 0

    window = open_window(profile=window.profile, **SMALL)
    for target in "teach", "start teaching":
        window.click(target)
    window.until(says("My class"), screen="teacher")
    for target in "leave class", "new class":
        window.click(target)
    window.type("my CLASS\n")
    window.until(says("You already have a class"))
    window.fill("class name", "4C\n")
    window.until(says("4C"), screen="teacher")
    for target in "leave class", "stop":
        window.click(target)
    window.until(says("cannot do homework"))
    for target in "stop hosting", "start teaching":
        window.click(target)
    report = window.until(offers("class 2"), screen="classes")
    assert {"4C", "My class"} <= set(report["texts"])


def test_a_teacher_who_may_make_no_class_is_told_why_and_can_give_a_code(ferry, open_window):
    data = ferry.new_path("data")
    server = ferry.server("--data", data)
    code = LiveTeacher(server).code
    server.signal(signal.SIGTERM)
    server.wait()
    server = ferry.server("--data", data, "--new-rooms", "host")
    window = open_window(**SMALL)
    for target in "teach", "other server":
        window.click(target)
    window.type(f"{server.address}\n")
    assert "new class" not in window.until(says("Only this server's host"))["targets"]
    window.click("have teacher code")
    window.type("3" * 20 + "\n")
    window.until(says("No class"), focus="class code")
    window.type(f"{code.lower()}\n")
    window.until(says("3B"), screen="teacher")


def test_a_pupil_joins_from_the_rooms_and_is_offered_the_class_again(ferry, open_window):
    server = ferry.server()
    teacher = LiveTeacher(server)
    window = open_window(server.address, **SMALL)
    window.fill("class code", "hello\n")
    window.until(says("That is not a code"), screen="rooms")
    window.fill("class code", f"{teacher.class_code}\n")
    window.until(focus="pupil name")
    window.type("Anm\n")
    window.click("sign out")
    window.fill("pupil name", "Ann\n")
    window.until(says("Hello, Ann. Waiting for your teacher"))
    ann, = teacher.request("approve")
    assert ann["code"] not in window.until(offers("my code"))["texts"]
    window.click("my code")
    window.until(says(ann["code"]))
    window.kill()

    window = open_window(server.address, profile=window.profile, **SMALL)
    window.click("class 1")
    window.until(says(ann["nickname"]), screen="pupil")
    for target in "sign out", "confirm":
        window.click(target)
    report = window.until(offers("class code"), screen="classes")
    assert "class 1" not in report["targets"] and not says("signed out")(report)


def test_a_code_stands_in_for_the_password_until_it_is_replaced(ferry, open_window):
    server = ferry.server("--password", "pw")
    teacher = LiveTeacher(server, password="pw")
    ann, = add(teacher, "Ann")
    window = open_window(f"http://{server.address}/c/{ann['code']}", **SMALL)
    window.until(says("Ann"), screen="pupil")
    ann_now, = teacher.request("replace_code", kind=PUPIL_CODE, pupil=ann["id"])
    report = window.until(says("signed out"), screen="start", focus="class code")
    assert not says(ann["code"])(report)
    window.type(f"{ann_now['code']}\n")
    window.until(says("Ann"), screen="pupil")

    window = open_window(f"http://{server.address}/c/{teacher.class_code}?name=Bob", **SMALL)
    window.until(says("Hello, Bob."))
