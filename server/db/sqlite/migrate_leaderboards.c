/* The part of the schema's version 2 that holds leaderboards, wins and solved marks. Never change
 * it once it has been released. Times named `used` and `unused_since` are values of `uptime`. */
#include "server/db/sqlite/sqlite.h"

static void create_leaderboards(Db *db) {
    sql_script(db,
               /* Version 1 knew only the hash of a whole scene, so `play` is NULL until that scene
                * is next seen. `daily` is a date such as 20310405, or 0. `unused_since` is NULL
                * while any leaderboard of the scene is open. */
               "CREATE TABLE leaderboards (id INTEGER PRIMARY KEY, scene TEXT NOT NULL, play BLOB,"
               "    revision INTEGER NOT NULL, daily INTEGER NOT NULL, open INTEGER NOT NULL,"
               "    unused_since INTEGER, UNIQUE (play, revision)) STRICT;"
               "CREATE INDEX leaderboards_by_scene ON leaderboards (scene);"
               "CREATE INDEX leaderboards_by_date ON leaderboards (daily);"
               "INSERT INTO leaderboards SELECT id, scene, NULL, 1, daily, 0, NULL FROM boards;"
               /* The hashes of the whole scenes that a leaderboard has been served as. */
               "CREATE TABLE scene_digests (digest BLOB PRIMARY KEY,"
               "    leaderboard INTEGER NOT NULL REFERENCES leaderboards ON DELETE CASCADE) STRICT;"
               "INSERT INTO scene_digests SELECT digest, id FROM boards");
}

static void move_records_and_marks(Db *db) {
    sql_script(
        db,
        "ALTER TABLE records RENAME TO old_records;"
        "ALTER TABLE solved RENAME TO old_solved;"
        "CREATE TABLE records ("
        "    leaderboard INTEGER NOT NULL REFERENCES leaderboards ON DELETE CASCADE,"
        "    key BLOB NOT NULL, name TEXT NOT NULL,"
        "    win INTEGER NOT NULL REFERENCES wins ON DELETE CASCADE,"
        "    PRIMARY KEY (leaderboard, key)) STRICT;"
        "INSERT INTO records SELECT board, key, name, win FROM old_records;"
        /* Each key's best win on a leaderboard, ranked or not. */
        "CREATE TABLE solved (key BLOB NOT NULL,"
        "    leaderboard INTEGER NOT NULL REFERENCES leaderboards ON DELETE CASCADE,"
        "    counts INTEGER NOT NULL, cost INTEGER NOT NULL, ticks INTEGER NOT NULL,"
        "    best_win INTEGER NOT NULL, address INTEGER NOT NULL, used INTEGER NOT NULL,"
        "    PRIMARY KEY (key, leaderboard)) STRICT, WITHOUT ROWID;"
        "INSERT INTO solved SELECT key, board, counts, cost, ticks, best_win, 0, 0 FROM old_solved;"
        "DROP TABLE old_records; DROP TABLE old_solved; DROP TABLE boards;"
        "CREATE INDEX records_by_win ON records (win);"
        "CREATE INDEX solved_by_leaderboard ON solved (leaderboard)");
}

static void create_queues(Db *db) {
    sql_script(db,
               /* Wins that become records when the round ends in `room`, an id in `rooms`. */
               "CREATE TABLE held_records ("
               "    leaderboard INTEGER NOT NULL REFERENCES leaderboards ON DELETE CASCADE,"
               "    key BLOB NOT NULL, name TEXT NOT NULL,"
               "    win INTEGER NOT NULL REFERENCES wins ON DELETE CASCADE, room INTEGER NOT NULL,"
               "    PRIMARY KEY (win, key)) STRICT;"
               "CREATE INDEX held_records_by_room ON held_records (room);"
               /* Wins of another version of the leaderboard's scene. `passed` is NULL until the
                * win's log has been run in the leaderboard's own version. */
               "CREATE TABLE record_checks ("
               "    leaderboard INTEGER NOT NULL REFERENCES leaderboards ON DELETE CASCADE,"
               "    key BLOB NOT NULL, name TEXT NOT NULL,"
               "    win INTEGER NOT NULL REFERENCES wins ON DELETE CASCADE, passed INTEGER,"
               "    PRIMARY KEY (win, leaderboard, key)) STRICT;"
               "CREATE INDEX record_checks_by_leaderboard ON record_checks (leaderboard, passed)");
}

/* An `address` is the hash of the IP address whose quota a row counts against, or 0 for none. */
static void extend_wins(Db *db) {
    sql_script(db,
               "ALTER TABLE wins ADD COLUMN owner BLOB;" /* the key of its first credited player */
               "ALTER TABLE wins ADD COLUMN address INTEGER NOT NULL DEFAULT 0;"
               "ALTER TABLE wins ADD COLUMN used INTEGER NOT NULL DEFAULT 0;"
               "ALTER TABLE wins ADD COLUMN over_quota INTEGER NOT NULL DEFAULT 0;"
               "CREATE INDEX wins_by_owner ON wins (owner, address);"
               "CREATE INDEX wins_over_quota ON wins (id) WHERE over_quota;"
               /* A replay's last use is when it leaves a leaderboard. */
               "CREATE TRIGGER record_deleted AFTER DELETE ON records BEGIN"
               "    UPDATE wins SET used = (SELECT seconds FROM uptime) WHERE id = old.win; END");
}

/* Triggers keep the totals, so that checking a quota reads two rows. Address 0 has the server's. */
static void create_usage(Db *db) {
    sql_script(db, "CREATE TABLE record_usage (address INTEGER PRIMARY KEY, wins INTEGER NOT NULL,"
                   "    bytes INTEGER NOT NULL, marks INTEGER NOT NULL) STRICT;"
                   "INSERT INTO record_usage SELECT 0, count(*), ifnull(sum(size), 0),"
                   "    (SELECT count(*) FROM solved) FROM wins;"
                   "CREATE TRIGGER win_added AFTER INSERT ON wins BEGIN"
                   "    INSERT INTO record_usage VALUES (new.address, 0, 0, 0)"
                   "        ON CONFLICT DO NOTHING;"
                   "    UPDATE record_usage SET wins = wins + 1, bytes = bytes + new.size"
                   "        WHERE address IN (0, new.address); END;"
                   "CREATE TRIGGER win_deleted AFTER DELETE ON wins BEGIN"
                   "    UPDATE record_usage SET wins = wins - 1, bytes = bytes - old.size"
                   "        WHERE address IN (0, old.address); END;"
                   "CREATE TRIGGER mark_added AFTER INSERT ON solved BEGIN"
                   "    INSERT INTO record_usage VALUES (new.address, 0, 0, 0)"
                   "        ON CONFLICT DO NOTHING;"
                   "    UPDATE record_usage SET marks = marks + 1"
                   "        WHERE address IN (0, new.address); END;"
                   "CREATE TRIGGER mark_deleted AFTER DELETE ON solved BEGIN"
                   "    UPDATE record_usage SET marks = marks - 1"
                   "        WHERE address IN (0, old.address); END");
}

void sql_migrate_leaderboards_to_2(Db *db) {
    create_leaderboards(db);
    move_records_and_marks(db);
    create_queues(db);
    extend_wins(db);
    create_usage(db);
}
