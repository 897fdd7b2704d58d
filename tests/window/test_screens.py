"""The start screen, the room list and the command line."""
import json
import os
import select

import pytest
from PIL import Image, ImageChops

from support.process import TIMEOUT
from support.programs import ROOT, Server

SMALL = {"size": "800x600"}


def people_in(window):
    window.click("open people")
    return window.shows(" playing, ")["texts"]


def test_playing_alone_remembers_the_name_and_leaves_no_server(ferry, open_window):
    profile = ferry.new_path("kept")
    window = open_window("--profile", profile, **SMALL)
    window.click("join")
    window.fill("name", "Zoe")
    window.click("back")
    window.click("classic")
    window.until(screen="game", scene="priests-and-devils")
    [server] = window.own_servers()
    with os.fdopen(os.pidfd_open(server)) as process:
        window.choose_in_menu("leave")
        window.until(screen="start")
        assert select.select([process], [], [], TIMEOUT)[0], "the server is still running"
    log = (profile / "private/1/server-1.log").read_text()
    assert '"Zoe" logged in' in log and log.endswith("stopped\n")
    assert json.loads((profile / "settings.json").read_text())["name"] == "Zoe"
    again = open_window("--profile", profile, **SMALL)
    again.click("host")
    again.shows("Zoe")


def test_a_friend_joins_a_hosted_game_with_its_password(ferry, open_window):
    host = open_window("--name", "Ann", **SMALL)
    host.click("host")
    host.fill("password", "open sesame")
    host.click("start hosting")
    host.choose_in_menu("invite")
    address = next(text for text in host.shows("127.0.0.1:")["texts"] if text.startswith("127."))

    friend = open_window("--name", "Bob", **SMALL)
    friend.click("join")
    friend.fill("address", address)
    friend.press("Return")
    assert "open sesame" not in str(host.out.all)
    friend.shows("This server has a password.")
    friend.type("open sesame\n")
    friend.click("play main")
    assert {"Ann", "Bob"} <= set(people_in(friend))
    friend.click("close")

    host.press("Escape")
    host.until(dialog=False)
    host.choose_in_menu("leave")
    friend.shows("You now own the room.")
    host.until(screen="rooms")
    host.click("back")
    host.click("stop hosting")
    assert "Reconnecting…" in " ".join(friend.shows("The host has stopped the server.")["texts"])


@pytest.mark.parametrize("source", ["typed", "flag"])
def test_one_servers_password_is_not_sent_to_the_next(ferry, open_window, source):
    first, second = (ferry.server("--password", "pw") for _ in range(2))
    if source == "typed":
        window = open_window(first.address, **SMALL)
        window.shows("This server has a password.")
        window.type("pw\n")
        window.until(screen="rooms")
        window.click("back")
    else:
        window = open_window(first.address, "--password", "pw", "--name", "\u200b", **SMALL)
        window.fill("name", "Ann")
    window.fill("address", f"{second.address}\n")
    window.until(lambda report: "password" in report["targets"], screen="start")


def test_escape_never_stops_hosting(open_window):
    host = open_window(**SMALL)
    host.click("host")
    host.click("start hosting")
    host.choose_in_menu("leave")
    host.until(screen="rooms")
    host.press("Escape", "n")
    host.shows("Everyone plays one game.")
    host.press("Escape")
    host.until(lambda report: "new room" in report["targets"])
    host.click("back")
    host.shows("Stop hosting?")
    host.press("Escape")
    host.click("new room")
    host.until(typing=True, screen="rooms")


def test_cancelling_on_the_way_into_a_room_goes_back_to_the_list(ferry, open_window):
    server = ferry.server()
    ferry.player(server, "Ann")
    window = open_window(server.address, **SMALL)
    window.point_at("play main")
    with window.in_one_frame():
        window.display.run("xdotool", "click", 1, "key", "Escape", "n")
    assert "create" in window.until(typing=True)["targets"]


