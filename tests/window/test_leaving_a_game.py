"""The window asks before it throws an unfinished game away, and only then."""
import json
import os
import select

import pytest

from support.process import TIMEOUT
from support.programs import SOLUTION

SMALL = {"size": "800x600"}
HAS_ERRORS = "You are playing its last good version."
LOST = "This game is not finished, and will be lost."


def cross_once(window):
    window.until(screen="game", gliding=False)
    window.click("figure 4")
    window.until(lambda report: report["aboard"] and not report["busy"])
    window.click("go")
    window.until(crossings=1, busy=False)


def cancel(window, question):
    window.until(lambda report: question in report["texts"])
    window.click("close")
    return window.until(dialog=False)


def test_changing_the_scene_asks_once_a_crossing_has_been_made(open_window):
    window = open_window("--scene", "priests-and-devils", "--practice", **SMALL)
    cross_once(window)
    window.choose_scene("wolf-goat-cabbage")
    assert cancel(window, LOST)["crossings"] == 1
    window.choose_scene("wolf-goat-cabbage")
    window.click("confirm")
    window.until(scene="wolf-goat-cabbage", status="playing")
    window.choose_scene("paperweights")
    window.until(scene="paperweights")


def test_leaving_quitting_closing_and_dropping_a_file_ask_in_a_solo_game(
        ferry, open_window, devices):
    window = open_window("--scene", "priests-and-devils", "--practice", env=devices.env, **SMALL)
    cross_once(window)
    window.choose_in_menu("leave")
    cancel(window, LOST)
    window.press("Escape")
    window.click("quit")
    cancel(window, LOST)
    devices.send(f"drop {ferry.scene(id='mine')}")
    cancel(window, LOST)
    devices.send("close")
    cancel(window, LOST)
    window.until(scene="priests-and-devils", crossings=1, status="playing")
    devices.send("close", "close")
    assert window.wait() == 0


def begin_the_first_puzzle(open_window):
    window = open_window(**SMALL)
    window.click("play here")
    window.until(screen="game", gliding=False)
    for figure in (0, 2):
        window.click(f"figure {figure}")
        window.until(lambda report, figure=figure: report["figures"][figure] == "aboard",
                     busy=False)
    window.click("go")
    window.until(crossings=1, busy=False, status="playing")
    return window


@pytest.mark.parametrize("way_out", ["leave", "quit", "crash"])
def test_continue_goes_on_from_the_last_move(open_window, way_out):
    window = begin_the_first_puzzle(open_window)
    if way_out == "crash":
        server, = window.own_servers()
        with open(os.pidfd_open(server)) as has_exited:
            window.kill()
            assert select.select([has_exited], [], [], TIMEOUT)[0]
    else:
        window.choose_in_menu(way_out)
    if way_out != "leave":
        window.wait()
        window = open_window(profile=window.profile, **SMALL)
    window.until(lambda report: "Continue" in report["texts"], screen="start")
    window.click("play here")
    window.until(scene="wolf-goat-cabbage", crossings=1, status="playing")
    window.press("u")
    window.until(crossings=0)


def test_other_solo_games_leave_the_waiting_one_alone(ferry, open_window):
    window = begin_the_first_puzzle(open_window)
    second = open_window(profile=window.profile, **SMALL)
    second.click("classic")
    cross_once(second)
    second.choose_in_menu("quit")
    second.shows(LOST)
    second.click("confirm")
    window.choose_in_menu("quit")
    assert window.wait() == second.wait() == 0
    ferry.run("ferryctl", "play", "--local", "--profile", window.profile)
    linked = open_window(f"http://{ferry.server().address}/s/island-stop", profile=window.profile,
                         **SMALL)
    linked.until(scene="island-stop")
    linked.choose_in_menu("quit")
    assert linked.wait() == 0
    flagged = open_window("--scene", "market-day", profile=window.profile, **SMALL)
    flagged.until(scene="market-day", dialog=False)
    flagged.choose_in_menu("leave")

    flagged.until(lambda report: {"Continue", "Wolf, Goat and Cabbage"} <= set(report["texts"]))
    flagged.click("classic")
    assert cancel(flagged, LOST)["crossings"] == 1
    flagged.until(scene="wolf-goat-cabbage")


