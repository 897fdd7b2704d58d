"""The clients of wire_client.py and steering.py over a WebSocket.

This is written from protocol/WEBSOCKET.md and RFC 6455 on a plain socket, so that a test can also
send what a library would refuse to.
"""
import base64
import contextlib
import hashlib
import secrets
import select
import socket
import struct

from support.process import TIMEOUT
from support.steering import SteeringClient
from support.wire_client import CONTROL, Client

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
NORMAL, TOO_MANY_HANDSHAKES, NOT_READING = 4001, 4002, 4003


def accept_for(key):
    return base64.b64encode(hashlib.sha1(key + b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11").digest())


def websocket_frame(opcode, payload=b"", final=True, masked=True, reserved=0, size=None):
    """Encodes a frame. Nothing is checked, and `size` may claim another length."""
    size = len(payload) if size is None else size
    length = (bytes([size]) if size < 126 else struct.pack(">BH", 126, size) if size < 1 << 16
              else struct.pack(">BQ", 127, size))
    mask = secrets.token_bytes(4) if masked else b""
    if masked:
        payload = bytes(byte ^ mask[index % 4] for index, byte in enumerate(payload))
    return (bytes([final << 7 | reserved << 4 | opcode, masked << 7 | length[0]]) + length[1:]
            + mask + payload)


def read_head(connection):
    """Reads an HTTP request or response up to its empty line, and no further."""
    head = b""
    while not head.endswith(b"\r\n\r\n"):
        byte = connection.recv(1)
        assert byte, f"the connection ended after {head!r}"
        head += byte
    return head


class OverWebSocket:
    """Takes the place of a Link's ENet. It answers pings whenever it reads.

    `forwarded_for` is an address to claim, and `early` is sent together with the request.
    """

    def __init__(self, server, forwarded_for=None, receive_buffer=None, early=b"", **identity):
        self.forwarded_for, self.receive_buffer, self.early = forwarded_for, receive_buffer, early
        self.unread = b""
        self.close_code = None
        self.pings, self.pongs = [], []
        super().__init__(server, **identity)

    def _open(self, source):
        self.socket = socket.socket(socket.AF_INET6 if ":" in source else socket.AF_INET)
        self.socket.settimeout(TIMEOUT)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self.receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, self.receive_buffer)
        self.socket.bind((source, 0))

    def _connect(self, server, channels):
        self.socket.connect(("::1" if self.socket.family == socket.AF_INET6 else "127.0.0.1",
                             server.port))
        key = base64.b64encode(secrets.token_bytes(16))
        forwarded = f"X-Forwarded-For: {self.forwarded_for}\r\n" if self.forwarded_for else ""
        self.socket.sendall(
            f"GET /ws HTTP/1.1\r\nHost: localhost:{server.port}\r\nUpgrade: websocket\r\n"
            f"Connection: Upgrade\r\nSec-WebSocket-Key: {key.decode()}\r\n"
            f"Sec-WebSocket-Version: 13\r\n{forwarded}\r\n".encode() + self.early)
        head = read_head(self.socket)
        assert head.startswith(b"HTTP/1.1 101 ") and accept_for(key) in head, head
        self.peer = self.socket

    def drop(self):
        self.socket.close()

    def write(self, *frames):
        """A write to a connection that the server has closed is no error: reading shows why."""
        with contextlib.suppress(ConnectionError):
            self.socket.sendall(b"".join(frames))

    def send_packet(self, packet, channel=CONTROL):
        self.write(websocket_frame(BINARY, bytes([channel]) + packet))

    def _poll(self, wait_ms):
        readable = select.poll()
        readable.register(self.socket, select.POLLIN)
        if not readable.poll(wait_ms):
            return
        try:
            data = self.socket.recv(1 << 16)
        except ConnectionResetError:
            data = b""
        self.unread += data
        self.ended |= not data
        while self._take_frame():
            pass

    def _take_frame(self):
        if len(self.unread) < 2:
            return False
        first, size, start = self.unread[0], self.unread[1], 2
        assert first & 0xf0 == 0x80 and size <= 126, "the server's frames are whole and unmasked"
        if size == 126:
            size, start = int.from_bytes(self.unread[2:4], "big"), 4
        if len(self.unread) < start + size:
            return False
        payload, self.unread = self.unread[start:start + size], self.unread[start + size:]
        self._on_frame(first & 15, payload)
        return True

    def _on_frame(self, opcode, payload):
        assert self.close_code is None, "a frame followed the close frame"
        if opcode == PING:
            self.pings.append(payload)
            self.write(websocket_frame(PONG, payload))
        elif opcode == PONG:
            self.pongs.append(payload)
        elif opcode == CLOSE:
            self.close_code = int.from_bytes(payload[:2], "big")
            self.write(websocket_frame(CLOSE, payload))
        else:
            assert opcode == BINARY and 2 <= len(payload) <= 1121
            self.packets.append((payload[0], payload[1:]))

    def await_close(self):
        """Waits until the server has closed the socket, and returns the close code."""
        self.await_end()
        return self.close_code


class WebSocketClient(OverWebSocket, Client):
    pass


class SteeringWebSocketClient(OverWebSocket, SteeringClient):
    pass


def websocket_player(server, name, room="main", **identity):
    return WebSocketClient(server, **identity).secure().login(name).join(room)
