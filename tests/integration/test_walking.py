"""Walkers, through the real programs."""
import math

import pytest

from support.programs import body_of
from support.steering import SEATS, steering_client

WALKERS = ["walker", "rigid-walker"]


def paused_player(ferry, scene):
    ann = ferry.player(ferry.server(), "Ann", "--scene", scene)
    ann.do("pause")
    return ann


@pytest.mark.parametrize("scene, run, metres", [("walker", False, 5), ("walker", True, 10),
                                                ("rigid-walker", False, 5.910679)])
def test_a_walker_walks_the_playgrounds_lane_for_a_second(ferry, scene, run, metres):
    ann = paused_player(ferry, scene)
    ann.do("input", z=1, run=run)
    assert body_of(ann.step(50))["position"] == pytest.approx([0, 0, metres], abs=1e-6)


@pytest.mark.parametrize("scene, ticks, apex", [("walker", 26, 2.6494),
                                                ("rigid-walker", 25, 1.2247)])
def test_one_press_is_one_jump(ferry, scene, ticks, apex):
    ann = paused_player(ferry, scene)
    ann.do("input", jump=True)
    assert body_of(ann.step(ticks))["position"] == pytest.approx([0, apex, 0], abs=1e-4)
    assert body_of(ann.step(40))["position"] == [0, 0, 0]


@pytest.mark.parametrize("walker", WALKERS)
def test_a_crate_is_pushed_onto_its_pad_for_all_to_see(ferry, walker):
    server = ferry.server()
    scene = ferry.arena(walker, spawns=[[0, 0, 0], [0, 0, -5]], crates=[{"at": [2, 0, 0]}],
                        pads=[{"at": [6, 0, 0], "by": "body"}])
    ann = ferry.player(server, "Ann", "--scene", scene)
    bob = ferry.player(server, "Bob")
    ann.do("input", z=1, yaw=90)
    won = bob.event("state", status="won")
    assert math.dist(body_of(won, "crate1")["position"], (6, 0, 0)) <= 1


@pytest.mark.parametrize("line, heard", [
    ("go north", "going 5.0 metres a second north. You are on your feet"),
    ("go east run", "going 10.0 metres a second east. You are on your feet"),
    ("Run west 2", "going 10.0 metres a second west. You are on your feet"),
    ("go north jump 1", "going 5.0 metres a second north. You are in the air, 0.4 metres up."),
    ("jump south run jump", "going 10.0 metres a second south. You are in the air"),
    ("jump", "You are in the air, 0.4 metres up.")])
def test_running_and_jumping_in_words(ferry, line, heard):
    result = ferry.play(ferry.server(), "--scene", ferry.arena("walker"),
                        stdin=f"pause\n{line}\nstep\nstep")
    assert heard in result.stdout.splitlines()[-1]


@pytest.mark.parametrize("line", ["run", "go run 1", "jump sideways", "stop jump"])
def test_words_that_make_no_sense_get_the_usage(ferry, line):
    result = ferry.play(ferry.server(), "--scene", "walker", stdin=line)
    refusal = result.stdout.splitlines()[-1]
    assert refusal.startswith("Refused: That was not understood.") and "run and jump" in refusal


@pytest.mark.parametrize("scene", ["sphere", *WALKERS])
def test_only_walkers_are_told_of_jumping(ferry, scene):
    said = ferry.play(ferry.server(), "--scene", scene, stdin="help\njump").stdout
    assert ("jump on the spot" in said) == (scene in WALKERS)
    assert ('There is no command "jump"' in said) == (scene not in WALKERS)


def test_sixteen_join_a_huge_world_in_small_datagrams(ferry, relay_to):
    solids = [{"at": [i % 71 * 3 - 105, 0, i // 71 * 3 - 105], "size": [1, 0.5, 1],
               "yaw": i * 37 % 180} for i in range(5000)]
    places = [[i % 9 * 3 + 1.5, 2, i // 9 * 3 + 1.5] for i in range(64 + SEATS)]
    bodies = [{"at": at} for at in places[:64]]
    world = ferry.arena("walker", solids=solids, bodies=bodies[:32], crates=bodies[32:],
                        spawns=places[64:])
    relay = relay_to(ferry.server(tick_rate=50), largest=1200)
    players = [ferry.player(relay, "Ann", "--scene", world)]
    players += [ferry.player(relay, f"Player {letter}") for letter in "BCDEFGHIJKLMNO"]
    landed = [value for x, _, z in places[:64] for value in (x, 0, z)]

    def has_landed(state):
        return not state["busy"]

    for player in players:
        seen = player.state_when(has_landed)["bodies"][len(players):]
        assert [value for body in seen for value in body["position"]] == pytest.approx(landed)

    # Bodies that move come in snapshots, which the client written from the protocol can show.
    last = steering_client(relay, "Zoe")
    players[0].do("restart")
    last.next("poses", tick=0)
    seen = {}
    for part in range(3):
        seen.update(last.rounded(last.next("snapshot", part=part)["tick"]))
    assert all(seen[seat].flags & 1 for seat in range(SEATS))
    assert [seen[SEATS + i].position[::2] for i in range(64)] == [at[::2] for at in places[:64]]
    assert relay.dropped == 0
