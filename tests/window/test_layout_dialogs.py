"""The layout of the settings, the guide, the invitation, the records and the replay player."""
import pytest

from support import site
from support.layout import LANGUAGES
from support.programs import BIN
from support.records import DETOUR, host, sprinter, win
from support.replays import FIXTURES

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


def test_the_guide_and_the_settings(tour, language):
    visit = tour(language)
    visit.go(("help", "all keys"), ("all keys", "usual keys"), ("general", "invert_mouse"))


@pytest.mark.parametrize("room", ["main", "渡" * 32], ids=["short", "long"])
def test_the_invitation(ferry, tour, language, room):
    site.install(ferry, True)
    server = ferry.server()
    ferry.bin = BIN
    visit = tour(language, server.address, "--room", room)
    visit.window.choose_in_menu("invite")
    visit.look(f"invitation {len(room)}", "copy invitation")


def test_the_records(ferry, tour, language):
    server = host(ferry)
    for name in ("Bob", "W" * 32, "渡" * 32):
        win(sprinter(ferry, server, name))
    for name in ("Cat", "Dan", "Eve"):
        win(sprinter(ferry, server, name), *DETOUR)
    visit = tour(language, server.address, "--room", "Ann", "--scene", "sprint")
    visit.window.until(screen="game")
    visit.window.press("F8")
    visit.look("records", "record 6")
    visit.go(("next board", "play it"))


@pytest.mark.parametrize("kind", ["crossing", "arena", "range"])
def test_a_replay(tour, language, kind):
    visit = tour(language, FIXTURES / f"{kind}.ferry")
    visit.window.until(screen="replay", finding="valid")
    visit.window.press("End")
    visit.look(f"replay of {kind}", "seek", playing=False)
