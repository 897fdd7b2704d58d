/* The schema, as a list of migrations that each lead from one version to the next. */
#include "server/db/sqlite/sqlite.h"

#include <stdio.h>

/* Never change a migration that has been released. Add another one instead. */

static void migrate_to_1(Db *db) {
    sql_script(
        db,
        /* Every commit rewrites a room's `image`. Data that is large or only grows is in `pieces`,
         * whose parts are numbered in rooms.c. Each `hash` is the checksum of its row's blob. */
        "CREATE TABLE rooms (name TEXT PRIMARY KEY, written INTEGER NOT NULL, image BLOB NOT NULL,"
        "    hash INTEGER NOT NULL) STRICT;"
        "CREATE TABLE pieces (room TEXT NOT NULL, part INTEGER NOT NULL, at INTEGER NOT NULL,"
        "    bytes BLOB NOT NULL, hash INTEGER NOT NULL, PRIMARY KEY (room, part, at)) STRICT;"
        /* A `subject` is a key's fingerprint, or an IP address. */
        "CREATE TABLE sanctions (kind TEXT NOT NULL CHECK (kind IN ('ban', 'mute')),"
        "    subject TEXT NOT NULL, name TEXT NOT NULL, reason TEXT NOT NULL, since TEXT NOT NULL,"
        "    PRIMARY KEY (kind, subject)) STRICT;"
        "CREATE TABLE dismissals (key BLOB NOT NULL, run INTEGER NOT NULL, room INTEGER NOT NULL,"
        "    reason TEXT NOT NULL, message TEXT NOT NULL) STRICT;"
        /* A board's `daily` and `closed` are dates such as 20310405, or 0. A win's `code` is the
           replay id that players see. `solved` has each key's best win on a board, ranked or not.
         */
        "CREATE TABLE boards (id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, scene TEXT NOT "
        "NULL,"
        "    daily INTEGER NOT NULL, closed INTEGER NOT NULL) STRICT;"
        "CREATE TABLE wins (id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT NOT NULL UNIQUE,"
        "    scene TEXT NOT NULL, won_at INTEGER NOT NULL, cost INTEGER NOT NULL,"
        "    ticks INTEGER NOT NULL, players INTEGER NOT NULL, bot INTEGER NOT NULL,"
        "    size INTEGER NOT NULL) STRICT;"
        "CREATE TABLE replays (win INTEGER NOT NULL REFERENCES wins ON DELETE CASCADE,"
        "    piece INTEGER NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (win, piece)) STRICT;"
        "CREATE TABLE records (board INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,"
        "    key BLOB NOT NULL, name TEXT NOT NULL,"
        "    win INTEGER NOT NULL REFERENCES wins ON DELETE CASCADE, PRIMARY KEY (board, key)) "
        "STRICT;"
        "CREATE INDEX records_by_win ON records (win);"
        "CREATE TABLE solved (board INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,"
        "    key BLOB NOT NULL, counts INTEGER NOT NULL, cost INTEGER NOT NULL, ticks INTEGER NOT "
        "NULL,"
        "    best_win INTEGER NOT NULL, last_win INTEGER NOT NULL, PRIMARY KEY (board, key)) "
        "STRICT;"
        "CREATE INDEX solved_by_age ON solved (last_win);");
}

static void migrate_to_2(Db *db) {
    /* The one row counts the seconds for which a server has run on this database. Retention is
     * measured by it, so a wrong wall clock deletes nothing. */
    sql_script(db, "CREATE TABLE uptime (seconds INTEGER NOT NULL) STRICT;"
                   "INSERT INTO uptime VALUES (0)");
    sql_script(db, "CREATE TABLE server_key (secret BLOB NOT NULL, hash INTEGER NOT NULL) STRICT");
    sql_script(db, "CREATE TABLE hosts (fingerprint TEXT PRIMARY KEY, name TEXT NOT NULL,"
                   "    since TEXT NOT NULL, is_teacher INTEGER NOT NULL) STRICT");
    sql_migrate_rooms_to_2(db);
    sql_migrate_leaderboards_to_2(db);
    sql_migrate_classes_to_2(db);
}

static void (*const migrations[])(Db *db) = {migrate_to_1, migrate_to_2};

int64_t schema_latest_version(void) {
    return COUNT_OF(migrations);
}

static void write_version(Db *db, int64_t version) {
    char pragmas[96];
    snprintf(pragmas, sizeof pragmas, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, (int)version);
    sql_script(db, pragmas);
}

void schema_migrate(Db *db, int64_t version) {
    for (; version < schema_latest_version(); version++) {
        sql_script(db, "BEGIN IMMEDIATE");
        migrations[version](db);
        write_version(db, version + 1);
        sql_script(db, "COMMIT");
    }
}

void schema_check_tables(Db *db) {
    sql_script(db, "SELECT 1 FROM pieces, rounds, results, result_readers, result_uses LIMIT 0;"
                   "SELECT 1 FROM leaderboards, scene_digests, wins, replays, records, solved,"
                   "    held_records, record_checks, record_usage LIMIT 0;"
                   "SELECT 1 FROM classes, class_images, class_codes, class_devices, class_scenes,"
                   "    marks, occupied_work, work, work_replays LIMIT 0");
}

void schema_touch(Db *db) {
    write_version(db, schema_latest_version());
}
