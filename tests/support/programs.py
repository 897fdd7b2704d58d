"""Starts Ferry's real programs on loopback, each with its own folders."""
import contextlib
import itertools
import json
import os
import pathlib
import random
import re
import signal
import socket
import subprocess
import time

from support.process import TIMEOUT, Process

ROOT = pathlib.Path(__file__).resolve().parents[2]
BIN = pathlib.Path(os.environ.get("FERRY_TEST_BIN", ROOT / "build/test/bin"))
CASES = ROOT / "tests/crossing-cases"
EPHEMERAL_PORTS = pathlib.Path("/proc/sys/net/ipv4/ip_local_port_range")
FAST_TICKS = 500
STEERING_TICKS = 100  # slow enough that a busy machine gets most inputs there in time
STRIDE = 0.08         # how far a player of `Ferry.arena` goes in a tick


def preload(name):
    """Returns the environment that adds a library of tests/faults to a program."""
    library = BIN.parent / f"tests/faults/lib{name}.so"
    return {"LD_PRELOAD": f"{library} {os.environ.get('LD_PRELOAD', '')}".strip()}


def cross(to, priests=0, devils=0):
    return {"do": "cross", "to": to, "load": {"priest": priests, "devil": devils}}


SOLUTION = [cross("near" if index % 2 else "far", *load) for index, load in enumerate(
    [(0, 2), (0, 1), (0, 2), (0, 1), (2, 0), (1, 1), (2, 0), (0, 1), (0, 2), (0, 1), (0, 2)])]


def matches(event, fields):
    return all(event.get(key) == value for key, value in fields.items())


def body_of(state, name=None):
    """Returns the body with that name, or the player's own body if no name is given."""
    return next(body for body in state["bodies"] if body["name"] == (name or state["you"]))


def strides(state, name=None):
    x, _, z = body_of(state, name)["position"]
    return round(x / STRIDE, 6), round(z / STRIDE, 6)


def has_sanitizer_report(stderr):
    """Under pytest, reports go to the files of support.sanitizers instead."""
    return "Sanitizer" in stderr or "runtime error" in stderr


def error_output(result, code=1):
    """Checks that a finished program failed and printed no result, and returns its stderr."""
    assert (result.returncode, result.stdout) == (code, ""), result.stderr
    return result.stderr


def reserve_port():
    """Returns a port for a server that will be restarted, and a socket to close afterwards. While
    the server is down, the system could give its port to any new socket, so this one is outside
    the range that the system chooses from. The Unix socket is named after it, and keeps other tests
    off."""
    first_ephemeral = int(EPHEMERAL_PORTS.read_text().split()[0])
    reservation = socket.socket(socket.AF_UNIX)
    for port in random.SystemRandom().sample(range(10000, first_ephemeral), 100):
        with contextlib.suppress(OSError):
            for kind in socket.SOCK_DGRAM, socket.SOCK_STREAM:
                with socket.socket(type=kind) as probe:
                    probe.bind(("127.0.0.1", port))
            reservation.bind(f"\0ferry-test-port-{port}")
            return port, reservation
    raise AssertionError("no port is free")


class Server(Process):
    def await_ready(self):
        self.address = self.out.next().removeprefix("listening on ")
        self.port = int(self.address.rsplit(":", 1)[1])
        self.fingerprint = self.out.next().removeprefix("key fingerprint: ")
        self._await_first_sleep()
        return self

    def _await_first_sleep(self):
        """Clang 14's ThreadSanitizer can lose a signal that arrives just as a thread first blocks,
        and the server first blocks just after its banner."""
        def sleeps():
            status = pathlib.Path(f"/proc/{self.popen.pid}/status").read_text()
            count = re.search(r"^voluntary_ctxt_switches:\s*(\d+)", status, re.M)[1]
            return None if re.search(r"^State:\s*[SZ]", status, re.M) else count
        first = sleeps()
        while first is not None and sleeps() == first:
            time.sleep(0.001)


