"""A UDP relay on loopback that simulates a bad network, with seeded randomness."""
import dataclasses
import heapq
import itertools
import random
import selectors
import socket
import threading
import time

LOOPBACK = "127.0.0.1"
TO_SERVER, TO_CLIENT = "to server", "to client"

# A round trip of 200 ms, with 50 ms of jitter and 20% loss each way.
BAD_NETWORK = {"delay": 0.1, "jitter": 0.05, "loss": 0.2, "largest": 1200}


@dataclasses.dataclass
class Conditions:
    """The state of the network, in both directions. Chances are 0 to 1, and times are seconds."""
    loss: float = 0
    delay: float = 0
    jitter: float = 0       # the delay varies by this much either way
    duplication: float = 0
    reordering: float = 0   # the chance of being held back for another 60 ms
    largest: int = 65535    # larger datagrams are dropped


class Relay:
    """Forwards datagrams. Each client gets its own source port, as it would behind a home router.

    A test can set `tamper(direction, datagram)`, which returns the datagrams to forward instead.
    """

    def __init__(self, server, seed=1, port=0, **conditions):
        self.server = (LOOPBACK, server.port)
        self.conditions = Conditions(**conditions)
        self.blocked = set()  # the directions that are blacked out
        self.tamper = lambda direction, datagram: [datagram]
        self.seen = []  # (direction, datagram), before any is lost or delayed
        self.dropped = 0
        self._random = {way: random.Random(f"{seed} {way}") for way in (TO_SERVER, TO_CLIENT)}
        self._selector = selectors.DefaultSelector()
        self._front = self._open(None, port)
        self._backs = {}
        self._due = []
        self._order = itertools.count()
        self._lock = threading.Lock()
        self._running = True
        self.port = self._front.getsockname()[1]
        self.address = f"{LOOPBACK}:{self.port}"
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def black_out(self, *directions):
        self.blocked = set(directions or (TO_SERVER, TO_CLIENT))

    def restore(self):
        self.blocked = set()

    def change_source_ports(self):
        """What the server sends to the old ports is lost from now on."""
        with self._lock:
            self._backs.clear()

    def close(self):
        self._running = False
        self._thread.join()
        for key in list(self._selector.get_map().values()):
            key.fileobj.close()
        self._selector.close()

    def _open(self, client, port=0):
        opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        opened.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 21)
        opened.bind((LOOPBACK, port))
        self._selector.register(opened, selectors.EVENT_READ, client)
        return opened

    def _carry(self, direction, datagram, sender, destination):
        self.seen.append((direction, datagram))
        for passed in self.tamper(direction, datagram):
            conditions, rng = self.conditions, self._random[direction]
            is_lost = rng.random() < conditions.loss
            if is_lost or direction in self.blocked or len(passed) > conditions.largest:
                self.dropped += 1
                continue
            for _ in range(2 if rng.random() < conditions.duplication else 1):
                delay = conditions.delay + rng.uniform(-conditions.jitter, conditions.jitter)
                delay += 0.06 * (rng.random() < conditions.reordering)
                heapq.heappush(self._due, (time.monotonic() + delay, next(self._order),
                                           sender, passed, destination))

    def _receive(self, key):
        datagram, source = key.fileobj.recvfrom(65535)
        if key.fileobj is self._front:
            if source not in self._backs:
                self._backs[source] = self._open(source)
            self._carry(TO_SERVER, datagram, self._backs[source], self.server)
        elif self._backs.get(key.data) is key.fileobj:
            self._carry(TO_CLIENT, datagram, self._front, key.data)

    def _run(self):
        while self._running:
            wait = min(0.05, self._due[0][0] - time.monotonic()) if self._due else 0.05
            for key, _ in self._selector.select(wait):
                with self._lock:
                    self._receive(key)
            while self._due and self._due[0][0] <= time.monotonic():
                _, _, sender, datagram, destination = heapq.heappop(self._due)
                sender.sendto(datagram, destination)
