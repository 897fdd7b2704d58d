"""A phone takes part in a race, and points, by touch alone."""
from support.classic import at_rest
from support.races import DASH, SPRINT, racers, start

PHONE = {"phone": True, "size": "360x640"}


def showing(page, *texts):
    return page.until(lambda report: set(texts) <= set(report["texts"]))


def test_a_phone_races_to_the_podium_and_points_for_its_team(ferry, open_page, page_tour):
    server = ferry.server()
    mate, rival = racers(ferry, server, ["Mate", "Rival"], "--scene", ferry.file(SPRINT))
    page = open_page(server, "/r/main?name=Ann", **PHONE)
    showing(page, "Line-up for round 1", "Waiting for Mate to start the race.")
    mate.catch_up()
    for name in "Mate", "Ann":
        mate.do("team", name=name, team=1)
    start(mate, rival)
    at_rest(page, status="playing")
    page_tour(page, "en", ["360x640"]).look("racing", "go")

    page.tap("point")
    showing(page, "Tap what you want to show.")
    page.tap("figure 1")
    assert mate.event("marker")["message"] == "Ann points at the devil."
    with page.finger("figure 0"):
        assert mate.event("marker")["message"] == "Ann points at the priest."
    page.until(lambda report: "marker Ann" in report["targets"])

    mate.do("point", subject="boat")
    page.until(lambda report: "marker Mate" in report["targets"])
    assert any(node["name"] == "Mate points at the boat." for node in page.accessible())

    rival.do(DASH)
    showing(page, "2nd of 2")
    page.tap("standings")
    showing(page, "1 of 2 racing", "Rival", "Team 1")
    page.tap("standings")
    showing(page, "2nd of 2")
    assert at_rest(page)["aboard"] == {} and not rival.events("marker")
    for figure in 0, 1:
        at_rest(page)
        page.tap(f"figure {figure}")
        page.until(lambda report: report["figures"][figure] == "aboard")
    at_rest(page)
    page.tap("go")
    showing(page, "Round 1 is over", "Your team came 2nd.", "1st", "2nd", "1 crossing")


def test_a_phone_watches_a_race_and_points_with_a_tap(ferry, open_page):
    server = ferry.server()
    ann, bob = racers(ferry, server, ["Ann", "Bob"], "--scene", ferry.file(SPRINT))
    sue = ferry.player(server, "Sue", "--spectate")
    start(ann, bob, sue)
    page = open_page(server, "/r/main?spectate&name=Sam", **PHONE)
    page.until(lambda report: len(report.get("portraits", [])) == 4)
    page.tap("copy 1")
    showing(page, "Bob · 0%")
    at_rest(page)
    page.tap("figure 1")
    assert sue.event("marker", game=1)["message"] == "Sam points at the devil."
    page.tap("boards")
    showing(page, "2 of 2 racing", "Tap a racer to watch.")
