"""The rules and Help in a browser, for a screen reader and for a finger."""
from support.layout import offers
from support.programs import cross

RULE = "Never leave priests with more devils than priests."


def test_the_rules_stay_in_the_tree_and_the_broken_one_is_announced(ferry, open_page):
    server = ferry.server()
    bob = ferry.player(server, "Bob", "--practice")
    page = open_page(server, "/r/main?name=Ann")
    page.until(lambda report: "rule_rows" in report)
    bob.do(cross("far", devils=2))
    page.until(lambda report: "rule_rows" not in report)
    page.until_true("document.body.innerHTML.includes('Show the rules')")
    assert [node["name"] for node in page.accessible("StaticText")].count(RULE) == 1

    bob.do(cross("near", devils=1))
    bob.do(cross("far", priests=1, devils=1))
    page.until_true("[...document.querySelectorAll('[role=log]')].some("
                    f"log => log.textContent.includes('This rule was broken: {RULE}'))")


def test_a_finger_scrolls_and_folds_the_card_and_help_speaks_of_taps(ferry, open_page):
    server = ferry.server()
    ferry.player(server, "Bob", "--scene", "family-police-thief")
    page = open_page(server, "/r/main?name=Ann", phone=True, size="360x640")

    def shows_last_rule(report):
        """Both its lines are in sight."""
        return any("the thief with anyone" in text and bottom - top > 30
                   for _, top, _, bottom, text in report["text_areas"])
    assert not shows_last_rule(page.until(lambda report: "rule_rows" in report))
    page.swipe("rules", 0, -120)
    page.until(shows_last_rule)
    page.tap("rules")
    page.until(lambda report: "rule_rows" not in report)

    page.choose_in_menu("help")
    report = page.until(lambda report: "How to play" in report["texts"])
    assert report["texts"][report["texts"].index("How to play") + 1].startswith("Tap a figure")
    assert not offers("all keys")(report)
