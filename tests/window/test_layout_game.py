"""The game screen in each of its states, at every size and in both languages."""
import pytest

from support import bridge
from support.admin import ManagedServer
from support.layout import LANGUAGES, SIZES, errors_of

FAST = {"FERRY_TICK_RATE": "500"}
LONG_NAME = "Wolfeschlegelsteinhausen"

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


def press_and_look(visit, *steps):
    for key, name, target in steps:
        visit.window.press(key)
        visit.look(name, target)


def test_a_puzzle_and_its_loss(tour, language):
    visit = tour(language, "--scene", "priests-and-devils", env=FAST)
    window = visit.window
    visit.look("start", "go")
    press_and_look(visit, ("h", "hint", "follow hint"), ("m", "map", "close map"))
    window.press("m")
    press_and_look(visit, ("p", "paused", "pause"), ("Escape", "menu", "resume"))
    visit.go(("tools", "network"))
    window.press("Escape", "p")
    bridge.send(window, {0})
    visit.look("loss", "take back")
    window.press("w")
    visit.look("review", "take back", lambda report: "review" not in report["targets"])


def test_an_error(tour, language):
    """An error soon goes away, so it is caused again at each size."""
    window = tour(language, "--scene", "priests-and-devils", settings={"tips": False}).window
    calm = len(window.until(screen="game")["cards"])
    for size in SIZES:
        window.resize(size)
        points = [int(side) for side in size.split("x")]
        window.until(size=points)
        window.press("g")
        report = window.out.next(
            lambda report: report["size"] == points and len(report["cards"]) > calm)
        assert errors_of(report) == [], size


def test_the_wins(tour, language):
    visit = tour(language, "--scene", "bridge-and-torch", env=FAST)
    window = visit.window
    bridge.walk(window, bridge.IN_19_MINUTES)
    visit.look("two stars", "stars 2")
    window.press("r")
    bridge.walk(window, bridge.BEST[:1])
    window.choose_in_menu("leave")
    visit.look("question", "confirm")
    window.press("Escape")
    for trip in bridge.BEST[1:]:
        bridge.send(window, trip)
    visit.look("three stars", "stars 3")


def test_a_shared_room_and_its_owners_dialogs(ferry, tour, language):
    server = ferry.server()
    visit = tour(language, server.address, "--room", "main", "--scene", "over-the-wall")
    window = visit.window
    window.until(screen="game")
    for name in (LONG_NAME, "李雷", *(f"Guest{number}" for number in range(6))):
        ferry.player(server, name, "--spectate")
    window.press("p")
    visit.look("paused with others", "pause")
    visit.go(("menu", "room"), ("room", "lock room"))
    window.press("Escape")
    window.choose_in_menu("people")
    visit.look("people", f"kick {LONG_NAME}")
    window.click(f"kick {LONG_NAME}")
    window.click("confirm")
    window.choose_in_menu("people")
    window.click("kicks")
    visit.look("kicks", wanted=lambda report: any("unkick" in name for name in report["targets"]))


def test_a_locked_room_from_both_sides_and_closing_it(ferry, tour, language):
    host = ManagedServer(ferry)
    ann = ferry.player(host, "Ann", "--mode", "race")
    ann.do("lock")
    visit = tour(language, host.address, "--name", "Hal")
    window = visit.window
    window.until(screen="rooms")
    host.admin("add-host", "Hal")
    visit.look("rooms of a host", "close main")
    visit.go(("close main", "confirm"))
    window.click("back")
    visit.go(("play main", "stop waiting"))
    ann.do("admit", name="Hal")
    ann.event("joined", name="Hal")
    ann.do("hand_over", name="Hal")
    ferry.play(host, "--name", LONG_NAME)
    visit.look("a knock at a race", "admit")
    window.choose_in_menu("people")
    visit.look("people who knock", "kick Ann")
    window.press("Escape")
    window.choose_in_menu("close room")
    visit.look("closing the room", "confirm")


def test_the_banners(ferry, relay_to, tour, language):
    scene, relay = ferry.scene(), relay_to(ferry.server())
    visit = tour(language, relay.address, "--room", "main", "--scene", scene)
    window = visit.window
    window.until(screen="game")
    scene.write_text('{"format": 1, "kind": "crossing", "cast": 3, "boat": [], "rules": 0}')
    visit.look("faults", "faults")
    relay.black_out()
    visit.look("reconnecting", wanted=lambda report: "faults" not in report["targets"])


def test_a_solution_that_is_shown(tour, language):
    """At this tick rate, the solution lasts far longer than the look at it."""
    visit = tour(language, "--scene", "ten-priests", env={"FERRY_TICK_RATE": "5"})
    visit.window.until(screen="game")
    press_and_look(visit, ("s", "being shown", "stop"))
    visit = tour(language, "--scene", "wolf-goat-cabbage", env=FAST)
    visit.window.until(screen="game")
    press_and_look(visit, ("s", "shown", "restart"))


def test_a_notice(ferry, tour, language):
    folder = ferry.new_path("recordings")
    folder.mkdir()
    visit = tour(language, "--scene", "wolf-goat-cabbage", "--record", folder / "inputs")
    visit.window.until(screen="game")
    visit.window.press("1")
    visit.window.until(aboard={"farmer": 1})
    folder.rename(ferry.new_path("gone"))
    press_and_look(visit, ("r", "notice", "dismiss"))
