"""ferryctl against a server that lies, floods or stalls. No test may leave a trace outside the
profile, but for a file that the user named."""
import csv
import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.client_side_effects import MEGABYTE, without_side_effects, peak_memory
from support.mock_server import LAST_TICK, SCENE, MockServer, at_rest, serve_until, shipped
from support.programs import Player
from support.replays import FIXTURES
from support.wire_client import FAST, UNSAFE, Link, frame, uint

ESCAPES = ["../../../escaped", "/escaped", "~/escaped", "secret.json"]
BAD_ANSWER = "The server's answer about records makes no sense. (malformed)"


@pytest.fixture
def profile(ferry):
    with without_side_effects(ferry) as folder:
        yield folder
        Link.drop_all()


@pytest.fixture
def launch(ferry, profile):
    """Starts a subcommand, with a mock's address in place of HOST."""
    def start(*words, **kind):
        mock = MockServer().keep_alive()
        words = [mock.address if word == "HOST" else word for word in words]
        return mock, ferry.start("ferryctl", *words, "--profile", profile, **kind)
    return start


@pytest.fixture
def play(launch):
    def start(*flags, scene=SCENE, **room):
        mock, ann = launch("play", "HOST", "--json", *flags, kind=Player)
        mock.admit(scene, **room)
        return mock, ann.await_ready()
    return start


def catch_up(mock, ann):
    """Waits until the player has processed everything that was sent."""
    mark = str(len(ann.out.all))
    mock.send(frame("notice", reason=mark))
    serve_until(lambda: any(event.get("name") == mark for event in ann.out.all[-3:]), mock)


def assert_fails(mock, client, error_output):
    assert mock.wait_for_exit(client) == 1 and error_output in client.stderr, client.stderr


def mismatch_error(message):
    return f'makes no sense. Its "{message}" message does not fit this room.'


def scene_with(**changes):
    return json.dumps({**json.loads(SCENE), **changes}).encode()


def test_the_client_gives_up_on_a_live_server_that_never_answers(ferry, launch):
    def stall(awaited, *words):
        if words:
            mock, client = launch(*words, "--patience", 5)
            mock.welcome().send(frame("listed_room", seats=1), frame("enter", you=1))
        else:
            mock = MockServer().keep_alive(frame("snapshot", epoch=1, tick=1))
            client = ferry.start("ferryctl", "ping", mock.address)
            mock.secure()
        assert_fails(mock, client, f"is there, but has not {awaited} in 5 seconds.")
        return client.out.all

    cases = [["answered a ping"], ["let you in", "play", "HOST"],
             ["finished its answer", "rooms", "HOST"], ["finished its answer", "records", "HOST"],
             ["finished its answer", "replay", "get", "HOST", "1", "--out", "replay"]]
    with ThreadPoolExecutor(len(cases)) as pool:
        assert list(pool.map(lambda case: stall(*case), cases)) == [[]] * len(cases)


def test_an_endless_listing_is_cut_short(launch):
    mock, client = launch("rooms", "HOST", "--json")
    mock.welcome().next("list")
    before = peak_memory(client)
    mock.stream([frame("listed_room", seats=1), frame("listed_scene", id="daily")] * 60_000)
    assert peak_memory(client) - before < 12 * MEGABYTE
    mock.send(frame("list_end"))
    assert mock.wait_for_exit(client) == 0 and len(json.loads(client.out.all[0])) == 4096


BAD_PIECES = {
    "a refusal with no reason": (lambda token: frame("declined", token=token), BAD_ANSWER),
    "larger than any replay": (
        lambda token: frame("replay_piece", token=token, size=2**31, data=b"x"), BAD_ANSWER),
    "an empty piece": (lambda token: frame("replay_piece", token=token, size=9), BAD_ANSWER),
    "more than its size": (
        lambda token: frame("replay_piece", token=token, size=1, data=b"xx"), BAD_ANSWER),
    "another answer": (lambda token: frame("bests", token=token), BAD_ANSWER),
    "no replay": (lambda token: frame("replay_piece", token=token, size=9, data=b"echo hi;\n"),
                  "What the server sent was not saved."),
}


