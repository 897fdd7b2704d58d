"""The soak test's scenarios. Each takes a ScenarioContext, and checks that its actions worked."""
import collections
import json
import signal

from support.programs import ROOT, body_of
from support.races import DASH, start
from support.results import results
from support.steering import EAST
from support.wire_client import frame

SHIPPED = collections.defaultdict(list)
for path in sorted((ROOT / "scenes").glob("*.json")):
    SHIPPED[json.loads(path.read_text())["kind"]].append(path.stem)
# Hints use only this scene, because the server's cache grows with each puzzle that it solves.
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


def leave(context, owner, *others):
    """Makes everyone leave, in such a way that the room closes."""
    owner.do("allow", keep=False)
    owner.do("change_scene", scene=HINTED)
    for player in others:
        assert player.end_input() == 0
        owner.event("left", name=player.room["you"])
        context.record_event("a real client left")
    assert owner.end_input() == 0


def change_scene(owner, spectator, scene, its_id):
    owner.do("change_scene", scene=scene)
    spectator.event("scene", id=its_id)


def tourists(context):
    """Real clients get a hint, play a scene of every kind, upload a scene and chat."""
    ann, bob = context.player("Ann"), context.player("Bob", "--scene", HINTED)
    cy = context.player("Cy", "--spectate")
    assert ann.ask("hint")["cost_left"] == 11
    context.record_event("a hint")
    for kind in context.random.sample(sorted(SHIPPED), len(SHIPPED)):
        scene = context.random.choice(SHIPPED[kind])
        change_scene(ann, cy, scene, scene)
        PLAYS[kind](ann)
        context.record_event(f"a change to {kind}")
    change_scene(ann, cy, str(context.ferry.arena(id=context.room)), context.room)
    steer(ann)
    bob.do("say", text=context.room)
    cy.event("chat", text=context.room)
    context.record_event("a real client uploaded", "a real client steered", "a real client chatted")
    leave(context, ann, bob)
    assert cy.end_input() == 0


def racers(context):
    """Two real clients race one round. The room is stored, loaded again, and closed."""
    profile = context.ferry.new_path("profile")
    ann = context.player("Ann", "--mode", "race", "--scene", "sprint", "--practice",
                         "--profile", profile)
    bob = context.player("Bob")
    start(ann, bob)
    for player in context.random.sample([ann, bob], 2):
        player.do(DASH)
    ann.do("wait", phase="finished")
    assert [row["outcome"] for row in ann.ask("results")["results"]] == ["won", "won"]
    context.record_event("a race")
    assert bob.end_input() == ann.end_input() == 0
    assert results(context.ferry, context.server, profile, "--delete") == {"deleted": 2}
    assert context.player("Cy").end_input() == 0
    context.admin("close", context.room)


def crowd(context):
    """Connects many wire clients, which cost much less to start than real ones."""
    owner = context.steering_client("Owner")
    owner.send_large(frame("upload", file=context.ferry.arena(id=context.room).read_bytes()))
    owner.join(context.room)
    assert context.room.encode() in owner.seen("scene")[-1]["file"]
    before = owner.look()[0]
    owner.hold_until(EAST, lambda poses: poses[0] != before)
    context.record_event("a wire client uploaded", "a wire client steered")
    for number, watches in enumerate(context.random.sample([True, False] * 4, 8)):
        guest = context.steering_client(f"Guest {number}").join(context.room, spectate=watches)
        context.record_event("a wire client watched" if watches else "a wire client joined")
        assert guest.ask(frame("say", text=f"hello {number}")) == ""
        owner.next("chat", text=f"hello {number}")
        context.record_event("a wire client chatted")
        if watches:
            guest.drop()
            continue
        guest = context.steering_client(f"Guest {number}", key=guest.key, run=guest.run)
        assert guest.welcome["resumed"]
        guest.join(context.room)
        guest.send(frame("leave"))
        owner.next("member_left", id=guest.seen("enter")[-1]["you"])
        context.record_event("a wire client came back", "a wire client left")
    assert owner.ask(frame("change_scene", scene=HINTED)) == ""


def vanishers(context):
    """Three clients go silent. One is killed, one stops reading, and one is suspended for a
    time."""
    ann = context.player("Ann", "--scene", "sphere")
    killed, sleeper = context.player("Killed"), context.player("Sleeper")
    context.steering_client("Deaf").join(context.room)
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
    context.record_event("a real client came back", "a real client dropped",
                         "a wire client dropped")
    leave(context, ann, sleeper)


def host(context):
    """Exercises the database thread and the other threads, with a win, a reload and a backup."""
    ann = context.player("Ann", "--scene", "sprint")
    ann.do(DASH)
    assert ann.events("ranking") and ann.ask("records")["records"]
    context.server.signal(signal.SIGHUP)
    context.server.err.next_with("at fault")
    backup = context.ferry.new_path("backup")
    context.admin("backup", backup)
    assert backup.stat().st_size > 0
    context.admin("close", context.room)
    assert ann.wait() == 1
    context.record_event("a ranked win", "a reload", "a backup", "a room closed by the host")


EXPECTED = {
    *(f"a {client} client {event}" for client in ("real", "wire") for event in (
        "joined", "watched", "chatted", "steered", "uploaded", "left", "dropped", "came back")),
    *(f"a change to {kind}" for kind in SHIPPED),
    "a hint", "a race", "a ranked win", "a reload", "a backup", "a room closed by the host"}
