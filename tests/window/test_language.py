"""Simplified Chinese, by locale and by setting."""
import os
import subprocess

import pytest

from support.programs import BIN, ROOT

SMALL = {"size": "800x600"}


def test_every_text_is_translated_and_none_is_left_over():
    subprocess.run([ROOT / "scripts/translations", "--check"], check=True,
                   env={**os.environ, "FERRY_BIN": str(BIN)})


@pytest.mark.parametrize("env, settings, word", [
    ({"LC_ALL": "", "LANG": "zh_CN.UTF-8"}, None, "开始游戏"),
    ({"LANGUAGE": "fr:zh_CN"}, None, "开始游戏"),
    ({"LC_ALL": "C"}, {"language": "zh_CN"}, "开始游戏"),
    ({"LC_ALL": "zh_CN.UTF-8"}, {"language": "en"}, "Play here"),
    ({"LC_ALL": "de_DE.UTF-8"}, None, "Play here"),
])
def test_the_setting_comes_before_the_locale(open_window, env, settings, word):
    assert word in open_window(env=env, settings=settings, **SMALL).until()["texts"]


def test_rules_refusals_and_endings_are_told_in_chinese(open_window):
    window = open_window("--scene", "wolf-goat-cabbage", settings={"language": "zh_cn"}, **SMALL)
    window.shows("农夫不在场时，不能让狼与山羊，或山羊与白菜在一起。")
    window.press("g")
    window.shows("总得有人同行。")
    window.press("1")
    window.until(lambda report: report["aboard"], busy=False)
    window.press("g")
    window.shows("在此岸，狼和山羊待在了一起，而农夫不在场。狼把山羊吃了。")


def test_without_a_chinese_font_it_says_so_in_english(ferry, open_window):
    only_inter = ferry.file(b"<fontconfig><dir>/usr/share/fonts/opentype/inter</dir>"
                            b"<cachedir>~/fonts</cachedir></fontconfig>")
    window = open_window(env={"FONTCONFIG_FILE": str(only_inter)}, settings={"language": "zh_cn"},
                         **SMALL)
    assert "Play here" in window.shows("No font has that language")["texts"]


def test_the_verdict_on_a_win_is_told_in_chinese(open_window):
    window = open_window("--scene", "wolf-goat-cabbage", settings={"language": "zh_cn"}, **SMALL)
    window.until(screen="game")
    window.press("s")
    window.shows("不计排名")
