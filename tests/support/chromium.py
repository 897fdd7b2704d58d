"""Runs headless Chromium, in which no name resolves but the test's own."""
import base64
import contextlib
import json
import os
import pathlib

from support.browser import HOST, LEFT, MIDDLE, RIGHT, Page
from support.devtools import DevTools
from support.process import Feed
from support.touch import TouchScreen

FLAGS = """--headless --no-sandbox --no-first-run --no-startup-window --no-proxy-server --mute-audio
    --disable-background-networking --disable-component-update --disable-extensions --disable-sync
    --disable-crash-reporter --disable-dev-shm-usage --password-store=basic
    --disable-features=HttpsUpgrades,Translate,MediaRouter,OptimizationHints""".split()
# Mesa's llvmpipe draws about three times as fast as Chromium's own SwiftShader. The browser's own
# pages are quicker to draw without it.
SOFTWARE_GL = """--use-angle=gl-egl --enable-gpu --ignore-gpu-blocklist
    --disable-gpu-rasterization""".split()
BUTTONS = {LEFT: ("left", 1), RIGHT: ("right", 2), MIDDLE: ("middle", 4)}
MODIFIERS = {"Alt": 1, "Control": 2, "Shift": 8}

# Runs before the page's scripts, and passes on each report as the page stores it.
FORWARD_REPORTS = """{
    let latest;
    Object.defineProperty(window, "report", {
        get: () => latest,
        set(report) { latest = report; forwardReport(JSON.stringify(report)); },
    });
    if (window === top) forwardReport("{}");
}"""


class Chromium:
    """`rule` is a host resolver rule for the one name that may be reached."""

    def __init__(self, folder, *flags, rule=f"MAP {HOST} 127.0.0.1"):
        env = {"PATH": os.environ["PATH"], "HOME": str(folder), "LC_ALL": "C.UTF-8"}
        self.tools = DevTools(
            ["chromium", *FLAGS, *SOFTWARE_GL, f"--user-data-dir={folder / 'profile'}",
             f"--host-resolver-rules={rule}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", *flags],
            env, folder / "chromium.log")
        self.folder, self.downloads = folder, Feed()
        self.tools.listeners[None] = lambda method, event: self.downloads.add(event)

    def new_profile(self):
        return Profile(self)

    def close(self):
        self.tools.close()


class Profile:
    """One person's browser. Its pages share their storage and cache with no other profile."""

    def __init__(self, browser):
        self.browser, self.tools, self.pages = browser, browser.tools, []
        self.id = self.tools.command("Target.createBrowserContext")["browserContextId"]
        self.downloads = browser.folder / f"downloads-{self.id}"
        self.tools.command("Browser.setDownloadBehavior", behavior="allow", eventsEnabled=True,
                           browserContextId=self.id, downloadPath=str(self.downloads))

    def new_page(self, **options):
        self.pages.append(ChromiumPage(self, **options))
        return self.pages[-1]

    def close(self):
        self.tools.command("Target.disposeBrowserContext", browserContextId=self.id)
        for page in self.pages:
            del self.tools.listeners[page.session]


