"""`ferryctl play --code`: a pupil in the terminal."""
import json

from support.class_commands import Desk
from support.classes import CLASSIC, Teacher, add, assign, mark_of
from support.programs import SOLUTION, cross, error_output

GOAT = "wolf-goat-cabbage"


def desk_and_teacher(ferry, *flags):
    """The teacher speaks the wire protocol, which is cheaper than a process for each step."""
    server = ferry.server(*flags)
    return Desk(ferry, server), Teacher(server)


def kinds(events):
    return [event["event"] for event in events]


def of_kind(events, kind):
    return [event for event in events if event["event"] == kind]


def test_piped_homework_is_all_played_and_marked_before_the_program_exits(ferry):
    desk, teacher = desk_and_teacher(ferry)
    ann, = add(teacher, "Ann")
    own = ferry.scene(id="ours", title="Our river")
    assign(teacher, CLASSIC, own, CLASSIC)
    code = ann["code"].lower().replace("-", " ")

    events = desk.play(code, [cross("far", 2), {"do": "restart"}, *SOLUTION[:4]])
    assert kinds(events)[:3] == ["state", "room", "assignment"] and "refused" not in kinds(events)
    assert [(mark["solved"], mark["losses"]) for mark in of_kind(events, "mark")] == [(False, 1)]

    # On another device the game goes on. The last move is answered before it has ended.
    ending = [{"do": "board", "role": "devil"}, {"do": "wait"}, {"do": "sail"}, {"do": "wait"},
              {"do": "land", "role": "devil"}, {"do": "wait"}, {"do": "land", "role": "devil"}]
    events = desk.play(code, SOLUTION[4:-1] + ending)
    assert events[0]["crossings"] == 4 and "refused" not in kinds(events)
    mark, = of_kind(events, "mark")
    assert events[events.index(mark) - 1]["status"] == "won"
    assert (mark["solved"], mark["cost"], mark["attempts"]) == (True, 11, 2)
    assert mark_of(teacher, ann)["solved"]

    for scene, number in (CLASSIC, 3), (own, 2), ("1", 1):
        assert desk.play(code, [], "--scene", scene)[2]["id"] == number
    assert "no open assignment" in error_output(ferry.play(desk.server, "--code", code,
                                                           "--scene", GOAT))

    events = desk.play(code, [{"do": "next"}, *SOLUTION, {"do": "next"}, *SOLUTION, {"do": "next"}])
    assert [event["id"] for event in of_kind(events, "assignment")] == [2, 3, 2]
    assert [mark["assignment"] for mark in of_kind(events, "mark")] == [3, 2]
    assert events[-1]["reason"] == "no_such_assignment"
    done = ferry.play(desk.server, stdin="look\n", env={"FERRY_CODE": code})
    assert (done.returncode, done.stdout) == (0, "You have no assignment left to solve.\n")
    assign(teacher, "daily-2027-01-15")
    assert desk.play(code, [], "--scene", "daily-2027-01-15")[2]["id"] == 4


def test_the_code_of_the_class_asks_to_join_and_plays_once_approved(ferry):
    desk, teacher = desk_and_teacher(ferry)
    assign(teacher, CLASSIC)
    device = "--profile", ferry.new_path("device")
    asked, = desk.play(teacher.class_code, SOLUTION, "--name", "Ann", *device)
    assert (asked["event"], asked["name"], asked["class"]) == ("waiting", "Ann", "3B")
    assert desk.play(teacher.class_code, [], *device) == [asked]

    ben, cy = (desk.start_pupil(teacher.class_code, "--name", name) for name in ("Ben", "Cy"))
    ben.send(cross("far", 0, 2))
    ben.event("waiting")
    teacher.request("remove_pupil", pupil=cy.event("waiting")["id"])
    assert cy.event("closed")["reason"] == "signed_out" and cy.wait() == 1
    codes = {pupil["name"]: pupil["code"] for pupil in teacher.request("approve")}
    assert list(codes) == ["Ann", "Ben"]
    assert ben.event("approved")["code"] == codes["Ben"]
    assert ben.answer() == {"event": "ok"} and ben.state()["crossings"] == 1

    link = f"http://{desk.server.address}/c/{teacher.class_code}"
    events = [json.loads(line) for line in ferry.run(
        "ferryctl", "play", link, "--json", *device,
        stdin="\n".join(map(json.dumps, SOLUTION))).stdout.splitlines()]
    assert kinds(events)[:2] == ["state", "room"] and of_kind(events, "mark")[0]["solved"]
    assert of_kind(events, "approved")[0]["code"] == codes["Ann"]


