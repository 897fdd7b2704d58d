"""The layout of the puzzle maker's pages."""
import json

import pytest

from support.layout import LANGUAGES, SIZES, says
from support.maker import CABBAGE, FARMER, GOAT, WOLF, add_eating_rule, open_maker, start_from


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_makers_pages(tour, language):
    visit = tour(language, sizes=("390x844", *SIZES[:2], SIZES[3]))
    window = visit.window
    visit.look("start with the maker", "make")
    open_maker(window)
    window.click("add figures")
    for label in "wolf", "goat", "cabbage":
        window.click(f"ready {label}")
    visit.look("ready figures", "ready wolf")
    visit.go(("done", "role 4"), ("role 2", "label"))
    window.point_at("feature fangs")
    visit.look("looks", "feature fangs")
    window.click("done")
    visit.go(("boat", "seats"))
    window.click("rules")
    for threat, victim in (WOLF, GOAT), (GOAT, CABBAGE), (WOLF, GOAT):
        add_eating_rule(window, threat, victim)
    visit.look("rules", "rule 3")
    visit.go(("rule 2", f"unless {FARMER}"), ("form sum", "at_most"))
    window.click("done")
    visit.go(("story", "title"), ("share", "save"))


def test_the_maker_with_the_longest_texts_and_the_wider_format(ferry, tour):
    profile = ferry.new_path("profile")
    profile.mkdir()
    wide = "W" * 64
    (profile / "draft.json").write_text(json.dumps({
        "format": 1, "kind": "crossing", "id": "long", "title": "A long title " * 12,
        "description": "A long story. " * 70, "boat": {"seats": 4, "max_weight": 10000000},
        "cast": [{"role": wide, "count": 1000, "badge": "WW"}, {"role": "河" * 21, "count": 900}],
        "rules": [{"sum": {wide: -1000000000}, "at_most": 1000000000}] * 9}))
    visit = tour("en", profile=profile, sizes=SIZES[:2] + SIZES[3:4])
    open_maker(visit.window)
    visit.look("long names", "role 2", lambda report: not says("Solving")(report))
    visit.go(("rules", "rule 1"), ("rule 1", "amount 1"))
    visit.window.click("done")
    visit.go(("story", "title"))
    for scene in "four-elopements", "last-light", "changing-banks":
        start_from(visit.window, scene)
        visit.look(scene, "role 2", says("Best"))