class ChromiumPage(TouchScreen, Page):
    """A tab in a window of its own, so that several are visible at once. `storage` is put in
    localStorage where that has no such key, and `script` runs before the page's own scripts."""

    def __init__(self, profile, size="800x600", phone=False, pixel_ratio=1, language="en-US",
                 storage=None, script=""):
        super().__init__()
        self.profile, self.tools, self.events = profile, profile.tools, Feed()
        self.is_phone, self.pixel_ratio = phone, pixel_ratio
        self.modifiers, self.buttons = 0, []
        self.id = self.tools.command("Target.createTarget", url="about:blank", newWindow=True,
                                     browserContextId=profile.id)["targetId"]
        self.session = self.tools.command("Target.attachToTarget", targetId=self.id,
                                          flatten=True)["sessionId"]
        self.tools.listeners[self.session] = self._take_event
        for domain in ("Page", "Runtime", "Log", "Network", "Inspector"):
            self.command(f"{domain}.enable")
        self.command("Runtime.addBinding", name="forwardReport")
        self.before_scripts(FORWARD_REPORTS)
        self.before_scripts(script)
        for name, value in (storage or {}).items():
            self.before_scripts(f"localStorage[{json.dumps(name)}] ??= {json.dumps(value)}")
        self.command("Emulation.setFocusEmulationEnabled", enabled=True)
        self.command("Emulation.setTouchEmulationEnabled", enabled=phone, maxTouchPoints=5)
        self.command("Emulation.setUserAgentOverride", acceptLanguage=language,
                     userAgent=self.tools.command("Browser.getVersion")["userAgent"])
        self.resize(size)

    def command(self, method, **parameters):
        """Sends any command of the DevTools protocol to this page."""
        return self.tools.command(method, self.session, **parameters)

    def before_scripts(self, source):
        self.command("Page.addScriptToEvaluateOnNewDocument", source=source)

    def _take_event(self, method, event):
        if method == "Runtime.bindingCalled":
            self.out.add(json.loads(event["payload"]))
        elif not method.startswith("Network.webSocketFrame"):
            if error := error_in(method, event):
                self.errors.append(error)
            if method in ("Network.requestWillBeSent", "Network.webSocketCreated"):
                self.requests.append(event.get("request", event)["url"])
            self.events.add({"method": method, **event})

    @contextlib.contextmanager
    def awaiting(self, method):
        """Waits for an event that the block causes, and puts it in the dictionary that it gave."""
        self.events.cursor, event = len(self.events.all), {}
        yield event
        event.update(self.events.next(lambda found: found["method"] == method))

    def navigate(self, url):
        with self.awaiting("Page.domContentEventFired"):
            result = self.command("Page.navigate", url=url)
            assert "errorText" not in result or "HTTP" in result["errorText"], result

    def reload(self):
        with self.awaiting("Page.domContentEventFired"):
            self.command("Page.reload")

    def back(self, steps=1):
        """Presses the browser's Back button. A negative number of steps goes forward."""
        history = self.command("Page.getNavigationHistory")
        index = history["currentIndex"] - steps
        assert index >= 0, history
        self.command("Page.navigateToHistoryEntry", entryId=history["entries"][index]["id"])

    def evaluate(self, expression):
        """Returns the value of a JavaScript expression. It waits for a promise."""
        result = self.command("Runtime.evaluate", expression=expression, returnByValue=True,
                              awaitPromise=True)
        assert "exceptionDetails" not in result, result["exceptionDetails"]
        return result["result"].get("value")

    def resize(self, size):
        width, height = map(int, size.split("x"))
        self.command("Emulation.setDeviceMetricsOverride", width=width, height=height,
                     deviceScaleFactor=self.pixel_ratio, mobile=self.is_phone)

    def set_safe_area(self, left=0, top=0, right=0, bottom=0):
        self.command("Emulation.setSafeAreaInsetsOverride",
                     insets={"left": left, "top": top, "right": right, "bottom": bottom})

    def show_keyboard(self, height, slid=0):
        """Shrinks the visual viewport as an on-screen keyboard does, which Chromium cannot emulate.
        An iPhone also slides the viewport down the page."""
        self.evaluate(f"""void Object.defineProperties(visualViewport, {{
            height: {{get: () => innerHeight - {height}, configurable: true}},
            offsetTop: {{value: {slid}, configurable: true}}}})""")

    def _set_window_state(self, state):
        window = self.tools.command("Browser.getWindowForTarget", targetId=self.id)["windowId"]
        self.tools.command("Browser.setWindowBounds", windowId=window,
                           bounds={"windowState": state})

    @contextlib.contextmanager
    def hidden(self):
        """Inside the block, the page gets no frames, as in a tab that is behind another."""
        self.command("Emulation.setFocusEmulationEnabled", enabled=False)
        self._set_window_state("minimized")
        self.until_true("document.hidden")
        yield
        self._set_window_state("normal")
        self.command("Emulation.setFocusEmulationEnabled", enabled=True)
        self.until_true("!document.hidden")

    @contextlib.contextmanager
    def frozen(self):
        """Inside the block, the page runs no scripts at all, as on a locked phone."""
        with self.hidden():
            self.command("Page.setWebLifecycleState", state="frozen")
            yield
            self.command("Page.setWebLifecycleState", state="active")

    def _send_mouse(self, kind, **details):
        x, y = self.pointer
        self.command("Input.dispatchMouseEvent", type=kind, x=x, y=y, modifiers=self.modifiers,
                     buttons=sum(BUTTONS[button][1] for button in self.buttons), **details)

    def send_pointer(self, x, y):
        held = BUTTONS[self.buttons[0]][0] if self.buttons else "none"
        self._send_mouse("mouseMoved", button=held)

    def send_button(self, button, is_down, count):
        (self.buttons.append if is_down else self.buttons.remove)(button)
        self._send_mouse("mousePressed" if is_down else "mouseReleased", button=BUTTONS[button][0],
                         clickCount=count)

    def send_wheel(self, pixels):
        self._send_mouse("mouseWheel", deltaX=0, deltaY=pixels)

    def send_key(self, key, is_down):
        bit = MODIFIERS.get(key.key, 0)
        self.modifiers = self.modifiers | bit if is_down else self.modifiers & ~bit
        is_shifted = self.modifiers == MODIFIERS["Shift"] and len(key.key) == 1
        name = key.key.upper() if is_shifted else key.key
        text = {"Enter": "\r"}.get(name, name)
        is_typed = is_down and len(text) == 1 and self.modifiers in (0, MODIFIERS["Shift"])
        self.command("Input.dispatchKeyEvent", type="keyDown" if is_down else "keyUp", key=name,
                     code=key.code, windowsVirtualKeyCode=key.number, modifiers=self.modifiers,
                     nativeVirtualKeyCode=key.number, text=text if is_typed else "")

    def insert_text(self, text):
        """Enters text with no key events, as an input method or a phone's keyboard does."""
        self.command("Input.insertText", text=text)

    def send_fingers(self, *events):
        """The events are sent together, so that a busy machine cannot put a pause between them."""
        results = [self.tools.send("Input.dispatchTouchEvent", self.session, type=f"touch{kind}",
                                   touchPoints=[{"id": finger, "x": x, "y": y}], timestamp=seconds)
                   for kind, finger, (x, y), seconds in events]
        for result in results:
            result()

    def click(self, target, *arguments, **options):
        """A phone has no mouse, so it taps."""
        (self.tap if self.is_phone else super().click)(target, *arguments, **options)

    def scroll(self, place, down):
        (self.scroll_by_swipe if self.is_phone else super().scroll)(place, down)

    def capture(self):
        return base64.b64decode(self.command("Page.captureScreenshot")["data"])

    def download(self, start):
        """Calls `start`, waits for the download that it begins, and returns the file's path."""
        feed = self.profile.browser.downloads
        feed.cursor = len(feed.all)
        start()
        return pathlib.Path(feed.next(lambda event: event.get("state") == "completed")["filePath"])

    def choose_file(self, start, path):
        """Calls `start`, and answers the file chooser that it opens."""
        self.command("Page.setInterceptFileChooserDialog", enabled=True)
        with self.awaiting("Page.fileChooserOpened") as chooser:
            start()
        self.command("DOM.setFileInputFiles", files=[str(path)],
                     backendNodeId=chooser["backendNodeId"])

    def accessible(self, role=None):
        """Returns what a screen reader is given, in reading order. Each node has its role, name,
        value, element and ARIA properties, such as focused, disabled and live."""
        nodes = self.command("Accessibility.getFullAXTree")["nodes"]
        by_id = {node["nodeId"]: node for node in nodes}

        def walk(node):
            if not node["ignored"]:
                yield describe_node(node)
            for child in node.get("childIds", []):
                yield from walk(by_id[child]) if child in by_id else ()
        return [node for node in walk(nodes[0])
                if node["role"] != "InlineTextBox" and role in (None, node["role"])]

    def activate(self, node):
        """Focuses a node of `accessible`, and presses Enter."""
        self.command("DOM.focus", backendNodeId=node["element"])
        self.press("Return")

    def close(self):
        self.tools.command("Target.closeTarget", targetId=self.id)


def describe_node(node):
    return {**{each["name"]: each["value"].get("value") for each in node.get("properties", [])},
            **{key: node.get(key, {}).get("value") for key in ("role", "name", "value")},
            "element": node.get("backendDOMNodeId")}


def error_in(method, event):
    """Returns the text of an event that is an error. WebGL's errors come as warnings."""
    if method == "Runtime.exceptionThrown":
        details = event["exceptionDetails"]
        return details.get("exception", {}).get("description", details["text"])
    if method == "Runtime.consoleAPICalled" and event["type"] in ("error", "assert"):
        return " ".join(str(part.get("value", part.get("description"))) for part in event["args"])
    if method == "Log.entryAdded":
        entry = event["entry"]
        if entry["level"] == "error" or "INVALID_" in entry["text"]:
            return f"{entry['text']} {entry.get('url', '')}"
    return "the page crashed" if method == "Inspector.targetCrashed" else None
