"""Fingers on a touch screen. Places are targets of the report, or points."""
import contextlib
import time

# The times that the events carry decide a swipe's speed, so a busy machine does not change it.
STEP_SECONDS, REST_SECONDS = 0.01, 0.3


class Finger:
    """A finger that is down. Its methods return events for `send_fingers`, or send them."""

    def __init__(self, screen, place):
        self.screen, self.place = screen, tuple(screen.place_of(place))
        self.number = min(set(range(len(screen.fingers) + 1)) - screen.fingers)
        self.seconds = time.time() - 2 * REST_SECONDS

    def event(self, kind, after=STEP_SECONDS):
        self.seconds += after
        return kind, self.number, self.place, self.seconds

    def steps(self, right, down, count):
        events, (x, y) = [], self.place
        for step in range(1, count + 1):
            self.place = (x + right * step / count, y + down * step / count)
            events.append(self.event("Move"))
        return events

    def move(self, right, down, steps=4):
        self.screen.send_fingers(*self.steps(right, down, steps))

    def move_to(self, place, steps=4):
        x, y = self.screen.place_of(place)
        self.move(x - self.place[0], y - self.place[1], steps)


class TouchScreen:
    """For a Reporter that has `send_fingers`. Each event is Start, Move or End, the finger's
    number, its place and the time."""

    fingers = frozenset()

    @contextlib.contextmanager
    def finger(self, place):
        """Holds one more finger down inside the block, and gives it to the block to move."""
        finger = Finger(self, place)
        self.fingers |= {finger.number}
        self.send_fingers(finger.event("Start"))
        yield finger
        self.send_fingers(finger.event("End", REST_SECONDS))
        self.fingers -= {finger.number}

    @contextlib.contextmanager
    def touching(self, *places):
        """Holds a finger on each place, and gives the list of them."""
        with contextlib.ExitStack() as stack:
            yield [stack.enter_context(self.finger(place)) for place in places]

    def tap(self, place):
        finger = Finger(self, place)
        self.send_fingers(finger.event("Start"), finger.event("End"))

    def swipe(self, start, right, down, steps=4, rest=REST_SECONDS):
        """Drags a finger, which rests before it lifts, so that nothing coasts on."""
        finger = Finger(self, start)
        self.send_fingers(finger.event("Start"), *finger.steps(right, down, steps),
                          finger.event("End", rest))

    def flick(self, start, right, down):
        self.swipe(start, right, down, rest=STEP_SECONDS)

    def drag_finger(self, start, end):
        (x, y), (to_x, to_y) = self.place_of(start), self.place_of(end)
        self.swipe((x, y), to_x - x, to_y - y)

    def pinch(self, centre, factor, span=80):
        """Moves two fingers from `span` apart to `factor` times that, so more than 1 zooms in."""
        x, y = self.place_of(centre)
        with self.touching((x - span / 2, y), (x + span / 2, y)) as (left, right):
            left.move(span * (1 - factor) / 2, 0)
            right.move(span * (factor - 1) / 2, 0)

    def scroll_by_swipe(self, place, down):
        """Scrolls the area at a place by that many points, or as far as the screen allows."""
        y, height = place[1], self.until()["size"][1]
        self.swipe(place, 0, min(max(y - down, 1), height - 1) - y)


class Fingers(TouchScreen):
    """The touch screen of a window that was opened with the devices' environment."""
    VERBS = {"Start": "down", "Move": "move", "End": "up"}

    def __init__(self, window, devices):
        self.place_of, self.until, self.devices = window.place_of, window.until, devices

    def send_fingers(self, *events):
        self.devices.send(*(f"finger {self.VERBS[kind]} {number} {x} {y}"
                            for kind, number, (x, y), _ in events))
