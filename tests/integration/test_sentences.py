"""Moves in plain words, which `ferryctl play` and `ferryctl grade` read alike."""
import pytest

from support.crossings import crossing
from support.grading import grade, optimal, run_grade
from support.programs import CASES, error_output

CLASSIC, FARM, ISLAND = "priests-and-devils", "wolf-goat-cabbage", "couples-and-island"
BRIDGE = CASES / "bridge-1-2-5-10.json"


def replies(ferry, scene, lines):
    """Returns what each line did or why it was refused, without the states."""
    result = ferry.play(ferry.server(), "--name", "Ann", "--scene", scene, "--practice",
                        stdin="\n".join(lines))
    heard = result.stdout.split("Type help to hear the commands.\n")[1].splitlines()
    return [line for line in heard if line.startswith(("You ", "Refused"))]


@pytest.mark.parametrize("scene, cost, text", [
    (CLASSIC, 11, """1. Send 1 priest and 1 devil to the far bank, costing 2.
        2) a priest rows back
        3、cross ２ devils。
        Step 4: One devil returns alone.
        ⑤ ferry two of the priests from the near bank to the far bank
        - **Move** a priest & a devil to the other side
        （７）ＣＲＯＳＳ　priest，priest！
        8 Then send the devil back.
        Move 9 - two devils cross the river (near bank: 1 devil)
        devil x1, far -> near
        Finally, the remaining devils go to the opposite shore."""),
    (FARM, 7, """Take the goat over
        Return empty-handed
        Step 3: take the wolf across
        return with the goat
        The farmer carries the cabbage to the other side of the river.
        Go back.
        He rows back across with the goat."""),
    (FARM, 7, """cross farmer, goat
        The farmer returns alone
        cross with the cabbage
        2) the farmer brings back the goat
        Sail the wolf to the far shore
        come back to the starting bank
        Take the goat across in the boat"""),
    (FARM, 7, """1. farmer, goat
        2) Farmer
        ③ farmer + wolf
        farmer, goat <-
        -> farmer, cabbage
        far -> near: farmer
        7. Farmer and goat →"""),
    (FARM, 7, """1 farmer takes goat
        2 farmer returns
        3 The farmer then takes the wolf
        4 farmer and goat return
        -> Take the cabbage (with the farmer)
        -> Go back
        Take the goat ->"""),
    (BRIDGE, 17, """Walker 1 and walker 2 cross the bridge with the torch (2 minutes)
        walker-1 returns, taking 1 min
        send walker 5 + walker 10 over — total time: 13
        Walker 2 walks back with the flashlight in 2 minutes.
        Both cross."""),
])
def test_a_solution_is_read_as_people_write_it(ferry, scene, cost, text):
    assert grade(ferry, scene, text) == optimal(cost)


@pytest.mark.parametrize("scene, text, reason", [
    (FARM, "cross goat", "no_rower"),
    (FARM, "Send the goat to the far bank.", "no_rower"),
    (FARM, "The goat goes across", "no_rower"),
    (FARM, '{"load": {"goat": 1}}', "no_rower"),
    (FARM, "take the goat and the wolf across", "boat_full"),
    (FARM, "bring the goat back", "no_route"),
    (FARM, "take the goat to the near bank", "no_route"),
    (FARM, "take the goat across from the far bank", "no_route"),
    (FARM, "take the goat to the island", "bad_command"),
    (FARM, "take the sack of rice across", "bad_command"),
    (FARM, "cross farmer and unicorn", "bad_command"),
    (FARM, "Send the farmer and Sally to the far bank.", "bad_command"),
    (FARM, "Farmer takes dragon across", "bad_command"),
    (FARM, "1. farmer, dragon", "bad_command"),
    (FARM, "2 farmers cross", "not_here"),
    (BRIDGE, "Send walker 1 and walker 7 to the far bank.", "bad_command"),
    (CLASSIC, "cross 4294967297 devils", "not_here"),
    (CLASSIC, "send nobody across", "boat_empty"),
    (ISLAND, "cross Anna and Bella", "no_route"),
])
def test_a_readable_move_is_never_changed_to_fit_the_rules(ferry, scene, text, reason):
    verdict = grade(ferry, scene, text)
    assert (verdict["status"], verdict["fault"]["reason"]) == ("illegal", reason)


@pytest.mark.parametrize("scene, text, choices", [
    (CLASSIC, "send devils across", "Say how many devils: 1 to 3."),
    (CLASSIC, "cross 2 devils\nreturn", 'Say who goes: "devil".'),
    (CLASSIC, "both cross", '"priest" or "devil"'),
    (CLASSIC, "He takes a devil across", '"priest" or "devil"'),
    ("one-devil-rows", "take a devil across", '"priest" or "rowing-devil"'),
    (BRIDGE, "a walker crosses", '"walker-1", "walker-2", "walker-5" or "walker-10"'),
    (ISLAND, "send Anna and Bella across", "to the island or to the far bank"),
    (ISLAND, "Anna and Bella go to the other bank\nAnna goes back",
     "to the near bank or to the island"),
    (ISLAND, "Anna, Bella ->", "to the island or to the far bank"),
    (ISLAND, "1. Anna, Bella", "to the island or to the far bank"),
    (FARM, "1. goat", 'Say who takes them: "farmer".'),
])
def test_what_is_ambiguous_is_refused_with_the_choices(ferry, scene, text, choices):
    error = error_output(run_grade(ferry, scene, text))
    assert f"line {len(text.splitlines())}: " in error and choices in error


