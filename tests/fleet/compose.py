"""The fleet of docker/compose.fleet.yaml, with the same methods as one on loopback."""
import json
import os
import shlex
import subprocess

from fleet.players import SCENES
from support.containers import COMMAND_TIMEOUT, RUN, docker, find_compose, inspect, new_name
from support.fleet import Claims
from support.postgres import wait_for
from support.process import TIMEOUT
from support.programs import FAST_TICKS, ROOT, Ferry


class ComposeNode:
    def __init__(self, fleet, service):
        self.fleet, self.service, self.port = fleet, service, fleet.ferry.reserve_port()
        self.address = f"127.0.0.1:{self.port}"

    def log(self):
        """What the container has printed since it last started."""
        since = inspect(self.container)["State"]["StartedAt"]
        return subprocess.check_output(["docker", "logs", "--since", since, self.container],
                                       stderr=subprocess.STDOUT, text=True, timeout=TIMEOUT)

    def await_ready(self):
        self.container = self.fleet.container_of(self.service)
        wait_for(lambda: "key fingerprint" in self.log(), f"the start of {self.service}")

    def drain(self):
        docker("stop", self.container)

    def start(self):
        docker("start", self.container)
        self.await_ready()

    def kill(self):
        docker("kill", self.container)

    def freeze(self):
        docker("pause", self.container)

    def thaw(self):
        docker("unpause", self.container)

    def cut_off(self):
        docker("network", "disconnect", self.fleet.database_network, self.container)

    def reconnect(self):
        docker("network", "connect", self.fleet.database_network, self.container)

    def replace(self):
        old = self.container
        self.fleet.compose("up", "-d", "--no-deps", "--force-recreate", self.service)
        self.await_ready()
        assert self.container != old


class ComposeDatabase:
    def __init__(self, container):
        self.container = container

    def query(self, *statements, user="ferry"):
        """Returns the rows of them all, with every value as text."""
        printed = docker("exec", self.container, "psql", "--username", user, "--dbname", "ferry",
                         "--quiet", "--no-align", "--tuples-only", "--set", "ON_ERROR_STOP=1",
                         *(f"--command={statement}" for statement in statements))
        return [tuple(line.split("|")) for line in printed.splitlines()]

    def lose_an_answer(self):
        """Waiting for a standby that does not exist holds each commit after it is on disk, and
        before it is answered. A backend that is ended then has committed, and never says so."""
        self.query("ALTER SYSTEM SET synchronous_standby_names = nobody", "SELECT pg_reload_conf()",
                   """DO $$ BEGIN
                       FOR try IN 1..2000 LOOP
                           PERFORM pg_stat_clear_snapshot(), pg_sleep(0.005);
                           PERFORM pg_terminate_backend(pid) FROM pg_stat_activity
                               WHERE wait_event = 'SyncRep' AND pid IN
                                   (SELECT pid FROM pg_locks WHERE relation = 'pieces'::regclass);
                           IF FOUND THEN RETURN; END IF;
                       END LOOP;
                       RAISE 'no node committed';
                   END $$""",
                   "ALTER SYSTEM RESET synchronous_standby_names", "SELECT pg_reload_conf()",
                   user="postgres")


class ComposeFleet(Claims):
    """Its ports are published on loopback. Its `ferry` runs the image's ferryctl, in a container
    that shares this computer's network, as a player on this computer would."""

    def __init__(self, folder):
        self.project, self.ferry = new_name("fleet"), Ferry(folder)
        self.database_network, self.clients = f"{self.project}_database", new_name("clients")
        self.nodes = [ComposeNode(self, f"node{number}") for number in (1, 2, 3)]
        # Only the games are faster than usual, so that the time of a move hides no outage.
        faster = folder / "faster.json"
        change = {"environment": {"FERRY_TICK_RATE": FAST_TICKS}}
        faster.write_text(json.dumps({"services": {node.service: change for node in self.nodes}}))
        self.command = [*find_compose(), "-f", ROOT / "docker/compose.fleet.yaml", "-f", faster,
                        "-p", self.project]
        self.env = {**os.environ, "FERRY_BUILD_NETWORK": "host", "FERRY_PUBLISH_ON": "127.0.0.1",
                    "FERRY_NODE_IMAGE": f"{RUN}:fleet-node", "FERRY_SCENES_FOLDER": str(SCENES),
                    "FERRY_DATABASE_IMAGE": f"{RUN}:fleet-database",
                    **{f"FERRY_PORT_{node.service[-1]}": str(node.port) for node in self.nodes}}
        self._start_clients()

    def compose(self, *arguments):
        result = subprocess.run([*self.command, *arguments], env=self.env, capture_output=True,
                                text=True, timeout=COMMAND_TIMEOUT)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout.strip()

    def container_of(self, service):
        return docker("ps", "--all", "--quiet",
                      "--filter", f"label=com.docker.compose.project={self.project}",
                      "--filter", f"label=com.docker.compose.service={service}")

    def start(self):
        self.compose("up", "-d", "--build")
        self.await_ready()

    def await_ready(self):
        self.database = ComposeDatabase(self.container_of("database"))
        for node in self.nodes:
            node.await_ready()

    def _start_clients(self):
        docker("run", "--detach", "--name", self.clients, "--network", "host", "--no-healthcheck",
               "--entrypoint", "sleep", f"{RUN}:server", "infinity")
        self.ferry.bin, self.ferry.env = self.ferry.folder, dict(os.environ)
        ferryctl = self.ferry.bin / "ferryctl"
        command = shlex.join(["docker", "exec", "--interactive", self.clients, "ferryctl"])
        ferryctl.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        ferryctl.chmod(0o755)

    def close(self):
        """Prints the logs, which pytest shows if a test failed."""
        print(self.compose("logs", "--no-color", "--tail", "150"))
        for process in self.ferry.started:
            process.kill()
        self.ferry.finish()
        subprocess.run(["docker", "rm", "--force", "--volumes", self.clients], capture_output=True)
        self.compose("down", "--volumes", "--timeout", "0")
