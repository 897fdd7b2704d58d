"""Hosting for friends where only the host may make rooms."""
import pathlib
import types

from support.admin import exit_message
from support.programs import error_output


def test_whoever_hosts_for_friends_is_the_host(open_window):
    host = open_window(env={"FERRY_NEW_ROOMS": "host"}, size="800x600")
    host.click("host")
    host.click("start hosting")
    assert host.until(screen="game")["status"] == "playing"


def test_the_host_keeps_others_from_making_rooms_and_closes_any(ferry, open_window):
    host = open_window("--name", "Hal", size="800x600")
    for target in "host", "only my rooms", "start hosting":
        host.click(target)
    host.saved_settings(lambda saved: saved["only_host_makes_rooms"])
    host.choose_in_menu("invite")
    address = next(text for text in host.shows("127.0.0.1:")["texts"] if text.startswith("127."))
    server = types.SimpleNamespace(address=address.split("/")[0])
    assert "(host_only)" in error_output(ferry.play(server, "--room", "den"))
    ann = ferry.player(server, "Ann")
    host.press("Escape")
    host.choose_in_menu("leave")
    host.click("close main")
    host.shows("Close “main”?")
    host.click("back")
    host.click("close main")
    assert ann.state()["status"] == "playing"
    host.click("confirm")
    assert "(room_closed)" in exit_message(ann)
    host.shows("Nobody is playing yet.")

    host.click("new room")
    host.click("create")
    host.until(screen="game")
    ann = ferry.player(server, "Ann")
    host.choose_in_menu("close room")
    host.click("confirm")
    assert "(room_closed)" in exit_message(ann)
    assert host.shows("The room was closed.")["screen"] == "rooms"
    assert ferry.rooms(server) == [] and not any("room_closed" in line for line in host.err.all)


def test_a_teacher_who_keeps_others_from_making_rooms_can_make_a_class(open_window):
    window = open_window(size="800x600")
    for target in "teach", "only my rooms", "start teaching", "create class":
        window.click(target)
    window.until(screen="teacher")
    [server] = window.own_servers()
    assert b"--new-rooms=host" in pathlib.Path(f"/proc/{server}/cmdline").read_bytes()
