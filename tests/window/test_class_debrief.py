"""The teacher's debrief in the window, and its layout."""
import pytest

from support.classes import BEST, CLASSIC, DETOUR, LOSS, ON, Teacher, add, assign, attend
from support.layout import LANGUAGES, offers, says
from support.wire_client import Link

LARGEST = "couples-and-island"
WIDE_NAME = "W" * 32
ISLAND = 2
TWO_HUSBANDS = bytes([1, 0, 1, 0, 0, 0, 0, 0])


@pytest.fixture
def server(ferry):
    yield ferry.server()
    Link.drop_all()


def link_of(server, teacher):
    return f"http://{server.address}/c/{teacher.code}"


def says_all(*texts):
    return lambda report: all(says(text)(report) for text in texts)


def paths_offered(report):
    return sorted(target for target in report["targets"] if target.startswith("path "))


def game_of(server, card, assignment=1):
    """A new connection, since one that sits idle while the window is used may time out."""
    return attend(server, card["code"]).open(assignment)


def play_the_classic(server, cards):
    """Two pupils lose at once, one takes a longer way, and one makes no mistake."""
    for card, loads in zip(cards, (LOSS, LOSS, DETOUR[:3], BEST[:2])):
        game_of(server, card).cross(loads)


def test_a_teacher_goes_from_the_commonest_mistake_to_a_pupils_replay(server, open_window):
    teacher = Teacher(server)
    cards = add(teacher, "Ann", "Bob", "Cy", "Dee", "Eve")
    window = open_window(link_of(server, teacher))
    window.click("tab debrief")
    window.until(says("Give the class a river crossing"))
    assign(attend(server, teacher.code), CLASSIC, LARGEST, "bank-shot")
    window.until(says_all("2. Four Couples", "Nobody has made a move yet"))

    # When it is opened again, it shows the latest crossing that has work.
    play_the_classic(server, cards)
    window.click("tab marks")
    window.until(lambda report: not offers("choose crossing")(report))
    window.click("tab debrief")
    report = window.until(says_all("1. Priests and Devils", "4 of 5 pupils have played"))
    assert report["texts"][report["texts"].index("No mistake"):][:10] == [
        "No mistake", "1",
        "1", "On move 1 they sent 2 priests to the far bank.", "That broke a rule.", "2",
        "2", "On move 1 they sent 1 devil to the far bank.", "That added 2 crossings.", "1"]
    window.point_at("map start")
    window.until(says("You can finish in 11 crossings. 4 pupils were here."))
    window.press("bracketright", "bracketleft")
    window.until(says("1 pupil made this move"))

    window.click("marker 1")
    report = window.until(says_all("3 devils outnumbered 1 priest", "This was better: Send "))
    assert "highlighted mistake" in report["targets"]
    assert paths_offered(report) == ["path 1", "path 2"]
    assert cards[0]["nickname"] in report["texts"] and "Ann" not in report["texts"]
    window.click("next mistake")
    window.click("path 3")
    window.until(lambda report: len(report.get("highlighted_moves", [])) == 3)

    # The choice outlasts a refresh that changes the order of the mistakes.
    attend(server, teacher.code).request("remove_pupil", pupil=cards[0]["id"])
    game_of(server, cards[3]).do("restart").cross(DETOUR[:1])
    game_of(server, cards[2]).cross(BEST[1:2])
    window.click("refresh debrief")
    report = window.until(lambda report: paths_offered(report) == ["path 3", "path 4"])
    assert len(report["highlighted_moves"]) == 4 and "marker 1" in report["targets"]
    window.click("watch replay")
    window.until(screen="replay")
    window.press("Escape")
    window.until(offers("watch replay"), screen="teacher")
    window.click("all mistakes")
    window.click("no mistake")
    window.until(says("Everyone who has played made a mistake."))

    window.click("choose crossing")
    report = window.until(offers("assignment 2"))
    assert not offers("assignment 3")(report)
    window.click("assignment 2")
    window.until(says("Nobody has made a move yet"))
    game_of(server, cards[1], 2).do("cross", to=ISLAND, load=TWO_HUSBANDS)
    window.click("refresh debrief")
    window.until(says_all("too large to draw whole", "1 of 4 pupils have played"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_layout_of_the_debrief(server, tour, language):
    teacher = Teacher(server)
    teacher.request("configure_class", real_names=ON)
    assign(teacher, CLASSIC, LARGEST)
    cards = add(teacher, WIDE_NAME, "Bob", "Cy", "Dee")
    play_the_classic(server, cards)
    visit = tour(language, link_of(server, teacher))
    window = visit.window
    visit.go(("tab debrief", "mistake 1"), ("mistake 1", "path 1"), ("path 1", "watch replay"))
    window.click("all mistakes")
    visit.go(("every pupil", "path 1"))
    window.click("choose crossing")
    window.click("assignment 2")
    visit.look("no work", "refresh debrief", lambda report: not report["cards"])
    game_of(server, cards[0], 2).do("cross", to=ISLAND, load=TWO_HUSBANDS)
    visit.go(("refresh debrief", "marker 1"))
