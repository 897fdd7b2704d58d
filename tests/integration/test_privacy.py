"""Passwords, and what someone on the path can see."""
import os

import pytest

from support.programs import SOLUTION, error_output
from support.relay import TO_CLIENT, TO_SERVER

SECRET = "open sesame 芝麻"


@pytest.mark.parametrize("flag, reason", [("--password", "wrong_password"),
                                          ("--room-password", "room_password")])
def test_only_the_right_password_gets_in(ferry, flag, reason):
    server = ferry.server(*([flag, SECRET] if flag == "--password" else []))
    ann = ferry.player(server, "Ann", flag, SECRET)
    for wrong in [], [flag, SECRET[:-1]], [flag, SECRET + " "], [flag, SECRET.upper()]:
        said = error_output(ferry.play(server, "--name", "Eve", *wrong))
        assert f"Give it with {flag}. ({reason})" in said
    ferry.player(server, "Bob", flag, SECRET, "--spectate")
    assert ann.event("joined")["name"] == "Bob"
    server.err.next_with('"Bob" joined')
    assert "sesame" not in server.stderr + "".join(server.out.all)


def test_listing_rooms_needs_the_password_which_may_come_from_the_environment(ferry):
    server = ferry.server("--password", SECRET)
    listing = "ferryctl", "rooms", server.address, "--json"
    assert "(wrong_password)" in error_output(ferry.run(*listing))
    assert ferry.run(*listing, env={"FERRY_PASSWORD": SECRET}).stdout == "[]\n"


def test_a_rooms_password_may_come_from_the_environment(ferry):
    server = ferry.server()
    ferry.player(server, "Ann", "--room-password", SECRET)
    assert ferry.play(server, env={"FERRY_ROOM_PASSWORD": SECRET}).returncode == 0
    assert "(room_password)" in error_output(ferry.play(server))


def test_the_network_sees_no_secret_and_no_datagram_over_1200_bytes(relay_to, ferry):
    relay = relay_to(ferry.server("--password", "server-sesame"))
    flags = "--password", "server-sesame", "--room", "hidden-room", "--room-password", "room-sesame"
    ann = ferry.player(relay, "Annabel-Lee", "--practice", *flags)
    bob = ferry.player(relay, "Bob", *flags)
    for move in SOLUTION[:3]:
        ann.do(move)
    ann.do("say", text="meet me at the ferry")
    assert bob.event("chat")["text"] == "meet me at the ferry"
    # A scene of several packets fills datagrams in both directions.
    cast = [{"role": f"traveller-number-{number}"} for number in range(40)]
    ann.do("change_scene", scene=str(ferry.scene(cast=cast, rules=[])))
    assert len(bob.event("scene")["cast"]) == 40
    assert ann.end_input() == bob.end_input() == 0

    for way in TO_SERVER, TO_CLIENT:
        datagrams = [datagram for direction, datagram in relay.seen if direction == way]
        assert 1000 < max(map(len, datagrams)) <= 1200
        seen = b"".join(datagrams)
        assert b"FERRY" in seen, "the greeting is in clear, so this search can find text"
        for secret in b"sesame", b"meet me", b"hidden-room", b"Annabel", b"traveller":
            assert secret not in seen


def test_a_profiles_keys_and_pins_are_private_whatever_the_umask(ferry):
    server, profile = ferry.server(), ferry.new_path("profile")
    mask = os.umask(0)
    try:
        assert ferry.play(server, "--profile", profile).returncode == 0
    finally:
        os.umask(mask)
    made = [profile, *profile.rglob("*")]
    assert {".key", ".pin"} <= {path.suffix for path in made}
    assert [path for path in made if path.stat().st_mode & 0o077] == []
