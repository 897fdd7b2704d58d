"""The window goes on drawing and answering while its own ferryd starts and stops."""
import contextlib
import os
import pathlib
import select
import shutil
import signal
import types

import pytest

from support.process import TIMEOUT
from support.programs import BIN
from support.site import get, install, tcp_sockets
from support.window import Window

SMALL = {"size": "800x600"}


@pytest.fixture
def gated(ferry, displays):
    """A window whose ferryd waits for a line on the pipe `gate` before it starts."""
    folder = ferry.new_path("programs")
    folder.mkdir()
    shutil.copy(BIN / "ferry", folder)
    os.mkfifo(folder / "gate")
    (folder / "ferryd").write_text(
        f'#!/bin/sh\nread line < "{folder}/gate"\nexec "{BIN.resolve()}/ferryd" "$@"\n')
    (folder / "ferryd").chmod(0o700)
    display = displays(SMALL["size"])
    with open(folder / "gate", "r+b", buffering=0) as gate:
        window = ferry.start(folder / "ferry", "--report", "--quality", "low", "--size",
                             SMALL["size"], "--profile", ferry.new_path("profile"), kind=Window,
                             env=display.env)
        window.display, window.gate = display, gate
        yield window


@pytest.mark.parametrize("buttons", [["play here"], ["host", "start hosting"]], ids=" ".join)
def test_a_slow_start_is_shown_and_can_be_cancelled(gated, buttons):
    for button in buttons:
        gated.click(button)
    gated.shows("Starting the server." if "host" in buttons else "Getting the puzzle ready.")
    gated.press("Escape")
    gated.until(screen="start")
    gated.click(buttons[-1])
    gated.until(screen="connecting")
    gated.gate.write(b"the one that was cancelled\nthe next one\n")
    gated.until(screen="game")
    assert len(gated.own_servers()) == 1


def test_a_slow_stop_holds_up_only_the_next_start(open_window):
    window = open_window("--scene", "priests-and-devils", **SMALL)
    window.until(screen="game")
    [server] = window.own_servers()
    with os.fdopen(os.pidfd_open(server)) as process:
        os.kill(server, signal.SIGSTOP)
        window.choose_in_menu("leave")
        window.click("play here")
        window.until(screen="connecting")
        # The next server needs the same folder, so it must not run beside this one.
        assert len(window.own_servers()) == 1
        # On a very busy machine, the window may have given up on it and killed it by now.
        with contextlib.suppress(ProcessLookupError):
            signal.pidfd_send_signal(process.fileno(), signal.SIGCONT)
        window.until(screen="game")
        assert select.select([process], [], [], TIMEOUT)[0]


def test_the_password_is_only_in_the_servers_environment(open_window):
    window = open_window(env={"FERRY_PASSWORD": "from the shell"}, **SMALL)
    window.click("host")
    window.fill("password", "typed")
    window.click("start hosting")
    window.until(screen="game")
    [server] = window.own_servers()
    variables = pathlib.Path(f"/proc/{server}/environ").read_bytes().split(b"\0")
    assert [found for found in variables if b"PASSWORD" in found and b"FERRY" in found] == [
        b"FERRY_PASSWORD=typed"]
    assert b"FERRY_BIND=127.0.0.1" in variables
    assert b"typed" not in pathlib.Path(f"/proc/{server}/cmdline").read_bytes()


@pytest.mark.parametrize("bind, source", [("127.0.0.1", "127.0.0.1"), ("::1", "::1")])
def test_hosting_serves_the_page_and_playing_alone_opens_no_tcp_port(ferry, open_window, bind,
                                                                     source):
    install(ferry)
    shutil.copy(BIN / "ferry", ferry.bin)
    window = open_window("--scene", "priests-and-devils", env={"FERRY_BIND": bind}, **SMALL)
    window.until(screen="game")
    assert [tcp_sockets(server) for server in window.own_servers()] == [[]]
    window.choose_in_menu("leave")
    for button in "host", "start hosting":
        window.click(button)
    window.until(screen="game")
    [server] = window.own_servers()
    [port] = [local for local, remote, _ in tcp_sockets(server) if remote == 0]
    hosted = types.SimpleNamespace(address=f"localhost:{port}", port=port)
    assert b"ferry.js" in get(hosted, source=source).body
