"""The puzzle maker in the window: making, keeping, playing and sharing a crossing."""
import json

import pytest

from support.classes import OccasionalTeacher, add, attend
from support.layout import offers, says
from support.maker import (GOAT, WOLF, add_eating_rule, canonical, make_wolf_goat_and_cabbage,
                           open_maker, press, solve_saved, start_from)
from support.programs import ROOT
from support.wire_client import Link

WOLF_GOAT_CABBAGE = ROOT / "scenes/wolf-goat-cabbage.json"


@pytest.fixture
def open_with_draft(ferry, open_window):
    """Opens a window whose profile has those bytes as its draft."""
    def start(draft=None, *arguments):
        profile = ferry.new_path("profile")
        profile.mkdir()
        (profile / "settings.json").write_text('{"name": "Ann"}')
        if draft is not None:
            (profile / "draft.json").write_bytes(draft)
        (ferry.folder / "Documents").mkdir(exist_ok=True)
        return open_window(*arguments, profile=profile, size="1280x1000")
    yield start
    Link.drop_all()


@pytest.fixture
def maker(open_with_draft):
    window = open_with_draft()
    open_maker(window)
    return window


def own_puzzle(**changes):
    return json.dumps({**json.loads(WOLF_GOAT_CABBAGE.read_text()), "id": "mine",
                       "title": "Market Trip", **changes}).encode()


def save(ferry, window):
    press(window, "share", "save")
    window.until(says("Saved as"))
    window.click("done")
    return max((ferry.folder / "Documents").iterdir(), key=lambda path: path.stat().st_mtime_ns)


def test_the_wolf_goat_and_cabbage_is_made_judged_saved_and_played(ferry, maker):
    make_wolf_goat_and_cabbage(maker)
    maker.until(says("Best: 7 crossings"))
    add_eating_rule(maker, WOLF, GOAT)
    maker.until(says("Rule 3 changes nothing."))
    maker.click("remove rule 1")
    maker.until(lambda report: not says("nothing")(report) and says("Best: 7")(report))
    answer = solve_saved(ferry, save(ferry, maker))
    assert (answer["cost"], int(answer["optimal_solutions"])) == (7, 2)
    maker.click("play")
    assert len(maker.until(screen="game", scene="my-puzzle")["figures"]) == 4
    maker.choose_in_menu("leave")
    maker.until(says("Best: 7 crossings"), screen="maker")


def test_every_key_of_the_format_can_be_set(ferry, maker):
    press(maker, "add figures", "ready sack of corn", "ready sack of corn", "done", "boat",
          "setting bridge", "more seats", "more crew", "island", "judge passing",
          "judge departure", "start island", "goal far")
    maker.fill("max weight", "90")
    maker.fill("max cost", "500")
    press(maker, "cast", "role 2")
    for field, text in ("label", "Gold"), ("plural", "Golds"), ("weight", "7"), ("pace", "3"):
        maker.fill(field, text)
    press(maker, "rows", "start island", "goal any", "shape wedge", "less size")
    maker.fill("colour", "#102030")
    maker.fill("badge", "G")
    press(maker, "feature crown", "done", "rules", "add rule", "form sum")
    maker.until(says("Give the total a limit."))
    for field, text in ("amount 2", "-800"), ("at_least", "-1600"), ("not", "5"):
        maker.fill(field, text)
    press(maker, "when 1", "where far")
    maker.fill("says", "Mind the gold.")
    maker.fill("outcome", "It is gone.")
    press(maker, "done", "add rule", "form outnumbered", "threat 2", "victim 1", "done", "story")
    maker.fill("title", "Gold Rush")
    maker.fill("description", "A long night.")
    maker.fill("time limit", "90")
    saved = json.loads(save(ferry, maker).read_text())
    assert saved["cast"][1] == {
        "role": "gold", "label": "Gold", "plural": "Golds", "count": 2, "rows": True, "weight": 7,
        "pace": 3, "start": "island", "goal": "any", "shape": "wedge", "size": 0.8,
        "colour": "#102030", "badge": "G", "features": ["crown"]}
    assert saved["boat"] == {"seats": 3, "min_crew": 2, "max_weight": 90, "start": "island",
                             "goal": "far"}
    assert saved["river"] == {"island": True, "direct": True, "judge": "departure",
                              "judge_passing": True}
    assert saved["rules"] == [
        {"sum": {"gold": -800}, "at_least": -1600, "not": 5, "when": ["farmer"], "unless": [],
         "where": ["near", "island", "boat"], "says": "Mind the gold.", "outcome": "It is gone."},
        {"victim": ["farmer"], "outnumbered_by": ["gold"], "in_boat": True, "outcome": ""}]
    assert [saved[key] for key in ("id", "title", "description", "setting", "max_cost",
                                   "time_limit")] == [
        "my-gold-rush", "Gold Rush", "A long night.", "bridge", 500, 90]


def test_keys_alone_make_a_rule_and_undo_it(maker):
    def choose(*targets):
        for target in targets:
            maker.until(offers(target))
            maker.tab_to(target)
            maker.press("Return")
    choose("add figures", "ready wolf")
    maker.press("Escape")
    choose("rules", "add rule", "threat 2", "victim 1")
    maker.until(says("The start already breaks a rule."))
    maker.press("ctrl+z")
    maker.until(says("Best: 1 crossing"))
    maker.press("ctrl+y")
    maker.until(says("No solution"))


