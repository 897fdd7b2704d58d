"""Runs Ferry's programs in separate containers, on an isolated network."""
import json
import os
import subprocess
import tempfile
import uuid

from support.hardening import missing_hardening
from support.process import Process
from support.programs import Player, Server

# docker/test sets this prefix, and afterwards removes everything whose name starts with it.
RUN = os.environ.get("FERRY_TEST_RUN", "ferry-test")
COMMAND_TIMEOUT = 900


def new_name(stem):
    return f"{RUN}-{stem}-{uuid.uuid4().hex[:6]}"


def docker(*arguments, timeout=COMMAND_TIMEOUT, **options):
    result = subprocess.run(["docker", *map(str, arguments)], capture_output=True, text=True,
                            timeout=timeout, **options)
    assert result.returncode == 0, f"docker {arguments}:\n{result.stdout}\n{result.stderr}"
    return result.stdout.strip()


def find_compose():
    plugin = subprocess.run(["docker", "compose", "version"], capture_output=True)
    return ["docker", "compose"] if plugin.returncode == 0 else ["docker-compose"]


def inspect(name):
    return json.loads(docker("inspect", name))[0]


def assert_tests_pass_in_image(*arguments, timeout=COMMAND_TIMEOUT):
    """The image is a bare base on which scripts/test has installed what it needs. Docker switches
    IPv6 off even on loopback, where some tests use it."""
    printed = docker("run", "--rm", "--name", new_name("suite"), "--network", "none", "--init",
                     "--sysctl", "net.ipv6.conf.lo.disable_ipv6=0", f"{RUN}:test", "scripts/test",
                     *arguments, timeout=timeout)
    assert " passed" in printed.splitlines()[-1]


def missing_hardening_in_image(image, path):
    with tempfile.NamedTemporaryFile() as copy:
        subprocess.run(["docker", "run", "--rm", "--name", new_name("copy"), "--network", "none",
                        "--entrypoint", "cat", f"{RUN}:{image}", path], stdout=copy, check=True,
                       timeout=COMMAND_TIMEOUT)
        return missing_hardening(copy.name)


class Lan:
    def __init__(self):
        self.name = new_name("lan")
        self.started = []
        docker("network", "create", "--internal", self.name)

    def start(self, image, *command, options=(), kind=Process):
        """Starts a container. The returned process has the container's input and output."""
        name = new_name(image)
        process = kind(["docker", "run", "--interactive", "--name", name, "--network", self.name,
                        *options, f"{RUN}:{image}", *command])
        process.name = name
        self.started.append(process)
        return process

    def run(self, image, *command, options=()):
        process = self.start(image, *command, options=options)
        assert process.end_input() == 0, process.stderr
        return "\n".join(process.out.all)

    def run_python(self, *arguments, options=()):
        """For a script that waits for many things. Each wait has its own limit, so the script as a
        whole gets only the limit of a Docker command."""
        return docker("run", "--rm", "--name", new_name("python"), "--network", self.name, "--init",
                      *options, f"{RUN}:test", "/usr/bin/python3", "-B", *arguments)

    def run_tests(self, file, options=()):
        """Runs a file of tests that may broadcast."""
        printed = self.run_python("-m", "pytest", "--quiet", file,
                                  options=["--env", "FERRY_NETWORK_IS_SEALED=1", *options])
        assert " passed" in printed.splitlines()[-1]

    def server(self, *flags, options=()):
        return self.start("server", *flags, options=options, kind=Server).await_ready()

    def player(self, server, name, *flags):
        return self.start("test", "ferryctl", "play", server.name, "--json", "--name", name, *flags,
                          kind=Player).await_ready()

    def browser(self, server, crossings, path="/s/priests-and-devils"):
        """Plays the first crossings of the classic in Chromium, and returns the last report."""
        return json.loads(self.run_python("tests/docker/inside/browse.py", server.name, path,
                                          crossings, options=["--env", "PYTHONPATH=tests"]))

    def address_of(self, process):
        return inspect(process.name)["NetworkSettings"]["Networks"][self.name]["IPAddress"]

    def close(self):
        """Prints each container's log, which pytest shows if the test failed."""
        for process in self.started:
            docker("rm", "--force", "--volumes", process.name)
            process.wait()
            print(f"--- {process.command}", *process.out.all[-60:], process.stderr, sep="\n")
        docker("network", "rm", self.name)
