"""Steps the clocks of a program, with tests/faults/stepped_clock.c."""
import struct

from support.programs import preload


class SteppedClocks:
    """Lets a test put a server's clocks forward. Give `env` to the server."""

    def __init__(self, ferry):
        self.wall = self.uptime = 0
        self.file = ferry.file(struct.pack("qq", 0, 0))
        self.env = {**preload("stepped_clock"), "FERRY_CLOCK_STEP": str(self.file)}

    def step(self, wall=0, uptime=0):
        self.wall, self.uptime = self.wall + wall, self.uptime + uptime
        with self.file.open("r+b") as file:
            file.write(struct.pack("qq", self.wall, self.uptime))
