"""The check that the tours in test_layout_*.py rely on finds each kind of fault."""
from support.layout import errors_of


def test_the_check_finds_each_layout_error():
    report = {"safe": [0, 0, 800, 600], "shortened": ["x"], "faint": ["y"], "small": ["z"],
              "cards": [[0, 0, 50, 50], [40, 40, 900, 60]], "controls": [[45, 0, 60, 10]],
              "text_areas": [[0, 20, 70, 35, "wide"], [0, 100, 9, 120, "a"], [5, 110, 9, 130, "b"]]}
    assert [fault.split(":")[0] for fault in errors_of(report)] == [
        "shortened", "faint", "small", "outside", "overlap", "overlap", "astride", "astride"]
