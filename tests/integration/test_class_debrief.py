"""The debrief that the server makes from its pupils' games."""
from support.classes import BEST, CLASSIC, DETOUR, LOSS, ON, Teacher, add, assign, attend
from support.disks import RestartableServer
from support.wire_client import Link, decode


def test_the_debrief_counts_first_mistakes_that_were_undone_or_restarted(ferry, request):
    request.addfinalizer(Link.drop_all)
    host = RestartableServer(ferry)
    teacher = Teacher(host)
    assign(teacher, CLASSIC, "bank-shot")
    teacher.request("configure_class", undo=ON)
    cards = add(teacher, "Ann", "Bob", "Cy", "Dee", "Eve")
    assert teacher.rows("debrief_path", "ask_debrief", assignment=1) == []
    assert teacher.refusal("ask_debrief", assignment=2) == "bad_command"

    ann, bob, cy, dee = (attend(host, card["code"]).open(1) for card in cards[:4])
    ann.cross(LOSS).do("undo").cross(BEST[:1])
    bob.cross(BEST[:1]).do("restart").cross(LOSS)
    cy.cross(DETOUR[:1]).do("undo").cross(BEST[:2])
    dee.cross(BEST[:2])

    rows = teacher.request("ask_debrief", assignment=1)
    moves, mistakes, paths = ([row for row in rows if row["is"] == f"debrief_{kind}"]
                              for kind in ("move", "mistake", "path"))
    loads = [tuple(decode(move["action"])[0]["load"]) for move in moves]
    assert [(loads[row["move"]], row["turn"], row["extra_cost"], row["pupils"])
            for row in mistakes] == [(LOSS[0], 1, 0, 2), (DETOUR[0], 1, 2, 1)]
    assert [(path["pupil"], path["mistake"], [loads[move] for move in path["moves"]])
            for path in paths] == [(cards[0]["id"], 1, LOSS + BEST[:1]),
                                   (cards[1]["id"], 1, BEST[:1] + LOSS),
                                   (cards[2]["id"], 2, DETOUR[:1] + BEST[:2]),
                                   (cards[3]["id"], 0, BEST[:2])]
    assert [moves[move]["pupils"] for move in paths[3]["moves"]] == [4, 2]
    assert sum(move["best"] for move in moves) == len(BEST)

    teacher.request("remove_pupil", pupil=cards[2]["id"])
    assert len(teacher.rows("debrief_mistake", "ask_debrief", assignment=1)) == 1
