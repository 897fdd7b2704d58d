"""Empty rooms live in the database: they are listed, loaded, checked and kept within quotas."""
import json

import pytest

from support import wire_client
from support.admin import ManagedServer
from support.programs import SOLUTION, error_output
from support.results import leave, open_race, pass_days, results, run_round, stopped
from support.web import HTTP, fetch


@pytest.fixture
def host(ferry):
    yield ManagedServer(ferry)
    wire_client.Link.drop_all()


def abandon(host, *rooms):
    """Leaves each room with a figure in the boat."""
    client = wire_client.Client(host).secure().login("Ann")
    for room in rooms:
        assert client.join(room).ask(wire_client.frame("board")) == ""
    client.join("last")
    client.send(wire_client.frame("leave"))
    host.server.err.next_with('"last" closed')
    client.drop()


def make_race(client, room, upload, scene):
    """Returns the reason for which the room was refused, or None."""
    joined, refused = len(client.seen("ready")), len(client.seen("not_joined"))
    if upload:
        client.send_large(wire_client.frame("upload", file=upload))
    client.send(wire_client.frame("join", room=room, create=True, mode=1, spectate=True,
                                  scene=scene))
    client.wait_until(lambda: client.seen("ready")[joined:] + client.seen("not_joined")[refused:],
                      "an answer to the join")
    return next((answer["reason"] for answer in client.seen("not_joined")[refused:]), None)


def keep_races(host, count, upload=None, scene=""):
    """Leaves that many kept races, and returns how many of them were allowed."""
    client = wire_client.Client(host).secure().login("Eve")
    for number in range(count):
        while make_race(client, f"kept {number}", upload, scene) == "rate_limited":
            client.service()
    client.send(wire_client.frame("leave"), wire_client.frame("list"))
    client.next("list_end")
    return len(client.seen("ready"))


def names(rooms):
    return [room["name"] for room in rooms]


def test_stored_rooms_are_listed_everywhere_after_the_occupied_ones(ferry):
    host = ManagedServer(ferry, *HTTP)
    abandon(host, "old", "new")
    host.stop()
    host.start()
    host.server.err.next_with("2 rooms are back")
    ferry.player(host, "Bob")
    listed = ferry.rooms(host)
    assert names(listed) == names(host.admin("rooms")) == ["main", "new", "old"]
    assert json.loads(fetch(host.server, "/rooms")[2]) == listed
    assert "\nferry_rooms 3\n" in fetch(host.server, "/metrics")[2]
    assert host.admin("status")["rooms"] == 3
    assert host.admin("close", "OLD")["affected"] == 0
    host.crash()
    assert names(ferry.rooms(host)) == ["main", "new"]


@pytest.mark.both_databases
def test_a_stored_room_keeps_its_name_its_password_and_its_game(ferry, host):
    ann = ferry.player(host, "Ann", "--practice", "--room-password", "sesame")
    ann.do(SOLUTION[0])
    leave(host, ann)
    host.stop()
    host.start()
    assert "(room_password)" in error_output(ferry.play(host))
    eve = wire_client.Client(host).secure().login("Eve")
    eve.send(wire_client.frame("join", room="Main", create=True, create_only=True))
    eve.next("not_joined", reason="room_exists")
    joining = [ferry.start_player(host, name, "--room-password", "sesame") for name in "ABC"]
    assert [player.await_ready().first_state["crossings"] for player in joining] == [1] * 3
    assert len(joining[0].who()["people"]) == 3


@pytest.mark.both_databases
def test_abandoned_games_expire_by_the_time_that_the_server_has_run(ferry, host):
    abandon(host, "game")
    pass_days(host, 0.9)
    assert names(ferry.rooms(host)) == ["game"]
    pass_days(host, 0.2)
    host.server.err.next_with('"game" closed')
    assert ferry.rooms(host) == []


def test_max_rooms_deletes_nothing(ferry):
    host, profile = ManagedServer(ferry, "--max-rooms", 3), ferry.new_path("profile")
    teacher = open_race(ferry, host, profile, "3B", "--spectate")
    ann = ferry.player(host, "Ann", "--room", "3B")
    run_round(teacher, ann)
    leave(host, ann, teacher)
    abandon(host, "one", "two")
    wire_client.player(host, "Bob", "new", source="127.0.0.2")
    assert sorted(names(ferry.rooms(host))) == ["3B", "new", "one", "two"]


