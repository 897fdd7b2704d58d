"""Tests without assertions. test_reports.py checks that a sanitizer's report still fails them."""
import os
import subprocess

from support.process import TIMEOUT
from support.programs import BIN

CANARY = BIN.parent / "tests/faults/sanitizer_canary"
MISTAKE = os.environ["MISTAKE"]


def test_killed(ferry):
    program = ferry.start(CANARY, MISTAKE, "and wait")
    program.out.wait_until(lambda: program.out.all or program.out.ended, "the mistake")
    program.kill()


def test_unread():
    subprocess.run([CANARY, MISTAKE], stderr=subprocess.DEVNULL, timeout=TIMEOUT)
