"""Hosting for friends where only the host may make rooms."""
from support.programs import error_output


def test_whoever_hosts_for_friends_is_the_host(open_window):
    host = open_window(env={"FERRY_NEW_ROOMS": "host"}, size="800x600")
    host.click("host")
    host.click("start hosting")
    assert host.until(screen="game")["status"] == "playing"
