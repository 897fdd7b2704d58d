"""Owners, seats, and many rooms on one server."""
import pytest

from support.programs import CASES, error_output, cross


def people(player, field):
    """The result is current, because `state` is a round trip and all earlier events precede it."""
    player.do("state")
    return {person["name"]: person[field] for person in player.who()["people"]}


def test_everyone_sees_what_the_owner_does(ferry):
    server = ferry.server()
    ann, bob = ferry.player(server, "Ann", "--practice"), ferry.player(server, "Bob")
    bob.do(cross("far", devils=2))
    for command, deed, status, crossings in [("pause", "paused", "paused", 1),
                                             ("resume", "resumed", "playing", 1),
                                             ("pause", "paused", "paused", 1),
                                             ("restart", "restarted", "playing", 0)]:
        ann.do(command)
        assert bob.event("did")["message"] == f"Ann {deed} the game."
        state = bob.event("state")
        assert (state["status"], state["crossings"]) == (status, crossings)


@pytest.mark.parametrize("scene, scene_id, role", [
    ("four-priests", "four-priests", "devil"),
    (str(CASES / "wolf-goat-cabbage.json"), "wolf-goat-cabbage", "goat"),
], ids=["id", "file"])
def test_a_new_scene_reaches_everyone_and_can_be_played(ferry, scene, scene_id, role):
    server = ferry.server()
    ann, bob = ferry.player(server, "Ann", "--practice"), ferry.player(server, "Bob")
    ann.do(cross("far", devils=2))
    ann.do("change_scene", scene=scene)
    assert bob.event("scene")["id"] == scene_id
    state = bob.event("state")
    assert (sum(state["near"].values()), state["crossings"]) == (len(state["figures"]), 0)
    bob.move("board", role=role)
    assert ferry.player(server, "Cy").first_state["aboard"] == {role: 1}
    assert ferry.rooms(server)[0]["scene"] == scene_id


def test_a_scene_larger_than_a_packet_arrives_whole(ferry):
    cast = [{"role": f"traveller-number-{number}"} for number in range(40)]
    server = ferry.server()
    ferry.player(server, "Ann", "--scene", ferry.scene(cast=cast, rules=[]))
    assert ferry.player(server, "Bob").first_state["near"] == {one["role"]: 1 for one in cast}


def test_ownership_passes_to_a_player_before_a_spectator(ferry):
    server = ferry.server()
    ann, cy = ferry.player(server, "Ann"), ferry.player(server, "Cy", "--spectate")
    bob = ferry.player(server, "Bob")
    assert people(cy, "owner") == {"Ann": True, "Cy": False, "Bob": False}
    assert ann.end_input() == 0
    assert cy.event("left")["name"] == "Ann"
    assert cy.event("owner")["message"] == "Bob now owns the room."
    bob.do("pause")
    assert bob.end_input() == 0
    assert cy.event("owner")["message"] == "You now own the room."
    cy.do("resume")


def test_whoever_finds_no_seat_is_told_why_and_is_seated_in_turn(ferry):
    server = ferry.server()
    ann = ferry.player(server, "Ann", "--practice", "--scene", ferry.scene(players=1))
    ferry.player(server, "Watcher", "--spectate")
    bob, cy = ferry.player(server, "Bob"), ferry.player(server, "Cy")
    assert bob.room["message"].startswith("Every seat is taken")
    assert bob.refusal("board", role="devil") == "spectator"
    assert ann.end_input() == 0
    assert bob.event("part")["message"] == "You are playing."
    bob.do("board", role="devil")
    assert people(cy, "part") == {"Watcher": "spectator", "Bob": "player", "Cy": "waiting"}
    bob.do("watch")
    bob.do("play")
    assert people(cy, "part") == {"Watcher": "spectator", "Bob": "waiting", "Cy": "player"}


def test_a_change_of_scene_reassigns_the_seats(ferry):
    server = ferry.server()
    ann, bob = ferry.player(server, "Ann"), ferry.player(server, "Bob")
    ann.do("change_scene", scene=str(ferry.scene(players=1)))
    assert bob.event("part")["message"].startswith("Every seat is taken")
    ann.do("change_scene", scene="four-priests")
    assert bob.event("part")["message"] == "You are playing."


def test_rooms_share_nothing(ferry):
    server = ferry.server()
    players = [ferry.player(server, "Ann", "--practice", "--room", f"room {n}") for n in range(8)]
    for number, player in enumerate(players):
        player.do("board", figure=number % 6)
        player.do("say", text=f"from {number}")
    for number, player in enumerate(players):
        assert people(player, "owner") == {"Ann": True}
        assert player.state()["figures"].index("aboard") == number % 6
        assert [chat["text"] for chat in player.events("chat")] == [f"from {number}"]


def test_rooms_lists_who_is_where(ferry):
    server = ferry.server()
    assert ferry.rooms(server) == []
    ferry.player(server, "Ann")
    ferry.player(server, "Bob", "--room", "MAIN", "--scene", "five-priests")
    ferry.player(server, "Cy", "--spectate")
    di = ferry.player(server, "Di", "--room", "河边", "--scene", "four-priests",
                      "--room-password", "x")
    keys = "name", "scene", "mode", "players", "spectators", "password"
    assert [[room[key] for key in keys] for room in ferry.rooms(server)] == [
        ["main", "priests-and-devils", "coop", 2, 1, False],
        ["河边", "four-priests", "coop", 1, 0, True]]
    assert ferry.run("ferryctl", "rooms", server.address).stdout.splitlines() == [
        "main: Priests and Devils, 2 playing, 1 watching.",
        "河边: Four Priests, Four Devils, 1 playing, 0 watching, with a password."]
    assert di.end_input() == 0
    assert [room["name"] for room in ferry.rooms(server)] == ["main"]


def test_an_unfinished_game_waits_in_an_empty_room(ferry):
    server = ferry.server()
    ann = ferry.player(server, "Ann", "--practice")
    ann.do(cross("far", devils=2))
    assert ann.end_input() == 0
    bob = ferry.player(server, "Bob")
    assert bob.first_state == ann.events("state")[-1]
    assert people(bob, "owner") == {"Bob": True}


@pytest.mark.parametrize("flags, reason, advice", [
    (["--scene", "four-preists"], "unknown_scene", 'Did you mean "four-priests"?'),
    (["--scene", CASES / "ANSWERS.json"], "bad_scene", "ANSWERS.json"),
    (["--scene", CASES / "priests-45-devils-40.json"], "bad_scene", "40"),
    (["--room", " "], "bad_name", "at least one visible character"),
    ([], "too_many_rooms", "Join one."),
])
def test_a_room_that_cannot_be_made_is_explained(ferry, flags, reason, advice):
    server = ferry.server("--max-rooms", 1)
    ferry.player(server, "Ann", "--room", "other")
    said = error_output(ferry.play(server, *flags))
    assert advice in said and f"({reason})" in said
