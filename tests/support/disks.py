"""A server that can be crashed and restarted, and whose disk can be made to fail."""
import contextlib
import resource

from support.programs import FAST_TICKS, preload


class RestartableServer:
    """A server that keeps its data folder and its port when its process is restarted.

    `env` takes the place of the environment that lets its disk fail.
    """

    def __init__(self, ferry, *flags, tick_rate=FAST_TICKS, env=None):
        self.ferry, self.flags, self.tick_rate = ferry, flags, tick_rate
        self.data, self.faults = ferry.new_path("data"), ferry.new_path("faults")
        self.faults.mkdir()
        self.env = env or {**preload("failing_disk"), "FAILING_DISK": str(self.faults)}
        self.port = ferry.reserve_port()
        self.start()

    def start(self):
        self.server = self.ferry.server("--data", self.data, "--port", self.port, *self.flags,
                                        tick_rate=self.tick_rate, env=self.env)
        self.address = self.server.address

    def crash(self):
        self.server.kill()
        self.start()

    def stop(self):
        self.server.popen.terminate()
        assert self.server.wait() == 0

    def files(self):
        return {path.name: path.read_bytes() for path in self.data.iterdir() if path.is_file()}

    @contextlib.contextmanager
    def fault(self, name):
        """Makes the disk fail inside the block. `name` is `stall`, `read-only` or `full`."""
        if self.ferry.cluster:
            with self.ferry.database_of(self.data).fault(name):
                yield
            return
        self._set_fault(name, True)
        try:
            yield
        finally:
            self._set_fault(name, False)

    def await_stall(self):
        if self.ferry.cluster:
            self.ferry.database_of(self.data).await_stall()
        else:
            self.server.err.next_with("stalled")

    def _set_fault(self, name, is_on):
        if name == "full":
            limit = 0 if is_on else resource.RLIM_INFINITY
            resource.prlimit(self.server.popen.pid, resource.RLIMIT_FSIZE,
                             (limit, resource.RLIM_INFINITY))
        elif is_on:
            (self.faults / name).touch()
        else:
            (self.faults / name).unlink()
