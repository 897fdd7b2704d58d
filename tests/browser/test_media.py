"""What a page draws and plays: its picture, its text in any language, and its sound."""
import json
import time

import pytest
from PIL import ImageChops, ImageStat

from support.browser import RIGHT, link_to
from support.classic import at_rest
from support.pages import board
from support.process import TIMEOUT

RIVER = "/r/main?name=Ann"
SMALL = "640x480"
GL = "document.querySelector('canvas').getContext('webgl2')"

# Keeps every text that is drawn, with its direction and the language of its regional forms.
RECORD_TEXT = """{
    window.drawn = {};
    const {fillText} = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
        drawn[text] = {lang: this.canvas.lang, dir: this.direction};
        fillText.call(this, text, ...place);
    };
}"""

# Lays a text out as the browser does, and returns its visible characters from left to right.
VISUAL_ORDER = """(([text, {dir}]) => {
    const node = new Text(text);
    document.body.appendChild(Object.assign(document.createElement("pre"), {dir})).append(node);
    const left = at => {
        const range = new Range();
        range.setStart(node, at);
        range.setEnd(node, at + 1);
        return range.getBoundingClientRect().left;
    };
    return [...text].map((letter, at) => [left(at), letter]).sort((a, b) => a[0] - b[0])
        .map(pair => pair[1]).join("").replace(/\\p{Cf}/gu, "");
})"""

# Feeds whatever reaches the loudspeaker into an endless echo, so that a late look still finds it.
RECORD_SOUND = """{
    const {connect} = AudioNode.prototype;
    AudioNode.prototype.connect = function (target) {
        if (target instanceof AudioDestinationNode) {
            window.audio = this.context;
            const echo = new DelayNode(audio, {delayTime: 0.02}), meter = new AnalyserNode(audio);
            for (const [from, to] of [[this, echo], [echo, echo], [echo, meter]])
                connect.call(from, to);
            window.loudness = () => {
                const samples = new Float32Array(meter.fftSize);
                meter.getFloatTimeDomainData(samples);
                return Math.max(...samples);
            };
        }
        return connect.call(this, target);
    };
}"""

# Hides the software renderer's name, and keeps the size and samples of the world's framebuffer.
UNKNOWN_GPU = """{
    const gl = WebGL2RenderingContext.prototype;
    const {getParameter, renderbufferStorageMultisample} = gl;
    gl.getParameter = function (name) {
        return name === this.RENDERER ? "A GPU" : getParameter.call(this, name);
    };
    window.worlds = [];
    gl.renderbufferStorageMultisample = function (target, samples, format, width, height) {
        if (format === this.RGBA8) worlds.push([width, samples]);
        renderbufferStorageMultisample.call(this, target, samples, format, width, height);
    };
}"""
SLOW_FRAMES = """{
    const request = requestAnimationFrame;
    window.requestAnimationFrame = draw => setTimeout(() => request(draw), 100);
}"""
HOLD_TRANSLATION = """{
    const send = fetch;
    window.fetch = async url => {
        if (url.endsWith(".mo")) await new Promise(done => window.release = done);
        return send(url);
    };
}"""
TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture
def server(ferry):
    """It has the room that RIVER names, with the default crossing and no clock."""
    started = ferry.server(tick_rate=50)
    ferry.player(started, "Bob", "--room", "main", "--practice")
    return started


def stored(**settings):
    return {"ferry / files/profile/settings.json": "0 " + json.dumps(settings)}


def picture_when(page, is_wanted):
    """Waits for a picture, because a report can be read before its frame reaches the screen."""
    deadline = time.monotonic() + TIMEOUT
    while not is_wanted(picture := page.screenshot()):
        assert time.monotonic() < deadline, "the picture is still wrong"
    return picture


def next_picture(page):
    """Returns a picture that was drawn after all the input so far."""
    page.evaluate(TWO_FRAMES)
    return page.screenshot()


def shows_the_river(picture):
    pixels = list(picture.resize((80, 60)).getdata())
    water = sum(blue > red + 60 and blue > green for red, green, blue in pixels)
    grass = sum(green > blue + 40 and green > red + 10 for red, green, blue in pixels)
    return min(water, grass) > len(pixels) / 25


def difference(picture, other):
    return max(ImageStat.Stat(ImageChops.difference(picture, other)).mean)


def lose_and_restore_context(page):
    page.evaluate(f"""new Promise(done => {{
        const gl = {GL}, extension = gl.getExtension("WEBGL_lose_context");
        const restore = () => setTimeout(() => extension.restoreContext());
        gl.canvas.addEventListener("webglcontextlost", restore, {{once: true}});
        gl.canvas.addEventListener("webglcontextrestored", () => done(), {{once: true}});
        extension.loseContext();
    }})""")
    frames = page.evaluate("report.frames")
    page.until(lambda report: report["frames"] > frames + 1)


def translation_requests(page):
    return [url for url in page.requests if ".mo" in url]


@pytest.mark.parametrize("quality", ["low", "high"])
def test_the_picture_is_drawn_and_opaque(server, open_page, quality):
    page = open_page(server, RIVER, size=SMALL, storage=stored(quality=quality))
    page.until(screen="game")
    picture_when(page, shows_the_river)
    assert page.evaluate(f"""new Promise(done => requestAnimationFrame(function look() {{
        const gl = {GL}, pixels = new Uint8Array(4 * 640 * 480);
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
        gl.readPixels(0, 0, 640, 480, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
        if (pixels.some(byte => byte)) done(pixels.every((byte, at) => at % 4 < 3 || byte === 255));
        else requestAnimationFrame(look);
    }}))""")


