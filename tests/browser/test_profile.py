"""A browser's key and settings last across visits, and can be taken to another browser."""
import json

from support.browser import link_to
from support.pages import has, join


def keys_of(server, name):
    return [line.split()[-1] for line in server.err.all if f'"{name}" logged in' in line]


def until_logins(server, name, count):
    server.err.wait_until(lambda: len(keys_of(server, name)) >= count, f"{count} logins")
    return keys_of(server, name)


def export(page):
    page.click("settings")
    return page.download(lambda: page.click("export"))


def is_checked(page, label):
    return next(node for node in page.accessible("checkbox") if node["name"] == label)["checked"]


def test_the_key_and_settings_last_and_move_to_another_browser(ferry, open_page):
    server = ferry.server()
    ferry.player(server, "Bob")
    first = open_page(server, "/")
    first.click("name")
    first.type("Ann")
    first.click("settings")
    first.click("reduced_motion")
    first.until_true("Object.values(localStorage).join().includes('\"reduced_motion\": true')")
    first.close()

    later = open_page(server, "/r/main", profile=first.profile)
    later.until(screen="game")
    file = export(later)
    assert is_checked(later, "Reduced motion") == "true"
    assert keys_of(server, "Ann") == keys_of(server, "Player")
    later.close()

    other = join(open_page, server, name="Guest")
    own_keys = json.loads(export(other).read_text())["keys"]
    resaved = ferry.file(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    with other.awaiting("Page.domContentEventFired"):
        other.choose_file(lambda: other.click("import"), resaved)
    other.shows("Your key and settings have been imported.")
    other.until(screen="game")
    assert len(set(until_logins(server, "Ann", 2))) == 1
    assert json.loads(export(other).read_text())["keys"] == (
        json.loads(file.read_text())["keys"] + own_keys)
    assert is_checked(other, "Reduced motion") == "true"


def test_a_bad_file_is_explained_and_changes_nothing(ferry, new_page):
    page = new_page().go(link_to(ferry.server()))
    good = json.loads(export(page).read_text())
    stored = page.evaluate("({...localStorage})")
    for content, message in [
            ({"format": 1, "kind": "crossing"}, "not a file that Ferry exported"),
            ({**good, "keys": ["ab" * 32, "abcd"]}, "keys[1]"),
            ({**good, "keys": ["ab" * 32], "settings": {"volume": 500}}, "settings.volume"),
            ({**good, "ferry_profile": 2}, "needs a newer Ferry"),
            (b" " * 600000, "larger than the limit")]:
        page.choose_file(lambda: page.click("import"), ferry.file(content))
        page.until(has(message))
    assert page.evaluate("({...localStorage})") == stored
