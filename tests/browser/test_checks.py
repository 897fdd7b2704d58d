"""The checks that end every browser test can fail, and the browser reaches only the test's host."""
import functools
import http.server
import threading

import pytest

from support.browser import HOST

PAGE = """<!doctype html><link rel="icon" href="data:,">
<meta http-equiv="Content-Security-Policy" content="script-src 'self'">"""


@pytest.fixture
def port(tmp_path):
    (tmp_path / "index.html").write_text(PAGE)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server.server_port
        server.shutdown()


def test_errors_and_other_hosts_are_faults(chromium, port):
    profile = chromium.new_profile()
    page = profile.new_page().go(f"http://{HOST}:{port}/")
    assert page.evaluate("isSecureContext") is False
    assert page.faults() == []
    for script, fault in [
            ("console.error('logged')", "logged"),
            ("setTimeout(() => { throw Error('thrown') })", "thrown"),
            ("document.head.appendChild(document.createElement('script')).text = '1'",
             "Content Security Policy"),
            ("document.createElement('canvas').getContext('webgl2').enable(1)", "INVALID_ENUM"),
            (f"fetch('http://other.localhost:{port}/').catch(() => 0)", "ERR_NAME_NOT_RESOLVED")]:
        page.evaluate(script)
        page.events.wait_until(lambda: fault in "".join(page.faults()), fault)
    assert f"asked another host for http://other.localhost:{port}/" in page.faults()
    profile.close()
