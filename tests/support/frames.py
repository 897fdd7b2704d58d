"""Checks of how often a window or a page draws. A busy machine draws less, so the only limit on a
rate here is an upper one."""
import time

RESTING_RATE = 4


def assert_draws_little(window, frames=6):
    """Waits until it rests in a game, and counts some frames against the time that they take."""
    window.until(resting=True)
    began = time.monotonic()
    window.out.cursor = len(window.out.all)
    first = window.out.next()["frames"]
    last = window.until(lambda report: report["frames"] >= first + frames, resting=True)
    # The first report may have been on its way before the clock was read.
    assert last["frames"] - first <= 2 * RESTING_RATE * (time.monotonic() - began)


def wakes_for(window, cause, shows_effect):
    """The first frame that shows the effect must already be at the full rate."""
    window.until(resting=True)
    window.out.cursor = len(window.out.all)
    cause()
    assert not window.out.next(shows_effect)["resting"]


def never_rests(window, ticks):
    first = window.until(lambda report: "tick" in report)
    start = window.out.all.index(first)
    window.until(lambda report: report["tick"] > first["tick"] + ticks)
    assert not any(report["resting"] for report in window.out.all[start:])