def test_large_uploads_give_way_to_each_other_and_not_the_teachers_room(ferry):
    host, profile = ManagedServer(ferry, "--max-stored", 16), ferry.new_path("profile")
    teacher = open_race(ferry, host, profile, "3B", "--spectate")
    ann = ferry.player(host, "Ann", "--room", "3B")
    run_round(teacher, ann)
    leave(host, ann, teacher)
    leave(host, open_race(ferry, host, profile, "tomorrow", "--spectate"))
    assert keep_races(host, 12, ferry.large_scene().read_bytes()) == 12
    listed = names(ferry.rooms(host))
    assert {"3B", "tomorrow", "kept 11"} <= set(listed) and len(listed) <= 2 + 6
    assert len(results(ferry, host, profile)) == 1


def test_a_hundred_kept_races_of_a_large_scene_all_come_back(ferry):
    scenes = ferry.new_path("scenes")
    scenes.mkdir()
    solids = [{"at": [x * 2, 1, 9 + z * 2], "size": [1, 1, 1]}
              for x in range(50) for z in range(40)]
    ferry.arena(solids=solids, pads=[{"at": [5, 0, 0]}]).rename(scenes / "yard.json")
    host = ManagedServer(ferry, "--scenes", scenes, tick_rate=1000)
    assert keep_races(host, 100, scene="yard") == 100
    host.stop()
    host.start()
    assert [room["scene"] for room in ferry.rooms(host)] == ["yard"] * 100
    assert ferry.player(host, "Ann", "--room", "kept 0").first_state["pads"]


def flip(blob):
    return blob[:len(blob) // 2] + bytes([blob[len(blob) // 2] ^ 4]) + blob[len(blob) // 2 + 1:]


FLIP = ("CREATE FUNCTION flip(blob bytea) RETURNS bytea RETURN"
        " set_byte(blob, length(blob) / 2, get_byte(blob, length(blob) / 2) # 4)")
DAMAGE = {"summary": "UPDATE rooms SET summary = flip(summary) WHERE name = 'room 4'",
          "state": "UPDATE pieces SET bytes = flip(bytes) WHERE room = 'room 4' AND part = -3",
          "scene": "UPDATE pieces SET bytes = flip(bytes) WHERE room = 'room 4' AND part = -2",
          "log": "UPDATE pieces SET bytes = flip(bytes) WHERE room = 'room 4' AND part = 0",
          "lost piece": "DELETE FROM pieces WHERE room = 'room 4' AND part = 0 AND at = 0"}


@pytest.mark.parametrize("part, is_occupied", [*((part, False) for part in DAMAGE), ("log", True)])
def test_one_damaged_room_of_ten_is_named_and_set_aside(ferry, host, part, is_occupied):
    rooms = [f"room {number}" for number in range(10)]
    abandon(host, *rooms)
    if is_occupied:
        wire_client.player(host, "Bob", "room 4").drop()
    with stopped(host) as database:
        if ferry.cluster:
            database.execute(FLIP)
        else:
            database.create_function("flip", 1, flip)
        database.execute(DAMAGE[part])
        pieces = database.execute("SELECT * FROM pieces WHERE room = 'room 4'").fetchall()
    if ferry.cluster:  # A node reads a room only when somebody asks for it.
        ferry.play(host, "--room", "room 4", "--spectate")
    host.server.err.next_with('room "room 4" is damaged')
    assert sorted(names(ferry.rooms(host))) == rooms[:4] + rooms[5:]
    assert ferry.player(host, "Cy", "--room", "room 5").first_state["aboard"] == {"priest": 1}
    ferry.player(host, "Di", "--room", "room 4").do(SOLUTION[0])
    with stopped(host) as database:
        assert sorted(database.execute("SELECT * FROM damaged_rooms")) == sorted(pieces)
    assert sorted(names(ferry.rooms(host))) == rooms


@pytest.mark.sqlite_only
def test_damage_to_the_index_of_rooms_costs_no_room(ferry, host):
    rooms = [f"room {number}" for number in range(10)]
    abandon(host, *rooms)
    with stopped(host) as database:
        (page, size), = database.execute("SELECT rootpage, page_size FROM sqlite_schema,"
                                         " pragma_page_size WHERE name LIKE '%index_pieces%'")
        with open(host.data / "ferry.db", "r+b") as file:
            file.seek((page - 1) * size)
            index = file.read(size)
            assert b"room 4" in index
            file.seek((page - 1) * size)
            file.write(index.replace(b"room 4", b"zoom 4"))
    client = wire_client.Client(host).secure().login("Bob")
    for room in rooms:
        assert wire_client.crossing_view(client.join(room).seen("state")[-1])["places"][0] != 0
    assert "damaged" not in host.server.stderr
