"""The contract of `ferryctl play --json`, which scripts are written against."""
import json

import pytest

from support.programs import SOLUTION, cross

START = {"event": "state", "status": "playing", "busy": False, "boat": "near",
         "near": {"priest": 3, "devil": 3}, "aboard": {}, "far": {}, "crossings": 0, "cost": 0,
         "time_left": 120.0}


def lines(*commands):
    return "".join(json.dumps(command, ensure_ascii=False) + "\n" for command in commands)


def play(ferry, stdin, *flags):
    result = ferry.play(ferry.server(), "--json", *flags, stdin=stdin)
    assert (result.returncode, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def answers(events):
    return [event.get("reason", "ok") for event in events if event["event"] in ("ok", "refused")]


def outline(events, *fields):
    """Each answer's name and those fields of each state, after the first."""
    return [tuple(event[field] for field in fields) if event["event"] == "state" else event["event"]
            for event in events[1:] if event["event"] in ("state", "ok", "refused")]


def test_the_first_line_is_a_state_even_with_no_input(ferry):
    events = play(ferry, "")
    assert {key: events[0][key] for key in START} == START
    assert isinstance(events[0]["time_left"], float) and "island" not in events[0]
    assert answers(events) == []


def test_a_whole_game_can_be_piped_in(ferry):
    events = play(ferry, lines(*SOLUTION), "--practice")
    assert answers(events) == ["ok"] * 11
    steps = outline(events, "status", "busy", "crossings")
    assert [steps[index - 1] for index, step in enumerate(steps) if step == "ok"] == [
        *(("playing", False, number) for number in range(1, 11)), ("won", False, 11)]


def test_a_move_is_answered_while_in_progress_and_after_its_state(ferry):
    wait = {"do": "wait"}
    events = play(ferry, lines({"do": "board", "role": "devil"}, wait, {"do": "sail"}, wait,
                               {"do": "land", "role": "devil"}, wait), "--practice")
    assert outline(events, "busy", "boat", "aboard", "far", "crossings", "cost") == [
        (True, "near", {"devil": 1}, {}, 0, 0), "ok", (False, "near", {"devil": 1}, {}, 0, 0), "ok",
        (True, "river", {"devil": 1}, {}, 1, 1), "ok", (False, "far", {"devil": 1}, {}, 1, 1), "ok",
        (True, "far", {}, {"devil": 1}, 1, 1), "ok", (False, "far", {}, {"devil": 1}, 1, 1), "ok"]


def test_every_command_that_changes_the_state_prints_it_first(ferry):
    verbs = "pause", "resume", "restart", "restart", "state"
    assert outline(play(ferry, lines(*({"do": verb} for verb in verbs))), "status") == [
        ("paused",), "ok", *[("playing",), "ok"] * 4]


def test_the_clock_alone_prints_no_state(ferry):
    events = play(ferry, lines({"do": "board", "role": "devil"}, {"do": "wait", "ticks": 200}),
                  "--scene", ferry.scene(time_limit=86400))
    assert outline(events, "busy") == [(True,), "ok", (False,), "ok"]


@pytest.mark.parametrize("verb, kind, field", [
    ("scene", "scene", "cast"), ("who", "room", "people"), ("scenes", "scenes", "scenes"),
    ("help", "help", "commands"),
])
def test_a_question_prints_its_reply_and_then_its_answer(ferry, verb, kind, field):
    *_, reply, answer = play(ferry, lines({"do": "pause"}, {"do": verb}))
    assert (reply["event"], answer) == (kind, {"event": "ok"}) and reply[field]


def test_each_bad_line_gets_one_refusal_and_harms_no_other(ferry):
    bad = [b"board priest", b"{", b"[]", b"null", b"7", b"{}", b'{"do":7}', b'{"do":"fly"}',
           b'{"do":"board"}', b'{"do":"sail","too":"far"}', b'{"do":"sail","do":"sail"}',
           b'{"do":"wait","ticks":-1}', b'{"do":"wait","ticks":1e99}', b'{"do":"cross"}',
           b'{"do":"cross","load":{"devil":0.5}}', b'{"do":"state"}{"do":"state"}',
           b'{"do":"say","text":"\xff"}', b'{"do":"state"}\0', b"[" * 5000, b"x" * 200_000]
    events = play(ferry, b"".join(line + b'\n{"do":"wait"}\n' for line in bad))
    assert answers(events) == ["bad_command", "ok"] * len(bad)
    assert all(event["message"] for event in events if event["event"] == "refused")


def test_a_long_script_is_answered_line_for_line(ferry):
    events = play(ferry, lines({"do": "wait"}, {"do": "sail"}, {"do": "who"}) * 100)
    assert answers(events) == ["ok", "boat_empty", "ok"] * 100


def test_nothing_is_read_after_quit(ferry):
    assert answers(play(ferry, lines({"do": "quit"}, {"do": "sail"}))) == ["ok"]


# In UTF-16, 上 and ਊ hold the byte of a line feed.
SCRIPT = lines({"do": "say", "text": "上船 ਊ"}, cross("far", devils=2))


@pytest.mark.parametrize("stdin", [
    SCRIPT.rstrip().encode(),
    SCRIPT.replace("\n", "\r\n \r\n").encode("utf-8-sig"),
    ("\ufeff" + SCRIPT.replace("\n", "\r\n\r\n")).encode("utf-16-le"),
    ("\ufeff" + SCRIPT).encode("utf-16-be"),
    SCRIPT.replace('"devil": 2', '" Devil ": "2.0",').replace('"do"', '"DO"').encode(),
], ids=["no last newline", "bom, crlf, blanks", "utf-16le", "utf-16be", "loose"])
def test_a_script_is_read_in_each_supported_encoding(ferry, stdin):
    events = play(ferry, stdin, "--practice")
    assert answers(events) == ["ok", "ok"]
    assert [event["text"] for event in events if event["event"] == "chat"] == ["上船 ਊ"]
    assert events[-2]["aboard"] == {"devil": 2}


def test_a_script_in_utf16_without_a_mark_is_refused_with_how_to_save_it(ferry):
    events = play(ferry, SCRIPT.encode("utf-16-le"), "--practice")
    assert set(answers(events)) == {"bad_command"}
    refused = next(event for event in events if event["event"] == "refused")
    assert "saved as UTF-8" in refused["message"]
