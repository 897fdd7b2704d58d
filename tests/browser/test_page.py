"""The page behaves as a page should: links, history, reloading, sleeping and upgrades."""
import datetime
import shutil
import struct
import time

import pytest

from support.browser import link_to
from support.classic import at_rest, play_classic
from support.pages import board, has, join, path_of, players, until_path
from support.programs import BIN, cross, preload
from support.races import DASH, SPRINT
from support.site import install

SLEEPS_AN_HOUR = """{
    const now = performance.now.bind(performance);
    document.addEventListener("resume", () => performance.now = () => now() + 3600e3);
}"""
STEPS_THE_DATE = "{ const now = Date.now; Date.now = () => now() + 1000 * %d; }"
NOON = datetime.datetime(2031, 4, 25, 12, tzinfo=datetime.timezone.utc).timestamp()


def test_a_link_asks_for_a_name_and_never_makes_a_room(ferry, open_page):
    server = ferry.server()
    page = open_page(server, "/r/main")
    page.until(has("What is your name?"), focus="name")
    page.press("Return")
    page.until(has("Type your name first."))
    page.type("Ann\n")
    page.until(has("There is no room"), screen="start")
    assert ferry.rooms(server) == []

    bob = ferry.player(server, "Bob")
    page.reload()
    page.until(screen="game")
    page.choose_in_menu("leave")
    until_path(page, "/")
    page.go(link_to(server, "/r/main?spectate"))
    page.until(screen="game")
    assert {member["name"]: member["part"] for member in bob.who()["people"]}["Ann"] == "spectator"


def test_both_passwords_are_asked_for_once(ferry, open_page):
    server = ferry.server("--password", "outer")
    ferry.player(server, "Bob", "--password", "outer", "--room-password", "inner")
    page = open_page(server, "/r/main?name=Ann")
    page.until(has("This server has a password"), focus="password")
    page.type("wrong\n")
    page.until(has("not the server's password"), focus="password")
    page.type("outer\n")
    page.until(focus="room password")
    page.reload()
    page.until(focus="room password")
    page.type("inner\n")
    page.until(screen="game")
    page.reload()
    page.until(screen="game")


def test_a_bad_link_is_explained_after_the_password(ferry, open_page):
    page = open_page(ferry.server("--password", "outer"), "/r/%FF")
    page.until(focus="password")
    page.type("outer\n")
    page.until(lambda report: has("damaged")(report) and "play here" in report["targets"])


def test_back_and_forward_move_between_the_places(ferry, open_page):
    server = ferry.server(tick_rate=50)
    bob = ferry.player(server, "Bob")
    page = open_page(server, "/")
    page.until(has("Wolf, Goat and Cabbage"), screen="start")
    assert page.evaluate("document.title") == "Ferry"
    assert page.evaluate("document.querySelector('#cover img').naturalWidth") > 0
    page.click("join")
    page.until_true("location.hash == '#rooms'")
    page.reload()
    page.click("play main")
    page.until(has("Type your name first."), focus="name")
    page.type("Ann")
    page.click("play main")
    until_path(page, "/r/main")
    assert page.evaluate("document.title") == "main · Ferry"

    page.back()
    page.until(screen="rooms")
    bob.event("left", name="Ann")
    for close in (page.back, lambda: page.click("back")):
        page.click("new room")
        page.until_true("location.hash == '#new-room'")
        close()
        page.until(lambda report: "new room" in report["targets"])
        page.until_true("location.hash == '#rooms'")
    page.click("back")
    page.until(screen="start")
    page.until_true("location.hash == '' && !history.state")
    page.click("classic")
    board(page)
    until_path(page, "/s/priests-and-devils")
    page.back()
    page.until(screen="start")
    page.back(-1)
    page.until(screen="game", aboard={"priest": 1})


