"""Leaderboards, your best result, and the marks on solved scenes."""
from support.races import DASH, SPRINT
from support.records import DETOUR, checked_board, host, serve, sprinter, win


def has(text):
    return lambda report: any(text in line for line in report["texts"])


def test_a_win_says_where_it_ranked_and_a_record_plays_its_replay(ferry, open_window):
    server = host(ferry)
    win(sprinter(ferry, server, "Bob"))
    window = open_window(server.address, "--room", "Ann", "--scene", "sprint", "--name", "Ann")
    window.until(screen="game")
    mate = ferry.player(server, "Cat", "--room", "Ann")
    window.choose_in_menu("scenes")
    assert not window.until(has("All puzzles")).get("stars")
    window.press("Escape")
    window.until(dialog=False)
    window.click("figure 0")
    mate.event("state", aboard={"priest": 1})
    mate.do("wait")
    mate.do(DASH)
    window.until(has("You are number 2."))

    window.choose_in_menu("records")
    texts = window.until(has("Your best: 1 crossing. You are number 2."))["texts"]
    assert [text for text in texts if text in ("Ann", "Bob", "Cat")][-3:] == ["Bob", "Ann", "Cat"]
    assert sum(text.endswith("bot, team of 2") for text in texts) == 2
    window.click("record 1")
    window.until(screen="replay", scene="sprint")
    window.press("Escape")
    window.until(has("Your best"), screen="game")
    window.press("Right")
    window.until(has("There are no records yet"))
    window.click("close")
    window.choose_in_menu("scenes")
    window.until(stars={"sprint": 3})


def test_earlier_records_can_be_read_and_watched(ferry, open_window):
    server = host(ferry)
    win(sprinter(ferry, server, "Bob"))
    win(sprinter(ferry, server, "Cat"), *DETOUR)
    serve(ferry, server, SPRINT | {"boat": {"seats": 2, "min_crew": 2}})
    assert len(checked_board(ferry, server)) == 1
    window = open_window(server.address, "--room", "Ann", "--scene", "sprint", "--name", "Ann")
    window.until(screen="game")
    window.press("F8")
    assert "Cat" not in window.until(lambda report: "Bob" in report["texts"])["texts"]
    window.click("earlier records")
    texts = window.until(has("rules changed (1 of 1)"))["texts"]
    assert "Cat" in texts and "Bob" not in texts
    window.click("record 1")
    window.until(screen="replay", scene="sprint")
    window.press("Escape")
    window.until(has("Current records"), screen="game")
    window.click("earlier records")
    window.until(lambda report: "Bob" in report["texts"])


def test_the_start_screen_remembers_solo_play(ferry, open_window):
    profile = ferry.folder / "own"
    shots = [(11.5, 64), (16.5, 72), (15.7, 39.5)]
    lines = "".join(f'{{"do":"launch","speed":{speed},"angle":{angle}}}\n{{"do":"wait"}}\n'
                    for speed, angle in shots)
    played = ferry.run("ferryctl", "play", "--local", "--json", "--name", "Solo", "--profile",
                       profile, "--scene", "over-the-wall", stdin=lines,
                       env={"FERRY_TICK_RATE": "1000"})
    assert '"verdict":"ranked"' in played.stdout
    window = open_window(profile=profile, size="800x600")
    window.until(has("1 puzzle solved"))
    window.click("records")
    assert "Solo" in window.until(has("You are number 1."))["texts"]
    window.click("play it")
    window.until(screen="game", scene="over-the-wall")
    window.choose_in_menu("leave")
    window.until(has("1 puzzle solved"), screen="start")
