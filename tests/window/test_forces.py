"""Pushing pucks in the window."""


def showing(*texts):
    return lambda report: set(texts) <= set(report["texts"])


def test_each_lane_shows_its_formula_and_what_a_push_did(ferry, open_window):
    server = ferry.server()
    window = open_window(server.address, "--room", "main", "--scene", "forces")
    window.until(showing("5 kg", "2.4 m/s", "Force: a long push"))
    window.click("more")
    window.until(showing("Force: strength × time ÷ mass", "12 × 1 ÷ 5 = 2.4 m/s",
                         "12 ÷ 5 = 2.4 m/s"))

    ferry.player(server, "Bob").do("push", amount=5, ticks=1)
    window.until(showing("5 × 0.02 ÷ 5 = 0.02 m/s", "5 × 0.02 = 0.1 m/s", "5 ÷ 2 = 2.5 m/s",
                         "5 m/s"))

    window.press("space")
    window.until(pushes=2, push={"amount": 12, "ticks": 50}, busy=False)

    window.drag("ticks", -300, 0)
    window.shows("0.02 s")
    window.click("push")
    window.until(pushes=3, push={"amount": 12, "ticks": 1})
