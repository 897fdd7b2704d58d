"""`ferryctl env`: its lines, its commands, and its agreement with `play` and `sim`."""
import itertools
import json
import pathlib
import random
import re

import pytest

from support.crossings import balanced_cast, bridge, crossing
from support.env import run_env, start_env
from support.programs import CASES, ROOT, SOLUTION, body_of, cross, error_output

CLASSIC = "priests-and-devils"
WIDER = ROOT / "tests/crossing-cases-wider"
ANSWERS = json.loads((WIDER / "ANSWERS.json").read_text())
TOO_MANY_FIGURES = "soldiers-358"


def without(event, *keys):
    return {key: value for key, value in event.items() if key not in keys}


# ---- Lines ----

def test_every_line_gets_one_line_and_a_refused_one_changes_nothing(ferry):
    bad = [b"", b" \r", b"{", b"[]", b"7", b"{}", b"// hello", b"\xff\xfe\x00", b"a\0b",
           b"x" * 200000, b'{"do":"state"} {"do":"state"}', b'{"do":"who"}',
           b'{"do":"reset","scene":7}', b'{"do":"reset","node":"a"}', b'{"do":"loads","x":1}',
           b'{"do":"wait","phase":"running"}', b'{"do":"cross","load":{"goat":1}}']
    start, moved, *refused, last = run_env(ferry, CLASSIC, b"\n".join(
        [json.dumps(SOLUTION[0]).encode(), *bad, b'{"do":"state"}']))
    assert [line["reason"] for line in refused] == ["bad_command"] * len(bad)
    assert start != moved == last


