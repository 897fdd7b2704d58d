"""Invite shows the room's link, and a QR code that a real reader decodes from the screen."""
import subprocess
import time
from urllib.parse import quote

import pytest

from support.process import TIMEOUT
from support.site import serve


def scan(ferry, window):
    """Waits for a code, because a report can be read before its frame reaches the screen."""
    path, deadline = ferry.new_path("screen").with_suffix(".png"), time.monotonic() + TIMEOUT
    while True:
        window.display.picture().save(path)
        read = subprocess.run(["zbarimg", "--quiet", "--raw", "--nodbus", path], text=True,
                              capture_output=True, timeout=TIMEOUT).stdout
        if read:
            return read.strip()
        assert time.monotonic() < deadline, "no QR code can be read on the screen"


def open_invite(open_window, server, room, size="800x600"):
    window = open_window(server.address, "--room", room, size=size, draws=True)
    window.choose_in_menu("invite")
    return window, window.until(lambda report: "copy invitation" in report["targets"])


@pytest.mark.parametrize("size, room, least", [
    ("1280x720", "main", 600), ("800x600", "渡" * 32, 350), ("800x1200", "a/b?", 650),
], ids=["wide", "small with a long link", "tall"])
def test_the_code_is_large_and_holds_the_link(ferry, open_window, size, room, least):
    server = serve(ferry)
    window, report = open_invite(open_window, server, room, size)
    link = f"http://{server.address}/r/{quote(room, safe='')}"
    assert link in report["texts"] and link not in report["shortened"]
    assert scan(ferry, window) == link
    (left, top, right, bottom), = report["pictures"]
    card = report["cards"][-1]
    assert right - left == bottom - top >= least
    assert card[0] < left and card[1] < top and right < card[2] and bottom < card[3]
    width, height = map(int, size.split("x"))
    assert card[2] <= width and card[3] <= height


def test_the_link_is_the_servers_public_url(ferry, open_window):
    server = serve(ferry, "--public-url", "https://games.test/ferry")
    window, _ = open_invite(open_window, server, "..")
    assert scan(ferry, window) == "https://games.test/ferry/r/%2E%2E%20"


def test_a_server_without_a_page_gets_an_invitation(ferry, open_window):
    server = serve(ferry, has_page=False)
    _, report = open_invite(open_window, server, "3B")
    assert f"ferry://{server.address}/3B" in report["texts"] and report["pictures"] == []


@pytest.mark.parametrize("form, remembered", [
    ("ferry://{}/", "{}"), ("http://{}/r/", "http://{}/")])
def test_it_is_copied_and_pasted_and_its_server_remembered(ferry, open_window, form, remembered):
    server, room = serve(ferry, has_page=form.startswith("http")), "3B / 渡船"
    link = form.format(server.address) + "3B%20%2F%20%E6%B8%A1%E8%88%B9"
    ferry.player(server, "Ann", "--room", room)
    window = open_window(f"ferry://{server.address}/{room}", size="800x600")
    window.until(screen="game")
    window.press("Escape")
    assert window.until(focus="resume")["status"] == "playing"
    window.click("invite")
    window.shows(link)
    window.click("copy invitation")
    window.shows("Copied")
    window.click("close")
    window.until(dialog=False)
    window.choose_in_menu("leave")
    window.click("back")
    window.click("address")
    window.press("ctrl+a", "ctrl+v", "Return")
    window.click("open people")
    window.until(lambda report: any(room in text for text in report["texts"]), screen="game")
    servers = {server.address, remembered.format(server.address)}
    window.saved_settings(lambda saved: set(saved["servers"]) == servers)

    again = open_window(profile=window.profile, size="800x600")
    again.click("join")
    again.click("recent 1")
    again.until(screen="rooms")
