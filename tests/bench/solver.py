"""Times `ferryctl solve`, start-up included, against a plain search in Python.

Run it on an idle machine, after scripts/test:  PYTHONPATH=tests /usr/bin/python3 -m bench.solver
It exits 1 on a missed target. Times are of the processor, which other work disturbs the least.
"""
import collections
import heapq
import itertools
import json
import os
import subprocess
import sys
import time

from bench.harness import with_programs
from support.crossings import bridge, couples, crossing, balanced_cast, unlike_couples
from support.programs import BIN

MAX_SECONDS, MIN_RATIO = 0.1, 40
LARGE_SECONDS, LARGE_MIB = 10, 128
DEFAULT_MIB = 256
COUPLES_SECONDS = 1

Run = collections.namedtuple("Run", "printed seconds mib")


def plain_search(scene):
    """Dijkstra's search, for puzzles with two banks and one figure of each role.

    It returns the same fields as the solver, except for the moves.
    """
    pace = {entry["role"]: entry.get("pace", 1) for entry in scene["cast"]}
    everyone = frozenset(pace)

    def is_safe(group):
        return not any(rule["victim"] in group and rule["unless"] not in group
                       and any(threat in group for threat in rule["threat"])
                       for rule in scene["rules"])

    def trips(here, at_far):
        for size in range(1, scene["boat"]["seats"] + 1):
            for load in itertools.combinations(here, size):
                left = here.difference(load)
                if is_safe(load) and is_safe(left) and is_safe(everyone - left):
                    yield (everyone - left, not at_far), max(pace[role] for role in load)

    start, goal = (everyone, False), (everyone, True)  # those beside the boat, and its bank
    best, ways, order = {start: (0, 0)}, {start: 1}, itertools.count()
    queue = [(0, 0, next(order), start)]
    while queue:
        cost, crossings, _, state = heapq.heappop(queue)
        if (cost, crossings) > best[state] or state == goal:
            continue
        for reached, trip_cost in trips(*state):
            distance = (cost + trip_cost, crossings + 1)
            if reached not in best or distance[0] < best[reached][0]:
                ways[reached] = ways[state]
            elif distance[0] == best[reached][0]:
                ways[reached] += ways[state]
            if reached not in best or distance < best[reached]:
                best[reached] = distance
                heapq.heappush(queue, (*distance, next(order), reached))
    return {"cost": best[goal][0], "crossings": best[goal][1],
            "optimal_solutions": str(ways[goal]), "states": len(best)}


def solve(ferry, scene):
    with subprocess.Popen([BIN / "ferryctl", "solve", "--json", ferry.file(scene)], env=ferry.env,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        printed = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return Run(printed, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def large_bridge(ferry):
    run = solve(ferry, bridge(20))
    answer = json.loads(run.printed)
    print(f"A bridge with 20 walkers: {answer['states']} states in {run.seconds:.2f} s and"
          f" {run.mib:.0f} MiB; targets {LARGE_SECONDS} s and {LARGE_MIB} MiB", flush=True)
    # The two fastest cross nine times to bring the torch back for a slow pair, and then once more.
    least = 9 * (2 + 1 + 2) + sum(range(4, 21, 2)) + 2
    return answer["cost"] == least and run.seconds <= LARGE_SECONDS and run.mib <= LARGE_MIB


def refusal(ferry, name, scene):
    run = solve(ferry, scene)
    print(f"{name}: refused in {run.seconds:.2f} s and {run.mib:.0f} MiB;"
          f" targets {LARGE_SECONDS} s and {DEFAULT_MIB} MiB", flush=True)
    return "too_hard" in run.printed and run.seconds <= LARGE_SECONDS and run.mib <= DEFAULT_MIB


def against_python(ferry, name, scene):
    runs = sorted((solve(ferry, scene) for _ in range(9)), key=lambda run: run.seconds)
    run = runs[len(runs) // 2]
    began = time.process_time()
    expected = plain_search(scene)
    ratio = (time.process_time() - began) / run.seconds
    agrees = expected.items() <= json.loads(run.printed).items()
    print(f"{name}: {run.seconds:.3f} s, {ratio:.0f} times as fast as Python, with"
          f" {'the same' if agrees else 'ANOTHER'} answer;"
          f" targets {MAX_SECONDS} s and {MIN_RATIO} times", flush=True)
    return agrees and run.seconds < MAX_SECONDS and ratio >= MIN_RATIO


def many_couples(ferry):
    runs = {(count, seats): solve(ferry, couples(count, seats))
            for count in range(2, 33) for seats in range(2, 7)}
    count, seats = max(runs, key=lambda size: runs[size].seconds)
    seconds = runs[count, seats].seconds
    print(f"2 to 32 couples with 2 to 6 seats: at most {seconds:.3f} s, for {count} couples with"
          f" {seats} seats; target {COUPLES_SECONDS} s", flush=True)
    return seconds < COUPLES_SECONDS and all("solvable" in run.printed for run in runs.values())


def main():
    crowd = [{"role": f"role-{i}", "count": 1000} for i in range(64)]
    # Memory is measured first, because a child's peak starts from the size of this process.
    return not all([
        with_programs(large_bridge),
        with_programs(refusal, "A bridge with 21 walkers", bridge(21)),
        with_programs(refusal, "Twenty unlike couples", unlike_couples(20, 4)),
        with_programs(refusal, "64 roles of 1000, nearly all unsafe", balanced_cast()),
        with_programs(refusal, "64 roles of 1000, all safe", crossing(crowd, 1000, min_crew=999)),
        with_programs(against_python, "Nine couples with four seats", couples(9, 4)),
        with_programs(against_python, "Nine unlike couples", unlike_couples(9, 4)),
        with_programs(many_couples),
        with_programs(against_python, "A bridge with 14 walkers", bridge(14)),
    ])


if __name__ == "__main__":
    sys.exit(int(main()))
