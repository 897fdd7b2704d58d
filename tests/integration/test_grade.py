"""The verdicts of `ferryctl grade`, and the files that it reads."""
import collections
import json
import random

import pytest

from support.crossings import bridge, couples, crossing
from support.grading import grade, optimal, run_grade, solve
from support.plain_grader import LANDINGS, Puzzle
from support.programs import CASES, ROOT, SOLUTION, error_output

CLASSIC = "priests-and-devils"
WIDER = ROOT / "tests/crossing-cases-wider"
MOVES = [{"to": move["to"], "load": move["load"]} for move in SOLUTION]
SENTENCES = ["Send {priest} priests and {devil} devils to the {to} bank.".format(
    to=move["to"], **move["load"]) for move in MOVES]


def crossing_files():
    paths = [*(ROOT / "scenes").glob("*.json"), *CASES.glob("*.json"), *WIDER.glob("*.json")]
    return sorted(path for path in paths if '"cast"' in path.read_text())


def as_sentences(moves):
    return "\n".join("Send {} to {}".format(
        " and ".join(f"{count} {role}" for role, count in move["load"].items()) or "nobody",
        move["to"]) for move in moves)


def mutated(rng, puzzle, moves):
    """Returns the moves with one mistake, which may turn out to be harmless."""
    moves = [{**move, "load": dict(move["load"])} for move in moves]
    at = rng.randrange(len(moves) + 1)
    state = puzzle.start
    for move in moves[:at]:
        load = [move["load"].get(role, 0) for role in puzzle.roles]
        state = puzzle.sail(state, move["to"], load)[0]
    to, load = rng.choice(puzzle.trips(state) or [("far", ())])
    other = {"to": to, "load": {role: count for role, count in zip(puzzle.roles, load) if count}}
    mistake = rng.choice(["other", "other", "detour", "detour", "stop", "drop", "count", "role",
                          "landing"] if at < len(moves) else ["other", "detour"])
    if mistake == "other":
        moves[at:at + 1] = [other]
    elif mistake == "detour":
        moves[at:at] = [other, {**other, "to": state[0]}]
    elif mistake in ("stop", "drop"):
        del moves[at:None if mistake == "stop" else at + 1]
    elif mistake == "landing":
        moves[at]["to"] = rng.choice(LANDINGS)
    else:
        role = "unicorn" if mistake == "role" else rng.choice(puzzle.roles)
        moves[at]["load"][role] = rng.randrange(3)
    return moves


def random_scene(rng):
    roles = ["ant", "bee", "cat", "doe"][:rng.randint(2, 4)]
    island = rng.random() < 0.4
    landings = LANDINGS if island else ["near", "far"]
    cast = [{"role": role, "count": rng.randint(1, 2), "rows": rng.random() < 0.8,
             "pace": rng.choice([1, 1, 3]), "weight": rng.randint(1, 2),
             "start": rng.choice(["near"] * 4 + landings),
             "goal": rng.choice(["far"] * 4 + landings + ["any"])} for role in roles]
    cast[0]["rows"] = True
    first, second = rng.sample(roles, 2)
    rule = rng.choice([{"victim": first, "outnumbered_by": second},
                       {"sum": {first: 2, second: -1}, "not": 1},
                       {"victim": first, "threat": second, "where": rng.choice(landings)}])
    return {**crossing(cast, rng.randint(2, 3), [rule], max_weight=rng.randint(3, 6),
                       goal=rng.choice(["any", "any", "near"])),
            "max_cost": rng.choice([8, 100]),
            "river": {"island": island, "direct": not island or rng.random() < 0.7,
                      "judge": rng.choice(["both", "departure"]),
                      "judge_passing": island and rng.random() < 0.5}}


def test_mutations_of_right_answers_get_the_verdict_of_a_plain_model(ferry):
    rng = random.Random(18)
    paths = [*(CASES / f"{name}.json" for name in [
        CLASSIC, "bridge-1-2-5-10", "couples-3", "heavy-family", "priests-3-crew-2",
        "priests-4-seats-2", "wolf-goat-cabbage"]), *(WIDER / f"{name}.json" for name in [
            "couples-stay-aboard", "priests-stay-aboard", "three-thieves", "torch-16", "torch-17",
            "two-boys"]), *(ferry.file(random_scene(rng)) for _ in range(30))]
    seen = collections.Counter()
    for path in paths:
        puzzle = Puzzle(json.loads(path.read_text()))
        right = json.loads(solve(ferry, path, "--json"))["moves"]
        for attempt in range(10 if right else 2):
            moves = mutated(rng, puzzle, right)
            verdict = grade(ferry, path, (json.dumps, as_sentences)[attempt % 2](moves))
            fault = verdict["fault"] or {}
            assert not fault or fault.pop("message")
            seen.update([verdict["status"], fault.get("reason"), ("optimal", verdict["optimal"]),
                         (verdict["status"], bool(verdict["astray"]))])
            if verdict["status"] == "lost":
                fault.pop("reason", None)
            assert verdict == puzzle.grade(moves), (path.read_text(), moves)
    assert set(seen) >= {
        "broken_rule", "over_max_cost", "game_over", "bad_command", "not_here", "boat_full",
        "no_route", ("optimal", True), ("won", True), ("illegal", True), ("illegal", False),
        ("unfinished", True), ("unfinished", False), ("lost", True), ("lost", False)}


