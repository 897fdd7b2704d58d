"""The manual's examples work, and its tables and links are up to date."""
import json
import math
import re
import subprocess
import sys

import pytest

from support.process import TIMEOUT
from support.programs import BIN, ROOT, body_of

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("protocol/*.md"),
         *sorted(ROOT.glob("docs/**/*.md"))]
CODE_FOLDERS = ("protocol", "common", "server", "client")
TOP_FOLDERS = (*CODE_FOLDERS, "tests", "scripts", "docker", "packaging", "scenes", "po", ".ci")


def example(page, language, after=""):
    """The page's first block of code in that language, or the first one after some text."""
    text = (ROOT / "docs" / page).read_text()
    return re.search(f"```{language}\n(.*?)```", text[text.index(after):], re.S)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_point_to_existing_files_and_headings(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_paths_that_a_page_names_exist(page):
    """NAME and ID are placeholders, and docker/.env is a file that the host writes."""
    paths = re.findall(rf"`((?:{'|'.join(TOP_FOLDERS)})/[\w./-]*)[ `]", page.read_text())
    assert [path for path in paths if not (ROOT / path).exists()
            and not re.search(r"\b(NAME|ID)\b|^docker/\.env$", path)] == []


@pytest.mark.parametrize("page", ["architecture.md", "developing.md"])
def test_the_types_functions_and_files_that_a_page_names_exist(page):
    sources = [path for folder in CODE_FOLDERS for path in (ROOT / folder).rglob("*.[ch]")]
    known = {path.name for path in sources}
    for path in sources:
        known.update(re.findall(r"\w+", path.read_text()))
    named = re.findall(r"`([A-Z][a-z]\w+|\w+\.[ch]|\w+(?=\(\)))(?:\(\))?`",
                       (ROOT / "docs" / page).read_text())
    assert named and set(named) <= known


def test_the_readme_lists_every_page():
    listed = re.findall(r"^\| \w+ \| \[.*?\]\((.*?)\) \|", (ROOT / "README.md").read_text(), re.M)
    assert {ROOT / path for path in listed} == set(PAGES) - {ROOT / "README.md"}


def test_the_reference_results_of_motion_match_sim(ferry):
    rows = re.findall(r"^\| `(.*)` \| `(.*)` \| (\d+) \| `(.*)` \| (.*?) \|",
                      (ROOT / "docs/motion.md").read_text(), re.M)
    assert len(rows) == 5
    for scene, steering, tick, name, position in rows:
        last = ferry.run("ferryctl", "sim", scene, "--ticks", tick, "--inputs", "-", "--last",
                         stdin=steering)
        assert body_of(json.loads(last.stdout), name)["position"] == pytest.approx(
            json.loads(f"[{position}]"), abs=1e-6), scene


def test_the_example_scene_can_be_won(ferry):
    scene = ferry.file(example("scenes.md", "json").encode())
    player = ferry.player(ferry.server(), "Ann", "--scene", scene)
    for turn, cargo in enumerate(["goat", None, "wolf", "goat", "cabbage", None, "goat"]):
        player.do("cross", to="near" if turn % 2 else "far",
                  load={"farmer": 1, **({cargo: 1} if cargo else {})})
    assert player.state()["status"] == "won"


def test_the_example_bot_crosses(ferry):
    result = subprocess.run(["sh", "-c", example("bots.md", "sh")], capture_output=True, text=True,
                            env={**ferry.env, "PATH": f"{BIN}:/usr/bin:/bin"}, timeout=TIMEOUT)
    events = [json.loads(line) for line in result.stdout.splitlines()]
    assert [event["event"] for event in events].count("ok") == 3
    assert events[-2]["boat"] == "far"


def test_the_example_bot_steers_to_its_point(ferry):
    bot = example("bots.md", "python", after="### Arenas")
    result = subprocess.run([sys.executable, "-c", bot], text=True, capture_output=True,
                            env={**ferry.env, "PATH": str(BIN)}, timeout=TIMEOUT)
    assert (result.returncode, result.stderr) == (0, "")
    assert math.dist(map(float, re.findall(r"[-\d.]+", result.stdout)), (3, -2)) < 0.21


def test_the_example_config_sets_its_password(ferry):
    server = ferry.server("--config", ferry.file(example("hosting.md", "json").encode()))
    assert ferry.start_player(server, "Ann").wait() == 1
    assert ferry.player(server, "Ann", "--password", "open sesame").room["you"] == "Ann"


def test_the_table_of_settings_matches_the_help(ferry):
    documented = re.findall(r"^\| `([a-z_]+)` \| (?:`(.*?)` )?\|",
                            (ROOT / "docs/hosting.md").read_text(), re.M)
    helped = re.findall(r"^  --([a-z-]+) [A-Zat]\S* .*?(?:\(default: ([\w.]+)\))?$",
                        ferry.run("ferryd", "--help").stdout, re.M)
    assert len(documented) > 5
    assert dict(documented) == {flag.replace("-", "_"): default for flag, default in helped
                                if flag not in ("config", "maker-keys", "import")}
