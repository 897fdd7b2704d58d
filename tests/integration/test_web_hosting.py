"""What the host of a web server sees: its ports, its link and its QR code."""
import os
import pathlib
import pty
import re
import select
import signal
import socket
import subprocess
import time

import pytest
from PIL import Image

from support.process import TIMEOUT, Process
from support.programs import SOLUTION, Player, error_output, preload
from support.site import by_link, connect, get, install, request_text, tcp_sockets
from support.web import fetch
from support.wire_client import Client


@pytest.fixture(autouse=True)
def site(ferry):
    install(ferry)


def banner(server):
    server.out.next_with("Ctrl-C")
    return "\n".join(server.out.all)


def welcome(server):
    client = Client(server).secure().login("Eve")
    client.drop()
    return client.welcome["web"], client.welcome["link"]


@pytest.mark.parametrize("public_url, link", [
    ("", "http://127.0.0.1:{port}/"),
    (" HTTPS://Games.Example.org:443/ferry// ", "https://games.example.org/ferry/"),
    ("http://[2001:db8::1]:81", "http://[2001:db8::1]:81/")])
def test_the_link_comes_first_and_reaches_the_players(ferry, public_url, link):
    server = ferry.server("--public-url", public_url)
    link = link.format(port=server.port)
    lines = banner(server).splitlines()
    assert lines[3].endswith(" can play in a browser at:") and lines[4] == f"  {link}"
    assert "\033" not in "".join(lines), "a pipe gets no QR code"
    assert welcome(server) == (True, link if public_url else ""), "loopback is no use to others"


def printed_on_a_terminal(ferry, *flags):
    ours, theirs = pty.openpty()
    ferry.started.append(Process(
        ["sh", "-c", f'exec "$@" >{os.ttyname(theirs)}', "sh", ferry.bin / "ferryd", *flags],
        ferry.env))
    printed = b""
    with open(ours, "rb", buffering=0) as terminal, open(theirs):
        while b"Ctrl-C" not in printed:
            assert select.select([terminal], [], [], TIMEOUT)[0], printed
            printed += terminal.read(4096)
    return printed.decode()


def photograph(printed, background, path):
    """Draws the lines that have colours as a terminal would, in cells of 8 by 16 pixels."""
    shades = {"16": 0, "231": 255}
    picture = Image.new("L", (8 * 80, 16 * 40), background)
    for row, line in enumerate((line for line in printed.splitlines() if "\033" in line), 2):
        indent, ink, paper, cells = re.fullmatch(
            "( *)\033\\[38;5;(\\d+);48;5;(\\d+)m(.*)\033\\[0m", line).groups()
        for column, cell in enumerate(cells, len(indent)):
            for half, inked in enumerate(("▀█", "▄█")):
                x, y = 8 * column, 16 * row + 8 * half
                picture.paste(shades[ink if cell in inked else paper], (x, y, x + 8, y + 8))
    picture.save(path)


@pytest.mark.parametrize("background", [0, 255], ids=["dark", "light"])
def test_a_terminal_gets_a_qr_code_that_scans(ferry, background):
    printed = printed_on_a_terminal(ferry)
    address = re.match(r"listening on (\S+)\r\nkey fingerprint: ", printed)[1]
    photograph(printed, background, ferry.folder / "screen.png")
    scanned = subprocess.run(["zbarimg", "--quiet", "--raw", "--nodbus", "screen.png"], text=True,
                             cwd=ferry.folder, capture_output=True, timeout=TIMEOUT)
    assert scanned.stdout == f"http://{address}/\n"


def test_with_the_web_off_there_is_no_tcp_port_and_no_link(ferry):
    server = ferry.server("--web", "false", "--public-url", "https://example.org")
    assert "http" not in banner(server) and "rowser" not in "".join(server.out.all)
    assert tcp_sockets(server.popen.pid) == []
    assert welcome(server) == (False, "")


@pytest.mark.parametrize("holder", ["another program", "--http"])
def test_a_tcp_port_that_is_taken_leaves_udp(ferry, holder):
    port = ferry.reserve_port()
    with socket.socket() as other:
        if holder == "--http":
            server = ferry.server("--port", port, "--http", f"127.0.0.1:{port}")
            assert fetch(server, "/healthz")[0] == 200
        else:
            other.bind(("127.0.0.1", port))
            other.listen()
            server = ferry.server("--port", port)
        assert f"Browsers cannot join. TCP port {port} is already in use" in banner(server)
        assert "http://" not in "".join(server.out.all)
        assert " warning " in server.err.next_with(f"TCP port {port}")
        assert welcome(server) == (False, "")
        ferry.player(server, "Ann").do(SOLUTION[0])


def test_port_0_finds_a_number_that_is_free_for_both(ferry):
    server = ferry.server(env=preload("taken_tcp_ports"))
    server.err.next_with("is listening")
    assert server.stderr.count("This TCP port is taken.") == 3
    assert get(server).status == 200
    assert welcome(server)[0], "UDP has the same number"


def test_a_restarted_server_gets_its_tcp_port_back_at_once(ferry):
    port = ferry.reserve_port()
    first = ferry.server("--port", port)
    ann = ferry.player(by_link(first), "Ann")
    with connect(first) as loading:
        loading.sendall(request_text(first, "/ferry.wasm"))
        assert loading.recv(1)
        first.signal(signal.SIGTERM)
        assert first.wait() == 0
    ann.event("reconnecting", reason="shutdown")
    assert get(ferry.server("--port", port)).status == 200


def test_ipv6_is_served_only_where_it_is_bound(ferry):
    with pytest.raises(ConnectionRefusedError):
        connect(ferry.server(), "::1")
    server = ferry.server("--bind", "::1")
    assert f"\n  http://[::1]:{server.port}/\n" in banner(server)
    assert get(server, source="::1").status == 200
    ferry.player(server, "Ann").do(SOLUTION[0])
    taken = ferry.run("ferryd", "--bind", "::1", "--port", server.port)
    assert f"TCP port {server.port} is already in use" in error_output(taken)


def test_two_colons_serve_both_families(ferry):
    server = ferry.server("--bind", "::", env=preload("loopback_only"))
    assert server.address == f"[::]:{server.port}"
    for host in "127.0.0.1:{}", "http://127.0.0.1:{}/", "http://[::1]:{}/":
        assert server.fingerprint in ferry.run("ferryctl", "ping", host.format(server.port)).stdout
    assert b"public_url" in get(server, "/", {"Host": "evil.example"}).body


def test_a_server_that_has_served_pages_and_players_goes_back_to_sleep(ferry):
    def wake_ups():
        status = pathlib.Path(f"/proc/{server.popen.pid}/status").read_text()
        return re.findall(r"ctxt_switches:\s*(\d+)", status)

    server = ferry.server()
    assert get(server, "/ferry.wasm").status == 200
    assert ferry.play(by_link(server)).returncode == 0
    deadline, before = time.monotonic() + TIMEOUT, None
    while before != (before := wake_ups()):
        assert time.monotonic() < deadline
        time.sleep(1.5)


def test_the_private_server_opens_no_tcp_port(ferry):
    env = {"FERRY_WEB": "true", "FERRY_NEW_ROOMS": "host", "FERRY_PUBLIC_URL": "http://a.test"}
    ann = ferry.start("ferryctl", "play", "--local", "--json", kind=Player, env=env).await_ready()
    pid = ann.popen.pid
    [child] = pathlib.Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    assert tcp_sockets(child) == []
    assert tcp_sockets(ferry.server(env=env).popen.pid) != []
