"""Measures what the page costs a server and a visitor.

Run it on an idle machine, after scripts/test:  PYTHONPATH=tests /usr/bin/python3 -m bench.web
Arguments name the measurements. It exits 1 on a missed target.
"""
import contextlib
import os
import sys
import time

from bench import runner
from bench.harness import with_programs
from bench.load import report
from support.browser import link_to
from support.chromium import Chromium
from support.programs import BIN
from support.site import by_link, connect, read_response, request_text

SITE = BIN.parent / "share/ferry/web"
TICK_MS, BROWSERS = 20, 40
MAX_IDLE_MB, MAX_DOWNLOAD_KB, MAX_FIRST_MOVE_SECONDS = 12, 800, 3
DOWNLOADS, MAX_PLAIN_RATIO = 500, 1.2
BYTES_PER_SECOND, ROUND_TRIP_MS = 10_000_000 / 8, 20


def load_pages(server, encoding="gzip"):
    """Asks at once for every file for every browser, each on a connection of its own."""
    targets = ["/r/main", *(f"/{path.name}" for path in SITE.iterdir()
                            if path.suffix not in (".gz", ".html"))]
    with contextlib.ExitStack() as stack:
        connections = [(stack.enter_context(connect(server)), target)
                       for target in targets * BROWSERS]
        for connection, target in connections:
            connection.sendall(request_text(server, target, {"Accept-Encoding": encoding}))
        assert all(read_response(connection).status == 200 for connection, _ in connections)


def run_ticks(ferry):
    def lateness_ms(meanwhile):
        first, until, rounds = runner.read_counters(server), time.monotonic() + runner.SECONDS, 0
        while time.monotonic() < until:
            meanwhile()
            rounds += 1
        return runner.bound_ms(runner.counted_since(first, server), "tick_lateness", 1), rounds

    server = runner.start_server(ferry)
    players = runner.start_load(ferry, server, 16, 16, seconds=2 * runner.SECONDS + 2)
    own_cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {runner.LOAD_CORE})
    quiet, loaded = lateness_ms(lambda: time.sleep(0.1)), lateness_ms(lambda: load_pages(server))
    os.sched_setaffinity(0, own_cores)
    runner.result_of(players)
    return quiet[0], *loaded


def ticks():
    quiet, loaded, rounds = with_programs(run_ticks)
    return [report(loaded <= TICK_MS,
                   f"While {BROWSERS} browsers load the page {rounds} times, every tick begins "
                   f"within {loaded:g} ms of its time, and within {quiet:g} ms when quiet; "
                   f"target {TICK_MS}, which is one tick.")]


def run_idle(ferry):
    def at_rest():
        time.sleep(runner.SETTLING)
        first = runner.read_counters(server)
        time.sleep(runner.SECONDS)
        counted = runner.counted_since(first, server)
        return counted["wake_ups"] / counted["wall"], runner.resident_bytes(server) / 1e6

    server = runner.start_server(ferry)
    fresh = at_rest()
    load_pages(server)
    load_pages(server, "identity")
    assert ferry.play(by_link(server)).returncode == 0
    return {"A new server": fresh, "One that has served pages and a player": at_rest()}


def idle():
    return [report(wake_ups < 1 and megabytes < MAX_IDLE_MB,
                   f"{which} holds {megabytes:.1f} MB and wakes {wake_ups:.1f} times a second; "
                   f"targets under {MAX_IDLE_MB} and 1.")
            for which, (wake_ups, megabytes) in with_programs(run_idle).items()]


def run_downloads(ferry):
    def held_mb(encoding):
        server = runner.start_server(ferry)
        before = runner.resident_bytes(server)
        with contextlib.ExitStack() as stack:
            for _ in range(DOWNLOADS):
                connection = stack.enter_context(connect(server))
                connection.sendall(request_text(server, "/ferry.wasm",
                                                {"Accept-Encoding": encoding}))
                assert connection.recv(1)
            return (runner.resident_bytes(server) - before) / 1e6

    return held_mb("gzip"), held_mb("identity")


def downloads():
    gzipped, plain = with_programs(run_downloads)
    return [report(plain <= MAX_PLAIN_RATIO * gzipped,
                   f"{DOWNLOADS} unread downloads hold {gzipped:.0f} MB with gzip, and "
                   f"{plain:.0f} MB without; target at most {MAX_PLAIN_RATIO} times as much.")]


def visit(server, profile):
    """Opens a room's link, and boards a figure. Returns the seconds until the page shows that, the
    bytes that it downloaded with their headers, and the statuses that the server sent."""
    page = profile.new_page()
    page.command("Network.emulateNetworkConditions", offline=False, latency=ROUND_TRIP_MS,
                 downloadThroughput=BYTES_PER_SECOND, uploadThroughput=BYTES_PER_SECOND)
    began = time.monotonic()
    page.go(link_to(server, "/r/main?name=Ann"))
    before = page.until(screen="game", busy=False, gliding=False)["figures"]
    page.click("figure 0")
    page.until(lambda shown: shown["figures"] != before)
    seconds = time.monotonic() - began
    events = list(page.events.all)
    assert not page.faults(), page.faults()
    page.close()
    return (seconds, sum(event["encodedDataLength"] for event in events
                         if event["method"] == "Network.loadingFinished"),
            {event["statusCode"] for event in events
             if event["method"] == "Network.responseReceivedExtraInfo"})


def run_visits(ferry):
    server = ferry.server(tick_rate=1000 // TICK_MS)
    ferry.player(server, "Bob", "--practice")
    with contextlib.closing(Chromium(ferry.folder)) as browser:
        profile = browser.new_profile()
        return visit(server, profile), visit(server, profile)


def visits():
    (seconds, size, _), (_, second_size, statuses) = with_programs(run_visits)
    return [report(size <= 1000 * MAX_DOWNLOAD_KB,
                   f"A first visit downloads {size / 1000:.0f} kB; target {MAX_DOWNLOAD_KB}."),
            report(seconds < MAX_FIRST_MOVE_SECONDS,
                   f"At 10 Mbit/s, its first move is shown {seconds:.2f} s after the link is "
                   f"opened; target under {MAX_FIRST_MOVE_SECONDS}."),
            report(statuses == {304}, f"A second visit downloads {second_size / 1000:.1f} kB, with "
                   f"the statuses {sorted(statuses)}; target only 304.")]


def main(names):
    assert (SITE / "ferry.wasm").exists(), "Run scripts/build-web first."
    measures = {measure.__name__: measure for measure in (ticks, idle, downloads, visits)}
    return not all([holds for name in names or measures for holds in measures[name]()])


if __name__ == "__main__":
    sys.exit(int(main(sys.argv[1:])))
