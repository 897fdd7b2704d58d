"""The chat and the list of people, which appear only when somebody else is there."""
import pytest

from support.crowds import hidden_figures
from support.layout import LANGUAGES, offers

BUTTONS = {"open chat", "open people"}


def join(open_window, server, size="1280x720"):
    window = open_window(server.address, "--room", "main", "--name", "Ann", size=size)
    window.until(screen="game")
    return window


def test_they_come_and_go_with_the_other_person(ferry, open_window):
    server = ferry.server(tick_rate=50)
    window = join(open_window, server)
    alone = window.until()
    assert not {*BUTTONS, "chat"} & set(alone["targets"])
    assert not any("watching" in text for text in alone["texts"])
    bob = ferry.player(server, "Bob", "--spectate")
    window.shows("Bob came to watch.")
    window.click("open people")
    assert {"Ann", "Bob"} <= set(window.shows("1 playing, 1 watching · main")["texts"])
    bob.end_input()
    window.until(lambda report: not BUTTONS & set(report["targets"])
                 and "Ann" not in report["texts"])


def test_a_spectator_is_offered_no_moves(ferry, open_window):
    server = ferry.server(tick_rate=50)
    ferry.player(server, "Bob")
    window = join(open_window, server)
    window.until(offers("go"))
    window.choose_in_menu("part")
    window.until(lambda report: not {"go", "undo", "hint"} & set(report["targets"]), dialog=False)


@pytest.mark.parametrize("size", ["1280x720", "800x600"], ids=["card", "dialog"])
def test_chat_goes_both_ways_and_typing_is_not_playing(ferry, open_window, size):
    server = ferry.server(tick_rate=50)
    window = join(open_window, server, size)
    other = ferry.player(server, "李雷")
    window.press("Return")
    window.type("press 1 or g, pleasx")
    window.press("BackSpace", "e", "Return")
    assert other.event("chat")["text"] == "press 1 or g, please"
    assert other.state() == other.first_state
    window.until(lambda report: "chat" not in report["targets"])
    other.do("say", text="你好")
    window.shows("李雷: 你好")
    window.click("open chat")
    window.type("hello")
    window.click("send")
    other.event("chat", text="hello")
    window.until(lambda report: {"李雷: 你好", "Ann: hello"} <= set(report["texts"]))


def test_the_chat_scrolls_and_offers_a_way_back(ferry, open_window):
    server = ferry.server(tick_rate=50)
    window = join(open_window, server)
    bob = ferry.player(server, "Bob")
    long_line = " ".join(["W" * 11] * 50)  # a row for each word
    window.click("open chat")
    for text in ("first", long_line):
        bob.do("say", text=text)
    window.shows(long_line)
    window.wheel_up("feed", 2)
    texts = window.until(offers("newest"))["texts"]
    assert f"Bob: {long_line}" in texts and "Bob: first" not in texts
    window.wheel_up("feed", 20)
    window.shows("Bob: first")
    bob.do("say", text="last")
    bob.do("board", role="devil")
    assert "Bob: first" in window.until(aboard={"devil": 1})["texts"]
    window.click("newest")
    assert "newest" not in window.shows("Bob: last")["targets"]


def test_a_guest_scrolls_the_people_by_keys(ferry, open_window):
    server = ferry.server(tick_rate=50)
    for number in range(16):
        ferry.player(server, f"Guest{number}", "--spectate")
    window = join(open_window, server, size="640x360")
    window.click("open people")
    assert "Guest15" not in window.until(lambda report: "Guest0" in report["texts"])["texts"]
    window.press("Page_Down", "Page_Down", "Page_Down")
    window.until(lambda report: "Guest15" in report["texts"])


@pytest.mark.parametrize("language", LANGUAGES)
def test_their_layout(ferry, tour, language):
    server = ferry.server(tick_rate=50)
    visit = tour(language, server.address, "--room", "main")
    window = visit.window
    window.until(screen="game")
    guests = [ferry.player(server, name, *flags) for name, *flags in (
        ["W" * 32], ["渡" * 32, "--spectate"], *([f"Guest {n}", "--spectate"] for n in range(9)))]
    guests[0].do("say", text="Take the two devils first, and then come back with one of them.")
    visit.look("people here", "open chat")
    visit.go(("open people", "person Guest 8"))
    window.resize("1280x720")
    window.until(size=[1280, 720])
    visit.go(("open chat", "send"))


def test_a_new_room_offers_to_invite_and_a_friends_last_words_can_be_read(ferry, open_window):
    server = ferry.server()
    window = open_window(server.address, "--room", "main", "--name", "Ann", size="1024x600")
    window.click("invite friends")
    window.until(lambda report: "Invite your friends" in report["texts"])
    window.click("close")
    bob = ferry.player(server, "Bob")
    assert "invite friends" not in window.until(offers("open people"), dialog=False)["targets"]
    bob.do("say", text="Back soon")
    bob.end_input()
    window.until(lambda report: "open people" not in report["targets"])
    window.click("open chat")
    window.until(lambda report: "Bob: Back soon" in report["texts"] and "chat" in report["targets"])


def test_the_scene_makes_way_for_the_open_chat(ferry, open_window):
    server = ferry.server()
    ferry.player(server, "Bob", "--scene", "wolf-goat-cabbage")
    window = open_window(server.address, "--room", "main", size="1024x600")
    window.click("open chat")
    window.until(lambda report: "chat" in report["targets"] and not hidden_figures(report),
                 gliding=False)
