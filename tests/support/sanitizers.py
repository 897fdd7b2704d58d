"""Collects what the sanitizers report, from every program that a test starts in any way.

Reports go to files, so that none is lost with a program that is killed or whose stderr is not read.
"""
import os
import re
import subprocess

# Ferry never uses this exit code, so a test that expects a failure cannot accept it by mistake.
EXIT_CODE = 86
OPTIONS = {
    "ASAN_OPTIONS": "detect_leaks=1",
    "UBSAN_OPTIONS": "print_stacktrace=1",
    # Symbolizing delays TSan's report, and a test may kill the program before it is printed.
    "TSAN_OPTIONS": "halt_on_error=1:atexit_sleep_ms=0:symbolize=0:stack_trace_format='%m+%o'",
}


def symbolize(report):
    def name(frame):
        return subprocess.run(["addr2line", "--functions", "--pretty-print", "--exe",
                               *frame.groups()], capture_output=True, text=True).stdout.strip()
    return re.sub(r"^(/.+)\+(0x\w+)$", lambda frame: f"    {name(frame) or frame[0]}", report,
                  flags=re.M)


class Reports:
    def __init__(self, folder):
        self.folder = folder

    def environment(self):
        ours = f"log_path='{self.folder}/report':exitcode={EXIT_CODE}"
        return {name: f"{options}:{os.environ.get(name, '')}:{ours}"
                for name, options in OPTIONS.items()}

    def assert_none(self):
        """Fails if there is a report. An empty file counts, since the test may have filled the
        disk."""
        reports = []
        for path in sorted(self.folder.iterdir()):
            reports.append(f"{path.name}:\n{symbolize(path.read_text(errors='replace'))}")
            path.unlink()
        # pytest shows only the first failure of a teardown, which may be the program's exit code.
        print(*reports, sep="\n", end="")
        assert not reports, "\n".join(["A sanitizer reported:", *reports])
