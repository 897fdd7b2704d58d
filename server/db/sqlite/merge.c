/* Merges another database, which is attached under the name `other`. The temporary tables called
 * `new_…` give the ids that its rows have in this one. The values called `keys` are the two keys
 * of a KeyChange, so `iif(key = ?1, ?2, key)` is a key after that change. */
#include "server/db/sql/leaderboards.h"
#include "server/db/sqlite/sqlite.h"

/* A leaderboard from version 1 has no `play` yet, and is known by its digest or its date. */
static int64_t find_same_leaderboard(Db *db, int64_t other_id) {
    return sql_select_integer(
        db,
        "SELECT ours.id FROM main.leaderboards AS ours JOIN other.leaderboards AS theirs"
        " ON theirs.id = ?1 AND ours.revision = theirs.revision AND"
        "  ifnull(ours.play = theirs.play, ours.daily = nullif(theirs.daily, 0) OR ours.id IN"
        "   (SELECT leaderboard FROM main.scene_digests WHERE digest IN"
        "    (SELECT digest FROM other.scene_digests WHERE leaderboard = ?1)))"
        " ORDER BY ours.play IS NULL",
        WITH(sql_integer(other_id)));
}

/* A leaderboard that is added here is closed, until the next sweep finds that it is served. */
static void merge_leaderboards(Db *db) {
    sql_script(db, "CREATE TEMP TABLE new_leaderboards (old INTEGER PRIMARY KEY, new INTEGER)");
    SqlRows *row = sql_select(db, "SELECT id FROM other.leaderboards ORDER BY id", NO_VALUES);
    while (sql_next(db, row)) {
        int64_t old = sql_column_integer(row, 0), same = find_same_leaderboard(db, old);
        if (!same) {
            sql_run(db,
                    "INSERT INTO main.leaderboards SELECT NULL, scene, play, revision, daily, 0,"
                    " NULL FROM other.leaderboards WHERE id = ?",
                    WITH(sql_integer(old)));
            same = sqlite3_last_insert_rowid(sqlite_of(db)->connection);
        }
        sql_run(db, "INSERT INTO new_leaderboards VALUES (?, ?)",
                WITH(sql_integer(old), sql_integer(same)));
    }
    sql_script(db, "INSERT OR IGNORE INTO main.scene_digests SELECT digest, new"
                   " FROM other.scene_digests JOIN new_leaderboards ON old = leaderboard");
}

static void merge_wins(Db *db, SqlValues keys) {
    sql_run(db,
            "INSERT INTO main.wins SELECT NULL, code, scene, won_at, cost, ticks, players, bot,"
            " size, iif(owner = ?1, ?2, owner), address, " UPTIME ", over_quota FROM other.wins"
            " WHERE code NOT IN (SELECT code FROM main.wins) ORDER BY id",
            keys);
    sql_script(db, "CREATE TEMP TABLE new_wins (old INTEGER PRIMARY KEY, new INTEGER);"
                   "INSERT INTO new_wins SELECT theirs.id, ours.id"
                   " FROM other.wins AS theirs JOIN main.wins AS ours USING (code);"
                   "INSERT OR IGNORE INTO main.replays SELECT new, piece, bytes"
                   " FROM other.replays JOIN new_wins ON old = win");
}

/* Rooms are not merged, so a round that held wins back is over. */
static void merge_records(Db *db, SqlValues keys) {
    SqlRows *row =
        sql_select(db,
                   "SELECT new_leaderboards.new, new_wins.new, iif(key = ?1, ?2, key), name FROM"
                   " (SELECT leaderboard, win, key, name FROM other.records UNION ALL"
                   "  SELECT leaderboard, win, key, name FROM other.held_records)"
                   " JOIN new_leaderboards ON new_leaderboards.old = leaderboard"
                   " JOIN new_wins ON new_wins.old = win",
                   keys);
    while (sql_next(db, row)) {
        RecordEntry entry = sql_column_record(row);
        if (sql_enter_record(db, &entry)) sql_trim_leaderboard(db, entry.leaderboard);
    }
}

static void merge_solved_marks(Db *db, SqlValues keys) {
    sql_run(db,
            "INSERT INTO main.solved SELECT iif(key = ?1, ?2, key), new, counts, cost, ticks,"
            " ifnull((SELECT new FROM new_wins WHERE old = best_win), 0), address, " UPTIME
            " FROM other.solved, new_leaderboards WHERE old = leaderboard" KEEP_BETTER_MARK,
            keys);
}

/* The racers keep their keys, which the checksum of a round covers. Only the readers change. */
static void merge_results(Db *db, SqlValues keys) {
    sql_script(db, "CREATE TEMP TABLE new_rounds AS SELECT id AS old, id +"
                   " ifnull((SELECT seq FROM main.sqlite_sequence WHERE name = 'rounds'), 0) AS new"
                   " FROM other.rounds"
                   " WHERE (room_uid, hash) NOT IN (SELECT room_uid, hash FROM main.rounds);"
                   "INSERT INTO main.rounds SELECT new, room, room_uid, address, bytes, number,"
                   " scene, ended_at, best_cost, hash, damaged"
                   " FROM other.rounds JOIN new_rounds ON old = id;"
                   "INSERT INTO main.results SELECT new, position, key, name, bot, game, team,"
                   " outcome, place, ticks, cost, turns, percent, restarts, assisted"
                   " FROM other.results JOIN new_rounds ON old = round;"
                   "REPLACE INTO main.result_usage SELECT address, sum(bytes) FROM main.rounds"
                   " GROUP BY address");
    sql_run(db,
            "INSERT OR IGNORE INTO main.result_readers SELECT iif(key = ?1, ?2, key), new, room,"
            " owns FROM other.result_readers JOIN new_rounds ON old = round",
            keys);
    sql_run(db,
            "REPLACE INTO main.result_uses SELECT iif(key = ?1, ?2, key), room, " UPTIME
            " FROM other.result_uses",
            keys);
}

static bool merge(Db *db, const char *other_file, const KeyChange *change, Error *err) {
    SqlValues keys =
        WITH(sql_blob((Bytes){change->from, KEY_SIZE}), sql_blob((Bytes){change->to, KEY_SIZE}));
    sql_run(db, "ATTACH ? AS other", WITH(sql_text(other_file)));
    sql_run(db, "BEGIN", NO_VALUES);
    merge_leaderboards(db);
    merge_wins(db, keys);
    merge_records(db, keys);
    merge_solved_marks(db, keys);
    merge_results(db, keys);
    Error cause;
    return sql_commit(db, &cause) ||
           error_set(err, REASON_STORAGE, "%s cannot be merged: %s.", other_file, cause.message);
}

static Db *open_unloaded(const char *folder, Error *err) {
    DbContents contents;
    Db *db = db_open(folder, &contents, err);
    db_contents_free(&contents);
    return db;
}

bool db_merge(const char *folder, const char *other_folder, const KeyChange *change, Error *err) {
    /* Opening the other database checks it, and migrates it to the same schema. */
    Db *other = open_unloaded(other_folder, err);
    if (!other) return false;
    Buffer other_file = {0};
    buffer_append_text(&other_file, sqlite3_db_filename(sqlite_of(other)->connection, "main"));
    db_close(other);
    Db *db = open_unloaded(folder, err);
    bool is_merged = db && (other_file.failed ? error_out_of_memory(err)
                                              : merge(db, buffer_text(&other_file), change, err));
    if (db) db_close(db);
    buffer_free(&other_file);
    return is_merged;
}
