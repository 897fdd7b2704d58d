"""Steps that the tests of records share."""
import json

from support.races import DASH, SPRINT


def host(ferry, *flags, scene=SPRINT, **options):
    """Starts a server that has one scene of its own. A second call reuses the same folders."""
    folder = ferry.folder / "scenes"
    folder.mkdir(exist_ok=True)
    (folder / "own.json").write_text(json.dumps(scene))
    return ferry.server("--data", ferry.folder / "data", "--scenes", folder, *flags, **options)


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


def ask(ferry, *arguments):
    return ferry.run("ferryctl", *arguments, "--profile", ferry.folder / "onlooker")


def board(ferry, server, scene="sprint"):
    result = ask(ferry, "records", server.address, "--scene", scene, "--json")
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)
