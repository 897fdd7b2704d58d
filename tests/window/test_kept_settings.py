"""The window opens the profiles that earlier versions wrote."""
import shutil

import pytest

from support.old_formats import RELEASED_FOLDERS


@pytest.mark.parametrize("released", RELEASED_FOLDERS, ids=lambda path: path.name)
def test_released_settings_are_read(ferry, open_window, released):
    profile = shutil.copytree(released / "profile", ferry.new_path("kept"))
    window = open_window("--profile", profile, size="800x600")
    window.click("join")
    window.shows("Ann")
    assert "settings" not in window.stderr
