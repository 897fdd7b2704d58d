import pytest

from support.containers import Lan


@pytest.fixture
def lan():
    network = Lan()
    yield network
    network.close()
