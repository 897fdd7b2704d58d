"""Measures what players see and receive, with the real server, through the relay, in real time.

Run it on an idle machine, after scripts/test:  PYTHONPATH=tests /usr/bin/python3 -m bench.motion
It exits 1 on a missed target. tests/netsim checks the same on a simulated network.
"""
import contextlib
import json
import sys
import time

from bench.harness import with_programs
from support.programs import BIN
from support.relay import TO_CLIENT, TO_SERVER, Relay

PROBE = BIN.parent / "tests/netsim/netsim_probe"
IDLE, WANDER, CRUISE, STOP_AND_GO, ROMP = range(5)
SLOW_NETWORK = {"delay": 0.075, "jitter": 0.03, "loss": 0.05}
SECONDS = 30
MAX_BYTES = 3200
KEEP_ALIVE_BYTES = 200

PEN = [{"size": [14, 1, 1], "at": [0, 0.5, 5], "yaw": 10},
       {"size": [14, 1, 1], "at": [0, 0.5, -5]},
       {"size": [1, 1, 14], "at": [5, 0.5, 0], "yaw": -20},
       {"size": [1, 1, 14], "at": [-5, 0.5, 0]}]
HILLS = [{"size": [6, 1, 9], "at": [-3, 0, 4], "turn": {"axis": [1, 0, 0], "degrees": -25}},
         *({"size": [6 - step, 0.4 * (step + 1), 14], "at": [4 + step / 2, 0, 0]}
           for step in range(4))]


def probe(ferry, host, scene, habit, fps=60, watch=0, seconds=SECONDS):
    process = ferry.start(PROBE, host.address, "--room", "main", "--scene", scene,
                          "--profile", ferry.new_path("profile"), "--habit", habit, "--fps", fps,
                          "--watch", watch, "--seconds", seconds)
    process.out.next_with("in")
    return process


def prediction(ferry, controller, fps):
    """Measures prediction with three players who are far apart.

    One wanders in a walled area, one moves steadily, and one keeps stopping and starting. A
    wandering walker also has a ramp and stairs, and runs, jumps and turns.
    """
    walks = "walker" in controller
    tall = [{**wall, "size": [wall["size"][0], 40, wall["size"][2]]} for wall in PEN]
    scene = ferry.file({"format": 1, "kind": "arena", "id": "field",
                        "solids": tall + HILLS if walks else PEN,
                        "player": {"controller": controller},
                        "spawns": [[0, 0, 0], [-900, 0, 500], [-900, 0, -500]]})
    with contextlib.closing(Relay(ferry.server(tick_rate=50), **SLOW_NETWORK)) as relay:
        wanderer = probe(ferry, relay, scene, ROMP if walks else WANDER, fps, watch=1)
        cruiser = probe(ferry, relay, scene, CRUISE, fps, watch=2, seconds=SECONDS + 2)
        starter = probe(ferry, relay, scene, STOP_AND_GO, fps, watch=1)
        wanderer, cruiser, starter = (json.loads(player.out.next())
                                      for player in (wanderer, cruiser, starter))
    backwards = max(player["backward_step"] for player in (wanderer, cruiser, starter))
    print(f"{controller:12} {fps:3} fps: {starter['slow_starts']} of {starter['starts']} starts"
          f" were late; corrections {1000 * wanderer['p99']:.2f} mm at the 99th percentile of"
          f" {wanderer['corrections']}; others stepped back {1000 * backwards:.2f} mm at most, and"
          f" stalled in {wanderer['stalls']} of {wanderer['frames']} frames", flush=True)
    return (starter["starts"] >= 10 and starter["slow_starts"] == 0 and backwards == 0
            and wanderer["corrections"] > 500 and wanderer["p99"] < 0.01
            and wanderer["frames"] > 0 and wanderer["stalls"] == 0)


def traffic(ferry, name, conditions, habit, limit):
    """Counts the bytes that are sent to one of 16 players, before the relay drops any."""
    server = ferry.server(tick_rate=50)
    with contextlib.closing(Relay(server, **conditions)) as relay:
        for host in [relay] + [server] * 15:
            probe(ferry, host, "sphere", habit, fps=30)
        time.sleep(5)
        first, since = len(relay.seen), time.monotonic()
        time.sleep(20)
        seen, seconds = relay.seen[first:], time.monotonic() - since
    down, up = (sum(len(datagram) for way, datagram in seen if way == wanted) / seconds
                for wanted in (TO_CLIENT, TO_SERVER))
    print(f"16 spheres, {name}: {down:.0f} bytes a second down and {up:.0f} up;"
          f" target {limit} down", flush=True)
    return down <= limit


def main():
    results = [with_programs(traffic, "moving, on loopback", {}, WANDER, MAX_BYTES),
               with_programs(traffic, "moving, on the rough path", SLOW_NETWORK, WANDER, MAX_BYTES),
               with_programs(traffic, "at rest", {}, IDLE, KEEP_ALIVE_BYTES)]
    for controller in "sphere", "momentum", "instant", "walker", "rigid-walker":
        results += [with_programs(prediction, controller, fps) for fps in (30, 60, 240)]
    return not all(results)


if __name__ == "__main__":
    sys.exit(int(main()))
