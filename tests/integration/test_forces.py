"""Pushing pucks through ferryctl play."""
from pytest import approx


def test_one_push_has_a_different_effect_in_each_mode(ferry):
    server = ferry.server()
    ann = ferry.player(server, "Ann", "--scene", "forces")
    ferry.player(server, "Bob").do("push", amount=5, ticks=1)
    state = ann.event("state", pushes=1, busy=False)
    assert [lane["change"] for lane in state["lanes"]] == approx(
        [0.1, 0.05, 0.02, 0.1, 0.1, 0.1, 5, 2.5, 1, 5, 5, 5])
    for lane, body in zip(state["lanes"], state["bodies"], strict=True):
        assert body["name"] == lane["body"]
        assert body["position"][0] == approx(0.98 * lane["change"], abs=0.011)


def test_bad_pushes_are_refused(ferry):
    ann = ferry.player(ferry.server(), "Ann", "--scene", "forces")
    for fields in ({"amount": 1001}, {"ticks": 0}, {"ticks": 1.5}, {"mode": "force"}):
        assert ann.refusal("push", **fields) == "bad_command"
    assert ann.state()["pushes"] == 0


def test_a_push_in_plain_words(ferry):
    said = ferry.play(ferry.server(), "--scene", "forces", stdin="push 4 for 25 ticks\n").stdout
    assert "You pushed with 4 for 25 ticks." in said
    assert "Force, in N, adds F × dt / mass each tick: 1 kg gains 2 m/s and is at 1.95 m;" in said
