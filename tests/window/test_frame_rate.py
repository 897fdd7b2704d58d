"""A still scene is drawn only a few times a second, and anything that happens wakes the window."""
from support.frames import assert_draws_little, never_rests, wakes_for

SMALL = "480x360"


def watch(ferry, open_window, scene):
    server = ferry.server(tick_rate=50)
    bob = ferry.player(server, "Bob", "--scene", scene, "--practice")
    window = open_window(server.address, "--room", "main", size=SMALL)
    window.until(screen="game")
    return window, bob


def test_a_still_river_rests_and_wakes_for_a_move_and_for_a_key(ferry, open_window):
    window, bob = watch(ferry, open_window, "priests-and-devils")
    assert_draws_little(window)
    wakes_for(window, lambda: bob.do("board", figure=0),
              lambda report: report["figures"][0] == "aboard")
    wakes_for(window, lambda: window.press("F1"), lambda report: report["dialog"])


def test_a_real_time_game_rests_until_another_player_moves(ferry, open_window):
    window, bob = watch(ferry, open_window, ferry.arena())
    assert_draws_little(window)
    start = window.until()["bodies"][0]["position"]
    wakes_for(window, lambda: bob.do("input", x=1, ticks=25),
              lambda report: report["bodies"][0]["position"] != start)


def test_a_scene_that_moves_by_itself_keeps_the_full_rate(ferry, open_window):
    window, _ = watch(ferry, open_window, "solar-system")
    never_rests(window, ticks=300)
