"""The rules card folds and lights up, and Help is about the scene that is open."""
import pytest

from support.layout import holds
from support.programs import cross

OUTNUMBER = "Never leave priests with more devils than priests."
SMALL = {"size": "800x600"}


def is_open(report):
    return "rule_rows" in report


def is_folded(report):
    return "rules" in report["targets"] and not is_open(report)


def lit_texts(report):
    return [text[4] for text in report["text_areas"]
            for light in report.get("broken_rules", []) if holds(light, text)]


def card_of(report):
    x, y = report["targets"]["rules"]
    return next(card for card in report["cards"] if holds(card, [x, y, x, y]))


def join(ferry, open_window, scene, *flags, **options):
    server = ferry.server(tick_rate=50 if "--practice" not in flags else 500)
    bob = ferry.player(server, "Bob", "--scene", scene, *flags)
    window = open_window(server.address, "--room", "main", **options)
    window.until(is_open, screen="game")
    return bob, window


def test_the_classic_opens_with_a_small_card_that_has_pictures(open_window):
    report = open_window("--scene", "priests-and-devils").until(
        lambda report: len(report.get("portraits", [])) == 2)
    assert {"Priests and Devils", OUTNUMBER, "You have 2 minutes."} <= set(report["texts"])
    left, top, right, bottom = card = card_of(report)
    assert (right - left) * (bottom - top) <= 62_000
    assert [control for control in report["controls"] if holds(card, control)] == [card]
    assert all(holds(card, picture) for picture in report["portraits"])


def test_it_folds_at_the_first_crossing_and_opens_at_a_loss(ferry, open_window):
    bob, window = join(ferry, open_window, "priests-and-devils", "--practice", **SMALL)
    bob.do("board", role="devil")
    assert is_open(window.until(lambda report: report["aboard"], busy=False))
    bob.do(cross("far", devils=2))
    assert "Priests and Devils" in window.until(is_folded)["texts"]

    bob.do(cross("near", devils=1))
    bob.do(cross("far", priests=1, devils=1))
    lost = window.until(lit_texts, status="lost")
    assert lit_texts(lost) == [OUTNUMBER] and len(lost["rule_rows"]) == 2
    bob.do("undo")
    window.until(is_folded, status="playing")

    window.click("rules")
    assert not lit_texts(window.until(is_open))
    bob.do(cross("far", devils=2))
    assert is_open(window.until(crossings=3, busy=False)), "what the player opened stays open"
    window.tab_to("rules")
    window.press("Return")
    window.until(is_folded)
    bob.do("change_scene", scene="wolf-goat-cabbage")
    window.until(is_open, scene="wolf-goat-cabbage")


@pytest.mark.parametrize("size", ["360x640", "640x360"])
def test_a_phone_keeps_the_figures_clear_and_shows_only_the_broken_rule(ferry, open_window, size):
    bob, window = join(ferry, open_window, "family-police-thief", "--practice", size=size)

    def leaves_figures_clear(report):
        figures = [at for name, at in report["targets"].items() if name.startswith("figure ")]
        return figures and not any(holds(card_of(report), at * 2) for at in figures)
    assert leaves_figures_clear(window.until(lambda report: "figure 0" in report["targets"],
                                             gliding=False))
    bob.do("cross", load={"policeman": 1})
    lost = window.until(lambda report: lit_texts(report) and "take back" in report["targets"])
    assert lit_texts(lost) == ["Never leave the thief with anyone else unless the policeman is "
                               "there."]
    assert len(lost["rule_rows"]) == 1
    window.click("rules")
    window.until(is_folded)
    window.click("rules")
    window.until(lambda report: len(report.get("rule_rows", [])) > 1)


def test_running_out_of_time_lights_the_clock(ferry, open_window):
    bob, window = join(ferry, open_window, str(ferry.scene(time_limit=1)), **SMALL)
    bob.do("board", role="devil")
    assert lit_texts(window.until(lit_texts)) == ["You have 1 second."]


@pytest.mark.parametrize("scene, key", [("soft-landing", "d"), ("over-the-wall", "space")])
def test_it_folds_at_the_first_movement_or_shot(open_window, scene, key):
    window = open_window("--scene", scene, **SMALL)
    window.until(is_open, screen="game")
    with window.holding(key):
        window.until(is_folded)


def test_help_is_about_the_open_scene_alone(open_window):
    window = open_window("--scene", "castle-siege", **SMALL)
    window.until(screen="game")
    window.press("F1")
    texts = window.until(lambda report: "all keys" in report["targets"])["texts"]
    said = " ".join(texts[texts.index("Rules") - 2:])
    for words in ["Castle Siege", "Six targets", "You start with 8 shots.", "Space launches"]:
        assert words in said
    assert not any(word in said.lower() for word in ["boat", "undo", "network", "walk"])
    window.click("all keys")
    window.shows("Choose an action")


def test_a_generated_puzzle_has_its_title_and_story_in_chinese(open_window):
    window = open_window("--scene", "x1-smy8p-b1cb0-nwtwey", settings={"language": "zh_cn"},
                         **SMALL)
    window.shows("水手与海盗")
    window.press("F1")
    window.shows("个个都盯着别人的羊。这道谜题的编号是 x1-smy8p-b1cb0-nwtwey。")
