"""Measures ferryd under load. scripts/bench runs this.

CPU use is compared with the "floor", a minimal ENet server that carries similar traffic.
"""
import os
import statistics
import sys
import time

from bench import env, runner
from bench.harness import report, with_programs
from support.flood import Flood

ROUNDS = int(os.environ.get("FERRY_BENCH_ROUNDS", 3))
TICK_MS = 20


def rounds_of(*runs, min_rounds=1):
    """Alternates the runs, so that a change in the machine's speed affects them all equally."""
    return zip(*([with_programs(*run) for run in runs] for _ in range(max(min_rounds, ROUNDS))))


def median(results, figure):
    return statistics.median(figure(r) if callable(figure) else r[figure] for r in results)


def delivered(result):
    return 100 * result["snapshots_received"] / result["snapshots_expected"]


def lateness_ms(result):
    return runner.bound_ms(result["counted"], "tick_lateness", 0.99)


def against_the_floor(what, ours, floors, most):
    ratios = sorted(our["cpu_us"] / floor["cpu_us"] for our, floor in zip(ours, floors))
    # The comparison is fair only if the server received and sent the full traffic.
    is_fair = median(ours, delivered) >= 99.5 and median(ours, "rx_pps") >= 24
    return report(statistics.median(ratios) <= most and is_fair,
                  f"{what}: {statistics.median(ratios):.2f} times the floor ({ratios[0]:.2f} to "
                  f"{ratios[-1]:.2f}); target {most}. For a client each second: "
                  f"{median(ours, 'cpu_us'):.0f} µs against {median(floors, 'cpu_us'):.0f}, "
                  f"{median(ours, 'rx_pps'):.1f} datagrams in against "
                  f"{median(floors, 'rx_pps'):.1f}, and {median(ours, 'tx_pps'):.1f} out against "
                  f"{median(floors, 'tx_pps'):.1f}. Delivered: {median(ours, delivered):.1f}%.")


def players():
    # One run's CPU time can be a fifth off, and this target leaves little margin.
    floors, ours = rounds_of((runner.run_floor, 1000), (runner.run_ferry, 1000, 16), min_rounds=9)
    timed, = rounds_of((runner.run_floor, 1000, "-U"))
    late, floor_late = median(ours, lateness_ms), median(timed, "late_p99_us") / 1000
    empty = with_programs(lambda ferry: runner.resident_bytes(runner.start_server(ferry)))
    each = (median(ours, "resident") - empty) / 1000
    return [against_the_floor("1,000 players in rooms of 16", ours, floors, 1.1),
            report(late <= floor_late + 1, f"Their tick's lateness, 99th percentile: under "
                   f"{late:g} ms, and the floor's {floor_late:.2f}; target 1 ms more."),
            report(each < 16000, f"Memory for each: {each / 1000:.1f} KB; target under 16.")]


def websockets():
    by_udp, ours = rounds_of((runner.run_ferry, 1000, 16),
                             (runner.run_ferry, 1000, 16, "sphere", True))
    ratios = sorted(our["cpu_us"] / udp["cpu_us"] for our, udp in zip(ours, by_udp))
    more = (median(ours, "resident") - median(by_udp, "resident")) / 1000
    least = min(median(runs, delivered) for runs in (ours, by_udp))
    return [report(statistics.median(ratios) <= 2 and least >= 99.5,
                   f"1,000 WebSocket players: {statistics.median(ratios):.2f} times the CPU of "
                   f"1,000 on UDP ({ratios[0]:.2f} to {ratios[-1]:.2f}); target 2. For a client "
                   f"each second: {median(ours, 'cpu_us'):.0f} µs against "
                   f"{median(by_udp, 'cpu_us'):.0f}. Each takes {more / 1000:.1f} KB more memory. "
                   f"Delivered: at least {least:.1f}%.")]


def spectators():
    floors, ours = rounds_of((runner.run_floor, 1016), (runner.run_ferry, 1016, 1016), min_rounds=5)
    return [against_the_floor("16 players and 1,000 spectators", ours, floors, 1.0)]


def scaling():
    few, many = rounds_of((runner.run_ferry, 200, 16), (runner.run_ferry, 2000, 16))
    return [report(median(many, "cpu_us") <= median(few, "cpu_us"),
                   f"For a client each second: {median(many, 'cpu_us'):.0f} µs among 2,000, and "
                   f"{median(few, 'cpu_us'):.0f} among 200; target no higher."),
            report(median(many, delivered) >= 99.5, f"Snapshots delivered to 2,000: "
                   f"{median(many, delivered):.2f}%; target 99.5.")]


