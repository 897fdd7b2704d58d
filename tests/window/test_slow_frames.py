"""Key presses reach the server from a window that draws at most 7 frames a second."""
import json

from support.programs import body_of
from support.window_walking import until_walkers

FRAME_MS = 143


def test_every_jump_and_a_tap_between_two_frames_reach_the_server(ferry, open_window, devices):
    server, record = ferry.server(tick_rate=50), ferry.new_path("inputs")
    window = open_window(server.address, "--room", "main", "--scene", ferry.arena("walker"),
                         "--record", record, env=devices.env, size="800x600")
    until_walkers(window)
    bob = ferry.player(server, "Bob", "--spectate")
    devices.send(f"slow {FRAME_MS}")
    window.until(lambda report: report["meter"]["lead"] > 0.1)
    window.display.run("xdotool", "key", "--delay", 2 * FRAME_MS + 30, *["space"] * 10)
    with window.in_one_frame():
        window.press("space", "space")
    with window.in_one_frame():
        window.press("w")
    bob.state_when(lambda state: body_of(state, "player")["position"][2] > 0)
    window.until(lambda report: report["bodies"][0]["position"][2] > 0)
    window.until_at_rest()
    devices.send("close")
    assert window.wait() == 0
    assert sum("jump" in json.loads(line) for line in record.read_text().splitlines()) == 12
