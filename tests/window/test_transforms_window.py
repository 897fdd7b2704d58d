"""Moving, turning and scaling in the window."""
import math

from support.window_walking import some_ticks_later

KEY_2, KEY_W = 11, 25


def sees(player, node, **fields):
    return player.out.next(lambda event: event["event"] == "state" and all(
        event["nodes"][node][key] == value for key, value in fields.items()))


def test_keys_and_sliders_change_nodes_and_the_matrices_follow(ferry, open_window):
    server = ferry.server()
    bob = ferry.player(server, "Bob", "--scene", "transforms")
    window = open_window(server.address, "--room", "main")
    window.click("move")
    window.click("matrices")
    window.shows("= child: world")

    window.press("3", "x")
    sees(bob, 0, scale=[1.25, 1, 1])
    window.shows("child, slanted 11°")
    # The child's x axis in the world: 1.25 × 0.6 × cos 30°.
    window.until(lambda report: "0.65" in report["texts"], gliding=False)

    window.click("node child")
    window.click("turn")
    window.press("shift+y")
    sees(bob, 1, turn=[0, 15, 0])
    window.click("move")
    window.click("child position x")
    sees(bob, 1, position=[0, 0.5, 0])
    window.click("reset")
    sees(bob, 1, position=[2, 0.5, 0], turn=[0, 30, 0])

    bob.do("move", node="parent", axis="z", to=-3.25)
    window.until(lambda report: report["texts"].count("−3.25") == 2, gliding=False)


def test_on_azerty_holding_z_nudges_once_and_leaves_the_camera(ferry, open_window):
    """That key is also where the camera's W is."""
    server = ferry.server(tick_rate=50)
    bob = ferry.player(server, "Bob", "--scene", "transforms")
    window = open_window(server.address, "--room", "main", layout="fr")
    window.click("move")
    window.shows("Move the parent")
    window.click("rules")  # or the first move would fold them, and give the camera more space
    some_ticks_later(window)  # the first frames find room for the panels
    before = window.until(gliding=False)["targets"]["node child"]
    window.press(KEY_2)
    with window.holding(KEY_W):
        sees(bob, 0, turn=[0, 0, 15])
        window.until(repeating=True)
        some_ticks_later(window)
    window.click("reset")
    sees(bob, 0, turn=[0, 0, 0])
    window.until(lambda report: math.dist(report["targets"]["node child"], before) < 3)
