"""Rebuilds a crossing's file from the statement of `ferryctl describe`, and from nothing else.

A line that it does not know is an error, so nothing that a statement says goes unread.
"""
import re

LANDING = r"the (near|far|island)(?: bank)?"
BOUNDS = {"more than": "at_most", "less than": "at_least", "exactly": "not"}
# These hold in every puzzle, or repeat what another line says.
GENERAL = re.compile(
    r"$|[A-Z][a-z ]+:$|- (The puzzle is solved|A crossing is one trip|Figures move only with"
    r"|Anyone may be left|Each place is checked|As a crossing begins|Every landing is also"
    r"|Write the crossings|Name everyone)")


def split_list(text):
    """Splits "a, b and c", but not within quotes."""
    parts = re.findall(r'(?:"[^"]*"|(?!, | and | or ).)+|, | and | or ', text)[::2]
    return [] if parts == ["nobody"] else parts


class Reader:
    def __init__(self):
        self.cast = {}
        self.file = {"format": 1, "kind": "crossing", "id": "rebuilt", "boat": {}, "river": {},
                     "rules": []}
        self.head_count = self.is_timed = None

    def role(self, text):
        """Finds "the goat", "any priest" or "2 priests". It knows only regular plurals."""
        name = re.sub(r"^(\d+|any|each) ", "", text)
        for known in name, name + "s", re.sub('"$', 's"', name):
            if known in self.cast:
                return self.cast[known]
        raise KeyError(text)

    def names(self, text):
        return [self.role(part)["role"] for part in split_list(text)]

    def numbers(self, text):
        pairs = (part.split(" for ", 1) for part in split_list(text))
        return [(self.role(name), int(number)) for number, name in pairs]

    def read_start(self, landing, text):
        for part in split_list(text):
            count, name = re.fullmatch(r"(?:(\d+) )?(.*)", part).groups()
            assert name not in self.cast, f"two roles are called {name}"
            self.cast[name] = {"role": f"role-{len(self.cast)}", "count": int(count or 1),
                               "start": landing}

    def read_goal(self, landing, text):
        for part in split_list(text):
            self.role(part)["goal"] = landing or "any"

    def read_rowers(self, text):
        for role in self.cast.values():
            role["rows"] = role["role"] in self.names(text)

    def read_measures(self, key, text):
        for role, number in self.numbers(text):
            role[key] = number

    def read_weights(self, limit, text):
        self.file["boat"]["max_weight"] = int(limit)
        self.read_measures("weight", text)

    def read_sum(self, amounts, bounds, when):
        amounts = re.sub(r", and 0 for anyone else$|^0 for everyone$", "", amounts)
        rule = {"sum": {role["role"]: number for role, number in self.numbers(amounts)}
                or {"role-0": 0}}
        for words, number in re.findall(f"({'|'.join(BOUNDS)}) (-?\\d+)", bounds):
            rule[BOUNDS[words]] = int(number)
        is_broken_by_zero = (rule.get("at_most", 0) < 0 or rule.get("at_least", 0) > 0
                             or rule.get("not") == 0)
        assert when or not is_broken_by_zero, "an empty place would break the rule"
        return rule if when in (None, "anyone") else {**rule, "when": self.names(when)}

    def read_rule(self, places, text):
        text, guards = re.fullmatch(r"(.*?)(?:, unless (.*) is there too)?", text).groups()
        if match := re.fullmatch(r"Add up the figures there, counting (.*)\. It is broken if the "
                                 r"total is (.*?)(?: while (.*) is there)?", text):
            rule = self.read_sum(*match.groups())
        elif match := re.fullmatch(r"It is broken if (.*) is there with (.*)", text):
            rule = {"victim": self.names(match[1]), "threat": self.names(match[2])}
        else:
            match = re.fullmatch(r"It is broken if (.*?)(?: together)? outnumbers? (.*?)"
                                 r"(?: together)? while (.*) is there\. Equal numbers are allowed",
                                 text)
            assert self.names(match[2]) == self.names(match[3])
            rule = {"victim": self.names(match[2]), "outnumbered_by": self.names(match[1])}
        patterns = {"near": "near|each", "island": "island", "far": "far|each",
                    "boat": "boat|bridge"}
        rule["where"] = [place for place, words in patterns.items() if re.search(words, places)]
        self.file["rules"].append({**rule, "unless": self.names(guards)} if guards else rule)

    def patterns(self):
        boat, river = self.file["boat"], self.file["river"]
        return {
            r"Solve this puzzle .* The landings are (.*)":
                lambda landings: river.update(island="island" in landings),
            r"There \w+ (\d+) figures? in all.*": lambda n: setattr(self, "head_count", int(n)),
            f"On {LANDING}: (.*)": self.read_start,
            f"The \\w+ starts at {LANDING}": lambda landing: boat.update(start=landing),
            f"(?:To end on {LANDING}|Free to end on any landing): (.*)": self.read_goal,
            f"The \\w+ (?:must end at {LANDING}|may end at any landing)":
                lambda landing: boat.update(goal=landing or "any"),
            r"Minimise the (total time|number) of .*crossings":
                lambda what: setattr(self, "is_timed", what == "total time"),
            r"You may use at most (\d+) .*": lambda n: self.file.update(max_cost=int(n)),
            r"A crossing may go .* straight from one bank .*": lambda: river.update(direct=True),
            r"Every crossing must begin or end at the island.*": lambda: river.update(direct=False),
            r"A crossing takes at least (\d+) and at most (\d+) of the figures.*":
                lambda least, most: boat.update(min_crew=int(least), seats=int(most)),
            r"Everyone can .*": lambda: None,
            r"Every crossing needs .* Only these can: (.*)": self.read_rowers,
            r"Those who cross together may weigh at most (\d+)\. The weights are (.*)":
                self.read_weights,
            r"A crossing takes as long as the slowest .*? are (.*)":
                lambda text: self.read_measures("pace", text),
            r"Rule \d+ holds (.*?)\. (.*)": self.read_rule,
            r"A crossing .* is also checked as it passes the island.*":
                lambda: river.update(judge_passing=True),
            r"A landing is not checked at the start.*": lambda: river.update(judge="departure"),
            r"As a crossing ends, the landing .* is checked.*": lambda: river.update(judge="both"),
        }

    def read_line(self, line):
        for pattern, read in self.patterns().items():
            if match := re.fullmatch(f"(?:- )?{pattern}\\.", line):
                return read(*match.groups())
        assert GENERAL.match(line), line


def rebuild(statement):
    """Returns the file, and the name that the statement gives to each of its roles."""
    reader = Reader()
    for line in statement.splitlines():
        reader.read_line(line)
    cast = list(reader.cast.values())
    assert sum(role["count"] for role in cast) == reader.head_count
    assert any("pace" in role for role in cast) == reader.is_timed
    names = {role["role"]: name for name, role in reader.cast.items()}
    return {**reader.file, "cast": cast}, names
