"""What is installed works from any folder, with the checkout gone. Run by docker/test."""
import json
import os

import pytest

from support.containers import RUN, Lan, docker, missing_hardening_in_image, new_name
from support.programs import ROOT, SOLUTION, Player, Server

PROGRAMS = ["ferryd", "ferry", "ferryctl"]


@pytest.fixture(scope="module", autouse=True)
def images():
    for stage in "cloned", "bare", "judged":
        docker("build", "--target", stage, "--tag", f"{RUN}:{stage}", "--network", "host",
               "--force-rm", "--build-arg", f"BASE={os.environ['FERRY_BASE_IMAGE']}",
               "--build-arg", f"TEST_IMAGE={RUN}:test", ROOT / "tests/packages")


@pytest.fixture(scope="module")
def lan():
    network = Lan()
    yield network
    network.close()


def shell(script, image="judged", program="bash"):
    return docker("run", "--rm", "--init", "--name", new_name("shell"), "--network", "none",
                  "--workdir", "/tmp", f"{RUN}:{image}", program, "-ec", script)


@pytest.mark.parametrize("image, prefix", [
    ("bare", "/usr"), ("cloned", "/opt/installed"), ("cloned", "/opt/unpacked")])
def test_the_installed_programs_host_and_play(lan, image, prefix):
    shell("! ls -d /ferry /clone", image)
    options = ["--workdir", "/var", "--user", "nobody", "--env", "HOME=/tmp"]
    server = lan.start(image, f"{prefix}/bin/ferryd", "--tick-rate", 500, options=options,
                       kind=Server).await_ready()
    for where, moves in (server.name, SOLUTION), ("--local", SOLUTION[:1]):
        player = lan.start(image, f"{prefix}/bin/ferryctl", "play", where, "--json", "--practice",
                           options=options, kind=Player).await_ready()
        for move in moves:
            player.do(move)
        assert player.state()["crossings"] == len(moves)
    assert lan.browser(server, crossings=2)["crossings"] == 2


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_packaged_programs_are_hardened(program):
    assert missing_hardening_in_image("bare", f"/usr/bin/{program}") == []


def test_the_package_alone_brings_all_that_the_window_loads():
    assert "not found" not in shell("ldd /usr/bin/ferry /usr/bin/ferryd /usr/bin/ferryctl", "bare")
    shell("ls /usr/lib/*/libGL.so.1 /usr/lib/*/dri/swrast_dri.so /usr/share/fonts/*/{inter,wqy}",
          "bare")


def test_the_installed_window_plays_on_its_own_server():
    last = shell("mkfifo ready; Xvfb -displayfd 1 -screen 0 1280x720x24 > ready & read n < ready;"
                 "DISPLAY=:$n ferry --scene four-priests --report --screenshot a.png | tail -1;"
                 "test -s a.png")
    assert json.loads(last)["near"] == {"priest": 4, "devil": 4}


def test_the_installed_window_finds_its_chinese():
    last = shell("mkfifo ready; Xvfb -displayfd 1 -screen 0 1280x720x24 > ready & read n < ready;"
                 "DISPLAY=:$n LANG=zh_CN.UTF-8 LC_ALL= ferry --report --screenshot a.png | tail -1")
    assert "全部谜题" in json.loads(last)["texts"]


@pytest.mark.parametrize("program", PROGRAMS)
def test_each_program_has_a_man_page_that_renders_without_warnings(program):
    page = shell(f"MANWIDTH=999 man --warnings {program} 2>&1")
    assert f"{program} - " in page and "warning" not in page


@pytest.mark.parametrize("line, offered", [
    ("ferryctl p", "play ping parameters"), ("ferryctl play --pra", "--practice"),
    ("ferryctl show fo", "four-priests forces"), ("ferryd --max-c", "--max-clients"),
    ("ferry --scene pri", "priests-and-devils"), ("ferry --quality l", "low"),
    ("ferryd --data /us", "/usr"), ("ferry --mode = c", "coop"),
    ("ferryctl admin un", "unmute unban"), ("ferryctl admin backup /us", "/usr"),
    ("ferryctl replay v", "verify"), ("ferryctl replay get --o", "--out"),
    ("ferryctl replay verify /us", "/usr"),
])
def test_bash_completes(line, offered):
    program, *_ = words = line.split()
    assert shell(f"set +e; . /usr/share/bash-completion/completions/{program};"
                 f"COMP_WORDS=({line}) COMP_CWORD={len(words) - 1};"
                 f"_ferry {program} {words[-1]} {words[-2]}; echo ${{COMPREPLY[@]}}") == offered


@pytest.mark.parametrize("typed, completed", [
    ("ferryctl disc", "ferryctl discover"), ("ferryctl play --pra", "--practice"),
    ("ferry --scene pri", "priests-and-devils"), ("ferryctl admin ann", "admin announce"),
    ("ferryctl replay ver", "replay verify"), ("ferryctl replay get --ou", "--out")])
def test_zsh_completes(typed, completed):
    shell(f"zmodload zsh/zpty; zpty z zsh -f; zpty -w z 'autoload compinit; compinit -u';"
          f"zpty -wn z $'{typed}\\t'; (sleep 30; kill $$) >/dev/null 2>&1 &"
          f"zpty -r z seen '*{completed}*'", program="zsh")


def test_the_desktop_entry_is_valid_and_has_its_icon():
    assert shell("desktop-file-validate /usr/share/applications/ferry.desktop;"
                 "test -s /usr/share/icons/hicolor/scalable/apps/ferry.svg") == ""


def test_the_systemd_unit_is_valid_and_hardened():
    unit = "/usr/lib/systemd/system/ferryd.service"
    assert shell(f"systemd-analyze verify {unit} 2>&1") == ""
    # Exposure runs from 0 to 100, and a service with no hardening scores 96.
    shell(f"systemd-analyze security --offline=true --threshold=15 {unit}")
