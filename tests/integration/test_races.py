"""Races, through `ferryctl play` and on the wire."""
import json

import pytest

from support.disks import RestartableServer
from support.programs import ROOT, SOLUTION, STEERING_TICKS, body_of, error_output, cross
from support.races import DASH, SPRINT, racers, replayed, start, table
from support.records import host, win
from support.wire_client import Client, Link, frame, player

RUNNING = 2


@pytest.fixture
def server(ferry):
    yield ferry.server(tick_rate=1000)
    Link.drop_all()


def boards(spectator):
    """Returns the latest state of each board that the spectator can see, by name."""
    spectator.do("wait", ticks=1)
    latest = {board["game"]: board for board in spectator.events("board")}
    latest.pop(spectator.state()["game"], None)
    return {board["name"]: board for board in latest.values() if board["status"] != "hidden"}


def keep_alive(wire_clients):
    for client in wire_clients:
        client.service(wait_ms=0)


def test_a_whole_race_and_a_rematch(ferry, server):
    ann, bob, cy = racers(ferry, server, ["Ann", "Bob", "Cy"], "--scene", ferry.file(SPRINT))
    assert ferry.rooms(server)[0]["mode"] == "race"
    assert ", a race, 3 playing" in ferry.run("ferryctl", "rooms", server.address).stdout
    assert bob.event("race")["phase"] == "gathering"
    assert [bob.refusal(DASH), bob.refusal("start")] == ["not_started", "not_owner"]

    assert ann.at_answer("start")["status"] == "paused"
    assert bob.event("race", phase="countdown", round=1, ticks=150)
    assert bob.event("race", phase="running", round=1)
    assert ann.refusal("start") == "under_way"
    for racer in (bob, cy):
        racer.do("wait", phase="running")
    assert cy.refusal(cross("far")) == "boat_empty"
    cy.do(cross("far", devils=1))
    assert ann.event("standing", name="Cy", percent=0, moves=1, outcome="racing")
    assert bob.after(DASH)["status"] == "won"
    assert [bob.refusal(DASH), bob.refusal("undo")] == ["game_over"] * 2
    assert ann.event("finished", name="Bob")["message"].startswith("Bob is 1st, in 0:")
    assert table(ann.standings(), "place", "percent") == [
        ("Bob", 1, 100), ("Ann", None, 0), ("Cy", None, 0)]

    cy.do("undo")
    cy.do(DASH)
    ann.do(DASH)
    podium = bob.event("race", phase="finished")
    assert table(podium, "place", "assisted") == [("Bob", 1, False), ("Ann", 2, False),
                                                  ("Cy", 3, True)]
    first, last, second = (row["ticks"] for row in podium["standings"])
    assert first < second < last == podium["ticks"]
    assert "Cy is 3rd" in podium["message"]
    assert cy.event("place", name="Cy")["message"] == "You are now 3rd."
    assert [news["name"] for news in bob.events("finished")] == ["Bob", "Cy", "Ann"]
    assert not bob.events("place")

    start(ann, bob)
    assert (bob.state()["crossings"], bob.standings()["round"]) == (0, 2)
    ann.do(DASH)
    ann.do("finish")
    assert table(ann.standings(), "outcome") == [
        ("Ann", "won"), ("Bob", "unfinished"), ("Cy", "unfinished")]
    assert bob.refusal(DASH) == "game_over"


def test_a_loss_or_a_restart_touches_only_the_racers_own_copy(ferry, server):
    ann, bob = racers(ferry, server, ["Ann", "Bob"], "--practice")
    start(ann, bob)
    ann.do(SOLUTION[0])
    assert bob.after(cross("far", priests=2))["status"] == "lost"
    assert bob.after("restart")["status"] == "playing"
    assert bob.refusal("show") == "not_allowed"
    assert ann.state()["crossings"] == 1
    assert table(ann.standings(), "outcome", "restarts") == [
        ("Ann", "racing", 0), ("Bob", "racing", 1)]


def test_the_time_limit_ends_the_round_for_everyone(ferry, server):
    ann, = racers(ferry, server, ["Ann"], "--scene", ferry.scene(time_limit=2))
    ann.do("start")
    ann.do("wait", phase="finished")
    race = ann.events("race")[-1]
    assert (race["ticks"], table(race, "outcome")) == (100, [("Ann", "unfinished")])
    assert ann.refusal("undo") == "game_over"


