"""The stated limits hold on a real server, and Ferry's own client stays within them."""
import json
import re

import pytest

from support.programs import ROOT
from support.wire_client import DOCUMENT, Client, Link, frame, player

MIB = 1 << 20
SLOW_TICKS = 50  # so that the rate limits refill only a little while a test runs


@pytest.fixture(autouse=True)
def drop_links():
    yield
    Link.drop_all()


def constants():
    values = {}
    for path in ("protocol/protocol.h", "server/base/limits.h"):
        text = re.sub(r"/\*.*?\*/", "", (ROOT / path).read_text(), flags=re.S)
        for name, expression in re.findall(r"([A-Z_]+) = ([^,}]+)[,}]", text):
            values[name] = eval(expression.replace("/", "//"), {}, values)
    for name, value in re.findall(r"NUMBER\((\w+), \d+, \d+, (\d+),",
                                  (ROOT / "server/base/settings.def").read_text()):
        values[name] = int(value)
    return values


LIMITS = constants()
# For each row of the manual's main table of limits, the numbers that its value should contain.
ROWS = {
    "Clients": "max_clients, MAX_RETURNING_PLAYERS",
    "Clients from one address": "max_per_address, MAX_RETURNING_PLAYERS",
    "Logins from one address": "LOGINS_PER_SHARE, 1",
    "Wrong passwords from one address": "WRONG_PASSWORDS_BURST, WRONG_PASSWORDS_PER_SECOND",
    "Commands from one client": "POINTS_BURST, POINTS_PER_SECOND",
    "Chat lines and markers from one client":
        "POINTS_BURST / POINTS_FOR_CHAT, POINTS_PER_SECOND / POINTS_FOR_CHAT",
    "Messages from one client that are refused for exceeding those rates":
        "REJECTIONS_BURST, REJECTIONS_PER_SECOND",
    "Data that one client causes the server to send or store": "OUTPUT_BURST, OUTPUT_PER_SECOND",
    "Queued messages from one client": "MAX_DEFERRED_MESSAGES, MAX_DEFERRED_BYTES >> 20 << 20",
    "Uploads and queued messages of all clients together": "MAX_UPLOAD_MEMORY",
    "Rooms in use": "max_rooms",
    "Stored rooms being loaded at once": "MAX_ROOM_LOADS, MAX_TAKEOVER_LOADS",
    "Seats in a room": "MAX_SEATS",
    "Knocks that wait at locked rooms":
        "MAX_KNOCKS, MAX_ROOM_KNOCKS_PER_ADDRESS, MAX_KNOCKS_PER_ADDRESS, MAX_SERVER_KNOCKS",
    "Spectators in a room": "MAX_SPECTATORS",
    "Places held for disconnected people": "AWAY_PER_SHARE, AWAY_PER_CLIENT",
    "Size of an uploaded scene file": "MAX_SCENE",
    "Size of a new scene, multiplied by the number of people in the room": "MAX_SCENE_BYTES",
    "Scene changes in one room, measured in the same way": "SCENE_BYTES_PER_SECOND",
    "Time to simulate one room for one tick": "ROOM_BUDGET_MS",
    "Time to simulate all rooms for one tick": "ALL_ROOMS_BUDGET_MS",
    "Work of one step of a game, or of placing one player": "MAX_STEP_WORK",
    "Work of one room's `step`, `restart`, `pause` and similar commands": "COMMAND_WORK_PER_SECOND",
    "Log lines caused by clients": "LOG_LINES_BURST, LOG_LINES_PER_SECOND",
}


def test_the_table_of_limits_matches_the_code():
    page = (ROOT / "docs/limits.md").read_text()
    section = page.split("## After logging in")[1].split("\n## ")[0]
    rows = dict(re.findall(r"^\| (.*?) \| (.*?\d.*?) \|", section, re.M))
    for limit, value in rows.items():
        stated = [int(number.replace(",", "")) * (MIB if unit else 1)
                  for number, unit in re.findall(r"(\d+(?:,\d+)*)( MiB)?", value)]
        assert stated == eval(f"[{ROWS[limit]}]", {}, LIMITS), limit
    assert ROWS.keys() <= rows.keys()
    assert "by {MIN_SHARE} if".format(**LIMITS) in " ".join(section.split())


