"""Each setting has its effect, and lasts."""
import re

import pytest
from PIL import Image, ImageChops

from support.audio import Recording
from support.programs import ROOT
from support.window import own_position
from support.window_walking import until_walkers

SMALL = {"size": "800x600"}


def test_settings_are_there_in_the_next_run(open_window):
    window = open_window(**SMALL)
    window.press("F5")
    window.fill("your name", "Zoe")
    for target in ("volume", "field_of_view", "reduced_motion", "invert_mouse", "high", "zh"):
        window.click(target)
    window.shows("设置")
    saved = window.saved_settings(lambda saved: saved["language"] == "zh_cn")
    assert {"name": "Zoe", "volume": 50, "field_of_view": 70, "reduced_motion": True,
            "invert_mouse": True, "quality": "high"}.items() <= saved.items()

    again = open_window(profile=window.profile, **SMALL)
    again.press("F5")
    assert {"Zoe", "50%", "70°", "音量"} <= set(again.until(dialog=True)["texts"])
    again.click("en")
    again.shows("Volume")


def test_the_field_of_view_is_the_cameras(ferry, open_window):
    window = open_window("--scene", ferry.arena("walker"), settings={"field_of_view": 85}, **SMALL)
    assert until_walkers(window)["camera"]["fov"] == 85


def test_a_walker_can_look_about_by_keys(ferry, open_window):
    window = open_window("--scene", ferry.arena("walker"), **SMALL)
    until_walkers(window)
    with window.holding("e", "z"):
        window.until(lambda report: report["camera"]["yaw"] > 10 and report["camera"]["pitch"] < -5)


def test_a_crossing_plays_at_the_chosen_volume(ferry, open_window):
    recording = Recording(ferry.new_path("audio"))
    window = open_window("--scene", "wolf-goat-cabbage", settings={"volume": 50},
                         env=recording.env, **SMALL)
    window.until(screen="game")
    recording.await_more()
    window.press("1")
    boarding, = recording.await_sounds("boarding")
    assert boarding.gain == pytest.approx(0.25, abs=0.02)
    window.until(busy=False)
    window.press("g")
    recording.await_sounds("loss")
    assert sorted(sound.clip for sound in recording.sounds()) == ["boarding", "loss", "rowing"]


def test_a_bounce_and_a_win_are_heard(ferry, open_window):
    recording = Recording(ferry.new_path("audio"))
    level = ferry.arena("sphere", bounds={"min": [-9, -3], "max": [3, 3]},
                        gems=[{"at": [-8, 0, 0]}])
    window = open_window("--scene", level, env=recording.env, **SMALL)
    window.until(screen="game")
    recording.await_more()
    with window.holding("d"):
        recording.await_sounds("bounce")
    with window.holding("a"):
        assert len(recording.await_sounds("win")) == 1


@pytest.mark.parametrize("is_reduced", [True, False])
def test_reduced_motion_keeps_the_river_still(ferry, open_window, is_reduced):
    window = open_window(settings={"reduced_motion": is_reduced}, draws=True, **SMALL)
    for count in (1, 2):
        window.press("F12")
        window.shows(f"-{count}.png" if count > 1 else ".png")
    first, second = (Image.open(path) for path in ferry.folder.glob("ferry-*.png"))
    assert first.size == (800, 600)
    assert (ImageChops.difference(first, second).getbbox() is None) == is_reduced


def test_a_screenshot_goes_to_the_pictures_folder_or_says_why_not(ferry, open_window):
    (ferry.folder / "Pictures").mkdir()
    window = open_window(draws=True, **SMALL)
    window.press("F12")
    window.shows(f"Saved as {ferry.folder}/Pictures/ferry-")
    # Some libraries create a missing home, which they cannot do below a file.
    homeless = open_window(env={"HOME": str(ferry.file(b"") / "home")}, **SMALL)
    homeless.press("F12")
    homeless.shows("cannot be written")


