"""Choosing a scene, and going on to the next."""
from support.programs import ROOT, SOLUTION
from support.window import listed_scenes, offered_scenes

SMALL = {"size": "800x600"}


def test_the_gallery_has_every_scene_in_order_with_a_picture(ferry, open_window):
    window, listed = open_window(), listed_scenes(ferry)
    window.click("scenes")
    window.until(offered_scenes)
    pages = window.page_through_gallery(listed[-1]["id"])
    offered = dict.fromkeys(scene for page in pages for scene in offered_scenes(page))
    assert list(offered) == [scene["id"] for scene in listed]
    assert {"River crossings", "Orbits", "Three priests, three hungry devils and one small boat.",
            "Easy", "0 of 26 solved"} <= set(pages[0]["texts"])
    assert {"Hard", "Sandbox", "2 players"} <= set(pages[-1]["texts"])
    assert [page["shortened"] for page in pages] == [[]] * len(pages)

    left, top, _, _ = pages[-1]["pictures"][offered_scenes(pages[-1]).index("solar-system")]
    window.display.colour_when(left + 20, top + 12, lambda colour: max(colour) < 40)
    window.click("kind arena")
    window.until(focus="scene sphere")
    window.click("scene sphere")
    window.until(screen="game", scene="sphere")


def test_every_shipped_puzzle_has_a_difficulty(ferry):
    rows = [line.split() for line in (ROOT / "scenes/order.txt").read_text().splitlines()
            if not line.startswith("#")]
    solved = {path.stem for path in (ROOT / "tests/solutions").iterdir()}
    solved |= {scene["id"] for scene in listed_scenes(ferry) if scene.get("kind") == "crossing"}
    assert {row[0] for row in rows if row[1:] in (["easy"], ["medium"], ["hard"])} == solved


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
