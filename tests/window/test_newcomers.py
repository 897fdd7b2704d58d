"""Tips, the menu, invitations and recent servers."""
from support.programs import error_output

SMALL = {"size": "800x600"}


def has_tip(report, words):
    return any(words in text for text in report["texts"])


def test_the_tip_to_cross_outlasts_a_crossing_that_is_refused(open_window):
    farmer, wolf = "figure 0", "figure 1"
    window = open_window("--scene", "wolf-goat-cabbage", **SMALL)
    window.click(wolf)
    window.until(aboard={"wolf": 1}, busy=False)
    window.click("go")
    window.shows("Nobody in the boat can row.")
    window.click(farmer)
    window.until(lambda report: has_tip(report, "ready to cross"), aboard={"farmer": 1, "wolf": 1})


def test_each_tip_stays_until_it_is_followed_and_never_returns(open_window):
    window = open_window("--scene", "priests-and-devils", **SMALL)
    window.shows("Click a figure to take it along")
    window.click("figure 3")
    window.until(lambda report: has_tip(report, "ready to cross"), aboard={"devil": 1},
                 busy=False)
    window.click("go")
    window.shows("Press F1 for help, or Esc for the menu")
    window.press("F1")
    window.saved_settings(lambda saved: sorted(saved["learned"]) == ["board", "help", "sail"])

    again = open_window("--scene", "priests-and-devils", profile=window.profile, **SMALL)
    again.until(screen="game")
    again.press("F5")
    again.click("tips")
    again.saved_settings(lambda saved: not saved["tips"])
    assert not any(has_tip(report, "take it along") for report in again.out.all)
    again.click("tips")
    again.click("close")
    again.shows("Click a figure to take it along")


def test_the_menu_pauses_a_game_that_is_played_alone(open_window):
    window = open_window("--scene", "sphere", **SMALL)
    window.until(screen="game")
    window.press("Escape")
    window.until(status="paused", focus="resume")
    window.click("settings")
    window.until(lambda report: "volume" in report["targets"], status="paused")
    window.press("Escape")
    window.until(status="playing", dialog=False)
    window.press("p")
    window.until(status="paused")
    window.press("Escape", "Escape", "Escape")
    window.until(status="paused", focus="resume")
    window.click("quit")
    assert window.wait() == 0


def test_leaving_a_round_asks_first(ferry, open_window):
    server = ferry.server()
    teacher = ferry.player(server, "Teacher", "--mode", "race", "--spectate", "--practice")
    window = open_window(server.address, "--room", "main", **SMALL)
    teacher.event("joined")
    teacher.do("start")
    teacher.event("race", phase="running")
    window.shows("1st of 1")
    window.choose_in_menu("leave")
    window.click("confirm")
    window.until(screen="rooms")


def test_an_invitation_makes_no_room(ferry, open_window):
    server = ferry.server()
    window = open_window(f"ferry://{server.address}/gone", **SMALL)
    window.shows('There is no room called "gone"')
    assert ferry.rooms(server) == []


def test_a_minimised_window_draws_nothing_and_keeps_up(ferry, open_window):
    server = ferry.server()
    bob = ferry.player(server, "Bob", "--scene", "sphere")
    window = open_window(server.address, "--room", "main", **SMALL)
    window.until(screen="game")
    window.display.run("xdotool", "search", "--name", "Ferry", "windowunmap")
    hidden = window.until(screen="minimised")
    bob.do("say", text="Still there?")
    bob.do("wait", ticks=250)
    window.display.run("xdotool", "search", "--name", "Ferry", "windowmap")
    window.until(lambda report: has_tip(report, "Still there?"), screen="game")
    assert window.out.all[window.out.all.index(hidden) + 1]["frames"] == hidden["frames"] + 1


def test_without_opengl_or_a_font_the_error_suggests_ferryctl(ferry, displays):
    no_fonts = ferry.file(b"<fontconfig/>")
    for env, cause in [({"MESA_GL_VERSION_OVERRIDE": "2.1"}, "OpenGL 3.3"),
                       ({"FONTCONFIG_FILE": str(no_fonts)}, "No font was found")]:
        said = error_output(ferry.run("ferry", env={**displays().env, **env}))
        assert cause in said and "ferryctl play" in said
