"""Steps that the tests of records share."""
import json
import signal
import time

from support.process import TIMEOUT
from support.programs import cross
from support.races import DASH, SPRINT

DETOUR = [DASH | {"load": {"priest": 1}}, cross("near", 1), DASH]

# Steering towards +x wins it.
YARD = {"format": 1, "kind": "arena", "id": "yard", "player": {"controller": "instant"},
        "spawns": [[0, 0, 0], [-5, 0, 0]], "gems": [{"at": [2, 0, 0]}]}


def host(ferry, *flags, scene=SPRINT, **options):
    """Starts a server that has one scene of its own. A second call reuses the same folders."""
    folder = ferry.folder / "scenes"
    folder.mkdir(exist_ok=True)
    (folder / "own.json").write_text(json.dumps(scene))
    server = ferry.server("--data", ferry.folder / "data", "--scenes", folder, *flags, **options)
    server.err.next_with(": serving ")
    return server


def serve(ferry, server, scene):
    """Replaces the scene of a server that `host` started, or removes it if `scene` is None."""
    own = ferry.folder / "scenes/own.json"
    own.write_text(json.dumps(scene)) if scene else own.unlink()
    server.signal(signal.SIGHUP)
    server.err.next_with(": serving ")


def sprinter(ferry, server, name, *flags):
    """Starts a player in a room of their own. The same name always gets the same key."""
    return ferry.player(server, name, "--room", name, "--scene", "sprint",
                        "--profile", ferry.folder / name, *flags)


def win(player, *moves):
    """Plays the moves and returns the ranking, which comes before the last move's answer."""
    before = len(player.events("ranking"))
    for move in moves or [DASH]:
        player.do(move)
    ranking, = player.events("ranking")[before:]
    return ranking


def solve(ferry, player, scene):
    moves = json.loads(ferry.run("ferryctl", "solve", scene, "--json").stdout)["moves"]
    return win(player, *({"do": "cross", **move} for move in moves))


def ask(ferry, *arguments):
    return ferry.run("ferryctl", *arguments, "--profile", ferry.folder / "onlooker")


def board(ferry, server, scene="sprint", *flags):
    result = ask(ferry, "records", server.address, "--scene", scene, "--json", *flags)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


def checked_board(ferry, server, scene="sprint", *flags):
    """Like `board`, but waits however long the server takes to check the earlier records."""
    deadline = time.monotonic() + TIMEOUT
    while "being checked" in ask(ferry, "records", server.address, "--scene", scene).stdout:
        assert time.monotonic() < deadline
    return board(ferry, server, scene, *flags)


def table(rows, *keys):
    return [tuple(row[key] for key in ("name", *keys)) for row in rows]


def fetched(ferry, server, replay):
    path = ferry.new_path("replay")
    result = ask(ferry, "replay", "get", server.address, replay, "--out", path)
    assert result.returncode == 0, result.stderr
    return path


def assert_proved(ferry, server, row):
    path = fetched(ferry, server, row["replay"])
    verdict = json.loads(ferry.run("ferryctl", "replay", "verify", path, "--json").stdout)
    assert [verdict[key] for key in ("valid", "status", "cost", "ticks")] == [
        True, "won", row["cost"], row["ticks"]]
    return path
