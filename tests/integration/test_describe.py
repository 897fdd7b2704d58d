"""`ferryctl describe`: a reader who has only the statement can solve the puzzle."""
import json
import random

import pytest

from support.programs import ROOT
from support.statements import rebuild

LANDINGS = ["near", "island", "far"]
LABELS = ["goat", "goat", "Anna", "cat", "cat and dog", "r0", "2nd cook", "far cousin", "Yes, Sir"]


def output(ferry, *arguments, stdin=""):
    result = ferry.run("ferryctl", *arguments, stdin=stdin)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def sometimes(chance, odds, **keys):
    return {key: value for key, value in keys.items() if chance.random() < odds}


def random_rule(chance, roles, places):
    first, second, *others = chance.sample(roles, len(roles))
    parts = [[first], [second], [], []]
    for role in others:
        chance.choice(parts).append(role)
    victims, threats, guards, _ = parts
    bounds = {"at_most": chance.randint(0, 5), "at_least": chance.randint(-4, 1),
              "not": chance.randint(-2, 4)}
    rule = chance.choice([
        {"victim": victims, "threat": threats, "unless": guards},
        {"victim": victims, "outnumbered_by": threats},
        {"sum": {role: chance.randint(-2, 3) for role in victims + threats}, "unless": guards,
         **dict(chance.sample(sorted(bounds.items()), chance.randint(1, 3))),
         **sometimes(chance, 0.5, when=threats)}])
    where = chance.sample(places, chance.randint(1, len(places)))
    return {**rule, **chance.choice([{}, {"in_boat": False}, {"where": where}]),
            **sometimes(chance, 0.3, says="Be careful.")}


def random_puzzle(chance):
    """The cast is in the order of its starts, as a statement lists it."""
    island = chance.random() < 0.4
    landings = [landing for landing in LANDINGS if island or landing != "island"]
    starts = sorted(chance.choices(["near", "near", *landings], k=chance.randint(2, 4)),
                    key=LANDINGS.index)
    cast = [{"role": f"r{number}", "start": start, "label": chance.choice(LABELS),
             **sometimes(chance, 0.25, count=chance.randint(2, 3), rows=False,
                         weight=chance.randint(0, 3), pace=chance.randint(2, 5),
                         goal=chance.choice([*landings, "any"]))}
            for number, start in enumerate(starts)]
    for role in cast:
        role["plural"] = role["label"] + "s"
    roles = [role["role"] for role in cast]
    return {
        "format": 1, "kind": "crossing", "id": "random", "cast": cast,
        "boat": {"seats": chance.randint(2, 4),
                 **sometimes(chance, 0.2, min_crew=2, max_weight=chance.randint(2, 6),
                             start=chance.choice(landings), goal=chance.choice(landings))},
        "river": {"island": island,
                  **sometimes(chance, 0.4, direct=False, judge="departure", judge_passing=True)},
        "rules": [random_rule(chance, roles, [*landings, "boat"])
                  for _ in range(chance.randint(0, 2))],
        **sometimes(chance, 0.25, max_cost=chance.randint(3, 20), setting="bridge")}


def keys_of_play(ferry, file):
    """Returns the canonical form, without the names, the looks and the keys that have no effect."""
    shown = output(ferry, "show", ferry.file(file)).replace('"role-', '"r')
    puzzle = json.loads(shown)
    keys = {"count", "rows", "pace", "start", "goal"}
    if puzzle["boat"].get("max_weight"):
        keys.add("weight")
    return {"cast": [{key: role.get(key) for key in keys} for role in puzzle["cast"]],
            "rules": [{**rule, "says": ""} for rule in puzzle["rules"]],
            "river": puzzle["river"] if puzzle["rules"] else
            [puzzle["river"]["island"], puzzle["river"]["direct"]],
            "boat": puzzle["boat"], "max_cost": puzzle.get("max_cost")}


@pytest.mark.parametrize("seed", range(4))
def test_every_key_that_bears_on_play_can_be_read_back(ferry, seed):
    chance = random.Random(seed)
    for _ in range(50):
        puzzle = random_puzzle(chance)
        statement = output(ferry, "describe", ferry.file(puzzle))
        assert keys_of_play(ferry, rebuild(statement)[0]) == keys_of_play(ferry, puzzle), statement


def test_a_solution_from_the_statement_alone_is_graded_as_best(ferry):
    chance = random.Random(4)
    solved = 0
    while solved < 60:
        path = ferry.file(random_puzzle(chance))
        rebuilt, names = rebuild(output(ferry, "describe", path))
        answer = json.loads(output(ferry, "solve", ferry.file(rebuilt), "--json"))
        if not answer["moves"]:
            continue
        solved += 1
        several = {role["role"] for role in rebuilt["cast"] if role["count"] > 1}
        lines = ""
        for move in answer["moves"]:
            crew = " and ".join(f"{count} {names[role]}" if role in several else names[role]
                                for role, count in move["load"].items())
            landing = "island" if move["to"] == "island" else f"{move['to']} bank"
            lines += f"Send {crew} to the {landing}.\n"
        verdict = json.loads(output(ferry, "grade", path, "-", stdin=lines))
        assert (verdict["status"], verdict["optimal"]) == ("won", True), lines
        assert verdict["cost"] == answer["cost"]


def test_the_authors_words_are_left_out(ferry):
    thieves = json.loads((ROOT / "scenes/thieves-and-bags.json").read_text())
    statement = output(ferry, "describe", "thieves-and-bags")
    assert "counting -8 for Moss, -5 for Nell, -3 for Wick, 8 for the big bag," in statement
    thieves.update(id="thirteen", title="Thirteen", description="Nell goes first.", time_limit=9)
    thieves["rules"][0].update(says="Nell goes first.", outcome="Nell goes first.")
    assert output(ferry, "describe", ferry.file(thieves)) == statement


def test_roles_with_one_label_go_by_their_names(ferry):
    cast = [{"role": "left", "label": "twin"}, {"role": "right", "label": "Twin", "count": 2},
            {"role": "nurse"}]
    statement = output(ferry, "describe", ferry.scene(cast=cast, rules=[]))
    assert "- On the near bank: left, 2 right and the nurse.\n" in statement


def test_json_has_the_same_statement(ferry):
    assert json.loads(output(ferry, "describe", "last-light", "--json")) == {
        "id": "last-light", "statement": output(ferry, "describe", "last-light")}


def test_another_kind_of_scene_is_an_error(ferry):
    result = ferry.run("ferryctl", "describe", "sphere")
    assert (result.returncode, result.stdout) == (1, "")
    assert "Only a crossing has a statement, and the kind of sphere is arena." in result.stderr
