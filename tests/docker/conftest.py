import subprocess

import pytest

from support.containers import Lan


@pytest.fixture
def lan():
    network = Lan()
    yield network
    network.close()


@pytest.fixture(scope="session")
def compose_program():
    plugin = subprocess.run(["docker", "compose", "version"], capture_output=True)
    return ["docker", "compose"] if plugin.returncode == 0 else ["docker-compose"]
