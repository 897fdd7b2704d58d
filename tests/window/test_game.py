"""Playing in the window, with a real pointer and real keys."""
import math

import pytest

from support.classic import at_rest, click_figure, load_by_clicks
from support.programs import SOLUTION, cross

# 1 to 3 are the priests, 4 to 6 the devils, and g is Go.
KEYS_TO_WIN = "45g 4g 6g 5g 612g 14g 43g 235g 4g 4g 6g".replace(" ", "")


def join(open_window, server, name, *flags, **options):
    window = open_window(server.address, "--room", "main", "--name", name, *flags, **options)
    window.until(screen="game")
    return window


def test_two_windows_win_by_clicking_while_a_third_watches(ferry, open_window):
    server = ferry.server(tick_rate=200)
    ann = join(open_window, server, "Ann", "--practice", size="800x600")
    bob = join(open_window, server, "Bob", size="800x600")
    watcher = join(open_window, server, "Cy", "--spectate", size="800x600")
    for turn, move in enumerate(SOLUTION):
        window = [ann, bob][turn % 2]
        at_rest(window, crossings=turn)
        load_by_clicks(window, move["load"])
        at_rest(window)
        window.click(["go", "boat"][turn % 2])
        at_rest(window, crossings=turn + 1)

    for window in (ann, bob, watcher):
        won = window.until(lambda report: "Solved!" in report["texts"], status="won")
        assert won["far"] == {"priest": 3, "devil": 3}
        assert {"Solved!", "Everyone reached the far bank in 11 crossings."} <= set(won["texts"])
        window.click("open people")
        window.until(lambda report: {"Ann", "Bob", "Cy"} <= set(report["texts"]))
    watcher.shows("Bob sent the boat to the near bank.")


def test_the_keyboard_alone_wins(open_window):
    window = open_window("--scene", "priests-and-devils", "--practice",
                         size="800x600", env={"FERRY_TICK_RATE": "500"})
    state = at_rest(window, screen="game")
    for key in KEYS_TO_WIN:
        window.press(key)
        state = window.until(lambda report, before=state: report["busy"] is False and (
            report["figures"], report["boat"]) != (before["figures"], before["boat"]))
    assert window.until(status="won")["crossings"] == 11


def test_arrows_choose_a_figure_and_space_moves_it(open_window):
    window = open_window("--scene", "priests-and-devils")
    targets = window.until(screen="game")["targets"]
    second = sorted(range(6), key=lambda figure: targets[f"figure {figure}"][0])[1]
    window.press("Right", "Right", "space")
    assert window.until(lambda report: report["aboard"])["figures"].index("aboard") == second


def test_hovering_lights_a_figure_and_says_what_a_click_does(open_window):
    window = open_window("--scene", "priests-and-devils", draws=True)
    x, y = window.until(screen="game")["targets"]["figure 3"]
    plain = window.display.colour_when(x, y + 14, lambda colour: colour[0] > 1.8 * colour[1])
    window.point_at("figure 3")
    window.shows("devil · board")
    window.display.colour_when(x, y + 14, lambda colour: sum(colour) > sum(plain) + 25)


def test_a_hop_and_a_crossing_glide(ferry, open_window):
    server = ferry.server(tick_rate=12)
    window = join(open_window, server, "Ann", size="800x600")
    click_figure(window, 3)
    at_rest(window)
    window.click("go")
    at_rest(window, boat="far")
    hop = {tuple(report["targets"]["figure 3"]) for report in window.out.all
           if report.get("busy") and report["boat"] == "near"}
    trip = [report["targets"]["boat"][0] for report in window.out.all
            if report.get("boat") == "river"]
    # The server sends one state for the hop, so any second place was worked out by the window.
    assert len(hop) > 1
    assert len(set(trip)) > 3 and trip == sorted(trip, reverse=True)


def test_a_refused_click_says_why(ferry, open_window):
    server = ferry.server()
    owner = ferry.player(server, "Ann", "--practice")
    window = join(open_window, server, "Bob", size="800x600")
    window.click("go")
    window.shows("The boat cannot cross with nobody in it.")
    window.press("r")
    window.shows("Only the room's owner, Ann, can restart the game.")
    window.choose_in_menu("part")
    window.shows("You are watching.")
    window.click("figure 4")
    window.shows("Take a seat to play.")
    assert owner.state() == owner.first_state


@pytest.mark.parametrize("moves, limit, texts", [
    ([cross("far", priests=1)], 120, ["3 devils outnumbered 2 priests", "Outnumbered!"]),
    ([cross("far", devils=1)], 1, ["The clock ran out.", "0:00"]),
])
def test_a_loss_shows_its_cause_and_restart_clears_it(ferry, open_window, moves, limit, texts):
    server = ferry.server()
    window = join(open_window, server, "Ann", "--scene", ferry.scene(time_limit=limit),
                  size="800x600")
    for move in moves:
        ferry.player(server, "Bob").do(move)
    ended = window.until(lambda report: "restart" in report["targets"], status="lost")
    shown = "\n".join(ended["texts"])
    assert all(text in shown for text in texts), shown
    window.click("restart")
    assert texts[0] not in "\n".join(window.until(status="playing", crossings=0)["texts"])


def test_the_owner_pauses_and_changes_the_scene(ferry, open_window):
    server = ferry.server()
    window = join(open_window, server, "Ann", size="800x600")
    bob = ferry.player(server, "Bob")
    window.press("p")
    assert "Paused" in window.until(status="paused")["texts"]
    window.click("pause")
    window.until(status="playing")
    window.choose_scene("five-priests")
    assert bob.event("scene")["id"] == "five-priests"
    assert "figure 9" in window.until(near={"priest": 5, "devil": 5})["targets"]


def test_no_number_covers_a_face_in_a_small_window(open_window):
    window = open_window("--scene", "five-priests", size="800x600")
    at_rest(window, screen="game")
    window.press("Right")
    targets = window.until(lambda report: "1" in report["targets"])["targets"]
    for digit in "1234567890":
        assert all(math.dist(targets[digit], targets[f"figure {figure}"]) > 22
                   for figure in range(10)), digit


def test_the_largest_cast_is_all_in_the_picture(ferry, open_window):
    scene = ferry.scene(cast=[{"role": "priest", "count": 20}, {"role": "devil", "count": 20}])
    targets = at_rest(open_window("--scene", scene, size="800x600"), screen="game")["targets"]
    assert max(targets[f"figure {figure}"][0] for figure in range(40)) < 800 - 15