@pytest.mark.parametrize("text", [
    "Do not take the goat across", "Never take the goat", "take the goat or the wolf",
    "Take the goat across, leaving the wolf", "take the goat across and return", "return quickly",
    "take the goat across carefully", "take it across", "The farmer sends the goat across",
    "Near bank: the wolf and the cabbage", "wolf, goat and cabbage", "take -1 goat", "take goat 2",
    "Take the goat. Take the wolf.", "take the hungry goat", "Afterwards, take the goat", "cross",
    "take the goat?", "1.5 goats cross", "Take the goat across (wolf, cabbage)",
    "The farmer and the goat cross (1G)", "take the goat (a good start)",
    "Take the goat across and back", "Take the goat across, then back",
    "Take the goat, then the wolf",
    "Farmer takes goat (wolf, cabbage)", "Farmer crosses, goat alone", "farmer -> goat",
    "Send the farmer and Will to the far bank", "Send a couple of goats", "Send 1G",
    "The plan takes seven rides", "Take the following steps", "1. Wolf, goat and cabbage",
    "1. The idea", "- farmer", "The best solution takes the goat first", "farmer far <- near"])
def test_no_word_is_skipped_that_might_change_the_meaning(ferry, text):
    assert "line 1: " in error_output(run_grade(ferry, FARM, text))


@pytest.mark.parametrize("text, error", [
    ("2 devils", 'That has no verb or direction. Begin with "send", or end with "to" and a place.'),
    ("2 devils <-", "That arrow points to the near bank, where the boat already is."),
    ("send 2 devils to", "Say where to: the near bank or the far bank."),
    ("send 2 devils from, to far", "Say where from: the near bank or the far bank."),
    ("send 2 devils to the moon", '"moon" is not a place.'),
    ("send 2 devils to the left bank", "Ferry calls the banks near and far, and the boat starts"),
    ("send 2 devils right", "Ferry calls the banks near and far"),
    ("send a devil and", "The move is cut short. Add the name of a role."),
    ("2 devils cross, 1 devil returns", "Write one move on a line"),
    ("cross the river", "Say who goes."),
    ("put a devil", 'Say "in the boat" or "ashore".'),
    ("a devil goes ashore", 'begin a line with "land"'),
    ("board a devil to the far bank", "on separate lines"),
    ("total: 11", "That is not a move."),
])
def test_an_error_says_what_is_missing(ferry, text, error):
    assert error in error_output(run_grade(ferry, CLASSIC, text))


@pytest.mark.parametrize("text, load", [
    ("2 devils ->", 2), ("2 devil cross", 2), ("2 devil crosses", 1), ("2 A devil crosses", 1)])
def test_a_number_that_begins_a_line_is_a_count_only_if_the_grammar_allows(ferry, text, load):
    assert grade(ferry, CLASSIC, text) == grade(ferry, CLASSIC, f"cross {load} devils")


def test_from_the_island_an_arrow_gives_the_way(ferry):
    there = "Anna and Bella go to the island\n"
    for arrow, bank in ("->", "far"), ("<-", "near"):
        assert (grade(ferry, ISLAND, f"{there}Anna {arrow}\nSend Anna from {bank} to the island")
                ["cost"] == 3)


def test_quotes_in_a_name_are_escaped_and_read_back(ferry):
    scene = ferry.file(crossing([{"role": 'a" and "b'}, {"role": "a"}, {"role": "b, c\\"}], 3))
    load = r'"a\" and \"b", "a" and "b, c\\"'
    assert load in ferry.run("ferryctl", "describe", scene).stdout
    assert grade(ferry, scene, f"Send {load} to the far bank.") == optimal(1)


def test_a_role_is_known_by_its_name_its_label_or_part_of_that(ferry):
    scene = ferry.file(crossing([{"role": "corn", "label": "big sack of maize", "count": 2},
                                 {"role": "a1", "label": "twin"}, {"role": "a2", "label": "twin"},
                                 {"role": "to and fro"}], 5))
    for sacks in "2 big sacks of maize", "both sacks", "2 corn", "corn, the maize":
        assert grade(ferry, scene, f'Send A1, a2, "to and fro" and {sacks} over.') == optimal(1)
    assert 'Say "a1" or "a2".' in error_output(run_grade(ferry, scene, "cross a twin"))


def test_several_figures_board_and_land_together_or_not_at_all(ferry):
    aboard, ashore = "You put a devil in the boat.", "You put a devil ashore."
    assert replies(ferry, CLASSIC, [
        "board 3 devils", "board devils", "board 2 devils", "go", "land a devil and a priest",
        "land 2 devils", "Put a devil in the boat.", "go back", "land everyone"]) == [
        "Refused: The boat has room for only 2.", "Refused: Say how many devils: 1 to 3.",
        aboard, aboard, "You sent the boat to the far bank.",
        "Refused: There are not enough priests in the boat.", ashore, ashore, aboard,
        "You sent the boat to the near bank.", ashore]


def test_a_spectator_is_refused_only_once_for_a_line(ferry):
    heard = replies(ferry, CLASSIC, ["watch", "board 2 devils", "play"])
    assert [line.startswith("Refused") for line in heard] == [False, True, False]


def test_a_game_takes_the_same_sentences(ferry):
    heard = replies(ferry, FARM, [
        "Step 1: take the goat across", "go back", "Next, return alone.", "bring the wolf back",
        "take the wolf from the far bank", "tkae the wolf", "3、Ferry the wolf over。", "Undo。"])
    assert heard[:5] == [
        "You sent the farmer and the goat to the far bank.",
        'Refused: Say "return alone", or "sail" to take all who are in the boat.',
        "You sent the farmer to the near bank.", "Refused: The boat is already at the near bank.",
        "Refused: That is from the far bank, but the boat is at the near bank."]
    assert heard[5].startswith('Refused: There is no command "tkae".')
    assert heard[6] == "You sent the farmer and the wolf to the far bank."
    assert len(heard) == 8 and not heard[7].startswith("Refused")
