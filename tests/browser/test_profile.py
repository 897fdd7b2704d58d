"""A browser's key, settings and stars last across visits, and can be taken to another browser."""
import json

from support.browser import link_to
from support.layout import offers
from support.pages import board, has, join
from support.progress import (FIRST, gallery_stars, solve_by_clicks, solve_with, solved_list,
                              until_rated)


def keys_of(server, name):
    return [line.split()[-1] for line in server.err.all if f'"{name}" logged in' in line]


def until_logins(server, name, count):
    server.err.wait_until(lambda: len(keys_of(server, name)) >= count, f"{count} logins")
    return keys_of(server, name)


def export(page):
    report = page.until(lambda report: {"settings", "menu"} & set(report["targets"]))
    (page.click if "settings" in report["targets"] else page.choose_in_menu)("settings")
    return page.download(lambda: page.click("export"))


def is_checked(page, label):
    return next(node for node in page.accessible("checkbox") if node["name"] == label)["checked"]


def test_the_key_and_settings_last_and_move_to_another_browser(ferry, open_page):
    server = ferry.server()
    ferry.player(server, "Bob")
    first = open_page(server, "/")
    first.click("join")
    first.fill("name", "Ann")
    first.click("back")
    first.click("settings")
    first.click("reduced_motion")
    first.until_true("Object.values(localStorage).join().includes('\"reduced_motion\": true')")
    first.close()

    later = open_page(server, "/r/main", profile=first.profile)
    later.until(screen="game")
    file = export(later)
    assert is_checked(later, "Less movement") == "true"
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
    assert is_checked(other, "Less movement") == "true"


def test_a_bad_file_is_explained_and_changes_nothing(ferry, new_page):
    page = new_page().go(link_to(ferry.server()))
    good = json.loads(export(page).read_text())
    stored = page.evaluate("({...localStorage})")
    for content, message in [
            ({"format": 1, "kind": "crossing"}, "not a file that Ferry exported"),
            ({**good, "keys": ["ab" * 32, "abcd"]}, "keys[1]"),
            ({**good, "keys": ["ab" * 32], "settings": {"volume": 500}}, "settings.volume"),
            ({**good, "solved": solved_list({FIRST: 3, "doorstep": 9})}, "solved[1].stars"),
            ({**good, "ferry_profile": 2}, "needs a newer Ferry"),
            (b" " * 600000, "larger than the limit")]:
        page.choose_file(lambda: page.click("import"), ferry.file(content))
        page.until(has(message))
    assert page.evaluate("({...localStorage})") == stored


def test_a_newcomer_needs_no_name_and_continues_where_they_left_off(ferry, open_page):
    server = ferry.server()
    page = open_page(server, "/")
    page.click("play here")
    solve_by_clicks(ferry, page, FIRST)
    assert not any("name" in report.get("targets", {}) for report in page.out.all)
    page.choose_scene("market-day")
    page.until(scene="market-day")
    aboard = board(page)["aboard"]
    page.until_true("Object.values(localStorage).join().includes('Market Day')")
    page.close()

    later = open_page(server, "/", profile=page.profile)
    assert {"Continue", "Market Day"} <= set(later.until(has("1 puzzle solved"))["texts"])
    assert "Wolf, Goat and Cabbage, Easy, 3 of 3 stars" in gallery_labels(later)
    later.click("play here")
    later.until(scene="market-day", aboard=aboard, dialog=False)


def gallery_labels(page):
    page.open_gallery()
    page.until(offers(f"scene {FIRST}"))
    labels = [node["name"] for node in page.accessible("button")]
    page.click("close")
    return labels


def test_stars_go_to_another_server_in_an_export_and_are_merged(ferry, open_page):
    pages = []
    for scene in FIRST, "market-day":
        server = ferry.server()
        mate = ferry.player(server, "Bob", "--scene", scene)
        pages.append(join(open_page, server))
        solve_with(ferry, mate, pages[-1], scene)
        until_rated(pages[-1])
    exported = json.loads(export(pages[0]).read_text())
    assert (exported["ferry_profile"], exported["solved"]) == (1, solved_list({FIRST: 3}))
    exported["solved"] += solved_list({"market-day": 1})
    exported["settings"]["name"] = "Ann"

    page = pages[1]
    page.choose_in_menu("settings")
    with page.awaiting("Page.domContentEventFired"):
        page.choose_file(lambda: page.click("import"), ferry.file(exported))
    page.shows("have been imported.")
    page.until(screen="game")
    assert gallery_stars(page) == {FIRST: 3, "market-day": 3}
