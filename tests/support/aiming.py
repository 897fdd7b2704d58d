"""What tests of the target levels share."""
import re

# Each speed and angle hits one target of over-the-wall.
OVER_THE_WALL = [(10.8, 60), (17.3, 75), (15.7, 60)]


def shown_aim(report):
    """Returns the speed, the angle and the yaw on the aiming arrow's label, or None."""
    for text in report.get("texts", []):
        if found := re.fullmatch(r"([\d.]+) m/s, (-?[\d.]+)°(?:, ([\d.]+)° (left|right))?", text):
            speed, angle, yaw, side = found.groups()
            return float(speed), float(angle), float(yaw or 0) * (-1 if side == "left" else 1)
    return None


def launched(window, number):
    """Waits for a shot to land, and returns it."""
    return window.until(shots_fired=number, busy=False, gliding=False)["shots"][-1]
