"""ferryctl against mock nodes, which redirect it exactly when a test says so, or badly.
test_fleet_clients.py has real nodes."""
import pytest

from support.client_side_effects import without_side_effects
from support.mock_server import SCENE, MockNode, serve_until, shipped
from support.programs import Player, preload
from support.wire_client import Link, decode, frame, greeting, new_key

CUT_OFF = 2  # a bit of the greeting


@pytest.fixture
def profile(ferry):
    with without_side_effects(ferry) as folder:
        yield folder
        Link.drop_all()


@pytest.fixture
def nodes(profile):
    key = new_key()
    return MockNode(key), MockNode(key)


@pytest.fixture
def start(ferry, profile, nodes):
    def start_at_first_node(*flags, env=None):
        return ferry.start("ferryctl", "play", nodes[0].address, "--json", "--profile", profile,
                           *flags, kind=Player, env=env)
    return start_at_first_node


def admit(node, *others, **room):
    join = node.welcome(*others).next("join")
    node.describe_room(**room)
    return join


@pytest.fixture
def ann(start, nodes):
    """She is in a room on the first node, and knows of the second."""
    player = start()
    admit(*nodes)
    return player.await_ready()


def await_event(player, node, kind):
    return serve_until(lambda: player.events(kind), node)[-1]


def commands(node):
    return [(command["number"], decode(command["action"])[0]["is"])
            for command in node.seen("command")]


def keep_redirecting(client, *steps):
    """Has each of the (node, address) pairs send every login on, until the client gives up."""
    def has_ended():
        for node, address in steps:
            if node.peer is not None:
                node.secure().next("login")
                node.redirect(address)
        return client.popen.poll() is not None
    serve_until(has_ended, *(node for node, _ in steps))
    assert client.wait() == 1
    return client.stderr


def test_a_redirected_join_is_repeated_unseen_and_pins_nothing(start, nodes, profile):
    first, second = nodes
    scene = profile / "own.json"
    profile.mkdir()
    scene.write_bytes(SCENE)
    ann = start("--room", "den", "--password", "sesame", "--scene", scene)
    join = first.welcome(second).next("join")
    first.redirect(second.address)
    assert admit(second, first) == join
    assert (second.login, second.their_key) == (first.login, first.their_key)
    assert second.login["follows"] and second.login["password"] == b"sesame"
    assert second.seen("upload") == first.seen("upload") != []
    assert [event["event"] for event in ann.await_ready().out.all] == ["state", "room"]
    pins = [path.name for path in profile.rglob("*127.0.0.1*")]
    assert len(pins) == 1 and str(first.host.address.port) in pins[0]


def test_a_redirect_may_replace_the_welcome_and_name_a_host(start, nodes, profile):
    first, second = nodes
    profile.mkdir()
    (profile / "names").write_text("127.0.0.1")
    ann = start(env={**preload("fake_resolver"), "FERRY_NAME_FILE": str(profile / "names")})
    first.secure().next("login")
    first.redirect(f"second.test:{second.host.address.port}")
    admit(second)
    assert ann.await_ready().events("reconnecting") == []


@pytest.mark.parametrize("last", [frame("redirect"), frame("goodbye", reason="shutdown")])
def test_a_command_waits_for_the_room_that_remembers_it(ann, nodes, last):
    first, second = nodes
    ann.send("pause")
    first.next("command")
    first.hang_up(last)
    second.welcome().next("join")
    second.describe_room(resumed=True)
    number = second.next("command")["number"]
    second.send(frame("answer", number=number))
    await_event(ann, second, "ok")
    assert commands(second) == commands(first) == [(number, "pause")]


def test_an_answer_that_overtakes_the_room_is_reported_after_it(ann, nodes):
    first, second = nodes
    ann.send("pause")
    number = first.next("command")["number"]
    first.redirect()
    second.welcome().next("join")
    second.send(frame("answer", number=number))
    second.describe_room(shipped("wolf-goat-cabbage"), resumed=True)
    await_event(ann, second, "ok")
    before_answer = ann.out.all[:ann.out.all.index({"event": "ok"})]
    assert "wolf" in [event for event in before_answer if event["event"] == "state"][-1]["near"]


def test_a_command_that_the_room_has_forgotten_is_interrupted(ann, nodes):
    first, second = nodes
    ann.send("pause")
    first.next("command")
    first.redirect()
    second.welcome(resumed=True).next("join")
    second.describe_room(resumed=False)
    assert await_event(ann, second, "refused")["reason"] == "interrupted"
    ann.send("restart")
    second.next("command")
    assert commands(second) == [(2, "restart")]


def test_a_command_that_was_never_sent_is_not_interrupted(ann, nodes):
    first, second = nodes
    first.redirect()
    ann.send("pause")
    second.welcome().next("join")
    second.describe_room(resumed=False)
    second.send(frame("answer", number=second.next("command")["number"]))
    await_event(ann, second, "ok")
    assert ann.events("refused") == []


def test_a_request_for_the_list_is_repeated(ann, nodes):
    first, second = nodes
    ann.send("scenes")
    first.next("list")
    first.redirect()
    admit(second, resumed=True)
    second.next("list")
    second.send(frame("list_end"))
    await_event(ann, second, "ok")