def test_a_team_shares_a_copy(ferry, server):
    everyone = racers(ferry, server, ["Ann", "Bob", "Cy", "Di"], "--scene", ferry.file(SPRINT))
    ann, bob, cy, di = everyone
    ann.do("wait", ticks=1)
    assert bob.refusal("teams", size=2) == "not_owner"
    ann.do("teams", size=2)
    assert [person["team"] for person in ann.who()["people"]] == [1, 1, 2, 2]
    ann.do("team", name=" cy ", team=1)
    ann.do("team", name="Di", team=None)
    assert [(person["team"], person["game"]) for person in ann.who()["people"]] == [
        (1, 0), (1, 0), (1, 0), (None, 1)]
    start(*everyone)
    assert ann.refusal("teams", size=1) == "under_way"
    bob.move("board", role="devil")
    assert [one.state()["aboard"] for one in (cy, di)] == [{"devil": 1}, {}]
    cy.do(DASH)
    ann.do("finish")
    assert table(ann.standings(), "team", "place") == [("Team 1", 1, 1), ("Di", None, None)]
    assert [(row["name"], row["place"]) for row in ann.ask("results")["results"]] == [
        ("Ann", 1), ("Bob", 1), ("Cy", 1), ("Di", None)]
    assert {state["status"] for one in everyone for state in one.events("state")} <= {
        "paused", "playing", "won"}, "a change of copy never looks like a hidden board"


def test_bad_commands_get_specific_errors(ferry, server):
    ann, = racers(ferry, server, ["Ann"])
    for command, fault in [
            ({"do": "team", "name": "Zed", "team": 1}, 'name: found "Zed"'),
            ({"do": "team", "name": "Ann"}, "team: "), ({"do": "team", "team": 1}, "name: "),
            ({"do": "teams"}, "size: "), ({"do": "teams", "size": 0}, "size: "),
            ({"do": "follow"}, "name: "), ({"do": "follow", "game": 64}, "game: "),
            ({"do": "follow", "name": "Ann", "game": 0}, "either"),
            ({"do": "order"}, "by: "), ({"do": "order", "by": "luck"}, '"cost"'),
            ({"do": "unkick"}, "name: "), ({"do": "unkick", "name": "x" * 300}, "at most 256"),
            ({"do": "allow"}, "chat, hints"),
            ({"do": "allow", "hint": False}, '"hints"'), ({"do": "results", "file": 3}, "file: "),
            ({"do": "wait", "phase": "soon"}, '"running"'), ({"do": "show", "on": "x"}, "on: "),
            ({"do": "wait", "phase": "running", "ticks": 1}, "either")]:
        assert ann.refusal(command) == "bad_command"
        assert fault in ann.events("refused")[-1]["message"]
    coop = ferry.player(server, "Bob", "--room", "coop")
    for verb in ("start", "finish", "standings", "results", {"do": "wait", "phase": "running"}):
        assert coop.refusal(verb) == "bad_command"
        assert coop.events("refused")[-1]["message"] == "This room is not a race."


def test_a_scene_without_a_goal_cannot_be_raced(ferry, server):
    for scene in ("sphere", "parabola", "solar-system"):
        assert "(no_goal)" in error_output(ferry.play(server, "--mode", "race", "--scene", scene))
    ann, = racers(ferry, server, ["Ann"])
    assert ann.refusal("change_scene", scene="sphere") == "no_goal"
    assert "shots_fired" in ann.after("change_scene", scene="over-the-wall")


