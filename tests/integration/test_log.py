"""The server's log never holds up the server, and users' text cannot be mistaken for its own."""
import contextlib
import fcntl
import os
import re
import signal
import subprocess
import termios
import time
import types

import pytest

from support.process import TIMEOUT, Stream
from support.programs import BIN, FAST_TICKS, SOLUTION
from support.web import HTTP, metrics

FAULTY_FILES = 900


@pytest.fixture
def start_server(ferry):
    """Starts a server with the given standard streams, which no thread of the test reads."""
    started = []

    def start(*flags, **streams):
        port = ferry.reserve_port()
        popen = subprocess.Popen(
            [BIN / "ferryd", "--data", ferry.new_path("data"), "--port", str(port), "--tick-rate",
             str(FAST_TICKS), *flags], env=ferry.env, stdin=subprocess.DEVNULL, **streams)
        started.append(popen)
        return types.SimpleNamespace(popen=popen, address=f"127.0.0.1:{port}")
    yield start
    for popen in started:
        popen.kill()
        popen.wait(TIMEOUT)


@contextlib.contextmanager
def full_pipe():
    reader, writer = os.pipe()
    os.write(writer, bytes(fcntl.fcntl(writer, fcntl.F_GETPIPE_SZ)))
    with os.fdopen(reader), os.fdopen(writer, "w"):
        yield writer


@contextlib.contextmanager
def stopped_terminal():
    """A terminal in the state that Ctrl+S leaves it in."""
    keyboard, terminal = os.openpty()
    termios.tcflow(terminal, termios.TCOOFF)
    with os.fdopen(keyboard), os.fdopen(terminal, "w"):
        yield terminal


@pytest.mark.parametrize("blocked", [full_pipe, stopped_terminal])
def test_play_and_sigterm_work_while_nothing_can_be_printed(ferry, start_server, blocked):
    with blocked() as output:
        server = start_server(stdout=output, stderr=output)
        ferry.player(server, "Ann", "--patience", TIMEOUT).move(SOLUTION[0])
        assert os.get_blocking(output)
        server.popen.terminate()
        assert server.popen.wait(TIMEOUT) == 0


def test_the_banner_does_not_wait_for_the_log(start_server):
    with full_pipe() as log:
        server = start_server(*HTTP, stdout=subprocess.PIPE, stderr=log)
        assert Stream(server.popen.stdout).next() == f"listening on {server.address}"


def test_the_banner_keeps_its_place_among_the_lines_of_the_log(start_server):
    server = start_server(*HTTP, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    printed = Stream(server.popen.stdout)
    printed.next_with("serving HTTP")
    assert printed.next() == f"listening on {server.address}"
    printed.next_with("Press Ctrl-C")
    assert "is listening on" in printed.next()


def test_lines_that_nobody_read_are_counted_in_the_log_and_the_metrics(ferry, start_server):
    scenes = ferry.folder / ("a" * 250) / ("b" * 250) / ("c" * 250)
    scenes.mkdir(parents=True)
    server = start_server(*HTTP, "--scenes", scenes, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    Stream(server.popen.stdout).next_with("Press Ctrl-C")
    # Reading the log only this far gives `metrics` the port, and leaves the rest unread.
    port_line = next(line for line in server.popen.stderr if b"serving HTTP" in line)
    server.err = Stream([port_line])
    assert metrics(server)["dropped_log_lines_total"] == 0

    three_faults = ferry.scene(first=1, second=2, third=3).read_text()
    for number in range(FAULTY_FILES):
        (scenes / f"{number}.json").write_text(three_faults)
    server.popen.send_signal(signal.SIGHUP)
    deadline = time.monotonic() + TIMEOUT
    while metrics(server)["dropped_log_lines_total"] == 0:
        assert time.monotonic() < deadline

    log = Stream(server.popen.stderr)

    def left_out():
        return sum(int(line.rsplit(" ", 1)[1]) for line in log.all if "not being read" in line)

    def written():
        return sum(str(scenes) in line for line in log.all)
    log.next_with("lines left out of this log")
    # The last line is the summary of the reload.
    log.wait_until(lambda: left_out() + written() == 3 * FAULTY_FILES + 1, "each line or its count")
    assert metrics(server)["dropped_log_lines_total"] == left_out() > 0


def test_quotes_and_backslashes_in_names_are_escaped(ferry):
    data = ferry.new_path("data")
    server = ferry.server("--data", data)
    room = 'a": "Bob'
    ferry.player(server, 'Ann" left\\', "--room", room)
    assert server.err.next_with("logged in").count(r'"Ann\" left\\" logged in') == 1
    assert re.search(r' room "a\\": \\"Bob": "Ann\\" left\\\\" joined',
                     server.err.next_with("joined"))
    closed = ferry.run("ferryctl", "admin", "--data", data, "close", room)
    assert f'"{room}"' in closed.stdout
    assert r'admin: Closed the room "a\": \"Bob",' in server.err.next_with("admin: ")
