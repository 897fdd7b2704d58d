"""The ready lessons of the manual: their commands work, and their answers and figures are right."""
import json
import math
import re

import pytest

from support.class_commands import Desk
from support.programs import ROOT

GRAVITY = 9.8


class Lesson:
    """A class that has been given everything that the page's commands assign."""

    def __init__(self, ferry, name):
        self.ferry, self.page = ferry, (ROOT / f"docs/lessons/{name}.md").read_text()
        self.desk = Desk(ferry, ferry.server(tick_rate=1000)).create()
        live, homework = re.findall(r"^ferryctl class assign localhost 3B (.*)", self.page, re.M)
        self.rounds = self.desk("assign", *live.split())
        self.assignments = self.rounds + self.desk("assign", *homework.split())
        for each in self.rounds:
            assert f"| {each['seconds'] // 60} | Round {each['id']}: {each['title']} |" in self.page
            self.desk("start")
        steps = [int(row[0]) for row in self.table("Minutes | Step")]
        assert f"A lesson of {sum(steps)} minutes" in self.page

    def table(self, heading):
        block = self.page[self.page.index(f"| {heading}"):].split("\n\n")[0]
        return [[cell.strip(" `") for cell in line.split("|")[1:-1]]
                for line in block.splitlines()[2:]]

    def play(self, lines):
        """Returns what a new pupil hears."""
        pupil, = self.desk("add", "Ann")
        heard = self.ferry.play(self.desk.server, "--code", pupil["code"],
                                stdin="\n".join(lines)).stdout
        assert "Refused" not in heard
        return heard

    def solve(self, scene):
        return json.loads(self.ferry.run("ferryctl", "solve", scene, "--json").stdout)


def crossings(scene, loads):
    return [f"next {scene}", *(f"cross {load}" for load in loads.split("; "))]


@pytest.mark.parametrize("name", ["river-crossings", "state-space-search"])
def test_the_answers_and_mistakes_of_a_lesson_of_crossings(ferry, name):
    lesson = Lesson(ferry, name)
    answers = lesson.table("Scene | Best cost")
    lesson.play(line for scene, _, loads, *_ in answers for line in crossings(scene, loads))
    assert [(work["scene"], work["cost"], work["best_cost"])
            for work in lesson.desk("marks")[0]["work"]] == [
        (scene, int(cost.split()[0]), int(cost.split()[0])) for scene, cost, *_ in answers]
    for scene, _, _, *counts in answers:
        if counts:
            solved = lesson.solve(scene)
            assert [str(solved["optimal_solutions"]), str(solved["states"])] == counts
    for scene, loads, effect in lesson.table("Scene | Crossings"):
        lesson.play(crossings(scene, loads))
        assert any(effect in mistake["message"] and mistake["move"] == len(loads.split("; "))
                   for mistake in lesson.desk("debrief", scene)["mistakes"])


def test_the_rule_for_ten_soldiers(ferry):
    scene = json.loads((ROOT / "scenes/soldiers-and-boys.json").read_text())
    scene["cast"][0]["count"] = 10
    solved = json.loads(ferry.run("ferryctl", "solve", ferry.file(scene), "--json").stdout)
    assert f"Ten take {solved['cost']}," in (ROOT / "docs/lessons/river-crossings.md").read_text()


def speed_for(x, y, angle):
    slope = math.radians(angle)
    return math.sqrt(GRAVITY * x * x / (2 * math.cos(slope) ** 2 * (x * math.tan(slope) - y)))


def test_the_shots_of_the_lesson_on_projectiles(ferry):
    lesson = Lesson(ferry, "projectile-motion")
    shots, lines = lesson.table("Scene | Target"), []
    for scene, _, x, y, speed, angle, yaw in shots:
        assert f"{speed_for(float(x), float(y), float(angle)):.1f}" == speed
        lines += [f"next {scene}"] * (f"next {scene}" not in lines)
        lines.append(f"launch {speed} {angle} {yaw}")
    landing = re.search(r"garden lands at ([\d.]+ m)", lesson.page)[1]
    assert f"Shot 1 hit 1 target and landed {landing} ahead" in lesson.play(lines)
    wall, castle, _ = (work["cost"] for work in lesson.desk("marks")[0]["work"])
    assert f"Over the Wall in {wall} and Castle Siege in {castle}," in lesson.page

    misses = lesson.table("Aimed at")
    heard = lesson.play(["next over-the-wall", *(f"launch {row[1]} {row[2]}" for row in misses)])
    assert re.findall(r"Shot \d struck something \S+ m ahead, (\S+ m up)", heard) == [
        re.search(r"\S+ m up", row[3])[0] for row in misses]
    speeds = [speed_for(float(row[2]), float(row[3]), 75) for row in shots[:3]]
    assert "The speeds are {:.1f}, {:.1f} and {:.1f} m/s".format(*speeds) in lesson.page
