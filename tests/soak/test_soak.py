"""Checks that a server does not leak while clients come and go.

The test runs in rounds. After each, every client leaves except one, the resident, and the test
measures the resources that the server and the resident are using.
"""
import collections
import concurrent.futures
import itertools
import time

from soak import scenarios
from soak.usage import PRELOAD, growth, read_usage
from soak.context import ScenarioContext
from support import records
from support.process import TIMEOUT
from support.programs import Player
from support.web import HTTP, metrics

MIN_ROUNDS = 5
TICK_RATE = 200
BUSY_SCENARIOS = [scenarios.tourists, scenarios.racers, scenarios.crowd, scenarios.host]


class Soak:
    def __init__(self, ferry, seed):
        self.folder, self.seed = ferry.folder, seed
        self.server = records.host(ferry, *HTTP, "--seat-hold", 2, tick_rate=TICK_RATE, env=PRELOAD)
        self.resident = ferry.start(
            "ferryctl", "play", self.server.address, "--json", "--scene", "sphere",
            "--profile", ferry.new_path("profile"), kind=Player, env=PRELOAD).await_ready()
        self.numbers = collections.defaultdict(itertools.count)

    def new_context(self, name):
        folder = self.folder / f"{name}-{next(self.numbers[name])}"
        return ScenarioContext(self.server, self.folder / "data", folder, self.seed)

    def run_scenario(self, scenario):
        context = self.new_context(scenario.__name__)
        try:
            scenario(context)
        finally:
            context.end()
        return context.events

    def repeat_scenario(self, scenario, ended):
        events = self.run_scenario(scenario)
        while not ended():
            events += self.run_scenario(scenario)
        return events

    def run_round(self):
        """Repeats the scenarios until the server has dropped the clients that went silent."""
        with concurrent.futures.ThreadPoolExecutor(1 + len(BUSY_SCENARIOS)) as pool:
            slowest = pool.submit(self.run_scenario, scenarios.vanishers)
            others = [pool.submit(self.repeat_scenario, scenario, slowest.done)
                      for scenario in BUSY_SCENARIOS]
            for scene in scenarios.HINTED, "solar-system", "castle-siege", "sphere":
                self.resident.do("change_scene", scene=scene)
        return collections.Counter(event for done in [slowest, *others] for event in done.result())

    def await_quiet(self):
        """Waits until only the resident's session and room are left."""
        context, deadline = self.new_context("count"), time.monotonic() + TIMEOUT
        while True:
            counts = metrics(self.server)
            left = counts["clients"], counts["rooms"], len(context.admin("players"))
            self.resident.do("wait", ticks=TICK_RATE // 3)
            if left == (1, 1, 1):
                return context.end()
            assert time.monotonic() < deadline, f"{left} remain: {context.admin('rooms')}"


def test_nothing_grows(ferry, request):
    seed = request.config.getoption("seed")
    soak = Soak(ferry, seed)
    deadline = time.monotonic() + request.config.getoption("seconds")
    total, server, resident = collections.Counter(), [], []
    while len(server) < MIN_ROUNDS or time.monotonic() < deadline:
        events = soak.run_round()
        assert events.keys() == scenarios.EXPECTED
        total += events
        soak.await_quiet()
        server.append(read_usage(soak.server))
        resident.append(read_usage(soak.resident))
    request.node.user_properties += [("seed", seed), *sorted(total.items()),
                                     ("the server's heap", [each["heap"] for each in server])]
    assert not growth(server), server
    assert not growth(resident), resident
    assert soak.resident.end_input() == 0
    soak.server.popen.terminate()
    assert soak.server.wait() == 0
