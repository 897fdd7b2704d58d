"""A sanitizer's report fails the test in which it came. These need a build with sanitizers."""
import os
import re
import subprocess
import sys

import pytest

from support.process import TIMEOUT
from support.programs import BIN, ROOT

# Each mistake, the text of its report, and how many of the tests in unchecked.py must fail.
MISTAKES = {
    "address": [("overflow", "heap-buffer-overflow", 2),
                ("leak", "detected memory leaks", 1)],  # only a program that exits is searched
    "undefined": [("sum", "signed integer overflow", 2)],
    "float-cast-overflow": [("cast", "outside the range of representable values", 2)],
    "thread": [("race", "data race", 2)],
}
SANITIZERS = re.search("^FERRY_SANITIZE:STRING=(.*)", (BIN.parent / "CMakeCache.txt").read_text(),
                       re.M)[1].split(",")
assert SANITIZERS != [""], f"{BIN} was built without sanitizers"


def run_unchecked_tests(mistake, folder):
    env = {name: value for name, value in os.environ.items() if not name.endswith("SAN_OPTIONS")}
    return subprocess.run(
        [sys.executable, "-B", "-m", "pytest", "--quiet", "--basetemp", folder,
         "tests/sanitizers/unchecked.py"], cwd=ROOT, env={**env, "MISTAKE": mistake},
        capture_output=True, text=True, timeout=TIMEOUT).stdout


@pytest.mark.parametrize("mistake, words, failures",
                         [case for name in SANITIZERS for case in MISTAKES[name]])
def test_a_planted_mistake_fails_its_test(tmp_path, mistake, words, failures):
    printed = run_unchecked_tests(mistake, tmp_path)
    assert f"2 passed, {failures} error" in printed and words in printed, printed


def test_no_mistake_fails_no_test(tmp_path):
    assert "2 passed in" in run_unchecked_tests("none", tmp_path)
