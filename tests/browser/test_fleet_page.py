"""The page on a fleet whose nodes send it on, stop and die."""
from support.browser import HOST
from support.classic import await_return
from support.fleet import Fleet
from support.pages import board, has, join


def test_a_page_outlives_its_node_and_moves_to_one_that_is_newer(database, ferry, open_page):
    fleet = Fleet(ferry, database, 2)
    bob = ferry.player(fleet.nodes[0], "Bob", "--practice")
    owner = fleet.owner_of("main")
    home = fleet.other_than(owner)
    page = join(open_page, home)
    board(page, 0)
    assert not any(has("Reconnecting")(report) for report in page.out.all)

    page.allow_error("WebSocket connection to .* failed")
    owner.drain()
    await_return(page, bob)
    fleet.add()
    page.hosts |= {f"{HOST}:{node.port}" for node in fleet.nodes}
    fleet.await_listed()
    home.kill()
    page.shows("Reconnecting…")
    await_return(page, bob)
    board(page, 3)
    bob.event("state", aboard={"priest": 1, "devil": 1})
    assert page.evaluate("location.host") == f"{HOST}:{home.port}"
    assert page.out.all.count({}) == 1, "the page was loaded again"
