"""A TCP relay between one node and PostgreSQL, which can fail in the ways that a network does."""
import contextlib
import socket
import socketserver
import threading

COMMIT = b"COMMIT\0"
BEGIN = b"BEGIN\0"
SYNC = b"S\0\0\0\x04"  # the message that ends a round trip
COMMITTED = b"C\0\0\0\x0bCOMMIT\0"  # PostgreSQL's CommandComplete message


def shut_down(*ends):
    for end in ends:
        with contextlib.suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)


class DatabaseRelay(socketserver.ThreadingTCPServer):
    """Forwards to `upstream`, a host and a port. It reads what passes, so TLS must be off."""
    daemon_threads = True
    block_on_close = False

    def __init__(self, upstream, address=("127.0.0.1", 0)):
        super().__init__(address, socketserver.BaseRequestHandler)
        self.upstream, self.port = upstream, self.server_address[1]
        self.lock, self.ends = threading.Lock(), set()
        self.is_cut, self.is_passing = False, threading.Event()
        self.trap, self.has_dropped = None, threading.Event()
        self.most_round_trips = 0  # of any transaction that has been committed
        self.is_passing.set()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def cut(self):
        """Closes every connection, and each new one, until `restore`."""
        with self.lock:
            self.is_cut = True
            shut_down(*self.ends)

    def black_hole(self):
        """Passes nothing and closes nothing. What was held arrives after `restore`, as in TCP."""
        self.is_passing.clear()

    def restore(self):
        with self.lock:
            self.is_cut, self.trap = False, None
        self.is_passing.set()

    def drop_before_commit(self):
        """Closes the next connection that sends a COMMIT, which PostgreSQL never gets. Returns an
        event that is set when that has happened."""
        return self._set_trap(("request", COMMIT))

    def drop_after_commit(self):
        """The same, but PostgreSQL commits, and only its answer is lost."""
        return self._set_trap(("answer", COMMITTED))

    def close(self):
        self.cut()
        self.is_passing.set()
        self.shutdown()
        self.server_close()

    def _set_trap(self, trap):
        with self.lock:
            self.trap, self.has_dropped = trap, threading.Event()
            return self.has_dropped

    def _springs_trap(self, direction, data):
        with self.lock:
            if not self.trap or self.trap[0] != direction or self.trap[1] not in data:
                return False
            self.trap = None
            self.has_dropped.set()
            return True

    def _copy(self, direction, source, destination):
        trips = 0
        with contextlib.suppress(OSError):
            while (data := source.recv(1 << 16)) and not self._springs_trap(direction, data):
                trips = (0 if BEGIN in data else trips) + data.count(SYNC)
                if direction == "request" and COMMIT in data:
                    self.most_round_trips = max(self.most_round_trips, trips)
                self.is_passing.wait()
                destination.sendall(data)
        self.is_passing.wait()
        shut_down(source, destination)

    def finish_request(self, node, client_address):
        self.is_passing.wait()
        with contextlib.suppress(OSError), socket.create_connection(self.upstream) as database:
            with self.lock:
                if self.is_cut:
                    return
                self.ends |= {node, database}
            for end in node, database:
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            answers = threading.Thread(target=self._copy, args=("answer", database, node),
                                       daemon=True)
            answers.start()
            self._copy("request", node, database)
            answers.join()
            with self.lock:
                self.ends -= {node, database}
