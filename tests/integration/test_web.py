"""The web server: its files, its links and its headers."""
import gzip
import re
import shutil
import socket

import pytest

from support.site import (FILES, HANDSHAKE, connect, get, install, read_response, request_text,
                          upgrade)

GZIP = {"Accept-Encoding": "gzip, deflate"}
PROXIED = ("--public-url", "https://games.example.org/class/ferry/")


@pytest.fixture
def folder(ferry):
    return install(ferry)


@pytest.fixture
def server(ferry, folder):
    return ferry.server()


def page(root):
    return FILES["index.html"].replace(b"{{root}}", root.encode())


def test_each_file_is_served_from_memory_with_its_type(server, folder):
    shutil.rmtree(folder)
    for name, kind in {"ferry.js": "text/javascript; charset=utf-8",
                       "ferry.css": "text/css; charset=utf-8", "ferry.wasm": "application/wasm",
                       "icon.svg": "image/svg+xml", "licences.txt": "text/plain; charset=utf-8",
                       "version": "text/plain; charset=utf-8"}.items():
        response = get(server, f"/{name}?v=1234")
        assert (response.status, response.headers["Content-Type"]) == (200, kind)
        assert response.body == FILES[name]
    assert get(server).headers["Content-Type"] == "text/html; charset=utf-8"


def test_gzip_is_used_only_where_it_is_accepted(server):
    for accepted, is_gzipped in {"gzip, deflate, br": True, "br;q=1.0, GZIP ; q=0.5": True,
                                 "*": True, "gzip;q=0": False, "*, gzip;q=0.000": False,
                                 "identity": False, "notgzip": False, "": False}.items():
        for target, content in ("/ferry.wasm", FILES["ferry.wasm"]), ("/r/a", page("../")):
            response = get(server, target, {"Accept-Encoding": accepted})
            assert response.headers["Content-Encoding"] == ("gzip" if is_gzipped else None)
            assert response.headers["Vary"] == "Accept-Encoding"
            assert (gzip.decompress(response.body) if is_gzipped else response.body) == content


def test_downloads_without_gzip_that_overlap_each_get_the_whole_file(server):
    with connect(server) as early, connect(server) as late:
        for connection in early, late:
            connection.sendall(request_text(server, "/ferry.wasm"))
            assert connection.recv(1, socket.MSG_PEEK)
        assert read_response(late).body == read_response(early).body == FILES["ferry.wasm"]
    assert get(server, "/ferry.wasm").body == FILES["ferry.wasm"]


def test_a_gzipped_copy_that_is_out_of_date_is_not_served(ferry, folder):
    (folder / "ferry.css").write_bytes(b"body { color: red }")
    response = get(ferry.server(), "/ferry.css", GZIP)
    assert (response.body, response.headers["Content-Encoding"]) == (b"body { color: red }", None)


def test_a_file_that_is_installed_only_gzipped_is_served_in_both_forms(ferry, folder):
    (folder / "ferry.wasm").unlink()
    server = ferry.server()
    assert get(server, "/ferry.wasm").body == FILES["ferry.wasm"]
    assert gzip.decompress(get(server, "/ferry.wasm", GZIP).body) == FILES["ferry.wasm"]


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:-8] + bytes(8),
                                    lambda data: data[:-8] + bytes(4) + data[-4:]])
def test_a_damaged_gzipped_file_with_no_plain_one_is_not_served(ferry, folder, damage):
    (folder / "ferry.wasm").unlink()
    path = folder / "ferry.wasm.gz"
    path.write_bytes(damage(path.read_bytes()))
    server = ferry.server()
    assert get(server, "/ferry.wasm").status == 404
    server.err.next_with("ferry.wasm.gz: is damaged")


def test_a_second_visit_only_revalidates_on_one_connection(server):
    with connect(server) as connection:
        def ask(target, headers, method="GET"):
            connection.sendall(request_text(server, target, {**GZIP, **headers}, method))
            return read_response(connection, method)

        for target in "/", "/r/main", "/ferry.wasm", "/icon.svg":
            first = ask(target, {})
            tag = first.headers["ETag"]
            assert first.headers["Cache-Control"] == "no-cache"
            for known in tag, f'"other", W/{tag}':
                again = ask(target, {"If-None-Match": known})
                assert (again.status, again.headers["ETag"]) == (304, tag)
            assert ask(target, {}, "HEAD").headers["Content-Length"] == str(len(first.body))
            assert ask(target, {"If-None-Match": '"other"'}).body == first.body


def test_a_tag_outlasts_a_restart_and_changes_with_the_bytes(ferry, folder, server):
    def tags(host):
        return [get(host, *request).headers["ETag"] for request in
                [("/",), ("/r/a",), ("/ferry.js",), ("/ferry.js", GZIP), ("/icon.svg",)]]

    (folder / "icon.svg").write_bytes(b"<svg />")
    before, after = tags(server), tags(ferry.server())
    assert len(set(before)) == 5
    assert before[:4] == after[:4] and before[4] != after[4]