@pytest.mark.parametrize("kind", BAD_PIECES)
def test_a_bad_replay_leaves_the_users_file_alone(launch, kind):
    answer, error_output = BAD_PIECES[kind]
    mock, client = launch("replay", "get", "HOST", "1", "--out", "secret.json")
    token = mock.welcome().next("ask_replay")["token"]
    (mock.send if "refusal" in kind else mock.send_large)(answer(token))
    assert_fails(mock, client, error_output)


def test_a_listing_is_not_taken_for_the_answer_about_a_replay(profile, launch):
    mock, client = launch("replay", "get", "HOST", ESCAPES[0], "--out", profile / "got")
    token, replay = mock.welcome().next("ask_replay")["token"], FIXTURES / "crossing.ferry"
    mock.send(frame("list_end"))
    mock.next("ping")
    mock.send_large(frame("replay_piece", token=token, size=replay.stat().st_size,
                          data=replay.read_bytes()))
    assert mock.wait_for_exit(client) == 0 and (profile / "got").read_bytes() == replay.read_bytes()


def test_a_leaderboard_with_too_many_places_is_refused(launch):
    mock, client = launch("records", "HOST")
    token = mock.welcome().next("ask_leaderboard")["token"]
    mock.send_large(frame("leaderboard", token=token,
                          rows=frame("record", place=1, players=1) * 101))
    assert_fails(mock, client, BAD_ANSWER)


@pytest.mark.parametrize("name", ["\x1b]0;x\x07", "a\rb", "\x9b2J", "\u202eevil", b"\xff"])
def test_terminal_escape_codes_are_never_printed(launch, name):
    mock, client = launch("rooms", "HOST")
    mock.welcome().send(frame("listed_room", name=name, seats=1), frame("list_end"))
    assert_fails(mock, client, "The server sent a message that breaks the protocol.")
    assert client.out.all == []


@pytest.mark.parametrize("changes", [
    {"title": "\x1b[2J"}, {"description": "\u202e\x1b[2J"}, {"kind": "\x1b[2J"},
    {"cast": [{"role": "\x1b[2J"}], "rules": []}, {"\x1b[2J": 1}], ids=lambda keys: ascii([*keys]))
def test_escape_codes_in_a_scene_are_never_printed(launch, changes):
    mock, ann = launch("play", "HOST")
    mock.admit()
    mock.send_scene(scene_with(**changes))
    mock.send(frame("goodbye", reason="kicked"))
    assert mock.wait_for_exit(ann) == 1 and "Type help to hear the commands." in ann.out.all
    assert not UNSAFE.search("".join(ann.out.all + ann.err.all))


@pytest.mark.parametrize("scene, sent, error_output", [
    (SCENE, frame("member_left", id=1), mismatch_error("member_left")),
    (SCENE, at_rest(view=bytes([0] * 6 + [6] + [0] * 9)), mismatch_error("state")),
    (SCENE, at_rest(view=bytes([0] * 8 + [99] + [0] * 7)), mismatch_error("state")),
    (SCENE, frame("enter", you=2) + frame("ready"), "described only part of the room"),
    (SCENE, frame("enter", you=1) + at_rest(), mismatch_error("state")),
    (SCENE, frame("enter", you=1) + frame("advice"), mismatch_error("advice")),
    (SCENE, frame("goodbye"), "The server refused, and gave no reason."),
    (shipped("castle-siege"), frame("advice", move=frame("launch")), mismatch_error("advice")),
], ids=["you left", "no such figure", "no such rule", "no scene", "a state before the scene",
        "a hint before the scene", "no reason", "a hint where there are no turns"])
def test_a_message_that_does_not_fit_the_room_ends_the_client(play, scene, sent, error_output):
    mock, ann = play(scene=scene)
    mock.send(sent)
    assert_fails(mock, ann, error_output)


@pytest.mark.parametrize("sent, error_output", [
    (frame("trail", views=(uint(16) + bytes(16)) * 2001), mismatch_error("trail")),
    (frame("scene", revision=1, games=1, file=b"[" * 9999), "cannot show the room's scene"),
    (frame("scene", revision=1, games=1, file=scene_with(cast=[{"role": "a", "count": 1000}],
                                                         rules=[])), "at most 40 can be played"),
], ids=["trail", "nesting", "cast"])
def test_data_that_is_too_large_to_show_ends_the_client(play, sent, error_output):
    mock, ann = play()
    mock.send_large(sent)
    assert_fails(mock, ann, error_output)


