"""The schema, the reader of scene files and the docs agree."""
import copy
import json
import re
import runpy
import subprocess

import jsonschema
import pytest

from support.process import TIMEOUT
from support.programs import BIN, CASES, ROOT, error_output

SCHEMA_TEXT = (ROOT / "protocol/scene.schema.json").read_text()
SCHEMA = json.loads(SCHEMA_TEXT)
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
SHIPPED = sorted(ROOT.glob("scenes/*.json"))
FILL = runpy.run_path(ROOT / "scripts/fill_tables.py")
TABLES = dict(FILL["tables_in"](SCHEMA))
STALE = "run scripts/update-tables"


def shown(path):
    return json.loads(subprocess.check_output([BIN / "ferryctl", "show", path], timeout=TIMEOUT))


def places(value, path=()):
    """Yields the path and value of everything in a scene, but only the first item of each list."""
    if path:
        yield path, value
    if isinstance(value, (dict, list)):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value[:1]):
            yield from places(part, (*path, key))


def surplus(path):
    """The keys of a sum are roles, which a schema cannot know, so there the value is wrong too."""
    return {"surplus": "1" if path[-1] == "sum" else 1}


def changed(scene, path, value):
    """Returns a copy of the scene with another value at that path."""
    scene = holder = copy.deepcopy(scene)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return scene


def errors_of(ferry, scenes):
    result = ferry.run("ferryctl", "check", "--json", *(ferry.file(scene) for scene in scenes))
    return [" ".join(report["faults"]) for report in json.loads(result.stdout)]


def test_the_schema_is_current_and_well_formed(ferry):
    assert ferry.run("ferryctl", "schema").stdout == SCHEMA_TEXT, STALE
    jsonschema.Draft7Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("path", SHIPPED + sorted(CASES.parent.glob("crossing-cases*/[a-z]*.json")),
                         ids=lambda path: path.stem)
def test_good_scenes_fit_as_written_and_as_shown(path):
    VALIDATOR.validate(json.loads(path.read_text()))
    VALIDATOR.validate(shown(path))


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_wrong_scenes_fit_neither_the_schema_nor_the_reader(ferry, path):
    scene = shown(path)
    wrong = [changed(scene, place, surplus(place)) for place, _ in places(scene)]
    wrong += [changed(scene, place, {**value, **surplus(place)}) for place, value in places(scene)
              if isinstance(value, dict)]
    wrong += [{**scene, "surplus": 1}, {**scene, "kind": "maze"}, {**scene, "id": None}]
    for each, faults in zip(wrong, errors_of(ferry, wrong)):
        assert faults and not VALIDATOR.is_valid(each), each


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_the_schema_and_the_reader_have_the_same_ranges_and_choices(ferry, path):
    # Other values narrow the reader's range for these.
    dependent = {"format", "min_crew", "inner", "outer"}
    scene = shown(path)
    wrong = [changed(scene, place, "?" * 2000 if isinstance(value, str) else 1e12)
             for place, value in places(scene)
             if type(value) in (int, float, str) and not dependent & set(place)]
    assert len(wrong) > 5
    for each, faults in zip(wrong, errors_of(ferry, wrong)):
        rule = next(VALIDATOR.iter_errors(each)).schema
        if "maximum" in rule:
            spans = re.findall(r"number from (\S+) to (\S+)", faults)
            assert (rule["minimum"], rule["maximum"]) in [tuple(map(float, s)) for s in spans]
        elif "enum" in rule:
            *others, last = (f'"{name}"' for name in rule["enum"] if name)
            assert f"expected {', '.join(others)} or {last}" in faults
        else:
            assert faults


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_parameters_are_listed_as_the_schema_and_the_scene_have_them(ferry, path):
    listed = json.loads(ferry.run("ferryctl", "parameters", path.stem, "--json").stdout)
    words = ferry.run("ferryctl", "parameters", path.stem).stdout
    scene = shown(path)
    if scene["kind"] == "crossing":
        assert (listed, words) == ([], "This scene has nothing to tune.\n")
        return
    assert [(row["name"], row["default"], row["min"], row["max"], row["unit"], row["help"])
            for row in listed] in [
        [(name, row["default"], row.get("minimum", False), row.get("maximum", True),
          row["x-unit"], row["description"]) for name, row in table.items()]
        for table in TABLES.values()]
    values = [(place[-1], value) for place, value in places(scene)]
    assert all((row["name"], row["value"]) in values for row in listed)
    assert re.findall(r"^(\w+) = ", words, re.M) == [row["name"] for row in listed]


def test_parameters_of_an_unknown_scene_is_a_failure(ferry):
    assert 'Did you mean "forces"?' in error_output(ferry.run("ferryctl", "parameters", "forcse"))


def test_the_docs_have_the_current_tables():
    for page in ROOT.glob("docs/**/*.md"):
        assert FILL["filled"](page.read_text(), TABLES) == page.read_text(), f"{page}: {STALE}"


@pytest.mark.parametrize("old", ["", "| a |\n|---|\n| old |\n", "\n| old |\n"])
def test_a_table_replaces_the_one_after_its_marker(old):
    marker, rest = "<!-- parameters: forces -->\n", "\nWords.\n\n| another |\n"
    filled = FILL["filled"](marker + old + rest, TABLES)
    assert filled == marker + FILL["markdown"](TABLES["forces"]) + "\n" + rest
    assert "| `drag` | 1 | 0 to 10 | 1/s | How quickly" in filled
