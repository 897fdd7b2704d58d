"""A profile that several programs share."""
import contextlib
import fcntl
import shutil

from dissononce.dh.x25519.private import PrivateKey
from dissononce.dh.x25519.x25519 import X25519DH

from support.wire_client import fingerprint, new_key


class Profile:
    def __init__(self, ferry):
        self.ferry, self.folder = ferry, ferry.new_path("shared")
        self.flags = ("--profile", self.folder)

    def player(self, host, name, room="main", *flags):
        return self.ferry.player(host, name, "--room", room, *self.flags, *flags)

    def play(self, host, name, room="main", *flags):
        return self.ferry.play(host, "--name", name, "--room", room, *self.flags, *flags)

    def key(self, number):
        """Returns a key pair, and first creates its file if there is none."""
        path = self.folder / f"keys/{number}.key"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"ferry-key 1\n{new_key().private.data.hex()}\n")
        secret = bytes.fromhex(path.read_text().split()[-1])
        return X25519DH().generate_keypair(PrivateKey(secret))

    def fingerprint(self, number):
        return fingerprint(self.key(number).public.data)

    def visits(self):
        return sorted((self.folder / "visits").iterdir())

    def forget_rooms(self):
        """Leaves the profile as a version that remembered no rooms would have."""
        shutil.rmtree(self.folder / "visits")

    @contextlib.contextmanager
    def locked_by_earlier_version(self, number):
        """Locks a whole key, as the programs of the first release do while they run."""
        self.key(number)
        with open(self.folder / f"keys/{number}.lock", "w") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield


def is_owner(player):
    room = player.who()
    return next(person["owner"] for person in room["people"] if person["name"] == room["you"])


def close(*players):
    assert [player.end_input() for player in players] == [0] * len(players)
