"""Choosing a scene, and going on to the next."""
from support.programs import SOLUTION
from support.window import listed_scenes, offered_scenes

SMALL = {"size": "800x600"}


def test_the_start_screen_offers_every_scene_in_order_under_headings(ferry, open_window):
    window = open_window()
    window.click("scenes")
    report = window.until(offered_scenes)
    assert offered_scenes(report) == [scene["id"] for scene in listed_scenes(ferry)]
    assert {"River crossings", "Aim and launch", "Orbits"} <= set(report["texts"])
    window.click("scene sphere")
    window.until(screen="game", scene="sphere")


def test_the_keys_choose_from_the_present_scene(ferry, open_window):
    scenes = listed_scenes(ferry)
    window = open_window("--scene", scenes[0]["id"], **SMALL)

    def choose(*keys):
        window.until(lambda report: "scenes" in report["targets"], screen="game")
        window.press("l")
        window.until(offered_scenes)
        window.press(*keys, "Return")
    choose("Right")
    window.until(scene=scenes[1]["id"])
    choose("End")
    window.until(scene=scenes[-1]["id"])
    choose("Home", "Down", "Up", "s")
    window.until(scene=next(scene["id"] for scene in scenes if scene["title"].startswith("S")))


def test_a_win_offers_the_owner_the_next_scene(ferry, open_window):
    server, scenes = ferry.server(), [scene["id"] for scene in listed_scenes(ferry)]
    owner = open_window(server.address, "--room", "main", "--practice", **SMALL)
    owner.until(screen="game")
    guest = open_window(server.address, "--room", "main", "--name", "Cy", **SMALL)
    bob = ferry.player(server, "Bob")
    for move in SOLUTION:
        bob.do(move)
    assert "next" not in guest.until(status="won")["targets"]
    owner.until(lambda report: "next" in report["targets"])
    owner.press("n")
    guest.until(scene=scenes[scenes.index("priests-and-devils") + 1], status="playing")
