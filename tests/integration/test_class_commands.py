"""`ferryctl class`: a teacher in the terminal."""
import calendar
import csv
import io
import json

from support.class_commands import Desk
from support.classes import BEST, CLASSIC, DETOUR, LOSS, attend, refusal_of_code
from support.programs import error_output

GOAT = "wolf-goat-cabbage"


def names(pupils):
    return [pupil["name"] for pupil in pupils]


def ask_to_join(desk, name):
    visitor = attend(desk.server, desk.code)
    visitor.request("enrol", name=name)
    return visitor


def test_homework_from_a_new_class_to_its_marks(ferry):
    desk = Desk(ferry, ferry.server()).create()
    ann, ben, _ = desk("add", "Ann", "Ben", "=Cy()")
    ask_to_join(desk, "Dee")
    given = desk("assign", CLASSIC, ferry.scene(id="ours"), "easy", "--due", "2001-02-03")
    assert [(each["id"], each["due"]) for each in given] == [(n, "2001-02-03") for n in (1, 2, 3)]
    assert [each["scene"] for each in given[:2]] == [CLASSIC, "ours"]
    assert desk("due", "ours", "none")[0]["due"] is None
    assert desk("withdraw", "3")[0]["withdrawn"]
    attend(desk.server, ann["code"]).open(1).cross(DETOUR).open(2).cross(BEST)
    attend(desk.server, ben["code"]).open(1).cross(LOSS)

    rows = desk("marks")
    assert [(row["id"], row["name"], row["solved"]) for row in rows] == [
        (ann["id"], "Ann", 2), (ben["id"], "Ben", 0), (3, "=Cy()", 0)]
    keys = "scene", "solved", "cost", "best_cost", "attempts", "assisted", "late"
    assert [[tuple(work[key] for key in keys) for work in row["work"]] for row in rows[:2]] == [
        [(CLASSIC, True, 13, 11, 1, False, True), ("ours", True, 11, 11, 1, False, False)],
        [(CLASSIC, False, None, 11, 1, False, False), ("ours", False, None, 11, 0, False, False)]]
    assert rows[0]["work"][0]["seconds"] > 10 and rows[2]["work"][0]["seconds"] == 0
    table = list(csv.reader(io.StringIO(desk.text("marks", "--csv"))))
    assert [row[1:3] for row in table] == [["name", "solved"], ["Ann", "2"], ["Ben", "0"],
                                           ["'=Cy()", "0"]]
    assert "solved in 13 crossings (best 11), 1 attempt" in desk.text("marks")

    debrief = desk("debrief", "1")
    assert (debrief["begun"], debrief["faultless"]) == (2, 0)
    assert sorted((names(each["pupils"]), each["move"], each["played"]["load"], each["extra_cost"])
                  for each in debrief["mistakes"]) == [(["Ann"], 1, {"devil": 1}, 2),
                                                       (["Ben"], 1, {"priest": 2}, None)]
    replay = ferry.new_path("replay")
    desk("replay", "ann", CLASSIC, "--out", replay)
    assert json.loads(ferry.run("ferryctl", "replay", "verify", replay, "--json").stdout)[
        "cost"] == 13
    assert "--yes" in desk.error("remove", "=Cy()", "Ben") and "--yes" in desk.error("delete")
    assert names(desk("remove", "=Cy()", "Ben", "--yes")) == ["=Cy()", "Ben"]
    assert names(desk("marks")) == ["Ann"]
    assert desk("delete", "--yes") == {"deleted": "3B"} and desk("list") == []


def test_a_due_date_ends_with_that_day_where_it_was_given(ferry):
    desk = Desk(ferry, ferry.server()).create()
    london, havana = "GMT0BST,M3.5.0/1,M10.5.0", "CST5CDT,M3.2.0/0,M11.1.0/1"
    # The clocks change on the first two of these days, and just as the third ends.
    for zone, day, end in ((london, "2027-03-28", (2027, 3, 28, 23)),
                           (london, "2027-10-31", (2027, 11, 1, 0)),
                           (havana, "2027-03-13", (2027, 3, 14, 5)),
                           ("NZDT-13", "2027-01-15", (2027, 1, 15, 11))):
        given, = desk("assign", GOAT, "--due", day, env={"TZ": zone})
        assert (given["due"], given["due_at"]) == (day, calendar.timegm((*end, 0, 0)) - 1), zone
    assert "'#1' for lesson 1 or '#2' for lesson 2" in desk.error("withdraw", GOAT)


