"""A teacher's room: who owns it, its switches, and its results."""
import csv
import io

import pytest

from support.disks import RestartableServer
from support.programs import SOLUTION
from support.races import DASH, SPRINT, start, table
from support.wire_client import Client, Link, frame


@pytest.fixture
def server(ferry):
    yield ferry.server(tick_rate=1000)
    Link.drop_all()


def teach(ferry, server, *flags):
    return ferry.player(server, "Teacher", "--mode", "race", "--spectate", "--practice", *flags)


def owners(player):
    return [person["name"] for person in player.who()["people"] if person["owner"]]


def test_the_teacher_owns_the_room_without_playing_and_keeps_it_while_away(ferry, server):
    flags = "--profile", ferry.new_path("profile"), "--scene", ferry.file(SPRINT)
    teacher = teach(ferry, server, *flags)
    assert teacher.room["allow"]["keep"] and teacher.first_state["name"] is None
    assert teacher.refusal("start") == "no_racers"
    ann = ferry.player(server, "Ann")
    assert owners(ann) == ["Teacher"]
    teacher.do("allow", hints=False)
    start(teacher, ann)
    assert teacher.refusal(DASH) == "spectator"
    assert teacher.end_input() == 0

    ann.event("left", name="Teacher")
    ann.do(DASH)
    assert owners(ann) == []
    assert [ann.refusal(verb) for verb in ("start", "results")] == ["not_owner"] * 2
    assert ann.end_input() == 0

    teacher = teach(ferry, server, *flags)
    assert owners(teacher) == ["Teacher"] and not teacher.room["allow"]["hints"]
    row, = teacher.ask("results")["results"]
    assert (row["name"], row["place"]) == ("Ann", 1)


def test_without_keep_someone_stands_in_until_the_maker_is_back(ferry):
    server, profile = RestartableServer(ferry), ("--profile", ferry.new_path("profile"))
    password = "--room-password", "sesame"
    teacher = teach(ferry, server, *profile, *password)
    ann = ferry.player(server, "Ann", *password)
    teacher.do("allow", keep=False)
    assert teacher.end_input() == 0
    assert ann.event("owner")["name"] == "Ann"
    assert ann.refusal("allow", keep=True) == "not_allowed"
    ann.do("lock")
    server.crash()
    assert owners(ferry.player(server, "Teacher", *profile)) == ["Teacher"]
    assert ann.refusal("unlock") == "not_owner"


@pytest.mark.parametrize("departure", ["leaves", "is killed"])
def test_a_teacher_who_returns_watches_until_they_ask_to_play(ferry, departure):
    server, profile = RestartableServer(ferry), ("--profile", ferry.new_path("profile"))
    teacher = teach(ferry, server, *profile, "--scene", ferry.file(SPRINT))
    ann = ferry.player(server, "Ann")
    if departure == "leaves":
        teacher.end_input()
        ann.event("left", name="Teacher")
    else:
        teacher.kill()
    server.crash()
    teacher = ferry.player(server, "Teacher", *profile)
    assert teacher.room["part"] == "spectator"
    ann.catch_up()
    start(teacher, ann)
    ann.do(DASH)
    assert table(teacher.event("race", phase="finished"), "place") == [("Ann", 1)]
    teacher.do("restart")
    teacher.do("play")
    teacher.end_input()
    assert ferry.player(server, "Teacher", *profile).room["part"] == "player"


def test_two_pupils_called_ann_keep_their_names_after_their_seats_have_expired(ferry):
    server = RestartableServer(ferry, "--seat-hold", 1)
    teacher = teach(ferry, server, "--scene", ferry.file(SPRINT))
    profiles = [("--profile", ferry.new_path("profile")) for _ in range(2)]
    first, second = (ferry.player(server, "Ann", *profile) for profile in profiles)
    start(teacher, first, second)
    second.do(DASH)
    teacher.do("finish")
    teacher.end_input()
    server.stop()
    first.kill()
    second.kill()
    server.start()
    ferry.player(server, "Bob")
    for _ in profiles:
        server.server.err.next_with("did not come back")
    assert ferry.player(server, "Ann").room["you"] == "Ann (3)"
    assert [ferry.player(server, "Ann", *profile).room["you"] for profile in profiles[::-1]] == [
        "Ann (2)", "Ann"]


