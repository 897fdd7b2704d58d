"""The window opens the profiles that earlier versions wrote."""
import shutil

import pytest

from support.keepsakes import KEEPSAKES


@pytest.mark.parametrize("keepsake", KEEPSAKES, ids=lambda path: path.name)
def test_kept_settings_are_read(ferry, open_window, keepsake):
    profile = shutil.copytree(keepsake / "profile", ferry.new_path("kept"))
    window = open_window("--profile", profile, size="800x600")
    assert "Ann" in window.until(screen="start")["texts"] and "settings" not in window.stderr
