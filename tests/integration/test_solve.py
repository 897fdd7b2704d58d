"""`ferryctl solve`: its answers, its graph, its limits and its progress."""
import json
import os
import pty
import random
import re
import subprocess
from math import factorial

import pytest

from support.crossings import bridge, couples, crossing, balanced_cast
from support.process import TIMEOUT
from support.programs import BIN, CASES, error_output

WIDER_CASES = CASES.with_name("crossing-cases-wider")
ANSWERS = {folder / f"{name}.json": answer for folder in (CASES, WIDER_CASES)
           for name, answer in json.loads((folder / "ANSWERS.json").read_text()).items()}


def solve(ferry, scene, *flags):
    result = ferry.run("ferryctl", "solve", scene, *flags)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


@pytest.mark.parametrize("path", ANSWERS, ids=lambda path: path.stem)
def test_a_shared_case_matches_in_every_field(ferry, path):
    answer = json.loads(solve(ferry, path, "--json"))
    moves = answer.pop("moves")
    assert answer == ANSWERS[path]
    pace = {entry["role"]: entry.get("pace", 1) for entry in json.loads(path.read_text())["cast"]}
    assert len(moves) == (answer["crossings"] or 0)
    assert sum(max(map(pace.get, move["load"])) for move in moves) == (answer["cost"] or 0)


def test_nine_couples_match_the_search_in_python(ferry):
    answer = json.loads(solve(ferry, ferry.file(couples(9, 4)), "--json"))
    assert (answer["cost"], answer["states"]) == (15, 3055)
    assert answer["optimal_solutions"] == "643095756828000"


@pytest.mark.parametrize("seats", range(2, 7))
def test_symmetry_changes_no_count_of_couples(ferry, seats):
    path = ferry.file(couples(9, seats))
    answers = [json.loads(solve(ferry, path, "--json", *flags)) | {"moves": None}
               for flags in (["--max-states", 100], ["--no-symmetry"])]
    assert answers[0] == answers[1] and answers[0]["states"] > 100


def test_32_couples_in_any_order_are_solved(ferry):
    scene = couples(32, 4)
    for part in scene["cast"], scene["rules"]:
        random.Random(1).shuffle(part)
    answer = json.loads(solve(ferry, ferry.file(scene), "--json"))
    # Two couples go over and one comes back. For nine couples, this formula gives 3055.
    assert (answer["cost"], answer["states"]) == (2 * 32 - 3, 6 * 2**32 - 8 - 32)


def test_counts_beyond_64_bits_are_exact(ferry):
    path = ferry.file(crossing([{"role": f"walker-{i}"} for i in range(64)], 2))
    answer = json.loads(solve(ferry, path, "--json"))
    assert answer["states"] == 2**65 - 2 - 64
    assert int(answer["optimal_solutions"]) == factorial(64) * factorial(63)**2 // 2**63
    assert f" {answer['states']} safe states" in solve(ferry, path)


def test_there_are_hints_for_a_puzzle_that_only_symmetry_can_solve(ferry):
    path = ferry.file(couples(20, 6))
    assert "too_hard" in error_output(
        ferry.run("ferryctl", "solve", path, "--no-symmetry", "--max-loads", 10**6))
    best = json.loads(solve(ferry, path, "--json"))["cost"]
    player = ferry.player(ferry.server(), "Ann", "--scene", path, "--practice")
    state = player.after("cross", load={f"{word}-{couple}": 1 for couple in (3, 7, 18)
                                        for word in ("husband", "wife")})
    for _ in range(2):
        hint = player.ask("hint")
        assert state["cost"] + hint["cost_left"] == best
        state = player.after("cross", **hint["move"])


def test_a_start_that_is_a_goal_costs_nothing(ferry):
    path = ferry.file(crossing([{"role": "cat", "goal": "any"}], 1))
    assert json.loads(solve(ferry, path, "--json")) == {
        "solvable": True, "cost": 0, "crossings": 0, "optimal_solutions": "1", "states": 1,
        "moves": []}


def test_the_solvers_moves_can_be_played_unchanged(ferry):
    path = CASES / "couples-3-island-stop.json"
    player = ferry.player(ferry.server(), "Ann", "--scene", path, "--practice")
    for move in json.loads(solve(ferry, path, "--json"))["moves"]:
        player.do("cross", **move)
    assert (player.state()["status"], player.state()["cost"]) == ("won", 18)


def test_the_answer_is_printed_in_plain_words(ferry):
    lines = solve(ferry, "priests-and-devils").splitlines()
    assert lines[0] == ("The best solution takes 11 crossings. There are 4 that are as short."
                        " 15 safe states can be reached.")
    assert len(lines) == 12 and lines[5] == "5. Send 2 priests to the far bank."
    assert "5 crossings, costing 17." in solve(ferry, CASES / "bridge-1-2-5-10.json")
    assert "No other is as good." in solve(ferry, CASES / "heavy-family.json")
    assert solve(ferry, CASES / "priests-4-seats-2.json") == (
        "There is no solution. 11 safe states can be reached.\n")
    assert "the start already breaks a rule" in solve(ferry, CASES / "priests-2-devils-3.json")


def test_a_limit_on_the_cost_is_named_when_it_rules_out_every_solution(ferry):
    assert solve(ferry, WIDER_CASES / "torch-16.json") == (
        "There is no solution that costs 16 or less. 26 safe states can be reached.\n")


