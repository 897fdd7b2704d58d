"""Runs `ferryctl env`, and exchanges lines of JSON with it."""
import contextlib
import json
import os
import subprocess
import uuid
import weakref
from typing import Any

Json = dict[str, Any]
Path = str | os.PathLike[str]

_SECONDS_TO_QUIT = 2
# Unlike json.loads, this spends no time on the encoding and on white space.
_decode = json.JSONDecoder().raw_decode


class FerryError(RuntimeError):
    """ferryctl could not be started, or has ended."""


class Refused(ValueError):
    """A command was refused, and changed nothing. `reason` is a name such as "boat_full"."""

    def __init__(self, message: str, reason: str) -> None:
        super().__init__(message, reason)
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.args[0]} ({self.reason})"


def _stop(process: "subprocess.Popen[bytes]") -> None:
    # The end of its input would not do, because a forked process may hold the pipe open too. In
    # such a process, poll() takes the program for ended, so it is left running for its owner.
    if process.poll() is None:
        try:
            process.communicate(b'\n{"do":"quit"}\n', _SECONDS_TO_QUIT)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
    for pipe in (process.stdin, process.stdout, process.stderr):
        with contextlib.suppress(BrokenPipeError):
            if pipe:
                pipe.close()


class Game:
    """One `ferryctl env`, which ends when this is closed or collected. `state` is its latest state.

    Only one thread may use a game at a time.
    """

    def __init__(self, scene: Path, *, practice: bool = False,
                 ferryctl: Path | None = None) -> None:
        program = os.fspath(ferryctl or os.environ.get("FERRYCTL") or "ferryctl")
        command = [program, "env", *["--practice"] * practice, "--", os.fspath(scene)]
        try:
            # In a session of its own, it survives the Ctrl-C that interrupts a notebook's cell.
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                             stderr=subprocess.PIPE, start_new_session=True)
        except OSError as error:
            raise FerryError(f"{program} cannot be run: {error.strerror}. Install Ferry, or set "
                             "FERRYCTL to the path of its ferryctl.") from error
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self._finalizer = weakref.finalize(self, _stop, self._process)
        self._awaits_reply = False
        try:
            self.state: Json = json.loads(self._read_line())
        except ValueError as error:
            self.close()
            raise FerryError(f"{program} did not print a state. Is it ferryctl?") from error

    def do(self, verb: str, **fields: Any) -> Json:
        """Sends a command, and returns the new state. Raises Refused or FerryError."""
        return self.send(json.dumps({"do": verb, **fields}))

    def send(self, line: str) -> Json:
        """The same as `do`, for a command that has already been written as one line of JSON."""
        if self._input.closed:
            raise FerryError("This game is closed.")
        if self._awaits_reply:
            self._skip_stale_replies()
        self._awaits_reply = True
        self._write_line(line)
        reply: Json = _decode(self._read_line().decode())[0]
        self._awaits_reply = False
        if reply["event"] == "refused":
            raise Refused(reply["message"], reply["reason"])
        self.state = reply
        return reply

    def ask(self, verb: str) -> Json:
        """Sends a command such as "hint" or "scene", and returns its answer."""
        answer: Json = self.do(verb).pop("answer")
        return answer

    def close(self) -> None:
        self._finalizer()

    def __enter__(self) -> "Game":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _skip_stale_replies(self) -> None:
        """After an interrupted command, reads up to the refusal that quotes a made-up one."""
        marker = uuid.uuid4().hex
        self._write_line("\n" + json.dumps({"do": marker}))
        while marker.encode() not in self._read_line():
            pass

    def _write_line(self, line: str) -> None:
        try:
            self._input.write(line.encode() + b"\n")
            self._input.flush()
        except BrokenPipeError:
            raise self._explain_end() from None

    def _read_line(self) -> bytes:
        line = self._output.readline()
        if not line.endswith(b"\n"):
            raise self._explain_end()
        return line

    def _explain_end(self) -> FerryError:
        assert self._process.stderr
        said = self._process.stderr.read().decode(errors="replace").strip()
        code = self._process.wait()
        self.close()
        how = f"was killed by signal {-code}" if code < 0 else f"ended with exit code {code}"
        return FerryError(f"ferryctl {how}. {said}".strip())
