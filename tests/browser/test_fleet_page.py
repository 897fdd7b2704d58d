"""The page on a fleet whose nodes send it on, stop and die."""
from support.browser import HOST
from support.classic import play_classic
from support.fleet import Fleet
from support.pages import has, join
from support.wire_client import Client


def await_listed(node, newcomer):
    """Waits until the node has told its clients of the newcomer."""
    client = Client(node).secure().login("Cy", follows=True)
    client.wait_until(lambda: newcomer.address.encode() in client.seen("nodes")[-1]["rows"],
                      "the new node")
    client.drop()


def test_a_page_outlives_its_node_and_moves_to_one_that_is_newer(database, ferry, open_page):
    fleet = Fleet(ferry, database, 2)
    bob = ferry.player(fleet.nodes[0], "Bob", "--practice")
    owner = fleet.owner_of("main")
    home = fleet.other_than(owner)
    page = join(open_page, home)
    play_classic(page, 1)
    assert not any(has("Reconnecting")(report) for report in page.out.all)

    page.allow_error("WebSocket connection to .* failed")
    owner.drain()
    play_classic(page, 2, made=1)
    newer = fleet.add()
    page.hosts |= {f"{HOST}:{node.port}" for node in fleet.nodes}
    await_listed(home, newer)
    play_classic(page, 3, made=2)
    home.kill()
    page.shows("Reconnecting…")
    page.until(lambda report: not has("Reconnecting")(report))
    play_classic(page, 4, made=3)
    bob.event("state", crossings=4)
    assert page.evaluate("location.host") == f"{HOST}:{home.port}"
    assert page.out.all.count({}) == 1, "the page was loaded again"
