"""The window's ways into a class, for a teacher and for a pupil."""
from support.classes import Teacher, add
from support.layout import offers

SMALL = {"size": "800x600"}


def test_teaching_takes_three_clicks_and_hosting_again_opens_the_class(open_window):
    window = open_window(**SMALL)
    for target in "teach", "start teaching", "create class":
        window.click(target)
    window.until(offers("tab join"), screen="teacher")
    window.shows("My class")
