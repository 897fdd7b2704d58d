import pytest

pytest.register_assert_rewrite("support")

from support.programs import Ferry  # noqa: E402
from support.relay import Relay  # noqa: E402
from support.sanitizers import Reports  # noqa: E402


@pytest.fixture(scope="session", autouse=True)
def sanitizer_reports(tmp_path_factory):
    reports = Reports(tmp_path_factory.mktemp("sanitizers"))
    with pytest.MonkeyPatch.context() as patch:
        for name, value in reports.environment().items():
            patch.setenv(name, value)
        yield reports
    reports.assert_none()


@pytest.fixture(autouse=True)
def no_sanitizer_reports(sanitizer_reports):
    yield
    sanitizer_reports.assert_none()


@pytest.fixture
def ferry(tmp_path):
    programs = Ferry(tmp_path)
    yield programs
    programs.finish()


@pytest.fixture
def relay_to():
    """Creates relays. If a test asks for this fixture first, they outlive its programs."""
    relays = []

    def make(server, **conditions):
        relays.append(Relay(server, **conditions))
        return relays[-1]
    yield make
    for relay in relays:
        relay.close()
