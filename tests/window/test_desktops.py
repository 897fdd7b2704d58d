"""The window on other people's desktops: their scripts, their fonts and their folders."""
import pathlib
import shutil
import subprocess
import time

import numpy
import pytest

from support.process import TIMEOUT

SMALL = {"size": "800x600"}


def columns_of_marks(window, line):
    """Waits for a red and a blue emoji in a line of the chat, and returns the x of each."""
    def areas(report):
        return [area[:4] for area in report["text_areas"] if area[4] == line]
    area = areas(window.until(areas))[0]
    deadline = time.monotonic() + TIMEOUT
    while True:
        panel = window.display.picture(area)
        red, green, blue = numpy.moveaxis(numpy.asarray(panel.convert("RGB"), dtype=int), 2, 0)
        marks = [numpy.nonzero(mark)[1] for mark in (red - green > 120, blue - red > 120)]
        if all(len(mark) > 20 for mark in marks):
            return [mark.mean() for mark in marks]
        assert time.monotonic() < deadline, "the marks were not drawn"


@pytest.mark.parametrize("name, text, first_is_on_the_right", [
    ("Ann", "יש🔴לי 3 כבשים🔵כאן", True),
    ("Ann", "אני🔴אוהב Ferry מאוד🔵היום", True),
    ("Ann", "عندي🔴هنا 12 خروف🔵الآن", True),
    ("Ann", "I🔴say שלום 3 times🔵now", False),
    ("שרה🔴לוי", "שלום🔵לכם", False),
    ("דן🔴בן 2 כהן🔵לוי", "hello", True),
], ids=["number", "Latin word", "Arabic", "English", "name before message", "number in a name"])
def test_words_keep_their_order_in_chat(ferry, open_window, name, text, first_is_on_the_right):
    server = ferry.server()
    speaker = ferry.player(server, name)
    window = open_window(server.address, "--room", "main", draws=True, **SMALL)
    window.click("open chat")
    window.until(dialog=True)
    speaker.do("say", text=text)
    red, blue = columns_of_marks(window, f"{name}: {text}")
    assert (red > blue) == first_is_on_the_right


REGIONAL_FONT = """
<match target="scan"><test name="file"><string>{file}</string></test>
  <edit name="family" mode="assign_replace"><string>CJK {language}</string></edit></match>
<match><test name="lang"><string>{language}</string></test>
  <test name="family"><string>sans-serif</string></test>
  <edit name="family" mode="prepend"><string>CJK {language}</string></edit></match>"""


@pytest.fixture
def regional_fonts(ferry):
    """Sets up two fonts as Debian does Noto CJK's faces. Both have the same characters, each is
    preferred for its own language, and the Japanese one comes first otherwise."""
    folder = ferry.new_path("fonts")
    folder.mkdir()
    source = subprocess.check_output(["fc-match", "-f", "%{file}", "WenQuanYi Micro Hei"])
    rules = ""
    for language in "ja", "zh-cn":
        file = shutil.copy(source.decode(), folder / f"{language}.ttc")
        rules += REGIONAL_FONT.format(file=file, language=language)
    return ferry.file(f"""<fontconfig><dir>/usr/share/fonts/opentype/inter</dir><dir>{folder}</dir>
        <cachedir>~/cache</cachedir>{rules}
        <alias><family>sans-serif</family><default><family>CJK ja</family></default></alias>
        </fontconfig>""".encode())


@pytest.mark.parametrize("locale, setting, face", [
    ("en_US.UTF-8", "zh_cn", "zh-cn"), ("en_US.UTF-8", "automatic", "zh-cn"),
    ("ja_JP.UTF-8", "automatic", "ja"), ("ja_JP.UTF-8", "zh_cn", "zh-cn")])
def test_chinese_characters_get_the_face_of_their_region(open_window, regional_fonts, locale,
                                                         setting, face):
    window = open_window("--name", "直骨", settings={"language": setting}, **SMALL,
                         env={"FONTCONFIG_FILE": str(regional_fonts), "LC_ALL": locale})
    window.click("host")
    window.shows("直骨")
    files = {path.resolve() for path in pathlib.Path(f"/proc/{window.popen.pid}/fd").iterdir()}
    assert {file.stem for file in files if file.suffix == ".ttc"} == {face}


def test_chinese_needs_no_locale_but_c_utf_8(open_window):
    window = open_window(env={"LC_ALL": "C.UTF-8"}, settings={"language": "zh_cn"}, **SMALL)
    assert "开始" in window.until()["texts"]


@pytest.fixture
def chinese_folders(ferry):
    for name in ".config", "图片", "文档", "Pictures", "Documents":
        (ferry.folder / name).mkdir()
    (ferry.folder / ".config/user-dirs.dirs").write_text(
        'XDG_DOCUMENTS_DIR="$HOME/文档"\nXDG_PICTURES_DIR="$HOME/图片"\n', encoding="utf-8")


def test_a_screenshot_goes_to_the_desktops_folder(ferry, open_window, chinese_folders):
    window = open_window(draws=True, **SMALL)
    window.press("F12")
    window.shows(f"{ferry.folder}/图片/ferry-")
    assert [path.suffix for path in (ferry.folder / "图片").iterdir()] == [".png"]
    shutil.rmtree(ferry.folder / "图片")
    window.press("F12")
    window.shows(f"{ferry.folder}/Pictures/ferry-")


def test_results_go_to_the_desktops_folder(ferry, open_window, chinese_folders):
    server = ferry.server()
    window = open_window(server.address, "--room", "class", "--mode", "race", **SMALL)
    window.until(screen="game")
    window.click("start")
    window.until(lambda report: "go" in report["targets"], status="playing")
    window.press("F7", "y")
    window.shows("Nobody finished.")
    window.click("export")
    window.shows(f"{ferry.folder}/文档/ferry-results-")
    assert [path.suffix for path in (ferry.folder / "文档").iterdir()] == [".csv"]