def test_a_restored_context_keeps_the_typing_and_the_game(server, open_page):
    page = open_page(server, RIVER, size="1024x600", storage=stored(reduced_motion=True))
    board(page, 1)
    at_rest(page)
    page.press("Return")
    page.type("half a")
    page.until_true("document.activeElement.value === 'half a'")
    before = picture_when(page, shows_the_river)
    lose_and_restore_context(page)
    picture_when(page, lambda after: difference(before, after) < 1)
    page.type(" word\n")
    page.shows("Ann: half a word")
    page.click("go")
    page.until(lambda report: report["crossings"] == 1)


def test_a_restored_context_keeps_the_camera(server, open_page):
    page = open_page(server, "/s/bank-shot", storage=stored(reduced_motion=True, tips=False))
    page.until(screen="game", gliding=False)
    home = next_picture(page)
    page.drag((400, 250), 200, 20, RIGHT)
    turned = next_picture(page)
    assert difference(home, turned) > 5
    lose_and_restore_context(page)
    picture_when(page, lambda after: difference(turned, after) < 1)


def test_the_gallery_has_its_pictures_again_after_a_lost_context(server, open_page):
    page = open_page(server, RIVER, size=SMALL)
    page.choose_in_menu("scenes")
    box = page.until(lambda report: report["pictures"])["pictures"][0]
    lose_and_restore_context(page)
    picture_when(page, lambda picture: shows_the_river(picture.crop(box)))


def test_automatic_quality_spares_a_phone_and_a_slow_gpu(server, open_page):
    phone = open_page(server, size="320x400", phone=True, pixel_ratio=3, script=UNKNOWN_GPU)
    assert phone.evaluate("worlds[0]") == [640, 0]
    phone.close()
    slow = open_page(server, size=SMALL, script=UNKNOWN_GPU + SLOW_FRAMES)
    slow.until_true("worlds.length === 3")
    assert slow.evaluate("worlds") == [[640, 4], [640, 0], [555, 0]]


def test_chinese_follows_the_browsers_languages(server, open_page):
    page = open_page(server, RIVER, language="fr,zh-CN,en", script=RECORD_TEXT)
    page.shows("牧师与魔鬼")
    assert page.evaluate("document.documentElement.lang") == "zh-CN"
    assert page.evaluate("drawn['牧师与魔鬼'].lang") == "zh-CN"


def test_the_first_frame_waits_for_a_slow_translation(server, new_page):
    page = new_page(language="zh-CN", script=RECORD_TEXT + HOLD_TRANSLATION).go(link_to(server))
    page.until_true("window.release !== undefined")
    page.evaluate(TWO_FRAMES)
    assert page.evaluate("[cover.hidden, Object.keys(drawn)]") == [False, []]
    page.evaluate("release()")
    page.until()
    first = next(report for report in page.out.all if report)
    assert any(not text.isascii() for text in first["texts"]) and "Play" not in first["texts"]
    page.until_true("cover.hidden")


def test_chinese_is_downloaded_only_when_it_is_chosen(server, open_page):
    page = open_page(server, language="ja,en,zh", script=RECORD_TEXT)
    page.click("settings")
    page.shows("中文")
    assert page.evaluate("drawn['中文'].lang") == "ja"
    assert translation_requests(page) == []
    for choice, word, language in [("zh", "设置", "zh-CN"), ("en", "Settings", "en")] * 2:
        page.click(choice)
        page.until(lambda report: word in report["texts"])
        assert page.evaluate("document.documentElement.lang") == language
    assert len(translation_requests(page)) == 1


def test_a_failed_download_leaves_english_and_can_be_tried_again(server, new_page):
    page = new_page(language="zh-CN")
    page.allow_error("zh_CN.mo")
    page.command("Network.setBlockedURLs", urls=["*.mo*"])
    page.go(link_to(server)).until()
    page.events.wait_until(lambda: "cannot be downloaded" in "".join(page.errors), "the error")
    page.command("Network.setBlockedURLs", urls=[])
    page.click("settings")
    page.shows("Language")
    page.click("zh")
    page.shows("设置")


def test_a_right_to_left_message_and_name_keep_to_their_own_places(ferry, server, open_page):
    page = open_page(server, RIVER, script=RECORD_TEXT)
    page.until(screen="game")
    ferry.player(server, "אב 7", "--room", "main").do("say", text="גד ok!")
    page.shows("ok!")
    lines = page.evaluate(f"Object.entries(drawn).map({VISUAL_ORDER})")
    assert "בא 7: " in lines
    assert "!ok דג" in lines


def test_a_move_makes_a_sound_and_a_hidden_tab_makes_none(server, open_page):
    page = open_page(server, RIVER, size=SMALL, script=RECORD_SOUND)
    page.until(screen="game")
    assert page.evaluate("typeof audio") == "undefined"
    page.press("x")
    page.until_true("audio.state === 'running'")
    assert page.evaluate("loudness()") == 0
    board(page, 1)
    page.until_true("loudness() > 0.01")
    with page.hidden():
        page.until_true("audio.state === 'suspended'")
    page.until_true("audio.state === 'running'")
    assert not [event for event in page.events.all if "AudioContext" in str(event.get("entry"))]
