"""Races in the window, with rivals in ferryctl."""
import csv

from support.programs import SOLUTION, cross
from support.progress import FIRST, solve_by_clicks
from support.races import DASH, SPRINT, racers, start

SMALL = {"size": "800x600"}


def showing(window, *texts):
    return window.until(lambda report: set(texts) <= set(report["texts"]))


def is_paused(report):
    return any(text.startswith("Paused") for text in report["texts"])


def boards(report):
    return [target for target in report["targets"] if target.startswith("copy ")]


def test_a_teacher_makes_a_race_watches_it_and_exports_it(ferry, open_window):
    server = ferry.server()
    (ferry.folder / "Documents").mkdir()
    window = open_window(server.address, "--name", "Ms Hill", **SMALL)
    for target in ("new room", "previous scene", "previous scene", "race", "only watch", "practice",
                   "create"):
        window.click(target)
    window.shows("has no goal, so it cannot be raced.")
    for target, title in [("previous scene", "Castle Siege"), ("next scene", "Wolf, Goat"),
                          ("next scene", "Priests and Devils")]:
        window.click(target)
        window.shows(title)
    window.click("create")
    window.until(screen="game")
    ann, bo, cy = (ferry.player(server, name) for name in ("Ann", "Bo", "Cy"))
    showing(window, "3 racing and 1 watching in main.")

    window.click("race options")
    window.click("deal")
    cy.event("team", message="You are in team 2.")
    showing(window, "1", "2")
    window.click("racer Bo")
    showing(window, "Team 1")
    window.press("Right")
    bo.event("team", message="You are in team 2.")
    window.press("F6")
    showing(window, "Room settings")
    window.click("export")
    window.shows("There are no results until a round has begun.")
    window.click("allow chat")
    ann.event("allow", name="chat")
    assert ann.refusal("say", text="Psst") == "not_allowed"
    window.press("Escape", "k")
    assert boards(window.until(boards)) == ["copy 0", "copy 1"]

    bo.do({"do": "cross", "to": "far", "load": {"priest": 2}})
    showing(window, "lost")
    window.click("copy 1")
    assert not boards(showing(window, "Team 2 · lost"))
    assert not any("Bo sent" in text for text in window.until()["texts"])
    window.press("period")
    window.until(lambda report: "Team 1 · 0%" in report["texts"], status="playing", crossings=0)
    window.press("j")
    window.until(boards)
    for move in SOLUTION:
        ann.do(move)
    showing(window, "1 of 2 racing")
    window.click("finish")
    window.click("confirm")
    showing(window, "Round 1 is over", "1 of 2 finished.", "1st", "Rematch")

    window.click("export")
    window.shows("Saved as")
    first, = (ferry.folder / "Documents").iterdir()
    showing(window, f"Saved as {first}", "Room settings")
    rows = csv.DictReader(first.read_text("utf-8-sig").splitlines())
    assert [(row["name"], row["team"], row["outcome"]) for row in rows] == [
        ("Ann", "1", "won"), ("Bo", "2", "lost"), ("Cy", "2", "lost")]
    first.write_text("marked")
    window.click("export")
    showing(window, f"Saved as {first.with_stem(first.stem + '-2')}")
    assert first.read_text() == "marked"

    window.press("Escape", "k")
    cy.event("race", phase="running", round=2)
    showing(window, "2 of 2 racing")
    window.press("r", "F7")
    showing(window, "End this round?", "Still racing: 2. They will not be able to finish.")
    window.press("Escape")
    window.until(lambda report: "confirm" not in report["targets"])
    assert cy.standings()["phase"] == "running"
    window.press("F7", "y")
    showing(window, "Round 2 is over")
    window.press("r")
    showing(window, "Line-up for round 3")


