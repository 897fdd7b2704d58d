"""Choosing a scene, and going on to the next."""
from support.programs import ROOT, SOLUTION
from support.window import listed_scenes, offered_scenes

SMALL = {"size": "800x600"}
ROWS = [line.split() for line in (ROOT / "scenes/order.txt").read_text().splitlines()
        if not line.startswith("#")]


def in_order(report):
    """Returns every tile's scene, while the gallery is at its top."""
    return [name.removeprefix("scene ") for name in [*report["targets"], *report["scrolled_away"]]
            if name.startswith("scene ")]


def test_the_gallery_has_every_scene_in_its_group_with_a_picture(ferry, open_window):
    window, listed = open_window(draws=True), listed_scenes(ferry)
    window.click("scenes")
    first = window.until(offered_scenes)
    levels = {row[0]: ["easy", "medium", "hard"].index(row[1]) for row in ROWS if row[1:]}

    def group(kind):
        return sorted((scene["id"] for scene in listed
                       if scene.get("kind") == kind and scene["id"] in levels),
                      key=lambda scene: (scene != "wolf-goat-cabbage", levels[scene]))
    assert in_order(first) == [*group("crossing"), "daily", "easy", "medium", "hard",
                               *group("arena"), *group("range"),
                               *(row[0] for row in ROWS if not row[1:])]
    assert sorted(in_order(first)) == sorted(scene["id"] for scene in listed)
    assert first["texts"].count("River crossings") == 2 and "Easy" in first["texts"]

    pages = []
    while not pages or "transforms" not in offered_scenes(pages[-1]):
        before = offered_scenes(pages[-1]) if pages else []
        window.press("Page_Down" if pages else "Home")
        pages.append(window.until(
            lambda report: offered_scenes(report) != before
            and report.get("focus") in report["targets"]
            and len(report["pictures"]) >= len(offered_scenes(report))))
    assert {scene for page in pages for scene in offered_scenes(page)} == set(in_order(first))
    assert {"Hard", "Free play", "2 players"} <= {text for page in pages for text in page["texts"]}
    assert [page["shortened"] for page in pages] == [[]] * len(pages)

    x, y = pages[-1]["targets"]["scene solar-system"]
    window.display.colour_when(x - 80, y - 55, lambda colour: max(colour) < 40)
    window.click("kind arena")
    assert "scene soft-landing" in window.until(focus="scene soft-landing")["targets"]
    window.press("Return")
    window.until(screen="game", scene="soft-landing")


def test_a_phone_can_jump_to_the_target_levels(open_window):
    window = open_window(size="360x640")
    window.click("scenes")
    assert "scene over-the-wall" in window.until(offered_scenes)["scrolled_away"]
    window.click("kind range")
    window.until(lambda report: "over-the-wall" in offered_scenes(report))


def test_every_shipped_puzzle_has_a_difficulty(ferry):
    solved = {path.stem for path in (ROOT / "tests/solutions").iterdir()}
    solved |= {scene["id"] for scene in listed_scenes(ferry) if scene.get("kind") == "crossing"}
    assert {row[0] for row in ROWS if row[1:] in (["easy"], ["medium"], ["hard"])} == solved


def test_the_keys_choose_from_the_present_scene(open_window):
    window = open_window("--scene", "priests-and-devils", **SMALL)

    def choose(scene, *keys):
        present = window.until(screen="game", dialog=False)["scene"]
        window.press("l")
        assert f"scene {present}" in window.until(focus=f"scene {present}")["targets"]
        window.press(*keys, "Return")
        window.until(scene=scene)
    choose("heavy-family", "Right")
    choose("transforms", "End")
    choose("bridge-and-torch", "Home", "Down")
    choose("soldiers-and-boys", "Down", "Up", "Up", "s")


def test_a_win_offers_the_owner_the_next_scene(ferry, open_window):
    server = ferry.server()
    owner = open_window(server.address, "--room", "main", "--practice", **SMALL)
    owner.until(screen="game")
    guest = open_window(server.address, "--room", "main", "--name", "Cy", **SMALL)
    bob = ferry.player(server, "Bob")
    for move in SOLUTION:
        bob.do(move)
    assert "next" not in guest.until(status="won")["targets"]
    owner.until(lambda report: "next" in report["targets"])
    owner.press("n")
    guest.until(scene="wolf-goat-cabbage", status="playing")
