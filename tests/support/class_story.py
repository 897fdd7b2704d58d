"""Two weeks of a class of thirty, with all that goes wrong in a real one.

The teacher and 28 pupils use ferryctl. Ann and Dana use browsers. A `host` has the server's `name`,
`port` and `address`, its `clocks`, and the methods `crash` and `move`.
"""
import calendar
import concurrent.futures
import csv
import io
import json
import time

from support.browser import link_to
from support.class_commands import Desk
from support.classic import play_classic
from support.layout import offers, says
from support.programs import SOLUTION, cross

CLASSIC, WOLF = "priests-and-devils", "wolf-goat-cabbage"
FIRST_MONDAY = calendar.timegm((2031, 3, 3, 9, 0, 0))
UTC = {"TZ": "UTC"}
RESTART = {"do": "restart"}
LOSS = [cross("far", priests=2)]
DETOUR = [cross("far", devils=1), cross("near", devils=1)] + SOLUTION
LISTED = [f"Pupil {number}" for number in range(24)] + ["=1+1", "Dana"]
FIELDS = ("solved", "cost", "attempts", "assisted", "late")

# Ways to play the classic in a round, each with the mark and the points that it earns.
WAYS = [(SOLUTION, (True, 11, 1, False, False), 100),
        (DETOUR, (True, 13, 1, False, False), 84),
        (LOSS + [RESTART] + SOLUTION, (True, 11, 2, False, False), 100),
        (LOSS + [{"do": "undo"}] + SOLUTION, (True, 11, 1, True, False), 50),
        (LOSS, (False, None, 1, False, False), 0)]
NOT_BEGUN = (False, None, 0, False, False)


def each(work, items):
    with concurrent.futures.ThreadPoolExecutor(8) as pool:
        return list(pool.map(work, items))