class Player(Process):
    """A running `ferryctl play --json`."""

    def __init__(self, command, env=None):
        super().__init__(command, env, json.loads)

    def await_ready(self):
        self.first_state = self.out.next()
        self.room = self.event("room")
        return self

    def event(self, kind, **fields):
        return self.out.next(lambda event: event["event"] == kind and matches(event, fields))

    def events(self, kind):
        return [event for event in self.out.all if event["event"] == kind]

    def send(self, command, **fields):
        self.write(json.dumps({"do": command, **fields} if isinstance(command, str) else command))

    def answer(self):
        return self.out.next(lambda event: event["event"] in ("ok", "refused"))

    def do(self, command, **fields):
        self.send(command, **fields)
        answer = self.answer()
        assert answer == {"event": "ok"}, f"{command} {fields}: {answer}"

    def ask(self, command, **fields):
        """Sends a command, checks that it succeeds, and returns its answer."""
        self.send(command, **fields)
        answer = self.answer()
        assert answer["event"] == "ok", f"{command} {fields}: {answer}"
        return answer

    def refusal(self, command, **fields):
        self.send(command, **fields)
        answer = self.answer()
        assert answer["event"] == "refused" and answer["message"], f"{command} {fields}: {answer}"
        return answer["reason"]

    def move(self, command, **fields):
        """Makes a move, and waits until it has finished."""
        self.do(command, **fields)
        self.do("wait")

    def state(self):
        self.do("state")
        return self.events("state")[-1]

    def after(self, command, **fields):
        """Sends a command, and returns the last state that it printed."""
        printed = len(self.events("state"))
        self.do(command, **fields)
        return self.events("state")[printed:][-1]

    def at_answer(self, command, **fields):
        """Like `after`, but ignores any state that is printed after the command's answer."""
        start = self.out.cursor
        self.do(command, **fields)
        printed = self.out.all[start:self.out.cursor]
        return [event for event in printed if event["event"] == "state"][-1]

    def step(self, count):
        return [self.after("step") for _ in range(count)][-1]

    def state_when(self, is_done):
        """Checks the state every five ticks, and returns the first one that `is_done` accepts."""
        deadline = time.monotonic() + TIMEOUT
        while not is_done(state := self.after("wait", ticks=5)):
            assert time.monotonic() < deadline, f"still at {state}"
        return state

    def catch_up(self):
        """Waits until the program has heard all that the server has done so far. The program
        answers `who`, `scene` and `standings`, and looks up names, in its own copy of the room, and
        that copy may not yet show what another player has just been told."""
        self.do("state")

    def who(self):
        self.catch_up()
        self.do("who")
        return self.events("room")[-1]

    def standings(self):
        self.catch_up()
        return self.ask("standings")