def test_a_latecomer_waits_and_then_races_with_their_own_row_in_sight(ferry, open_window):
    server = ferry.server(tick_rate=200)
    teacher = ferry.player(server, "Ms Hill", "--mode", "race", "--spectate", "--practice")
    for number in range(7):
        ferry.player(server, f"Rival {number}")
    teacher.do("allow", boards=False, chat=False)
    teacher.do("start")
    teacher.do("wait", phase="running")
    window = open_window(server.address, "--name", "Zoe", size="1024x640")
    window.shows("Race · 7 playing")
    window.click("play main")
    assert not boards(showing(window, "You will race in the next round.", "Rival 6",
                              "The room's owner has hidden the games."))
    assert not any("Only the room's owner" in text for text in window.until()["texts"])

    teacher.do("finish")
    showing(window, "Waiting for Ms Hill to start a rematch.")
    teacher.send("start")
    teacher.send("pause")
    assert {"3", "2", "1"} & set(window.until(is_paused)["texts"])
    teacher.send("resume")
    report = showing(window, "8 of 8 racing", "Zoe")
    assert "Rival 2" in report["texts"] and "Rival 3" not in report["texts"]
    assert not is_paused(report)
    window.click("standings")
    showing(window, "Rival 3", "Rival 6", "Zoe")
    window.click("standings")

    window.press("1")
    window.until(aboard={"priest": 1}, busy=False)
    window.press("g")
    showing(window, "lost", "The race goes on, so you can try again. Undo counts as help.")
    window.press("r")
    window.until(lambda report: "lost" not in report["texts"], status="playing", crossings=0)

    window.choose_in_menu("part")
    showing(window, "Give up this round?", "8 of 8 racing")
    window.click("confirm")
    showing(window, "7 of 8 racing")


def test_the_mouse_looks_about_only_while_a_round_is_on(open_window):
    window = open_window("--scene", "doorstep", "--mode", "race", **SMALL)
    assert not showing(window, "Line-up for round 1")["locked"]
    window.click("start")
    window.until(locked=True, status="playing")
    window.press("F7", "y")
    window.until(lambda report: "Nobody finished." in report["texts"], locked=False)


def test_the_lineup_says_which_teams_are_too_small(ferry, open_window):
    server = ferry.server()
    window = open_window(server.address, "--room", "main", "--scene", "after-you", "--mode", "race",
                         "--name", "Zoe", **SMALL)
    showing(window, "This level takes teams of 2. Short of players: Zoe.")
    ferry.player(server, "Ann")
    showing(window, "This level takes teams of 2. Short of players: Zoe and 1 more.")
    window.click("deal")
    window.until(lambda report: not any("Short of" in text for text in report["texts"]))


def test_the_owner_chooses_the_order_and_is_overtaken_by_an_unaided_win(ferry, open_window):
    server = ferry.server()
    window = open_window(server.address, "--room", "main", "--scene", ferry.file(SPRINT),
                         "--mode", "race", "--name", "Zoe", **SMALL)
    showing(window, "The fewest crossings win. In a tie, the quickest wins.")
    ann = ferry.player(server, "Ann")
    showing(window, "2 racing and 0 watching in main.")
    window.click("race options")
    for order in "time", "cost":
        window.click(f"order by {order}")
        assert ann.event("order")["name"] == order
        window.until(lambda report: ("The quickest wins." in report["texts"]) == (order == "time"))
    window.click("start")
    window.until(status="playing")
    window.click("hint")
    window.click("follow hint")
    window.shows("Still racing: 1. The places can change.")
    ann.do("wait", phase="running")
    ann.do(DASH)
    window.shows("You came 2nd.")


def test_a_spectator_opens_another_board_after_the_first_racer_has_won(ferry, open_window):
    server = ferry.server()
    ann, bob = racers(ferry, server, ["Ann", "Bob"], "--scene", ferry.file(SPRINT))
    window = open_window(server.address, "--room", "main", "--spectate", **SMALL)
    window.until(screen="game")
    start(ann, bob)
    ann.do(DASH)
    showing(window, "1 of 2 racing")
    window.click("copy 1")
    showing(window, "Bob · 0%")
    bob.do(cross("far", devils=1))
    window.until(crossings=1, status="playing", busy=False)
    assert not any("started again" in text or "afresh" in text
                   for report in window.out.all for text in report["texts"])


def test_an_owner_who_has_won_ends_the_round_from_the_end_card(ferry, open_window):
    server = ferry.server()
    window = open_window(server.address, "--room", "main", "--mode", "race", "--scene", FIRST,
                         **SMALL)
    window.until(screen="game")
    sam = ferry.player(server, "Sam")
    window.shows("Sam")
    window.click("start")
    sam.do("wait", phase="running")
    window.until(lambda report: any(text.endswith("of 2") for text in report["texts"]))
    solve_by_clicks(ferry, window, FIRST, is_rated=False)
    window.click("end round")
    window.click("confirm")
    showing(window, "Round 1 is over")
