"""The window's controls for a room's owner, and how it shows the host's actions."""
import time

import pytest

from support.admin import ManagedServer, exit_message
from support.process import TIMEOUT
from support.profiles import Profile
from support.programs import error_output


@pytest.fixture
def host(ferry):
    return ManagedServer(ferry, tick_rate=50)


def test_the_owner_kicks_locks_and_hands_over(ferry, host, open_window):
    window = open_window(host.address, "--room", "main", "--name", "Ann", size="800x600")
    window.until(screen="game")
    profile = "--profile", ferry.new_path("profile")
    bob, cy = ferry.player(host, "Bob"), ferry.player(host, "Cy", *profile)
    fingerprint = host.person("Cy")["fingerprint"]
    window.click("open people")
    window.click("person Cy")
    window.click("kick Cy")
    window.shows("Cy will not be able to come back")
    window.click("confirm")
    assert "(kicked)" in exit_message(cy)
    window.choose_in_menu("people")
    window.until(lambda report: "kick Bob" in report["targets"]
                 and "kick Cy" not in report["targets"])
    window.click("kicks")
    window.click(f"unkick {fingerprint}")
    window.shows("Nobody is kicked out.")
    assert ferry.play(host, *profile).returncode == 0
    window.click("close")
    window.until(lambda report: "close" not in report["targets"])
    window.choose_in_menu("room")
    window.click("lock room")
    assert bob.event("allow", name="locked")["locked"]
    window.click("close")
    window.choose_in_menu("people")
    window.click("hand over Bob")
    window.click("confirm")
    window.shows("Bob now owns the room.")
    window.click("menu")
    assert not {"room", "people"} & set(window.until(focus="resume")["targets"])


def test_a_refusal_is_drawn_over_the_dialog_that_caused_it(ferry, host, open_window):
    ann = ferry.player(host, "Ann")
    window = open_window(host.address, "--room", "main", "--name", "Zoe", size="800x600",
                         draws=True)
    window.until(screen="game")
    bob, fingerprint = ferry.player(host, "Bob"), host.person("Bob")["fingerprint"]
    ann.catch_up()
    ann.do("kick", name="Bob")
    assert "(kicked)" in exit_message(bob) and ann.end_input() == 0
    window.choose_in_menu("people")
    window.click("kicks")
    deadline, red, green = time.monotonic() + TIMEOUT, 0, 0
    # The error goes away by itself, so a busy machine may need another click to catch it.
    while red <= 2 * green:
        assert time.monotonic() < deadline, (red, green)
        window.click(f"unkick {fingerprint}")
        window.shows("you cannot undo their kick")
        red, green, _ = window.display.mean_colour(250, 574)


def test_the_hosts_actions_are_shown_and_not_undone(host, open_window):
    window = open_window(host.address, "--room", "main", "--name", "Ann", size="800x600")
    window.until(screen="game")
    host.admin("announce", "Five minutes left")
    window.shows("The host says: Five minutes left")
    host.admin("close", "main", "--reason", "Time is up")
    window.shows('The host has closed the room "main": Time is up')
    host.admin("announce", "See you tomorrow")
    window.shows("The host says: See you tomorrow")
    assert host.admin("rooms") == []
    host.admin("ban", "Ann")
    window.shows("The host has banned you from this server.")


def test_the_owner_lets_in_a_window_that_waits_at_the_locked_room(ferry, host, open_window):
    ann = ferry.player(host, "Ann", "--room-password", "oar")
    ann.do("lock")
    window = open_window(host.address, "--room", "main", "--name", "Bob", size="800x600")
    window.fill("room password", "oar")
    window.click("enter")
    window.shows("Its owner knows that you are here.")
    window.click("stop waiting")
    window.click("play main")
    window.fill("room password", "oar")
    window.click("enter")
    window.shows("Its owner knows that you are here.")
    ann.do("admit", name=ann.event("knock", name="Bob")["fingerprint"])
    window.until(screen="game")
    window.click("menu")
    assert "close room" not in window.until(focus="resume")["targets"]
    window.click("resume")

    cys, dis, password = Profile(ferry), Profile(ferry), ("main", "--room-password", "oar")
    for profile, name in ((cys, "Cy"), (dis, "Di")):
        assert "(room_locked)" in error_output(profile.play(host, name, *password))
    ann.do("hand_over", name="Bob")
    window.click("not now")
    window.click("admit")
    window.until(lambda report: "admit" not in report["targets"])
    assert dis.play(host, "Di", *password).returncode == 0
    assert "(room_locked)" in error_output(cys.play(host, "Cy", *password))
    window.choose_in_menu("people")
    window.click(f"admit {cys.fingerprint(1)}")
    window.until(lambda report: f"admit {cys.fingerprint(1)}" not in report["targets"])
    assert cys.play(host, "Cy", *password).returncode == 0
