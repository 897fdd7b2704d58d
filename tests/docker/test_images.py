"""The images themselves, the compose file, and the scripts on a bare system."""
import http.client
import json
import os
import subprocess

import pytest

from support.containers import (COMMAND_TIMEOUT, RUN, assert_tests_pass_in_image, docker, inspect,
                                missing_hardening_in_image, new_name)
from support.process import TIMEOUT, Process
from support.programs import ROOT, Server

SLICE = ("promtool or graph_marks or chinese or play_here or shows_the_river"
         " or ban_follows or qr_code")
PUBLIC_HOST = "ferry.example.org"


def test_scripts_test_has_installed_what_the_tests_need():
    """Collection imports every library, and SLICE uses every tool. tests/packages runs the rest."""
    assert_tests_pass_in_image("-k", SLICE)


def test_scripts_run_hosts_and_plays_with_what_it_installed(lan):
    server = lan.start("build", "scripts/run", "server", kind=Server).await_ready()
    assert server.address == "0.0.0.0:7458"
    for arguments in [server.name], ["--room", "other", server.name], []:
        player = lan.start("build", "scripts/run", *arguments)
        player.write("cross 2 devils")
        player.out.next_with("The boat is at the far bank, with 2 devils aboard.")
        assert player.end_input() == 0
    assert lan.browser(server, crossings=1)["crossings"] == 1


def test_the_server_image_is_small_and_not_root(lan):
    server = lan.server()
    assert "Uid:\t7458\t7458" in docker("exec", server.name, "cat", "/proc/1/status")
    image, base = inspect(f"{RUN}:server"), inspect(os.environ["FERRY_BASE_IMAGE"])
    assert image["Size"] - base["Size"] < 8 << 20
    assert set(image["Config"]["ExposedPorts"]) == {"7458/udp", "7458/tcp"}


@pytest.mark.parametrize("program", ["ferryd", "ferryctl"])
def test_the_server_image_is_hardened(program):
    assert missing_hardening_in_image("server", f"/usr/bin/{program}") == []


def test_the_key_lives_on_the_volume(lan):
    volume = ["--volume", f"{new_name('data')}:/data"]
    first = lan.server(options=volume)
    docker("stop", first.name)
    assert lan.server(options=volume).fingerprint == first.fingerprint != lan.server().fingerprint


def test_the_health_check_needs_a_server_that_answers(lan):
    server = lan.server(options=["--env", "FERRY_PORT=9000", "--env", "FERRY_PASSWORD=secret",
                                 "--health-interval", "1s", "--health-retries", "1",
                                 "--health-start-period", "1ms"])
    events = Process(["docker", "events", "--since", inspect(server.name)["Created"], "--format",
                      "{{.Action}}", "--filter", f"container={server.name}"])
    try:
        events.out.next_with("health_status: healthy")
        assert server.fingerprint in inspect(server.name)["State"]["Health"]["Log"][-1]["Output"]
        docker("kill", "--signal", "STOP", server.name)
        events.out.next_with("health_status: unhealthy")
    finally:
        events.kill()


@pytest.fixture
def compose(compose_program):
    project = new_name("compose")
    env = {**os.environ, "FERRY_IMAGE": f"{RUN}:compose", "FERRY_BUILD_NETWORK": "host",
           "FERRY_PUBLISH": "127.0.0.1:", "FERRY_PASSWORD": "secret",
           "FERRY_VOLUME": new_name("data"), "FERRY_PUBLIC_URL": f"http://{PUBLIC_HOST}/"}

    def run(*arguments):
        return subprocess.run([*compose_program, "-f", ROOT / "docker/compose.yaml", "-p", project,
                               *arguments], env=env, stdout=subprocess.PIPE, text=True, check=True,
                              timeout=COMMAND_TIMEOUT).stdout.strip()
    yield run
    print(run("logs"))
    run("down", "--volumes")


def test_compose_hosts_a_server_in_one_command(compose):
    compose("up", "-d", "--build")
    container = inspect(compose("ps", "-q"))
    (published,), (web,) = (container["NetworkSettings"]["Ports"][f"7458/{protocol}"]
                            for protocol in ("udp", "tcp"))
    assert published["HostIp"] == web["HostIp"] == "127.0.0.1"
    address = f"127.0.0.1:{published['HostPort']}"
    played = docker("run", "--rm", "--interactive", "--name", new_name("guest"), "--network=host",
                    f"{RUN}:test", "ferryctl", "play", address, "--json", "--password", "secret",
                    input='{"do":"board","role":"devil"}')
    assert json.loads(played.splitlines()[-1]) == {"event": "ok"}

    connection = http.client.HTTPConnection("127.0.0.1", int(web["HostPort"]), timeout=TIMEOUT)
    connection.request("GET", "/ferry.wasm", headers={"Host": PUBLIC_HOST})
    assert connection.getresponse().read(4) == b"\0asm"
    connection.close()
