"""What a program holds at a quiet point, and whether that has grown."""
import os
import signal

from support.programs import BIN

PRELOAD = {"LD_PRELOAD": str(BIN.parent / "tests/faults/libheap_gauge.so")}
# Lists and queues keep the room that their busiest moment needed.
HEAP_SLACK = 16 << 10
# Records add pages to the database, and SQLite keeps up to 1 MiB of them.
MAX_CACHE = 1200 << 10


def read_usage(process):
    """The process was started with PRELOAD."""
    process.signal(signal.SIGUSR2)
    heap, cache = map(int, process.err.next_with("live heap: ").split()[-2:])
    assert cache < MAX_CACHE
    folder = f"/proc/{process.popen.pid}"
    return {"heap": heap - cache, "descriptors": len(os.listdir(f"{folder}/fd")),
            "threads": len(os.listdir(f"{folder}/task"))}


def growth(readings):
    """The first two readings are early, with the caches filled, and the last two are late."""
    grown = {}
    for name in readings[0]:
        early = max(reading[name] for reading in readings[:2])
        late = min(reading[name] for reading in readings[-2:])
        if late > early + (HEAP_SLACK if name == "heap" else 0):
            grown[name] = f"from {early} to {late}"
    return grown
