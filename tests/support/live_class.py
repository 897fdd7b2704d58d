"""A class that is at work while a test looks at the teacher's window."""
from support.classes import Attendee
from support.keep_alive import kept_alive


class LivePupil(Attendee):
    def __init__(self, server, pupil):
        super().__init__(server, pupil["code"])
        self.id, self.nickname = pupil["id"], pupil["nickname"]
        kept_alive(self.enter())

    def raise_hand(self):
        self.request("raise_hand", on=True)
        return self


def link(server, teacher):
    return f"http://{server.address}/c/{teacher.code}"


def tiles(report):
    """Returns the ids of the pupils whose tiles are in view, in their order."""
    return [int(target.split()[1]) for target in report["targets"] if target.startswith("tile ")]
