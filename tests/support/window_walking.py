"""Helpers for first-person scenes, which read the camera and move the mouse."""
DEGREES_PER_COUNT = 0.2


def eye(report):
    return report["camera"]["eye"]


def body(report, name="player"):
    """Returns the position at which a body is drawn."""
    return next(found["position"] for found in report["bodies"] if found["name"] == name)


def until_walkers(window, count=1):
    """Waits until the cursor is locked and at least `count` players are shown."""
    return window.until(lambda report: sum("seat" in found for found in report.get("bodies", []))
                        >= count, locked=True)


def move_mouse(window, right, down):
    window.move_mouse(right, down)


def look(window, right=0, down=0):
    """Turns the view by the given degrees, and waits until the camera has got there."""
    camera = window.until(locked=True)["camera"]
    move_mouse(window, round(right / DEGREES_PER_COUNT), round(down / DEGREES_PER_COUNT))
    return until_facing(window, camera["yaw"] + right, camera["pitch"] + down)


def until_facing(window, yaw, pitch):
    return window.until(lambda report: abs((report["camera"]["yaw"] - yaw + 180) % 360 - 180) < 0.05
                        and abs(report["camera"]["pitch"] - pitch) < 0.05)


def free_cursor(window):
    window.press("Escape")
    return window.until(locked=False)


def click_scene(window):
    """Clicks low in the middle of the window, where there is no panel."""
    window.click((560, 400))
    return window.until(locked=True)


def reports_since(window, report):
    reports = list(window.out.all)
    return reports[next(i for i, old in enumerate(reports) if old is report):]


def some_ticks_later(window, ticks=15):
    tick = window.until()["tick"]
    return window.until(lambda report: report["tick"] >= tick + ticks)
