"""Steers a player with the stick of a touch screen, by where the reports say that they are."""
import contextlib
import math
import time

from support.process import TIMEOUT
from support.programs import STEERING_TICKS
from support.window import own_position

# How far from its centre the stick starts to steer, steers with all its strength, and runs.
DEAD_ZONE, FULL_TILT, RUNNING_TILT = 6, 40, 56
DEGREES_PER_POINT = 0.3


class SentBack(Exception):
    """The player has touched a hazard."""


def ground_place(report):
    x, _, z = own_position(report)
    return x, z


def turn_to(page, yaw):
    """Drags across the scene in first person, and waits until the camera has turned."""
    report = page.until()
    right = math.remainder(yaw - report["camera"]["yaw"], 360) / DEGREES_PER_POINT
    width, height = report["size"]
    page.swipe(((width - right) / 2, height / 2), right, 0)
    page.until(lambda report: abs(math.remainder(report["camera"]["yaw"] - yaw, 360)) < 1)


class Stick:
    """A thumb on the stick. `top_speed` is the player's, and `lag` is about how many seconds they
    take to change speed. `yaw` is the way that is up the screen, if the reports do not say."""

    def __init__(self, page, finger, top_speed, lag=0, yaw=0):
        self.page, self.finger, self.centre = page, finger, finger.place
        self.top_speed, self.lag, self.yaw = top_speed, lag, yaw
        self.report = page.until()
        self.frame_seconds = 0

    def push(self, east, north, speed):
        camera = self.report.get("camera", {"yaw": self.yaw})
        angle = math.atan2(east, north) - math.radians(camera["yaw"])
        tilt = DEAD_ZONE + (FULL_TILT - DEAD_ZONE) * min(speed / self.top_speed, 1) if speed else 0
        x, y = self.centre
        self.finger.move_to((x + tilt * math.sin(angle), y - tilt * math.cos(angle)), steps=1)

    def next_report(self):
        before = self.report
        self.report = now = self.page.until(lambda report: report is not before)
        frames, ticks = now["frames"] - before["frames"], now["tick"] - before["tick"]
        self.frame_seconds += (ticks / STEERING_TICKS / frames - self.frame_seconds) / 3
        if now["respawns"] != before["respawns"]:
            raise SentBack
        return now

    def head_for(self, place, until=None, within=0.5, speed=math.inf):
        """Steers until a report satisfies `until`, or else until the player is near the place. The
        slower the frames are, the earlier it slows down."""
        deadline = time.monotonic() + 2 * TIMEOUT
        while True:
            x, z = ground_place(self.next_report())
            distance = math.dist((x, z), place)
            if until(self.report) if until else distance < within:
                return
            assert time.monotonic() < deadline, f"still at {x}, {z} on the way to {place}"
            seconds = 0.2 + self.lag + 3 * self.frame_seconds
            self.push(place[0] - x, place[1] - z, min(speed, distance / seconds))

    def stop(self):
        """Centres the stick, and waits until the player stands still."""
        self.push(0, 0, 0)
        while True:
            before = self.report
            if own_position(self.next_report()) == own_position(before):
                return

    def jump_to(self, place, height):
        """Jumps with a second finger, and steers until the player stands at that height."""
        self.stop()
        x, z = ground_place(self.report)
        self.page.tap("jump")
        self.push(place[0] - x, place[1] - z, min(math.dist((x, z), place), self.top_speed))
        heights = []

        def has_landed(report):
            heights.append(own_position(report)[1])
            return len(heights) > 1 and heights[-1] == heights[-2] and max(heights) > height - 0.2
        self.head_for(place, until=has_landed)


@contextlib.contextmanager
def holding_stick(page, **options):
    with page.finger("stick") as finger:
        yield Stick(page, finger, **options)
