"""Steers a player with the stick of a touch screen, by where the reports say that they are."""
import contextlib
import math
import time

from support.process import TIMEOUT
from support.touch import Finger
from support.window import own_position

# How far from its centre the stick starts to steer, steers with all its strength, and runs.
DEAD_ZONE, FULL_TILT, RUNNING_TILT = 6, 40, 56
DEGREES_PER_POINT = 0.3
TICKS_PER_SECOND = 50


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
        self.reaction = 0  # the longest time between two recent looks, in the game's seconds

    def tilt_towards(self, place, speed):
        """Returns the events that move the thumb."""
        (x, z), (middle_x, middle_y) = ground_place(self.report), self.centre
        camera = self.report.get("camera", {"yaw": self.yaw})
        angle = math.atan2(place[0] - x, place[1] - z) - math.radians(camera["yaw"])
        tilt = DEAD_ZONE + (FULL_TILT - DEAD_ZONE) * min(speed / self.top_speed, 1) if speed else 0
        self.finger.place = (middle_x + tilt * math.sin(angle), middle_y - tilt * math.cos(angle))
        return [self.finger.event("Move")]

    def next_report(self):
        before = self.report
        self.report = now = self.page.until(lambda report: report is not before)
        self.reaction = max((now["tick"] - before["tick"]) / TICKS_PER_SECOND, 0.85 * self.reaction)
        if now["respawns"] != before["respawns"]:
            self.page.send_fingers(*self.tilt_towards((0, 0), 0))
            raise SentBack
        return now

    def reports_until(self, is_done):
        deadline = time.monotonic() + 2 * TIMEOUT
        while not is_done(self.next_report()):
            assert time.monotonic() < deadline, f"still at {own_position(self.report)}"
            yield self.report

    def head_for(self, place, until=None, within=0.5, speed=math.inf):
        """Steers until a report satisfies `until`, or else until the player is near the place. The
        slower the machine is, the earlier it slows down."""
        def distance(report):
            return math.dist(ground_place(report), place)
        for report in self.reports_until(until or (lambda report: distance(report) < within)):
            safe_speed = distance(report) / (0.15 + self.lag + 2.5 * self.reaction)
            self.page.send_fingers(*self.tilt_towards(place, min(speed, safe_speed)))

    def stop(self):
        """Centres the stick, and waits until the player has stood still for a few ticks."""
        self.page.send_fingers(*self.tilt_towards((0, 0), 0))
        since = self.next_report()
        for report in self.reports_until(lambda report: report["tick"] > since["tick"] + 2
                                         and own_position(report) == own_position(since)):
            since = since if own_position(report) == own_position(since) else report

    def jump_towards(self, place):
        """Jumps with a second finger, at the speed that covers the distance in a jump's second. The
        thumb and the finger move together, so that a busy machine cannot put a pause between."""
        self.stop()
        button, distance = Finger(self.page, "jump"), math.dist(ground_place(self.report), place)
        self.page.send_fingers(*self.tilt_towards(place, distance / 0.9), button.event("Start"),
                               button.event("End"))

    def jump_to(self, place):
        self.jump_towards(place)
        start = ground_place(self.report)
        distance = math.dist(start, place)
        for _ in self.reports_until(
                lambda report: math.dist(ground_place(report), start) > 0.9 * distance):
            pass
        self.stop()


@contextlib.contextmanager
def holding_stick(page, **options):
    with page.finger("stick") as finger:
        yield Stick(page, finger, **options)
