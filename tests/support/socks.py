"""A SOCKS5 proxy that leads ferry.test to loopback, and refuses every other host. It confines the
browsers that have no rules for resolving names."""
import contextlib
import select
import socket
import socketserver
import threading

from support.browser import HOST

BY_NAME = 3
NO_PASSWORD, CONNECTED, REFUSED = b"\5\0", b"\5\0\0\1" + bytes(6), b"\5\2\0\1" + bytes(6)


class Tunnel(socketserver.BaseRequestHandler):
    def read(self, size):
        if len(data := self.request.recv(size, socket.MSG_WAITALL)) < size:
            raise ConnectionError
        return data

    def handle(self):
        with contextlib.suppress(OSError):
            self.read(self.read(2)[1])
            self.request.sendall(NO_PASSWORD)
            if self.read(4)[3] != BY_NAME or self.read(self.read(1)[0]) != HOST.encode():
                self.request.sendall(REFUSED)
                return
            port = int.from_bytes(self.read(2), "big")
            with socket.create_connection(("127.0.0.1", port)) as server:
                self.request.sendall(CONNECTED)
                self.relay({self.request: server, server: self.request})

    def relay(self, other_end):
        for end in other_end:
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while True:
            for end in select.select(list(other_end), [], [])[0]:
                if not (data := end.recv(65536)):
                    return
                other_end[end].sendall(data)


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Tunnel)
        self.port = self.server_address[1]
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()
