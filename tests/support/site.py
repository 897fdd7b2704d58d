"""Runs ferryd with a small stand-in for the web client, and sends requests to its web server."""
import contextlib
import gzip
import http.client
import pathlib
import random
import shutil
import socket
import types

from support.process import TIMEOUT
from support.programs import BIN

FILES = {
    "index.html": b'<!DOCTYPE html><link href="{{root}}ferry.css"><script src="{{root}}ferry.js">'
                  + b"<p>Ferry</p>" * 20,
    "ferry.js": b"console.log('ferry');\n" * 50,
    "ferry.css": b"body { margin: 0 }\n" * 50,
    "ferry.wasm": b"\0asm" + random.Random(1).randbytes(600_000).hex().encode(),
    "icon.svg": b"<svg/>",
    "licences.txt": b"",
    "version": b"1234",
}
GZIPPED = ("ferry.js", "ferry.css", "ferry.wasm")
HANDSHAKE = {"Connection": "keep-alive, Upgrade", "Upgrade": "websocket",
             "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==", "Sec-WebSocket-Version": "13"}
COMPRESSED = {name: gzip.compress(FILES[name], 1) for name in GZIPPED}


def install(ferry, has_client=True):
    """From now on, `ferry` runs the programs of a new installation. Returns its site's folder."""
    prefix = ferry.new_path("prefix")
    ferry.bin = prefix / "bin"
    ferry.bin.mkdir(parents=True)
    for program in "ferryd", "ferryctl":
        try:
            (ferry.bin / program).hardlink_to(BIN / program)
        except OSError:
            shutil.copy(BIN / program, ferry.bin)
    folder = prefix / "share/ferry/web"
    if has_client:
        folder.mkdir(parents=True)
        for name, content in FILES.items():
            (folder / name).write_bytes(content)
        for name, content in COMPRESSED.items():
            (folder / f"{name}.gz").write_bytes(content)
    return folder


def serve(ferry, *flags, has_page=True):
    """Starts a server with or without the stand-in. Other programs still come from the build."""
    install(ferry, has_page)
    server = ferry.server(*flags)
    ferry.bin = BIN
    return server


def by_link(server):
    """Stands in for the server, so that Ferry's programs join it through the WebSocket."""
    return types.SimpleNamespace(address=f"http://{server.address}/")


def request_text(server, target="/", headers=None, method="GET"):
    """A header whose value is None is left out, and a list gives it several times."""
    lines = [f"{method} {target} HTTP/1.1"]
    for name, value in {"Host": server.address, **(headers or {})}.items():
        values = value if isinstance(value, list) else [] if value is None else [value]
        lines += [f"{name}: {each}" for each in values]
    return "\r\n".join([*lines, "", ""]).encode()


def connect(server, source="127.0.0.1"):
    host = "::1" if ":" in source else "127.0.0.1"
    return socket.create_connection((host, server.port), TIMEOUT, (source, 0))


def read_response(connection, method="GET"):
    with http.client.HTTPResponse(connection, method=method) as response:
        response.begin()
        return types.SimpleNamespace(status=response.status, headers=response.headers,
                                     body=response.read())


def get(server, target="/", headers=None, method="GET", source="127.0.0.1"):
    """Sends the target exactly as it is given, on a new connection."""
    with connect(server, source) as connection:
        connection.sendall(request_text(server, target, headers, method))
        return read_response(connection, method)


def upgrade(server, headers=None, target="/ws", source="127.0.0.1"):
    return get(server, target, {**HANDSHAKE, **(headers or {})}, source=source)


def read_to_end(connection):
    """Waits until the server has closed the connection, and returns what came before that."""
    received = b""
    with contextlib.suppress(ConnectionResetError):
        while data := connection.recv(1 << 16):
            received += data
    return received


def open_sockets(pid):
    links = []
    for path in pathlib.Path(f"/proc/{pid}/fd").iterdir():
        with contextlib.suppress(FileNotFoundError):
            links.append(str(path.readlink()))
    return {link[len("socket:["):-1] for link in links if link.startswith("socket:")}


def tcp_sockets(pid):
    """Returns the local port, the remote port and the unsent bytes of each of a process's TCP
    sockets. One that listens has the remote port 0."""
    own = open_sockets(pid)
    rows = [line.split() for table in pathlib.Path(f"/proc/{pid}/net").glob("tcp*")
            for line in table.read_text().splitlines()[1:]]
    return [(int(row[1].split(":")[1], 16), int(row[2].split(":")[1], 16),
             int(row[4].split(":")[0], 16)) for row in rows if row[9] in own]
