"""The program files of a build without sanitizers show every hardening option."""
import pytest

from support.hardening import missing_hardening
from support.programs import BIN


@pytest.mark.parametrize("program", ["ferryd", "ferryctl", "ferry"])
def test_a_program_is_hardened(program):
    assert missing_hardening(BIN / program) == []