def test_a_race_in_an_arena_with_a_spectator_who_follows_one_copy(ferry):
    server, file = ferry.server(tick_rate=2 * STEERING_TICKS), ferry.new_path("recording")
    scene = ferry.arena(pads=[{"at": [3, 0, 0]}])
    ann, = racers(ferry, server, ["Ann"], "--scene", scene)
    bob = ferry.player(server, "Bob", "--record", file)
    cy = ferry.player(server, "Cy", "--spectate")
    assert bob.refusal("input", x=1) == "not_started"
    ann.do("start")
    bob.event("race", phase="countdown")
    bob.do("input", x=1)
    won = bob.event("state", status="won")
    assert body_of(ann.state())["position"] == [0, 0, 0] and len(ann.state()["bodies"]) == 1

    assert (cy.state()["name"], cy.state()["status"]) == ("Ann", "playing")
    followed = cy.after("follow", name="Bob")
    assert (followed["name"], followed["bodies"]) == ("Bob", won["bodies"])
    assert not cy.events("board")

    ann.send("input", z=1, ticks=100000)
    cy.do("follow", game=0)
    cy.state_when(lambda state: body_of(state, "player")["position"][2] > 0)
    assert table(cy.standings(), "place") == [("Bob", 1), ("Ann", None)]
    assert bob.end_input() == 0
    assert replayed(ferry, scene, file)["bodies"] == won["bodies"]


def test_the_end_of_a_round_ends_an_input(ferry):
    server = ferry.server(tick_rate=4 * STEERING_TICKS)
    scene = ferry.arena(pads=[{"at": [3, 0, 0]}])
    ann, = racers(ferry, server, ["Ann"], "--scene", scene, "--spectate")
    bob = ferry.player(server, "Bob")
    start(ann, bob)
    bob.send("input", z=1, ticks=100000)
    ann.state_when(lambda state: body_of(state, "player")["position"][2] > 0)
    ann.do("finish")
    assert bob.answer() == {"event": "ok"}
    assert bob.refusal("input", x=1) == "game_over"


def test_a_race_on_a_range(ferry, server):
    ann, bob = racers(ferry, server, ["Ann", "Bob"], "--scene", "over-the-wall")
    assert ann.refusal("launch") == "not_started"
    start(ann, bob)
    ann.move("launch", speed=3)
    for line in (ROOT / "tests/solutions/over-the-wall.jsonl").read_text().splitlines()[::2]:
        bob.move(json.loads(line))
    assert [one.state()["shots_fired"] for one in (ann, bob)] == [1, 3]
    assert table(ann.standings(), "place", "percent") == [("Bob", 1, 100), ("Ann", None, 0)]


def test_there_are_64_seats_and_a_listener_is_not_flooded(ferry):
    server = ferry.server("--max-per-address", 80, tick_rate=1000)
    ann = ferry.text_player(server, "Ann", "--mode", "race", "--scene", ferry.file(SPRINT))
    crowd = []
    for number in range(2, 65):
        crowd.append(player(server, f"Racer {number}"))
        keep_alive(crowd)
    late = ferry.player(server, "Late")
    assert late.room["part"] == "waiting"
    assert len({person["game"] for person in late.room["people"][:64]}) == 64

    ann.write("start")
    late.do("wait", phase="running")
    assert len(late.standings()["standings"]) == 64 and late.refusal(DASH) == "spectator"
    for racer in crowd:
        racer.next("race", phase=RUNNING)
        racer.send(racer.command(frame("cross", load=b"\1\1")))
        keep_alive(crowd)
    assert {racer.next("answer")["reason"] for racer in crowd} == {""}
    ann.write("cross priest and devil")
    assert "Ann is 64th" in ann.out.next_with("Ann is ")
    ann.out.next_with("Round 1 is over. Racer ")
    assert len(ann.out.all) < 30

    crowd[0].send(frame("leave"))
    late.event("left", name="Racer 2")
    ann.write("rematch")
    assert late.event("part", name="Late")["message"] == "You are playing."
    Link.drop_all()


def test_racers_are_not_sent_each_others_moves(ferry, server):
    ann, = racers(ferry, server, ["Ann"], "--practice")
    bob = player(server, "Bob")
    start(ann)
    for step in (*SOLUTION[:2], "hint", "map", "undo", "redo", "restart"):
        ann.ask(step)
    assert bob.ask(frame("follow", game=0)) == "not_allowed"
    assert bob.settled_view()["places"] == [0] * 6
    assert {state["game"] for state in bob.seen("state")} == {1}
    assert [deed["action"] for deed in bob.seen("did")] == [frame("start")]
    assert not bob.seen("advice") + bob.seen("trail") + bob.seen("logged")
    assert max(standing["turns"] for standing in bob.seen("standing")) == 2


