"""Finds faults in the layout of a report, and takes a window or a page through every size."""
import itertools
import os
import pathlib
import re

SIZES = ("360x640", "640x360", "768x1024", "1280x720", "1920x1080")
LANGUAGES = ("en", "zh_cn")
# The box of a line of text includes some space above and below its letters.
LEADING = 3


def overlap(a, b, down=1):
    return min(a[2], b[2]) - max(a[0], b[0]) > 1 and min(a[3], b[3]) - max(a[1], b[1]) > down


def holds(outer, inner, down=1):
    return all(outer[i] <= inner[i] + slack and inner[i + 2] <= outer[i + 2] + slack
               for i, slack in ((0, 1), (1, down)))


def errors_of(report):
    cards, controls, texts = report["cards"], report["controls"], report["text_areas"]
    leading = LEADING * report.get("scale", 1)
    return [*(f"{fault}: {name}" for fault in ("shortened", "faint", "small")
              for name in report[fault]),
            *(f"outside: {box}" for box in cards + controls + texts
              if not holds(report["safe"], box)),
            *(f"overlap: {a} {b}" for boxes in (cards, controls)
              for a, b in itertools.combinations(boxes, 2) if overlap(a, b)),
            *(f"overlap: {a} {b}" for a, b in itertools.combinations(texts, 2)
              if overlap(a, b, leading)),
            *(f"astride: {control} {card}" for control in controls for card in cards
              if overlap(card, control) and not holds(card, control)),
            *(f"astride: {text} {box}" for text in texts for box in cards + controls
              if overlap(box, text, leading) and not holds(box, text, leading))]


def offers(target):
    """Whether a report has the target, even if it must be scrolled to."""
    return lambda report: target in {**report["targets"], **report["scrolled_away"]}


def says(text):
    """Whether one of a report's texts contains that."""
    return lambda report: any(text in line for line in report["texts"])


class Tour:
    """Visits the pages of a window or a browser, and checks each at every size. With
    FERRY_SCREENSHOTS set to a folder, it also saves a picture of each there."""

    def __init__(self, window, language, sizes=SIZES):
        self.window, self.language, self.sizes = window, language, list(sizes)
        self.faults = {}

    def look(self, name, target=None, wanted=lambda report: True, **fields):
        """Checks the page that has the target, and whose report has the fields."""
        def is_there(report):
            return (not target or offers(target)(report)) and wanted(report)
        self.window.until(is_there, **fields)
        # Each look begins at the size at which the last one ended, so clicks land at both ends.
        self.sizes.reverse()
        for size in self.sizes:
            self.window.resize(size)
            report = self.window.until(is_there, size=[int(side) for side in size.split("x")],
                                       **fields)
            if found := errors_of(report):
                self.faults[f"{name} at {size}"] = found
            self._save_picture(name, size)

    def go(self, *steps):
        """Each step is something to click, and a target on the page to which it leads."""
        for pressed, target in steps:
            self.window.click(pressed)
            self.look(f"{pressed} to {target}", target)

    def _save_picture(self, name, size):
        if folder := os.environ.get("FERRY_SCREENSHOTS"):
            # A game that is playing out its moves may never come to rest.
            self.window.until(lambda report: report.get("busy") or not report.get("gliding"))
            pathlib.Path(folder).mkdir(parents=True, exist_ok=True)
            stem = re.sub(r"\W+", "-", name)
            self.window.screenshot(pathlib.Path(folder, f"{stem}.{self.language}.{size}.png"))
