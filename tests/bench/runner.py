"""Runs ferryd or the minimal ENet server (the "floor") on one core, and its clients on another."""
import json
import os
import pathlib
import resource
import socket
import time

from support.process import Process
from support.programs import BIN, Server
from support.web import HTTP, metrics

SERVER_CORE, LOAD_CORE = sorted(os.sched_getaffinity(0))[:2]
FLOOR = BIN.parent / "tests/bench/bench_floor"
SECONDS = int(os.environ.get("FERRY_BENCH_SECONDS", 10))
SETTLING = 2  # seconds to wait before measuring, once all the clients have joined


def start_on(ferry, core, *command, kind=Process):
    ferry.started.append(kind(["taskset", "--cpu-list", core, *command], ferry.env))
    return ferry.started[-1]


def run_floor(ferry, clients, *flags):
    max_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (max_files, max_files))
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    flags = ("-n", clients, "-p", port, "-B", 4194304, "-w", SETTLING, "-d", SECONDS,
             "-L", SECONDS + 20, *flags)
    server = start_on(ferry, SERVER_CORE, FLOOR, "server", *flags)
    start_on(ferry, LOAD_CORE, FLOOR, "client", *flags)
    figures = json.loads(server.out.next())
    assert figures["seen"] == clients, figures
    return figures


def start_server(ferry, clients=None, flags=()):
    limits = ("--max-clients", clients, "--max-per-address", clients) if clients else ()
    return start_on(ferry, SERVER_CORE, BIN / "ferryd", "--data", ferry.new_path("data"), *HTTP,
                    *limits, *flags, kind=Server).await_ready()


def start_load(ferry, server, clients, room_size, scene="sphere", seconds=SECONDS + SETTLING + 1,
               by_websocket=False):
    host = f"http://{server.address}/" if by_websocket else server.address
    load = start_on(ferry, LOAD_CORE, BIN / "ferryctl", "load", host, "--json",
                    "--profile", ferry.new_path("profile"), "--clients", clients,
                    "--room-size", room_size, "--scene", scene, "--seconds", seconds)
    assert load.err.next() == "ready", load.stderr
    return load


def result_of(load):
    assert load.wait() == 0, load.stderr
    return json.loads(load.out.next())


def status_of(path, *names):
    lines = dict(line.split(":", 1) for line in path.read_text().splitlines())
    return sum(int(lines[name].split()[0]) for name in names)


def resident_bytes(server):
    return 1024 * status_of(pathlib.Path(f"/proc/{server.popen.pid}/status"), "VmRSS")


def read_counters(server):
    """Returns the server's metrics, and the CPU time and wake-ups of all its threads."""
    threads = list(pathlib.Path(f"/proc/{server.popen.pid}/task").iterdir())
    return {"wall": time.monotonic(),
            "cpu": sum(int((t / "schedstat").read_text().split()[0]) for t in threads) / 1e9,
            "wake_ups": sum(status_of(t / "status", "voluntary_ctxt_switches") for t in threads),
            **metrics(server)}


def counted_since(first, server):
    return {name: value - first[name] for name, value in read_counters(server).items()}


def bound_ms(counted, histogram, share):
    """Returns the upper bound of the bucket that holds that quantile of a histogram."""
    prefix = f'{histogram}_seconds_bucket{{le="'
    return 1000 * min(float(name[len(prefix):-2]) for name, count in counted.items()
                      if name.startswith(prefix)
                      and count >= share * counted[f"{histogram}_seconds_count"])


def run_ferry(ferry, clients, room_size, scene="sphere", by_websocket=False):
    server = start_server(ferry, clients)
    load = start_load(ferry, server, clients, room_size, scene, by_websocket=by_websocket)
    time.sleep(SETTLING)
    first = read_counters(server)
    time.sleep(SECONDS)
    counted, resident = counted_since(first, server), resident_bytes(server)
    assert first["websocket_clients"] == (clients if by_websocket else 0)
    client_seconds = clients * counted["wall"]
    return {**result_of(load), "counted": counted, "resident": resident,
            "cpu_us": 1e6 * counted["cpu"] / client_seconds,
            "rx_pps": counted["received_datagrams_total"] / client_seconds,
            "tx_pps": counted["sent_datagrams_total"] / client_seconds}
