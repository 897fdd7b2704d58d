"""A server that is managed with `ferryctl admin`."""
import json
import socket

from support.disks import RestartableServer
from support.process import TIMEOUT
from support.programs import error_output
from support.wire_client import frame


class AdminCommands:
    """For a class that has `ferry` and the folder `data`."""

    def run(self, *words):
        return self.ferry.run("ferryctl", "admin", "--data", self.data, *words)

    def admin_text(self, *words):
        result = self.run(*words)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def admin(self, *words):
        return json.loads(self.admin_text(*words, "--json"))

    def refusal(self, *words):
        return error_output(self.run(*words))

    def person(self, name):
        [found] = (entry for entry in self.admin("players") if entry["name"] == name)
        return found

    def connect(self):
        """Connects to the admin socket, and returns the connection as a file."""
        with socket.socket(socket.AF_UNIX) as end:
            end.settimeout(TIMEOUT)
            end.connect(str(self.data / "admin.sock"))
            return end.makefile("rwb", buffering=0)


class ManagedServer(AdminCommands, RestartableServer):
    pass


def close_room(client, room):
    """Sends `close_room`, and returns the reason for a refusal, which is empty for success."""
    token = len(client.all) + 1000
    client.send(frame("close_room", token=token, room=room))
    return client.wait_until(lambda: next(
        (message for message in client.all if message.get("token") == token), None),
        "the answer").get("reason", "")


def exit_message(player):
    """Waits for a player's program to exit with 1 by itself, and returns its stderr."""
    assert player.wait() == 1
    return player.stderr
