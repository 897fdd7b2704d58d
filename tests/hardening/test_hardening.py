"""A build without sanitizers is hardened, by the evidence of its own files."""
import pytest

from support.hardening import missing_hardening
from support.programs import BIN


@pytest.mark.parametrize("program", ["ferryd", "ferryctl", "ferry"])
def test_a_program_is_hardened(program):
    assert missing_hardening(BIN / program) == []
