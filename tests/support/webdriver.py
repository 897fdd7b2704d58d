"""Runs Firefox or WebKitGTK, with one page, on a display of its own. Neither has WebGL2 without a
display. Errors are noticed only from the moment that the document has loaded."""
import base64
import contextlib
import glob
import http.client
import itertools
import json
import os
import signal
import socket
import subprocess
import threading
import time

from support.browser import Page
from support.process import TIMEOUT
from support.socks import Proxy
from support.window import Display

WATCH_ERRORS = """(() => {
    window.errorsSeen = [];
    for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(kind, (event) => errorsSeen.push(
            `${kind}: ${event.message || event.reason || event.violatedDirective}`));
    }
    console.error = (...parts) => errorsSeen.push(parts.join(" "));
})()"""


def when_ready(attempt):
    """Repeats a step that fails until the browser has started."""
    deadline = time.monotonic() + TIMEOUT
    while True:
        try:
            return attempt()
        except (OSError, ValueError):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)


class DrivenPage(Page):
    """A subclass has `start`, and `send`, which takes a command's name in Firefox's protocol."""

    def __init__(self, folder):
        super().__init__()
        folder.mkdir()
        self.folder, self.display, self.proxy = folder, Display("1024x768"), Proxy()
        self.lock, self.closing, self.popen = threading.RLock(), threading.Event(), None
        self.poller = threading.Thread(target=self._poll_reports, daemon=True)

    def run(self, *command, **env):
        env.update(PATH=os.environ["PATH"], HOME=str(self.folder), LC_ALL="C.UTF-8",
                   DISPLAY=self.display.env["DISPLAY"], NO_AT_BRIDGE="1",
                   DBUS_SESSION_BUS_ADDRESS="disabled:")
        self.popen = subprocess.Popen(command, env=env, start_new_session=True)

    def command(self, name, **parameters):
        with self.lock:
            return self.send(name, parameters)

    def _poll_reports(self):
        try:
            while not self.closing.wait(0.05):
                with self.lock:
                    report = json.loads(self.evaluate("JSON.stringify(window.report || {})"))
                    if [report] != self.out.all[-1:]:
                        self.out.add(report)
        finally:
            self.out.end()

    def navigate(self, url):
        with self.lock:
            self.command("Navigate", url=url)
            self.evaluate(WATCH_ERRORS)
            self.out.add({})
        if not self.poller.ident:
            self.poller.start()

    def evaluate(self, expression):
        return self.command("ExecuteScript", script=f"return {expression}", args=[])

    def _perform(self, device, **action):
        self.command("PerformActions",
                     actions=[{"type": device, "id": device, "actions": [action]}])

    def send_pointer(self, x, y):
        self._perform("pointer", type="pointerMove", x=round(x), y=round(y), duration=0)

    def send_button(self, button, is_down, count):
        self._perform("pointer", type="pointerDown" if is_down else "pointerUp", button=button - 1)

    def send_wheel(self, pixels):
        x, y = map(round, self.pointer)
        self._perform("wheel", type="scroll", x=x, y=y, deltaX=0, deltaY=pixels)

    def send_key(self, key, is_down):
        self._perform("key", type="keyDown" if is_down else "keyUp", value=key.webdriver)

    def capture(self):
        return base64.b64decode(self.command("TakeScreenshot"))

    def faults(self):
        self.errors = self.evaluate("window.errorsSeen || []")
        self.requests = self.evaluate("performance.getEntriesByType('resource').map(e => e.name)")
        return super().faults()

    def close(self):
        self.closing.set()
        if self.poller.ident:
            self.poller.join(TIMEOUT)
        if self.popen:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.popen.pid, signal.SIGKILL)
            self.popen.wait()
        self.proxy.close()
        self.display.close()


class Firefox(DrivenPage):
    """Speaks Marionette, which is Firefox's own form of WebDriver, as Debian has no geckodriver."""

    def start(self):
        preferences = {
            "marionette.port": 0, "webgl.force-enabled": True, "network.proxy.type": 1,
            "network.proxy.socks": "127.0.0.1", "network.proxy.socks_port": self.proxy.port,
            "network.proxy.socks5_remote_dns": True, "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False, "network.dns.disabled": True,
            "network.trr.mode": 5, "network.connectivity-service.enabled": False,
            "network.captive-portal-service.enabled": False, "dom.security.https_first": False}
        (self.folder / "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()))
        self.run("firefox-esr", "--marionette", "--no-remote", "--profile", self.folder)
        port = when_ready(lambda: int((self.folder / "MarionetteActivePort").read_text()))
        self.pipe = socket.create_connection(("127.0.0.1", port), TIMEOUT).makefile("rwb")
        self.numbers = itertools.count(1)
        self._receive()
        self.command("NewSession")

    def _receive(self):
        size = b""
        while (digit := self.pipe.read(1)).isdigit():
            size += digit
        return json.loads(self.pipe.read(int(size)))

    def send(self, name, parameters):
        if name == "TakeScreenshot":
            parameters = {"full": False}
        message = json.dumps([0, next(self.numbers), f"WebDriver:{name}", parameters]).encode()
        self.pipe.write(b"%d:%s" % (len(message), message))
        self.pipe.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return (result or {}).get("value")


class WebKit(DrivenPage):
    """WebKitGTK, which has Safari's engine, through its WebDriver server."""

    PATHS = {"Navigate": "url", "ExecuteScript": "execute/sync", "PerformActions": "actions",
             "TakeScreenshot": "screenshot"}

    def start(self):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.run("WebKitWebDriver", f"--port={self.port}", "--host=127.0.0.1")
        when_ready(lambda: self._request("GET", "/status"))
        # The driver's own setting for a proxy has no effect.
        options = {"binary": glob.glob("/usr/lib/*/webkit2gtk-4.1/MiniBrowser")[0],
                   "args": ["--automation", f"--proxy=socks5://127.0.0.1:{self.proxy.port}"]}
        self.session = self._request("POST", "/session", {
            "capabilities": {"alwaysMatch": {"webkitgtk:browserOptions": options}}})["sessionId"]

    def _request(self, method, path, body=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT)
        with contextlib.closing(connection):
            connection.request(method, path, body and json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def send(self, name, parameters):
        return self._request("POST" if parameters else "GET",
                             f"/session/{self.session}/{self.PATHS[name]}", parameters or None)
