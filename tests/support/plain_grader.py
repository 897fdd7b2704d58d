"""Grades the moves of a river crossing straight from its scene file. It is slow and plain, and
shares nothing with Ferry's own rules or solver."""
import heapq
import itertools

LANDINGS = ["near", "island", "far"]


def listed(names):
    return [names] if isinstance(names, str) else names


class Puzzle:
    """A state is the boat's landing, and a tuple of counts for each landing."""

    def __init__(self, scene):
        self.cast, self.boat, self.rules = scene["cast"], scene["boat"], scene.get("rules", [])
        self.river, self.max_cost = scene.get("river", {}), scene.get("max_cost", float("inf"))
        self.roles = [role["role"] for role in self.cast]
        self.judges_arrivals = self.river.get("judge", "both") == "both"
        self.start = (self.boat.get("start", "near"), tuple(
            tuple(role.get("count", 1) * (role.get("start", "near") == landing)
                  for role in self.cast) for landing in LANDINGS))
        self.starts_lost = self.judges_arrivals and any(
            self.is_unsafe(counts, landing) for landing, counts in zip(LANDINGS, self.start[1]))
        self.cost_left = {} if self.starts_lost else self.search()
        best = self.cost_left.get(self.start)
        self.best_cost = best if best is not None and best <= self.max_cost else None

    def is_unsafe(self, counts, place):
        here = dict(zip(self.roles, counts))
        return any(self.breaks(rule, here) for rule in self.rules if place in listed(rule.get(
            "where", LANDINGS + ["boat"] * rule.get("in_boat", True))))

    def breaks(self, rule, here):
        def count(key, default=()):
            return sum(here[role] for role in listed(rule.get(key, default)))
        if count("unless"):
            return False
        if "sum" in rule:
            total = sum(amount * here[role] for role, amount in rule["sum"].items())
            return count("when", self.roles) and (total == rule.get("not") or not (
                rule.get("at_least", total) <= total <= rule.get("at_most", total)))
        return count("victim") and (count("threat") or count("outnumbered_by") > count("victim"))

    def is_goal(self, state):
        return self.boat.get("goal", "any") in ("any", state[0]) and all(
            not count or role.get("goal", "far") in ("any", landing)
            for landing, counts in zip(LANDINGS, state[1])
            for role, count in zip(self.cast, counts))

    def ways(self, landing):
        if not self.river.get("island"):
            return [bank for bank in ("near", "far") if bank != landing]
        return [other for other in LANDINGS if other != landing and (
            self.river.get("direct", True) or "island" in (landing, other))]

    def refusal(self, state, to, load):
        crew = [role for role, count in zip(self.cast, load) if count]
        weight = sum(role.get("weight", 1) * count for role, count in zip(self.cast, load))
        here = state[1][LANDINGS.index(state[0])]
        return next((reason for reason, applies in [
            ("bad_command", to == "island" and not self.river.get("island")),
            ("not_here", any(wanted > present for wanted, present in zip(load, here))),
            ("boat_full", sum(load) > self.boat["seats"]),
            ("too_heavy", weight > (self.boat.get("max_weight") or weight)),
            ("boat_empty", not crew),
            ("too_few", sum(load) < self.boat.get("min_crew", 1)),
            ("no_rower", not any(role.get("rows", True) for role in crew)),
            ("no_route", to not in self.ways(state[0]))] if applies), None)

    def sail(self, state, to, load):
        """Returns the next state, the trip's cost, and whether it breaks a rule."""
        def with_load(landing, sign):
            return tuple(count + sign * moved for count, moved in zip(at[landing], load))
        origin, at = state[0], dict(zip(LANDINGS, state[1]))
        passes = (self.river.get("island") and self.river.get("judge_passing")
                  and "island" not in (origin, to))
        at[origin], at[to] = with_load(origin, -1), with_load(to, 1)
        breaks = (self.is_unsafe(at[origin], origin) or self.is_unsafe(load, "boat")
                  or (passes and self.is_unsafe(with_load("island", 1), "island"))
                  or (self.judges_arrivals and self.is_unsafe(at[to], to)))
        cost = max(role.get("pace", 1) for role, count in zip(self.cast, load) if count)
        return (to, tuple(at.values())), cost, bool(breaks)

    def trips(self, state):
        """Lists every trip that the boat would make, those that lose included."""
        here = state[1][LANDINGS.index(state[0])]
        seats = self.boat["seats"]
        loads = [load for load in itertools.product(*(range(min(n, seats) + 1) for n in here))
                 if sum(load) <= seats]
        return [(to, load) for to in self.ways(state[0]) for load in loads
                if not self.refusal(state, to, load)]

    def search(self):
        """Returns the least cost to a goal from each state that has one."""
        arrivals, unvisited = {self.start: []}, [self.start]
        for state in unvisited:
            for trip in [] if self.is_goal(state) else self.trips(state):
                after, cost, breaks = self.sail(state, *trip)
                if not breaks:
                    unvisited += [after] * (after not in arrivals)
                    arrivals.setdefault(after, []).append((cost, state))
        known, queue = {}, sorted((0, state) for state in arrivals if self.is_goal(state))
        while queue:
            left, state = heapq.heappop(queue)
            if state not in known:
                known[state] = left
                for cost, before in arrivals[state]:
                    heapq.heappush(queue, (left + cost, before))
        return known

    def grade(self, moves):
        """Returns the verdict of `ferryctl grade`, without the fault's message."""
        state, cost, fault, astray = self.start, 0, None, None
        status = "lost" if self.starts_lost else "won" if self.is_goal(state) else "unfinished"
        for number, move in enumerate(moves, 1):
            if status in ("lost", "illegal"):
                break
            load = tuple(move["load"].get(role, 0) for role in self.roles)
            refusal = ("game_over" if status == "won"
                       else "bad_command" if set(move["load"]) - set(self.roles)
                       else self.refusal(state, move["to"], load))
            if refusal:
                status, fault = "illegal", {"move": number, "reason": refusal}
                break
            state, paid, breaks = self.sail(state, move["to"], load)
            cost += paid
            if breaks or cost > self.max_cost:
                status, fault = "lost", {"move": number}
            elif self.is_goal(state):
                status = "won"
            if self.best_cost is not None and not astray and (
                    fault or self.cost_left.get(state) != self.best_cost - cost):
                astray = number
        return {"status": status, "cost": cost, "best_cost": self.best_cost, "fault": fault,
                "optimal": status == "won" and cost == self.best_cost, "astray": astray}
