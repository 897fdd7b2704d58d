"""Tells the story of a class against a server in another container. It prints `start`, `crash` or
`move` for the test outside to do, and then reads a line. The arguments are the server's two names,
and a folder that the server shares, through which its clock is stepped."""
import pathlib
import shutil
import sys
import tempfile

from support.chromium import Chromium
from support.class_story import Story
from support.clocks import SteppedClocks
from support.programs import Ferry, preload


class ContainedServer:
    port = 7458

    def __init__(self, names, shared):
        self.names = iter(names)
        self.clocks = SteppedClocks(Ferry(shared))
        self.clocks.file = self.clocks.file.rename(shared / "steps")
        shutil.copy(preload("stepped_clock")["LD_PRELOAD"], shared / "stepped_clock.so")
        self.take_next_name("start")

    def ask_outside(self, action):
        print(action, flush=True)
        assert sys.stdin.readline() == "done\n"

    def take_next_name(self, action):
        self.name = self.address = next(self.names)
        self.ask_outside(action)

    def crash(self):
        self.ask_outside("crash")

    def move(self):
        self.take_next_name("move")


def main(old_name, new_name, shared):
    ferry = Ferry(pathlib.Path(tempfile.mkdtemp()))
    browser = Chromium(ferry.folder, rule=f"EXCLUDE {old_name}, EXCLUDE {new_name}")
    host = ContainedServer([old_name, new_name], pathlib.Path(shared))
    Story(ferry, host, lambda: browser.new_profile().new_page()).tell()
    browser.close()
    print("the marks are right", flush=True)


main(*sys.argv[1:])
