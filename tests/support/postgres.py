"""Starts a private PostgreSQL from Debian on loopback. A test gets a database of its own on a
shared cluster from the fixture `database`, or a cluster to stop and kill from `own_cluster`."""
import contextlib
import itertools
import os
import pathlib
import pwd
import secrets
import shutil
import signal
import subprocess
import tempfile
import time

from support.process import TIMEOUT
from support.programs import FAST_TICKS, Server, reserve_port

SUPERUSER = "postgres"
STALL_LOCK = 1
SETTINGS = {"listen_addresses": "127.0.0.1", "unix_socket_directories": "",
            "shared_buffers": "32MB", "max_connections": 200,
            "dynamic_shared_memory_type": "mmap"}


def program(name):
    found = sorted(pathlib.Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    assert found, f"PostgreSQL's {name} is missing. scripts/test installs it."
    return found[-1]


def start_node(ferry, url, *flags):
    """Starts a server on a database without waiting for it."""
    return ferry.start("ferryd", "--data", ferry.new_path("data"), "--tick-rate", FAST_TICKS,
                       "--database", url, *flags, kind=Server)


def node(ferry, url, *flags):
    return start_node(ferry, url, *flags).await_ready()


def is_running(pid):
    with contextlib.suppress(OSError):
        return pathlib.Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def wait_for(condition, what):
    deadline = time.monotonic() + TIMEOUT
    while not (found := condition()):
        assert time.monotonic() < deadline, f"{what} never happened"
        time.sleep(0.01)
    return found


class Database:
    """One database, which belongs to an ordinary role of the same name."""

    def __init__(self, cluster, name, password):
        self.cluster, self.name, self.password = cluster, name, password
        self.url = self.url_at(cluster.port)

    def url_at(self, port):
        """The URL through a relay on that port."""
        return f"postgresql://{self.name}:{self.password}@127.0.0.1:{port}/{self.name}"

    def connect(self):
        """Returns a psycopg2 connection that commits each statement. The caller closes it."""
        return self.cluster.connect(self.name, self.name, self.password)

    def query(self, statement, *values):
        """Runs a statement, in which %s stands for a value, and returns its rows."""
        with contextlib.closing(self.connect()) as connection:
            return run(connection, statement, *values)

    def value(self, statement, *values):
        return self.query(statement, *values)[0][0]

    def tables(self):
        return [name for name, in self.query(
            "SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1")]

    @contextlib.contextmanager
    def fault(self, name):
        """Makes commits fail or wait inside the block. `name` is `stall`, `read-only` or `full`.
        Every commit ends by writing to `writers`."""
        action = {"stall": f"PERFORM pg_advisory_xact_lock_shared({STALL_LOCK})",
                  "full": "RAISE disk_full", "read-only": "RAISE read_only_sql_transaction"}[name]
        with contextlib.closing(self.connect()) as connection:
            run(connection, f"SELECT pg_advisory_lock({STALL_LOCK})")
            run(connection, "CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql"
                            f" AS $$ BEGIN {action}; RETURN new; END $$; CREATE TRIGGER fault"
                            " BEFORE INSERT ON writers FOR EACH ROW EXECUTE FUNCTION fault()")
            try:
                yield
            finally:
                run(connection, f"SELECT pg_advisory_unlock({STALL_LOCK})")
                run(connection, "DROP FUNCTION fault CASCADE")

    def await_stall(self):
        wait_for(lambda: self.query("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'advisory'"
                                    " AND datname = current_database()"), "a stall")

    def drop(self):
        self.cluster.query(f"DROP DATABASE {self.name} WITH (FORCE)")


def run(connection, statement, *values):
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)
        return [tuple(bytes(value) if isinstance(value, memoryview) else value for value in row)
                for row in (cursor if cursor.description else [])]


class Cluster:
    """A running server. Unless it is `durable`, it survives a kill but not a power cut."""

    def __init__(self, durable=False, **settings):
        # PostgreSQL refuses to run as root, and another user cannot enter pytest's folders.
        self.folder = pathlib.Path(tempfile.mkdtemp(prefix="ferry-postgres-"))
        self.user = {}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            self.user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        self.data, self.log = self.folder / "data", self.folder / "log"
        self.port, self.reservation = reserve_port()
        self.settings = {**SETTINGS, "port": self.port, "fsync": durable, **settings}
        self.password, self.numbers, self.server = secrets.token_hex(12), itertools.count(1), None
        (self.folder / "password").write_text(self.password)
        made = subprocess.run(
            [program("initdb"), "--pgdata", self.data, "--username", SUPERUSER, "--no-sync",
             "--auth=scram-sha-256", "--pwfile", self.folder / "password", "--encoding=UTF8",
             "--locale=C"], cwd=self.folder, capture_output=True, text=True, **self.user)
        assert made.returncode == 0, made.stderr
        self.start()

    def connect(self, database="postgres", user=SUPERUSER, password=None):
        import psycopg2  # Only the tests that use PostgreSQL need it.
        connection = psycopg2.connect(host="127.0.0.1", port=self.port, dbname=database, user=user,
                                      password=password or self.password, connect_timeout=TIMEOUT)
        connection.autocommit = True
        return connection

    def query(self, statement, *values):
        """Runs a statement as the superuser."""
        with contextlib.closing(self.connect()) as connection:
            return run(connection, statement, *values)

    def new_database(self, options="", password=None):
        """`options` are those of CREATE DATABASE."""
        name = f"ferry_{next(self.numbers)}"
        database = Database(self, name, password or secrets.token_hex(12))
        with contextlib.closing(self.connect()) as connection:
            run(connection, f"CREATE ROLE {name} LOGIN PASSWORD %s", database.password)
            run(connection, f"CREATE DATABASE {name} OWNER {name} TEMPLATE template0 {options}")
        return database

    def start(self):
        """Returns once the server takes connections."""
        flags = [f"--{name}={value}" for name, value in self.settings.items()]
        with self.log.open("a") as log:
            # The server ends with the test run, even if that is killed.
            self.server = subprocess.Popen(
                ["setpriv", "--pdeathsig", "QUIT", program("postgres"), "-D", self.data, *flags],
                cwd=self.folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.user)
        wait_for(self._is_ready, "PostgreSQL's start")

    def _is_ready(self):
        assert self.server.poll() is None, self.log.read_text()
        with contextlib.suppress(FileNotFoundError):
            lines = (self.data / "postmaster.pid").read_text().split()
            return lines[:1] == [str(self.server.pid)] and lines[-1] == "ready"

    def _signal_all(self, number):
        """Each of the server's children is in a session of its own."""
        pid = self.server.pid
        os.kill(pid, signal.SIGSTOP)
        children = pathlib.Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        for process in *map(int, children), pid:
            with contextlib.suppress(ProcessLookupError):
                os.kill(process, number)
        return children

    def freeze(self):
        self._signal_all(signal.SIGSTOP)

    def thaw(self):
        self._signal_all(signal.SIGCONT)

    def stop(self, number=signal.SIGINT):
        """By default, this is a fast shutdown, as in a restart by systemd."""
        self.thaw()
        self.server.send_signal(number)
        self.server.wait(TIMEOUT)

    def kill(self):
        children = self._signal_all(signal.SIGKILL)
        self.server.wait(TIMEOUT)
        wait_for(lambda: not any(map(is_running, children)), "the end of PostgreSQL")

    def restart(self):
        self.stop()
        self.start()

    def close(self):
        if self.server.poll() is None:
            self.stop(signal.SIGQUIT)
        self.reservation.close()
        shutil.rmtree(self.folder)