def test_a_restart_asks_only_if_it_cannot_be_undone(ferry, open_window):
    server = ferry.server()
    ann = ferry.player(server, "Ann", "--practice")
    window = open_window(server.address, "--room", "main", "--name", "Bob", **SMALL)
    window.until(screen="game")
    ann.catch_up()
    ann.do("allow", undo=False)
    ann.do("hand_over", name="Bob")
    ann.move(SOLUTION[0])
    window.until(crossings=1)
    window.press("r")
    cancel(window, LOST)
    window.press("r")
    window.click("confirm")
    window.until(crossings=0)

    window.choose_in_menu("room")
    window.click("allow undo")
    ann.out.next(lambda event: event["event"] == "allow" and event["allow"]["undo"])
    window.click("close")
    ann.move(SOLUTION[0])
    window.until(crossings=1, dialog=False)
    window.press("r")
    window.until(crossings=0)


def test_a_steered_game_asks_after_half_a_minute_and_its_clock_runs(ferry, open_window):
    server = ferry.server()
    window = open_window(server.address, "--room", "main", "--scene", "paperweights", **SMALL)
    window.until(lambda report: "0:00" in report["texts"])
    window.press("Down")
    window.until(lambda report: any(len(text) == 4 and "0:31" <= text <= "9:59" and text[1] == ":"
                                    for text in report["texts"]))
    window.press("r")
    cancel(window, LOST)
    # A shared server keeps the game, so leaving loses nothing.
    window.choose_in_menu("leave")
    window.until(screen="rooms")


@pytest.fixture
def teacher_in_a_round(ferry, open_window):
    scene = ferry.scene()
    server = ferry.server()
    teacher = open_window(server.address, "--room", "main", "--mode", "race", "--spectate",
                          "--scene", scene, "--practice", **SMALL)
    teacher.until(screen="game")
    teacher.pupil, teacher.file = ferry.player(server, "Ann"), scene
    teacher.shows("Ann")
    teacher.click("start")
    teacher.pupil.event("race", phase="running")
    teacher.pupil.move(SOLUTION[0])
    teacher.until(crossings=1)
    return teacher


def test_changing_the_scene_in_a_round_asks(teacher_in_a_round):
    teacher = teacher_in_a_round
    teacher.choose_scene("wolf-goat-cabbage")
    cancel(teacher, "This round will end for everyone, and cannot go on later.")
    teacher.pupil.move(SOLUTION[1])
    teacher.choose_scene("wolf-goat-cabbage")
    teacher.click("confirm")
    teacher.until(scene="wolf-goat-cabbage")


def test_a_saved_scene_file_waits_for_the_end_of_the_round(teacher_in_a_round):
    teacher = teacher_in_a_round
    edited = json.dumps({**json.loads(teacher.file.read_text()), "id": "edited"})
    # The error goes away when the window has read the edit.
    for content in ("{", edited):
        teacher.file.write_text(content)
        teacher.until(lambda report: (HAS_ERRORS in report["texts"]) == (content == "{"))
    for move in SOLUTION[1:]:
        teacher.pupil.move(move)
    teacher.until(scene="edited")


def test_quitting_as_the_host_says_what_happens_and_the_room_comes_back(ferry, open_window):
    def host():
        window = open_window("--name", "Ann", profile=ferry.folder / "profile", **SMALL)
        window.click("host")
        window.click("start hosting")
        return window
    first = host()
    cross_once(first)
    first.press("Escape")
    first.click("quit")
    first.shows("The rooms come back when you host again.")
    first.click("confirm")
    assert first.wait() == 0
    host().until(screen="game", crossings=1)
