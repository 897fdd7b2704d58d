"""The links of a server's page, and IPv6 addresses, work wherever a host does."""
import json
import types

import pytest

from support.programs import Player, error_output
from support.records import host, sprinter, win


def at(server, path):
    return types.SimpleNamespace(address=f"http://{server.address}{path}")


@pytest.mark.parametrize("room, path", [
    ("main", "/"), ("..", "/r/%2E%2E%20"), ("a/b 渡", "/r/a%2Fb%20%e6%b8%a1)."),
])
def test_a_link_joins_its_room(ferry, room, path):
    server = ferry.server()
    ann = ferry.player(server, "Ann", "--room", room)
    ferry.player(at(server, path), "Bob")
    ann.event("joined", name="Bob")


def test_a_links_query_gives_a_name_and_watches(ferry):
    server = ferry.server()
    ann = ferry.player(server, "Ann")
    link = at(server, "/r/main?name=Zo%C3%AB+B&spectate").address
    watcher = ferry.start("ferryctl", "play", link, "--json", kind=Player).await_ready()
    assert watcher.refusal("sail") == "spectator"
    ann.event("joined", name="Zoë B")


def test_a_rooms_link_creates_no_room(ferry):
    server = ferry.server()
    assert "There is no room called" in error_output(ferry.play(at(server, "/r/gone")))
    assert ferry.rooms(server) == []


def test_a_scene_is_played_alone_by_its_link_or_by_a_flag(ferry):
    server = ferry.server()
    by_link = ferry.player(at(server, "/s/wolf-goat-cabbage"), "Ann")
    by_flag = ferry.player(server, "Bob", "--alone", "--scene", "wolf-goat-cabbage")
    for player in (by_link, by_flag):
        assert player.first_state["near"]["goat"] == 1
    assert ferry.rooms(server) == []
    assert "playing alone." in ferry.run("ferryctl", "play", server.address, "--alone").stdout


def test_a_scenes_link_never_uploads_a_file(ferry):
    escaped = str(ferry.scene()).replace("/", "%2F")
    assert "(unknown_scene)" in error_output(ferry.play(at(ferry.server(), f"/s/{escaped}")))


def test_a_replay_is_fetched_by_its_link(ferry):
    server = host(ferry)
    link = at(server, "/replay/" + win(sprinter(ferry, server, "Ann"))["replay"])
    path = ferry.new_path("replay")
    assert ferry.run("ferryctl", "replay", "get", link.address, "--out", path).returncode == 0
    assert json.loads(ferry.run("ferryctl", "replay", "verify", path, "--json").stdout)["valid"]
    assert "ferryctl replay get" in error_output(ferry.play(link))


def test_an_ipv6_server_is_pinned_once_however_it_is_named(ferry):
    server, profile = ferry.server("--bind", "::1"), ferry.new_path("profile")
    for form in ("[::1]:{}", "http://[0:0::1]:{}/"):
        result = ferry.run("ferryctl", "rooms", form.format(server.port), "--profile", profile)
        assert result.returncode == 0, result.stderr
    assert [pin.name for pin in (profile / "servers").iterdir()] == [f"::1_{server.port}.pin"]


@pytest.mark.parametrize("arguments, code, words", [
    (["play", "https://127.0.0.1:9/r/a"], 1, "Only a browser"),
    (["play", "http://127.0.0.1:9/c/ABCD"], 1, "not a code"),
    (["play", "http://127.0.0.1:9/r/a", "--room", "b"], 2, "leave out --room"),
    (["play", "http://127.0.0.1:9/s/a", "--scene", "b"], 2, "leave out --room, --scene"),
    (["play", "http://127.0.0.1:9/s/a", "--mode", "race"], 2, "--mode"),
    (["play", "http://127.0.0.1:9/r/a", "--alone"], 2, "--alone needs a host"),
    (["play", "--local", "--alone"], 2, "--alone needs a host"),
    (["replay", "get", "127.0.0.1:9", "--out", "x"], 2, "ID or a replay's link"),
    (["replay", "get", "http://127.0.0.1:9/replay/a", "b", "--out", "x"], 2, "either"),
])
def test_a_link_that_does_not_fit_is_refused(ferry, arguments, code, words):
    assert words in error_output(ferry.run("ferryctl", *arguments), code)
