"""A server, its players and a spectator, each in a container."""
import time

from support.containers import docker, inspect
from support.programs import SOLUTION

FAST = ["--tick-rate", "250"]


def table(lan):
    server = lan.server(*FAST)
    return (server, lan.player(server, "Ann", "--practice"), lan.player(server, "Bob"),
            lan.player(server, "Cy", "--spectate"))


def take_turns(players, first, end):
    for turn in range(first, end):
        players[turn % 2].do(SOLUTION[turn])


def assert_won_cleanly(players, spectator):
    for client in [*players, spectator]:
        state = client.state()
        assert (state["status"], state["crossings"]) == ("won", 11)
        assert [(person["name"], person.get("seat"), person["owner"], person["away"])
                for person in client.who()["people"]] == [
            ("Ann", 0, True, False), ("Bob", 1, False, False), ("Cy", None, False, False)]


def test_two_players_win_while_a_third_watches(lan):
    server, *players, spectator = table(lan)
    assert len({lan.address_of(process) for process in lan.started}) == 4
    take_turns(players, 0, 11)
    assert_won_cleanly(players, spectator)
    assert spectator.events("state") == players[0].events("state")


def test_a_browser_in_its_own_container_wins_while_a_terminal_watches(lan):
    server = lan.server(*FAST)
    ann = lan.player(server, "Ann", "--room", "main", "--practice")
    assert lan.browser(server, len(SOLUTION), "/r/main?name=Web")["status"] == "won"
    state = ann.state()
    assert (state["status"], state["crossings"]) == ("won", 11)


def test_a_player_is_cut_off_and_comes_back_on_another_address(lan):
    server, ann, bob, spectator = table(lan)
    take_turns([ann, bob], 0, 4)
    old_address = lan.address_of(ann)
    docker("network", "disconnect", lan.name, ann.name)
    ann.send(SOLUTION[4])
    ann.event("reconnecting")
    squatter = lan.start("test", "sh", "-c", "echo here; cat")
    squatter.out.next()
    docker("network", "connect", lan.name, ann.name)
    assert lan.address_of(ann) != old_address

    assert ann.answer() == {"event": "ok"}
    server.err.next_with(f'{lan.address_of(ann)}:')
    take_turns([ann, bob], 5, 11)
    assert_won_cleanly([ann, bob], spectator)
    assert len(spectator.events("did")) == 11


def test_the_server_is_paused_for_three_seconds(lan):
    server, ann, bob, spectator = table(lan)
    take_turns([ann, bob], 0, 4)
    docker("pause", server.name)
    ann.send(SOLUTION[4])
    time.sleep(3)  # the length of the fault, not a wait for anything
    ann.event("reconnecting")
    docker("unpause", server.name)
    assert ann.answer() == {"event": "ok"}
    take_turns([ann, bob], 5, 11)
    assert_won_cleanly([ann, bob], spectator)


def test_docker_stop_exits_0_within_two_seconds_and_tells_the_clients(lan):
    server, ann, bob, spectator = table(lan)
    # One of them cannot answer, so the server has to give up on it in time.
    docker("pause", bob.name)
    docker("stop", "-t", 2, server.name)
    # After those two seconds Docker would have killed it, and the code would be 137.
    assert inspect(server.name)["State"]["ExitCode"] == 0
    for client in ann, spectator:
        assert client.event("reconnecting")["reason"] == "shutdown"
    docker("unpause", bob.name)
