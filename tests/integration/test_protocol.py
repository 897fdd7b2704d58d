"""PROTOCOL.md against its vectors, against the C tables, and against a real server."""
import json
import re
import time

import pytest
from dissononce.dh.x25519.private import PrivateKey
from dissononce.dh.x25519.x25519 import X25519DH
from dissononce.extras.dh.dangerous.dh_nogen import NoGenDH

from support import site
from support.programs import ROOT
from support.steering import (ABSENT, Pose, assert_rounded, pose_of_row, read_poses, read_rows,
                              write_inputs)
from support.wire_client import (CHANNELS, CONTROL, DOCUMENT, MESSAGES, SERVER_GREETING, Client,
                                 Direction, Field, Link, crossing_view, decode, fingerprint, frame,
                                 greeting, player, start_noise)

VECTORS = json.loads((ROOT / "protocol/vectors.json").read_text())
BULKY = ("scene", "poses", "upload", "trail", "results", "result_page", "leaderboard", "bests",
         "replay_piece", "kicks", "nodes", "class_request", "class_reply")
SECTIONS = {"DISCOVERY": "Outside a connection",
            "LINK": "Either direction", "TO_SERVER": "Client to server",
            "TO_CLIENT": "Server to client", "ROOM_ACTION": "Actions", "GAME_ACTION": "Actions",
            "LOG_ONLY": "Actions", "CLASS_ACTION": "Class actions"}


@pytest.fixture
def server(ferry):
    yield ferry.server()
    Link.drop_all()


def source(name):
    return re.sub(r"/\*.*?\*/", "", (ROOT / "protocol" / name).read_text(), flags=re.S)


def constants():
    """The arithmetic in protocol.h is also Python."""
    values = {"UINT32_MAX": 2**32 - 1}
    for name, expression in re.findall(r"(\w+) = ([^,}]+)[,}]", source("protocol.h")):
        values[name] = eval(expression.replace("/", "//"), {}, values)
    return values


def test_the_documents_tables_are_those_of_the_codec():
    known, table = constants(), {}
    for row in source("messages.def").split("MESSAGE(")[1:]:
        _, name, number, route, channel, rest = map(str.strip, row.split(",", 5))
        fields = []
        for kind, arguments in re.findall(r"(\w+)\((.*?)\)", rest):
            field, *bounds = arguments.split(", ")
            bounds = [eval(bound, {}, known) for bound in bounds] or [1]
            fields.append(Field(field, kind.lower(), *[0, *bounds][-2:]))
        table[name] = (int(number), SECTIONS[route], fields)
        documented = 2 if name in BULKY else CHANNELS.get(name, CONTROL)
        assert ["CONTROL", "FAST", "BULK"][documented] == channel, name
    assert MESSAGES == table


@pytest.mark.parametrize("phrase", [
    "# The Ferry protocol, version {PROTOCOL_NEWEST}", "UDP port {DEFAULT_PORT} ",
    "an MTU of at least {WIRE_MTU:,};", "A plaintext is at most {MAX_PLAINTEXT:,} bytes",
    "queue holds {MAX_BULK:,} bytes", "always {TICKS_PER_SECOND} ticks",
    "at most {MAX_NAME_CHARACTERS} characters", "beyond the first {MAX_LISTED_SPECTATORS} ",
    "less than {COMMAND_WINDOW} above", "each of {MAX_MOVERS} seats",
    "of which there are at most {MAX_LOOSE_BODIES}.", "*parts* of {POSES_PER_PART};",
    "Keep the last {KEPT_SNAPSHOTS} of", "`inputs` has up to {MAX_SENT_INPUTS},",
    "more than {INPUT_HORIZON} ahead", "for {INPUT_REPEATS} ticks;", "from 1 to {MAX_SERIAL} and",
    "Every {TICKS_PER_SNAPSHOT} ticks", "may have {MAX_QUERIES} questions"])
