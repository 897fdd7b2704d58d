"""Floods a test's own server with every kind of bad traffic, from several loopback addresses."""
import collections
import random
import socket
import threading

import enet

from support import datagrams
from support.datagrams import RawPeer
from support.process import TIMEOUT
from support.wire_client import FAST, Client, frame

ADDRESSES = [f"127.0.0.{number}" for number in range(2, 10)]
SIZES = [0, 1, 3, 4, 12, 52, 1200, 4096, 4097, 20000]


class Flood:
    """Sends rounds of traffic from a thread, until the `with` block ends or `rounds` is reached."""

    def __init__(self, server, rounds, pause=0.01):
        self.server, self.max_rounds, self.pause = server, rounds, pause
        self.rng = random.Random(1)
        self.rounds, self.error = 0, None
        self.changed, self.is_over = threading.Condition(), threading.Event()
        self.peers = collections.deque()
        self.joined_round = 0
        self.member = None
        self.thread = threading.Thread(target=self._run)

    def __enter__(self):
        self.thread.start()
        return self

    def __exit__(self, *_):
        self.is_over.set()
        self.thread.join()
        for peer in self.peers:
            peer.socket.close()
        if self.error:
            raise self.error

    def await_rounds(self, more):
        with self.changed:
            wanted = self.rounds + more
            while self.rounds < wanted:
                assert self.thread.is_alive() and self.changed.wait(TIMEOUT), self.error

    def _send_junk(self, peer):
        for size in SIZES:
            for start in (b"", b"\x8f\xff\0\0"):
                peer.socket.send(start + self.rng.randbytes(size))

    def _fill_queues(self, peer):
        """Sends packets that ENet would buffer while it waits for an earlier one that never
        comes."""
        peer.socket.setblocking(False)
        try:
            peer.complete()
        except BlockingIOError:
            return
        for first in range(2, 258, 32):
            peer.send(*(datagrams.fragment(0, first + i) for i in range(32)))
            peer.send(*(datagrams.reliable(2, first + i, b"x") for i in range(32)))

    def _add_peer(self, source):
        peer = RawPeer(self.server, source)
        for _ in range(4):
            peer.ask()
        self._send_junk(peer)
        self.peers.append(peer)
        if len(self.peers) > 8:
            with self.peers.popleft() as earlier:
                self._fill_queues(earlier)

    def _flood(self):
        """Acts as a room member who sends as much as it can, and reconnects when it is dropped.

        It sends each packet of the fast channel three times.
        """
        if not self.member or self.member.ended:
            self.joined_round = self.rounds
            self.member = Client(self.server, source=self.rng.choice(ADDRESSES))
            try:
                self.member.secure().login("Flood").join("flooded")
            except AssertionError:
                assert self.member.ended
                return
        member = self.member
        # On a busy machine the rounds are too slow to add up to a flood. One larger packet is over
        # the limits at any pace.
        member.send(*[frame("list")] * (20 if self.rounds - self.joined_round < 30 else 400))
        pings = member.outgoing.seal(FAST, frame("ping") * 300)
        for _ in range(3):
            member.send_packet(pings, FAST)
        # The replies are discarded without decoding, which would be most of the work here.
        while (event := member.host.service(0)).type != enet.EVENT_TYPE_NONE:
            member.ended |= event.type == enet.EVENT_TYPE_DISCONNECT

    def _run(self):
        try:
            while self.rounds < self.max_rounds and not self.is_over.wait(self.pause):
                self._flood()
                self._add_peer(self.rng.choice(ADDRESSES))
                with self.changed:
                    self.rounds += 1
                    self.changed.notify_all()
        except (AssertionError, socket.error) as error:
            self.error = error
        finally:
            with self.changed:
                self.changed.notify_all()
