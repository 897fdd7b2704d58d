"""TCP servers on loopback that stand between a native client and ferryd, or in ferryd's place."""
import contextlib
import socket
import socketserver
import threading

from support.websocket_client import read_head


class TcpServer(socketserver.ThreadingTCPServer):
    """Calls `serve(connection, head)` on a thread for each HTTP request."""
    daemon_threads = True

    def __init__(self, serve, port=0):
        super().__init__(("127.0.0.1", port), socketserver.BaseRequestHandler)
        self.serve = serve
        self.port = self.server_address[1]
        self.address = f"127.0.0.1:{self.port}"
        self.requests = []  # the head of each
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def finish_request(self, request, client_address):
        # A client may give up an attempt before it has sent anything.
        with contextlib.suppress(OSError):
            if request.recv(1, socket.MSG_PEEK):
                self.requests.append(head := read_head(request))
                self.serve(request, head)

    def close(self):
        self.shutdown()
        self.server_close()


def copy(source, destination):
    with contextlib.suppress(OSError):
        while data := source.recv(1 << 16):
            destination.sendall(data)
    with contextlib.suppress(OSError):
        destination.shutdown(socket.SHUT_WR)


def forwarding_to(server, prefix=""):
    """Returns a `serve` that forwards to the server. Like a proxy, it can remove a path."""
    def serve(client, head):
        with socket.create_connection(("127.0.0.1", server.port)) as upstream:
            for end in (client, upstream):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            upstream.sendall(head.replace(f"GET {prefix}/".encode(), b"GET /", 1))
            replies = threading.Thread(target=copy, args=(upstream, client), daemon=True)
            replies.start()
            copy(client, upstream)
            replies.join()
    return serve
