"""The relay does what the tests of bad networks rely on."""
import socket
import types

import pytest

from support.process import TIMEOUT
from support.relay import LOOPBACK, Conditions


@pytest.fixture
def relayed(relay_to):
    """Sends numbered datagrams, and returns the numbers in the order in which they arrive."""
    def send_through(size=1, **conditions):
        with socket.socket(type=socket.SOCK_DGRAM) as end:
            end.bind((LOOPBACK, 0))
            end.settimeout(TIMEOUT)
            relay = relay_to(types.SimpleNamespace(port=end.getsockname()[1]), **conditions)

            def hold_back_the_end(direction, datagram):
                if datagram == b"end":
                    relay.conditions = Conditions(delay=0.5)
                return [datagram]
            relay.tamper = hold_back_the_end
            for datagram in [*(bytes([number]) * size for number in range(80)), b"end"]:
                end.sendto(datagram, (LOOPBACK, relay.port))
            return [datagram[0] for datagram in iter(lambda: end.recv(4096), b"end")]
    return send_through


def test_a_perfect_network_changes_nothing(relayed):
    assert relayed() == list(range(80))


def test_loss_follows_the_seed(relayed):
    first, again, other = (relayed(loss=0.2, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert 52 < len(first) < 76


def test_duplication_repeats_datagrams(relayed):
    arrived = relayed(duplication=0.5)
    assert set(arrived) == set(range(80)) and len(arrived) > 100


@pytest.mark.parametrize("conditions", [{"reordering": 0.3}, {"delay": 0.1, "jitter": 0.1}])
def test_datagrams_overtake_each_other(relayed, conditions):
    arrived = relayed(**conditions)
    assert arrived != sorted(arrived) == list(range(80))


def test_the_size_cap_is_exact(relayed):
    assert (len(relayed(size=300, largest=300)), relayed(size=301, largest=300)) == (80, [])
