"""A teacher who uses `ferryctl class`, and pupils who use `ferryctl play --code`."""
import json

from support.programs import Player, error_output


class Desk:
    """One profile's commands for one class, which `create` makes."""

    def __init__(self, ferry, server, name="3B"):
        self.ferry, self.server, self.name = ferry, server, name
        self.profile = ferry.new_path("teacher")

    def run(self, command, *arguments, **options):
        named = [] if command in ("create", "list") else [self.name]
        return self.ferry.run("ferryctl", "class", command, self.server.address, *named, *arguments,
                              "--profile", self.profile, **options)

    def text(self, command, *arguments, **options):
        result = self.run(command, *arguments, **options)
        assert (result.returncode, result.stderr) == (0, ""), result.stderr
        return result.stdout

    def __call__(self, command, *arguments, **options):
        return json.loads(self.text(command, *arguments, "--json", **options))

    def error(self, command, *arguments, code=1, **options):
        return error_output(self.run(command, *arguments, **options), code)

    def create(self, *flags):
        made = self("create", self.name, *flags)
        self.code, self.teacher_code = made["code"], made["teacher_code"]
        return self

    def start_pupil(self, code, *flags):
        return self.ferry.start("ferryctl", "play", self.server.address, "--json", "--code", code,
                                "--profile", self.ferry.new_path("pupil"), *flags, kind=Player)

    def play(self, code, commands, *flags):
        """Pipes the commands to `play --json`, and returns its events."""
        result = self.ferry.play(self.server, "--json", "--code", code, *flags,
                                 stdin="".join(json.dumps(each) + "\n" for each in commands))
        assert result.returncode == 0, result.stderr
        return [json.loads(line) for line in result.stdout.splitlines()]
