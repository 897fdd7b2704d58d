"""Measures how soon players are back in their seats, and what a stalled one costs the server.

Run it on an idle machine, after scripts/test:  PYTHONPATH=tests /usr/bin/python3 -m bench.reconnect
Times run from the path working again to the answer to a command. It exits 1 on a missed target.
"""
import concurrent.futures
import contextlib
import pathlib
import re
import statistics
import sys
import time

from bench.harness import with_programs
from support.relay import BAD_NETWORK, TO_CLIENT, Relay
from support.tcp_relay import TcpServer, forwarding_to

TRIALS = 40
FALLBACK_TRIALS = 5
CLASS_SIZE = 40
QUEUE_LIMIT_KIB = 2048


def short_blackout(relay, number):
    relay.black_out()
    time.sleep(2 + 5 * number / TRIALS)


def long_blackout(relay, number):
    """The outage is long enough for both ends to drop the old connection."""
    relay.black_out()
    time.sleep(12 + number / TRIALS)


def new_address(relay, number):
    time.sleep(number / TRIALS)
    relay.change_source_ports()


def restart(relay, number):
    return "restart"


def time_to_answer(player, since):
    assert player.answer() == {"event": "ok"}
    return time.monotonic() - since


def trial(ferry, server, fault, conditions, number):
    with contextlib.closing(Relay(server, seed=number, **conditions)) as relay:
        flags = ["--room", f"room {number}", "--profile", ferry.new_path("kept")]
        player = ferry.player(relay, "Ann", *flags)
        restarts = fault(relay, number) == "restart"
        if restarts:
            player.kill()
        relay.restore()
        since = time.monotonic()
        if restarts:
            player = ferry.start_player(relay, "Ann", *flags)
        # Only the owner may pause, so success shows that the player got their place back.
        player.send("pause")
        seconds = time_to_answer(player, since)
        player.kill()
        return seconds


def one_at_a_time(ferry, fault, conditions):
    server = ferry.server(tick_rate=50)
    with concurrent.futures.ThreadPoolExecutor(TRIALS) as pool:
        return list(pool.map(lambda n: trial(ferry, server, fault, conditions, n), range(TRIALS)))


def whole_class(ferry, conditions):
    """The router restarts: nothing comes back through it for 5 s, and then every port is new."""
    server = ferry.server(tick_rate=50)
    with contextlib.closing(Relay(server, **conditions)) as relay:
        scene = ferry.scene(players=CLASS_SIZE)
        pupils = [ferry.start_player(relay, f"Pupil {n}", "--scene", scene)
                  for n in range(CLASS_SIZE)]
        for pupil in pupils:
            pupil.await_ready()
        relay.black_out(TO_CLIENT)
        time.sleep(5)
        for pupil in pupils:
            pupil.send("state")
        relay.change_source_ports()
        relay.restore()
        since = time.monotonic()
        with concurrent.futures.ThreadPoolExecutor(CLASS_SIZE) as pool:
            times = list(pool.map(lambda pupil: time_to_answer(pupil, since), pupils))
        for pupil in pupils:
            pupil.kill()
        return times


def fall_back(ferry, is_in_game):
    """UDP is blocked, from the start or in the middle of a game, and TCP is open."""
    server, times = ferry.server(tick_rate=50), []
    for number in range(FALLBACK_TRIALS):
        port = ferry.reserve_port()
        with contextlib.closing(Relay(server, port=port)) as relay, \
                contextlib.closing(TcpServer(forwarding_to(server), port)):
            start = (relay, "Ann", "--room", f"room {number}")
            player = ferry.player(*start) if is_in_game else None
            relay.black_out()
            since = time.monotonic()
            player = player or ferry.start_player(*start)
            player.send("pause")
            times.append(time_to_answer(player, since))
            player.kill()
    return times


def report(network, name, times, target):
    """Returns whether the target is missed."""
    print(f"{network:6} {name:15} median {statistics.median(times):5.2f} s,"
          f" worst {max(times):5.2f} s, target {target} s", flush=True)
    return max(times) > target


def peak_kib(ferry, stalls):
    server = ferry.server(tick_rate=50)
    with contextlib.closing(Relay(server)) as relay:
        ann, large = ferry.player(server, "Ann"), str(ferry.large_scene())
        if stalls:
            ferry.player(relay, "Bob")
            relay.black_out(TO_CLIENT)
        for _ in range(30):
            ann.do("change_scene", scene=large)
        status = pathlib.Path(f"/proc/{server.popen.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1])


def main():
    missed = False
    for network, conditions, target in ("clear", {}, 5), ("bad", BAD_NETWORK, 15):
        faults = short_blackout, long_blackout, new_address, restart
        runs = [(fault.__name__, one_at_a_time, fault) for fault in faults]
        for name, *measure in [*runs, ("whole_class", whole_class)]:
            missed |= report(network, name, with_programs(*measure, conditions), target)
    for name, is_in_game in ("at the start", False), ("in a game", True):
        missed |= report("no UDP", name, with_programs(fall_back, is_in_game), 2)
    extra = with_programs(peak_kib, True) - with_programs(peak_kib, False)
    print(f"a client that stops reading: {extra} KiB more at the peak;"
          f" its queue's limit is {QUEUE_LIMIT_KIB} KiB")
    return missed or extra > 1.25 * QUEUE_LIMIT_KIB


if __name__ == "__main__":
    sys.exit(int(main()))
