"""Measures the heap, descriptors and threads of a program, and whether they have grown."""
import os
import signal

from support.programs import preload

PRELOAD = preload("heap_gauge")
# Lists and queues keep the capacity that they needed at their busiest.
HEAP_SLACK = 16 << 10
# Records add pages to the database, and SQLite keeps up to 1 MiB of them.
MAX_CACHE = 1200 << 10


def read_usage(process):
    """Returns the usage of a process, which must have been started with PRELOAD."""
    process.signal(signal.SIGUSR2)
    heap, cache = map(int, process.err.next_with("live heap: ").split()[-2:])
    assert cache < MAX_CACHE
    folder = f"/proc/{process.popen.pid}"
    return {"heap": heap - cache, "descriptors": len(os.listdir(f"{folder}/fd")),
            "threads": len(os.listdir(f"{folder}/task"))}


def growth(readings):
    """Compares the first two readings, by which time the caches are full, with the last two."""
    grown = {}
    for name in readings[0]:
        early = max(reading[name] for reading in readings[:2])
        late = min(reading[name] for reading in readings[-2:])
        if late > early + (HEAP_SLACK if name == "heap" else 0):
            grown[name] = f"from {early} to {late}"
    return grown
