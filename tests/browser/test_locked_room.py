"""A page waits at a locked room, answers a knock as its owner, and closes it as the host."""
from support.admin import ManagedServer, exit_message
from support.pages import has
from support.profiles import Profile
from support.programs import error_output


def test_a_page_knocks_admits_and_closes_the_room(ferry, open_page):
    server = ManagedServer(ferry)
    ann, cys = ferry.player(server, "Ann"), Profile(ferry)
    ann.do("lock")
    page = open_page(server, "/r/main?name=Bob", size="390x844", phone=True)
    page.shows("Its owner knows that you are here.")
    ann.do("admit", name="Bob")
    page.until(screen="game")
    ann.event("joined", name="Bob")
    ann.do("hand_over", name="Bob")
    assert "(room_locked)" in error_output(cys.play(server, "Cy"))
    page.tap("admit")
    page.until(lambda report: "admit" not in report["targets"])
    assert cys.play(server, "Cy").returncode == 0

    server.admin("add-host", "Bob")
    for target in "menu", "close room", "confirm":
        page.tap(target)
    assert "(room_closed)" in exit_message(ann)
    page.until(has("The room was closed."), screen="rooms")
