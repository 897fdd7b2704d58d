"""The faults, for a fleet on loopback or in Docker. Each of the first few lasts for its block."""
import contextlib

from support import wire_client
from support.postgres import wait_for


@contextlib.contextmanager
def lasting(begin, end):
    begin()
    yield
    end()


def killed(node):
    return lasting(node.kill, node.start)


def frozen(node):
    return lasting(node.freeze, node.thaw)


def stopped(node):
    return lasting(node.drain, node.start)


def owner_of(group):
    return wait_for(group.owner, "an owner")


def is_live(fleet, node):
    return (node.address,) in fleet.database.query("SELECT address FROM live_nodes")


def take_over(group, node):
    """Once this node's lease has ended, somebody asks another node for the group's room."""
    wait_for(lambda: not is_live(group.fleet, node), "the end of the lease")
    group.visit(group.fleet.other_than(node))
    assert group.owner() is not node


def ask_for_a_room_at_once(nodes, room):
    """Clients that do not follow redirects have a new room made on the node that they ask, so these
    nodes compete for it. Returns each client's answer."""
    clients = [wire_client.Client(node).secure().login(f"Old {number}")
               for number, node in enumerate(nodes)]
    for client in clients:
        client.send(wire_client.frame("join", room=room, create=True))

    def find_answers():
        for client in clients:
            client.service(wait_ms=1)
        answers = [client.seen("ready") + client.seen("not_joined") for client in clients]
        return all(answers) and [first for first, *_ in answers]
    answers = wait_for(find_answers, "an answer to each join")
    return clients, answers


def make_the_same_room(fleet, nodes, room):
    """One node makes it. The other's client, which is like a released one, is told the address."""
    clients, answers = ask_for_a_room_at_once(nodes, room)
    assert sorted(answer["is"] for answer in answers) == ["not_joined", "ready"], answers
    winner = [answer["is"] for answer in answers].index("ready")
    refusal = answers[1 - winner]
    assert refusal["reason"] == "other_node" and nodes[winner].address in refusal["message"]
    assert fleet.owner_of(room) is nodes[winner]
    clients.append(wire_client.player(nodes[winner], "Told", room))
    clients[winner].next("member", name="Told")
    for client in clients:
        client.drop()
