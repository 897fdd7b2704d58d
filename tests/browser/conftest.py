import pytest

from support.browser import link_to
from support.chromium import Chromium
from support.layout import SIZES, Tour
from support.programs import BIN
from support.window_fixtures import displays, ferry, open_window  # noqa: F401

# .ci/full names this file. The browsers that it needs are too large for every run.
collect_ignore = ["test_other_browsers.py"]


@pytest.fixture(autouse=True)
def web_client_is_built():
    assert (BIN.parent / "share/ferry/web/version").exists(), "run scripts/build-web"


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    browser = Chromium(tmp_path_factory.mktemp("chromium"))
    yield browser
    browser.close()


@pytest.fixture
def new_page(chromium, ferry):  # noqa: F811
    """Opens blank pages, each in a new profile unless it is given one. They are closed before the
    servers stop. An error in a console, or a request to another host, fails the test."""
    profiles = []

    def make(profile=None, **options):
        if not profile:
            profiles.append(chromium.new_profile())
        return (profile or profiles[-1]).new_page(**options)
    yield make
    faults = [fault for profile in profiles for page in profile.pages for fault in page.faults()]
    for profile in profiles:
        profile.close()
    assert not faults, "\n".join(faults)


@pytest.fixture
def open_page(new_page):
    """Opens a path on a server, and waits for the page's first report."""
    def start(server, path="/", **options):
        page = new_page(**options).go(link_to(server, path))
        page.until()
        return page
    return start


@pytest.fixture
def page_tour():
    """Makes tours of pages, and fails the test if any tour has found a fault."""
    made = []

    def start(page, language, sizes=SIZES[:2]):
        made.append(Tour(page, language, sizes))
        return made[-1]
    yield start
    faults = [f"{name}: {fault}" for each in made for name, found in each.faults.items()
              for fault in found]
    assert not faults, "\n".join(faults)
