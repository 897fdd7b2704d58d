"""A class that is at work while a test looks at the teacher's window."""
import threading

from support.classes import Attendee, Teacher


class KeptAlive:
    """Makes a link answer the server even while the test is waiting for something else."""

    def __init__(self, *arguments, **options):
        self.lock, self.is_dropped = threading.Lock(), threading.Event()
        super().__init__(*arguments, **options)
        threading.Thread(target=self._keep_alive, daemon=True).start()

    def _poll(self, wait_ms):
        with self.lock:
            super()._poll(wait_ms)

    def _keep_alive(self):
        while not self.is_dropped.wait(0.2):
            for _ in range(20):
                self._poll(0)

    def drop(self):
        self.is_dropped.set()
        super().drop()


class LivePupil(KeptAlive, Attendee):
    def __init__(self, server, pupil):
        super().__init__(server, pupil["code"])
        self.id, self.nickname = pupil["id"], pupil["nickname"]
        self.enter()

    def raise_hand(self):
        self.request("raise_hand", on=True)
        return self


class LiveTeacher(KeptAlive, Teacher):
    def link(self, server):
        return f"http://{server.address}/c/{self.code}"


def tiles(report):
    """Returns the ids of the pupils whose tiles are in view, in their order."""
    return [int(target.split()[1]) for target in report["targets"]
            if target.startswith("pupil ") and target.split()[1].isdigit()]
