"""These tests need Gymnasium. tests/integration/test_python_package.py runs them where it is."""
import os

import pytest

from support.programs import BIN


@pytest.fixture(autouse=True)
def built_ferryctl(monkeypatch):
    """Puts it on the PATH, and checks that no test leaves one running or unreaped."""
    monkeypatch.setenv("PATH", f"{BIN}:/usr/bin:/bin")
    monkeypatch.delenv("FERRYCTL", raising=False)
    yield
    with pytest.raises(ChildProcessError):
        os.waitpid(-1, os.WNOHANG)