@pytest.mark.parametrize("phrase", [
    "or for {KEPT_DAYS} days after", "| For {KEPT_DAYS} days", "| For {ABANDONED_DAYS} day",
    "which is {max_stored:,} by", "use 1/{ADDRESSES_TO_FILL_STORAGE} of",
    "room | {room_kib} KiB,", "round | {round_kib} KiB, plus {STORED_RACER_OVERHEAD} bytes",
    "reach {MAX_QUOTA_OVERRUN} times", "server | {MAX_CLASSES:,}, of", "class | {MAX_PUPILS} |",
    "class | {MAX_WAITING_PUPILS} |", "included | {MAX_ASSIGNMENTS:,} |",
    "| {MAX_DEVICES} | The one", "follows | {MAX_PATH_TURNS} |",
    "kept for {KEPT_DAYS} days after anyone",
    "| {WRONG_CODES_BURST} at once, then {WRONG_CODES_PER_SECOND} per second | [See",
    "disk | {CLASS_STORAGE_FACTOR} times", "may use 1/{ADDRESSES_TO_FILL_CLASSES} |"])
def test_the_limits_on_storage_match_the_code(phrase):
    sizes = {"room_kib": LIMITS["STORED_ROOM_OVERHEAD"] >> 10,
             "round_kib": LIMITS["STORED_ROUND_OVERHEAD"] >> 10}
    page = " ".join((ROOT / "docs/limits.md").read_text().split())
    assert phrase.format(**LIMITS, **sizes) in page


def test_the_protocols_message_costs_match_the_code():
    section = " ".join(DOCUMENT.split("## Rate limits")[1].split())
    for phrase in ("starts with {POINTS_BURST:,} points, and gains {POINTS_PER_SECOND} per",
                   "keep to {PACED_POINTS_BURST} points and {PACED_POINTS_PER_SECOND} per",
                   "each {UPLOAD_BYTES_PER_POINT:,} bytes"):
        assert phrase.format(**LIMITS) in section
    wire_names = dict(re.findall(r"^MESSAGE\((\w+), (\w+),",
                                 (ROOT / "protocol/messages.def").read_text(), re.M))
    costs = re.findall(r"((?:case MSG_\w+:\s+)+)return (\w+);",
                       (ROOT / "common/codec/message_cost.c").read_text())
    assert len(costs) == 4
    for cases, cost in costs:
        names = ", ".join(f"`{wire_names[name]}`" for name in re.findall(r"MSG_(\w+)", cases))
        assert f"| {LIMITS[cost]} | {names} |" in section


def test_a_thousand_piped_lines_all_succeed(ferry):
    """Together, the lines cost five times the points that a client may spend in a burst."""
    lines = [{"do": "state"}] * 1000
    lines[::5] = [{"do": "say", "text": "hello"}] * 200
    lines[1::50] = [{"do": "scenes"}, {"do": "records"}] * 10
    lines[2::50] = [{"do": "restart"}] * 20
    lines[-100:] = [{"do": "say", "text": "goodbye"}] * 100
    result = ferry.play(ferry.server(tick_rate=1000), "--json",
                        stdin="".join(json.dumps(line) + "\n" for line in lines))
    events = [json.loads(line)["event"] for line in result.stdout.splitlines()]
    assert (result.returncode, events.count("refused"), events.count("ok")) == (0, 0, 1000)


def test_a_flooder_is_refused_and_then_disconnected_while_others_play(ferry):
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
def test_the_server_refuses_an_upload_that_is_too_large(ferry, excess, told_by):
    client = Client(ferry.server()).secure().login("Eve")
    client.send_large(frame("upload", file=bytes(MIB + excess)))
    client.send(frame("join", room="main", create=True))
    assert "1024 KiB" in client.next(told_by, reason="too_large")["message"]


def test_the_client_refuses_a_file_that_is_too_large(ferry):
    ann = ferry.player(ferry.server(), "Ann")
    ann.send("change_scene", scene=str(ferry.file(b" " * (MIB + 1))))
    answer = ann.answer()
    assert answer["reason"] == "bad_scene" and "limit of 1024 KiB" in answer["message"]
