"""Undo, hints, the review, a shown solution and the map, and scenes that are typed in."""
import json

from support.layout import holds, offers
from support.programs import SOLUTION, cross

SMALL = {"size": "800x600"}


def at_rest(window, **fields):
    return window.until(screen="game", busy=False, **fields)


def showing(window, text):
    return window.until(lambda report: any(text in line for line in report["texts"]))


def hinted(report):
    return {target for target in report["targets"]
            if target.startswith(("take ", "leave ", "hinted")) and target != "take back"}


def test_help_leads_from_a_loss_and_a_mistake_to_a_reviewed_win(ferry, open_window):
    server = ferry.server(tick_rate=500)
    window = open_window(server.address, "--room", "main", "--practice", **SMALL)
    at_rest(window)
    bob = ferry.player(server, "Bob")
    for move in SOLUTION[:2] + [cross("far", priests=2)]:
        bob.do(move)
    lost = showing(window, "What went wrong?")
    assert "assisted" not in lost["targets"]
    window.click("review")
    assert "assisted" in showing(window, "Move 3 was the first wrong turn")["targets"]
    window.press("h")
    showing(window, "You cannot win from here. Go back 1 move.")
    window.click("follow hint")
    at_rest(window, status="playing", crossings=2)

    for key, crossings in [("ctrl+z", 1), ("u", 0), ("y", 1), ("ctrl+shift+z", 2), ("r", 0)]:
        window.press(key)
        at_rest(window, crossings=crossings)
    showing(window, "You started again.")
    window.click("undo")
    at_rest(window, crossings=2)

    window.click("figure 0")
    at_rest(window, aboard={"priest": 1, "devil": 1})
    window.click("hint")
    report = showing(window, "Send 2 devils to the far bank. 9 crossings to go.")
    assert hinted(report) == {"leave 0", f"take {report['figures'].index('near', 3)}"}
    window.press("m")
    here = window.until(lambda report: "you are here" in report["targets"])["targets"]
    window.point_at("you are here")
    showing(window, "On the near bank, with the boat: 3 priests and 2 devils.")
    window.press("d")
    assert not hinted(at_rest(window, crossings=3))
    assert at_rest(window)["targets"]["you are here"][0] > here["you are here"][0]
    window.press("bracketright")
    showing(window, "On the far bank, with the boat: 3 devils. You can finish in 8 crossings.")

    bob.do(cross("near", devils=2))
    bob.do(cross("far", devils=2))
    at_rest(window, crossings=5)
    window.press("s")
    window.until(lambda report: "next" in report["targets"], status="won", crossings=13)
    window.press("w")
    showing(window, "Move 4 was the first wrong turn")
    window.press("r")
    report = window.until(lambda report: "close map" not in report["targets"], crossings=0)
    assert "assisted" not in report["targets"]


def test_unavailable_help_says_why(ferry, open_window):
    server = ferry.server()
    walkers = [{"role": f"walker {pace}", "pace": pace} for pace in range(1, 21)]
    teacher = ferry.player(server, "Teacher", "--scene", ferry.scene(cast=walkers, rules=[]))
    window = open_window(server.address, "--room", "main", **SMALL)
    window.choose_in_menu("map")
    assert "assisted" not in showing(window, "too large to draw")["targets"]
    window.until(lambda report: not any("too large" in text for text in report["texts"]))
    window.press("h")
    showing(window, "Thinking…")

    teacher.do("change_scene", scene="wolf-goat-cabbage")
    at_rest(window, scene="wolf-goat-cabbage")
    window.choose_in_menu("map")
    showing(window, "10 positions")
    teacher.do("allow", hints=False, undo=False)
    window.until(lambda report: "close map" not in report["targets"])
    window.point_at("undo")
    showing(window, "The owner has turned undo off.")
    window.point_at("hint")
    showing(window, "The owner has turned hints off.")
    teacher.do("allow", hints=True, undo=True)
    window.choose_in_menu("part")
    window.until(lambda report: not {"undo", "hint"} & set(report["targets"]), dialog=False)
    window.click("menu")
    report = window.until(offers("map"), dialog=True)
    assert not any(offers(item)(report) for item in ["redo", "hint", "show"])


def test_files_and_ids_are_typed_in_and_a_solution_can_be_stopped(ferry, open_window):
    window = open_window(env={"FERRY_TICK_RATE": "25"}, **SMALL)
    window.click("scenes")
    window.fill("typed scene", "x1-g9yyj-fwxc2-2j\n")
    showing(window, "has a character that is wrong")
    crowd = ferry.scene(id="crowd", cast=[{"role": "ant", "count": 41}], rules=[])
    window.fill("typed scene", f"~/{crowd.name}\n")
    showing(window, "This puzzle has 41 figures, and at most 40 can be played.")
    crowd.write_text(json.dumps({**json.loads(crowd.read_text()), "cast": [{"role": "ant"}]}))
    window.press("Return")
    at_rest(window, scene="crowd")
    window.press("s")
    showing(window, "That is how it is done")
    window.choose_scene("medium")
    puzzle = window.until(lambda report: report["scene"].startswith("x1-"))["scene"]

    window.press("s")
    window.until(lambda report: report["crossings"] > 0)
    window.click("stop")
    assert at_rest(window, status="playing")["crossings"] > 0
    window.press("l", "ctrl+c")
    assert any(puzzle in text for text in showing(window, "Copied")["texts"])
    window.turn_gallery_to("hard")
    window.click("confirm")
    window.until(lambda report: report["scene"] != puzzle and report["scene"].startswith("x1-"))
    window.press("l", "ctrl+v", "Return")
    at_rest(window, scene=puzzle, crossings=0)


def test_an_ending_leaves_a_crowd_in_sight_in_a_small_window(ferry, open_window):
    server = ferry.server()
    scene = ferry.scene(cast=[{"role": "priest", "count": 20}, {"role": "devil", "count": 20}])
    window = open_window(server.address, "--room", "main", "--scene", scene, "--practice", **SMALL)
    window.until(lambda report: "boat" in report["targets"])
    ferry.player(server, "Bob").do(cross("far", priests=2))
    lost = window.until(lambda report: "take back" in report["targets"], gliding=False)
    figures = [at for name, at in lost["targets"].items() if name.startswith(("figure ", "boat"))]
    assert figures and not any(holds(card, at * 2) for card in lost["cards"] for at in figures)
