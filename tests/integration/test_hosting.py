"""What the host sees: the banner, the log, and a clean stop."""
import json
import re
import signal
import stat

import pytest

from support.programs import error_output


def test_the_banner_says_how_to_join(ferry):
    server = ferry.server("--password", "sesame")
    server.out.next_with("Ctrl-C")
    assert re.fullmatch(r"listening on 127\.0\.0\.1:[1-9]\d*", server.out.all[0])
    assert re.fullmatch(r"([0-9a-f]{4}-){7}[0-9a-f]{4}", server.fingerprint)
    banner = "\n".join(server.out.all)
    assert f"ferry {server.address}" in banner and f"ferryctl play {server.address}" in banner
    assert "need the password" in banner and "sesame" not in banner


@pytest.mark.sqlite_only
def test_the_key_is_private_and_lasts_from_one_run_to_the_next(ferry):
    data = ferry.new_path("data")
    first = ferry.server("--data", data)
    first.signal(signal.SIGTERM)
    assert first.wait() == 0
    assert stat.S_IMODE((data / "server.key").stat().st_mode) == 0o600
    assert ferry.server("--data", data).fingerprint == first.fingerprint
    assert ferry.server().fingerprint != first.fingerprint


def test_a_damaged_key_is_named_and_left_alone(ferry):
    key = ferry.folder / "server.key"
    key.write_text("oops")
    assert str(key) in error_output(ferry.run("ferryd", "--data", ferry.folder))
    assert key.read_text() == "oops"


def test_every_line_of_the_log_has_a_time(ferry):
    server = ferry.server()
    assert ferry.play(server, "--name", "Ann").returncode == 0
    for news in "listening", '"Ann" logged in', '"main" opened', '"Ann" joined', '"Ann" left':
        server.err.next_with(news)
    server.signal(signal.SIGTERM)
    assert server.wait() == 0
    for line in server.err.all:
        assert re.match(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\S* (info|warning) \S", line)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
def test_a_stopping_server_tells_its_clients_and_they_time_out(ferry, stop):
    server = ferry.server()
    ann = ferry.player(server, "Ann", "--patience", 3)
    bob = ferry.text_player(server, "Bob", "--spectate")
    server.signal(stop)
    assert server.wait() == 0
    assert f"stopping: {stop.name}" in server.stderr
    assert bob.out.next_with("host") == "The host has stopped the server. Trying to reconnect."
    ann.event("reconnecting", reason="shutdown")
    assert ann.event("closed")["reason"] == "no_server"
    assert ann.wait() == 1
    assert "Join again once it is back." in ann.stderr
    assert bob.end_input() == 0


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
def test_an_interrupted_player_leaves_rather_than_drops(ferry, stop):
    server = ferry.server()
    ann, bob = ferry.player(server, "Ann"), ferry.player(server, "Bob")
    ann.signal(stop)
    assert ann.wait() == 0
    assert bob.event("owner")["name"] == "Bob"
    assert bob.events("away") == []


def test_ping_shakes_hands_without_a_password_a_slot_or_a_profile(ferry):
    server = ferry.server("--password", "secret", "--max-clients", 1)
    ferry.player(server, "Ann", "--password", "secret")
    result = ferry.run("ferryctl", "ping", server.address, "--json")
    assert json.loads(result.stdout) == {"address": server.address,
                                         "fingerprint": server.fingerprint}
    assert not (ferry.folder / ".local").exists()
    server.signal(signal.SIGSTOP)
    assert "No server answered" in error_output(ferry.run("ferryctl", "ping", server.address))
