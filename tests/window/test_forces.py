"""Pushing pucks in the window."""


def showing(*texts):
    return lambda report: set(texts) <= set(report["texts"])


def test_each_lane_shows_its_formula_and_what_a_push_did(ferry, open_window):
    server = ferry.server()
    window = open_window(server.address, "--room", "main", "--scene", "forces")
    window.until(showing("5 kg", "Δv 0.048 × 50 = 2.4 m/s", "Δv 2.4 m/s",
                         "Force, in N:   Δv = F × dt / mass, each tick"))

    ferry.player(server, "Bob").do("push", amount=5, ticks=1)
    window.until(showing("Δv 0.02 m/s", "Δv 0.1 m/s", "Δv 2.5 m/s", "Δv 5 m/s"))

    window.press("space")
    window.until(pushes=2, push={"amount": 12, "ticks": 50}, busy=False)
