"""Real nodes on loopback that share one PostgreSQL database, and the faults that befall them."""
import signal

from support.admin import AdminCommands
from support.database_relay import DatabaseRelay
from support.programs import FAST_TICKS, Server
from support.wire_client import Client, decode

LEASE_MS = 2000  # short, but a node on a busy machine does not lose its lease by accident
CLAIM_ROOM, CLAIM_ALONE, CLAIM_CLASS = range(3)


class Node(AdminCommands):
    """One place in the fleet, which can be given wherever a test needs a server. It keeps its
    address when its process, `server`, is replaced. `relay` is its own way to PostgreSQL."""

    def __init__(self, fleet, flags):
        self.fleet, self.flags, self.url = fleet, flags, fleet.database.url
        self.ferry = fleet.ferry
        self.port = fleet.ferry.reserve_port()
        self.address = f"127.0.0.1:{self.port}"
        if fleet.has_relays:
            self.relay = DatabaseRelay(("127.0.0.1", fleet.database.cluster.port))
            self.url = fleet.database.url_at(self.relay.port)
            # These are closed after the programs have stopped.
            fleet.ferry.reservations.append(self.relay)

    def launch(self):
        """Starts a process with an empty data folder, and does not wait for it."""
        fleet = self.fleet
        self.data = fleet.ferry.new_path("data")
        self.server = fleet.ferry.start(
            "ferryd", "--data", self.data, "--port", self.port, "--tick-rate", fleet.tick_rate,
            "--lease-ms", fleet.lease_ms, *self.flags, kind=Server,
            env={"FERRY_DATABASE": self.url})
        return self

    def start(self):
        self.launch().server.await_ready()

    def kill(self):
        self.server.kill()

    def freeze(self):
        self.server.signal(signal.SIGSTOP)

    def thaw(self):
        self.server.signal(signal.SIGCONT)

    def drain(self):
        self.server.signal(signal.SIGTERM)
        assert self.server.wait() == 0, self.server.stderr

    def replace(self):
        self.drain()
        self.start()


class Claims:
    """Says which of `self.nodes` has a claim in `self.database`, even if it has died since."""

    def owner_of(self, room):
        """Returns None if no node has the room."""
        return self._owner(f"kind = {CLAIM_ROOM} AND subject IN"
                           f" (SELECT id FROM rooms WHERE name = '{room}')")

    def owner_of_class(self, number=1):
        return self._owner(f"kind = {CLAIM_CLASS} AND subject = {number}")

    def _owner(self, condition):
        rows = self.database.query("SELECT address FROM claims JOIN nodes ON id = node"
                                   f" WHERE fence > 0 AND {condition}")
        return next((node for node in self.nodes if (node.address,) in rows), None)

    def other_than(self, node):
        return next(other for other in self.nodes if other is not node)


class Fleet(Claims):
    """Starts `count` nodes at once. `flags` go to every node. Ask for the fixture `database` before
    `ferry`, so that it outlives them."""

    def __init__(self, ferry, database, count, *flags, lease_ms=LEASE_MS, tick_rate=FAST_TICKS,
                 has_relays=False):
        self.ferry, self.database, self.flags = ferry, database, flags
        self.lease_ms, self.tick_rate, self.has_relays = lease_ms, tick_rate, has_relays
        self.nodes = [Node(self, flags).launch() for _ in range(count)]
        for node in self.nodes:
            node.server.await_ready()

    def await_listed(self):
        """Waits until each running node tells its clients of all the others, which a node hears of
        only when it renews its lease."""
        running = [node for node in self.nodes if node.server.popen.poll() is None]
        for node in running:
            client = Client(node).secure().login("Probe", follows=True)
            client.wait_until(lambda: {other.address for other in running} <= {
                row["address"] for row in decode(client.seen("nodes")[-1]["rows"])}, "every node")
            client.drop()
        return self

    def add(self, *flags):
        self.nodes.append(Node(self, (*self.flags, *flags)))
        self.nodes[-1].start()
        return self.nodes[-1]