def test_a_room_is_made_from_the_list(ferry, open_window):
    server = ferry.server()
    window = open_window(server.address, **SMALL)
    window.shows("Nobody is playing yet.")
    window.click("new room")
    window.fill("room name", "Class 3B")
    window.choose_scene("five-priests")
    window.fill("room password", "pw")
    window.click("practice")
    window.click("create")
    window.until(screen="game")
    room, = ferry.rooms(server)
    assert (room["name"], room["scene"], room["password"]) == ("Class 3B", "five-priests", True)
    other = ferry.player(server, "Bob", "--room", "class 3b", "--room-password", "pw")
    assert other.first_state["time_left"] is None


def test_a_room_that_is_given_no_name_takes_its_makers(ferry, open_window):
    server = ferry.server()
    ferry.player(server, "Ann")
    window = open_window(server.address, "--name", "Mia", **SMALL)
    window.shows("1 playing")
    window.click("new room")
    window.click("create")
    window.until(screen="game")
    assert {room["name"] for room in ferry.rooms(server)} == {"main", "Mia"}


def test_a_new_room_cannot_take_the_name_of_another(ferry, open_window):
    server = ferry.server()
    ferry.player(server, "Ann", "--room", "den")
    window = open_window(server.address, **SMALL)
    window.click("new room")
    window.type("Den")
    window.fill("room password", "pw\n")
    assert "create" in window.shows('There is already a room called "den".')["targets"]
    window.type(" 2\n")
    window.until(screen="game")
    rooms = {room["name"]: room["password"] for room in ferry.rooms(server)}
    assert rooms == {"den": False, "Den 2": True}


def test_the_list_follows_the_server_and_asks_for_a_rooms_password(ferry, open_window):
    server = ferry.server()
    window = open_window(server.address, "--name", "Cy", **SMALL)
    window.until(screen="rooms")
    ann = ferry.player(server, "Ann", "--room", "河", "--room-password", "secret")
    window.click("watch 河")
    window.type("wrong\n")
    window.shows("That is not the room's password.")
    window.type("secret\n")
    assert ann.event("joined")["message"] == "Cy came to watch."


def test_tab_and_enter_work_the_menus(ferry, open_window):
    server = ferry.server()
    window = open_window(**SMALL)
    window.press("Tab", "Tab", "Tab", "Return")
    window.type(server.address + "\n")
    window.until(screen="rooms")
    window.press("n")
    window.until(typing=True)
    window.press("Return")
    window.until(screen="game")
    assert [room["name"] for room in ferry.rooms(server)] == ["main"]


def test_a_changed_key_is_refused_until_it_is_trusted(ferry, open_window):
    first, profile = ferry.server("--port", ferry.reserve_port()), ferry.new_path("kept")
    assert ferry.run("ferryctl", "rooms", first.address, "--profile", profile).returncode == 0
    first.kill()
    second = ferry.server("--port", first.port)
    window = open_window(second.address, "--profile", profile, **SMALL)
    window.shows(second.fingerprint)
    window.press("Return")
    window.click("connect")
    window.until(focus="do not join")
    assert "logged in" not in second.stderr
    window.click("trust")
    window.until(screen="rooms")


def test_a_wrong_password_is_cleared_and_the_next_try_goes_to_the_same_room(ferry, open_window):
    server = ferry.server("--password", "pw")
    window = open_window(server.address, "--room", "den", "--password", "wrong", **SMALL)
    assert "Your host can tell you" in window.until(screen="start")["texts"]
    window.type("pw\n")
    window.until(screen="game")
    listed = ferry.run("ferryctl", "rooms", server.address, "--json", "--password", "pw")
    assert [room["name"] for room in json.loads(listed.stdout)] == ["den"]


@pytest.mark.parametrize("gets_in", [True, False])
def test_the_command_line_does_not_apply_to_later_connections(ferry, open_window, gets_in):
    first, second = ferry.server("--password", "pw"), ferry.server()
    window = open_window(first.address, "--room", "den", "--spectate", "--server-key",
                         first.fingerprint, "--password", "pw" if gets_in else "no", **SMALL)
    if gets_in:
        window.choose_in_menu("leave")
        window.until(screen="rooms")
        window.click("back")
        assert "password" not in window.until(screen="start")["targets"]
    window.fill("address", second.address + "\n")
    assert "Nobody is playing yet. Make the first room." in window.shows(
        f"On {second.address}")["texts"]
    window.click("back")
    window.until(screen="start")
    window.click("back")
    window.click("host")
    window.shows("Leave empty to let anyone in")
    window.click("start hosting")
    window.choose_in_menu("invite")
    window.shows("/main")
    assert "seat" in window.until()


