"""Firefox and WebKit, which only .ci/full runs."""
import pytest

from support.browser import link_to
from support.classic import play_classic
from support.webdriver import Firefox, WebKit


@pytest.fixture(params=[Firefox, WebKit])
def page(request, ferry):
    made = request.param(ferry.new_path("browser"))
    request.addfinalizer(made.close)
    made.start()
    return made


def test_the_classic_is_won_by_clicking_beside_a_native_player(ferry, page):
    server = ferry.server()
    ann = ferry.player(server, "Ann", "--room", "main", "--practice")
    page.go(link_to(server, "/r/main?quality=low"))
    assert page.evaluate("isSecureContext") is False
    page.fill("name", "Web\n")
    page.until(screen="game", busy=False, gliding=False)
    picture = page.screenshot(ferry.new_path("river").with_suffix(".png"))
    assert len(picture.getcolors(picture.width * picture.height)) > 1000

    assert "Solved!" in play_classic(page)["texts"]
    assert ann.state()["status"] == "won"
    assert [person["name"] for person in ann.who()["people"]] == ["Ann", "Web"]
    assert page.faults() == []
