"""The page as a screen reader has it. These tests read nothing but the accessibility tree."""
import time

from support.browser import link_to
from support.process import TIMEOUT
from support.programs import SOLUTION


def until_nodes(page, role, wanted, count=1):
    deadline = time.monotonic() + TIMEOUT
    while len(found := [node for node in page.accessible(role) if wanted(node)]) < count:
        assert time.monotonic() < deadline, [node["name"] for node in page.accessible(role)]
        page.evaluate("new Promise(requestAnimationFrame)")
    return found


def find(page, role, *words):
    return until_nodes(page, role, lambda node: all(word in node["name"] for word in words))[0]


def narration(page):
    nodes = page.accessible()
    start = next(index for index, node in enumerate(nodes) if node.get("live") == "polite")
    return [node["name"] for node in nodes[start:] if node["role"] == "StaticText"]


def until_said(page, words):
    until_nodes(page, "log", lambda _: any(words in line for line in narration(page)))


def press(page, node):
    """Clicks with no pointer, as a screen reader does."""
    element = page.command("DOM.resolveNode", backendNodeId=node["element"])["object"]
    page.command("Runtime.callFunctionOn", objectId=element["objectId"],
                 functionDeclaration="function () { this.click(); }")


def test_the_classic_is_won_from_the_tree_alone(ferry, new_page):
    page = new_page().go(f"http://ferry.test:{ferry.server().port}/")
    press(page, find(page, "button", "Join"))
    page.command("DOM.focus", backendNodeId=find(page, "textbox", "Your name")["element"])
    page.insert_text("Ann")
    press(page, find(page, "button", "New room"))
    press(page, find(page, "checkbox", "Practice"))
    until_nodes(page, "checkbox", lambda node: "Practice" in node["name"]
                and node["checked"] == "true")
    page.activate(find(page, "button", "Make the room"))
    find(page, "StaticText", "Never leave priests with more devils than priests")
    until_said(page, "Near bank: 3 priests and 3 devils")

    aboard = {"priest": 0, "devil": 0}
    for turn, move in enumerate(SOLUTION, 1):
        for change, deed in ((-1, "step ashore"), (1, "· board")):
            for role, wanted in move["load"].items():
                while (wanted - aboard[role]) * change > 0:
                    figure = find(page, "button", role, deed)
                    (press if turn % 2 else type(page).activate)(page, figure)
                    until_nodes(page, "button", lambda node: node["element"] == figure["element"]
                                and deed not in node["name"])
                    aboard[role] += change
        press(page, find(page, "button", "Go"))
        until_said(page, "Solved!" if turn == len(SOLUTION) else f" {turn} crossing")


def test_tab_goes_from_the_figures_to_the_chat_and_stays_in_a_dialog(ferry, new_page):
    server = ferry.server(tick_rate=50)
    bob = ferry.player(server, "Bob", "--scene", "wolf-goat-cabbage")
    page = new_page().go(link_to(server, "/r/main?name=Ann"))
    find(page, "button", "wolf")
    controls = [node for node in page.accessible() if node["role"] in ("button", "textbox")]
    visited = []
    for _ in controls:
        page.press("Tab")
        visited += [node["name"] for node in page.accessible()[1:] if node.get("focused")]
    assert visited == [node["name"] for node in controls]
    assert all("board" in name for name in visited[:4])
    assert visited[4:7] == ["Undo", "Go", "Hint"]
    assert {"Hide the rules", "Menu", "Chat"} <= set(visited[7:])
    assert all(any(map(str.isalpha, name)) for name in visited)

    press(page, find(page, "button", "Chat"))
    find(page, "textbox", "Chat")
    bob.do("say", text="Hello")
    bob.do("say", text="Ready?")
    until_said(page, "Bob: Ready?")
    assert [node["name"] for node in page.accessible("StaticText") if "Bob: " in node["name"]] == [
        "Bob: Hello", "Bob: Ready?"] * 2
    press(page, find(page, "button", "Close"))
    press(page, find(page, "button", "Go"))
    until_said(page, "cannot cross with nobody in it")

    press(page, find(page, "button", "Menu"))
    press(page, find(page, "button", "Settings"))
    until_said(page, "Settings")
    assert not [node for node in page.accessible("button") if "wolf" in node["name"]]
    page.command("DOM.focus", backendNodeId=find(page, "slider", "Volume")["element"])
    page.press("Left")
    until_nodes(page, "slider", lambda node: (node["name"], node["value"]) == ("Volume", 95))