def test_a_pupil_follows_the_teacher_through_a_live_lesson(ferry):
    desk, teacher = desk_and_teacher(ferry)
    ann, ben = add(teacher, "Ann", "Ben")
    assign(teacher, CLASSIC, GOAT, seconds=600)
    bot = desk.start_pupil(ann["code"], "--stay")
    person = ferry.start("ferryctl", "play", desk.server.address, "--code", ben["code"], "--stay",
                         "--profile", ferry.new_path("pupil"))
    bot.event("idle")
    person.out.next_with("Wait for your teacher")
    assert bot.refusal(cross("far", 0, 2)) == bot.refusal("point", subject=1) == "not_in_room"
    person.write("help")
    person.out.next_with("raise hand")

    teacher.request("start_round", assignment=1)
    assert bot.event("round")["running"] and bot.event("assignment")["id"] == 1
    person.out.next_with("This is assignment 1")
    bot.do("raise_hand")
    person.write("raise hand")
    person.out.next_with("Your hand is raised")
    assert [row["hand"] for row in teacher.request("ask_live", assignment=1)] == [True, True]
    teacher.request("send_hint", pupil=ann["id"])
    assert bot.event("teacher_hint")["cost_left"] == 11
    teacher.request("send_hint", pupil=ben["id"], text="Who rows back?")
    person.out.next_with("A hint from your teacher: Who rows back?")

    teacher.request("pause_class", on=True)
    assert bot.event("pause")["paused"] and bot.refusal(cross("far", 0, 2)) == "paused"
    teacher.request("pause_class")
    assert not bot.event("pause")["paused"]
    bot.do(cross("far", 0, 2))
    teacher.request("show_work", pupil=ben["id"], assignment=1)
    bot.event("shown")
    teacher.request("show_work")
    assert bot.event("assignment")["id"] == 1 and bot.state()["crossings"] == 1

    teacher.request("start_round", assignment=2)
    assert bot.event("assignment")["scene"] == GOAT
    teacher.request("end_round")
    assert not bot.event("round", assignment=2, running=False)["seconds_left"]
    assert bot.event("idle")["unsolved"]
    bot.do("next", scene="2")
    teacher.request("withdraw", assignment=2, on=True)
    assert bot.event("notice")["name"] == "no_such_assignment"
    bot.do("assignments")
    bot.do("quit")
    assert bot.wait() == 0

    person.out.next_with("or type next")
    person.write("next")
    for move in SOLUTION:
        load = [f"{count} {role}" for role, count in move["load"].items() if count]
        person.write("cross " + " and ".join(load))
    person.out.next_with("Your mark is saved: solved in 11 crossings, with help, late.")


def test_codes_that_cannot_play_are_refused(ferry):
    desk, teacher = desk_and_teacher(ferry)
    for code, advice in ((teacher.code, "a teacher's code"), ("CCCC-CCCC-CCCC", "(wrong_code)"),
                         ("CCC", "has 3 characters")):
        assert advice in error_output(ferry.play(desk.server, "--code", code))
    # A code in the environment must not keep its owner out of rooms.
    in_room = ferry.play(desk.server, "--room", "hall", stdin="next\n",
                         env={"FERRY_CODE": teacher.class_code})
    assert '"hall"' in in_room.stdout and "has given --code" in in_room.stdout
