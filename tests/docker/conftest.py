import pytest

from support.containers import Lan, find_compose


@pytest.fixture
def lan():
    network = Lan()
    yield network
    network.close()


@pytest.fixture(scope="session")
def compose_program():
    return find_compose()