def test_the_roster(ferry):
    desk = Desk(ferry, ferry.server()).create()
    column = "Ann\r\n\r\nZoë\tLi\r\n2\r\n".encode("utf-16")
    ann, zoe, _, _ = added = desk("add", "-", "ann", stdin=column)
    assert names(added) == ["Ann", "Zoë Li", "2", "ann (2)"]
    assert "Save them as UTF-8" in desk.error("add", "-", stdin="Zoë".encode("cp1252"))
    assert "has a line break" in desk.error("add", "Eve\nFay", code=2)
    assert "Name number 2" in desk.error("add", "Eve", "x" * 200)

    again, _, _, rude = (ask_to_join(desk, name) for name in ("Ann", "Ben", "Ben", "Rude"))
    assert "'#6' for Ben (waiting) or '#7'" in desk.error("approve", "Ben")
    assert "'#1' for Ann or '#5' for Ann (waiting)" in desk.error("remove", "Ann")
    assert "'#2' for Zoë Li or '#3' for 2" in desk.error("rename", "2", "Two")
    assert desk("approve", "Ann", "--as", "Ann") == [ann]
    again.await_status(you=ann["id"])
    assert names(desk("approve", "#7")) == ["Ben"]
    assert desk.text("remove", "Rude") == "Removed Rude.\n" and rude.await_end() == ["signed_out"]
    assert names(desk("approve", "--all")) == ["Ben (2)"]
    ask_to_join(desk, "Late")
    assert names(desk("remove", "--waiting")) == ["Late"]

    assert desk("rename", zoe["nickname"], "Zoë")["id"] == zoe["id"]
    code = desk("recode", "ANN")["code"]
    assert again.await_end() == ["signed_out"]
    assert refusal_of_code(desk.server, ann["code"]) == ["wrong_code"]
    assert desk.text("pupils").splitlines()[1].split()[:3] == ["1", "Ann", code]
    assert names(desk("pupils")) == ["Ann", "Zoë", "2", "ann (2)", "Ben (2)", "Ben"]
    page = ferry.new_path("cards")
    assert desk("cards", "--out", page)["cards"] == 6
    assert code in page.read_text() and page.stat().st_mode & 0o077 == 0
    assert desk("recode", "--class")["code"] != desk.code


def test_a_teachers_code_opens_one_class_without_the_password(ferry):
    server = ferry.server("--password", "sesame")
    first, second = (Desk(ferry, server).create("--password", "sesame") for _ in range(2))
    other = Desk(ferry, server, name="３b")
    ann, = other("add", "Ann", "--teacher-code", first.teacher_code.lower())
    assert "--password" in other.error("pupils")
    ferry.env["FERRY_PASSWORD"] = "sesame"
    assert other("pupils") == [ann]
    assert "a pupil's code" in other.error("pupils", "--teacher-code", ann["code"])
    assert "(not_in_class)" in Desk(ferry, server).error("marks")

    assert other("pupils", env={"FERRY_TEACHER_CODE": second.teacher_code}) == []
    said = other.error("delete")
    assert "(ambiguous)" in said and first.code in said and second.code in said
    other.name = second.code
    assert other("rename", "--class", "4C")["name"] == "4C"
    other.name = "4C"
    assert 'belongs to the class "3B"' in other.error("add", "Ben", "--teacher-code",
                                                      first.teacher_code)
    other("create", "5D", "--teacher-code", first.teacher_code)
    assert sorted(names(other("list"))) == ["3B", "4C", "5D"]
    assert other("recode", "--teachers")["teacher_code"] != second.teacher_code
    assert second("list") == [] and first("pupils") == [ann]

    # The class's link names only the server, and a teacher's gives the code too.
    link, new = f"http://{server.address}/c/", ("--profile", ferry.new_path("profile"))
    assert "(not_in_class)" in error_output(
        ferry.run("ferryctl", "class", "pupils", link + first.code, "3B", *new))
    assert "Ann" in ferry.run("ferryctl", "class", "pupils", link + first.teacher_code, "3B",
                              *new).stdout


def test_a_live_lesson(ferry):
    desk = Desk(ferry, ferry.server()).create()
    ann, ben = (attend(desk.server, pupil["code"]) for pupil in desk("add", "Ann", "Ben"))
    assert [(each["stage"], each["seconds"]) for each in
            desk("assign", CLASSIC, GOAT, "--live", "30")] == [("planned", 1800)] * 2
    status = desk("set", "--hints", "on", "--undo", "off")
    assert [status[key] for key in ("chat", "hints", "undo", "real_names", "joining")] == [
        False, True, False, False, True]
    assert desk("start")["round"] == 1
    ann.open(1).cross(BEST)
    ben.open(1).cross(BEST[:2]).request("raise_hand", on=True)
    assert [(row["name"], row["hand"], row["distance"], row["solved"]) for row in desk("live")] == [
        ("Ben", True, 9, False), ("Ann", False, 0, True)]
    desk("hint", "Ben", "Who rows back?")
    assert ben.next("notice")["message"] == "Who rows back?"
    assert desk("pause")["paused"]
    assert desk("start", "1", "--time", "900s")["seconds_left"] == 900
    assert not desk("resume")["paused"]
    assert "(assignment 2), with" in desk.text("start")
    assert not desk("finish")["running"] and "No round is planned" in desk.error("start")
    assert [(row["place"], row["name"], row["points"]) for row in desk("totals")] == [
        (1, "Ann", 100), (2, "Ben", 0)]