@pytest.mark.parametrize("arguments, sentence", [
    (["https://ferry.test/"], "Only a browser can open an https link"),
    (["--scene", "priests-and-devil"], 'Did you mean "priests-and-devils"?'),
    (["--scene", "priests-and-devils", "--name", "\u200b"], "at least one visible character"),
])
def test_a_failure_is_explained_on_the_start_screen(open_window, arguments, sentence):
    window = open_window(*arguments, **SMALL)
    assert window.shows(sentence)["screen"] == "start"
    window.err.next_with(sentence)


def test_a_bad_name_can_be_mended_on_the_way_to_the_scene(open_window):
    window = open_window("--scene", "market-day", "--name", "\u200b", **SMALL)
    window.fill("name", "Ann\n")
    window.until(screen="game", scene="market-day")


def test_hosting_on_a_port_in_use_says_so(ferry, open_window):
    taken = ferry.start("ferryd", "--data", ferry.new_path("data"), kind=Server).await_ready()
    window = open_window(env={"FERRY_PORT": str(taken.port)}, **SMALL)
    window.click("host")
    window.click("start hosting")
    assert window.shows(f"UDP port {taken.port} is already in use")["screen"] == "start"


def screenshot(ferry, display, *arguments, code=0):
    path = ferry.new_path("shot").with_suffix(".png")
    result = ferry.run("ferry", "--screenshot", path, "--size", "800x600", "--report", *arguments,
                       env=display.env)
    assert result.returncode == code, result.stderr
    return Image.open(path).convert("RGB"), json.loads(result.stdout.splitlines()[-1])


def test_a_screenshot_shows_the_river_and_the_devils(ferry, displays):
    picture, _ = screenshot(ferry, displays(), "--scene", "priests-and-devils")
    assert picture.size == (800, 600)
    red, _, blue = picture.getpixel((380, 440))
    assert blue > red + 50
    near_bank = picture.crop((560, 300, 800, 440)).getdata()
    assert sum(red > 140 and green < 90 for red, green, _ in near_bank) > 1000


# test_crossings.py goes through all the crossings in one window, which is quicker.
@pytest.mark.parametrize("scene", ["priests-and-devils", "long-bridge", "island-stop"] + sorted(
    path.stem for path in ROOT.glob("scenes/*.json") if '"crossing"' not in path.read_text()))
def test_every_shipped_scene_gives_a_screenshot(ferry, displays, scene):
    picture, report = screenshot(ferry, displays("800x600"), "--scene", scene, "--quality", "low")
    assert report["scene"] == scene
    between_the_cards = picture.crop((280, 220, 520, 460))
    assert len(set(between_the_cards.getdata())) > 100


def test_chinese_is_drawn_with_its_own_glyphs(ferry, displays):
    """A font without them would draw the same box for each character."""
    def name_field(name):
        picture, report = screenshot(ferry, displays(), "--quality", "low", "--name", name,
                                     "https://ferry.test/", code=1)
        x, y = report["targets"]["name"]
        return picture.crop((x - 180, y - 14, x, y + 14))
    one, other = name_field("一一一"), name_field("龍龍龍")
    difference = ImageChops.difference(one, other).convert("L")
    assert sum(value > 64 for value in difference.getdata()) > 150


def test_without_a_display_the_error_suggests_ferryctl(ferry):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        ferry.env.pop(name, None)
    result = ferry.run("ferry")
    assert result.returncode == 1 and "ferryctl play" in result.stderr


@pytest.mark.parametrize("arguments, code", [
    (["--help"], 0), (["--version"], 0), (["--size", "10x10"], 2), (["--quality=best"], 2),
    (["--mode", "solo"], 2), (["one", "two"], 2),
])
def test_failures_give_the_right_exit_codes(ferry, arguments, code):
    result = ferry.run("ferry", *arguments)
    assert result.returncode == code
    assert "ferry" in (result.stderr if code else result.stdout)
