"""The solar system in the window."""


def is_centred(report, body):
    x, y = report["targets"].get(f"body {body}", (0, 0))
    return abs(x - 640) < 3 and abs(y - 360) < 3


def test_the_owner_stops_time_and_follows_bodies(ferry, open_window):
    server = ferry.server(tick_rate=50)
    window = open_window(server.address, "--room", "main", "--scene", "solar-system", draws=True)
    window.until(screen="game")
    bob = ferry.player(server, "Bob")
    window.click("more")
    window.click("speed 0")
    bob.event("state", time_scale=0)
    # A restart keeps the speed, and lines the planets up where none hides another.
    window.click("close more")
    window.choose_in_menu("restart")
    bob.event("state", time=0, time_scale=0)
    report = window.until(time=0, gliding=False)
    assert {"Sun", "Earth", "Saturn", "Neptune"} <= set(report["texts"])

    window.click("body saturn")
    window.shows("Following Saturn")
    window.until(lambda report: is_centred(report, "saturn"), gliding=False)
    window.press("0")
    window.until(lambda report: is_centred(report, "sun"), gliding=False)
    red, green, blue = window.display.mean_colour(640, 360)
    assert red > 230 and red > green > blue

    window.press("f")
    window.shows("Following Mercury")
    window.press("o")
    window.click("more")
    window.click("labels")
    window.until(lambda report: not {"Sun", "Following Mercury"} & set(report["texts"]))


def test_a_watcher_sees_the_planets_move_and_cannot_set_the_speed(ferry, open_window):
    server = ferry.server(tick_rate=50)
    ann = ferry.player(server, "Ann", "--scene", "solar-system")
    window = open_window(server.address, "--room", "main", "--spectate")
    first = window.until(lambda report: "body neptune" in report["targets"], gliding=False)
    x = first["targets"]["body neptune"][0]
    window.until(lambda report: abs(report["targets"].get("body neptune", [x])[0] - x) > 10)
    window.click("more")
    ann.do("speed", to=-2.5)
    assert not {"speed", "speed 0"} & set(window.shows("2.5×")["targets"])
