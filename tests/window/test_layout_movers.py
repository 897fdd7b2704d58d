"""The layout of arenas, from above and in first person, for a player and for a spectator."""
import pytest

from support.layout import LANGUAGES, holds
from support.programs import STEERING_TICKS
from support.window_walking import free_cursor, until_walkers

LONG_NAME = "Maximiliana Featherstone"


def is_calm(report):
    return len(report["controls"]) <= 6


def shows_mover(report):
    place = report["targets"].get("mover Ann")
    return place and not any(holds(card, place * 2) for card in report["cards"])


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_player_alone(tour, language):
    trip = tour(language, "--scene", "soft-landing", "--practice")
    window = trip.window
    trip.look("from above", wanted=lambda report: is_calm(report) and shows_mover(report))
    window.choose_in_menu("follow")
    trip.look("followed from above", wanted=shows_mover, dialog=False)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_walker_who_needs_a_friend(tour, language):
    trip = tour(language, "--scene", "heave-ho")
    until_walkers(trip.window)
    free_cursor(trip.window)
    trip.look("first person", "menu", is_calm)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_spectator(ferry, tour, language):
    server = ferry.server(tick_rate=STEERING_TICKS)
    owner = ferry.player(server, LONG_NAME, "--scene", "after-you")
    ferry.player(server, "Bob")
    trip = tour(language, server.address, "--room", "main", "--spectate")
    trip.look("watching from above", "follow")
    owner.do("change_scene", scene="leg-up")
    until_walkers(trip.window, 2)
    free_cursor(trip.window)
    trip.look("watching a walker", "follow",
              lambda report: any(LONG_NAME in text for text in report["texts"]))
