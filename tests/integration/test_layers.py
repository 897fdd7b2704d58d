"""scripts/check-layers notices each kind of include that the architecture forbids."""
import subprocess

import pytest

from support.programs import ROOT


def check(tree, files):
    """Writes the files, each with its list of includes, and returns the problems found."""
    for name, headers in files.items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_text("".join(f'#include "{header}"\n' for header in headers))
    result = subprocess.run([ROOT / "scripts/check-layers", tree], text=True, capture_output=True)
    assert (result.returncode, result.stderr) == (1 if result.stdout else 0, "")
    return result.stdout


@pytest.mark.parametrize("file, header", [
    ("server/a.c", "common/base/buffer.h"),
    ("server/net/a.c", "server/room/state/room.h"),
    ("server/room/tick/a.c", "common/scene/kind.h"),
    ("common/os/a.c", "uv.h"),
    ("common/net/enet/a.c", "enet/enet.h"),
    ("server/db/sqlite/a.c", "sqlite3.h"),
    ("client/window/platform/a.c", "fontconfig/fontconfig.h"),
    ("client/window/app.c", "client/window/screens/a.h"),
])
def test_an_include_of_a_lower_layer_is_allowed(tmp_path, file, header):
    assert check(tmp_path, {file: [header]}) == ""


@pytest.mark.parametrize("file, header", [
    ("server/a.c", "client/core/client.h"),
    ("client/ctl/a.c", "server/base/log.h"),
    ("server/a.c", "tests/unit/support/check.h"),
    ("server/a.c", "SDL.h"),
    ("server/room/state/a.c", "server/net/login.h"),
    ("server/room/state/a.c", "server/room/commands/b.h"),
    ("server/room/tick/a.c", "common/kinds/spring/coil.h"),
    ("server/lobby/a.c", "sqlite3.h"),
    ("server/net/a.c", "enet/enet.h"),
    ("common/scene/a.h", "time.h"),
    ("common/base/a.c", "common/json/b.h"),
    ("client/core/a.c", "client/window/app.h"),
    ("client/core/net/a.c", "client/core/client.h"),
    ("client/window/views/a/a.c", "client/window/screens/b.h"),
    ("client/window/ui/a.c", "uv.h"),
])
def test_a_forbidden_include_is_named(tmp_path, file, header):
    assert f"{file} includes {header}, which" in check(tmp_path, {file: [header]})


def test_a_library_may_not_be_seen_through_another_header(tmp_path):
    problems = check(tmp_path, {"common/net/enet/a.h": ["enet/enet.h"],
                                "server/net/b.c": ["common/net/enet/a.h"]})
    assert problems.startswith("server/net/b.c includes enet/enet.h through common/net/enet/a.h")


def test_a_relative_path_is_checked_like_any_other(tmp_path):
    problems = check(tmp_path, {"server/net/a.h": [], "server/db/b.c": ["../net/a.h"]})
    assert "server/db/b.c includes server/net/a.h" in problems


@pytest.mark.parametrize("first, second", [("a", "b"), ("one/a", "two/b"), ("a", "inner/b")])
def test_a_cycle_between_modules_or_folders_is_named(tmp_path, first, second):
    first, second = f"client/ctl/{first}", f"client/ctl/{second}"
    files = {f"{first}.c": [f"{first}.h", f"{second}.h"], f"{second}.c": [f"{second}.h"]}
    assert check(tmp_path, files) == ""
    files[f"{second}.c"].append(f"{first}.h")
    problems = check(tmp_path, files)
    assert problems.startswith("There is a cycle")
    assert f"{first}.c includes {second}.h" in problems
    assert f"{second}.c includes {first}.h" in problems


def test_a_new_folder_must_be_given_a_place_in_the_order(tmp_path):
    problems = check(tmp_path, {"server/new/a.c": ["server/base/log.h"]})
    assert problems == "server/new has no place in the order of server.\n"


def test_a_folder_holds_at_most_thirty_source_files(tmp_path):
    assert check(tmp_path, {f"server/{number}.c": [] for number in range(30)}) == ""
    assert "server holds 31 source files" in check(tmp_path, {"server/one_more.h": []})
