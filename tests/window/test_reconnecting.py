"""The window on a network that comes and goes."""


def test_the_window_says_that_it_is_reconnecting_and_then_plays_on(relay_to, ferry, open_window):
    server = ferry.server()
    relay = relay_to(server)
    window = open_window(relay.address, "--room", "main", "--practice", size="800x600")
    window.until(screen="game")
    relay.black_out()
    window.shows("Reconnecting…")
    window.click("figure 3")
    window.shows("Wait until the connection is back.")
    relay.change_source_ports()
    relay.restore()
    window.until(lambda report: "Reconnecting…" not in report["texts"], screen="game")
    window.click("figure 4")
    assert window.until(aboard={"devil": 1})["figures"].index("aboard") == 4


def test_a_killed_window_goes_back_to_its_seat_without_naming_the_room(ferry, open_window):
    server = ferry.server()
    flags = [server.address, "--profile", ferry.new_path("kept"), "--name", "Ann"]
    window = open_window(*flags, "--room", "Class 3B", "--room-password", "pw", size="800x600")
    window.until(screen="game")
    window.kill()
    texts = open_window(*flags, size="800x600").until(screen="game")["texts"]
    assert {"1 playing, 0 watching · Class 3B", "Ann", "owner"} <= set(texts)
