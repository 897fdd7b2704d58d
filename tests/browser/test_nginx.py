"""Chromium plays over https, through a real nginx that has the manual's configuration."""
import contextlib
import http.client
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import time

import pytest

from support.chromium import Chromium
from support.classic import await_return
from support.fleet import Fleet
from support.pages import board
from support.process import TIMEOUT, Process
from support.programs import ROOT, cross
from support.site import install

MANUAL = (ROOT / "docs/hosting.md").read_text().split("### https behind nginx")[1]
NAME = "games.example.org"


def from_manual(language, changes):
    """Returns the section's block of code, with the values that differ in a test."""
    text = re.search(f"```{language}\n(.*?)```", MANUAL, re.S)[1]
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    browser = Chromium(tmp_path_factory.mktemp("chromium"), "--ignore-certificate-errors",
                       rule=f"MAP {NAME} 127.0.0.1")
    yield browser
    browser.close()


def start_nginx(ferry, port, servers):
    """`servers` has the server of each path."""
    folder = ferry.new_path("nginx")
    folder.mkdir()
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:prime256v1", "-nodes", "-subj", f"/CN={NAME}",
                    "-keyout", "privkey.pem", "-out", "fullchain.pem"],
                   cwd=folder, check=True, capture_output=True, timeout=TIMEOUT)
    site = from_manual("nginx", {"listen 443": f"listen 127.0.0.1:{port}",
                                 f"/etc/letsencrypt/live/{NAME}": str(folder)})
    location = re.search(r"location /ferry/ .*127\.0\.0\.1:7458.*?}", site, re.S)[0]
    site = site.replace(location, "\n".join(
        location.replace("/ferry/", path).replace("127.0.0.1:7458", server.address)
        for path, server in servers.items()))
    own_folders = "".join(f"{kind}_temp_path {kind};"
                          for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log off; {own_folders}\n{site}}}\n")
    program = shutil.which("nginx") or ROOT / "build/tools/nginx"
    nginx = Process([program, "-e", "stderr", "-p", folder, "-c", "nginx.conf"], ferry.env)
    ferry.started.append(nginx)
    deadline = time.monotonic() + TIMEOUT
    while True:
        with contextlib.suppress(ConnectionRefusedError), \
                socket.create_connection(("127.0.0.1", port)):
            return
        assert nginx.popen.poll() is None and time.monotonic() < deadline, nginx.stderr
        time.sleep(0.01)


def start_behind_nginx(ferry, path):
    """Returns the server, which gains the `link` that it prints and nginx's `https_port`."""
    port = ferry.reserve_port()
    command = from_manual("sh", {f"{NAME}/ferry/": f"{NAME}:{port}{path}"})
    server = ferry.server(*shlex.split(command)[1:])
    server.link, server.https_port = server.out.next_with("https://").strip(), port
    start_nginx(ferry, port, {path: server})
    return server


@pytest.mark.parametrize("path, link", [("/ferry/", "r/a%2Fb?name=Ann&report"),
                                        ("/", "r/a%2Fb/?name=Ann&report")], ids=["path", "root"])
def test_a_browser_plays_beside_a_native_player(ferry, new_page, path, link):
    server = start_behind_nginx(ferry, path)
    bob = ferry.player(server, "Bob", "--room", "a/b", "--practice")
    page = new_page().go(server.link + link)
    page.until(screen="game", busy=False, gliding=False)
    bob.do(cross("far", devils=2))
    bob.do(cross("near", devils=1))
    before = page.until(crossings=2, busy=False, gliding=False)["figures"]
    page.click("figure 0")
    page.until(lambda report: report["figures"] != before, busy=False, gliding=False)
    page.click("go")
    bob.event("state", crossings=3)

    socket_link = server.link.replace("https:", "wss:") + "ws"
    assert socket_link in page.requests
    assert all(url.startswith((server.link, socket_link)) for url in page.requests)
    assert "warning" not in server.stderr


def test_a_browser_follows_its_room_between_the_paths_of_a_fleet(database, ferry, new_page):
    port, fleet = ferry.reserve_port(), Fleet(ferry, database, 0, "--trusted-proxies", "127.0.0.1")
    site = f"https://{NAME}:{port}"
    paths = {fleet.add("--public-url", site + path): path for path in ("/a/", "/b/")}
    start_nginx(ferry, port, {path: node for node, path in paths.items()})
    bob = ferry.player(fleet.nodes[0], "Bob", "--practice")
    owner = fleet.owner_of("main")
    link = site + paths[fleet.other_than(owner)]
    page = new_page().go(link + "r/main?name=Ann&report")
    page.until(screen="game")
    owner.drain()
    await_return(page, bob)
    board(page)
    bob.event("state", aboard={"priest": 1})
    assert f"wss://{NAME}:{port}{paths[owner]}ws" in page.requests
    assert page.evaluate("location.href").startswith(link)


def test_a_ban_follows_the_address_that_nginx_saw(ferry):
    def status(source, forged):
        connection = http.client.HTTPSConnection(
            "127.0.0.1", server.https_port, timeout=TIMEOUT, source_address=(source, 0),
            context=ssl._create_unverified_context())
        with contextlib.closing(connection):
            connection.request("GET", "/ferry/", headers={"Host": NAME, "X-Forwarded-For": forged})
            return connection.getresponse().status

    install(ferry)
    server = start_behind_nginx(ferry, "/ferry/")
    data = server.command[server.command.index("--data") + 1]
    assert ferry.run("ferryctl", "admin", "--data", data, "ban", "127.0.0.2").returncode == 0
    assert status("127.0.0.2", forged="127.0.0.3") == 403
    assert status("127.0.0.3", forged="127.0.0.2") == 200
