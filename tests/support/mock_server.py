"""A server on loopback for one client, which says whatever a test tells it to."""
from support.programs import ROOT
from support.wire_client import Link, frame, greeting, new_key

SCENE = (ROOT / "scenes/priests-and-devils.json").read_bytes()


class MockServer(Link):
    def __init__(self):
        super().__init__()
        self.address = f"127.0.0.1:{self.host.address.port}"

    def admit(self, scene=SCENE):
        """Takes a client as far as a room of its own, as member 1."""
        self.greet(greeting())
        self.shake_hands(new_key(), is_client=False)
        self.next("login")
        self.send(frame("welcome", tick_rate=50))
        self.next("join")
        self.send(frame("enter", room="main", you=1))
        self.send_scene(scene)
        self.send(frame("member", id=1, name="Ann"), frame("room", owner=1), frame("ready"))

    def send_scene(self, file):
        self.send_large(frame("scene", revision=1, games=1, file=file))
        self.send(frame("state", epoch=1, view=bytes(16)))
