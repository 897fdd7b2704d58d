"""Measures the frame rate of every built-in scene, at 1280x720 on low quality, in software."""
import json
import sys
import time

from bench.harness import with_programs
from support.window import Display, Window

TARGET, SETTLING, SECONDS = 30, 0.7, 2


def count(window):
    """Waits for the next report, and returns its count of frames and the time."""
    window.out.cursor = len(window.out.all)
    return window.out.next()["frames"], time.monotonic()


def measure(ferry, display, wanted):
    server = ferry.server(tick_rate=50)
    owner = ferry.player(server, "Owner", "--spectate")
    window = ferry.start("ferry", server.address, "--room", "main", "--report", "--quality", "low",
                         "--profile", ferry.new_path("profile"), kind=Window,
                         env={**display.env, "LIBGL_ALWAYS_SOFTWARE": "1"})
    rates = {}
    for scene in wanted or [scene["id"] for scene in json.loads(
            ferry.run("ferryctl", "scenes", "--json").stdout)]:
        owner.do("change_scene", scene=scene)
        window.until(scene=scene)
        time.sleep(SETTLING)
        first, began = count(window)
        time.sleep(SECONDS)
        last, ended = count(window)
        rates[scene] = (last - first) / (ended - began)
        print(f"{'ok    ' if rates[scene] >= TARGET else 'MISSED'} {scene}: {rates[scene]:.1f}",
              flush=True)
    return rates


if __name__ == "__main__":
    screen = Display()
    try:
        sys.exit(int(min(with_programs(measure, screen, sys.argv[1:]).values()) < TARGET))
    finally:
        screen.close()