def test_a_racer_who_returns_under_another_name_is_still_one_racer(ferry, server):
    teacher, profile = teach(ferry, server), ("--profile", ferry.new_path("profile"))
    ann = ferry.player(server, "Ann", *profile)
    start(teacher, ann)
    ann.do(SOLUTION[0])
    ann.kill()
    ferry.player(server, "Annie", *profile).do(SOLUTION[1])
    assert table(teacher.standings(), "moves") == [("Annie", 2)]
    assert [person["name"] for person in teacher.who()["people"]] == ["Teacher", "Annie"]


@pytest.mark.parametrize("switch, commands", [
    ("chat", [{"do": "say", "text": "psst"}]), ("hints", ["hint", "map"]),
    ("undo", ["undo", "redo"])])
def test_each_switch_forbids_its_own_commands(ferry, server, switch, commands):
    teacher, ann = teach(ferry, server), ferry.player(server, "Ann")
    start(teacher, ann)
    ann.do(SOLUTION[0])
    assert ann.refusal("allow", **{switch: False}) == "not_owner"
    teacher.do("allow", **{switch: False})
    assert not ann.event("allow", name=switch)["allow"][switch]
    assert [name for name, is_on in ann.who()["allow"].items() if not is_on] == [switch]
    assert {ann.refusal(command) for command in commands} == {"not_allowed"}
    assert not ann.state()["assisted"]
    teacher.do("say", text="The owner can always speak.")
    teacher.do("allow", **{switch: True})
    for command in commands:
        ann.ask(command)


def test_hidden_boards_are_not_sent_to_other_spectators(ferry, server):
    teacher = teach(ferry, server)
    ann, bob = ferry.player(server, "Ann"), ferry.player(server, "Bob")
    sam = ferry.player(server, "Sam", "--spectate")
    teacher.do("allow", boards=False)
    assert sam.event("state", status="hidden") and sam.event("board", game=1, status="hidden")
    late, wire = ferry.player(server, "Late", "--spectate"), Client(server).secure().login("Wyn")
    wire.join(spectate=True)
    assert late.first_state == {"event": "state", "status": "hidden",
                                "message": "The room's owner has hidden the boards."}
    assert "The room's owner has hidden the boards." in ferry.text_player(
        server, "Rae", "--spectate").out.all

    start(teacher, ann, bob)
    ann.do(SOLUTION[0])
    bob.do(SOLUTION[0])
    assert teacher.event("board", name="Bob", boat="far")
    assert sam.state() == late.first_state
    assert [sam.refusal("follow", name="Bob"), sam.refusal("map")] == ["not_allowed"] * 2
    assert table(sam.standings(), "moves") == [("Ann", 1), ("Bob", 1)]
    assert wire.ask(frame("look"), epoch=1) == ""
    assert not wire.seen("state")
    assert [deed["action"] for deed in wire.seen("did")] == [frame("start")]

    teacher.do("allow", boards=True)
    assert late.event("state", name="Ann", boat="far")
    assert late.event("board", name="Bob", boat="far")


def test_the_results_of_all_rounds_are_saved_with_names_as_text(ferry, server):
    names = ["=1+1", "007", 'a,"b"', "Zoë", "@x", "-3", "May 5"]
    teacher = teach(ferry, server, "--scene", ferry.file(SPRINT))
    pupils = [ferry.player(server, name) for name in names]
    start(teacher, *pupils)
    for pupil in reversed(pupils):
        pupil.do(DASH)
    teacher.do("change_scene", scene="wolf-goat-cabbage")
    start(teacher, pupils[0])
    pupils[0].do("cross", **pupils[0].ask("hint")["move"])
    teacher.do("finish")

    file = ferry.new_path("results")
    assert teacher.refusal("results", file=str(file / "nowhere.csv")) == "system"
    results = teacher.ask("results", file=str(file))["results"]
    assert [row["name"] for row in results] == names[::-1] + names
    rows = list(csv.DictReader(io.StringIO(file.read_bytes().decode("utf-8-sig"))))
    assert [row["name"] for row in rows[7:]] == [
        "'=1+1", "'007", 'a,"b"', "Zoë", "'@x", "'-3", "'May 5"]
    assert [(row["round"], row["scene"], row["place"]) for row in rows] == [
        *(("1", "sprint", str(place)) for place in range(1, 8)),
        *[("2", "wolf-goat-cabbage", "")] * 7]
    assert float(rows[0]["seconds"]) == results[0]["ticks"] / 50
    assert [row["assisted"] for row in rows].count("yes") == 1
    assert (rows[7]["outcome"], rows[7]["moves"], rows[7]["assisted"]) == ("unfinished", "1", "yes")


