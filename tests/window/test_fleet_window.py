"""The window on a fleet whose nodes send it on, stop and die."""
from support.classic import await_return, play_classic


def has_shown(window, text):
    return any(text in line for report in window.out.all for line in report.get("texts", []))


def test_the_window_follows_its_room_and_invites_to_the_address_it_was_given(fleet, ferry,
                                                                             open_window):
    bob = ferry.player(fleet.await_listed().nodes[0], "Bob", "--practice")
    owner = fleet.owner_of("main")
    given = fleet.other_than(owner)
    window = open_window(given.address, "--room", "main", "--name", "Ann", size="800x600")
    play_classic(window, 1)
    assert not has_shown(window, "Reconnecting")

    owner.drain()
    await_return(window, bob)
    play_classic(window, 2, made=1)
    fleet.owner_of("main").kill()
    window.shows("Reconnecting…")
    await_return(window, bob)
    play_classic(window, 3, made=2)
    bob.event("state", crossings=3)
    window.choose_in_menu("invite")
    window.shows(given.address)
