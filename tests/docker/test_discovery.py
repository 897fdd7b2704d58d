"""Discovery of servers. It broadcasts, so it is tested only here, on an isolated network."""
import json


def discover(lan, *flags):
    return json.loads(lan.run("test", "ferryctl", "discover", "--json", *flags))


def test_discover_lists_the_servers_that_allow_it(lan):
    said = lan.run("test", "ferryctl", "discover")
    assert "No server answered" in said and "firewall" in said
    lab = lan.server("--server-name", "Lab 实验室\x1b")
    club = lan.server("--password", "secret", options=["--hostname", "club"])
    lan.server("--discovery", "false")
    elsewhere = lan.server("--port", "9000")
    lan.player(lab, "Ann")

    assert sorted(discover(lan), key=lambda server: server["name"]) == [
        {"address": lan.address_of(lab), "name": "Lab 实验室\ufffd", "clients": 1, "rooms": 1,
         "password": False, "compatible": True},
        {"address": lan.address_of(club), "name": "club", "clients": 0, "rooms": 0,
         "password": True, "compatible": True}]
    assert [server["address"] for server in discover(lan, "--port", "9000")] == [
        f"{lan.address_of(elsewhere)}:9000"]


def test_discovery_works_within_one_computer(lan):
    lan.run_tests("tests/docker/inside/nearby.py")


def test_a_computer_with_several_addresses(lan):
    lan.run_tests("tests/docker/inside/interfaces.py", options=["--cap-add", "NET_ADMIN"])
