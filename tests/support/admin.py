"""A server that is managed with `ferryctl admin`."""
import json
import socket

from support.disks import RestartableServer
from support.process import TIMEOUT
from support.programs import error_output


class ManagedServer(RestartableServer):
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


def exit_message(player):
    """Waits for a player's program to exit with 1 by itself, and returns its stderr."""
    assert player.wait() == 1
    return player.stderr