def test_a_class_can_be_run_in_plain_words(ferry, server):
    teacher = ferry.text_player(server, "Teacher", "--mode", "race", "--spectate",
                                "--scene", ferry.file(SPRINT))
    ann, _ = ferry.player(server, "Ann Lee"), ferry.player(server, "Bob")
    teacher.out.next_with("Bob joined.")
    file = ferry.new_path("results")

    def reply(typed, lines=1):
        teacher.write(typed)
        return " ".join(teacher.out.next() for _ in range(lines))
    assert reply("allow chat and hints off, undo on", 2) == "Chat is off. Hints are off."
    assert reply("allow chat off") == "That changed nothing."
    assert reply("teams 2") == "Team 1: Ann Lee, Bob."
    assert reply("team ann lee 2") == "Team 2: Ann Lee."
    assert reply("team Zed 2").startswith('Refused: Found "Zed", expected the name of someone')
    assert reply("start", 3) == ("You started the race. Round 1 is about to begin. "
                                 "Round 1 is on. Go!")
    ann.do("wait", phase="running")
    ann.do(DASH)
    teacher.out.next_with("Team 2 is 1st")
    assert reply("finish", 2).endswith(" at a cost of 1. Type rematch for another round.")
    assert reply("results", 3).endswith(" With Bob, Team 1 got 0% of the way.")
    assert reply(f"results {file}") == f"The results are saved as {file}."
    assert len(file.read_text().splitlines()) == 3


def test_an_accidental_restart_does_not_end_a_round(ferry, server):
    teacher, ann = teach(ferry, server), ferry.player(server, "Ann")
    start(teacher, ann)
    assert teacher.refusal("restart") == "under_way"
    ann.do(SOLUTION[0])
    teacher.do("finish")
    teacher.do("restart")
    assert teacher.standings()["phase"] == "gathering"


def test_the_owner_is_told_which_teams_are_too_small(ferry, server):
    teacher = ferry.text_player(server, "Teacher", "--mode", "race", "--spectate",
                                "--scene", "after-you")
    assert ("Type start to begin the race. This level takes 2 players, so first type teams 2."
            in teacher.out.all)
    for name in ("Ann", "Bob", "Cy"):
        ferry.player(server, name)
    teacher.out.next_with("Cy joined.")
    teacher.write("teams 2")
    assert teacher.out.next_with("Team 1:") == (
        "Team 1: Ann, Bob. Team 2: Cy. This level takes teams of 2. Short of players: Team 2.")
    teacher.write("teams 3")
    assert teacher.out.next_with("Team 1:") == "Team 1: Ann, Bob, Cy."


def test_an_export_respects_what_is_at_its_path(ferry, server):
    teacher = teach(ferry, server)
    shared, link = ferry.file(b"old"), ferry.new_path("link")
    shared.chmod(0o664)
    link.symlink_to(shared)
    for path in (shared, link):
        shared.write_text("old")
        teacher.ask("results", file=str(path))
        assert shared.read_text("utf-8-sig").startswith("round,scene,name,")
        assert link.is_symlink() and shared.stat().st_mode & 0o777 == 0o664
    for path, cause in ((ferry.folder, "directory"), (ferry.folder / "no/x.csv", "no such file")):
        teacher.send("results", file=str(path))
        message = teacher.answer()["message"]
        assert str(path) in message and cause in message