def test_racers_are_not_sent_each_others_steering(ferry):
    server = ferry.server(tick_rate=4 * STEERING_TICKS)
    ann, = racers(ferry, server, ["Ann"], "--scene", ferry.arena(pads=[{"at": [3, 0, 0]}]))
    bob = Client(server).secure().login("Bob").join(record=True)
    start(ann)
    ann.do("input", x=1)
    bob.next("standing", name="Ann", place=1)
    assert bob.seen("snapshot")
    assert {message["game"] for name in ("snapshot", "poses", "state", "logged")
            for message in bob.seen(name)} == {1}
    Link.drop_all()


def test_a_spectator_sees_every_board_of_a_crossing(ferry, server):
    ann, bob, cy = racers(ferry, server, ["Ann", "Bob", "Cy"], "--practice")
    sam = ferry.player(server, "Sam", "--spectate")
    assert (sam.first_state["name"], set(boards(sam))) == ("Ann", {"Bob", "Cy"})
    assert bob.end_input() == 0
    sam.event("left", name="Bob")
    assert {name: board["game"] for name, board in boards(sam).items()} == {"Cy": 1}

    start(ann, cy)
    cy.do(SOLUTION[0])
    assert boards(sam)["Cy"]["boat"] == "far" and sam.state()["boat"] == "near"
    assert sam.after("follow", name="Cy")["boat"] == "far"
    assert boards(sam)["Ann"]["boat"] == "near"
    assert [sam.refusal("follow", game=5), ann.refusal("follow", name="Cy")] == [
        "bad_command", "not_allowed"]
    assert not ann.events("board") + cy.events("board")


def test_a_spectator_in_plain_words_hears_one_copy_and_who_finishes(ferry, server):
    ann, bob = racers(ferry, server, ["Ann", "Bob"], "--scene", ferry.file(SPRINT))
    sam = ferry.text_player(server, "Sam", "--spectate")
    start(ann, bob)
    sam.out.next_with("Round 1 is on. Go!")
    assert sam.out.next().startswith("Following Ann. Near bank: ")
    bob.do(DASH)
    assert sam.out.next().startswith("Bob is 1st, in ")
    sam.write("follow bob")
    assert sam.out.next().startswith("Following Bob. Won! ")
    sam.write("standings")
    assert [sam.out.next()[:14] for _ in range(3)] == [
        "Round 1 is on.", "Bob is 1st, in", "Ann has got 0%"]


def test_a_racer_who_loses_the_connection_races_on(relay_to, ferry, server):
    ann, = racers(ferry, server, ["Ann"], "--scene", ferry.file(SPRINT))
    relay = relay_to(server)
    bob = ferry.player(relay, "Bob")
    start(ann, bob)
    bob.do(cross("far", devils=1))
    relay.black_out()
    bob.send(cross("near", devils=1))
    ann.do(DASH)
    bob.event("reconnecting")
    relay.change_source_ports()
    relay.restore()
    assert bob.answer() == {"event": "ok"}
    assert table(bob.standings(), "place", "moves") == [("Ann", 1, 1), ("Bob", None, 2)]
    bob.do(DASH)
    assert table(ann.event("race", phase="finished"), "place", "cost") == [
        ("Ann", 1, 1), ("Bob", 2, 3)]


def test_a_racer_whose_program_dies_gets_their_copy_back_and_a_newcomer_waits(ferry, server):
    profile = ferry.new_path("profile")
    ann, = racers(ferry, server, ["Ann"], "--practice")
    bob = ferry.player(server, "Bob", "--profile", profile)
    start(ann, bob)
    bob.do(SOLUTION[0])
    bob.kill()
    assert ferry.player(server, "Cy").room["message"] == "You will race in the next round."
    bob = ferry.player(server, "Bob", "--profile", profile)
    assert (bob.first_state["name"], bob.first_state["crossings"]) == ("Bob", 1)
    assert table(bob.event("race", phase="running"), "moves") == [("Bob", 1), ("Ann", 0)]
    bob.do(SOLUTION[1])


