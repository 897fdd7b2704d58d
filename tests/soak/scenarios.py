"""What people do to the server. Each party takes a Visit, and checks that what it did took hold."""
import collections
import json
import signal

from support.programs import ROOT, body_of
from support.races import DASH, start
from support.steering import EAST
from support.wire_client import frame

SHIPPED = collections.defaultdict(list)
for path in sorted((ROOT / "scenes").glob("*.json")):
    SHIPPED[json.loads(path.read_text())["kind"]].append(path.stem)
# The server keeps what it has solved, so a soak that solved ever more would rightly grow.
HINTED = "priests-and-devils"


def steer(player):
    before = body_of(player.state())["position"]
    player.do("input", x=1, z=1)
    player.state_when(lambda state: body_of(state)["position"] != before)
    player.do("input")


PLAYS = {
    "arena": steer,
    "crossing": lambda player: player.move("board", figure=0),
    "forces": lambda player: player.do("push"),
    "orrery": lambda player: player.do("speed", to=2),
    "range": lambda player: player.do("launch"),
    "transforms": lambda player: player.do("move", node="child", by=[1, 0, 0]),
}
assert PLAYS.keys() == SHIPPED.keys()


def leave(visit, owner, *others):
    """The room closes behind them."""
    owner.do("allow", keep=False)
    owner.do("change_scene", scene=HINTED)
    for player in others:
        assert player.end_input() == 0
        owner.event("left", name=player.room["you"])
        visit.note("a real client left")
    assert owner.end_input() == 0


def change_scene(owner, spectator, scene, its_id):
    owner.do("change_scene", scene=scene)
    spectator.event("scene", id=its_id)


def tourists(visit):
    ann, bob = visit.player("Ann"), visit.player("Bob", "--scene", HINTED)
    cy = visit.player("Cy", "--spectate")
    assert ann.ask("hint")["cost_left"] == 11
    visit.note("a hint")
    for kind in visit.random.sample(sorted(SHIPPED), len(SHIPPED)):
        scene = visit.random.choice(SHIPPED[kind])
        change_scene(ann, cy, scene, scene)
        PLAYS[kind](ann)
        visit.note(f"a change to {kind}")
    change_scene(ann, cy, str(visit.ferry.arena(id=visit.room)), visit.room)
    steer(ann)
    bob.do("say", text=visit.room)
    cy.event("chat", text=visit.room)
    visit.note("a real client uploaded", "a real client steered", "a real client chatted")
    leave(visit, ann, bob)
    assert cy.end_input() == 0


def racers(visit):
    ann = visit.player("Ann", "--mode", "race", "--scene", "sprint", "--practice")
    bob = visit.player("Bob")
    start(ann, bob)
    for player in visit.random.sample([ann, bob], 2):
        player.do(DASH)
    ann.do("wait", phase="finished")
    assert [row["outcome"] for row in ann.ask("results")["results"]] == ["won", "won"]
    visit.note("a race")
    leave(visit, ann, bob)


def crowd(visit):
    """Wire clients, which are cheap enough to come in numbers."""
    owner = visit.pilot("Owner")
    owner.send_large(frame("upload", file=visit.ferry.arena(id=visit.room).read_bytes()))
    owner.join(visit.room)
    assert visit.room.encode() in owner.seen("scene")[-1]["file"]
    before = owner.look()[0]
    owner.hold_until(EAST, lambda poses: poses[0] != before)
    visit.note("a wire client uploaded", "a wire client steered")
    for number, watches in enumerate(visit.random.sample([True, False] * 4, 8)):
        guest = visit.pilot(f"Guest {number}").join(visit.room, spectate=watches)
        visit.note("a wire client watched" if watches else "a wire client joined")
        assert guest.ask(frame("say", text=f"hello {number}")) == ""
        owner.next("chat", text=f"hello {number}")
        visit.note("a wire client chatted")
        if watches:
            guest.drop()
            continue
        guest = visit.pilot(f"Guest {number}", key=guest.key, run=guest.run)
        assert guest.welcome["resumed"]
        guest.join(visit.room)
        guest.send(frame("leave"))
        owner.next("member_left", id=guest.seen("enter")[-1]["you"])
        visit.note("a wire client came back", "a wire client left")
    assert owner.ask(frame("change_scene", scene=HINTED)) == ""


def vanishers(visit):
    """Three fall silent: one is killed, one stops reading, and one sleeps and wakes."""
    ann = visit.player("Ann", "--scene", "sphere")
    killed, sleeper = visit.player("Killed"), visit.player("Sleeper")
    visit.pilot("Deaf").join(visit.room)
    killed.kill()
    sleeper.signal(signal.SIGSTOP)

    def await_event(kind, name):
        ann.out.wait_until(lambda: name in [event["name"] for event in ann.events(kind)], kind)
    await_event("away", "Sleeper")
    sleeper.signal(signal.SIGCONT)
    sleeper.event("reconnected")
    sleeper.do("say", text="I am back")
    for name in "Killed", "Deaf":
        await_event("away", name)
        await_event("left", name)
    visit.note("a real client came back", "a real client dropped", "a wire client dropped")
    leave(visit, ann, sleeper)


def host(visit):
    """Keeps the disk and the other threads at work."""
    ann = visit.player("Ann", "--scene", "sprint")
    ann.do(DASH)
    assert ann.events("ranking") and ann.ask("records")["records"]
    visit.server.signal(signal.SIGHUP)
    visit.server.err.next_with("at fault")
    backup = visit.ferry.new_path("backup")
    visit.admin("backup", backup)
    assert backup.stat().st_size > 0
    visit.admin("close", visit.room)
    assert ann.wait() == 1
    visit.note("a ranked win", "a reload", "a backup", "a room closed by the host")


EXPECTED = {
    *(f"a {client} client {deed}" for client in ("real", "wire") for deed in (
        "joined", "watched", "chatted", "steered", "uploaded", "left", "dropped", "came back")),
    *(f"a change to {kind}" for kind in SHIPPED),
    "a hint", "a race", "a ranked win", "a reload", "a backup", "a room closed by the host"}
