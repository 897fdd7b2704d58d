"""A window takes no key from another program until it enters a room, and then takes the right one.
"""
import os
import signal

from support.admin import ManagedServer
from support.profiles import Profile, close
from support.programs import Player

SMALL = {"size": "800x600"}


def test_the_list_of_rooms_takes_no_key_and_a_room_gets_its_own(ferry, open_window):
    host, profile = ManagedServer(ferry), Profile(ferry)
    window = open_window(host.address, "--name", "Teacher", profile=profile.folder, **SMALL)
    window.until(screen="rooms")
    ann = profile.player(host, "Ann")
    assert host.person("Ann")["fingerprint"] == profile.fingerprint(1)
    close(profile.player(host, "Teacher", "class", "--mode", "race", "--spectate"), ann)
    profile.forget_rooms()
    (profile.folder / "visits").mkdir()

    window.click("watch class")
    window.until(screen="game")
    assert host.person("Teacher")["fingerprint"] == profile.fingerprint(2)
    assert host.admin("rooms")[0]["owner"] == "Teacher"
    assert not any("Reconnecting…" in report["texts"] for report in window.out.all)


def test_a_window_goes_back_to_a_killed_programs_seat_and_to_no_other(ferry, open_window):
    host, profile = ManagedServer(ferry), Profile(ferry)
    ann, bob = profile.player(host, "Ann"), profile.player(host, "Bob")
    flags = [host.address, "--name", "Bob"]
    window = open_window(*flags, profile=profile.folder, **SMALL)
    window.until(screen="rooms")
    window.signal(signal.SIGTERM)
    window.wait()

    bob.kill()
    open_window(*flags, profile=profile.folder, **SMALL).until(screen="game")
    assert [(one["name"], one["away"]) for one in ann.who()["people"]] == [("Ann", False),
                                                                           ("Bob", False)]


def test_the_start_screen_gives_the_solo_folder_up_to_a_game(ferry, open_window):
    profile = Profile(ferry)

    def solo_game():
        return ferry.start("ferryctl", "play", "--local", "--json", "--scene", "over-the-wall",
                           *profile.flags, kind=Player, env={"FERRY_TICK_RATE": "1000"}
                           ).await_ready()
    winner = solo_game()
    for speed, angle in (11.5, 64), (16.5, 72), (15.7, 39.5):
        winner.move("launch", speed=speed, angle=angle)
    close(winner)
    window = open_window(profile=profile.folder, **SMALL)
    window.click("records")
    window.shows("You are number 1.")
    solo_game()
    window.shows("Another program has started a solo game")
    assert os.listdir(profile.folder / "private") == ["1"]
