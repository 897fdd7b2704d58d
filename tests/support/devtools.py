"""A client of Chromium's DevTools protocol, on a pair of pipes, so that no port is opened."""
import itertools
import json
import subprocess
import threading
from concurrent.futures import Future

from support.process import TIMEOUT


class DevToolsError(Exception):
    pass


class DevTools:
    """Runs the browser. `listeners` maps a session's id to a function that takes its events, which
    is called on another thread. The browser's own session is None."""

    def __init__(self, command, env, log):
        # The browser reads descriptor 3, and writes to descriptor 4.
        redirect = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh"]
        with open(log, "wb") as errors:
            self.popen = subprocess.Popen([*redirect, *command, "--remote-debugging-pipe"], env=env,
                                          stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                          stderr=errors)
        self.log, self.listeners, self.answers = log, {}, {}
        self.numbers = itertools.count(1)
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        unfinished = b""
        while received := self.popen.stdout.read1():
            *messages, unfinished = (unfinished + received).split(b"\0")
            for message in map(json.loads, messages):
                if "id" in message:
                    self.answers.pop(message["id"]).set_result(message)
                elif listener := self.listeners.get(message.get("sessionId")):
                    listener(message["method"], message.get("params", {}))
        for answer in list(self.answers.values()):
            answer.set_result({"error": f"the browser ended:\n{self.log.read_text()}"})

    def send(self, method, session=None, **parameters):
        """Sends a command, and returns a function that waits for its result."""
        message = {"id": next(self.numbers), "method": method, "params": parameters}
        if session:
            message["sessionId"] = session
        self.answers[message["id"]] = future = Future()
        self.popen.stdin.write(json.dumps(message).encode() + b"\0")
        self.popen.stdin.flush()

        def result():
            answer = future.result(TIMEOUT)
            if "error" in answer:
                raise DevToolsError(f"{method}: {answer['error']}")
            return answer["result"]
        return result

    def command(self, method, session=None, **parameters):
        return self.send(method, session, **parameters)()

    def close(self):
        """The browser exits when its pipe is closed."""
        self.popen.stdin.close()
        try:
            self.popen.wait(TIMEOUT)
        finally:
            self.popen.kill()
