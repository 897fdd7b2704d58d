"""Steps that the tests of the web client share."""
from support.classic import at_rest


def has(text):
    return lambda report: any(text in line for line in report.get("texts", []))


def path_of(page):
    """The page's address after the host, without the parameter that asks for reports."""
    return page.evaluate("location.pathname + location.search.replace(/[?&]report$/, '')")


def until_path(page, path):
    page.until_true(f"location.pathname + location.search.replace(/[?&]report$/, '') == {path!r}")


def join(open_page, server, name="Ann", room="main", **options):
    """Follows a room's link, and returns the page once the game is shown."""
    page = open_page(server, f"/r/{room}?name={name}", **options)
    page.until(screen="game")
    return page


def board(page, figure=0):
    at_rest(page, screen="game")
    page.click(f"figure {figure}")
    return page.until(lambda report: report["figures"][figure] == "aboard")


def players(player):
    """Who a ferryctl player sees in its room, each with whether they are away."""
    return {member["name"]: member["away"] for member in player.who()["people"]}
