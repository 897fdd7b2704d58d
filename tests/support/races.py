"""Steps that the tests of races share."""
import json
import threading
from concurrent.futures import ThreadPoolExecutor

from support import wire_client
from support.programs import cross

# SPRINT has two figures and no clock, and DASH is the one crossing that wins it.
SPRINT = {"format": 1, "kind": "crossing", "id": "sprint", "boat": {"seats": 2},
          "cast": [{"role": "priest"}, {"role": "devil"}]}
DASH = cross("far", 1, 1)


def racers(ferry, server, names, *flags):
    """Starts a player for each name. The first one creates the race and owns it."""
    return [ferry.player(server, name, "--mode", "race", *flags) for name in names]


def start(owner, *others):
    owner.do("start")
    for player in (owner, *others):
        player.do("wait", phase="running")


class Crowd:
    """Racers who cost no process each. A thread keeps their connections alive inside the block."""

    def __init__(self, server):
        self.server, self.clients = server, {}
        self.lock, self.is_over = threading.Lock(), threading.Event()
        self.thread = threading.Thread(target=self._keep_alive)

    def __enter__(self):
        self.thread.start()
        return self

    def __exit__(self, *_):
        self.is_over.set()
        self.thread.join()

    def _keep_alive(self):
        while not self.is_over.wait(0.1):
            with self.lock:
                for client in self.clients.values():
                    client.service(wait_ms=0)

    def join(self, *names):
        for name in names:
            client = wire_client.player(self.server, name)
            with self.lock:
                self.clients[name] = client

    def cross(self, loads_by_name):
        """Each of them makes a crossing for each of their loads, which is a count for each role."""
        with ThreadPoolExecutor(len(loads_by_name)) as pool:
            list(pool.map(self._cross, loads_by_name, loads_by_name.values()))

    def _cross(self, name, loads):
        with self.lock:
            client = self.clients.pop(name)
        assert client.ask(wire_client.frame("look")) == ""
        for load in loads:
            assert client.ask(wire_client.frame("cross", load=bytes(load))) == ""
        with self.lock:
            self.clients[name] = client


def table(race, *keys):
    return [tuple(row[key] for key in ("name", *keys)) for row in race["standings"]]


def replayed(ferry, scene, recording, *flags):
    """Plays a recording with `sim` until long after its end, and returns the last line."""
    result = ferry.run("ferryctl", "sim", scene, "--inputs", recording, "--ticks", 50000, "--last",
                       *flags)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)