class Story:
    def __init__(self, ferry, host, new_page):
        self.ferry, self.host, self.new_page = ferry, host, new_page
        self.desk = Desk(ferry, host)
        solved = json.loads(ferry.run("ferryctl", "solve", WOLF, "--json").stdout)
        self.wolf = [{"do": "cross", **move} for move in solved["moves"]]
        self.marks, self.points = {}, {}

    def tell(self):
        self.wake_on_day(0)
        self.enrol()
        self.teach_first_round()
        self.teach_second_round()
        self.set_homework()
        self.wake_on_day(3)
        self.do_first_weeks_homework()
        self.host.move()
        self.wake_on_day(9)
        self.do_second_weeks_homework()
        self.wake_on_day(13)
        self.host.crash()
        self.check_the_marks()

    def wake_on_day(self, day):
        clocks = self.host.clocks
        clocks.step(wall=int(FIRST_MONDAY + day * 86400 - time.time() - clocks.wall))

    def visit(self, path):
        return self.new_page().go(link_to(self.host, path, self.host.name) + "&quality=low")

    def ask_to_join(self, name):
        pupil = self.desk.start_pupil(self.desk.code, "--name", name, "--stay")
        pupil.event("waiting")
        return pupil

    def enrol(self):
        self.desk.create()
        listed = self.desk("add", "-", stdin="\r\n".join(LISTED))
        self.ann = self.visit(f"/c/{self.desk.code}")
        self.ann.fill("pupil name", "Ann\n")
        self.ann.until(says("Hello, Ann."))
        namesake, rude = self.ask_to_join("Ann"), self.ask_to_join("Mr Smelly")
        self.desk("remove", "Mr Smelly")
        assert rude.wait() == 1 and "signed_out" in rude.stderr
        rude = self.ask_to_join("Rudi the King")
        self.desk("approve", "--all")
        self.desk("rename", "Rudi the King", "Rudi")
        self.terminals = {"Ann (2)": namesake, "Rudi": rude}
        for pupil in listed[:-1]:
            self.terminals[pupil["name"]] = self.desk.start_pupil(pupil["code"], "--stay")
        for pupil in self.terminals.values():
            pupil.event("idle")
        self.desk("assign", CLASSIC, WOLF, "--live", "60")

    def start_round(self, number):
        self.desk("start")
        for pupil in self.terminals.values():
            pupil.event("assignment", id=number)

    def teach_first_round(self):
        self.start_round(1)
        ways = {name: WAYS[index % len(WAYS)] for index, name in enumerate(self.terminals)}
        for command in "say", "hint", "show":
            fields = {"text": "Boring!"} if command == "say" else {}
            assert self.terminals["Rudi"].refusal(command, **fields) == "not_allowed"
        each(lambda name: self.terminals[name].do(ways[name][0][0]), ways)
        play_classic(self.ann, 2)
        live = {row["name"]: row for row in self.desk("live")}
        assert (live["Ann"]["distance"], live["Dana"]["presence"]) == (9, "away")

        self.host.crash()
        self.terminals["Lee"] = late = self.ask_to_join("Lee")
        self.desk("approve", "Lee")
        late.event("assignment", id=1)
        ways["Lee"] = ([None, *SOLUTION], *WAYS[0][1:])
        each(lambda name: [self.terminals[name].do(move) for move in ways[name][0][1:]], ways)
        self.pause_briefly()
        play_classic(self.ann, made=2)
        self.desk("finish")
        for name, (_, mark, points) in {**ways, "Ann": WAYS[0]}.items():
            self.marks[name], self.points[name] = [mark], points
        self.marks["Dana"], self.points["Dana"] = [NOT_BEGUN], 0

    def pause_briefly(self):
        self.desk("pause")
        self.ann.until(status="paused")
        assert self.terminals["Rudi"].refusal("restart") == "paused"
        self.desk("resume")
        self.ann.until(status="playing")

    def teach_second_round(self):
        self.start_round(2)
        self.terminals["Pupil 0"].do("raise_hand")
        assert self.desk("live")[0]["name"] == "Pupil 0"
        self.desk("hint", "Pupil 0")
        self.terminals["Pupil 0"].event("teacher_hint")
        each(lambda pupil: [pupil.do(move) for move in self.wolf], self.terminals.values())
        self.desk("finish")
        for name in self.marks:
            has_played, is_helped = name in self.terminals, name == "Pupil 0"
            self.marks[name].append((True, 7, 1, is_helped, False) if has_played else NOT_BEGUN)
            self.points[name] += has_played * (50 if is_helped else 100)
        assert each(lambda pupil: pupil.end_input(), self.terminals.values()) == [0] * 28

    def set_homework(self):
        self.desk("assign", CLASSIC, "--due", "2031-03-10", env=UTC)
        self.desk("assign", WOLF, "--due", "2031-03-14", env=UTC)
        # Rudi has passed his card around.
        shared = self.code_of("Rudi")
        self.desk("recode", "Rudi")
        assert "wrong_code" in self.ferry.play(self.host, "--code", shared).stderr
        self.codes = {pupil["name"]: pupil["code"] for pupil in self.desk("pupils")}

    def code_of(self, name):
        return next(pupil["code"] for pupil in self.desk("pupils") if pupil["name"] == name)

    def do_homework(self, names, number, moves):
        """Each time is on a new device, with nothing but the pupil's code."""
        each(lambda name: self.desk.play(self.codes[name], moves, "--scene", number), names)

    def do_first_weeks_homework(self):
        names = list(self.terminals)
        self.prompt, self.slow = names[:20], names[20:27]
        self.do_homework(self.prompt, 3, SOLUTION)
        self.do_homework(self.slow, 3, SOLUTION[:5])
        dana = self.visit(f"/c/{self.codes['Dana']}")
        dana.click("play next")
        play_classic(dana, 8)

    def do_second_weeks_homework(self):
        self.do_homework(self.slow, 3, SOLUTION[5:])
        self.do_homework(self.prompt + self.slow, 4, self.wolf)
        dana = self.visit("/")
        dana.until(offers("join"), screen="start")
        dana.click("join")
        dana.fill("class code", self.codes["Dana"].lower() + "\n")
        dana.click("play next")
        play_classic(dana, made=8)
        for name, marks in self.marks.items():
            has_begun, is_late = name in (*self.prompt, *self.slow), name not in self.prompt
            has_solved = has_begun or name == "Dana"
            marks.append((True, 11, 1, False, is_late) if has_solved else NOT_BEGUN)
            marks.append((True, 7, 1, False, False) if has_begun else NOT_BEGUN)

    def check_the_marks(self):
        rows = self.desk("marks")
        assert len(rows) == 30
        assert {row["name"]: [tuple(work[field] for field in FIELDS) for work in row["work"]]
                for row in rows} == self.marks
        assert all([work["best_cost"] for work in row["work"]] == [11, 7, 11, 7] for row in rows)
        assert {row["name"]: row["points"] for row in self.desk("totals", 1)} == self.points
        table = csv.DictReader(io.StringIO(self.desk.text("marks", "--csv").lstrip("\ufeff")))
        assert {row["name"]: int(row["solved"]) for row in table} == {
            "'=1+1" if name == "=1+1" else name: sum(mark[0] for mark in marks)
            for name, marks in self.marks.items()}

        debrief = self.desk("debrief", 1)
        assert (debrief["begun"], debrief["faultless"]) == (29, 8)
        assert [(mistake["count"], mistake["extra_cost"]) for mistake in debrief["mistakes"]] == [
            (15, None), (6, 2)]
        replay = self.ferry.new_path("replay")
        self.desk("replay", "Dana", 3, "--out", replay)
        printed = self.ferry.run("ferryctl", "replay", "verify", replay, "--json").stdout
        verified = json.loads(printed)
        assert (verified["status"], verified["cost"]) == ("won", 11)
        assert self.ferry.rooms(self.host) == []
