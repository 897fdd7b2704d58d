"""Compose and `docker run` share one volume, and keep what the first release's commands stored."""
import json
import os
import re
import subprocess

import pytest

from support.containers import COMMAND_TIMEOUT, RUN, docker, new_name
from support.programs import ROOT, Server

IMAGE = f"{RUN}:server"
CURRENT = ROOT / "docker/compose.yaml"
RELEASED = """
services:
  ferryd:
    image: ${FERRY_IMAGE}
    volumes: ["ferry-data:/data"]
volumes:
  ferry-data:
"""


class Host:
    """One computer's Docker, with a project and a shared volume of its own."""

    def __init__(self, folder, compose_program):
        self.compose_program = compose_program
        self.project, self.volume = new_name("compose"), new_name("data")
        self.released = folder / "compose.yaml"
        self.released.write_text(RELEASED)

    def compose(self, *arguments, file=CURRENT):
        env = {**os.environ, "FERRY_IMAGE": IMAGE, "FERRY_VOLUME": self.volume,
               "FERRY_PUBLISH": "127.0.0.1:"}
        return subprocess.run([*self.compose_program, "-f", file, "-p", self.project, *arguments],
                              env=env, stdout=subprocess.PIPE, text=True, check=True,
                              timeout=COMMAND_TIMEOUT).stdout.strip()

    def up(self, file=CURRENT):
        """Starts the server with Compose, and returns its container and its fingerprint."""
        self.compose("up", "-d", "--no-build", "--force-recreate", file=file)
        container = self.compose("ps", "-q", file=file)
        log = Server(["docker", "logs", "--follow", container])
        try:
            return container, log.await_ready().fingerprint
        finally:
            log.kill()

    def run(self, lan):
        return lan.server(options=["--volume", f"{self.volume}:/data"])


@pytest.fixture
def host(tmp_path, compose_program):
    made = Host(tmp_path, compose_program)
    yield made
    print(made.compose("logs"))
    made.compose("down")


def admin(container, *words):
    return json.loads(docker("exec", container, "ferryctl", "admin", "--json", *words))


def test_the_manual_and_the_compose_file_name_one_volume():
    default, = re.findall(r"name: \$\{FERRY_VOLUME:-(.+)\}", CURRENT.read_text())
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    assert set(re.findall(r"-v (\S+):/data", manual)) == {default}


def test_compose_continues_what_docker_run_began(host, lan):
    server = host.run(lan)
    docker("stop", server.name)
    assert host.up()[1] == server.fingerprint


def test_the_data_of_the_released_compose_file_is_copied_once(host, lan):
    container, fingerprint = host.up(host.released)
    admin(container, "ban", "127.0.0.2")
    container, upgraded = host.up()
    assert upgraded == fingerprint and len(admin(container, "bans")) == 1
    host.compose("down")
    admin(host.up()[0], "ban", "127.0.0.3")
    assert len(admin(host.up()[0], "bans")) == 2
    host.compose("down")
    server = host.run(lan)
    assert server.fingerprint == fingerprint and len(admin(server.name, "bans")) == 2


def test_two_released_servers_each_keep_their_own_data(host, lan):
    fingerprint = host.up(host.released)[1]
    host.compose("down", file=host.released)
    other = host.run(lan)
    docker("stop", other.name)
    assert host.up()[1] == fingerprint
    assert host.run(lan).fingerprint == other.fingerprint != fingerprint


def test_a_backup_is_restored_as_the_manual_says(host, tmp_path):
    container, _ = host.up()
    admin(container, "backup", "/data/monday.db")
    docker("cp", f"{container}:/data/monday.db", tmp_path)
    admin(container, "ban", "127.0.0.2")

    def restore():
        with open(tmp_path / "monday.db", "rb") as backup:
            docker("run", "--rm", "-i", "--name", new_name("restore"), "--network", "none",
                   "--volumes-from", container, "--entrypoint", "ferryctl", IMAGE,
                   "admin", "restore", "-", stdin=backup)
    with pytest.raises(AssertionError, match="A server is running"):
        restore()
    docker("kill", container)
    restore()
    assert admin(host.up()[0], "bans") == []
