"""A mock server on loopback for one client, which sends whatever a test tells it to."""
import time

from support.process import TIMEOUT
from support.programs import ROOT
from support.wire_client import FAST, Link, frame, greeting, new_key

LAST_TICK = 2**32 - 1
PACKET, WINDOW = 1100, 32 << 10


def shipped(scene):
    return (ROOT / f"scenes/{scene}.json").read_bytes()


SCENE = shipped("priests-and-devils")


def at_rest(**fields):
    """A `state` frame whose view is all zeroes.

    That view is valid for the default scene, for an arena, and for a range with targets.
    """
    return frame("state", **{"epoch": 1, "view": bytes(16), **fields})


def serve_until(find, *mocks):
    """Waits until `find` returns a true value, and services the mocks' connections meanwhile."""
    deadline = time.monotonic() + TIMEOUT
    while not (found := find()):
        assert time.monotonic() < deadline, "the client never did what was awaited"
        for mock in mocks:
            mock.service()
    return found


class MockServer(Link):
    def __init__(self, key=None):
        super().__init__()
        self.key = key or new_key()
        self.address = f"127.0.0.1:{self.host.address.port}"
        self.answer_to_pings = None

    def on_message(self, message):
        super().on_message(message)
        if message["is"] == "ping" and self.answer_to_pings and not self.ended:
            self.send(self.answer_to_pings, channel=FAST)

    def keep_alive(self, answer=frame("pong")):
        self.answer_to_pings = answer
        return self

    def secure(self):
        self.greet(greeting())
        self.shake_hands(self.key, is_client=False)
        return self

    def welcome(self):
        self.secure().next("login")
        self.send(frame("welcome", tick_rate=50))
        return self

    def admit(self, scene=SCENE, **room):
        """Logs a client in and puts it in a room of its own, as member 1."""
        self.welcome().next("join")
        self.describe_room(scene, **room)

    def describe_room(self, scene=SCENE, name="main", mode=0, part=0, resumed=False):
        self.send(frame("enter", room=name, mode=mode, you=1, resumed=resumed))
        self.send_scene(scene)
        self.send(frame("member", id=1, name="Ann", part=part), frame("room", owner=1),
                  frame("ready"))

    def send_scene(self, file):
        self.send_large(frame("scene", revision=1, games=1, file=file))
        self.send(at_rest())

    def drain(self):
        """Waits until all that was sent has arrived."""
        self.wait_until(lambda: self.host.flush() or not self.peer.reliableDataInTransit,
                        "the confirmation")

    def stream(self, frames):
        """Sends any number of small frames, no faster than the client acknowledges them."""
        packet, unconfirmed = b"", 0
        for each in frames:
            if len(packet) + len(each) > PACKET:
                self.send(packet)
                packet, unconfirmed = b"", unconfirmed + len(packet)
            if unconfirmed >= WINDOW:
                self.drain()
                unconfirmed = 0
            packet += each
        self.send(packet)
        self.drain()

    def wait_for_exit(self, client):
        """Keeps serving until the client exits, and returns its exit code."""
        serve_until(lambda: client.popen.poll() is not None, self)
        return client.wait()


class MockNode(MockServer):
    """A mock that has its fleet's key, and can take one connection after another."""

    def __init__(self, key):
        super().__init__(key)
        self.keep_alive()

    def hang_up(self, *frames):
        """Sends the last messages, which must make the client leave, and forgets the client."""
        self.send(*frames)
        self.await_end()
        self.forget()

    def forget(self):
        self.peer = self.incoming = self.outgoing = None
        self.ended, self.chunks, self.cursor = False, b"", len(self.all)
        self.packets.clear()
        self.held.clear()

    def redirect(self, address="", url=""):
        self.hang_up(frame("redirect", address=address, url=url))

    def list_nodes(self, *others, cut_off=False):
        self.send_large(frame("nodes", cut_off=cut_off, rows=b"".join(
            frame("node", address=node.address) for node in (self, *others))))

    def welcome(self, *others, **fields):
        self.login = self.secure().next("login")
        self.list_nodes(*others)
        self.send(frame("welcome", tick_rate=50, classes=True, **fields))
        return self