class Ferry:
    """Starts programs for one test, and stops them all afterwards."""

    def __init__(self, folder, cluster=None):
        """With a PostgreSQL cluster, each data folder that `server` uses has a database there."""
        self.folder, self.bin = folder, BIN
        self.cluster, self.databases = cluster, {}
        self.has_relays, self.relay_ports = False, {}
        self.started, self.reservations = [], []
        self.numbers = itertools.count(1)
        self.env = {name: value for name, value in os.environ.items()
                    if not name.startswith(("FERRY_", "XDG_"))}
        self.env.update(HOME=str(folder), FERRY_BIND="127.0.0.1", FERRY_PORT="0")

    def new_path(self, stem):
        return self.folder / f"{stem}-{next(self.numbers)}"

    def reserve_port(self):
        port, reservation = reserve_port()
        self.reservations.append(reservation)
        return port

    def file(self, content):
        path = self.new_path("file").with_suffix(".json")
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return path

    def scene(self, **changes):
        """Writes Priests and Devils with some keys changed, and returns the file's path."""
        shipped = json.loads((ROOT / "scenes/priests-and-devils.json").read_text())
        return self.file({**shipped, **changes})

    def arena(self, controller="instant", **keys):
        """Writes an open arena and returns its path. By default, players start and stop at once."""
        return self.file({"format": 1, "kind": "arena", "id": "yard",
                          "player": {"controller": controller}, **keys})

    def large_scene(self, **changes):
        """Writes a crossing of about 340 kB, which is the largest possible, and returns its
        path."""
        roles = [f"{number:02}".ljust(64, "x") for number in range(40)]
        rule = {"victim": roles[0], "threat": roles[1], "unless": roles[2:]}
        return self.scene(cast=[{"role": role} for role in roles], rules=[rule] * 128, **changes)

    def start(self, program, *arguments, kind=Process, env=None):
        process = kind([self.bin / program, *arguments], {**self.env, **(env or {})})
        self.started.append(process)
        return process

    def run(self, program, *arguments, stdin="", env=None):
        command = [part if isinstance(part, bytes) else str(part) for part in arguments]
        raw = stdin if isinstance(stdin, bytes) else stdin.encode()
        result = subprocess.run([self.bin / program, *command], env={**self.env, **(env or {})},
                                input=raw, capture_output=True, timeout=TIMEOUT)
        # Decoded here, because text mode would hide a carriage return.
        result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
        # A sanitizer exits with 1, which a test that expects a failure would accept.
        assert not has_sanitizer_report(result.stderr), result.stderr
        return result

    def play(self, host, *flags, stdin="", env=None):
        """Runs `ferryctl play` to its end, as a new player unless the flags give a profile."""
        return self.run("ferryctl", "play", host.address, "--profile", self.new_path("profile"),
                        *flags, stdin=stdin, env=env)

    def server(self, *flags, tick_rate=FAST_TICKS, env=None):
        flags = "--data", self.new_path("data"), "--tick-rate", tick_rate, *flags
        if not self.cluster:
            return self.start("ferryd", *flags, kind=Server, env=env).await_ready()
        data = str([value for flag, value in zip(flags, flags[1:]) if flag == "--data"][-1])
        env = {"FERRY_DATABASE": self.database_of(data).url, **(env or {})}
        # A client that a relay cuts off would go round it, to the address that the node advertises.
        if self.has_relays:
            self.relay_ports[data] = self.relay_ports.get(data) or self.reserve_port()
            env["FERRY_ADVERTISE"] = f"127.0.0.1:{self.relay_ports[data]}"
        server = self.start("ferryd", *flags, kind=Server, env=env).await_ready()
        server.relay_port = self.relay_ports.get(data, 0)
        return server

    def database_of(self, data):
        """If the test has put SQLite's files in the folder, they are imported."""
        if str(data) not in self.databases:
            database = self.databases[str(data)] = self.cluster.new_database()
            if pathlib.Path(data, "ferry.db").exists():
                imported = self.run("ferryd", "--database", database.url, "--import", data)
                assert imported.returncode == 0, imported.stderr
        return self.databases[str(data)]

    def start_player(self, host, name, *flags):
        """Starts a player without waiting for it to join. `host` is a server or a relay."""
        return self.start("ferryctl", "play", host.address, "--json", "--name", name,
                          "--profile", self.new_path("profile"), *flags, kind=Player)

    def player(self, host, name, *flags):
        return self.start_player(host, name, *flags).await_ready()

    def text_player(self, host, name, *flags):
        """Starts `ferryctl play` in text mode, and reads past its introduction."""
        process = self.start("ferryctl", "play", host.address, "--name", name,
                             "--profile", self.new_path("profile"), *flags)
        process.out.next_with("Type help")
        return process

    def rooms(self, host):
        result = self.run("ferryctl", "rooms", host.address, "--json",
                          "--profile", self.new_path("profile"))
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    def finish(self):
        """Stops every program. A crash or a sanitizer's report in any of them fails the test."""
        crashed = []
        for process in reversed(self.started):
            process.signal(signal.SIGCONT)
            process.signal(signal.SIGTERM)
            try:
                code = process.wait()
            except subprocess.TimeoutExpired:
                crashed.append(f"{process.command} would not stop")
                code = process.kill()
            reported = has_sanitizer_report(process.stderr)
            if reported or code not in (0, 1, 2, -signal.SIGKILL, -signal.SIGTERM):
                crashed.append(f"{process.command} ended with {code}:\n{process.stderr}")
            print(process.command, *process.err.all[-30:], sep="\n")
        for reservation in self.reservations:
            reservation.close()
        for database in self.databases.values():
            database.drop()
        assert not crashed, "\n".join(crashed)
