"""Teachers and pupils who speak the wire protocol, as protocol/CLASSES.md describes it."""
import itertools
import threading

from support.programs import SOLUTION
from support.wire_client import Client, decode, frame, new_key

CLASSIC = "priests-and-devils"
VISITOR, WAITING, PUPIL, TEACHER = range(4)
CLASS_CODE, PUPIL_CODE, TEACHER_CODE = range(3)
OFF, ON = 1, 2
# Loads of priests and devils in the classic.
BEST = [(move["load"]["priest"], move["load"]["devil"]) for move in SOLUTION]
DETOUR = [(0, 1), (0, 1)] + BEST
LOSS = [(2, 0)]


class Attendee(Client):
    """A connection that makes class requests. Without a code it is in no class."""

    def __init__(self, server, code="", password="", follows=False, **identity):
        super().__init__(server, **identity)
        self.tokens = itertools.count(1)
        self.secure().send(frame("login", run=self.run, name="Unseen", code=code, shared=True,
                                 password=password, follows=follows))

    def wait_until(self, find, what):
        """The others in the class are served meanwhile, or a slow test would lose them."""
        def serve_and_find():
            if threading.current_thread() is threading.main_thread():
                for other in self.opened:
                    if isinstance(other, Attendee) and other is not self and not other.ended:
                        other.service(wait_ms=0)
            return find()
        return super().wait_until(serve_and_find, what)

    def enter(self):
        self.next("class_status")
        return self

    @property
    def status(self):
        return self.seen("class_status")[-1]

    def await_status(self, **fields):
        self.wait_until(lambda: all(self.status[key] == value for key, value in fields.items()),
                        f"the status {fields}")
        return self.status

    def answer_to(self, token):
        return self.wait_until(lambda: next(
            (message for message in reversed(self.all)
             if message["is"] in ("class_reply", "declined") and message["token"] == token), None),
            f"the answer to request {token}")

    def send_request(self, action, /, after=0, **fields):
        token = next(self.tokens)
        self.send_large(frame("class_request", token=token, after=after,
                              action=frame(action, **fields)))
        return token

    def fetch(self, action, /, **fields):
        """Returns the bytes of all the pages of a reply."""
        data, after = b"", 0
        while True:
            reply = self.answer_to(self.send_request(action, after=after, **fields))
            assert reply["is"] == "class_reply", f"{action}: {reply}"
            data, after = data + reply["rows"], reply["next"]
            if not after:
                return data

    def request(self, action, /, **fields):
        return decode(self.fetch(action, **fields))

    def rows(self, kind, action, /, **fields):
        return [row for row in self.request(action, **fields) if row["is"] == kind]

    def refusal(self, action, /, **fields):
        """Returns the reason, which is empty if the request has succeeded."""
        return self.answer_to(self.send_request(action, **fields)).get("reason", "")

    def try_to_open(self, assignment, **fields):
        """Joins a game, and returns the reason for a refusal, which is empty for success."""
        start = len(self.all)
        self.send(frame("join", assignment=assignment, **fields))
        return self.wait_until(lambda: next(
            (message for message in self.all[start:] if message["is"] in ("ready", "not_joined")),
            None), "the answer to a join").get("reason", "")

    def open(self, assignment, **fields):
        assert self.try_to_open(assignment, **fields) == ""
        return self

    def do(self, action, /, **fields):
        assert self.ask(frame(action, **fields)) == "", self.seen("answer")[-1]
        return self

    def cross(self, loads):
        for load in loads:
            self.do("cross", load=bytes(load))
        return self

    def crossings(self):
        return self.settled_view()["crossings"]


class Teacher(Attendee):
    """Makes a class, and enters it."""

    def __init__(self, server, name="3B", **options):
        super().__init__(server, **options)
        self.next("welcome")
        listed, = self.request("create_class", name=name)
        self.code, self.class_code = listed["your_code"], listed["class_code"]
        self.send(frame("enter_class", code=self.code))
        self.enter()


class OccasionalTeacher:
    """Makes a class, and connects again for each request. A connection would time out while a test
    waits for a slow window."""

    def __init__(self, server, name="3B"):
        self.server, self.key = server, new_key()
        first = Teacher(server, name, key=self.key)
        self.code, self.class_code = first.code, first.class_code

    def connect(self):
        return attend(self.server, self.code, key=self.key)

    def request(self, action, /, **fields):
        return self.connect().request(action, **fields)

    def rows(self, kind):
        return self.connect().rows(kind, "ask_class")


def attend(server, code, **options):
    return Attendee(server, code, **options).enter()


def ask_to_join(server, teacher, name, **options):
    visitor = attend(server, teacher.class_code, **options)
    visitor.request("enrol", name=name)
    return visitor


def refusal_of_code(server, code, **options):
    return Attendee(server, code, **options).await_end()


def add(teacher, *names):
    return teacher.request("add_pupils", names="\n".join(names))


def lesson(*scenes):
    """A scene is an id, or the path of a file."""
    return b"".join(frame("lesson_scene", id=scene) if isinstance(scene, str)
                    else frame("lesson_scene", file=scene.read_bytes()) for scene in scenes)


def assign(teacher, *scenes, **fields):
    return teacher.request("assign", scenes=lesson(*scenes), **fields)


def mark_of(teacher, pupil, assignment=1):
    return next((mark for mark in teacher.request("ask_marks")
                 if (mark["pupil"], mark["assignment"]) == (pupil["id"], assignment)), None)