def test_a_client_leaves_a_silent_node_and_waits_for_its_room(start, nodes):
    first, second = nodes
    ann = start()
    admit(first, second)
    ann.await_ready()
    first.drain()
    second.welcome().next("join")
    assert await_event(ann, second, "reconnecting")["reason"] == "no_server"
    assert ann.events("reconnected") == []
    second.describe_room(resumed=True)
    await_event(ann, second, "reconnected")


def test_a_client_leaves_a_node_that_is_cut_off_only_for_one_that_is_not(ann, nodes):
    first, second = nodes
    first.list_nodes(second, cut_off=True)
    serve_until(lambda: second.peer is not None, first, second)
    second.greet(greeting() + bytes([CUT_OFF]))
    serve_until(lambda: second.ended, first, second)
    second.forget()
    ann.send("pause")
    first.next("command")
    serve_until(lambda: second.peer is not None, first, second)
    admit(second, resumed=True)
    second.next("command")


def test_a_player_stays_in_a_room_that_a_node_cannot_look_for(ann, nodes):
    first, second = nodes
    first.redirect()
    second.welcome(first).next("join")
    second.hang_up(frame("not_joined", reason="storage"))
    admit(first, resumed=True)
    ann.send("pause")
    first.next("command")


def test_a_client_goes_back_to_the_address_that_the_user_gave(start, nodes):
    first, second = nodes
    ann = start()
    first.secure().next("login")
    first.redirect(second.address)
    admit(second)
    ann.await_ready()
    second.hang_up(frame("goodbye", reason="shutdown"))
    assert admit(first)["room"] == b"main"


def test_a_class_request_that_a_node_has_ignored_is_sent_again(ferry, profile, nodes):
    first, second = nodes
    teacher = ferry.start("ferryctl", "class", "create", first.address, "Form 4",
                          "--profile", profile)
    request = first.welcome().next("class_request")
    first.redirect(second.address)
    assert second.welcome().next("class_request") == request
    second.send(frame("declined", token=request["token"], reason="class_exists", message="Taken."))
    assert second.wait_for_exit(teacher) == 1 and "Taken." in teacher.stderr


def test_a_class_request_that_may_have_been_done_is_not(ferry, profile, nodes):
    first, second = nodes
    teacher = ferry.start("ferryctl", "class", "create", first.address, "Form 4",
                          "--profile", profile)
    first.welcome(second).next("class_request")
    first.hang_up(frame("goodbye", reason="shutdown"))
    assert second.welcome().wait_for_exit(teacher) == 1 and "(interrupted)" in teacher.stderr
    assert second.seen("class_request") == []


def test_a_full_node_refuses_a_first_join_at_once(start, nodes):
    first, second = nodes
    ann = start()
    first.welcome().next("join")
    first.redirect(second.address)
    second.secure().next("login")
    second.send(frame("goodbye", reason="server_full", message="Full."))
    assert second.wait_for_exit(ann) == 1 and "(server_full)" in ann.stderr


# Nodes that are set up badly, or lie.

def test_a_loop_of_redirects_slows_down_and_ends(start, nodes):
    first, second = nodes
    error = keep_redirecting(start("--patience", 2), (first, second.address),
                             (second, first.address))
    assert "have sent you on" in error and "advertise" in error
    assert 4 <= len(first.seen("login") + second.seen("login")) <= 12


def test_a_node_that_does_not_answer_is_named(start, nodes):
    first, second = nodes
    error = keep_redirecting(start("--patience", 3), (first, second.address))
    assert f"its node {second.address}, which does not answer" in error and "advertise" in error
    assert len(first.seen("login")) > 1


def test_a_node_with_another_key_is_told_nothing(start, nodes):
    first, stranger = nodes[0], MockNode(new_key())
    ann = start("--patience", 2)
    first.welcome().next("join")
    first.redirect(stranger.address)
    with pytest.raises(AssertionError, match="a packet in clear never came"):
        stranger.secure()
    assert ann.wait() == 1
    assert f"{stranger.address}, but another server with another key" in ann.stderr
    assert "key_changed" not in ann.stderr


@pytest.mark.parametrize("address, url", [
    ("127.0.0.1:0", ""), ("../../escaped", "file:///escaped"), ("x" * 260, "ws://127.0.0.1:1"),
    ("ferry://127.0.0.1:1/room", "https://127.0.0.1:1"), ("1.2.3", "http://"),
    ("%s%n", "http://127.0.0.1:1/" + "x" * 400)], ids=range(6))
def test_a_redirect_to_no_address_is_an_error(start, nodes, address, url):
    ann = start()
    nodes[0].welcome().send(frame("redirect", address=address, url=url))
    assert nodes[0].wait_for_exit(ann) == 1
    assert f'"{address}", which is not an address' in ann.stderr


def test_nodes_that_make_no_sense_are_skipped(ann, nodes):
    first, second = nodes
    nonsense = [frame("node", address=text, url=text) for text in ("", "/", ":", "[", "a b")]
    first.send_large(frame("nodes", rows=b"".join([
        *nonsense, frame("ready"), *[frame("node", address=second.address)] * 5000, b"\xff"])))
    first.redirect()
    admit(second, resumed=True)
    ann.send("pause")
    second.next("command")