def test_the_documents_numbers_are_those_of_the_header(phrase):
    assert phrase.format(**constants()) in " ".join(DOCUMENT.split())


def test_the_document_has_every_reason_and_the_order_of_refusals():
    defined = re.findall(r"REASON\(\w+, (\w+)[,)]", source("reasons.def"))
    section = DOCUMENT.split("## Reasons")[1]
    assert set(re.findall(r"`(\w+)`", section)) - {"message", *MESSAGES} == set(defined)
    ordered = re.findall(r"`(\w+)`", re.search(r"the first that applies (.*)", section)[1])
    assert ordered == defined[:defined.index("storage")]


def test_every_message_has_a_vector_that_the_codec_agrees_with():
    assert {vector["message"] for vector in VECTORS["messages"]} == set(MESSAGES)
    for vector in VECTORS["messages"]:
        name, fields, whole = vector["message"], vector["fields"], bytes.fromhex(vector["frame"])
        fields = {**fields, **{field.name: bytes.fromhex(fields[field.name])
                               for field in MESSAGES[name].fields if field.type == "bytes"}}
        assert frame(name, **fields) == whole
        assert decode(whole) == [{"is": name, **fields}]


def test_rows_and_exact_poses_match_their_vectors():
    vectors, decoded = VECTORS["poses"], {}
    for vector in vectors["ticks"]:
        poses, rows = [ABSENT] * vectors["count"], [[0] * 9] * vectors["count"]
        for given in vector["present"]:
            poses[given["index"]] = Pose(*(given[field] for field in Pose._fields))
            rows[given["index"]] = given["row"]
        tick, age = vector["tick"], vector["age"]
        baseline = decoded[tick - age] if age else None
        decoded[tick] = read_rows(bytes.fromhex(vector["rows"]), len(rows), baseline, age)
        assert decoded[tick] == rows
        assert read_poses(bytes.fromhex(vector["exact"])) == poses
        for index, row in enumerate(rows):
            assert_rounded(pose_of_row(row, index), poses[index], index)
    assert len(decoded) == 4


def test_inputs_match_their_vector():
    assert write_inputs(VECTORS["inputs"]["fields"]).hex() == VECTORS["inputs"]["bytes"]


def test_the_handshake_and_the_packets_match_their_vectors():
    vector = VECTORS["handshake"]
    assert vector["prologue"] == (greeting() * 2).hex()

    def start(end):
        static, ephemeral = (PrivateKey(bytes.fromhex(vector[f"{end}_{name}"]))
                             for name in ("secret", "ephemeral_secret"))
        return start_noise(end == "client", greeting() * 2, X25519DH().generate_keypair(static),
                           NoGenDH(X25519DH(), ephemeral))
    client, server = start("client"), start("server")
    turns = [(client, server), (server, client), (client, server)]
    for (writer, reader), expected in zip(turns, vector["messages"], strict=True):
        message = bytearray()
        ciphers = writer.write_message(b"", message)
        reader.read_message(bytes(message), bytearray())
        assert message.hex() == expected
    assert fingerprint(client.rs.data) == vector["server_fingerprint"]
    senders = dict(zip(["client", "server"], map(Direction, ciphers)))
    for packet in vector["packets"]:
        sealed = senders[packet["from"]].seal(packet["channel"], bytes.fromhex(packet["plaintext"]))
        assert sealed.hex() == packet["packet"]


def test_the_handshake_gives_the_key_whose_fingerprint_the_server_prints(ferry):
    server = ferry.server("--web", "false")
    client = Client(server).secure().login("Ann")
    assert client.greetings[1] == SERVER_GREETING
    assert fingerprint(client.their_key) == server.fingerprint


@pytest.mark.parametrize("flags, web, link", [
    ((), True, ""),
    (("--public-url", "https://school.test/ferry"), True, "https://school.test/ferry/"),
    (("--web=false",), False, "")])
