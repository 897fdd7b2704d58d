"""Simulates a gamepad, an input method and file drops. See tests/faults/fake_devices.c."""
import contextlib
import os

from support.programs import preload

BUTTONS = {"up": "dpup", "down": "dpdown", "left": "dpleft", "right": "dpright",
           "lb": "leftshoulder", "rb": "rightshoulder", "l3": "leftstick", "r3": "rightstick"}
TRIGGERS = {"lt": "lefttrigger", "rt": "righttrigger"}


class Devices:
    def __init__(self, path):
        os.mkfifo(path)
        self.pipe = os.open(path, os.O_RDWR)
        self.env = {**preload("fake_devices"), "FAKE_DEVICES": str(path)}

    def send(self, *lines):
        os.write(self.pipe, "".join(f"{line}\n" for line in lines).encode())

    def press(self, *names):
        for name in names:
            if name in TRIGGERS:
                self.send(f"axis {TRIGGERS[name]} 1", f"axis {TRIGGERS[name]} -1")
            else:
                self.send(*(f"button {BUTTONS.get(name, name)} {state}" for state in (1, 0)))

    @contextlib.contextmanager
    def tilting(self, axis, share):
        self.send(f"axis {axis} {share}")
        yield
        self.send(f"axis {axis} 0")

    def close(self):
        os.close(self.pipe)
