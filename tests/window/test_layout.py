"""Nothing overlaps or is cut off in the smallest window for each scale, in each language."""
import itertools
import json

import pytest

from support.programs import SOLUTION

SETUPS = pytest.mark.parametrize("size, scale, language", [
    ("800x600", 1, "en"), ("800x600", 1, "zh_cn"), ("1200x900", 1.5, "en"),
    ("1600x1200", 2, "zh_cn"), ("1000x700", 1, "en"),
])


def overlap(a, b):
    return min(a[2], b[2]) - max(a[0], b[0]) > 1 and min(a[3], b[3]) - max(a[1], b[1]) > 1


def holds(outer, inner):
    return all(outer[i] <= inner[i] + 1 and inner[i + 2] <= outer[i + 2] + 1 for i in (0, 1))


def errors_of(report, size):
    window = (0, 0, *map(int, size.split("x")))
    cards, controls = report["cards"], report["controls"]
    return [*(f"shortened: {text}" for text in report["shortened"]),
            *(f"outside: {box}" for box in cards + controls if not holds(window, box)),
            *(f"overlap: {a} {b}" for boxes in (cards, controls)
              for a, b in itertools.combinations(boxes, 2) if overlap(a, b)),
            *(f"astride: {control} {card}" for control in controls for card in cards
              if overlap(card, control) and not holds(card, control))]


def test_the_check_finds_each_layout_error():
    report = {"shortened": ["x"], "cards": [[0, 0, 50, 50], [40, 40, 900, 60]],
              "controls": [[45, 0, 60, 10]]}
    assert [fault.split(":")[0] for fault in errors_of(report, "800x600")] == [
        "shortened", "outside", "overlap", "astride"]


class Tour:
    """Visits pages by clicking, which also shows that each click lands on what is drawn."""

    def __init__(self, window, size, scale):
        self.window, self.size, self.scale, self.faults = window, size, scale, {}

    def look(self, name, target, **fields):
        report = self.window.until(lambda report: target in report["targets"], **fields)
        assert report["scale"] == self.scale
        if found := errors_of(report, self.size):
            self.faults[name] = found

    def go(self, *steps):
        for pressed, target in steps:
            self.window.click(pressed)
            self.look(f"{pressed} to {target}", target)


@pytest.fixture
def tour(open_window):
    made = []

    def start(size, scale, language, *arguments):
        settings = {"scale": scale, "language": language, "servers": list("abcde"), "name": "Ann"}
        made.append(Tour(open_window(*arguments, size=size, settings=settings), size, scale))
        return made[-1]
    yield start
    assert [tour.faults for tour in made if tour.faults] == []


@SETUPS
def test_the_menus_fit(tour, size, scale, language):
    tour(size, scale, language).go(
        ("help", "all keys"), ("all keys", "bind act"), ("general", "volume"), ("close", "host"),
        ("join", "recent 5"), ("back", "scenes"), ("scenes", "open"),
        ("kind range", "scene forces"), ("boards", "play it"), ("close", "open"), ("close", "host"),
        ("host", "start hosting"), ("start hosting", "invite"), ("invite", "copy invitation"),
        ("close", "room"), ("room", "people"), ("close", "leave"), ("leave", "new room"),
        ("new room", "create"), ("race", "create"))


@SETUPS
def test_a_game_fits_from_start_to_end(ferry, tour, size, scale, language):
    server = ferry.server()
    visit = tour(size, scale, language, server.address, "--room", "main", "--practice")
    visit.go(("hint", "follow hint"), ("map", "close map"), ("close map", "help"),
             ("help", "all keys"), ("close", "pause"), ("pause", "step"), ("pause", "hint"))
    visit.window.press("Escape")
    visit.look("menu", "quit")
    visit.window.press("Escape")
    bob = ferry.player(server, "Bob")
    for move in SOLUTION:
        bob.do(move)
    visit.look("won", "records", status="won")


@pytest.mark.parametrize("language", ["en", "zh_cn"])
def test_every_scene_and_its_help_fit(ferry, tour, language):
    server = ferry.server()
    owner = ferry.player(server, "Owner", "--spectate")
    visit = tour("800x600", 1, language, server.address, "--room", "main")
    visit.window.until(screen="game")
    for scene in json.loads(ferry.run("ferryctl", "scenes", "--json").stdout):
        owner.do("change_scene", scene=scene["id"])
        visit.look(scene["id"], "pause", scene=scene["id"], dialog=False)
        visit.window.press("F1")
        visit.look(f"{scene['id']}: help", "all keys")
        visit.window.press("F1")


@pytest.mark.parametrize("scene", ["sphere", "walker", "transforms"])
def test_the_keys_in_an_empty_chat_are_not_cut_off(tour, scene):
    tour("800x600", 1, "en", "--scene", scene).look(scene, "chat")
