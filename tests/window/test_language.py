"""Simplified Chinese, by locale and by setting."""
import os
import subprocess

import pytest

from support.programs import BIN, ROOT, SOLUTION

SMALL = {"size": "800x600"}


def test_every_text_is_translated_and_none_is_left_over():
    subprocess.run([ROOT / "scripts/translations", "--check"], check=True,
                   env={**os.environ, "FERRY_BIN": str(BIN)})


@pytest.mark.parametrize("env, settings, word", [
    ({"LC_ALL": "", "LANG": "zh_CN.UTF-8"}, None, "每日谜题"),
    ({"LANGUAGE": "fr:zh_CN"}, None, "每日谜题"),
    ({"LANGUAGE": "en_GB:zh_CN"}, None, "Daily puzzle"),
    ({"LC_ALL": "", "LC_MESSAGES": "zh_CN", "LANG": "en_US.UTF-8"}, None, "每日谜题"),
    ({"LC_ALL": "C"}, {"language": "zh_CN"}, "每日谜题"),
    ({"LC_ALL": "zh_CN.UTF-8"}, {"language": "en"}, "Daily puzzle"),
    ({"LC_ALL": "de_DE.UTF-8"}, None, "Daily puzzle"),
])
def test_the_setting_comes_before_the_locale(open_window, env, settings, word):
    assert word in open_window(env=env, settings=settings, **SMALL).until()["texts"]


def test_rules_refusals_and_endings_are_told_in_chinese(open_window):
    window = open_window("--scene", "wolf-goat-cabbage", settings={"language": "zh_cn"}, **SMALL)
    window.shows("不能让狼和山羊在一起。")
    window.press("g")
    window.shows("总得有人同行。")
    window.press("1")
    window.until(lambda report: report["aboard"], busy=False)
    window.press("g")
    window.shows("在此岸，狼和山羊待在了一起，而农夫不在场。狼把山羊吃了。")


def test_a_missing_chinese_font_is_reported_in_english(ferry, open_window):
    only_inter = ferry.file(b"<fontconfig><dir>/usr/share/fonts/opentype/inter</dir>"
                            b"<cachedir>~/fonts</cachedir></fontconfig>")
    window = open_window(env={"FONTCONFIG_FILE": str(only_inter)}, settings={"language": "zh_cn"},
                         **SMALL)
    assert "Daily puzzle" in window.shows("No font has that language")["texts"]


def test_the_verdict_on_a_win_is_told_in_chinese(ferry, open_window):
    server = ferry.server()
    bob = ferry.player(server, "Bob", "--practice")
    window = open_window(server.address, "--room", "main", settings={"language": "zh_cn"}, **SMALL)
    window.until(screen="game")
    for move in SOLUTION:
        bob.do(move)
    window.shows("不计入你的纪录")


def test_a_refusal_that_begins_with_a_chinese_name_is_translated(relay_to, ferry, open_window):
    server = ferry.server()
    relay = relay_to(server)
    window = open_window(server.address, "--room", "main", settings={"language": "zh_cn"})
    window.until(screen="game")
    ferry.player(relay, "小明")
    cy = ferry.player(server, "Cy")
    window.choose_in_menu("people")
    window.click("hand over 小明")
    relay.black_out()
    cy.event("away", name="小明")
    window.click("confirm")
    window.shows("对方暂时离开了")


def test_the_windows_own_error_is_translated_in_full(ferry, open_window):
    window = open_window(settings={"language": "zh_cn"}, **SMALL)
    window.click("scenes")
    window.click("typed scene")
    window.type("/dev/null\n")
    window.shows("这是文件夹或设备。")
