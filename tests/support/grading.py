"""Runs `ferryctl grade` and `ferryctl solve`."""
import json


def run_grade(ferry, scene, content):
    return ferry.run("ferryctl", "grade", scene, "-", stdin=content)


def grade(ferry, scene, content):
    result = run_grade(ferry, scene, content)
    assert (result.returncode, result.stderr) == (0, ""), content
    return json.loads(result.stdout)


def solve(ferry, scene, *flags):
    result = ferry.run("ferryctl", "solve", scene, *flags)
    assert result.returncode == 0, result.stderr
    return result.stdout


def optimal(cost):
    return {"status": "won", "cost": cost, "best_cost": cost, "optimal": True, "fault": None,
            "astray": None}