@pytest.mark.parametrize("path", crossing_files(), ids=lambda path: path.stem)
def test_the_solvers_own_sentences_are_optimal(ferry, path):
    text = solve(ferry, path)
    verdict = grade(ferry, path, text)
    if text.startswith("There is no solution"):
        assert (verdict["best_cost"], verdict["astray"], verdict["cost"]) == (None, None, 0)
    else:
        assert verdict == optimal(verdict["cost"])


def test_roles_may_be_called_by_the_words_of_a_move(ferry):
    names = ["far", "island", "bank", "ferry", "boat", "2", "10", "salt and pepper", "a", "back",
             "Zoë", "羊", "step", "c#"]
    path = ferry.file(crossing([{"role": name, "count": 1 + (name in ("2", "far"))}
                                for name in names[:7]], 3))
    other = ferry.file(crossing([{"role": name} for name in names[7:]], 3))
    assert [grade(ferry, scene, solve(ferry, scene)) for scene in (path, other)] == [
        optimal(7), optimal(5)]


@pytest.mark.parametrize("names", [["#1", "#2", "//"], ["to", "the", "and"], [",", ".", "min"]])
def test_roles_may_be_called_like_remarks_or_grammar(ferry, names):
    path = ferry.file(crossing([{"role": name, "count": 2} for name in names], 5))
    assert grade(ferry, path, solve(ferry, path)) == optimal(3)


@pytest.mark.parametrize("names", [["goat", "hen", "goat and"], ["tom", "jerry", "tom and jerry"],
                                   ["hen", "goat", "goat to"]])
def test_a_name_that_holds_another_is_told_apart_from_it(ferry, names):
    cast = [{"role": name, "label": name.title()} for name in names]
    for seats, cost in (2, 3), (3, 1):
        path = ferry.file(crossing(cast, seats))
        assert grade(ferry, path, solve(ferry, path)) == optimal(cost)


def test_the_solvers_sentences_tell_apart_roles_that_share_a_label(ferry):
    path = ferry.file(crossing([{"role": "imp", "count": 2, "rows": False},
                                {"role": "oarsman", "label": "imp"}], 2))
    assert grade(ferry, path, solve(ferry, path)) == optimal(3)


def test_puzzles_too_large_for_a_room_are_graded(ferry):
    for path in WIDER / "soldiers-358.json", ferry.file(couples(32, 4)):
        answer = json.loads(solve(ferry, path, "--json"))
        assert grade(ferry, path, json.dumps(answer, indent=4)) == optimal(answer["cost"])
        first, rest = answer["moves"][0], answer["moves"]
        verdict = grade(ferry, path, json.dumps([first, {**first, "to": "near"}, *rest]))
        assert (verdict["status"], verdict["optimal"], verdict["astray"]) == ("won", False, 2)


def test_a_loss_is_explained_and_later_moves_are_ignored(ferry):
    assert grade(ferry, CLASSIC, "cross 2 priests\ncross a unicorn") == {
        "status": "lost", "cost": 1, "best_cost": 11, "optimal": False, "astray": 1,
        "fault": {"move": 1, "reason": "broken_rule", "message": (
            "On the near bank, 3 devils outnumbered 1 priest. The devils have had their supper.")}}


def test_a_game_may_be_over_at_its_start(ferry):
    won = ferry.file(crossing([{"role": "cat", "goal": "near"}], 1))
    assert grade(ferry, won, "") == grade(ferry, won, solve(ferry, won)) == optimal(0)
    assert grade(ferry, won, "cross cat")["fault"]["reason"] == "game_over"
    assert grade(ferry, CASES / "priests-2-devils-3.json", "cross 2 devils") == {
        "status": "lost", "cost": 0, "best_cost": None, "optimal": False, "fault": None,
        "astray": None}


def hop_by_hop():
    for move in MOVES:
        load = [role for role, count in move["load"].items() for _ in range(count)]
        yield from ({"do": "board", "role": role} for role in load)
        yield from ({"do": "sail"}, {"do": "wait"})
        yield from ({"do": "land", "role": role} for role in load)


def numbered(pattern, lines):
    return "\n".join(pattern.format(number, line) for number, line in enumerate(lines, 1))


