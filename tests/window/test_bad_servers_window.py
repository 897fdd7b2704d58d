"""The window against a server that lies, floods or stalls. It leaves no trace outside its
profile."""
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, permutations

import pytest

from support.client_side_effects import MEGABYTE, without_side_effects, peak_memory
from support.mock_server import LAST_TICK, SCENE, MockServer, at_rest, serve_until, shipped
from support.steering import PART_SIZE, write_rows
from support.wire_client import FAST, Link, decode, frame

RUNNING, FINISHED = 2, 3


@pytest.fixture
def launch(ferry, open_window):
    def start(*flags):
        mock = MockServer().keep_alive()
        with ThreadPoolExecutor() as pool:
            opening = pool.submit(open_window, mock.address, *flags, size="800x600",
                                  profile=profile, draws=True)
            mock.welcome()
            serve_until(opening.done, mock)
        return mock, opening.result()
    with without_side_effects(ferry) as profile:
        yield start
        Link.drop_all()


def shows(mock, window, text):
    def is_shown():
        assert window.popen.poll() is None, window.stderr
        return any(text in line for line in window.out.all[-1]["texts"])
    serve_until(is_shown, mock)


def meanwhile(mock, act, target):
    with ThreadPoolExecutor() as pool:
        acting = pool.submit(act, target)
        serve_until(acting.done, mock)
    acting.result()


def catch_up(mock, window):
    """Waits until the window has drawn a frame that includes everything that was sent."""
    mark = f"mark {len(window.out.all)}."
    mock.send(frame("member", id=3, name="Cy", part=1), frame("chat", member=3, text=mark))
    shows(mock, window, mark)


def test_the_window_gives_up_on_a_server_that_never_lets_it_in(launch):
    mock, window = launch("--patience", 5)
    shows(mock, window, "is there, but has not let you in in 5 seconds.")
    assert window.until()["screen"] == "start"


def test_extreme_games_are_drawn_and_invalid_ones_are_reported(launch):
    mock, window = launch("--room", "main")
    mock.next("join")
    mock.describe_room(mode=1, part=1)
    mock.send(frame("race", phase=FINISHED, round=LAST_TICK, ticks=LAST_TICK),
              frame("standing", game=63, name="Bob", outcome=3, place=64, ticks=LAST_TICK))
    shows(mock, window, "64th")
    mock.send(frame("race", phase=RUNNING, ticks=LAST_TICK),
              frame("standing", game=0, name="Bob", outcome=1))
    serve_until(lambda: "copy 0" in window.out.all[-1]["targets"], mock)
    mock.describe_room(shipped("walker"))
    mock.send(frame("member", id=2, name="Bob", seat=63), at_rest(tick=2**31))
    catch_up(mock, window)
    for tick, sign in ((2**31 + 2, 1), (LAST_TICK, -1)):
        rows = write_rows([[15] + [sign * 2**22] * 8] + [[0] * 9] * (PART_SIZE - 1), coding=20)
        mock.send(frame("snapshot", epoch=1, tick=tick, rows=rows), channel=FAST)
        catch_up(mock, window)
    mock.send_scene(shipped("castle-siege"))
    mock.send(frame("pong", token=LAST_TICK, epoch=1, tick=LAST_TICK), channel=FAST)
    mock.send(at_rest(tick=LAST_TICK, ticks_played=LAST_TICK))
    catch_up(mock, window)
    mock.send(frame("advice", move=frame("launch")))
    shows(mock, window, 'Its "advice" message does not fit this room.')
    assert window.until()["screen"] == "start"


def test_a_listed_scene_is_never_taken_for_a_file(launch):
    mock, window = launch()
    mock.next("list")
    mock.send(frame("listed_scene", id="secret.json", kind="crossing", title="Free"),
              frame("list_end"))
    meanwhile(mock, window.click, "new room")
    meanwhile(mock, window.click, "create")
    assert mock.next("join")["scene"] == b"secret.json"
    mock.describe_room(name="../../escaped")
    serve_until(lambda: window.out.all[-1]["screen"] == "game", mock)
    meanwhile(mock, window.choose_scene, "secret.json")
    assert decode(mock.next("command")["action"])[0]["scene"] == b"secret.json"
    assert not mock.seen("upload")


def test_text_that_changes_in_every_frame_takes_bounded_memory(launch):
    def wordy(number):
        roles = [f"{number}-{role}".ljust(64, "w") for role in range(6)]
        rules = [{"victim": victim, "threat": threat, "unless": guards}
                 for victim, threat, *guards in islice(permutations(roles), 0, 128 * 5, 5)]
        return json.dumps({**json.loads(SCENE), "cast": [{"role": role} for role in roles],
                           "rules": rules}).encode()

    mock, window = launch("--room", "main")
    mock.next("join")
    mock.describe_room(wordy(0))
    shows(mock, window, "0-0www")
    before = peak_memory(window)
    for number in range(1, 7):
        mock.send_scene(wordy(number))
        shows(mock, window, f"{number}-0www")
    assert peak_memory(window) - before < 80 * MEGABYTE
