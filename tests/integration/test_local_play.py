"""`ferryctl play --local` runs a private server, and leaves none behind."""
import os
import pathlib
import select
import signal

import pytest

from support.process import PATIENCE
from support.programs import FAST_TICKS, Player, complaint, cross


def local_player(ferry, **env):
    return ferry.start("ferryctl", "play", "--local", "--json", "--practice", kind=Player,
                       env={"FERRY_TICK_RATE": str(FAST_TICKS), **env}).await_ready()


@pytest.mark.parametrize("stop", [None, signal.SIGINT, signal.SIGTERM, signal.SIGKILL],
                         ids=lambda stop: stop.name if stop else "end of input")
def test_the_server_ends_however_the_player_does(ferry, stop):
    ann = local_player(ferry)
    ann.do(cross("far", devils=2))
    pid = ann.popen.pid
    [child] = pathlib.Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    with os.fdopen(os.pidfd_open(int(child))) as server:
        if stop:
            ann.signal(stop)
        code = ann.wait() if stop else ann.end_input()
        assert code == (-stop if stop == signal.SIGKILL else 0)
        assert select.select([server], [], [], PATIENCE)[0], "the server is still running"
    [log] = ferry.folder.rglob("server-*.log")
    assert "listening on 127.0.0.1:" in log.read_text()
    assert log.read_text().endswith(" stopped\n")


def test_two_private_games_on_one_profile_stay_apart_and_pin_nothing(ferry):
    first, second = local_player(ferry), local_player(ferry)
    first.do(cross("far", devils=2))
    assert second.state() == second.first_state
    assert list(ferry.folder.rglob("*.pin")) == []


def test_a_hosts_config_does_not_lock_them_out_of_a_private_game(ferry):
    config = ferry.file({"password": "for guests"})
    assert local_player(ferry, FERRY_CONFIG=str(config)).room["part"] == "player"


def test_a_server_that_cannot_start_says_why(ferry):
    said = complaint(ferry.run("ferryctl", "play", "--local", env={"FERRY_TICK_RATE": "fast"}))
    assert "The server did not start. FERRY_TICK_RATE is 'fast'" in said
