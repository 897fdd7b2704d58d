"""Reads and changes what a server has stored, in whichever database the test runs on."""
import contextlib
import sqlite3

from support.postgres import run


class Rows(list):
    def fetchall(self):
        return self

    def fetchone(self):
        return self[0]


class PostgresConnection:
    """As much of sqlite3's Connection as the tests use."""

    def __init__(self, connection):
        self.connection = connection

    def execute(self, statement, values=()):
        return Rows(run(self.connection, statement.replace("?", "%s"), *values))


@contextlib.contextmanager
def stored(ferry, data):
    """Gives the database of a data folder whose server has stopped."""
    if ferry.cluster:
        with contextlib.closing(ferry.database_of(data).connect()) as connection:
            yield PostgresConnection(connection)
    else:
        with contextlib.closing(sqlite3.connect(data / "ferry.db")) as database, database:
            yield database


def columns_of(database, table):
    if isinstance(database, PostgresConnection):
        query = ("SELECT column_name FROM information_schema.columns WHERE table_name = ?"
                 " AND table_schema = 'public' ORDER BY ordinal_position")
    else:
        query = "SELECT name FROM pragma_table_info(?)"
    return [name for name, in database.execute(query, [table])]
