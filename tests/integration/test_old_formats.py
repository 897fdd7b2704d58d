"""What earlier versions stored still opens, whole."""
import contextlib
import json
import re
import shutil
import sqlite3

import pytest

from support.old_formats import RELEASED_FOLDERS, assert_includes, observe, observe_class, owners
from support.programs import SOLUTION, error_output


def pin_to(profile, server):
    pin, = (profile / "servers").iterdir()
    pin.rename(pin.with_name(re.sub(r"_\d+", f"_{server.port}", pin.name)))


@pytest.mark.parametrize("released", RELEASED_FOLDERS, ids=lambda path: path.name)
@pytest.mark.both_databases
def test_a_released_data_folder_and_profile_open(ferry, released):
    folder = shutil.copytree(released, ferry.new_path("kept"))
    data, profile = folder / "data", folder / "profile"
    stranger = ferry.server()
    pin_to(profile, stranger)
    assert "has changed" in error_output(ferry.play(stranger, "--profile", profile))

    server = ferry.server("--data", data, "--scenes", folder / "scenes")
    pin_to(profile, server)
    ann, teacher = owners(ferry, server, profile)
    seen = observe(ferry, server, data, ann, teacher)
    expected = json.loads((folder / "seen.json").read_text())
    if "class" in expected:
        seen["class"] = observe_class(server, expected["class"]["code"])
    assert_includes(seen, expected)

    replay = ferry.new_path("record")
    assert ferry.run("ferryctl", "replay", "get", server.address, seen["records"][0]["replay"],
                     "--out", replay).returncode == 0
    assert ferry.run("ferryctl", "replay", "verify", replay).returncode == 0
    assert "password" in error_output(ferry.play(server))
    ann.do("redo")
    for move in SOLUTION[5:]:
        ann.do(move)
    assert ann.state()["status"] == "won"


def tables_of(data):
    with contextlib.closing(sqlite3.connect(data / "ferry.db")) as database:
        return [database.execute(query).fetchall() for query in (
            "PRAGMA user_version", "SELECT sql FROM sqlite_schema ORDER BY name")]


@pytest.mark.sqlite_only
def test_the_newest_fixture_has_the_current_format(ferry):
    data = ferry.new_path("data")
    server = ferry.server("--data", data)
    server.popen.terminate()
    server.wait()
    kept = shutil.copytree(RELEASED_FOLDERS[-1] / "data", ferry.new_path("kept"))
    assert tables_of(kept) == tables_of(data)
