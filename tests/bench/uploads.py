"""Measures what hard uploaded puzzles do to the ticks and the hints of other rooms.

Run it on an idle machine, after scripts/test:  PYTHONPATH=tests /usr/bin/python3 -m bench.uploads
It exits 1 on a missed target.
"""
import concurrent.futures
import sys
import time

from bench.harness import with_programs
from support.crossings import bridge, unlike_couples

TICK_RATE = 50
TICKS = 500
MAX_HINT_TICKS = 10


def longest_gap(player):
    """Returns the longest gap in ticks between answers to one-tick waits. A missed tick gives 2."""
    longest, last = 0, None
    for _ in range(TICKS):
        player.do("wait", ticks=1)
        now = time.monotonic()
        longest, last = max(longest, now - (last or now)), now
    return longest * TICK_RATE


def ticks_for_first_hint(player, scene):
    player.do("change_scene", scene=str(scene))
    began = time.monotonic()
    player.send("hint")
    assert player.answer()["event"] == "ok"
    return (time.monotonic() - began) * TICK_RATE


def measure(ferry):
    server = ferry.server(tick_rate=TICK_RATE)
    timer, asker = (ferry.player(server, "Ann", "--room", room) for room in ("timed", "hinted"))
    quiet = longest_gap(timer)
    hard = [ferry.file(scene)
            for scene in (bridge(20), unlike_couples(20, 4), unlike_couples(19, 5))]
    with concurrent.futures.ThreadPoolExecutor() as pool:
        timing = pool.submit(longest_gap, timer)
        uploaders = [ferry.player(server, "Bob", "--room", path.stem, "--scene", path)
                     for path in hard]
        for uploader in uploaders:
            uploader.send("hint")
        ferry.player(server, "Bob", "--room", "large", "--scene", ferry.large_scene())
        hints = [ticks_for_first_hint(asker, scene) for scene in
                 ("jealous-couples", "family-police-thief", ferry.file(bridge(6)))]
        were_solving = not any(uploader.events("refused") for uploader in uploaders[1:])
        loaded = timing.result()
    print(f"The longest gap between {TICKS} ticks: {quiet:.2f} ticks when quiet, and {loaded:.2f}"
          f" beside three hard puzzles and a large file; target under 2.\n"
          f"A first hint meanwhile: {max(hints):.1f} ticks at most; target {MAX_HINT_TICKS}.")
    return were_solving and loaded < 2 and max(hints) <= MAX_HINT_TICKS


if __name__ == "__main__":
    sys.exit(int(not with_programs(measure)))
