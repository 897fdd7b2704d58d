"""Builds ENet datagrams by hand, for peers that do things that the library never would."""
import collections
import itertools
import socket
import struct

from support.process import TIMEOUT

ACKNOWLEDGE, CONNECT, VERIFY, DISCONNECT, PING, RELIABLE, UNRELIABLE, FRAGMENT = range(1, 9)
THROTTLE = 11
SIZES = {ACKNOWLEDGE: 8, CONNECT: 48, VERIFY: 44, DISCONNECT: 8, PING: 4, RELIABLE: 6,
         UNRELIABLE: 8, 10: 12, THROTTLE: 16}
WANTS_ACKNOWLEDGEMENT, HAS_TIME, NO_PEER, NO_CHANNEL = 0x80, 0x8000, 0xfff, 0xff

Command = collections.namedtuple("Command", "type channel sequence body")
connect_ids = itertools.count(1)


def command(kind, channel, sequence, body=b""):
    flags = WANTS_ACKNOWLEDGEMENT * (kind not in (ACKNOWLEDGE, UNRELIABLE))
    return struct.pack(">BBH", kind | flags, channel, sequence) + body


def reliable(channel, sequence, packet):
    return command(RELIABLE, channel, sequence, struct.pack(">H", len(packet)) + packet)


def fragment(channel, sequence):
    """The first of a million fragments of a two-byte packet, for which ENet allocates 128 KiB."""
    return command(FRAGMENT, channel, sequence,
                   struct.pack(">HHIIII", sequence, 1, 1 << 20, 0, 2, 0) + b"x")


def connect_request():
    body = struct.pack(">HBB10I", 0, 0xff, 0xff, 1200, 65536, 3, 0, 0, 5000, 2, 2,
                       next(connect_ids), 0)
    return struct.pack(">HH", NO_PEER | HAS_TIME, 0) + command(CONNECT, NO_CHANNEL, 1, body)


def commands_of(datagram):
    rest = datagram[4 if datagram[0] & HAS_TIME >> 8 else 2:]
    while rest:
        kind, channel, sequence = struct.unpack_from(">BBH", rest)
        size = SIZES[kind & 15]
        if kind & 15 in (RELIABLE, UNRELIABLE):
            size += int.from_bytes(rest[size - 2:size], "big")
        yield Command(kind & 15, channel, sequence, rest[4:size])
        rest = rest[size:]


class RawPeer:
    """An ENet peer that sends only what a test tells it to, and never retransmits."""

    def __init__(self, server, source):
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.bind((source, 0))
        self.socket.connect(("127.0.0.1", server.port))
        self.socket.settimeout(TIMEOUT)
        self.received, self.cursor, self.name = [], 0, None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def ask(self):
        self.socket.send(connect_request())
        return self

    def next(self, *kinds):
        while not any(received.type in kinds for received in self.received[self.cursor:]):
            self.cursor = len(self.received)
            datagram = self.socket.recv(4096)
            self.time = datagram[2:4] if datagram[0] & HAS_TIME >> 8 else None
            self.received += commands_of(datagram)
        while self.received[self.cursor].type not in kinds:
            self.cursor += 1
        self.cursor += 1
        return self.received[self.cursor - 1]

    def complete(self):
        """Acknowledges the server's reply to the connect request, which completes the
        connection."""
        verify = self.next(VERIFY)
        peer, _, session = struct.unpack_from(">HBB", verify.body)
        self.name = peer | session << 12
        self.send(command(ACKNOWLEDGE, NO_CHANNEL, 1, struct.pack(">H", 1) + self.time))
        return self

    def send(self, *commands):
        self.socket.send(struct.pack(">HH", self.name | HAS_TIME, 0) + b"".join(commands))

    def greeting_or_disconnect(self):
        """Returns None if the server sends its greeting, and otherwise ENet's disconnect data."""
        received = self.next(RELIABLE, DISCONNECT)
        return int.from_bytes(received.body, "big") if received.type == DISCONNECT else None
