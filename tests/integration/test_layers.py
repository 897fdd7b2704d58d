"""scripts/check-layers notices an include that points the wrong way."""
import subprocess

import pytest

from support.programs import ROOT


@pytest.mark.parametrize("file, included, is_allowed", [
    ("server/a.c", '"common/base/buffer.h"', True), ("common/link/a.c", "<uv.h>", True),
    ("server/a.c", '"client/core/client.h"', False), ("server/a.c", "<SDL.h>", False),
    ("common/scene/a.h", "<time.h>", False), ("client/core/a.c", '"client/window/app.h"', False),
    ("server/room/a.c", '"common/spring/coil.h"', False),
    ("server/room/a.c", '"common/scene/kind.h"', True),
    ("client/window/views/a/a.c", '"client/window/session/session.h"', False),
])
def test_an_include(tmp_path, file, included, is_allowed):
    for folder in ("protocol", "common/scene", "common/spring", "server", "client",
                   file.rpartition("/")[0]):
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
    for folder in ("scene", "spring"):
        (tmp_path / "common" / folder / "kind.h").touch()
    (tmp_path / file).write_text(f"#include {included}\n")
    result = subprocess.run([ROOT / "scripts/check-layers", tmp_path], text=True,
                            capture_output=True)
    assert (result.returncode == 0, file in result.stdout) == (is_allowed, not is_allowed)
