"""Measures what a fleet costs. `scripts/bench fleet` runs this.

The nodes share one core and their clients another. PostgreSQL may use both, and writes to disk.
"""
import collections
import contextlib
import itertools
import os
import pathlib
import signal
import statistics
import sys
import time

from bench import runner
from bench.harness import report
from bench.load import TICK_MS, commit_ms, delivered, median, rounds_of
from support.fleet import Fleet
from support.postgres import Cluster
from support.web import HTTP

NODES, DEFAULT_LEASE_MS = 8, 5000
# For each node: the scene, the players, and how many share a room.
MOVING, CROSSING = ("sphere", 128, 16), ("priests-and-devils", 64, 1)
MAX_LOAD_SECONDS = 600  # A load is interrupted once it has been measured.
# A bot's game takes this long, and a moving room is saved exactly five times.
SECONDS = int(os.environ.get("FERRY_BENCH_SECONDS", 15))
NOISE = 1.05  # Equal work gives a ratio of 1 only on average.


@contextlib.contextmanager
def on_core(core):
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    yield
    os.sched_setaffinity(0, before)


def start_fleet(ferry, cluster, count, clients):
    database = cluster.new_database()
    with on_core(runner.SERVER_CORE):
        fleet = Fleet(ferry, database, count, *HTTP, "--max-clients", clients, "--max-per-address",
                      clients, lease_ms=DEFAULT_LEASE_MS, tick_rate=1000 // TICK_MS)
    return [node.server for node in fleet.nodes]


def read_database(cluster):
    pid = cluster.server.pid
    (statements, transactions, wal), = cluster.query(
        "SELECT sum(calls), txid_current(), pg_current_wal_insert_lsn() - '0/0'"
        " FROM pg_stat_statements")
    children = pathlib.Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    cpu_us = 0
    for process in pid, *children:
        with contextlib.suppress(OSError):
            cpu_us += int(pathlib.Path(f"/proc/{process}/schedstat").read_text().split()[0]) / 1000
    return {"statements": int(statements), "transactions": transactions, "wal": int(wal),
            "database_cpu_us": cpu_us}


def run(ferry, cluster, sizes, scene, players, room_size, load_count=NODES):
    """`sizes` has the nodes of each fleet, where 0 is a server on SQLite. There are `players` for
    each server. The figures are for one player and one second.

    The bots of one load act in step, and so share more transactions. Every node therefore gets its
    players from as many loads, whatever the size of its fleet."""
    most = players + 128  # Rooms are not spread quite evenly.
    servers = [server for size in sizes for server in (
        start_fleet(ferry, cluster, size, most) if size else [runner.start_server(ferry, most)])]
    loads = [runner.start_load(ferry, server, players * len(servers) // load_count, room_size,
                               scene, MAX_LOAD_SECONDS)
             for server in itertools.islice(itertools.cycle(servers), load_count)]
    time.sleep(runner.SETTLING)
    first, before = [runner.read_counters(server) for server in servers], read_database(cluster)
    time.sleep(SECONDS)
    counted, after = list(map(runner.counted_since, first, servers)), read_database(cluster)
    for load in loads:
        assert load.popen.poll() is None, load.stderr
        load.signal(signal.SIGINT)
    results = [runner.result_of(load) for load in loads]
    assert not any(result.get("refused") for result in results), results
    totals = collections.Counter()
    for result in results:
        totals.update({key: result[key] for key in ("snapshots_received", "snapshots_expected")})
    player_seconds = players * sum(each["wall"] for each in counted)
    return {**results[0], **totals, "counted": counted[0],
            "cpu_us": 1e6 * sum(each["cpu"] for each in counted) / player_seconds,
            **{key: (after[key] - before[key]) / player_seconds for key in after}}


def rounds_on_postgresql(*runs):
    with contextlib.closing(Cluster(durable=True, shared_buffers="128MB",
                                    shared_preload_libraries="pg_stat_statements")) as cluster:
        cluster.query("CREATE EXTENSION pg_stat_statements")
        return rounds_of(*((run, cluster, *arguments) for arguments in runs))


def ratio(ours, theirs, figure):
    return statistics.median(our[figure] / their[figure] for our, their in zip(ours, theirs))


def node_cpu():
    """Servers that are alone run eight at a time too, so that all compete for a core alike."""
    ours, *others = rounds_on_postgresql(([NODES], *MOVING), ([1] * NODES, *MOVING),
                                         ([0] * NODES, *MOVING))
    return [report(ratio(ours, alone, "cpu_us") <= 1.1 and median(ours, delivered) >= 99.5,
                   f"A node's CPU in a fleet of {NODES}: {ratio(ours, alone, 'cpu_us'):.2f} times "
                   f"that of one alone on {database}; target 1.1. For a player each second: "
                   f"{median(ours, 'cpu_us'):.0f} µs against {median(alone, 'cpu_us'):.0f}. "
                   f"Delivered: {median(ours, delivered):.1f}%.")
            for alone, database in zip(others, ("PostgreSQL", "SQLite"))]


def crossings():
    runs, = rounds_on_postgresql(([1], "priests-and-devils", 500, 1, 1))
    slow, commit = median(runs, lambda run: run["confirmation_ms"]["p99"]), median(runs, commit_ms)
    allowed = 2 * TICK_MS + 2 * commit
    return [report(slow <= allowed,
                   f"With 500 crossings on PostgreSQL, 99% of {median(runs, 'commands'):.0f} "
                   f"commands are confirmed within {slow:.1f} ms; target {allowed:.1f}, as the "
                   f"mean commit takes {commit:.1f}. For a player each second: "
                   f"{median(runs, 'cpu_us'):.0f} µs of the node, "
                   f"{median(runs, 'database_cpu_us'):.0f} µs of PostgreSQL, and "
                   f"{median(runs, 'wal'):.0f} bytes of WAL.")]


def database_work():
    figures = {"statements": "statements", "transactions": "transactions that write",
               "wal": "bytes of WAL", "database_cpu_us": "µs of PostgreSQL's CPU"}
    outcomes = []
    for load in MOVING, CROSSING:
        one, many = rounds_on_postgresql(([1], *load), ([NODES], *load))
        outcomes += [report(ratio(many, one, figure) <= NOISE,
                            f"For a player of {load[0]} each second: {median(many, figure):.4g} "
                            f"{unit} with {NODES} nodes, and {median(one, figure):.4g} with one. "
                            f"The ratio is {ratio(many, one, figure):.2f}; target {NOISE}.")
                     for figure, unit in figures.items()]
    return outcomes


MEASURES = {measure.__name__: measure for measure in (node_cpu, crossings, database_work)}

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(MEASURES):
        sys.exit(f"The measures are: {', '.join(MEASURES)}.")
    sys.exit(int(not all([all(MEASURES[name]()) for name in sys.argv[1:] or MEASURES])))
