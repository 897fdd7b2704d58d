"""One server, under parties that come and go, holds no more at the end than near the start.

The time is cut into spells. After each, everyone leaves but one resident, and the gauges are read.
"""
import collections
import concurrent.futures
import itertools
import time

from soak import scenarios
from soak.gauges import PRELOAD, growth, read_gauges
from soak.visit import Visit
from support import records
from support.process import PATIENCE
from support.programs import Player
from support.web import HTTP, metrics

FEWEST_SPELLS = 5
TICK_RATE = 200
BUSY_SCENARIOS = [scenarios.tourists, scenarios.racers, scenarios.crowd, scenarios.host]


class Soak:
    def __init__(self, ferry, seed):
        self.folder, self.seed = ferry.folder, seed
        self.server = records.host(ferry, *HTTP, "--seat-hold", 2, tick_rate=TICK_RATE, env=PRELOAD)
        self.server.err.next_with("at fault")
        self.resident = ferry.start(
            "ferryctl", "play", self.server.address, "--json", "--scene", "sphere",
            "--profile", ferry.new_path("profile"), kind=Player, env=PRELOAD).await_ready()
        self.numbers = collections.defaultdict(itertools.count)

    def new_visit(self, name):
        folder = self.folder / f"{name}-{next(self.numbers[name])}"
        return Visit(self.server, self.folder / "data", folder, self.seed)

    def receive(self, party):
        visit = self.new_visit(party.__name__)
        try:
            party(visit)
        finally:
            visit.end()
        return visit.happened

    def receive_until(self, party, ended):
        happened = self.receive(party)
        while not ended():
            happened += self.receive(party)
        return happened

    def spell(self):
        """It lasts until the server has given up on those who fell silent."""
        with concurrent.futures.ThreadPoolExecutor(1 + len(BUSY_SCENARIOS)) as pool:
            slowest = pool.submit(self.receive, scenarios.vanishers)
            others = [pool.submit(self.receive_until, party, slowest.done)
                      for party in BUSY_SCENARIOS]
            for scene in scenarios.HINTED, "solar-system", "castle-siege", "sphere":
                self.resident.do("change_scene", scene=scene)
        return collections.Counter(deed for done in [slowest, *others] for deed in done.result())

    def await_quiet(self):
        """Only the resident's session and room are left."""
        visit, deadline = self.new_visit("count"), time.monotonic() + PATIENCE
        while True:
            counts = metrics(self.server)
            left = counts["clients"], counts["rooms"], len(visit.admin("players"))
            self.resident.do("wait", ticks=TICK_RATE // 3)
            if left == (1, 1, 1):
                return visit.end()
            assert time.monotonic() < deadline, f"{left} remain: {visit.admin('rooms')}"


def test_nothing_grows(ferry, request):
    seed = request.config.getoption("seed")
    soak = Soak(ferry, seed)
    deadline = time.monotonic() + request.config.getoption("seconds")
    total, server, resident = collections.Counter(), [], []
    while len(server) < FEWEST_SPELLS or time.monotonic() < deadline:
        happened = soak.spell()
        assert happened.keys() == scenarios.EXPECTED
        total += happened
        soak.await_quiet()
        server.append(read_gauges(soak.server))
        resident.append(read_gauges(soak.resident))
    request.node.user_properties += [("seed", seed), *sorted(total.items()),
                                     ("the server's heap", [each["heap"] for each in server])]
    assert not growth(server), server
    assert not growth(resident), resident
    assert soak.resident.end_input() == 0
    soak.server.popen.terminate()
    assert soak.server.wait() == 0
