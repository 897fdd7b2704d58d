"""Checks a program's ELF file for the signs of each hardening option."""
import os
import re
import subprocess

MARKS = {
    "a random address": r"\(FLAGS_1\).* PIE",
    "read-only relocations": r"GNU_RELRO",
    "binding at the start": r"\(FLAGS\).* BIND_NOW",
    "a stack that cannot be run": r"GNU_STACK.* RW +0x",
    "the stack protector": r"__stack_chk_fail",
    "fortified calls": r"__v?snprintf_chk",
}


def missing_hardening(program):
    described = subprocess.check_output(
        ["readelf", "--wide", "--segments", "--dynamic", "--dyn-syms", program], text=True,
        env={**os.environ, "LC_ALL": "C"})
    return [name for name, mark in MARKS.items() if not re.search(mark, described)]
