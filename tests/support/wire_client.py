"""A client written from protocol/PROTOCOL.md, which shares no code with Ferry.

Its table of messages is read from that page, so a mistake there fails the tests. It has no thread:
a connection makes progress only while a test waits on it.
"""
import collections
import hashlib
import io
import itertools
import re
import secrets
import select
import struct
import time

import enet
from dissononce.cipher.chachapoly import ChaChaPolyCipher
from dissononce.dh.x25519.x25519 import X25519DH
from dissononce.hash.sha256 import SHA256Hash
from dissononce.processing.handshakepatterns.interactive.XX import XXHandshakePattern
from dissononce.processing.impl.cipherstate import CipherState
from dissononce.processing.impl.handshakestate import HandshakeState
from dissononce.processing.impl.symmetricstate import SymmetricState

from support.process import TIMEOUT
from support.programs import ROOT, matches

DOCUMENT = (ROOT / "protocol/PROTOCOL.md").read_text()
LOOPBACK = b"127.0.0.1"
CONTROL, FAST, BULK = range(3)
CHANNELS = {"ping": FAST, "pong": FAST, "steer": FAST, "snapshot": FAST, "chunk": BULK}
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")

# `low` and `high` bound a number's value, or the length of text or bytes.
Field = collections.namedtuple("Field", "name type low high")
Message = collections.namedtuple("Message", "number section fields")


def read_tables():
    for section in DOCUMENT.split("\n### ")[1:]:
        for number, name, cell in re.findall(r"^\| (\d+) \| `(\w+)` \|(.*)\|$", section, re.M):
            fields = [Field(field, kind, int(low or 0),
                            int(high or (1 if kind == "flag" else 2**32 - 1)))
                      for field, kind, low, high
                      in re.findall(r"`(\w+)` (\w+)(?: (?:(-?\d+)(?:–| to ))?(\d+))?", cell)]
            yield name, Message(int(number), section.split("\n")[0], fields)


MESSAGES = dict(read_tables())
NAMES = {message.number: name for name, message in MESSAGES.items()}


