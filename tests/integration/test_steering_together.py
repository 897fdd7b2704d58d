"""Players who come, go and change scenes while they steer."""
import math

import pytest

from support.programs import STEERING_TICKS, body_of, strides

APART = [[0, 0, 0], [0, 0, 50]]


@pytest.fixture
def server(ferry):
    return ferry.server(tick_rate=STEERING_TICKS)


@pytest.fixture
def ann(ferry, server):
    return ferry.player(server, "Ann", "--scene", ferry.arena(spawns=APART))


def await_stop(watcher, name):
    watcher.do("wait", ticks=150)  # beyond anything that was sent ahead, and its repeats
    stopped = body_of(watcher.state(), name)
    assert stopped["velocity"] == [0, 0, 0]
    assert body_of(watcher.after("wait", ticks=20), name) == stopped
    return stopped


def test_a_player_who_is_cut_off_stops_and_then_steers_on(relay_to, ferry, server, ann):
    relay = relay_to(server)
    bob = ferry.player(relay, "Bob")
    bob.do("input", x=1)
    ann.state_when(lambda state: strides(state, "player1")[0] > 20)
    relay.black_out()
    relay.change_source_ports()
    stopped = await_stop(ann, "player1")["position"][0]
    relay.restore()
    bob.event("reconnected")
    assert body_of(bob.state())["position"][0] >= stopped
    state = bob.state_when(lambda state: body_of(state)["position"][0] > stopped + 1)
    assert (state["you"], len(state["bodies"])) == ("player1", 2)


def test_a_player_whose_program_dies_comes_back_to_the_same_mover(ferry, server, ann):
    profile = ("--profile", ferry.new_path("kept"))
    bob = ferry.player(server, "Bob", *profile)
    bob.do("input", x=1)
    ann.state_when(lambda state: strides(state, "player1")[0] > 20)
    bob.kill()
    stopped = await_stop(ann, "player1")
    assert body_of(ferry.player(server, "Bob", *profile).first_state) == stopped


def test_giving_up_a_seat_takes_the_mover_away(ferry, server, ann):
    ann.do("input", x=1)
    ann.do("watch")
    assert ann.state()["bodies"] == [] and ann.refusal("input", x=1) == "spectator"
    ann.do("play")
    ann.do("input", z=1)
    ann.state_when(lambda state: strides(state)[1] > 5)


def test_the_scene_changes_between_kinds_under_players_who_steer(ferry, server, ann):
    bob = ferry.player(server, "Bob")
    for scene in ("priests-and-devils", "solar-system", "parabola", "sphere"):
        ann.do("input", x=1)
        bob.send("input", x=-1, ticks=180000)
        ann.state_when(lambda state: body_of(state, "player1")["velocity"][0] < 0)
        ann.do("change_scene", scene=scene)
        assert bob.answer() == {"event": "ok"}
        assert ("near" in bob.state()) == (scene == "priests-and-devils")
        assert bob.events("scene")[-1]["id"] == scene
        ann.do("change_scene", scene=str(ferry.arena(spawns=APART)))
        bob.do("wait", ticks=1)
    assert not ann.events("reconnecting") + bob.events("reconnecting")


def test_sixteen_play_and_the_seventeenth_waits_for_a_seat(ferry):
    server = ferry.server(tick_rate=50)
    players = [ferry.player(server, f"P{seat}", "--scene", "sphere") for seat in range(16)]
    last, watcher = ferry.player(server, "Last"), ferry.player(server, "Eye", "--spectate")
    assert [player.room["part"] for player in (*players, last, watcher)] == [
        *["player"] * 16, "waiting", "spectator"]
    assert last.refusal("input", x=1) == "spectator"
    start = watcher.state()["bodies"]
    assert [body["name"] for body in start] == [player.first_state["you"] for player in players]
    for seat, player in enumerate(players):
        player.send("input", x=math.cos(seat), z=math.sin(seat))
    assert [player.answer() for player in players] == [{"event": "ok"}] * 16
    watcher.state_when(lambda state: all(math.dist(then["position"], now["position"]) > 0.5
                                         for then, now in zip(start, state["bodies"])))
    players[0].do("pause")
    seen = [player.state()["bodies"] for player in (*players, last, watcher)]
    assert seen == [seen[0]] * 18
    assert players[5].end_input() == 0
    assert last.state_when(lambda state: "you" in state)["you"] == "player5"
