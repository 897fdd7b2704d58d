"""Addresses that are pasted into the window, or after its command."""


def test_an_address_with_a_slash_is_not_taken_for_a_replay(ferry, open_window):
    server = ferry.server()
    open_window(f"{server.address}/", "--room", "main", size="800x600").until(screen="game")
