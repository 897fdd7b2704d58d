"""Plays Bridge and Torch by its keys. The walkers are numbered from the quickest."""
BEST = [{0, 1}, {0}, {2, 3}, {1}, {0, 1}]
IN_19_MINUTES = [{0, 1}, {0}, {0, 2}, {0}, {0, 3}]
IN_50_MINUTES = [{3, 0}, {3}, {3, 1}, {3}, {3, 2}]


def send(window, wanted):
    """Sends exactly those figures across."""
    before = window.until(busy=False, status="playing", dialog=False)
    aboard = {figure for figure, place in enumerate(before["figures"]) if place == "aboard"}
    for figure in [*(aboard - wanted), *(wanted - aboard)]:
        window.press(str(figure + 1))
        window.until(lambda report: (report["figures"][figure] == "aboard") == (figure in wanted),
                     busy=False)
    window.press("g")
    window.until(crossings=before["crossings"] + 1)


def walk(window, trips):
    window.until(crossings=0, status="playing")
    for trip in trips:
        send(window, trip)
