"""An invitation works wherever a host does. It joins a room, and never creates one."""
import json
import types

import pytest

from support.programs import error_output


@pytest.fixture
def server(ferry):
    return ferry.server()


def invited(server, path):
    return types.SimpleNamespace(address=f"ferry://{server.address}{path}")


@pytest.mark.parametrize("room, path", [
    ("main", ""), ("main", "/"), ("3B", "/3b/"), ("a/b 渡", "/a%2Fb%20%e6%b8%a1"), ("5%", "/5% "),
])
def test_an_invitation_joins_its_room(ferry, server, room, path):
    ann = ferry.player(server, "Ann", "--room", room)
    ferry.player(invited(server, path), "Bob")
    ann.event("joined")


@pytest.mark.parametrize("path", ["", "/gone"])
def test_an_invitation_creates_no_room(ferry, server, path):
    result = ferry.play(invited(server, path), "--scene", "sphere")
    assert result.returncode == 1 and "There is no room called" in result.stderr
    assert ferry.rooms(server) == []


@pytest.mark.parametrize("command", [["ping"], ["rooms"], ["records", "--scene", "daily"]])
def test_other_commands_use_the_host_of_an_invitation(ferry, server, command):
    result = ferry.run("ferryctl", *command, "--json", f"FERRY://{server.address}/any")
    assert result.returncode == 0 and json.loads(result.stdout) is not None


@pytest.mark.parametrize("invitation, words", [
    ("ferry://", "not an address"), ("ferry://127.0.0.1:0/x", "not a port"),
    ("ferry://127.0.0.1:9/a%00b", "damaged"), ("ferry://127.0.0.1:9/%ff", "damaged"),
    ("ferry://127.0.0.1:9/" + "x" * 300, "damaged"),
])
def test_a_bad_invitation_is_refused(ferry, invitation, words):
    assert words in error_output(ferry.run("ferryctl", "play", invitation))


def test_an_invitation_cannot_be_given_with_another_room(ferry, server):
    assert "leave out --room" in error_output(ferry.play(invited(server, "/a"), "--room", "b"), 2)


def test_a_load_takes_no_invitation_since_it_makes_rooms(ferry):
    refused = ferry.run("ferryctl", "load", f"ferry://{ferry.server().address}/main")
    assert refused.returncode != 0 and "not an invitation" in refused.stderr
