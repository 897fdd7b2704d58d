"""`ferryctl play --local` runs a private server, and leaves none behind."""
import os
import pathlib
import select
import shutil
import signal

import pytest

from support.process import TIMEOUT
from support.programs import BIN, FAST_TICKS, ROOT, Player, Server, error_output, cross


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
        assert select.select([server], [], [], TIMEOUT)[0], "the server is still running"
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
    said = error_output(ferry.run("ferryctl", "play", "--local", env={"FERRY_TICK_RATE": "fast"}))
    assert "The server did not start. FERRY_TICK_RATE is 'fast'" in said


@pytest.fixture
def checkout(ferry):
    """A checkout in which scripts/run has nothing to install or build."""
    root = ferry.new_path("checkout")
    (root / "build/server").mkdir(parents=True)
    (root / "build/server/bin").symlink_to(BIN.resolve())
    (root / "scripts").mkdir()
    (root / "scripts/common.sh").write_text("install_packages() { :; }; build_preset() { :; }\n")
    shutil.copy(ROOT / "scripts/run", root / "scripts")
    return root


@pytest.fixture
def scripts_run(ferry, checkout):
    """Starts scripts/run with no display."""
    return lambda *words, kind=Player: ferry.start(
        checkout / "scripts/run", *words, kind=kind,
        env={"DISPLAY": "", "WAYLAND_DISPLAY": ""}).await_ready()


def test_scripts_run_hosts_even_if_the_web_client_cannot_be_built(ferry, checkout, scripts_run):
    (checkout / "scripts/build-web").symlink_to(shutil.which("false"))
    (checkout / "build/web/site").mkdir(parents=True)
    server = scripts_run("server", "--data", ferry.new_path("data"), kind=Server)
    server.err.next_with("The web client could not be built")
    assert not (checkout / "build/web/site").exists()
    assert ferry.player(server, "Ann").state()["crossings"] == 0


@pytest.mark.parametrize("line", [
    "HOST --json --name A", "--json --name A HOST", "--name A --json HOST", "--name=A HOST --json",
    "--json --name A -- HOST"])
def test_scripts_run_joins_a_host_wherever_it_is_named(ferry, scripts_run, line):
    server = ferry.server()
    bob = ferry.player(server, "Bob")
    scripts_run(*line.replace("HOST", server.address).split())
    assert [person["name"] for person in bob.who()["people"]] == ["Bob", "A"]


@pytest.mark.parametrize("line", ["--json", "--json --name A", "--room server --practice --json"])
def test_scripts_run_does_not_mistake_a_flags_value_for_a_host(ferry, scripts_run, line):
    assert scripts_run(*line.split()).room["part"] == "player"
    assert len(list(ferry.folder.rglob("server-*.log"))) == 1
