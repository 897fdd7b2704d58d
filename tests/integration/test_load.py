"""`ferryctl load`."""
import json
import signal

from support.programs import STEERING_TICKS, error_output
from support.races import SPRINT
from support.web import HTTP, metrics


def start_load(ferry, server, *flags):
    load = ferry.start("ferryctl", "load", server.address, "--profile", ferry.new_path("profile"),
                       "--json", "--seconds", 600, *flags)
    assert load.err.next() == "ready"
    return load


def stop(load):
    load.signal(signal.SIGINT)
    assert load.wait() == 0, load.stderr
    return json.loads(load.out.next())


def test_clients_fill_their_rooms_steer_and_leave_nothing_behind(ferry):
    server = ferry.server(*HTTP, tick_rate=STEERING_TICKS)
    load = start_load(ferry, server, "--clients", 21, "--room-size", 18, "--room", "pen")
    assert sorted((room["name"], room["scene"], room["players"], room["spectators"])
                  for room in ferry.rooms(server)) == [("pen-1", "sphere", 16, 2),
                                                       ("pen-2", "sphere", 3, 0)]
    watcher = ferry.player(server, "Ann", "--room", "pen-2", "--spectate")
    watcher.state_when(lambda state: all(any(body["velocity"]) for body in state["bodies"]))
    watcher.do("wait", ticks=50)
    assert watcher.end_input() == 0
    result = stop(load)
    assert result["connected"] == 21
    assert 0 < result["snapshots_received"] <= result["snapshots_expected"] + 21 * 25
    assert ferry.rooms(server) == [] and metrics(server)["clients"] == 0


def test_clients_solve_crossings_again_and_again(ferry):
    server = ferry.server()
    load = start_load(ferry, server, "--clients", 2, "--room", "pen", "--scene",
                      ferry.scene(cast=[{"role": "priest"}, {"role": "devil", "count": 2}],
                                  rules=[]))
    watcher = ferry.player(server, "Ann", "--room", "pen-1", "--spectate")
    watcher.event("state", status="won", crossings=3)
    watcher.event("state", status="playing", crossings=1)
    result = stop(load)
    assert result["wins"] >= 1 and result["commands"] >= 9 and result["refused"] == 0
    times = result["confirmation_ms"]
    assert 0 < times["median"] <= times["p99"] <= times["longest"]


def test_the_wins_of_a_load_stay_off_the_leaderboard(ferry):
    scenes = ferry.new_path("scenes")
    scenes.mkdir()
    ferry.file(SPRINT).rename(scenes / "sprint.json")
    server = ferry.server("--scenes", scenes)
    load = start_load(ferry, server, "--clients", 1, "--room", "pen", "--scene", "sprint")
    watcher = ferry.player(server, "Ann", "--room", "pen-1", "--spectate")
    watcher.event("state", status="won")
    assert watcher.ask("records")["records"] == []
    assert stop(load)["refused"] == 0


def test_load_stops_by_itself_and_reports_in_words(ferry):
    result = ferry.run("ferryctl", "load", ferry.server(tick_rate=50).address, "--clients", 2,
                       "--seconds", 1, "--profile", ferry.new_path("profile"))
    assert (result.returncode, result.stderr) == (0, "ready\n")
    assert result.stdout.startswith("Connected: 2, in ") and "Snapshots: " in result.stdout


def test_clients_that_are_refused_are_a_failure_with_its_cause(ferry):
    result = ferry.run("ferryctl", "load", ferry.server("--max-per-address", 3).address, "--json",
                       "--clients", 5, "--profile", ferry.new_path("profile"))
    assert result.returncode == 1 and json.loads(result.stdout)["connected"] == 3
    assert "Only 3 of the 5" in result.stderr and "--max-per-address" in result.stderr
    assert "ready" not in result.stderr


def test_a_wrong_password_is_found_before_any_load(ferry):
    server = ferry.server("--password", "sesame")
    assert "(wrong_password)" in error_output(ferry.run(
        "ferryctl", "load", server.address, "--profile", ferry.new_path("profile")))
    assert server.stderr.count("wrong_password") <= 1
