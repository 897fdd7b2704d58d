"""A game of every kind in Chromium, by mouse, keys and touch, beside native players."""
import csv
import json

from support.classic import at_rest, play_classic
from support.layout import offers
from support.pages import board, has, join, until_path
from support.programs import SOLUTION, STEERING_TICKS, body_of
from support.races import DASH, SPRINT
from support.records import fetched, host, sprinter, win
from support.records import board as leaderboard
from support.window_walking import body, click_scene, free_cursor, look

PHONE = {"size": "390x844", "phone": True}


def test_the_classic_is_won_with_the_mouse_beside_a_window(ferry, open_page, open_window):
    server = ferry.server()
    bob = ferry.player(server, "Bob", "--practice")
    page = join(open_page, server)
    play_classic(page)
    assert bob.event("state", status="won")["crossings"] == len(SOLUTION)
    window = open_window(f"http://{server.address}/r/main?name=Cy", size="800x600")
    window.until(status="won")
    for each, other in ((window, "Ann"), (page, "Cy")):
        each.click("open people")
        each.until(lambda report: other in report["texts"])


def test_a_phone_wins_a_crossing_by_touch_alone(ferry, open_page):
    server = ferry.server()
    bob = ferry.player(server, "Bob", "--scene", ferry.file(SPRINT))
    page = open_page(server, "/r/main", **PHONE)
    page.tap("name")
    page.until(focus="name")
    page.insert_text("安")
    page.tap("connect")
    for figure in (0, 1):
        report = at_rest(page, screen="game")
        page.tap(f"figure {figure}")
        page.until(lambda report: report["figures"][figure] == "aboard")
    for left, top, right, bottom in report["cards"] + report["controls"]:
        assert 0 <= left < right <= 390 and 0 <= top < bottom <= 844
    page.tap("go")
    bob.event("state", status="won")
    assert {event["name"] for event in bob.events("did")} == {"安"}


def test_a_mover_is_predicted_and_follows_keys_a_finger_and_a_gamepad(ferry, open_page):
    server = ferry.server(tick_rate=STEERING_TICKS)
    bob = ferry.player(server, "Bob", "--scene", ferry.arena())
    page = join(open_page, server, phone=True,
                script="navigator.getGamepads = () => window.pads || []")

    def own(report):
        return next(found for found in report["bodies"] if found["name"] == report["you"])
    start = own(page.until(lambda report: "you" in report))["position"]
    with page.finger("stick") as thumb:
        thumb.move(50, 0)
        page.until(lambda report: own(report)["on_server"][0] > start[0] + 1)
    with page.holding("w"):
        report = page.until(lambda report: own(report)["on_server"][2] > start[2] + 1)
    assert own(report)["predicted"]
    page.evaluate("pads = [{index: 0, mapping: 'standard', axes: [-1, 0, 0, 0], buttons: []}]")
    report = page.until(lambda report: own(report)["on_server"][0] < start[0] - 1, gamepads=1)
    assert body_of(bob.state(), report["you"])["position"][0] < start[0] - 1
    page.evaluate("pads[0].buttons[9] = {pressed: true, value: 1}")
    page.until(has("Back to the game"))


def test_a_walker_looks_with_a_locked_pointer(ferry, open_page):
    server = ferry.server(tick_rate=STEERING_TICKS)
    bob = ferry.player(server, "Bob", "--scene", ferry.arena("walker"))
    page = join(open_page, server)
    # A browser locks the pointer only after a click.
    page.until(has("Click the scene to look around"), locked=False)
    click_scene(page)
    page.until_true("document.pointerLockElement != null")
    look(page, right=90, down=20)
    you = page.until()["you"]
    start = body(page.until(), you)
    with page.holding("w"):
        page.until(lambda report: body(report, you)[0] > start[0] + 3)
    bob.state_when(lambda state: body_of(state, you)["position"][0] > start[0] + 1)
    assert has("Click the scene")(free_cursor(page))


def test_the_other_kinds_are_played(ferry, open_page):
    server = ferry.server()
    bob = ferry.player(server, "Bob", "--scene", "parabola")
    page = join(open_page, server)
    at_rest(page)
    page.press("Up", "space")
    assert bob.event("state", shots_fired=1)["shots"][-1]["angle"] > 45

    bob.do("change_scene", scene="forces")
    page.until(scene="forces")
    page.click("push")
    bob.event("state", pushes=1)

    bob.do("change_scene", scene="transforms")
    page.until(scene="transforms")
    page.press("3", "x")
    bob.out.next(lambda event: "nodes" in event and event["nodes"][0]["scale"] == [1.25, 1, 1])

    bob.do("change_scene", scene="solar-system")
    page.until(scene="solar-system")
    page.press("f")
    page.shows("Following Sun")


