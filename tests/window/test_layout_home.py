"""The layout of everything that comes before a game in the window."""
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.layout import LANGUAGES, says
from support.mock_server import MockServer
from support.races import SPRINT
from support.wire_client import Link

WIDE_NAME = "W" * 32
SOLVED = {"ferry_progress": 1,
          "solved": [{"scene": scene, "stars": stars} for scene, stars in [
              ("wolf-goat-cabbage", 3), ("priests-and-devils", 2), ("market-day", 1)]],
          "unfinished": {"scene": "couples-and-island", "title": "Four Couples and an Island"}}


def profile_with(ferry, language, progress, **settings):
    profile = ferry.new_path("profile")
    profile.mkdir()
    (profile / "settings.json").write_text(
        json.dumps({"language": language, "name": "Ann", **settings}))
    (profile / "progress.json").write_text(json.dumps(progress))
    return profile


def has_every_picture(report):
    return len(report["pictures"]) >= sum(name.startswith("scene ") for name in report["targets"])


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_newcomers_pages(tour, language):
    visit = tour(language)
    visit.look("start", "play here")
    visit.go(("host", "start hosting"))
    for target in "back", "join":
        visit.window.click(target)
    visit.look("join", "address")
    visit.window.fill("address", "https://ferry.test/\n")
    visit.look("bad address", "address", says("https"), screen="start")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_returning_players_pages(ferry, tour, language):
    servers = ["192.168.1.20", "ferry." + "a-long-name." * 6 + "test:7460", "[fd00::1234]:7459",
               "class.test", "home.test"]
    visit = tour(language, profile=profile_with(ferry, language, SOLVED, servers=servers))
    window = visit.window
    visit.look("continue", "play here")
    visit.go(("join", "recent 5"))
    for target in "back", "scenes":
        window.click(target)
    visit.look("gallery", "scene daily", has_every_picture)
    for scene in "daily", "heave-ho":
        window.point_at(f"scene {scene}")
        visit.look(f"gallery at {scene}", "scene daily")
    window.fill("typed scene", f"{ferry.file({**SPRINT, 'boat': {'seats': 0}, 'cast': 3})}\n")
    visit.look("gallery with faults", "faults")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pages_of_a_server(ferry, tour, language):
    server = ferry.server()
    visit = tour(language, server.address)
    window = visit.window
    visit.look("no rooms", "new room")
    visit.go(("new room", "create"))
    window.click("back")
    ferry.player(server, "Bob", "--room", WIDE_NAME, "--room-password", "pw", "--mode", "race",
                 "--scene", ferry.scene(title="A very long title " * 8))
    for room in "Class 3B", "河" * 32, "den", "main", "attic":
        ferry.player(server, "Cy", "--room", room, *["--spectate"] * (room == "den"))
    visit.look("rooms", "play attic")
    window.click(f"watch {WIDE_NAME}")
    window.type("wrong\n")
    window.err.next_with("password")
    visit.look("room password", "enter")
    window.click("back")
    server.kill()
    visit.look("rooms, reconnecting", "new room", says("…"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_wait_for_a_server(request, tour, language):
    """The window gives up on a silent address in seconds, but waits patiently to be let in."""
    request.addfinalizer(Link.drop_all)
    mock = MockServer()
    with ThreadPoolExecutor() as pool:
        opening = pool.submit(tour, language, mock.address, "--patience", 3600)
        mock.secure().next("login")
    visit = opening.result()
    visit.look("connecting", "back", screen="connecting")
    visit.window.click("back")
    visit.window.until(screen="start")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pages_on_the_way_to_a_server(ferry, tour, language):
    first = ferry.server("--port", ferry.reserve_port())
    profile = profile_with(ferry, language, {"ferry_progress": 2})
    assert ferry.run("ferryctl", "rooms", first.address, "--profile", profile).returncode == 0
    first.kill()
    ferry.server("--port", first.port, "--password", "pw")
    visit = tour(language, first.address, profile=profile)
    visit.look("new key", "trust")
    visit.go(("trust", "password"))
    visit.window.click("back")
    visit.look("stars not saved", "play here", says("progress.json"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pages_of_an_author_and_a_host(ferry, tour, language):
    path = ferry.file({**SPRINT, "cast": [{"role": 7, "count": "many"}] * 9})
    visit = tour(language, "--scene", path, "--name", "\u200b")
    window = visit.window
    visit.look("faults", "faults")
    window.click("back")
    window.click("classic")
    visit.look("bad name", "name")
    window.fill("name", "Ann")
    for target in "back", "host", "start hosting":
        window.click(target)
    window.choose_in_menu("leave")
    visit.look("hosting", "new room")
    visit.go(("back", "stop hosting"))