def test_undo_brings_back_a_figure_a_name_and_a_whole_puzzle(maker):
    start_from(maker, "wolf-goat-cabbage")
    maker.click("role 3")
    maker.fill("label", "Billy")
    maker.until(says("Never leave the wolf with Billy"))
    press(maker, "done", "remove role 3")
    maker.until(says("2 rules went with it."))
    maker.click("new")
    maker.until(lambda report: not offers("role 2")(report))
    for text in "cabbage", "with Billy", "with the goat", "My puzzle":
        maker.click("undo")
        maker.until(says(text))


def test_an_opened_file_loses_nothing(ferry, maker):
    thieves = json.loads((ROOT / "scenes/thieves-and-bags.json").read_text())
    path = ferry.file({**thieves, "id": "Kept", "players": 3, "time_limit": 12.5,
                       "description": "A long story. " * 70 + "End"})
    maker.click("scenes")
    maker.fill("typed scene", f"{path}\n")
    maker.until(says(thieves["title"]), dialog=False)
    press(maker, "story", "description")
    maker.press("End", "s")
    maker.until(says("Ends"))
    expected = canonical(ferry, path)
    expected["description"] += "s"
    assert canonical(ferry, save(ferry, maker)) == expected
    maker.click("scenes")
    maker.fill("typed scene", f"{ROOT}/scenes/sphere.json\n")
    maker.until(says("not a river crossing"))


def test_a_puzzle_that_is_too_large_has_no_verdict_until_it_shrinks(open_with_draft):
    walkers = [{"role": f"walker {pace}", "pace": pace} for pace in range(1, 45)]
    window = open_with_draft(own_puzzle(cast=walkers, rules=[]))
    open_maker(window)
    report = window.until(says("Too large to solve here"))
    assert says("At most 40 figures")(report) and not says("Best")(report)
    window.click("new")
    window.until(says("Best: 1 crossing"))
    window.click("undo")
    assert not says("Best")(window.until(offers("role 2")))


def test_a_draft_survives_a_kill_while_typing_and_after_starting_again(open_window, maker):
    start_from(maker, "wolf-goat-cabbage")
    maker.click("role 2")
    maker.fill("label", "Fang")
    maker.until(says("Never leave Fang"))
    maker.kill()
    again = open_window(profile=maker.profile)
    open_maker(again)
    assert says("Best: 7 crossings")(again.until(says("Never leave Fang")))
    again.click("new")
    again.until(says("My puzzle"))
    again.kill()
    last = open_window(profile=maker.profile)
    open_maker(last)
    last.click("undo")
    last.until(says("Never leave Fang"))


def test_a_damaged_draft_is_kept_and_an_unreadable_one_is_left_alone(open_with_draft):
    damaged = own_puzzle()[:200]
    window = open_with_draft(damaged)
    open_maker(window)
    window.until(says("Your last draft is damaged"))
    press(window, "boat", "more seats")
    window.until(says("holds 3"))
    kept, = window.profile.glob("damaged-draft-*.json")
    assert kept.read_bytes() == damaged
    too_large = b" " * (2 << 20)
    (window.profile / "large").write_bytes(too_large)
    (window.profile / "large").replace(window.profile / "draft.json")
    window.until(says("Your draft is not being kept"))
    window.click("more seats")
    window.until(says("holds 4"))
    assert (window.profile / "draft.json").read_bytes() == too_large


def test_it_is_given_to_a_room_of_this_windows_own_server(open_with_draft):
    window = open_with_draft(own_puzzle())
    open_maker(window)
    press(window, "share", "give to room")
    window.until(offers("start hosting"))  # The maker has a "back" of its own.
    window.click("back")
    window.until(screen="maker")
    press(window, "share", "give to room", "start hosting")
    window.until(says("Market Trip"), screen="rooms")
    window.click("create")
    window.until(screen="game", scene="mine")


def test_the_gallery_gives_it_to_a_room_that_is_open(ferry, open_with_draft):
    server = ferry.server()
    window = open_with_draft(own_puzzle(), server.address, "--room", "den")
    window.until(screen="game")
    friend = ferry.player(server, "Bob", "--room", "den")
    window.open_gallery()
    window.click("made")
    window.until(scene="mine")
    friend.event("scene", id="mine")


def test_it_is_given_to_a_new_class(open_with_draft):
    window = open_with_draft(own_puzzle())
    open_maker(window)
    press(window, "share", "give to class", "start teaching", "create class")
    window.until(says("1. Market Trip"), screen="teacher")
    window.click("assign")
    window.until(offers("assignment 1"))


def test_a_teacher_makes_two_puzzles_for_one_lesson(ferry, open_with_draft):
    server = ferry.server()
    teacher = OccasionalTeacher(server)
    window = open_with_draft(own_puzzle(), f"http://{server.address}/c/{teacher.code}")
    press(window, "tab lessons", "new lesson", "make", "add to lesson", "make", "story")
    window.fill("title", "Second Trip")
    press(window, "add to lesson", "assign")
    window.until(offers("assignment 2"))
    assert [(row["title"], row["best_cost"]) for row in teacher.rows("assignment")] == [
        ("Market Trip", 7), ("Second Trip", 7)]
    pupil, = add(teacher, "Cy")
    attend(server, pupil["code"]).open(2)
