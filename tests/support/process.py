"""A running program whose output a test can wait for."""
import os
import subprocess
import threading

# In seconds. Only a failing test waits this long, so the value can allow for a busy machine.
TIMEOUT = int(os.environ.get("FERRY_TEST_PATIENCE", 60))


class Feed:
    """Items that another thread adds. `next` moves a cursor through them; `all` keeps every one."""

    def __init__(self):
        self.all = []
        self.cursor = 0
        self.ended = False
        self.changed = threading.Condition()

    def add(self, item):
        with self.changed:
            self.all.append(item)
            self.changed.notify_all()

    def end(self):
        with self.changed:
            self.ended = True
            self.changed.notify_all()

    def wait_until(self, find, what):
        """Returns the first true result of `find`, which is called again after each new line."""
        with self.changed:
            self.changed.wait_for(lambda: find() or self.ended, TIMEOUT)
            found = find()
        assert found, f"{what} never came; the last lines were {self.all[-8:]}"
        return found

    def next(self, wanted=lambda item: True):
        """Skips to the next item that `wanted` accepts, and returns it."""
        def find():
            ahead = range(self.cursor, len(self.all))
            return next((index + 1 for index in ahead if wanted(self.all[index])), None)
        self.cursor = self.wait_until(find, "the awaited line")
        return self.all[self.cursor - 1]

    def next_with(self, text):
        return self.next(lambda line: text in line)


class Stream(Feed):
    """The lines of one pipe."""

    def __init__(self, pipe, parse=str):
        super().__init__()
        self.reader = threading.Thread(target=self._read, args=(pipe, parse), daemon=True)
        self.reader.start()

    def _read(self, pipe, parse):
        try:
            for line in pipe:
                self.add(parse(line.decode().removesuffix("\n")))
        finally:
            self.end()


class Process:
    def __init__(self, command, env=None, parse=str):
        self.command = [part if isinstance(part, bytes) else str(part) for part in command]
        self.popen = subprocess.Popen(self.command, env=env, stdin=subprocess.PIPE,
                                      stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.out = Stream(self.popen.stdout, parse)
        self.err = Stream(self.popen.stderr)

    def write(self, line):
        self.popen.stdin.write((line if isinstance(line, bytes) else line.encode()) + b"\n")
        self.popen.stdin.flush()

    def wait(self):
        """Waits until the program has exited and all its output is read, and returns its exit
        code."""
        code = self.popen.wait(TIMEOUT)
        self.out.reader.join(TIMEOUT)
        self.err.reader.join(TIMEOUT)
        return code

    def end_input(self):
        self.popen.stdin.close()
        return self.wait()

    def signal(self, number):
        self.popen.send_signal(number)

    def kill(self):
        self.popen.kill()
        return self.wait()

    @property
    def stderr(self):
        return "\n".join(self.err.all)
