"""`ferryctl sim`: its output, its settings, and inputs files as people write them."""
import csv
import io
import json
import re
import subprocess

import pytest

from support.process import TIMEOUT
from support.programs import BIN, ROOT, SOLUTION, error_output

PUSHES = ('{"ticks": 3}\n{"do": "tune", "name": "drag", "value": 2}\n'
          '{"player": 1, "ticks": 5}\n{"player": 1, "do": "push", "amount": 7, "ticks": 4}\n')


def run(ferry, scene, ticks, *flags, inputs=None):
    piped = [] if inputs is None else ["--inputs", "-"]
    return ferry.run("ferryctl", "sim", scene, "--ticks", ticks, *flags, *piped, stdin=inputs or "")


def sim(*arguments, **inputs):
    result = run(*arguments, **inputs)
    assert (result.returncode, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def lines_of(*commands):
    return "".join(json.dumps(command) + "\n" for command in commands)


def test_sim_prints_a_line_for_each_tick(ferry):
    lines = sim(ferry, "solar-system", 50, "--json")
    assert [line["tick"] for line in lines] == list(range(1, 51))
    assert all(re.fullmatch("[0-9a-f]{16}", line["hash"]) for line in lines)
    assert len({line["hash"] for line in lines}) == 50
    assert {line["status"] for line in lines} == {"playing"}
    earth = next(body for body in lines[-1]["bodies"] if body["name"] == "earth")
    assert earth["position"] == pytest.approx([5.785088, 0, -6.8944], abs=1e-6)
    assert lines[-1]["time"] == 1
    assert sim(ferry, "solar-system", 50, "--last") == lines[-1:]
    assert sim(ferry, "solar-system", 0) == []


def test_lines_go_on_after_the_end_and_late_moves_are_skipped(ferry):
    result = run(ferry, "priests-and-devils", 2000, inputs=lines_of(*SOLUTION, {"do": "sail"}))
    assert (result.returncode, result.stderr) == (
        0, "ferryctl sim: Inputs are left over from line 12 on, because the game was won.\n")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    won = [line for line in lines if line["status"] == "won"]
    assert [line["tick"] for line in won] == list(range(won[0]["tick"], 2001))
    assert len(won) > 1 and len({line["hash"] for line in won}) == 1


def test_the_clock_runs_except_in_practice(ferry):
    scene, move = ferry.scene(time_limit=1), lines_of(SOLUTION[0])
    assert [line["status"] for line in sim(ferry, scene, 50, inputs=move)[-2:]] == [
        "playing", "lost"]
    assert sim(ferry, scene, 50, "--practice", inputs=move)[-1]["status"] == "playing"


def test_csv_has_the_same_numbers(ferry):
    rows = list(csv.reader(io.StringIO(run(ferry, "forces", 9, "--csv").stdout)))
    assert rows[0] == "tick hash status name x y z vx vy vz".split()
    assert [[int(row[0]), *row[1:4], *map(float, row[4:])] for row in rows[1:]] == [
        [line["tick"], line["hash"], line["status"], body["name"], *body["position"],
         *body["velocity"]] for line in sim(ferry, "forces", 9) for body in line["bodies"]]


def test_csv_is_safe_for_a_spreadsheet(ferry):
    scene = ferry.file({"format": 1, "kind": "transforms", "id": "odd",
                        "nodes": [{"name": name} for name in ['a, "b"', "=1+1", "-c;d"]]})
    rows = csv.DictReader(io.StringIO(run(ferry, scene, 1, "--csv").stdout))
    assert [row["name"] for row in rows] == ['a, "b"', "'=1+1", "'-c;d"]


def test_csv_without_bodies_still_tells_the_status(ferry):
    assert re.fullmatch(r"tick,.*\n1,\w{16},playing,{7}\n",
                        run(ferry, "four-priests", 1, "--csv").stdout)


def test_a_closed_pipe_ends_sim_quietly(ferry):
    with subprocess.Popen([BIN / "ferryctl", "sim", "forces", "--ticks", "4000000000"],
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["tick"] == 1
        process.stdout.close()
        assert (process.wait(TIMEOUT), process.stderr.read()) == (0, b"")


def test_settings_are_tunings_before_the_first_tick(ferry):
    tuned = sim(ferry, "forces", 5, inputs=lines_of(
        {"do": "tune", "name": "drag", "value": 0.5},
        {"do": "tune", "name": "heavy_mass", "value": 9}))
    assert tuned != sim(ferry, "forces", 5)
    assert tuned == sim(ferry, "forces", 5, "--set", "drag=3", "--set=Heavy_Mass=9",
                        "--set", "drag=.5")


@pytest.mark.parametrize("scene, setting, advice", [
    ("forces", "darg=1", 'Did you mean "drag"?'),
    ("forces", "drag=11", "drag is from 0 to 10, not 11"),
    ("four-priests", "drag=1", "nothing to tune"),
])
def test_a_setting_that_the_scene_refuses_is_an_error(ferry, scene, setting, advice):
    assert advice in error_output(run(ferry, scene, 1, "--set", setting))


@pytest.mark.parametrize("written", [
    b"\xef\xbb\xbf" + PUSHES.encode(),
    PUSHES.replace("\n", "\r\n").encode("utf-16"),
    ("\ufeff" + PUSHES).encode("utf-16-be"),
    PUSHES.replace("\n", "\r"),
    PUSHES.replace("\n", " // why\n\n# and\n/* how */\n"),
    PUSHES.replace("}", ",},"),
    PUSHES.replace(", ", ",\n  ").strip(),
    "[\n" + PUSHES.replace("}", "},") + "]\n",
    PUSHES.upper().replace('"PUSH"', '" Push "').replace('"PLAYER"', '" Player"'),
    re.sub(r"\d", r'"\g<0>"', PUSHES),
    re.sub(r"\d", r"\g<0>.0", PUSHES),
    PUSHES.replace('"player": 1', '"player": "Player1"'),
    PUSHES.replace('{"ticks"', '{"do": "wait", "player": "player", "ticks"'),
], ids=range(13))
def test_loosely_written_inputs_are_read(ferry, written):
    plain = sim(ferry, "forces", 12, inputs=PUSHES)
    assert [line["pushes"] for line in plain[4:6]] == [0, 1]
    path = ferry.file(written if isinstance(written, bytes) else written.encode())
    assert sim(ferry, "forces", 12, "--inputs", path) == plain


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1252"])
def test_inputs_in_another_encoding_are_refused_with_how_to_save_them(ferry, encoding):
    path = ferry.file(f"// café\n{PUSHES}".encode(encoding))
    message = error_output(run(ferry, "forces", 12, "--inputs", path))
    assert path.name in message and "saved as UTF-8" in message


@pytest.mark.parametrize("line, fault", [
    ('{"tick": 5}', 'line 3: tick: found an unknown key; did you mean "ticks"?'),
    ('{"ticks": 1.5}', "line 3: ticks: found 1.5, expected a whole number"),
    ('{"ticks": -1}', "line 3: ticks: found -1, expected a whole number"),
    ('{"x": "left"}', 'line 3: x: found "left", expected a number\n'),
    ('{"x": 1, "X": 2}', "line 3: X: found this key repeated"),
    ('{"jump": "high"}', 'line 3: jump: found "high", expected true or false'),
    ('{"player": 16}', "line 3: player: found 16, expected a seat from 0 to 15"),
    ('{"player": "ann"}', 'line 3: player: found "ann", expected a seat from 0 to 15'),
    ('{"player": 1, "player": 2}', "line 3: player: found this key repeated"),
    ('{"do": "sail"}', 'line 3: do: found "sail", expected "input", "wait", "tune", "sit",'),
    ('{"do": "push",\n"amount": 5000}', "line 3: amount: found 5000, expected a number from"),
    ('{"do": "tune", "name": "drag"}', "line 3: value: found nothing, expected a number"),
    ('{"do": "tune", "value": 1}', "line 3: name: found nothing, expected the name"),
    ('{"do": "sit", "ticks": 1}', "line 3: ticks: found an unknown key"),
    ("7", "line 3: found 7, expected an object"),
    ('{"x" 1}', "line 3, column 6: found '1', expected a colon"),
    ('{"x": 1', "line 3, column 8: found the end of the text, expected a comma or }"),
    ("\udcff", "line 3, column 1: found bytes that are not Unicode"),
])
def test_an_error_names_the_file_the_line_and_the_key(ferry, line, fault):
    path = ferry.file(("{}\r\n\r\n" + line).encode(errors="surrogateescape"))
    assert error_output(run(ferry, "forces", 1, "--inputs", path)).startswith(f"{path}: {fault}")


@pytest.mark.parametrize("text, fault", [("[{}", "expected a closing ]"),
                                         ("[{}] {}", "expected nothing more")])
def test_a_list_must_be_the_whole_file(ferry, text, fault):
    assert fault in error_output(run(ferry, "forces", 1, inputs=text))


LONG_LINES = 20_000  # several times what the program holds in memory at once
FILLER = '{"ticks": 0, "do": "input"} // é渡😀\ufeff\n'


@pytest.mark.parametrize("encoding, newline", [
    ("utf-8", "\n"), ("utf-8", "\r\n"), ("utf-8", "\r"), ("utf-16-le", "\r\n"),
    ("utf-16-be", "\n")])
def test_errors_far_into_a_long_file_have_their_place(ferry, encoding, newline):
    text = "\ufeff" + FILLER * LONG_LINES + '{"tick": 1}\n/* 😀 */ {"x" 1}'
    path = ferry.file(text.replace("\n", newline).encode(encoding))
    first, second = error_output(run(ferry, "forces", 1, "--inputs", path)).splitlines()
    assert f"line {LONG_LINES + 1}: tick: found an unknown key" in first
    assert f"line {LONG_LINES + 2}, column 14: found '1'" in second


@pytest.mark.parametrize("gap", ["\r\n", "# a comment\n", "/* * */", "/*" + "*\n" * 200_000 + "*/",
                                 "//" + "é" * 200_000 + "\n"], ids=range(5))
def test_comments_and_blank_lines_may_be_of_any_length(ferry, gap):
    gap *= 400_000 // len(gap) + 1
    written = gap + "[" + gap + PUSHES.replace("\n", gap + "," + gap) + "]" + gap
    assert sim(ferry, "forces", 12, inputs=written) == sim(ferry, "forces", 12, inputs=PUSHES)


@pytest.mark.parametrize("text, fault", [
    ("{}\n /*" + FILLER * LONG_LINES, "line 2, column 2: found a comment that never ends"),
    ('{"x": 1\n' + FILLER * LONG_LINES, "line 2, column 1: found '{', expected a comma"),
    ('{"tick": 1} ?\n' + FILLER * LONG_LINES + " \udcff",
     f"line {LONG_LINES + 2}, column 2: found bytes that are not Unicode"),
    ('{}\n{"inputs": [' + "{}," * 100_000 + "]}", "line 2, column 1: found a single value of more"),
], ids=range(4))
def test_a_long_file_with_one_fault_gets_one_error(ferry, text, fault):
    [said] = error_output(run(ferry, "forces", 1, inputs=text.encode(errors="surrogateescape"))
                          ).splitlines()
    assert fault in said


def test_long_timelines_run_side_by_side_in_any_order(ferry):
    def timeline(seat):
        return [{"player": seat, "x": (number * (seat + 3) % 21 - 10) / 10}
                for number in range(LONG_LINES)] + [{"player": seat, "do": "stand"}]
    scene, first, second = arena(ferry, "instant"), timeline(0), timeline(1)
    apart = sim(ferry, scene, LONG_LINES, "--last", inputs=lines_of(*second, *first))
    assert apart == sim(ferry, scene, LONG_LINES, "--last", inputs=lines_of(
        *(line for pair in zip(first, second) for line in pair)))
    assert along_x(apart, "velocity") == pytest.approx([4 * first[-2]["x"]])
    [after] = sim(ferry, scene, LONG_LINES + 1, "--last", inputs=lines_of(*second, *first))
    assert after["bodies"] == []


def test_endless_inputs_end_at_the_limit(ferry):
    said = error_output(run(ferry, "forces", 1, "--inputs", "/dev/zero"))
    assert said == "/dev/zero: is larger than the limit of 262144 KiB\n"


def test_unreadable_inputs_are_an_error(ferry):
    assert "nowhere: cannot be read" in error_output(run(ferry, "forces", 1, "--inputs", "nowhere"))
    assert "cannot be read: Is a directory" in error_output(
        run(ferry, "forces", 1, "--inputs", ferry.folder))


def test_a_refused_line_stops_the_run(ferry):
    result = run(ferry, "four-priests", 9, inputs=lines_of({"ticks": 2}, {"do": "sail"}))
    assert (result.returncode, len(result.stdout.splitlines())) == (1, 2)
    assert re.fullmatch(r"standard input: line 2: refused before tick 3: .* \(boat_empty\)\n",
                        result.stderr)


def test_steering_where_nobody_steers_only_waits(ferry):
    result = run(ferry, "forces", 12, inputs=PUSHES.replace('{"ticks"', '{"x": 1, "ticks"'))
    assert (result.returncode, result.stdout) == (0, run(ferry, "forces", 12, inputs=PUSHES).stdout)
    assert "line 1: nobody steers in this scene" in result.stderr


def arena(ferry, controller):
    return ferry.file({"format": 1, "kind": "arena", "id": "yard",
                       "player": {"controller": controller}})


def along_x(lines, key, name="player"):
    return [body[key][0] for line in lines for body in line["bodies"] if body["name"] == name]


def test_the_sphere_meets_its_check_values(ferry):
    lines = sim(ferry, "sphere", 50, inputs='{"x":1,"ticks":50}')[-2:]
    assert along_x(lines, "position") == pytest.approx([4.9, 5])
    assert along_x(lines, "velocity") == pytest.approx([9.8, -5])


@pytest.mark.parametrize("inputs, speeds", [
    ('{"x":1}', [4, 0, 0, 0]),
    ('{"x":1e300,"ticks":2} {"x":-7}', [4, 4, -4, 0]),
    ('{"x":0.5} {"ticks":1} {"x":1,"ticks":0} {"x":-1}', [2, 0, -4, 0]),
    ('{"do":"input","x":1} {"do":"wait","ticks":2}', [4, 4, 4, 0]),
    ('{"x":1} {"do":"tune","name":"speed","value":2} {"x":1} {"do":"tune"} {"x":1}', [4, 2, 4, 0]),
])
def test_steering_lasts_its_ticks_and_then_idles(ferry, inputs, speeds):
    assert along_x(sim(ferry, arena(ferry, "instant"), 4, inputs=inputs), "velocity") == speeds


def test_players_steer_side_by_side(ferry):
    lines = sim(ferry, arena(ferry, "instant"), 3,
                inputs='{"z":-1,"ticks":3} {"player":"player2"} {"player":2,"x":1}')
    assert [body["name"] for body in lines[0]["bodies"]] == ["player", "player2"]
    assert along_x(lines, "velocity", "player2") == [0, 4, 0]


@pytest.mark.parametrize("settings", [["acceleration=2", "friction=1"],
                                      ["acceleration=50", "friction=40"]])
def test_a_rule_between_settings_is_checked_on_the_final_values(ferry, settings):
    scene = arena(ferry, "momentum")
    runs = [sim(ferry, scene, 1, "--set", first, "--set", second, inputs='{"x":1}')
            for first, second in (settings, settings[::-1])]
    assert runs[0] == runs[1]
    assert along_x(runs[0], "velocity") == pytest.approx([float(settings[0].split("=")[1]) / 50])
    assert "friction" in error_output(run(ferry, scene, 1, "--set", "friction=20"))


def test_the_example_in_the_docs_works(ferry):
    example = re.search("```jsonl\n(.*?)```", (ROOT / "docs/scenes.md").read_text(), re.S)[1]
    lines = sim(ferry, "sphere", 40, inputs=example)
    assert [len(line["bodies"]) for line in lines[19:21]] == [1, 2]
    assert along_x(lines, "velocity", "player1")[0] < 0
