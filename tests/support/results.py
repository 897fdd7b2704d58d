"""Steps that the tests of stored rooms and results share."""
import contextlib
import json

from support.races import DASH, SPRINT, start
from support.stored import stored

DAY = 24 * 3600


def results(ferry, host, profile, *flags):
    """Runs `ferryctl results --json`, and returns what it printed."""
    result = ferry.run("ferryctl", "results", host.address, "--profile", profile, "--json", *flags)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


def open_race(ferry, host, profile, room, *flags, name="Teacher"):
    return ferry.player(host, name, "--profile", profile, "--room", room, "--mode", "race",
                        "--scene", ferry.file(SPRINT), *flags)


def run_round(owner, *winners):
    """Runs a round that these racers win in turn. They must be all of its racers."""
    start(owner, *winners)
    for winner in winners:
        winner.do(DASH)
    owner.do("wait", phase="finished")


def leave(host, *players):
    """Ends the players' programs, and waits until the server has seen each of them leave."""
    for player in players:
        assert player.end_input() == 0
        host.server.err.next_with('" left')


@contextlib.contextmanager
def stopped(host):
    """Stops the server, gives its database to the block, and starts the server again."""
    host.stop()
    with stored(host.ferry, host.data) as database:
        yield database
    host.start()


def pass_days(host, days):
    """Restarts the server as if it had been running for that many more days."""
    with stopped(host) as database:
        database.execute("UPDATE uptime SET seconds = seconds + ?", [int(days * DAY)])
