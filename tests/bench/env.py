"""Measures a step of `ferryctl env` from Python, against a bare echo through `cat`.

Run it as:  scripts/bench env
It exits 1 on a missed target.

A step writes one command to the program's pipe, flushes it, and reads one line back. The same loop
sends the same commands to `cat`. The two take turns in short rounds, and the figure is the median
of the rounds' ratios. Each scene is measured in four ways:

- The loop passes bytes, or it also encodes each command and decodes each reply as JSON. `cat`
  returns only the command, so the time to decode the longer state counts against `env`.
- The system places the two processes, or both are held to one core. An echo is then at its
  quickest, because no other core has to wake up.

bench/gymnasium_step.py then measures a step through the Gymnasium package in the same way.
"""
import json
import os
import random
import statistics
import subprocess
import sys
import time

from bench.harness import report
from support.programs import BIN, ROOT, SOLUTION

MAX_RATIO = 3
ROUNDS, STEPS_IN_ROUND = 41, 600
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}


def steering():
    """Episodes of 99 random inputs, each of one tick."""
    rng = random.Random(1)
    return [{"do": "input", "x": round(rng.uniform(-1, 1), 2), "z": round(rng.uniform(-1, 1), 2)}
            if step % 100 < 99 else {"do": "reset"} for step in range(STEPS_IN_ROUND)]


SCENES = {"priests-and-devils": (SOLUTION + [{"do": "reset"}]) * (STEPS_IN_ROUND // 12),
          "soft-landing": steering(), "doorstep": steering()}


def pass_bytes(program, commands):
    lines = [json.dumps(command).encode() + b"\n" for command in commands]
    replies = []
    start = time.perf_counter()
    for line in lines:
        program.stdin.write(line)
        program.stdin.flush()
        replies.append(program.stdout.readline())
    seconds = time.perf_counter() - start
    assert all(reply and b'"refused"' not in reply for reply in replies)
    return seconds


def pass_json(program, commands):
    start = time.perf_counter()
    for command in commands:
        program.stdin.write(json.dumps(command).encode() + b"\n")
        program.stdin.flush()
        json.loads(program.stdout.readline())
    return time.perf_counter() - start


def compare(name, run_round, echo_round):
    """Takes two functions that each return the seconds of one round. `cat` is given to the second.
    """
    with subprocess.Popen(["cat"], **PIPES) as cat:
        rounds = [(run_round(), echo_round(cat)) for _ in range(ROUNDS)]
    ratio = statistics.median(ours / echo for ours, echo in rounds)
    ours, echo = (statistics.median(side) / STEPS_IN_ROUND * 1e6 for side in zip(*rounds))
    where = "on one core" if len(os.sched_getaffinity(0)) == 1 else "on any core"
    return report(ratio <= MAX_RATIO, f"{name}, {where}: {ratio:.2f} times an echo "
                                      f"({ours:.1f} µs against {echo:.1f}); target {MAX_RATIO}.")


def on_any_core_and_on_one(run, *arguments):
    cores = os.sched_getaffinity(0)
    try:
        first = run(*arguments)
        os.sched_setaffinity(0, {min(cores)})
        return [first, run(*arguments)]
    finally:
        os.sched_setaffinity(0, cores)


def measure_pipe(scene, loop):
    with subprocess.Popen([BIN / "ferryctl", "env", scene], **PIPES) as env:
        env.stdout.readline()
        return compare(f"{scene}, {'as JSON' if loop is pass_json else 'as bytes'}",
                       lambda: loop(env, SCENES[scene]), lambda cat: loop(cat, SCENES[scene]))


def measure_package():
    """Gymnasium is only in the virtual environment."""
    subprocess.run([ROOT / "scripts/python-env"], check=True)
    paths = f"{ROOT / 'tests'}:{ROOT / 'client/python/src'}"
    return subprocess.run([ROOT / "build/python/bin/python", "-B", "-m", "bench.gymnasium_step"],
                          env={**os.environ, "PYTHONPATH": paths}).returncode == 0


def measure():
    results = [result for scene in SCENES for loop in (pass_bytes, pass_json)
               for result in on_any_core_and_on_one(measure_pipe, scene, loop)]
    return [*results, measure_package()]


if __name__ == "__main__":
    sys.exit(not all(measure()))
