"""Measures the peak memory of `ferryctl sim` with 15 MB of inputs, against that with 150 kB.

Run it after scripts/test:  PYTHONPATH=tests /usr/bin/python3 -m bench.sim_memory
It exits 1 on a missed target.
"""
import pathlib
import re
import subprocess
import sys

from bench.harness import with_programs
from support.programs import BIN

LONG, SHORT = 15_000_000, 150_000
MAX_RATIO = 1.25

# Each form is its encoding, what comes before and after, and the part that is repeated.
FORMS = {
    "short lines": ("utf-8", "", "{}\n", ""),
    "one line": ("utf-8", "", '{"x":1} ', ""),
    "a list": ("utf-8", "[", '{"x":1,"ticks":2},\n', "]"),
    "UTF-16": ("utf-16", "", '{"x":1}\r\n', ""),
    "lines that take no time": ("utf-8", "", '{"do":"tune"}\n', ""),
    "two players": ("utf-8", "", '{"x":1}\n{"player":1,"z":1}\n', ""),
    "a comment": ("utf-8", "/*", "{}\n", "*/"),
}


def peak_kilobytes(ferry, form, size, is_piped):
    """The peak is read while the program waits to print, by when it has read all its inputs."""
    encoding, before, repeated, after = form
    count = size // len(repeated.encode(encoding.replace("16", "16-le")))
    path = ferry.file((before + repeated * count + after).encode(encoding))
    command = [BIN / "ferryctl", "sim", "sphere", "--ticks", "1000000", "--inputs",
               "-" if is_piped else path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as sim:
        sim.stdin.write(path.read_bytes() if is_piped else b"")
        sim.stdin.close()
        assert sim.stdout.readline()
        status = pathlib.Path(f"/proc/{sim.pid}/status").read_text()
    path.unlink()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1])


def measure(ferry):
    ratios = []
    for name, form in FORMS.items():
        for is_piped in (False, True):
            short, long = (peak_kilobytes(ferry, form, size, is_piped) for size in (SHORT, LONG))
            ratios.append(long / short)
            print(f"{name}{', piped' * is_piped}: {short} kB and {long} kB, "
                  f"a ratio of {ratios[-1]:.2f} (target: at most {MAX_RATIO})")
    return max(ratios) <= MAX_RATIO


if __name__ == "__main__":
    sys.exit(not with_programs(measure))
