"""Drives `ferryctl env`."""
import json

from support.process import Process


class Env(Process):
    """A running `ferryctl env`. `state` is the latest state that it printed."""

    def __init__(self, command, env=None):
        super().__init__(command, env, json.loads)
        self.state = self.out.next()

    def ask(self, verb, **fields):
        self.write(json.dumps({"do": verb, **fields}))
        return self.out.next()

    def do(self, verb, **fields):
        self.state = self.ask(verb, **fields)
        assert self.state["event"] == "state", self.state
        return self.state

    def answer(self, verb, **fields):
        return self.do(verb, **fields).pop("answer")

    def refusal(self, verb, **fields):
        """Returns the reason, after checking that nothing has changed."""
        before, refused = self.state, self.ask(verb, **fields)
        assert refused["event"] == "refused" and refused["message"], refused
        assert self.do("state") == before
        return refused["reason"]


def start_env(ferry, scene, *flags):
    return ferry.start("ferryctl", "env", scene, *flags, kind=Env)


def run_env(ferry, scene, commands):
    """Takes a list of commands, or bytes. Returns every line that was printed."""
    if not isinstance(commands, bytes):
        commands = "".join(json.dumps(command) + "\n" for command in commands)
    result = ferry.run("ferryctl", "env", scene, stdin=commands)
    assert (result.returncode, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]
