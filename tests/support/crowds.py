"""The largest casts that a crossing may have, and checks of how a crossing is drawn."""
import itertools
import math

from support.layout import holds, overlap

SURNAMES = "赵钱孙李周吴郑王冯陈褚卫蒋沈韩杨朱秦尤许"
# Forty roles, so no two figures can be grouped, with a seat for each and an island.
COUPLES = {
    "cast": [{"role": name + title} for name in SURNAMES for title in ("先生", "太太")],
    "rules": [{"victim": f"{name}太太", "unless": f"{name}先生",
               "threat": [f"{other}先生" for other in SURNAMES if other != name]}
              for name in SURNAMES],
    "boat": {"seats": 40}, "river": {"island": True}, "time_limit": None}
COUPLES_IN_A_SMALL_BOAT = {**COUPLES, "boat": {"seats": 4}, "river": {"island": False}}
# Forty figures in two groups.
TWO_CROWDS = {
    "cast": [{"role": "priest", "count": 20, "shape": "cube", "colour": "#f1ead8",
              "features": ["hat", "collar", "cross"]},
             {"role": "devil", "count": 20, "shape": "sphere", "colour": "#c8452f",
              "features": ["horns", "tail", "fangs", "scowl"]}],
    "boat": {"seats": 4}, "time_limit": None}
# Forty figures in ten groups, with long names, weights and paces.
TRAVELLERS = {
    "cast": [{"role": f"traveller from a long way off {number}", "count": 4,
              "weight": 10 * number, "pace": number} for number in range(1, 11)],
    "rules": [], "boat": {"seats": 12, "max_weight": 500}, "time_limit": None}


def places_of(report):
    return [report["targets"][f"figure {figure}"] for figure in range(len(report["figures"]))]


def least_spacing(report):
    """The least distance between two figures or groups on the screen."""
    places = {tuple(place) for place in places_of(report)}
    return min(math.dist(*pair) for pair in itertools.combinations(places, 2))


def label_errors(report):
    labels, cards = report.get("labels", []), report["cards"] + report["controls"]
    return [*(f"labels overlap: {a} {b}" for a, b in itertools.combinations(labels, 2)
              if overlap(a, b)),
            *(f"label under a card: {label} {card}" for label in labels for card in cards
              if overlap(label, card))]


def hidden_figures(report):
    """The figures and groups that are partly outside the window or under a card."""
    return [area for area in report["figure_areas"] if not holds(report["safe"], area)
            or any(overlap(area, card) for card in report["cards"] + report["controls"])]