def test_a_load_can_be_larger_than_a_byte(ferry):
    path = ferry.file(crossing([{"role": "ant", "count": 300}], 300))
    assert json.loads(solve(ferry, path, "--json"))["moves"] == [
        {"to": "far", "load": {"ant": 300}}]
    assert "Send 300 ants to" in solve(ferry, path)


def drawn(ferry, scene):
    """The graph as Graphviz has read it and laid it out."""
    result = subprocess.run(["dot", "-Tjson"], input=solve(ferry, scene, "--dot"), text=True,
                            capture_output=True, timeout=TIMEOUT)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


def lines_of(part):
    return [step["text"] for step in part["_ldraw_"] if step["op"] == "T"]


def test_the_graph_marks_a_best_way_from_start_to_goal(ferry):
    graph = drawn(ferry, "priests-and-devils")
    assert (len(graph["objects"]), len(graph["edges"])) == (15, 16)
    onward = {edge["tail"]: edge["head"] for edge in graph["edges"] if edge.get("penwidth")}
    way = [0]
    while way[-1] in onward:
        way.append(onward.pop(way[-1]))
    assert len(way) == 12 and not onward
    assert lines_of(graph["objects"][0]) == [
        "START", "near (boat): priest ×3, devil ×3", "far: nobody"]
    assert lines_of(graph["objects"][way[-1]])[0] == "GOAL"


def test_the_graph_has_arrows_on_trips_that_cannot_be_reversed(ferry):
    # The cat and the mouse begin together, so whoever finds them cannot go back alone.
    cast = [{"role": "vet"}, {"role": "cat", "start": "far", "goal": "near", "rows": False},
            {"role": "mouse", "start": "far", "rows": False}]
    scene = crossing(cast, 2, [{"victim": "mouse", "threat": "cat"}])
    graph = drawn(ferry, ferry.file(scene | {"river": {"judge": "departure"}}))
    arrows = [(edge["tail"], edge["dir"]) for edge in graph["edges"] if edge.get("dir")]
    assert arrows == [(0, "forward")] and len(graph["edges"]) > 1


def test_names_in_the_graph_stay_as_they_are(ferry):
    names = ['a"];b', "c\\", "\\n&lt;<é>"]
    scene = {**crossing([{"role": name} for name in names], 3), "title": '\\G "x"'}
    graph = drawn(ferry, ferry.file(scene))
    assert lines_of(graph) == [scene["title"]]
    assert lines_of(graph["objects"][0])[1] == "near (boat): " + ", ".join(names)


@pytest.mark.parametrize("name", ["priests-4-seats-2", "priests-2-devils-3"])
def test_an_unsolvable_puzzle_has_a_graph_too(ferry, name):
    graph = drawn(ferry, CASES / f"{name}.json")
    assert len(graph.get("objects", [])) == ANSWERS[CASES / f"{name}.json"]["states"]
    assert graph["label"].endswith("(no solution)")


@pytest.mark.parametrize("scene, flags, limit", [
    (bridge(21), [], "4000000 states"),
    (bridge(13), ["--dot"], "10000 states"),
    (couples(4, 3), ["--max-states", 50], "50 states"),
    (balanced_cast(), ["--max-loads", 100000], "100000 loads examined"),
    (bridge(14), ["--json", "--max-bytes", 65536], "65536 bytes"),
    (bridge(20), ["--max-bytes", 2 << 20], "2 MiB"),
])
def test_a_refusal_names_the_limit(ferry, scene, flags, limit):
    said = error_output(ferry.run("ferryctl", "solve", ferry.file(scene), *flags))
    assert f"the limit of {limit}." in said and "(too_hard)" in said


def test_a_limit_can_be_raised(ferry):
    path = ferry.file(crossing([{"role": role, "count": 72} for role in "ab"], 2))
    assert "10000 states" in error_output(ferry.run("ferryctl", "solve", path, "--dot"))
    assert "GOAL" in solve(ferry, path, "--dot", "--max-states", 11000)


@pytest.mark.parametrize("content, limit", [
    (json.dumps(bridge(2)).encode() + b" " * 2**20, "the limit of 1024 KiB"),
    (b'{"cast":' + b"[" * 100000, "at most 32 levels"),
], ids=["large", "deep"])
def test_a_file_beyond_a_limit_is_refused(ferry, content, limit):
    assert limit in error_output(ferry.run("ferryctl", "solve", ferry.file(content)))


def test_only_a_crossing_is_solved(ferry):
    assert "Only a crossing can be solved" in error_output(ferry.run("ferryctl", "solve", "sphere"))


def test_progress_is_shown_only_on_a_terminal(ferry):
    path = ferry.file(bridge(17))
    ours, theirs = pty.openpty()
    result = subprocess.run([BIN / "ferryctl", "solve", path, "--json"], env=ferry.env, text=True,
                            stdout=subprocess.PIPE, stderr=theirs, timeout=TIMEOUT)
    os.write(theirs, b"$")
    shown = b""
    while not shown.endswith(b"$"):
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert re.fullmatch(rb"(\rSearching: \d+ states, \d+ million loads, \d+ MiB *)+\r +\r\$", shown)
    assert result.stdout == solve(ferry, path, "--json")