def uint(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + uint(value >> 7)


def raw_frame(number, body):
    return uint(number) + uint(len(body)) + body


def body(message, /, **values):
    """Encodes a body. Missing fields are zero or empty. Tests can send bad values unchecked."""
    parts = []
    for field in MESSAGES[message].fields:
        if field.type in ("uint", "flag"):
            parts.append(uint(values.pop(field.name, 0)))
        elif field.type == "real":
            parts.append(struct.pack("<d", values.pop(field.name, 0)))
        else:
            data = values.pop(field.name, b"")
            data = data.encode() if isinstance(data, str) else data
            parts.append(data + b"\0" if field.type == "text" else uint(len(data)) + data)
    assert not values, f"{message} has no such fields: {values}"
    return b"".join(parts)


def frame(message, /, **values):
    return raw_frame(MESSAGES[message].number, body(message, **values))


class Reader(io.BytesIO):
    def take(self, size):
        data = self.read(size)
        assert len(data) == size, "cut short"
        return data

    def uint(self):
        value = 0
        for shift in range(0, 35, 7):
            byte, = self.take(1)
            value |= (byte & 127) << shift
            if byte < 128:
                return value
        raise AssertionError("a uint of more than five bytes")

    def real(self):
        return struct.unpack("<d", self.take(8))[0]

    def field(self, field):
        if field.type == "real":
            value = size = self.real()
        elif field.type == "text":
            data = b"".join(iter(lambda: self.take(1), b"\0"))
            value, size = data.decode(), len(data)
            assert not UNSAFE.search(value), f"unsafe text: {value!r}"
        else:
            size = self.uint()
            value = self.take(size) if field.type == "bytes" else size
        assert field.low <= size <= field.high, f"{size} is outside {field}"
        return value


def decode(data):
    """Returns the fields of each known frame, with the message's name under "is"."""
    reader, messages = Reader(data), []
    while reader.tell() < len(data):
        name, content = NAMES.get(reader.uint()), Reader(reader.take(reader.uint()))
        if name:
            fields = {field.name: content.field(field) for field in MESSAGES[name].fields}
            messages.append({"is": name, **fields})
    return messages


def crossing_view(state):
    reader = Reader(state["view"])
    names = ("boat heading crossings cost motion motion_ticks hopper hopped_from "
             "broken_rule broken_at").split()
    view = {name: reader.uint() for name in names}
    return {**view, "places": [reader.uint() for _ in range(6)]}  # the default scene's figures


def greeting(oldest=1, newest=1):
    return b"FERRY" + struct.pack("<HH", oldest, newest)


SERVER_GREETING = greeting() + b"\1"  # with the feature bit of shared keys


def fingerprint(public_key):
    return hashlib.sha256(public_key).digest()[:16].hex("-", 2)


def new_key():
    return X25519DH().generate_keypair()


def start_noise(is_client, prologue, key, dh=None):
    symmetric = SymmetricState(CipherState(ChaChaPolyCipher()), SHA256Hash())
    noise = HandshakeState(symmetric, dh or X25519DH())
    noise.initialize(XXHandshakePattern(), is_client, prologue, s=key)
    return noise


class Direction:
    """The key and the counters for what one end sends."""

    def __init__(self, cipher):
        self.cipher = cipher
        self.counters = [0, 0, 0]

    def seal(self, channel, plaintext):
        counter = self.counters[channel]
        self.counters[channel] += 1
        self.cipher.set_nonce(channel << 56 | counter)
        prefix = struct.pack("<I", counter) if channel == FAST else b""
        return prefix + self.cipher.encrypt_with_ad(b"", plaintext)

    def open(self, channel, packet):
        counter = self.counters[channel]
        if channel == FAST:
            counter, packet = int.from_bytes(packet[:4], "little"), packet[4:]
        self.cipher.set_nonce(channel << 56 | counter)
        plaintext = self.cipher.decrypt_with_ad(b"", packet)
        assert counter >= self.counters[channel], "a counter was used again"
        self.counters[channel] = counter + 1
        return plaintext


class Link:
    """Either end of a connection. It asserts that the other end follows PROTOCOL.md."""
    opened = []

    def __init__(self, source="127.0.0.1"):
        self.opened.append(self)
        self._open(source)
        self.peer = self.incoming = self.outgoing = None
        self.ended = False
        self.packets = collections.deque()  # not yet decrypted
        self.held = collections.deque()     # channel 0, which may be waiting for chunks
        self.chunks = b""
        self.all = []
        self.cursor = 0

    def _open(self, source):
        self.host = enet.Host(enet.Address(source.encode(), 0), 1, 3, 0, 0)
        self.readable = select.poll()
        self.readable.register(self.host.socket, select.POLLIN)

    @classmethod
    def drop_all(cls):
        """Disconnects every link, so that a stopping program does not wait for them to answer."""
        while cls.opened:
            cls.opened.pop().drop()

    def drop(self):
        if self.peer is not None:
            self.peer.disconnect_now()

    def service(self, wait_ms=10):
        self._poll(wait_ms)
        while self.incoming and self.packets:
            self._receive(*self.packets.popleft())

    def _poll(self, wait_ms):
        # python3-enet holds the GIL while it waits, which would starve a relay's thread.
        event = self.host.service(0)
        if event.type == enet.EVENT_TYPE_NONE:
            self.readable.poll(wait_ms)
        elif event.type == enet.EVENT_TYPE_CONNECT:
            self.peer = event.peer
        elif event.type == enet.EVENT_TYPE_DISCONNECT:
            self.ended = True
        elif event.type == enet.EVENT_TYPE_RECEIVE:
            assert len(event.packet.data) <= 1120
            self.packets.append((event.channelID, event.packet.data))

    def _receive(self, channel, packet):
        for message in decode(self.incoming.open(channel, packet)):
            assert channel == CHANNELS.get(message["is"], CONTROL)
            if channel == BULK:
                self.chunks += message["data"]
            else:
                (self.on_message if channel == FAST else self.held.append)(message)
        while self.held and self.held[0].get("size", 0) <= len(self.chunks):
            message = self.held.popleft()
            if message["is"] == "bulk":
                whole, self.chunks = self.chunks[:message["size"]], self.chunks[message["size"]:]
                message, = decode(whole)
            self.on_message(message)

    def on_message(self, message):
        self.all.append(message)

    def wait_until(self, find, what):
        deadline = time.monotonic() + TIMEOUT
        while not (found := find()):
            assert not self.ended and time.monotonic() < deadline, \
                f"{what} never came; the last messages were {self.all[-5:]}"
            self.service()
        return found

    def next(self, name, /, **fields):
        """Skips to the next matching message, and returns it."""
        def find():
            return next((index + 1 for index in range(self.cursor, len(self.all))
                         if matches(self.all[index], {"is": name, **fields})), None)
        self.cursor = self.wait_until(find, f"{name} {fields}")
        return self.all[self.cursor - 1]

    def seen(self, name):
        return [message for message in self.all if message["is"] == name]

    def await_end(self):
        """Waits for the disconnect, and returns the reasons of the goodbyes that came before it."""
        self.wait_until(lambda: self.ended, "the disconnect")
        return [goodbye["reason"] for goodbye in self.seen("goodbye")]

    def send_packet(self, packet, channel=CONTROL):
        self.peer.send(channel, enet.Packet(packet, enet.PACKET_FLAG_RELIABLE * (channel != FAST)))
        self.host.flush()

    def send(self, *frames, channel=CONTROL):
        self.send_packet(self.outgoing.seal(channel, b"".join(frames)), channel)

    def send_chunks(self, whole):
        for start in range(0, len(whole), 1024):
            self.send(frame("chunk", data=whole[start:start + 1024]), channel=BULK)

    def send_large(self, whole):
        self.send_chunks(whole)
        self.send(frame("bulk", size=len(whole)))

    def clear_packet(self):
        return self.wait_until(lambda: self.packets, "a packet in clear").popleft()[1]

    def greet(self, ours):
        self.wait_until(lambda: self.peer is not None, "the connection")
        self.send_packet(ours)
        self.greetings = [ours, self.clear_packet()]
        return self.greetings[1]

    def shake_hands(self, key, is_client=True):
        order = 1 if is_client else -1
        noise = start_noise(is_client, b"".join(self.greetings[::order]), key)
        for is_ours in (is_client, not is_client, is_client):
            message = bytearray()
            if is_ours:
                ciphers = noise.write_message(b"", message)
                self.send_packet(bytes(message))
            else:
                ciphers = noise.read_message(self.clear_packet(), message)
        self.outgoing, self.incoming = map(Direction, ciphers[::order])
        self.their_key = noise.rs.data


class Client(Link):
    def __init__(self, server, key=None, run=None, channels=3, source="127.0.0.1"):
        super().__init__(source)
        self.key, self.run = key or new_key(), run or secrets.randbits(32)
        self.numbers = itertools.count(1)
        self._connect(server, channels)

    def _connect(self, server, channels):
        self.host.connect(enet.Address(LOOPBACK, server.port), channels)

    def secure(self, ours=greeting()):
        self.greet(ours)
        self.shake_hands(self.key)
        return self

    def login(self, name, **fields):
        self.send(frame("login", run=self.run, name=name, bot=True, **fields))
        self.welcome = self.next("welcome")
        return self

    def join(self, room="main", **fields):
        self.send(frame("join", room=room, create=True, practice=True, **fields))
        self.next("ready")
        return self

    def command(self, action, number=None, epoch=None):
        """The frame for the next command, or for the one with that number."""
        return frame("command", number=number or next(self.numbers), action=action,
                     epoch=epoch or self.seen("state")[-1]["epoch"])

    def ask(self, action, number=None, epoch=None):
        """Sends a command, and returns its answer's reason, which is empty for success."""
        number = number or next(self.numbers)
        self.send(self.command(action, number, epoch))
        return self.next("answer", number=number)["reason"]

    def settled_view(self):
        assert self.ask(frame("wait")) == self.ask(frame("look")) == ""
        return crossing_view(self.seen("state")[-1])

    def ping(self, token):
        self.send(frame("ping", token=token), channel=FAST)
        self.next("pong", token=token)


def player(server, name, room="main", **identity):
    return Client(server, **identity).secure().login(name).join(room)