def test_a_game_that_waits_is_replaced_only_after_a_question(ferry, open_page):
    server = ferry.server(tick_rate=200)
    page = open_page(server, "/")
    page.click("scenes")
    page.choose_file(lambda: page.click("open file"), ferry.scene(title="Edited", time_limit=9999))
    page.until(has("Edited"), screen="game")
    play_classic(page, crossings=1)
    page.back()
    page.until(screen="start")
    page.back(-1)
    page.until(has("Edited"), crossings=1)

    page.go(link_to(server, "/s/wolf-goat-cabbage"))
    page.until(has("This game is not finished"), crossings=1)
    page.click("confirm")
    page.until(scene="wolf-goat-cabbage")
    until_path(page, "/s/wolf-goat-cabbage")


def test_an_edited_file_does_not_stand_in_for_the_scene_whose_id_it_has(ferry, open_page):
    page = open_page(ferry.server(tick_rate=200), "/")
    page.click("scenes")
    page.choose_file(lambda: page.click("open file"), ferry.scene(title="Edited", time_limit=9999))
    page.until(has("Edited"), scene="priests-and-devils")
    play_classic(page, crossings=1)
    page.back()
    page.until(screen="start")
    page.choose_scene("priests-and-devils")
    page.until(has("This game is not finished"), crossings=1)
    page.click("confirm")
    page.until(has("Priests and Devils"), screen="game", crossings=0)


@pytest.mark.parametrize("source", ["file", "daily"])
def test_opening_the_scene_of_the_waiting_game_goes_on_with_it(ferry, open_page, source):
    """The page cannot tell that game from one that has just begun, where starting again would
    lose a quick first move. The server's clock is put to noon, so that the day cannot change, and
    the page's is three days wrong."""
    step = int(NOON - time.time())
    step_file = ferry.file(struct.pack("qq", step, 0))
    server = ferry.server(tick_rate=50,
                          env={**preload("stepped_clock"), "FERRY_CLOCK_STEP": str(step_file)})
    page = open_page(server, "/", script=STEPS_THE_DATE % (step - 3 * 86400))
    file = ferry.scene(time_limit=9999)

    def open_scene():
        page.until(screen="start")
        if source == "daily":
            page.choose_scene("daily")
        else:
            page.click("scenes")
            page.choose_file(lambda: page.click("open file"), file)
        page.until(screen="game")

    open_scene()
    board(page)
    page.back()
    open_scene()
    page.press("p")
    report = page.until(lambda report: report["status"] == "paused" or report["dialog"])
    assert (report["figures"][0], report["dialog"]) == ("aboard", False)


def test_leave_works_while_the_server_is_away(ferry, open_page):
    flags = ("--data", ferry.new_path("data"), "--port", ferry.reserve_port())
    server = ferry.server(*flags)
    bob = ferry.player(server, "Bob")
    page = join(open_page, server)
    page.allow_error("ERR_CONNECTION|WebSocket")
    bob.do("say", text="This is stored, with all that came before it.")
    server.kill()
    page.until(has("Reconnecting"))
    page.choose_in_menu("leave")
    page.until(has("Reconnecting"), screen="start")
    ferry.server(*flags)
    page.until(lambda report: not has("Reconnecting")(report), screen="start")
    assert path_of(page) == "/"


def test_two_tabs_are_two_players_and_each_reloads_into_its_own_seat(ferry, open_page):
    server = ferry.server(tick_rate=50)
    bob = ferry.player(server, "Bob", "--scene", ferry.arena())
    first = join(open_page, server)
    second = join(open_page, server, profile=first.profile)
    assert players(bob) == {"Bob": False, "Ann": False, "Ann (2)": False}
    seat = second.until(lambda report: "seat" in report)["seat"]
    assert path_of(second) == "/r/main"

    first.close()
    bob.event("away", name="Ann")
    second.reload()
    assert second.until(lambda report: "seat" in report)["seat"] == seat
    assert players(bob) == {"Bob": False, "Ann": True, "Ann (2)": False}

    # A later visit has the first key again.
    join(open_page, server, profile=first.profile)
    assert players(bob) == {"Bob": False, "Ann": False, "Ann (2)": False}


