"""A class's games in the window: a pupil's own, and those that are watched."""
from support.classes import ON, add, assign, mark_of
from support.classic import at_rest, win_sprint
from support.layout import offers, says
from support.live_class import LivePupil, LiveTeacher
from support.races import SPRINT

SMALL = {"size": "800x600"}


def enter(open_window, server, code):
    return open_window(f"http://{server.address}/c/{code}", **SMALL)


def test_a_pupil_does_homework_with_the_help_that_the_class_allows(ferry, open_window):
    server = ferry.server()
    teacher = LiveTeacher(server)
    ann, = add(teacher, "Ann")
    assign(teacher, ferry.file(SPRINT), "wolf-goat-cabbage", due=1)
    window = enter(open_window, server, ann["code"])
    window.click("play next")
    win_sprint(window)
    window.until(says("Your mark is saved: 1 crossing · late."))
    assert mark_of(teacher, ann)["solved"]
    window.click("next")
    report = at_rest(window, scene="wolf-goat-cabbage")
    assert {"hand", "undo"} <= set(report["targets"]) and "hint" not in report["targets"]
    window.click("menu")
    assert set(window.until(offers("leave"), dialog=True)["targets"]).isdisjoint(
        {"scenes", "pause", "show", "map", "invite", "part", "room", "records"})
    window.click("restart")

    window.click("hand")
    window.until(lambda report: teacher.request("ask_live")[0]["hand"])
    teacher.request("send_hint", pupil=ann["id"], text="Mind the goat.")
    window.until(says("Mind the goat."))
    window.click("dismiss")
    teacher.request("send_hint", pupil=ann["id"])
    window.until(says("A hint from your teacher: Send the farmer and the goat"))
    window.click("follow hint")
    at_rest(window, crossings=1)
    teacher.request("configure_class", hints=ON, chat=ON)
    window.until(offers("hint"))
    teacher.request("pause_class", on=True)
    window.until(says("Paused by your teacher"), status="paused")
    teacher.request("pause_class", on=False)

    elsewhere = LivePupil(server, ann).open(2)
    window.until(says("open on another device"), screen="pupil")
    window.click("open chat")
    window.type("Hello\n")
    assert elsewhere.next("chat")["text"] == "Hello"
    for target in "close", "assignment 2":
        window.click(target)
    at_rest(window, crossings=1)
    window.choose_in_menu("leave")
    window.until(says("Solved · 1 crossing"), screen="pupil")
    assert not (window.profile / "progress.json").exists()


def test_a_pupil_follows_the_teacher_through_a_round_a_board_and_a_replay(ferry, open_window):
    server = ferry.server(tick_rate=100)
    teacher = LiveTeacher(server)
    ann, bob = add(teacher, "Ann", "Bob")
    assign(teacher, ferry.file(SPRINT), "wolf-goat-cabbage", seconds=600)
    window = enter(open_window, server, ann["code"])
    window.until(says("Nothing to play yet"))
    teacher.request("start_round", assignment=1)
    window.until(says("Round"), screen="game")
    LivePupil(server, bob).open(1).cross([(0, 1)])

    teacher.request("show_work", pupil=bob["id"], assignment=1)
    report = window.until(says(f"{bob['nickname']}'s board"), crossings=1)
    assert not says("Bob")(report) and "hand" not in report["targets"]
    teacher.request("show_work")
    window.until(offers("hand"), crossings=0)
    win_sprint(window)
    window.until(says("100 points"))
    teacher.request("start_round", assignment=2)
    window.until(offers("hand"), scene="wolf-goat-cabbage")
    teacher.request("end_round")
    window.until(says("The round is over."), screen="pupil")
    window.until(says("Ann · 100 points"))

    teacher.request("show_work", pupil=ann["id"], assignment=1, replay=True)
    window.until(says("Your teacher is showing this."), screen="replay")
    teacher.request("show_work")
    window.until(screen="pupil")
    teacher.request("show_work", pupil=ann["id"], assignment=1, replay=True)
    window.click("close")
    window.until(screen="pupil")
    teacher.request("pause_class", on=True)
    window.until(says("Paused by your teacher"), screen="pupil")


def test_a_teacher_who_watches_can_hint_and_show_the_board_or_its_replay(ferry, open_window):
    server = ferry.server()
    teacher = LiveTeacher(server)
    pupil, = add(teacher, "Ann")
    assign(teacher, "wolf-goat-cabbage")
    ann = LivePupil(server, pupil).open(1).cross([(1, 0, 1, 0)])
    window = enter(open_window, server, teacher.code)
    for target in "tab live", "tile 1", "watch pupil":
        window.click(target)
    assert not says("Ann")(window.until(says(f"{ann.nickname}'s board"), screen="game"))
    window.click("send hint")
    window.type("Go back alone.\n")
    ann.next("notice", message="Go back alone.")
    window.until(dialog=False)
    for target in "send hint", "send best move":
        window.click(target)
    ann.next("advice")
    window.until(dialog=False)

    window.click("show to class")
    window.until(says("Stop showing"))
    ann.await_status(shown_pupil=1, shown_replay=False)
    window.click("back to class")
    ann.await_status(shown_pupil=0)
    for target in "tab marks", "mark 1 1", "show to class":
        window.click(target)
    window.until(says("Stop showing"), screen="replay")
    ann.await_status(shown_pupil=1, shown_replay=True)
    window.click("close")
    ann.await_status(shown_pupil=0)