def test_rebinding_a_key_swaps_it_with_the_old_one(ferry, open_window):
    window = open_window("--scene", ferry.arena(), **SMALL)
    window.choose_in_menu("settings")
    window.click("keys")
    window.click("bind forward")
    window.press("Tab", "p")
    assert window.saved_settings(lambda saved: saved["keys"])["keys"] == {"forward": "P",
                                                                          "pause": ""}
    window.click("bind left")
    window.press("d")
    assert window.saved_settings(lambda saved: "left" in saved["keys"])["keys"]["right"] == "A"

    again = open_window("--scene", ferry.arena(), profile=window.profile, **SMALL)
    again.shows("Steer with PDSA")
    with again.holding("p", "d"):
        again.until(lambda report: "you" in report and own_position(report)[2] > 1
                    and own_position(report)[0] < -1, status="playing")
    again.press("F5")
    again.click("keys")
    again.click("usual keys")
    again.saved_settings(lambda saved: not saved["keys"])


@pytest.mark.parametrize("settings, named", [
    ({"keys": {"forwrd": "I"}}, '"forward"'), ({"keys": {"act": "Escape"}}, "keys.act"),
    ({"buttons": {"act": "Q"}}, "buttons.act"), ({"volume": 300}, "volume"),
    ({"servers": ["a"] * 6}, "servers"), ({"language": "fr"}, "language"),
    ({"keys": {"hint": "1"}}, "keys.hint"),
])
def test_a_faulty_file_is_named_and_left_alone(open_window, settings, named):
    window = open_window(settings=settings, **SMALL)
    window.err.next_with(named)
    window.shows(named)
    before = (window.profile / "settings.json").read_bytes()
    window.press("F5")
    window.click("tips")
    window.click("close")
    window.until(dialog=False)
    window.popen.terminate()
    assert window.wait() == 0 and (window.profile / "settings.json").read_bytes() == before


def test_the_scale_is_as_asked_as_far_as_the_window_has_room(open_window):
    window = open_window(size="1280x900")
    window.press("F5")
    window.click("scale 1.5")
    window.until(scale=1.5)
    window.click("scale 2")
    window.until(lambda report: any("The window is too small for all of that." in text
                                    for text in report["texts"]), scale=1.5)


def test_the_manual_has_every_key_of_the_file(open_window):
    window = open_window(**SMALL)
    window.press("F11")
    table = (ROOT / "docs/playing.md").read_text().split("## Settings")[1].split("\n## ")[0]
    documented = {key for cell in re.findall(r"^\| (`.*?`) \|", table, re.M)
                  for key in re.findall(r"`(\w+)`", cell)}
    assert set(window.saved_settings(lambda saved: saved["full_screen"])) == documented | {"format"}


def test_two_windows_keep_each_others_changes(open_window):
    first = open_window(**SMALL)
    second = open_window(profile=first.profile, **SMALL)
    first.click("join")
    first.fill("name", "Zoe")
    first.saved_settings(lambda saved: saved["name"] == "Zoe")
    second.press("F5")
    second.click("invert_mouse")
    assert first.saved_settings(lambda saved: saved["invert_mouse"])["name"] == "Zoe"


def test_a_letter_that_is_bound_can_still_be_typed(open_window):
    window = open_window(settings={"keys": {"screenshot": "Z"}}, **SMALL)
    window.click("join")
    window.fill("name", "Liza")
    window.shows("Liza")


def test_a_key_in_the_file_is_taken_from_the_action_that_had_it(ferry, open_window):
    window = open_window("--scene", ferry.arena(), settings={"keys": {"forward": "P"}}, **SMALL)
    window.until(screen="game")
    with window.holding("p"):
        window.until(lambda report: "you" in report and own_position(report)[2] > 1)


def test_a_slider_is_worked_by_keys(open_window):
    window = open_window(**SMALL)
    window.press("F5")
    window.until(dialog=True)
    window.tab_to("volume")
    window.press("Left", "Left", "Right")
    assert 90 <= window.saved_settings(lambda saved: saved["volume"] < 100)["volume"]


def test_the_scene_is_made_again_at_a_new_quality(open_window):
    window = open_window("--scene", "priests-and-devils", **SMALL)
    window.click("figure 0")
    window.until(lambda report: report.get("aboard"), busy=False)
    window.press("F5")
    window.click("high")
    window.click("close")
    window.click("figure 0")
    window.until(aboard={})