def test_a_hidden_tab_keeps_its_seat_and_a_locked_phone_catches_up(ferry, open_page):
    flags = ("--data", ferry.new_path("data"), "--port", ferry.reserve_port())
    server = ferry.server(*flags, tick_rate=50)
    bob = ferry.player(server, "Bob", "--practice")
    page = join(open_page, server, script=SLEEPS_AN_HOUR)
    page.allow_error("ERR_CONNECTION|WebSocket")
    with page.hidden():
        page.until(screen="minimised")
        bob.move(cross("far", devils=2))
    page.until(crossings=1)
    assert bob.events("away") == []

    # Chromium keeps a frozen page's socket open, which a phone does not.
    with page.frozen():
        server.kill()
        ferry.server(*flags, tick_rate=50)
        bob.event("reconnected")
        bob.move(cross("near", devils=1))
    page.until(lambda report: not has("Reconnecting")(report), crossings=2)
    board(page)
    assert players(bob) == {"Bob": False, "Ann": False}


def test_a_new_tab_takes_the_seat_of_one_that_is_frozen(ferry, open_page):
    server = ferry.server(tick_rate=50)
    bob = ferry.player(server, "Bob")
    old = join(open_page, server)
    old.allow_error("WebSocket")
    # Chromium lets a frozen page answer the other tabs, which an iPhone does not.
    old.evaluate("BroadcastChannel.prototype.postMessage = () => {}")
    with old.frozen():
        new = join(open_page, server, profile=old.profile)
        assert players(bob) == {"Bob": False, "Ann": False}
    bob.event("joined", name="Ann (2)")
    board(new)
    assert players(bob) == {"Bob": False, "Ann": False, "Ann (2)": False}


def test_a_page_outlasts_a_restart_and_reloads_itself_after_an_upgrade(ferry, open_page):
    site = shutil.copytree(BIN.parent / "share/ferry/web", install(ferry, has_client=False))
    flags = ("--data", ferry.new_path("data"), "--port", ferry.reserve_port())
    server = ferry.server(*flags, tick_rate=50)
    page = open_page(server, "/s/wolf-goat-cabbage")
    page.allow_error("ERR_CONNECTION|WebSocket")
    aboard = board(page)["aboard"]
    page.evaluate("window.isFirstDocument = true")

    server.kill()
    page.until(has("Reconnecting"))
    server = ferry.server(*flags, tick_rate=50)
    page.until(lambda report: not has("Reconnecting")(report))
    assert page.evaluate("window.isFirstDocument")

    server.kill()
    old = (site / "version").read_text().strip()
    for name in ("version", "index.html"):
        (site / name).write_text((site / name).read_text().replace(old, "0123456789abcdef"))
    with page.awaiting("Page.domContentEventFired"):
        ferry.server(*flags, tick_rate=50)
    assert page.evaluate("document.documentElement.dataset.version") == "0123456789abcdef"
    page.until(screen="game", aboard=aboard)


def test_a_progress_bar_fills_while_the_program_loads(ferry, new_page):
    page = new_page()
    page.command("Network.emulateNetworkConditions", offline=False, latency=0,
                 downloadThroughput=20000, uploadThroughput=-1)
    page.go(link_to(ferry.server()))
    page.until_true("progress.value > 0 && progress.value < 1 && progress.checkVisibility()")
    page.command("Network.emulateNetworkConditions", offline=False, latency=0,
                 downloadThroughput=-1, uploadThroughput=-1)
    page.until_true("progress.value == 1 && !progress.checkVisibility()")


def test_a_browser_without_webgl2_is_told_so(ferry, new_page):
    server = ferry.server()
    for language, words in [("en-GB", "needs WebGL2"), ("zh-CN", "需要 WebGL2")]:
        page = new_page(language=language,
                        script="HTMLCanvasElement.prototype.getContext = () => null")
        page.go(link_to(server))
        page.until_true(f"problem.textContent.includes('{words}') && problem.checkVisibility()")


def test_a_browser_that_refuses_storage_still_plays_and_says_what_is_lost(ferry, open_page):
    server = ferry.server()
    bob = ferry.player(server, "Bob", "--scene", ferry.file(SPRINT))
    page = open_page(server, "/r/main?name=Ann", script="""
        for (const name of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, name, {get() { throw new Error("refused"); }});""")
    page.shows("you will be a new player next time")
    at_rest(page, screen="game")
    bob.do(DASH)
    page.until(status="won")
