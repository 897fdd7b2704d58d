"""The puzzle maker in a browser, on a phone and with a screen reader."""
import json

import pytest

from support.layout import offers, says
from support.maker import (canonical, make_wolf_goat_and_cabbage, open_maker, press, solve_saved,
                           start_from)
from support.pages import until_path
from support.programs import ROOT

DRAFT = json.dumps("ferry / files/profile/draft.json")


@pytest.fixture
def server(ferry):
    return ferry.server()


def test_a_phone_makes_keeps_saves_and_plays_a_puzzle(ferry, server, open_page, page_tour):
    page = open_page(server, size="390x844", phone=True)
    open_maker(page)
    make_wolf_goat_and_cabbage(page)
    page_tour(page, "en", ["390x844"]).look("maker in a browser", "rule 2")
    page.until_true("location.hash == '#maker'")
    page.reload()
    page.until(says("Best: 7 crossings"), screen="maker")
    page.click("share")
    assert solve_saved(ferry, page.download(lambda: page.click("save")))["cost"] == 7
    page.click("play")
    page.until(screen="game", scene="my-puzzle")
    until_path(page, "/s/my-puzzle")
    page.back()
    page.until(screen="maker")
    page.back()
    page.until(screen="start")


def test_a_screen_reader_has_its_controls_and_its_verdict(server, open_page):
    page = open_page(server)
    open_maker(page)

    def named(name):
        return next(node for node in page.accessible() if node["name"] == name
                    and node["role"] in ("button", "textbox"))
    for name, target in ("Add figures", "ready wolf"), ("wolf", "done"), ("Done", "role 2"), (
            "wolf", "label"):
        page.activate(named(name))
        page.until(offers(target))
    page.fill("count", "２")
    page.until(says("Best: 3 crossings"))
    assert named("How many")["value"] == "２" and named("How many: More")
    assert "Best: 3 crossings" in [node["name"] for node in page.accessible()]


def test_a_file_is_opened_and_a_second_tab_follows_the_draft(ferry, server, open_page):
    page = open_page(server)
    open_maker(page)
    other = open_page(server, profile=page.profile)
    open_maker(other)
    path = ROOT / "scenes/last-light.json"
    other.click("scenes")
    other.choose_file(lambda: other.click("open file"), path)
    other.until(offers("role 4"))
    page.until(offers("role 4"))
    page.click("share")
    assert canonical(ferry, page.download(lambda: page.click("save"))) == canonical(ferry, path)


def test_a_damaged_draft_can_be_downloaded(server, open_page):
    page = open_page(server)
    page.evaluate(f"localStorage.setItem({DRAFT}, '1 {{half of it')")
    open_maker(page)
    press(page, "add figures", "ready wolf", "done")
    assert page.download(lambda: page.click("save damaged")).read_text() == "{half of it"


def test_it_is_given_to_a_room_and_to_a_class(ferry, server, open_page):
    page = open_page(server)
    open_maker(page)
    start_from(page, "heavy-family")
    press(page, "share", "give to room")
    page.fill("name", "Ann")
    press(page, "new room", "create")
    scene = page.until(screen="game")["scene"]
    assert scene.startswith("my-")
    assert [room["scene"] for room in ferry.rooms(server)] == [scene]
    page = open_page(server, profile=page.profile)
    open_maker(page)
    press(page, "share", "give to class", "create class", "assign")
    page.until(offers("assignment 1"))


def test_a_server_that_takes_no_files_says_so_in_the_maker(ferry, open_page):
    page = open_page(ferry.server("--uploads", "false"))
    open_maker(page)
    page.click("play")
    page.until(says("own files"), screen="maker")
