"""The clock, measured in the game's own ticks."""
from support.programs import cross

DAY = 86400  # a limit that no slow machine reaches


def timed_player(ferry, seconds, *flags):
    return ferry.player(ferry.server(), "Ann", "--scene", ferry.scene(time_limit=seconds), *flags)


def time_left_after(player, ticks):
    player.do("wait", ticks=ticks)
    return player.state()["time_left"]


def test_the_clock_starts_at_the_first_accepted_move(ferry):
    ann = timed_player(ferry, DAY)
    ann.do("say", text="Not a move.")
    assert ann.refusal("sail") == "boat_empty"
    assert time_left_after(ann, 60) == DAY
    ann.do("board", role="devil")
    assert time_left_after(ann, 60) <= DAY - 1


def test_the_clock_stops_in_a_pause(ferry):
    ann = timed_player(ferry, DAY)
    ann.move("board", role="devil")
    ann.do("pause")
    stopped_at = ann.state()["time_left"]
    assert time_left_after(ann, 60) == stopped_at < DAY
    ann.do("resume")
    assert time_left_after(ann, 60) <= stopped_at - 1


def test_the_clock_stops_when_the_game_ends(ferry):
    ann = timed_player(ferry, DAY)
    ann.do(cross("far", priests=2))
    stopped_at = ann.state()["time_left"]
    assert time_left_after(ann, 60) == stopped_at < DAY


def test_the_game_is_lost_at_zero_and_a_restart_resets_the_clock(ferry):
    ann = timed_player(ferry, 1)
    ann.do("board", role="devil")
    lost = ann.event("state", status="lost")
    assert (lost["time_left"], lost["ending"]) == (0, "The clock ran out.")
    assert "broken" not in lost
    assert ann.refusal("sail") == "game_over"
    ann.do("restart")
    assert time_left_after(ann, 60) == 1


def test_a_crossing_that_the_clock_cuts_short_is_still_answered(ferry):
    ann = timed_player(ferry, 0.6)  # 30 ticks: one hop, and part of the trip
    ann.do(cross("far", devils=1))
    state = ann.state()
    assert (state["status"], state["boat"], state["busy"]) == ("lost", "river", False)


def test_practice_has_no_clock_even_after_a_change_of_scene(ferry):
    ann = timed_player(ferry, 0.1, "--practice")
    ann.do(cross("far", devils=2))
    ann.do("change_scene", scene="four-priests")
    assert {(state["status"], state["time_left"]) for state in ann.events("state")} == {
        ("playing", None)}


def test_a_scene_without_a_limit_has_no_clock(ferry):
    assert timed_player(ferry, None).first_state["time_left"] is None
