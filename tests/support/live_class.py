"""A class that is at work while a test looks at the teacher's window."""
import threading

from support.classes import Attendee, Teacher


def kept_alive(client):
    """Returns the client, which a thread now serves until it is dropped."""
    lock, is_dropped = threading.RLock(), threading.Event()

    def locked(method):
        def call(*arguments, **options):
            with lock:
                return method(*arguments, **options)
        return call

    def serve():
        while not is_dropped.wait(0.2):
            with lock:
                if not is_dropped.is_set():
                    client.service(wait_ms=0)

    def drop(original=client.drop):
        is_dropped.set()
        original()
    client.service, client.send_packet, client.drop = map(
        locked, (client.service, client.send_packet, drop))
    threading.Thread(target=serve, daemon=True).start()
    return client


class LiveTeacher(Teacher):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        kept_alive(self)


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