def test_the_welcome_says_whether_the_page_is_served_and_at_which_link(ferry, flags, web, link):
    site.install(ferry)
    before = int(time.time())
    client = Client(ferry.server(*flags)).secure().login("Ann")
    assert before <= client.welcome.pop("clock") <= time.time()
    assert client.welcome == {"is": "welcome", "tick_rate": 500, "resumed": False, "held_room": "",
                              "web": web, "link": link, "host_makes_rooms": False,
                              "markers": True, "classes": True, "host": False}
    Link.drop_all()


def test_a_later_client_that_still_speaks_this_version_gets_in(server):
    client = Client(server).secure(greeting(1, 9).ljust(64, b"x")).login("Ann").join()
    assert client.ask(frame("board")) == ""


def test_a_join_sent_with_the_login_gets_the_full_state_in_order(server):
    client = Client(server).secure()
    client.send(frame("login", name="李雷"), frame("join", room="河", create=True))
    client.next("ready")
    greeted = client.all[:client.cursor]
    assert [message["is"] for message in greeted] == [
        "welcome", "enter", "scene", "member", "room", "state", "ready"]
    _, enter, scene, member, room, state, _ = greeted
    assert (enter["room"], member["name"], member["part"]) == ("河", "李雷", 0)
    assert enter["you"] == member["id"] == room["owner"]
    assert json.loads(scene["file"])["id"] == "priests-and-devils"
    assert (state["status"], state["clock"], state["ticks_left"]) == (0, 1, 120 * 50)


def test_a_move_is_told_before_its_answer_and_seen_by_ferryctl(ferry, server):
    ann = player(server, "Ann")
    bob = ferry.player(server, "Bob")
    assert ann.ask(frame("board", role=1, figure=5)) == ""
    told = {message["is"]: message for message in ann.all[:ann.cursor]}
    assert decode(told["did"]["action"]) == [{"is": "board", "role": 1, "figure": 5}]
    view = crossing_view(told["state"])
    assert (view["motion"], view["hopper"], view["places"]) == (1, 4, [0, 0, 0, 0, 3, 0])

    assert ann.ask(frame("wait")) == ann.ask(frame("cross", to=3, load=bytes([1, 1]))) == ""
    view = ann.settled_view()
    assert (view["boat"], view["heading"], view["crossings"], view["motion"]) == (2, 2, 1, 0)
    assert bob.event("state", crossings=1)["near"] == {"priest": 2, "devil": 2}


def test_a_list_has_the_rooms_and_then_the_scenes(server):
    player(server, "Ann", room="Ford")
    client = Client(server).secure().login("Bob")
    client.send(frame("list"))
    client.next("list_end")
    _, room, *scenes, _ = client.all
    assert (room["is"], room["name"], room["players"]) == ("listed_room", "Ford", 1)
    shipped = {path.stem for path in ROOT.glob("scenes/*.json")}
    assert {scene["id"] for scene in scenes} == shipped | {"daily"}


@pytest.mark.parametrize("chunks_first", [True, False])
def test_an_upload_in_chunks_makes_the_rooms_scene(ferry, server, chunks_first):
    # The padding comes first, so that the scene is lost if the last chunk is.
    upload = frame("upload", file=b" " * 20000 + ferry.scene(title="Mine").read_bytes())
    client = Client(server).secure().login("Ann")
    if chunks_first:
        client.send_chunks(upload)
    client.send(frame("bulk", size=len(upload)), frame("join", room="main", create=True))
    if not chunks_first:
        client.send_chunks(upload)
    assert json.loads(client.next("scene")["file"])["title"] == "Mine"


def test_each_ping_gets_one_pong_with_its_token(server):
    client = Client(server).secure().login("Ann")
    tokens = [0, 128, 2**32 - 1]
    for token in tokens:
        client.ping(token)
    assert [pong["token"] for pong in client.seen("pong")] == tokens
