"""A screen reader has the rules while they are folded away, and hears which one was broken."""
from support.programs import cross

RULE = "Never let devils outnumber priests."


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
