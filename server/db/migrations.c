#include "server/db/migrations.h"

#include <stdio.h>

/* A step that has been released never changes: add another. */
static const char *const steps[] = {
    /* A room's `image` is written whole at each commit. What is large or only grows is in
     * `pieces`; server/db/rooms.c numbers the parts. Each `hash` is of the bytes beside it.
     */
    "CREATE TABLE rooms (name TEXT PRIMARY KEY, written INTEGER NOT NULL, image BLOB NOT NULL,"
    "    hash INTEGER NOT NULL) STRICT;"
    "CREATE TABLE pieces (room TEXT NOT NULL, part INTEGER NOT NULL, at INTEGER NOT NULL,"
    "    bytes BLOB NOT NULL, hash INTEGER NOT NULL, PRIMARY KEY (room, part, at)) STRICT;"
    /* A `subject` is a key's fingerprint, or an IPv4 address. */
    "CREATE TABLE sanctions (kind TEXT NOT NULL CHECK (kind IN ('ban', 'mute')),"
    "    subject TEXT NOT NULL, name TEXT NOT NULL, reason TEXT NOT NULL, since TEXT NOT NULL,"
    "    PRIMARY KEY (kind, subject)) STRICT;"
    "CREATE TABLE dismissals (key BLOB NOT NULL, run INTEGER NOT NULL, room INTEGER NOT NULL,"
    "    reason TEXT NOT NULL, message TEXT NOT NULL) STRICT;"
    /* A board's `daily` and `closed` are dates such as 20310405, or 0. A win's `code` is the id
     * that people see. `solved` has each key's best on a board, whether or not that is a record. */
    "CREATE TABLE boards (id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, scene TEXT NOT NULL,"
    "    daily INTEGER NOT NULL, closed INTEGER NOT NULL) STRICT;"
    "CREATE TABLE wins (id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT NOT NULL UNIQUE,"
    "    scene TEXT NOT NULL, won_at INTEGER NOT NULL, cost INTEGER NOT NULL,"
    "    ticks INTEGER NOT NULL, players INTEGER NOT NULL, bot INTEGER NOT NULL,"
    "    size INTEGER NOT NULL) STRICT;"
    "CREATE TABLE replays (win INTEGER NOT NULL REFERENCES wins ON DELETE CASCADE,"
    "    piece INTEGER NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (win, piece)) STRICT;"
    "CREATE TABLE records (board INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,"
    "    key BLOB NOT NULL, name TEXT NOT NULL,"
    "    win INTEGER NOT NULL REFERENCES wins ON DELETE CASCADE, PRIMARY KEY (board, key)) STRICT;"
    "CREATE INDEX records_by_win ON records (win);"
    "CREATE TABLE solved (board INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,"
    "    key BLOB NOT NULL, counts INTEGER NOT NULL, cost INTEGER NOT NULL, ticks INTEGER NOT NULL,"
    "    best_win INTEGER NOT NULL, last_win INTEGER NOT NULL, PRIMARY KEY (board, key)) STRICT;"
    "CREATE INDEX solved_by_age ON solved (last_win);",
};

int64_t schema_newest(void) {
    return COUNT_OF(steps);
}

static void mark(Sql *sql, int64_t version) {
    char marks[96];
    snprintf(marks, sizeof marks, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, (int)version);
    sql_script(sql, marks);
}

void schema_migrate(Sql *sql, int64_t version) {
    for (; version < schema_newest(); version++) {
        sql_script(sql, "BEGIN IMMEDIATE");
        sql_script(sql, steps[version]);
        mark(sql, version + 1);
        sql_script(sql, "COMMIT");
    }
}

void schema_touch(Sql *sql) {
    mark(sql, schema_newest());
}
