import contextlib

import pytest

pytest.register_assert_rewrite("support", "fleet")

from support.fleet import Fleet  # noqa: E402
from support.postgres import Cluster  # noqa: E402
from support.programs import Ferry  # noqa: E402
from support.relay import Relay  # noqa: E402
from support.sanitizers import Reports  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="run the servers on PostgreSQL")


def pytest_configure(config):
    config.addinivalue_line("markers", "both_databases: runs on PostgreSQL as well as on SQLite")
    config.addinivalue_line("markers", "sqlite_only: is about what a node of a fleet does not do")


def pytest_generate_tests(metafunc):
    if (metafunc.definition.get_closest_marker("both_databases")
            and not metafunc.config.getoption("postgres")):
        metafunc.parametrize("engine", ["sqlite", "postgres"])


def pytest_collection_modifyitems(config, items):
    """With --postgres, this leaves out what starts no server, and what brings its own database."""
    def suits_postgres(item):
        return ("ferry" in item.fixturenames and not item.get_closest_marker("sqlite_only")
                and not {"cluster", "own_cluster"} & set(item.fixturenames))
    if config.getoption("postgres"):
        config.hook.pytest_deselected(items=[item for item in items if not suits_postgres(item)])
        items[:] = filter(suits_postgres, items)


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


@pytest.fixture(scope="session")
def cluster():
    """The PostgreSQL server that this worker's tests share."""
    with contextlib.closing(Cluster()) as shared:
        yield shared


@pytest.fixture
def own_cluster():
    """A PostgreSQL server that the test may stop, kill or freeze."""
    with contextlib.closing(Cluster()) as own:
        yield own


@pytest.fixture
def database(cluster):
    """An empty PostgreSQL database. If a test asks for it first, it outlives the programs."""
    made = cluster.new_database()
    yield made
    made.drop()


@pytest.fixture
def engine(request):
    return "postgres" if request.config.getoption("postgres") else "sqlite"


@pytest.fixture
def ferry(tmp_path, engine, request):
    programs = Ferry(tmp_path, request.getfixturevalue("cluster") if engine == "postgres" else None)
    programs.has_relays = "relay_to" in request.fixturenames
    yield programs
    programs.finish()


@pytest.fixture
def fleet(database, ferry):
    """Three nodes. For any other fleet, make a support.fleet.Fleet."""
    return Fleet(ferry, database, 3)


@pytest.fixture
def relay_to():
    """Creates relays. If a test asks for this fixture first, they outlive its programs."""
    relays = []

    def make(server, **conditions):
        port = vars(server).pop("relay_port", 0)
        relays.append(Relay(server, **{"port": port, **conditions}))
        return relays[-1]
    yield make
    for relay in relays:
        relay.close()