def test_a_racers_recording_replays_after_a_restart_and_help(ferry, server):
    scene, file = ferry.file({**SPRINT, "time_limit": 3000}), ferry.new_path("recording")
    ann, = racers(ferry, server, ["Ann"], "--scene", scene)
    bob = ferry.player(server, "Bob", "--record", file)
    start(ann, bob)
    for step in (cross("far", devils=1), "hint", "restart", cross("far", priests=1), "undo", "redo",
                 cross("near", priests=1), DASH):
        bob.ask(step)
    assert bob.end_input() == 0
    last = replayed(ferry, scene, file)
    assert (last["status"], last["cost"]) == ("won", 3)


def test_the_owner_chooses_time_before_cost(ferry, server):
    ann = ferry.text_player(server, "Ann", "--mode", "race", "--spectate",
                            "--scene", ferry.file(SPRINT))
    bob, cy = ferry.player(server, "Bob"), ferry.player(server, "Cy")
    assert bob.standings()["order"] == "cost" and bob.refusal("order", by="time") == "not_owner"
    for typed, said in [("order", "order cost, or order time"), ("order cost", "changed nothing"),
                        ("order time", "The quickest comes first"), ("start", "Go!")]:
        ann.write(typed)
        ann.out.next_with(said)
    assert bob.event("order")["name"] == "time"
    bob.do("wait", phase="running")
    for move in cross("far", devils=1), cross("near", devils=1), DASH:
        bob.do(move)
    cy.do("wait", phase="running")
    cy.do(DASH)
    race = cy.standings()
    assert (race["order"], table(race, "place", "cost")) == ("time", [("Bob", 1, 3), ("Cy", 2, 1)])


def test_a_listener_in_a_large_race_hears_of_a_late_winner_who_takes_the_lead(ferry, server):
    sam = ferry.text_player(server, "Sam", "--mode", "race", "--spectate",
                            "--scene", ferry.file(SPRINT))
    *slow, best = [ferry.player(server, name) for name in "ABCDEFGH"]
    sam.write("start")
    for racer in slow[:5]:
        racer.do("wait", phase="running")
        for move in cross("far", devils=1), cross("near", devils=1), DASH:
            racer.do(move)
    best.do("wait", phase="running")
    best.do(DASH)
    sam.out.next_with("H is 1st")
    assert [line[:8] for line in sam.out.all if ", in 0:" in line] == [
        "A is 1st", "B is 2nd", "C is 3rd", "H is 1st"]


def test_progress_and_a_spectators_map_outlast_a_crash(ferry):
    server = RestartableServer(ferry, tick_rate=1000)
    ann, = racers(ferry, server, ["Ann"], "--scene", "wolf-goat-cabbage")
    eve = ferry.player(server, "Eve", "--spectate")
    start(ann)
    ann.do("cross", load={"farmer": 1, "goat": 1})
    assert table(ann.standings(), "percent") == [("Ann", 14)]
    eve.catch_up()
    eve.ask("map")
    server.crash()
    ann.do("cross", load={"farmer": 1})
    ann.do("finish")
    assert table(ann.standings(), "percent") == [("Ann", 28)]
    eve.do("play")
    start(ann, eve)
    assert table(ann.standings(), "assisted") == [("Ann", False), ("Eve", True)]


def test_a_win_after_reading_the_map_as_a_spectator_is_not_ranked(ferry):
    ann = ferry.player(host(ferry), "Ann", "--scene", "sprint")
    for command in "watch", "map", "play":
        ann.ask(command)
    assert win(ann)["verdict"] == "assisted"


@pytest.mark.parametrize("pauses, verdict", [(3, "ranked"), (4, "paused")])
def test_a_steered_game_that_is_paused_too_often_is_not_ranked(ferry, pauses, verdict):
    scene = {"format": 1, "kind": "arena", "id": "yard", "player": {"controller": "instant"},
             "pads": [{"at": [3, 0, 0]}]}
    port = "--port", ferry.reserve_port()
    server = host(ferry, *port, scene=scene, tick_rate=50)
    ann = ferry.player(server, "Ann", "--scene", "yard")
    ann.do("input", x=-1)
    ann.state_when(lambda state: body_of(state)["position"][0] < 0)
    ann.do("input")
    ann.do("pause")
    for _ in range(pauses):
        ann.do("resume")
        ann.do("pause")
    server.kill()
    host(ferry, *port, scene=scene, tick_rate=50)
    ann.event("reconnected")
    ann.do("resume")
    ann.do("input", x=1)
    assert ann.event("ranking")["verdict"] == verdict
