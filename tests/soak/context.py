"""The state of one run of a scenario, which has its own room, names and keys."""
import json
import random
import shutil

from support.programs import Ferry
from support.steering import SteeringClient


class ScenarioContext:
    def __init__(self, server, data, folder, seed):
        folder.mkdir()
        self.server, self.data, self.room = server, data, folder.name
        self.ferry = Ferry(folder)
        self.random = random.Random(f"{seed} {self.room}")
        self.links = []
        self.events = []

    def record_event(self, *what):
        """Records events. Call this only after the server has shown that they happened."""
        self.events.extend(what)

    def player(self, name, *flags):
        player = self.ferry.player(self.server, name, "--room", self.room, *flags)
        self.record_event("a real client watched" if player.room["part"] == "spectator"
                          else "a real client joined")
        return player

    def steering_client(self, name, **identity):
        # At 127.0.0.1 it could get the port of a real client that has ended, and with it the
        # server's disconnect command for that client.
        self.links.append(SteeringClient(self.server, source="127.0.0.2", **identity))
        return self.links[-1].secure().login(name)

    def admin(self, *words):
        result = self.ferry.run("ferryctl", "admin", "--data", self.data, "--json", *words)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    def end(self):
        for link in self.links:
            link.drop()
            SteeringClient.opened.remove(link)
        self.ferry.finish()
        shutil.rmtree(self.ferry.folder)
