"""`ferryctl scenes`, `show` and `check`."""
import json

import pytest

from support.programs import CASES, ROOT, error_output

PLAIN = (CASES / "priests-and-devils.json").read_text()


def show(ferry, scene):
    result = ferry.run("ferryctl", "show", scene)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_scenes_lists_every_shipped_file(ferry):
    shipped = [json.loads(path.read_text()) for path in (ROOT / "scenes").glob("*.json")]
    listed = json.loads(ferry.run("ferryctl", "scenes", "--json").stdout)
    assert {(one["id"], one["kind"], one["title"]) for one in listed} == {
        (one["id"], one["kind"], one["title"]) for one in shipped}
    in_words = ferry.run("ferryctl", "scenes").stdout.splitlines()
    assert [line.split()[0] for line in in_words] == [one["id"] for one in listed]


@pytest.mark.parametrize("scene", ["priests-and-devils", CASES / "family-police-thief.json",
                                   CASES / "couples-4-island.json"], ids=["id", "file", "island"])
def test_what_show_prints_is_the_same_scene_again(ferry, scene):
    shown = show(ferry, scene)
    assert json.loads(shown)["boat"]["min_crew"] == 1, "defaults are written out"
    assert show(ferry, ferry.file(shown.encode())) == shown


def test_a_loosely_written_scene_is_read(ferry):
    compact = json.dumps(json.loads(PLAIN))
    loose = (compact.replace('"count": 3', '" Count ": "3.0",').replace('"crossing"', '"Crossing "')
             .replace('"victim": "priest"', '"victim": " PRIEST" /* poor man */'))
    expected = show(ferry, CASES / "priests-and-devils.json")
    for content in (PLAIN.encode("utf-8-sig"), PLAIN.replace("\n", "\r\n").encode("utf-16"),
                    f"// mine\n{loose}".encode()):
        assert show(ferry, ferry.file(content)) == expected


def test_check_passes_every_sample_puzzle(ferry):
    files = sorted(path for path in CASES.glob("*.json") if path.name != "ANSWERS.json")
    result = ferry.run("ferryctl", "check", "priests-and-devils", *files)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.count(": ok") == len(files) + 1 > 10


def test_check_gives_a_message_for_each_error_in_each_file(ferry):
    wrong = ferry.scene(titel="Mine", cast=[{"role": "priest"}, {"role": "devil", "count": -1}],
                        boat={"seats": "two"})
    broken = ferry.file(b'{\n  "format": 1\n  "kind": "crossing"\n}')
    result = ferry.run("ferryctl", "check", "--json", wrong, "priests-and-devils", broken)
    assert result.returncode == 1
    reports = json.loads(result.stdout)
    assert [report["valid"] for report in reports] == [False, True, False]
    faults = [fault for report in reports for fault in report["faults"]]
    assert faults == result.stderr.splitlines()
    expected = [f'{wrong}: titel: found an unknown key; did you mean "title"?',
                f"{wrong}: cast[1].count: found -1, expected a whole number",
                f'{wrong}: boat.seats: found "two", expected a whole number',
                f"{broken}: line 3, column 3: found '\"', expected a comma or }}"]
    assert [fault[:len(start)] for fault, start in zip(faults, expected, strict=True)] == expected


@pytest.mark.parametrize("subcommand", ["show", "check"])
def test_a_scene_that_cannot_be_read_exits_1(ferry, subcommand):
    said = error_output(ferry.run("ferryctl", subcommand, "preists-and-devils"))
    assert 'Did you mean "priests-and-devils"?' in said
    for path in ferry.folder / "absent.json", ferry.folder, ferry.file(b""), ferry.scene(format=2):
        assert str(path) in error_output(ferry.run("ferryctl", subcommand, path))
