"""Once everyone has crossed, the window puts the last passengers ashore."""
import pytest

from support.races import SPRINT, start
from support.records import host

ISLAND = SPRINT | {"river": {"island": True}}
REFUSALS = ("Wait", "not in the boat", "game is over", "paused")


def join(open_window, server, name, *flags):
    window = open_window(server.address, "--room", "main", "--scene", "sprint", "--name", name,
                         *flags, size="800x600")
    window.until(screen="game")
    return window


def board(window, figure):
    window.until(busy=False, status="playing")
    window.press(str(figure + 1))
    window.until(lambda report: report["figures"][figure] == "aboard", busy=False)


def row(player, *landings):
    for role in ("priest", "devil"):
        player.move("board", role=role)
    for landing in landings:
        player.move("sail", to=landing)


def refusals_shown(window):
    return {text for report in window.out.all for text in report["texts"]
            if any(words in text for words in REFUSALS)}


def test_two_players_finish_without_a_refusal_and_an_idle_one_gets_no_record(ferry, open_window):
    server = host(ferry, tick_rate=200)
    ann, bob, idle = (join(open_window, server, name) for name in ("Ann", "Bob", "Cy"))
    board(ann, 0)
    bob.until(aboard={"priest": 1})
    board(bob, 1)
    bob.press("g")
    for window in (ann, bob, idle):
        assert window.until(status="won")["far"] == {"priest": 1, "devil": 1}
        assert refusals_shown(window) == set()
    ann.shows("You are number 1")
    listed = ferry.run("ferryctl", "records", server.address, "--scene", "sprint").stdout
    assert "Ann" in listed and "Bob" in listed and "Cy" not in listed


def test_a_window_finishes_what_a_terminal_rowed_but_not_on_the_island(ferry, open_window):
    server = host(ferry, scene=ISLAND, tick_rate=200)
    window = join(open_window, server, "Ann")
    bob = ferry.player(server, "Bob")
    board(window, 0)
    bob.move("board", role="devil")
    bob.move("sail", to="island")
    window.until(boat="island", busy=False)
    bob.do("wait", ticks=40)
    assert bob.state()["aboard"] == {"priest": 1, "devil": 1}
    bob.do("sail", to="far")
    assert window.until(status="won")["crossings"] == 2


def test_a_spectator_lands_nobody_until_seated_and_resumed(ferry, open_window):
    server = host(ferry, tick_rate=200)
    bob = ferry.player(server, "Bob", "--scene", "sprint")
    window = join(open_window, server, "Ann", "--spectate")
    row(bob, "far")
    window.until(boat="far", busy=False)
    bob.do("pause")
    window.until(status="paused")
    window.choose_in_menu("part")
    window.click("menu")
    assert window.until(lambda report: "Just watch" in report["texts"])["aboard"]
    bob.do("resume")
    window.until(status="won")


def test_a_win_can_be_undone_and_redone(ferry, open_window):
    window = join(open_window, host(ferry, tick_rate=200), "Ann")
    board(window, 0)
    board(window, 1)
    window.press("g")
    window.until(status="won")
    window.press("ctrl+z")
    window.until(status="playing", crossings=0, boat="near")
    window.press("ctrl+y")
    window.until(status="won", crossings=1)
    assert refusals_shown(window) == set()


def test_a_minimised_window_finishes(ferry, open_window):
    server = host(ferry, tick_rate=200)
    window = join(open_window, server, "Ann")
    bob = ferry.player(server, "Bob")
    board(window, 0)
    window.display.run("xdotool", "search", "--name", "Ferry", "windowunmap")
    window.until(screen="minimised")
    bob.move("board", role="devil")
    bob.do("sail")
    bob.event("state", status="won")


@pytest.mark.parametrize("team_size", [1, 2])
def test_a_racer_finishes_only_its_own_copy(ferry, open_window, team_size):
    server = host(ferry, tick_rate=200)
    owner = ferry.player(server, "Bob", "--mode", "race", "--scene", "sprint")
    window = join(open_window, server, "Ann")
    owner.do("teams", size=team_size)
    start(owner)
    window.shows("1st of")
    if team_size == 1:
        row(owner, "far")
    board(window, 0)
    board(window, 1)
    window.press("g")
    window.until(status="won")
    assert owner.state()["status"] == ("playing" if team_size == 1 else "won")