def arrive(ferry):
    server = runner.start_server(ferry, 1064)
    residents = runner.start_load(ferry, server, 64, 16, seconds=7)
    first = runner.read_counters(server)
    newcomers = runner.start_load(ferry, server, 1000, 16, seconds=1)
    counted = runner.counted_since(first, server)
    return {"seconds": runner.result_of(newcomers)["seconds_to_join"],
            "late": runner.bound_ms(counted, "tick_lateness", 1),
            "delivered": delivered(runner.result_of(residents))}


def arrival():
    runs, = rounds_of((arrive,))
    seconds, late = (max(run[figure] for run in runs) for figure in ("seconds", "late"))
    return [report(seconds <= 5 and late <= TICK_MS,
                   f"1,000 arriving at once all play within {seconds:.1f} s; target 5. No tick "
                   f"began over {late:g} ms late; target {TICK_MS}. Those already there got "
                   f"{min(run['delivered'] for run in runs):.1f}% of their snapshots.")]


def commit_ms(result):
    counted = result["counted"]
    return 1000 * counted["commit_duration_seconds_sum"] / counted["commit_duration_seconds_count"]


def crossings():
    runs, = rounds_of((runner.run_ferry, 500, 1, "priests-and-devils"))
    slow, commit = median(runs, lambda run: run["confirmation_ms"]["p99"]), median(runs, commit_ms)
    allowed = 2 * TICK_MS + 2 * commit
    return [report(slow <= allowed and not any(run["refused"] for run in runs),
                   f"With 500 crossings in play, 99% of {median(runs, 'commands'):.0f} commands "
                   f"are confirmed within {slow:.1f} ms; target {allowed:.1f}, as the mean commit "
                   f"takes {commit:.1f}.")]


def run_idle(ferry):
    """bench/web.py measures a server that has the web client loaded."""
    server = runner.start_server(ferry, flags=("--web", "false"))
    runner.result_of(runner.start_load(ferry, server, 1, 1, seconds=1))
    time.sleep(runner.SETTLING)
    first = runner.read_counters(server)
    time.sleep(runner.SECONDS)
    counted = runner.counted_since(first, server)
    return counted["wake_ups"] / counted["wall"], runner.resident_bytes(server) / 1e6


def idle():
    wake_ups, megabytes = with_programs(run_idle)
    return [report(wake_ups < 1, f"An empty server wakes {wake_ups:.1f} times a second, the "
                   "measuring included; target under 1."),
            report(megabytes < 10, f"It holds {megabytes:.1f} MB; target under 10.")]


def run_flood(ferry):
    server = runner.start_server(ferry)
    residents = runner.start_load(ferry, server, 48, 16, seconds=4 * runner.SECONDS + 1)
    first, sizes = runner.read_counters(server), []
    os.sched_setaffinity(0, {runner.LOAD_CORE})
    with Flood(server, rounds=100000, pause=0.001):
        for _ in range(4):
            time.sleep(runner.SECONDS)
            sizes.append(runner.resident_bytes(server) / 1e6)
    counted = runner.counted_since(first, server)
    return sizes, counted, runner.result_of(residents)


def flood():
    sizes, counted, residents = with_programs(run_flood)
    late = runner.bound_ms(counted, "tick_lateness", 1)
    return [report(sizes[-1] - sizes[0] < 1 and delivered(residents) >= 99.5 and late <= TICK_MS,
                   f"Under a flood of {counted['received_datagrams_total'] / counted['wall']:.0f} "
                   f"datagrams a second it holds {', '.join(f'{size:.1f}' for size in sizes)} MB "
                   f"in turn; target flat. Players get {delivered(residents):.1f}% of their "
                   f"snapshots, and no tick begins over {late:g} ms late.")]


MEASURES = {measure.__name__: measure for measure in
            (players, websockets, spectators, scaling, arrival, crossings, idle, flood)}
MEASURES["env"] = env.measure

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(MEASURES):
        sys.exit(f"The measures are: {', '.join(MEASURES)}.")
    sys.exit(int(not all([all(MEASURES[name]()) for name in sys.argv[1:] or MEASURES])))
