"""The stated limits hold on a real server, and Ferry's own client never meets them."""
import json
import re

import pytest

from support.programs import ROOT
from support.wire_client import DOCUMENT, Client, Link, frame, player

MIB = 1 << 20
SLOW_TICKS = 50  # so that little is earned back while a test runs


@pytest.fixture(autouse=True)
def drop_links():
    yield
    Link.drop_all()


def constants():
    values = {}
    for path in ("protocol/protocol.h", "server/base/limits.h"):
        text = re.sub(r"/\*.*?\*/", "", (ROOT / path).read_text(), flags=re.S)
        for name, expression in re.findall(r"([A-Z_]+) = ([^,]+),", text):
            values[name] = eval(expression.replace("/", "//"), {}, values)
    for name, value in re.findall(r"NUMBER\((\w+), \d+, \d+, (\d+),",
                                  (ROOT / "server/base/settings.def").read_text()):
        values[name] = int(value)
    return values


LIMITS = constants()
ROWS = {
    "Clients": "max_clients, MOST_RETURNING",
    "Clients from one address": "max_per_address, MOST_RETURNING",
    "Logins from one address": "LOGINS_PER_SHARE, 1",
    "Wrong passwords from one address": "MOST_GUESSES, GUESSES_PER_SECOND",
    "Commands": "MOST_POINTS, POINTS_PER_SECOND",
    "Chat": "MOST_POINTS / POINTS_FOR_CHAT, POINTS_PER_SECOND / POINTS_FOR_CHAT",
    "Messages beyond those": "MOST_REFUSALS, REFUSALS_PER_SECOND",
    "What one client makes the server send or store": "MOST_OUTPUT, OUTPUT_PER_SECOND",
    "Messages that wait": "MOST_HELD_MESSAGES, MOST_HELD_BYTES >> 20 << 20",
    "Rooms": "max_rooms",
    "Rooms made from one address": "ROOMS_PER_SHARE",
    "Rooms made by one key": "ROOMS_PER_KEY",
    "Scenes, logs and results in abandoned rooms": "MOST_ABANDONED_BYTES",
    "Seats in a room": "MAX_SEATS",
    "Spectators in a room": "MAX_SPECTATORS",
    "Places held for people who are away": "AWAY_PER_SHARE, AWAY_PER_CLIENT",
    "A scene file": "MAX_SCENE",
    "A change of scene, times the people present": "MOST_SCENE_BYTES",
    "Changes of scene in a room, counted likewise": "SCENE_BYTES_PER_SECOND",
    "A room's step, for two seconds on end": "MS_FOR_A_ROOM",
    "The steps of all rooms, in a tick": "MS_FOR_ALL_ROOMS",
    "Single steps of paused games, each second": "MS_FOR_STEPS_BY_HAND",
    "Uploads and waiting messages, in all": "MOST_UPLOAD_MEMORY",
    "Lines of the log that clients cause": "MOST_LOG_LINES, LOG_LINES_PER_SECOND",
}


def test_the_table_of_limits_is_that_of_the_code():
    section = (ROOT / "docs/hosting.md").read_text().split("## Limits")[1]
    rows = dict(re.findall(r"^\| (.*?) \| (.*?\d.*?) \|", section, re.M))
    for limit, value in rows.items():
        stated = [int(number.replace(",", "")) * (MIB if unit else 1)
                  for number, unit in re.findall(r"(\d+(?:,\d+)*)( MiB)?", value)]
        assert stated == eval(f"[{ROWS[limit]}]", {}, LIMITS), limit
    assert ROWS.keys() <= rows.keys()
    for phrase in ("by {LEAST_SHARE} if", "for {ROOM_IS_SAFE_FOR_MINUTES} minutes"):
        assert phrase.format(**LIMITS) in section


def test_the_protocols_prices_are_those_of_the_code():
    section = " ".join(DOCUMENT.split("## Pace")[1].split())
    for phrase in ("starts with {MOST_POINTS:,} points, and gains {POINTS_PER_SECOND} a",
                   "keep to {MOST_PACED_POINTS} points and {PACED_POINTS_PER_SECOND} a",
                   "each {UPLOAD_BYTES_PER_POINT:,} bytes"):
        assert phrase.format(**LIMITS) in section
    prices = re.findall(r"((?:case MSG_\w+:\s+)+)return (\w+);",
                        (ROOT / "common/codec/message_cost.c").read_text())
    assert len(prices) == 4
    for cases, price in prices:
        names = ", ".join(f"`{name.lower()}`" for name in re.findall(r"MSG_(\w+)", cases))
        assert f"| {LIMITS[price]} | {names} |" in section


def test_a_thousand_piped_lines_all_succeed(ferry):
    """Between them they cost five times what may be spent at once."""
    lines = [{"do": "state"}] * 1000
    lines[::5] = [{"do": "say", "text": "hello"}] * 200
    lines[1::50] = [{"do": "scenes"}, {"do": "records"}] * 10
    lines[2::50] = [{"do": "restart"}] * 20
    lines[-100:] = [{"do": "say", "text": "goodbye"}] * 100
    result = ferry.play(ferry.server(tick_rate=1000), "--json",
                        stdin="".join(json.dumps(line) + "\n" for line in lines))
    events = [json.loads(line)["event"] for line in result.stdout.splitlines()]
    assert (result.returncode, events.count("refused"), events.count("ok")) == (0, 0, 1000)


def test_a_flooder_is_refused_and_then_sent_away_while_others_play(ferry):
    server = ferry.server(tick_rate=SLOW_TICKS)
    ann, eve = ferry.player(server, "Ann"), player(server, "Eve")
    eve.send(*[frame("ask_bests", token=1)] * 120)
    eve.next("declined", reason="rate_limited")
    ann.do("board", role="priest")
    for _ in range(3):
        eve.send(*[frame("list")] * 200)
    assert eve.await_end() == ["flooding"]
    ann.do("say", text="still here")


@pytest.mark.parametrize("excess, told_by", [(1, "not_joined"), (100, "goodbye")])
def test_the_server_names_an_upload_that_is_too_large(ferry, excess, told_by):
    client = Client(ferry.server()).secure().login("Eve")
    client.send_large(frame("upload", file=bytes(MIB + excess)))
    client.send(frame("join", room="main", create=True))
    assert "1024 KiB" in client.next(told_by, reason="too_large")["message"]


def test_the_client_names_a_file_that_is_too_large(ferry):
    ann = ferry.player(ferry.server(), "Ann")
    ann.send("change_scene", scene=str(ferry.file(b" " * (MIB + 1))))
    answer = ann.answer()
    assert answer["reason"] == "bad_scene" and "limit of 1024 KiB" in answer["message"]
