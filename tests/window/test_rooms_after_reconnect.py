"""Once the window stops saying "Reconnecting…", its list of rooms is not the one from before."""
import pytest


@pytest.mark.parametrize("keeps_connection", [False, True],
                         ids=["new connection", "old connection"])
def test_the_list_has_a_room_that_was_made_during_the_cut(relay_to, ferry, open_window,
                                                          keeps_connection):
    server = ferry.server()
    relay = relay_to(server)
    window = open_window(relay.address, size="800x600")
    window.shows("Nobody is playing yet.")
    relay.black_out()
    window.shows("Reconnecting…")
    ferry.player(server, "Ann", "--room", "Class 3B")
    if not keeps_connection:
        relay.change_source_ports()
    relay.restore()
    assert "Class 3B" in window.shows(f"On {relay.address}")["texts"]