def test_a_last_line_that_is_too_long_is_answered(ferry):
    assert "at most 65536 bytes" in run_env(ferry, CLASSIC, b"x" * 200000)[1]["message"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_commands_as_windows_saves_them(ferry, encoding):
    saved = "\r\n".join(map(json.dumps, SOLUTION)).encode(encoding)
    assert run_env(ferry, CLASSIC, saved) == run_env(ferry, CLASSIC, SOLUTION)


def test_quit_is_answered_and_ends_it(ferry):
    start, last = run_env(ferry, CLASSIC, [{"do": "quit"}, SOLUTION[0]])
    assert start == last


def test_a_scene_that_cannot_be_played_is_an_error(ferry):
    assert "priests-and-devils" in error_output(ferry.run("ferryctl", "env", "priests-and-devil"))
    assert "at most 40" in error_output(ferry.run("ferryctl", "env", ferry.file(balanced_cast())))


def test_every_shipped_scene_knows_the_commands_that_it_lists(ferry):
    env = start_env(ferry, CLASSIC)
    scenes = env.answer("scenes")["scenes"]
    assert scenes == json.loads(ferry.run("ferryctl", "scenes", "--json").stdout)
    for scene in {scene["kind"]: scene["id"] for scene in scenes}.values():
        start = env.do("reset", scene=scene)
        assert env.answer("scene")["id"] == scene
        for verb in env.answer("help")["commands"]:
            if verb not in ("quit", "wait"):
                assert not env.ask(verb).get("message", "").startswith("do:")
        assert env.do("reset") == start
    assert env.end_input() == 0


# ---- Crossings ----

def test_states_answers_and_refusals_are_those_of_play(ferry):
    scene = ferry.scene(time_limit=None)
    env, player = start_env(ferry, scene), ferry.player(ferry.server(), "Ann", "--scene", scene)
    commands = [
        {"do": "undo"}, {"do": "sail"}, {"do": "review"}, {"do": "land", "role": "devil"},
        {"do": "board", "figure": 4}, {"do": "sail"}, {"do": "land", "role": "devil"},
        cross("near", 1), cross("far", 0, 1), cross("near", 0, 3), {"do": "map"}, {"do": "hint"},
        {"do": "restart"}, {"do": "restart"}, {"do": "undo"}, {"do": "undo"}, {"do": "redo"},
        {"do": "redo"}, {"do": "restart"}, cross("far", 1), cross("far", 1), {"do": "review"},
        {"do": "hint"}, {"do": "show"}, {"do": "hint"}, {"do": "review"}, {"do": "input"}]
    for command in commands:
        player.write(json.dumps(command))
        expected, reply = player.answer(), env.ask(command["do"], **without(command, "do"))
        if expected["event"] == "refused":
            assert reply["reason"] == expected["reason"], command
        else:
            assert reply.get("answer", {}) == without(expected, "event"), command
        player.do("wait")
        assert without(env.do("state"), "moves") == player.after("state"), command


def test_a_crossing_has_no_time_limit(ferry):
    *_, last = run_env(ferry, ferry.scene(time_limit=1), [{"do": "wait", "ticks": 99}, *SOLUTION])
    assert (last["status"], last["time_left"], last["moves"]) == ("won", None, [])


def test_reset_forgets_the_game_and_a_failed_one_does_not(ferry):
    env = start_env(ferry, CLASSIC)
    start = env.state
    env.do("cross", **env.answer("hint")["move"])
    assert env.refusal("reset", scene="nowhere") == "unknown_scene"
    assert env.refusal("reset", scene=str(ferry.file(b"{"))) == "bad_scene"
    assert env.refusal("reset", scene=str(ferry.file(bridge(41)))) == "bad_scene"
    assert env.do("reset") == start
    env.do("reset", scene="wolf-goat-cabbage")
    assert env.answer("hint")["cost_left"] == 7
    env.do("change_scene", scene=str(CASES / "priests-4-seats-2.json"))
    assert env.refusal("hint") == env.refusal("show") == "unsolvable"


@pytest.mark.parametrize("name", sorted(set(ANSWERS) - {TOO_MANY_FIGURES}))
def test_hints_among_the_moves_win_a_wider_puzzle_at_its_best_cost(ferry, name):
    env, expected = start_env(ferry, WIDER / f"{name}.json"), ANSWERS[name]
    if not expected["solvable"]:
        assert env.refusal("hint") == "unsolvable"
        return
    while env.state["status"] == "playing":
        move = env.answer("hint")["move"]
        assert move in env.state["moves"]
        env.do("cross", **move)
    assert (env.state["status"], env.state["cost"]) == ("won", expected["cost"])


def test_a_move_that_passes_max_cost_is_listed_and_loses(ferry):
    env = start_env(ferry, ferry.file({**bridge(3), "max_cost": 2}))
    assert {"to": "far", "load": {"walker-3": 1}} in env.state["moves"]
    lost = env.do("cross", load={"walker-3": 1})
    assert (lost["status"], lost["over_max_cost"], lost["moves"]) == ("lost", True, [])


def random_puzzle(rng):
    island = rng.random() < 0.5
    landings = ["near", "near", "far"] + ["island"] * island
    cast = [{"role": name, "count": rng.randint(1, 2), "weight": rng.randint(1, 5),
             "rows": name == "a" or rng.random() < 0.4, "start": rng.choice(landings)}
            for name in rng.sample(["a", 'b"\\', "河"], 3)]
    seats = rng.randint(1, 5)
    puzzle = crossing(cast, seats, [{"victim": "a", "outnumbered_by": "河"}],
                      min_crew=rng.randint(1, min(seats, 3)), start=rng.choice(landings),
                      max_weight=rng.choice([None, rng.randint(5, 12)]))
    return {**puzzle, "river": {"island": island, "direct": not island or rng.random() < 0.5,
                                "judge": "departure"}}


@pytest.mark.parametrize("seed", range(30))
def test_the_moves_are_exactly_those_that_cross_accepts(ferry, seed):
    rng = random.Random(seed)
    puzzle = random_puzzle(rng)
    path, roles = ferry.file(puzzle), [role["role"] for role in puzzle["cast"]]
    tried = [{"to": to, "load": {role: count for role, count in zip(roles, counts) if count}}
             for counts in itertools.product(range(3), repeat=3)
             for to in ("near", "island", "far")]
    played = []
    for _ in range(3):
        trials = [[{"do": "reset"}, *played, {"do": "cross", **move}] for move in tried]
        lines = run_env(ferry, path, [*sum(trials, []), {"do": "loads"}])[1:]
        accepted = [move for move, line in zip(tried, lines[len(played) + 1::len(played) + 2])
                    if line["event"] == "state"]
        assert lines[len(played)]["moves"] == accepted
        assert all(move["load"] in lines[-1]["answer"]["loads"] for move in accepted)
        if not accepted:
            break
        played.append({"do": "cross", **rng.choice(accepted)})


def test_more_than_ten_thousand_moves_are_null(ferry):
    def moves(cast, seats, **boat):
        return run_env(ferry, ferry.file(crossing(cast, seats, **boat)), [])[0]["moves"]
    # The one rower goes with any part of the others, which makes 5 ** 4 * 2 ** 4 loads.
    cast = [{"role": f"r{i}", "count": count, "rows": i == 0}
            for i, count in enumerate([1, 4, 4, 4, 4, 1, 1, 1, 1])]
    assert len(moves(cast, 40)) == 10000
    assert moves(cast + [{"role": "heavy", "weight": 100}], 40, max_weight=100) is None
    crowd = [{"role": f"r{i}", "weight": 10 + i} for i in range(40)]
    assert moves(crowd, 40) is None
    assert len(moves(crowd, 40, min_crew=39)) == 41
    assert len(moves(crowd, 40, min_crew=20, max_weight=sum(range(10, 30)) + 1)) == 2
    only_the_heaviest_rows = [{**role, "rows": role is crowd[-1]} for role in crowd]
    assert moves(only_the_heaviest_rows, 40, min_crew=20, max_weight=sum(range(10, 29)) + 48) == []


# ---- Motion scenes ----

@pytest.mark.parametrize("scene", ["soft-landing", "doorstep", "pacemaker", "castle-siege"])
def test_a_solution_passes_through_the_states_of_sim(ferry, scene):
    path = ROOT / f"tests/solutions/{scene}.jsonl"
    commands = [{"do": "input", **json.loads(line)} for line in path.read_text().splitlines()]
    states = run_env(ferry, scene, [*commands, {"do": "wait"}])[1:]
    assert states[-1]["status"] == "won"
    simulated = ferry.run("ferryctl", "sim", scene, "--inputs", path, "--ticks",
                          states[-1]["tick"]).stdout.splitlines()
    for state, command in zip(states, commands):
        if "ticks" in command:
            expected = without(json.loads(simulated[state["tick"] - 1]), "hash")
            assert {key: state[key] for key in expected} == expected


@pytest.mark.parametrize("scene", ["doorstep", "parabola", "solar-system", "forces", "transforms"])
def test_a_motion_state_has_the_fields_of_play(ferry, scene):
    player = ferry.player(ferry.server(), "Ann", "--scene", scene)
    assert list(run_env(ferry, scene, [])[0]) == list(player.after("state"))


def test_time_passes_only_when_asked(ferry):
    env = start_env(ferry, "sphere")
    assert [env.do("input", x=1)["tick"], env.do("input", x=1, ticks=9)["tick"],
            env.do("state")["tick"], env.do("step")["tick"],
            env.do("wait", ticks=2)["tick"]] == [1, 10, 10, 11, 13]
    assert env.state["busy"] and body_of(env.do("wait"))["velocity"] == [0, 0, 0]
    for ticks in (0, -1, 1.5, 180001):
        assert env.refusal("input", x=1, ticks=ticks) == "bad_command"
    assert env.refusal("hint") == "bad_command"
    env.do("reset", scene="solar-system")
    assert env.do("input", ticks=180000)["tick"] == 180000
    assert env.refusal("input", x=1) == "bad_command"


def test_a_level_has_its_time_limit_except_in_practice(ferry):
    env = start_env(ferry, "soft-landing")
    lost = env.do("input", x=0.01, ticks=5000)
    assert (lost["status"], lost["tick"], lost["time_left"]) == ("lost", 4500, 0)
    assert env.refusal("input") == "game_over"
    free = start_env(ferry, "soft-landing", "--practice").do("input", x=0.01, ticks=5000)
    assert (free["status"], free["time_left"]) == ("playing", None)


def test_restart_keeps_the_tuning_and_reset_does_not(ferry):
    env = start_env(ferry, "soft-landing")
    env.do("tune", name="max_speed", value=2)
    assert env.refusal("tune", name="max_speed", value=-1) == "bad_command"
    assert env.do("restart")["parameters"]["max_speed"] == 2
    assert env.do("reset")["parameters"]["max_speed"] == 7


def test_reset_with_a_node_restores_only_that_node(ferry):
    env = start_env(ferry, "transforms")
    nodes = env.do("step")["nodes"]
    assert env.do("move", node="child", by=[1, 0, 0])["nodes"] != nodes
    assert (env.do("reset", node="child")["nodes"], env.state["tick"]) == (nodes, 1)


# ---- Memory ----

@pytest.mark.parametrize("scene, commands", [
    (CLASSIC, [cross("far", 0, 1), cross("near", 0, 1)]),
    ("sphere", [{"do": "input", "x": 1}, {"do": "input", "z": -1}])], ids=["crossing", "arena"])
def test_one_long_game_takes_no_more_memory(ferry, scene, commands):
    # A sanitizer would otherwise hold on to the memory that is freed.
    options = ferry.env.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"
    env = ferry.start("ferryctl", "env", scene, env={"ASAN_OPTIONS": options})
    block = "\n".join(map(json.dumps, commands * 2500))

    def kilobytes_after(blocks):
        expected = max(len(env.out.all), 1) + 5000 * blocks
        for _ in range(blocks):
            env.write(block)
        env.out.wait_until(lambda: len(env.out.all) == expected, "every answer")
        assert '"status":"playing"' in env.out.all[-1]
        status = pathlib.Path(f"/proc/{env.popen.pid}/status").read_text()
        return int(re.search(r"RssAnon:\s*(\d+)", status)[1])
    before = kilobytes_after(2)
    assert kilobytes_after(6) - before < 128