def test_an_endless_list_of_members_ends_the_client(play):
    mock, ann = play()
    mock.stream(frame("member", id=number) for number in range(2, 4097))
    catch_up(mock, ann)
    mock.send(frame("member", id=4097))
    assert_fails(mock, ann, mismatch_error("member"))


def test_endless_events_take_no_more_memory(launch):
    def peak_after_a_flood(mark):
        mock.stream([*[frame("chat", member=2, text="x" * 600)] * 2, frame("member", id=2, game=63),
                     frame("member_left", id=2), frame("standing", game=63, outcome=1),
                     frame("advice", move=bytes(200)), frame("appraisal", played=bytes(200)),
                     at_rest(game=9), frame("answer", number=7), frame("list_end")] * 2500)
        for scene in [shipped("sphere")] * 50 + [SCENE]:
            mock.describe_room(scene, mode=1)
            mock.drain()
        mock.send(frame("notice", message=mark))
        serve_until(lambda: mark in ann.out.all[-3:], mock)
        return peak_memory(ann)

    mock, ann = launch("play", "HOST")
    mock.admit(mode=1)
    before = peak_after_a_flood("One.")
    after = peak_after_a_flood("Two.")
    assert after - before < 2 * MEGABYTE


@pytest.mark.parametrize("status", [0, 1], ids=["playing", "paused"])
@pytest.mark.parametrize("short_of_the_end", [0, 16, 2**31])
def test_steering_continues_after_the_tick_jumps(play, status, short_of_the_end):
    mock, ann = play(scene=shipped("sphere"))
    tick = LAST_TICK - short_of_the_end
    mock.keep_alive(None).send(at_rest(epoch=2, tick=tick - 1 + status, status=status))
    catch_up(mock, ann)
    ann.send("input", x=1)

    def has_steered():
        for ping in mock.seen("ping")[-1:]:
            mock.send(frame("pong", token=ping["token"], epoch=2, tick=tick), channel=FAST)
        assert peak_memory(ann) < 100 * MEGABYTE
        return [steer for steer in mock.seen("steer") if steer["inputs"]]
    assert serve_until(has_steered, mock)[0]["first_tick"] >= min(tick, LAST_TICK - 200)


def test_a_recording_stops_at_the_limits_of_a_game(profile, play):
    mock, ann = play("--record", profile / "inputs")
    entries = (uint(0) + uint(0) + frame("sit")) * 256
    mock.stream(frame("logged", epoch=1, offset=1024 * number, entries=entries)
                for number in range(4200))
    catch_up(mock, ann)
    assert "the recording stops here" in ann.events("notice")[0]["message"]
    assert len(ann.events("notice")) == 2


def test_names_from_a_server_never_become_paths_or_formulas(profile, play):
    formulas = ["=1+1", "+1", "-1", "@A1", " =1", "\uff1d1", "a;=1+1;", 'a",=1']
    mock, ann = play(name=ESCAPES[0], mode=1)
    for name in ESCAPES:
        mock.send(frame("ranking", epoch=1, verdict="ranked", replay=name),
                  frame("did", member=1, name=name, action=frame("change_scene", scene=name)))
    ann.send("results", file=str(profile / "results.csv"))
    number = mock.next("command")["number"]
    mock.send_large(frame("results", rows=b"".join(
        frame("result", round=1, scene=name, name=name, standing=frame("standing"))
        for name in formulas + ESCAPES)))
    mock.send(frame("answer", number=number))
    assert ann.answer()["event"] == "ok" and not mock.seen("upload")
    lines = (profile / "results.csv").read_text("utf-8-sig").splitlines()
    assert len(lines) == 1 + len(formulas + ESCAPES)
    for delimiter in ",;":
        cells = [cell for row in csv.reader(lines, delimiter=delimiter) for cell in row]
        assert [cell for cell in cells if re.match(r"\s*[-=+@\uff1d]", cell)] == []