LINES = list(map(json.dumps, MOVES))
SAVED = {
    "list": json.dumps(MOVES),
    "pretty answer": json.dumps({"note": "a ] and \"moves\": [", "moves": MOVES}, indent=2),
    "commands": "\n".join(map(json.dumps, SOLUTION)),
    "hops": "\n".join(map(json.dumps, hop_by_hop())),
    "trailing commas": "[ // mine\n" + ",\n".join(LINES) + ", /* ] */\n]\n",
    "lines with commas": ",\n".join(LINES),
    "fenced JSON": f"**Answer:**\n\n```json\n{json.dumps(MOVES, indent=1)}\n```\n",
    "JSON in a list": numbered("{}. `{}`", LINES),
    "sentences in JSON": json.dumps(SENTENCES),
    "Markdown": "# Homework 3\n\n---\n" + numbered("- **Step {}:** {}", SENTENCES),
    "headings": numbered("### Move {}: {}\n", SENTENCES),
    "markers apart": "## Puzzle 3\n" + numbered("**Move {}**\n{}", SENTENCES),
    "spreadsheet": "".join(f'"{line}",\r\n' for line in SENTENCES) + ",,\r\n",
    "hashes": numbered("#{} {}", SENTENCES),
    "brackets": numbered("[{}] {} # why not", SENTENCES) + "\n// the end\n# cross 2 priests",
    "Notepad": ("\ufeff" + "\r\n\r\n".join(SENTENCES)).encode(),
    "PowerShell": ("\ufeff" + json.dumps(MOVES, indent=4).replace("\n", "\r\n")).encode("utf-16le"),
    "old Mac": "\r".join(SENTENCES),
}


@pytest.mark.parametrize("form", SAVED)
def test_moves_are_read_however_they_were_saved(ferry, form):
    content = SAVED[form]
    path = ferry.file(content if isinstance(content, bytes) else content.encode())
    result = ferry.run("ferryctl", "grade", CLASSIC, path, "--json")
    assert (result.stderr, json.loads(result.stdout)) == ("", optimal(11))


def test_boarding_counts_with_the_trip_that_follows(ferry):
    verdict = grade(ferry, CLASSIC, "board 2 devils\nsail\nland devil\nboard a priest")
    assert (verdict["cost"], verdict["fault"]["move"], verdict["fault"]["reason"]) == (
        1, 2, "not_here")


@pytest.mark.parametrize("bad, error", [
    ("I give up.", 'line 3: Found "give"'),
    ("cross 1 devil, then cross 2 devils", 'line 3: Found "cross"'),
    ('{"to": "far", "load": {"devil": 1}', "begins on line 3"),
    ('{"to": "far" "load": {}}', "line 3, column 14: found"),
    ('{"to": "moon", "load": {"devil": 1}}', 'line 3: to: found "moon"'),
    ('{"to": "far", "load": {"devil": -1}}', "line 3: load.devil: found -1"),
    ('{"to": "far", "load": {"devil": 1, "Devil": 1}}', "line 3: load.Devil"),
    ('{"to": "far", "load": ["devil"]}', "line 3: load: found a list"),
    ('{"to": "far", "load": {"devil": null}}', "line 3: load.devil: found null"),
    ("## Step 2: slowly row a devil back", 'line 3: Found "slowly"'),
    ('{"to": "far"}', "line 3: load: found nothing"),
    ('{"do": "undo"}', 'line 3: do: found "undo"'),
    ('[{"load": {}}]', "line 3: found a second solution"),
    ('{"event": "state", "moves": [{"load": {}}]}', "line 3: found what a game printed"),
    ('{"moves": null}', "line 3: moves: expected a list"),
    ("cross \udcff", "line 3: found bytes that are not Unicode"),
    ("cross\0 devil", "found zero bytes"),
    pytest.param("cross " + "devil " * 2000, "line 3: A move has at most 8192 bytes", id="long"),
])
def test_an_unreadable_line_is_an_error_even_after_a_loss(ferry, bad, error):
    content = f"cross 2 priests\r\n\r\n{bad}\r\ncross devil\r\n".encode(errors="surrogateescape")
    assert error in error_output(run_grade(ferry, CLASSIC, content))


@pytest.mark.parametrize("content, error", [
    ('\n{"cost": 1,\n"moves": [\n{"load": {}},\n7]}', "line 5: found 7"),
    ("\n".join([json.dumps({"moves": MOVES})] * 2), "line 2: found a second solution"),
    (f"{json.dumps(MOVES)}\n\n{SENTENCES[0]}", "line 3: found a second solution"),
], ids=["bad item", "two answers", "a list and a sentence"])
def test_a_json_list_is_one_whole_solution(ferry, content, error):
    assert error in error_output(run_grade(ferry, CLASSIC, content))


def test_a_json_load_may_use_the_statements_labels(ferry):
    scene = ferry.file(crossing([{"role": "r1", "label": "Big cat", "count": 2},
                                 {"role": "r2", "label": "twin"}, {"role": "r3", "label": "twin"}],
                                4))
    assert grade(ferry, scene, '{"load": {"big cats": 2, "r2": 1, "r3": 1}}') == optimal(1)
    assert grade(ferry, scene, '{"load": {"twin": 1}}')["fault"]["reason"] == "bad_command"


def test_what_cannot_be_graded_is_an_error(ferry):
    assert "Only a crossing" in error_output(run_grade(ferry, "sphere", ""))
    assert "missing.txt" in error_output(ferry.run("ferryctl", "grade", CLASSIC, "missing.txt"))
    assert "16384 KiB" in error_output(run_grade(ferry, CLASSIC, "\n" * (17 << 20)))
    error = error_output(ferry.run("ferryctl", "grade", ferry.file(bridge(8)), "-",
                                   "--max-states", 10))
    assert "--max-states" in error and "(too_hard)" in error