def test_a_teacher_makes_a_race_watches_it_and_downloads_the_results(ferry, open_page):
    server = host(ferry)
    page = open_page(server, "/?name=Ms%20Hill")
    for target in ("join", "new room", "race", "only watch", "scenes", "typed scene"):
        page.click(target)
    page.type("sprint\n")
    page.click("create")
    until_path(page, "/r/main?spectate")
    ann, bo = (ferry.player(server, name) for name in ("Ann", "=Bo"))
    page.until(has("2 racing and 1 watching in main."))
    page.press("k")
    ann.do("wait", phase="running")
    page.until(lambda report: "copy 1" in report["targets"])
    win(ann)
    win(bo)
    page.until(has("Round 1 is over"))
    path = page.download(lambda: page.click("export"))
    rows = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert [(row["name"], row["outcome"]) for row in rows] == [("Ann", "won"), ("'=Bo", "won")]


def test_a_page_races(ferry, open_page):
    server = ferry.server()
    bob = ferry.player(server, "Bob", "--mode", "race", "--scene", ferry.file(SPRINT))
    page = join(open_page, server)
    bob.do("start")
    bob.do("wait", phase="running")
    page.until(lambda report: "go" in report["targets"], status="playing")
    board(page, 0)

    # Back would give up the round, so it asks first.
    page.evaluate("history.pushState(null, '', '/'); dispatchEvent(new PopStateEvent('popstate'))")
    page.until(has("Leave this round?"))
    until_path(page, "/r/main")
    page.press("Escape")
    page.until(dialog=False)
    board(page, 1)
    page.click("go")
    page.until(status="won")
    bob.do(DASH)
    assert bob.standings()["standings"][0]["name"] == "Ann"


def test_a_game_played_alone_is_unlisted_and_its_record_has_a_link(ferry, open_page):
    server = host(ferry)
    win(sprinter(ferry, server, "Bob"))
    page = open_page(server, "/s/sprint?name=Ann")
    board(page, 0)
    page.click("menu")
    assert not offers("invite")(page.until(offers("help")))
    page.click("close")
    assert [room["name"] for room in ferry.rooms(server)] == ["Bob"]
    board(page, 1)
    page.click("go")
    page.until(has("You are number 2."))
    first, second = leaderboard(ferry, server)
    assert (first["name"], second["name"]) == ("Bob", "Ann")

    page.choose_in_menu("records")
    page.click("record 1")
    page.until(screen="replay")
    until_path(page, f"/replay/{first['replay']}")
    page.back()
    page.until(screen="game", status="won")
    page.back(-1)
    page.until(screen="replay")
    page.reload()
    page.until(screen="replay", finding="valid")


def test_files_are_opened_and_saved(ferry, open_page):
    server = host(ferry)
    win(sprinter(ferry, server, "Bob"))
    replay = fetched(ferry, server, leaderboard(ferry, server)[0]["replay"])
    replay = replay.rename(replay.with_suffix(".ferry"))
    page = open_page(server, "/")
    page.click("scenes")
    page.choose_file(lambda: page.click("open file"), ferry.file({**SPRINT, "boat": {"seats": 0}}))
    page.until(has("boat.seats"))

    # This is how Notepad saves it.
    own = json.dumps({**SPRINT, "id": "own", "title": "Mine"}, indent=1).replace("\n", "\r\n")
    page.choose_file(lambda: page.click("open file"), ferry.file(own.encode("utf-16")))
    board(page)
    until_path(page, "/s/own")
    page.reload()
    page.until(scene="own", aboard={"priest": 1})

    picture = page.download(lambda: page.press("F10"))
    assert picture.read_bytes().startswith(b"\x89PNG")
    page.choose_in_menu("scenes")
    page.choose_file(lambda: page.click("open file"), replay)
    page.until(screen="replay", scene="sprint")
    page.until_true("location.hash == '#replay'")
    page.back()
    page.until(screen="game", scene="own")


def test_names_chat_and_titles_stay_text(ferry, open_page):
    markup = "<img src=x id=made>"
    server = ferry.server()
    bob = ferry.player(server, "<b id=made>Bob", "--room", "<i id=made>/../?#%",
                       "--scene", ferry.file({**SPRINT, "title": markup}))
    page = open_page(server, "/?name=Ann")
    page.click("join")
    page.click("play <i id=made>/../?#%")
    page.until_true("location.pathname != '/'")
    page.reload()
    page.until(screen="game")
    bob.do("say", text=markup)
    page.until_true(f"narration.textContent.includes('<b id=made>Bob: {markup}')")
    assert page.evaluate("document.title") == "<i id=made>/../?#% · Ferry"
    assert page.evaluate("document.getElementById('made')") is None

    page.press("Return")
    page.until(focus="chat")
    page.type("go north")
    page.insert_text(" 你好")
    page.press("Return")
    assert bob.event("chat", name="Ann")["text"] == "go north 你好"
    assert page.until(typing=False)["crossings"] == 0
