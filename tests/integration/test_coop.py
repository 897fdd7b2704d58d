"""The main job: two people solve the puzzle together, and a third watches."""
from support.programs import SOLUTION


def test_two_players_win_while_a_late_spectator_sees_the_same_states(ferry):
    server = ferry.server()
    players = [ferry.player(server, "Ann", "--practice"), ferry.player(server, "Bob")]
    for turn, move in enumerate(SOLUTION[:3]):
        players[turn % 2].do(move)
    spectator = ferry.player(server, "Cy", "--spectate")
    assert spectator.first_state["crossings"] == 3
    for turn, move in enumerate(SOLUTION[3:], 3):
        players[turn % 2].do(move)

    for client in [*players, spectator]:
        client.do("wait")
        assert client.end_input() == 0
    watched = spectator.events("state")
    assert watched[-1]["status"] == "won"
    assert watched[-1]["crossings"] == 11
    assert watched[-1]["far"] == {"priest": 3, "devil": 3}
    assert len(watched) > 25
    assert players[0].events("state") == players[1].events("state")
    assert players[0].events("state")[-len(watched):] == watched