def test_every_link_gives_the_page_with_the_way_back_to_the_root(ferry, folder):
    server = ferry.server(*PROXIED)
    links = {"/": "./", "/?report": "./", "/r/main?name=Ann/Bob&spectate": "../"}
    for link in ("/r/main", "/c/ABC-123", "/s/priests-and-devils", "/replay/12", "/r/a%2Fb",
                 "/r/%E6%B2%B3%20%00", "/r/河", "/r/a..b", "/r/ferry.js", "/r/ws"):
        links.update({link: "../", f"{link}/": "../../"})
    for prefix in "", "/class/ferry":
        for link, root in links.items():
            assert get(server, prefix + link).body == page(root), prefix + link
        assert get(server, f"{prefix}/ferry.js").body == FILES["ferry.js"]
        assert upgrade(server, target=f"{prefix}/ws").status == 101
    assert get(server, "/r/a/b").body == page("../"), "a proxy has decoded a%2Fb"
    assert get(server, "/class/ferry/r/a/b").status == 404
    assert get(server, "/class/ferryboat/").status == 404
    moved = get(server, "/class/ferry?name=A+B%26")
    assert (moved.status, moved.headers["Location"]) == (302, "/class/ferry/?name=A+B%26")


def test_a_proxys_path_may_be_the_start_of_a_link(ferry, folder):
    server = ferry.server("--public-url", "http://example.org/s")
    assert get(server, "/s/").body == page("./")
    assert get(server, "/s/walker").body == get(server, "/s/s/walker").body == page("../")


def test_nothing_else_is_served(ferry, folder):
    (folder.parent / "secret").write_text("secret")
    (folder / ".hidden").write_text("secret")
    (folder / "inner").mkdir()
    (folder / "inner/file").write_text("secret")
    server = ferry.server("--http", "127.0.0.1:0")
    for target in ("/../secret", "/%2e%2e/secret", "/..%2Fsecret", "/r/../../secret", "/r/..",
                   "/r/%2E%2e/", "/..\\secret", f"/{folder.parent}/secret", "/ferry.js/../version",
                   "/.hidden", "/inner", "/inner/file", "/ferry.js.gz", "/ferry.js%00", "/r", "/r/",
                   "/r//", "/r/a/b", "//", "/healthz", "/rooms", "/metrics", "/server.key", "/ws/"):
        response = get(server, target)
        assert (response.status, b"no such page" in response.body) == (404, True), target
    for target in "*", "ferry.js", f"http://{server.address}/", "/r/\x01":
        assert get(server, target).status == 400, target


def test_the_page_is_confined(ferry, folder):
    server = ferry.server(*PROXIED)
    headers = get(server, "/r/main", {"Host": "Ferry.test:81"}).headers
    policy = {words[0]: " ".join(words[1:]) for words in
              map(str.split, headers["Content-Security-Policy"].split(";"))}
    assert policy == {
        "default-src": "'none'", "base-uri": "'none'", "form-action": "'none'",
        "frame-ancestors": "'none'", "script-src": "'self' 'wasm-unsafe-eval'",
        "style-src": "'self'", "img-src": "'self'",
        "connect-src": "'self' ws://ferry.test:81 wss://ferry.test:81 wss://games.example.org:443"}
    for target in "/", "/icon.svg", "/<script>":
        response = get(server, target)
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert response.headers["Referrer-Policy"] == "no-referrer"
        assert re.match("default-src 'none';", response.headers["Content-Security-Policy"])
    assert b"script" not in response.body


def test_the_upgrade_follows_the_standard(server):
    accepted = upgrade(server)
    assert (accepted.status, accepted.headers["Upgrade"]) == (101, "websocket")
    assert accepted.headers["Connection"].lower() == "upgrade"
    assert accepted.headers["Sec-WebSocket-Accept"] == "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="
    for name, value, status in [("Upgrade", None, 426), ("Connection", "close", 426),
                                ("Sec-WebSocket-Version", "8", 426),
                                ("Sec-WebSocket-Key", None, 400), ("Sec-WebSocket-Key", "a", 400)]:
        refused = upgrade(server, {name: value})
        assert (refused.status, name.encode() in refused.body) == (status, True)
    assert get(server, "/ws", HANDSHAKE, "HEAD").status == 426


@pytest.mark.parametrize("is_damaged", [False, True], ids=["missing", "damaged"])
def test_without_the_client_the_page_says_how_to_get_it(ferry, is_damaged):
    folder = install(ferry, has_client=is_damaged)
    if is_damaged:
        (folder / "lost.js").symlink_to("nowhere")
    server = ferry.server()
    assert f"{folder}/{'lost.js' if is_damaged else 'index.html'}" in server.err.next_with("client")
    assert "scripts/run server" in server.out.next_with("Browsers cannot join")
    assert "http://" not in "".join(server.out.all)
    for link in "/", "/r/main":
        assert b"scripts/run server" in get(server, link).body
    assert get(server, "/ferry.js").status == 404
    assert upgrade(server).status == 101
