#include "server/db/sql/leaderboards.h"

#include "server/base/limits.h"

RecordEntry sql_column_record(SqlRows *row) {
    return (RecordEntry){sql_column_integer(row, 0), sql_column_integer(row, 1),
                         sql_column_bytes(row, 2), sql_column_text(row, 3)};
}

int64_t sql_find_leaderboard(Db *db, const char *scene, const LeaderboardId *id, Date daily) {
    SqlValue revision = sql_integer(id->revision);
    int64_t found =
        sql_select_integer(db, "SELECT id FROM leaderboards WHERE play = ? AND revision = ?",
                           WITH(sql_blob(scene_digest_bytes(&id->play)), revision));
    if (found) return found;
    /* `length` keeps SQLite from searching all the rows that have no `play`. */
    return sql_select_integer(
        db,
        "SELECT id FROM leaderboards WHERE scene = ?1 AND length(play) IS NULL AND revision = ?2 "
        "AND"
        " (id = (SELECT leaderboard FROM scene_digests WHERE digest = ?3) OR daily = nullif(?4, "
        "0))",
        WITH(sql_text(scene), revision, sql_blob(scene_digest_bytes(&id->file)),
             sql_integer(daily)));
}

static void add_digest(Db *db, int64_t leaderboard, const SceneDigest *digest) {
    sql_run(db, "INSERT INTO scene_digests VALUES (?, ?) ON CONFLICT DO NOTHING",
            WITH(sql_blob(scene_digest_bytes(digest)), sql_integer(leaderboard)));
}

int64_t sql_add_leaderboard(Db *db, const OpenLeaderboard *open, uint32_t revision) {
    LeaderboardId id = {open->id.play, revision, open->id.file};
    SqlValue play = sql_blob(scene_digest_bytes(&id.play));
    int64_t leaderboard = sql_find_leaderboard(db, open->scene, &id, open->daily);
    if (!leaderboard)
        leaderboard =
            sql_select_integer(db,
                               "INSERT INTO leaderboards (scene, play, revision, daily, open)"
                               " VALUES (?, ?, ?, 0, 0) RETURNING id",
                               WITH(sql_text(open->scene), play, sql_integer(revision)));
    bool is_open = revision == open->id.revision;
    /* In a fleet, another node may still serve the earlier revision. The sweep finds that out. */
    if (!is_open && db->is_shared)
        is_open = sql_select_integer(db, "SELECT open FROM leaderboards WHERE id = ?",
                                     WITH(sql_integer(leaderboard)));
    sql_run(
        db,
        "UPDATE leaderboards SET play = ?2, daily = CASE WHEN daily < ?3 THEN ?3 ELSE daily END,"
        " open = ?4, unused_since = NULL WHERE id = ?1 AND"
        " (play IS NULL OR daily < ?3 OR open != ?4 OR unused_since IS NOT NULL)",
        WITH(sql_integer(leaderboard), play, sql_integer(open->daily), sql_integer(is_open)));
    add_digest(db, leaderboard, &id.file);
    add_digest(db, leaderboard, &open->newest_file);
    return leaderboard;
}

void sql_ask_for_place(Db *db, int64_t leaderboard, const PublicKey *key, int64_t *place) {
    sql_ask_integer(
        db,
        "SELECT place FROM (SELECT key, rank() OVER (" ORDER_BY_RANK ") AS place"
        " FROM records JOIN wins ON wins.id = win WHERE leaderboard = ?1) AS ranked"
        " WHERE key = ?2 AND EXISTS (SELECT 1 FROM records WHERE leaderboard = ?1 AND key = ?2)",
        WITH(sql_integer(leaderboard), sql_key(key)), place);
}

uint32_t sql_record_place(Db *db, int64_t leaderboard, const PublicKey *key) {
    int64_t place;
    sql_ask_for_place(db, leaderboard, key, &place);
    sql_wait(db);
    return (uint32_t)place;
}

bool sql_enter_record(Db *db, const RecordEntry *entry) {
    SqlValue leaderboard = sql_integer(entry->leaderboard), key = sql_blob(entry->key),
             win = sql_integer(entry->win);
    if (sql_select_integer(db,
                           "SELECT 1 FROM records JOIN wins ON id = win"
                           " WHERE leaderboard = ? AND key = ? AND (cost, ticks, id) <="
                           " (SELECT cost, ticks, id FROM wins WHERE id = ?)",
                           WITH(leaderboard, key, win)))
        return false;
    /* Deleting runs a trigger, which an update would not. */
    sql_run(db, "DELETE FROM records WHERE leaderboard = ? AND key = ?", WITH(leaderboard, key));
    sql_run(db, "INSERT INTO records VALUES (?, ?, ?, ?)",
            WITH(leaderboard, key, sql_text(entry->name), win));
    return true;
}

void sql_trim_leaderboard(Db *db, int64_t leaderboard) {
    sql_run(db,
            "DELETE FROM records WHERE leaderboard = ?1 AND key IN (SELECT key FROM records"
            " JOIN wins ON id = win WHERE leaderboard = ?1" ORDER_BY_RANK
            ", name LIMIT 2147483647 OFFSET ?2)",
            WITH(sql_integer(leaderboard), sql_integer(LEADERBOARD_PLACES)));
}

void sql_queue_record_check(Db *db, const RecordEntry *entry, OpenLeaderboards *open) {
    bool is_queued = sql_select_integer(
        db,
        "INSERT INTO record_checks SELECT id, ?2, ?3, ?4, NULL FROM leaderboards"
        " WHERE scene = (SELECT scene FROM leaderboards WHERE id = ?1) AND open != 0 AND id != ?1"
        " ON CONFLICT DO NOTHING RETURNING 1",
        WITH(sql_integer(entry->leaderboard), sql_blob(entry->key), sql_text(entry->name),
             sql_integer(entry->win)));
    if (is_queued) open->needs_checks = true;
}

void sql_mark_solved(Db *db, const RecordEntry *entry, bool counts, int64_t address) {
    sql_run(db,
            "INSERT INTO solved SELECT ?, ?, ?, cost, ticks, id, ?, " UPTIME
            " FROM wins WHERE id = coalesce(nullif(?, 0), " LATEST_WIN_ID ")" KEEP_BETTER_MARK,
            WITH(sql_blob(entry->key), sql_integer(entry->leaderboard), sql_integer(counts),
                 sql_integer(address), sql_integer(entry->win)));
}

void sql_renew_solved_marks(Db *db, const PublicKey *key) {
    /* The time is set a day ahead, so that most uses write nothing and none is forgotten. */
    sql_run(db, "UPDATE solved SET used = " UPTIME " + ? WHERE key = ? AND used < " UPTIME,
            WITH(sql_integer(SECONDS_PER_DAY), sql_key(key)));
}

bool db_renew_solved_marks(Db *db, const PublicKey *key, Error *err) {
    if (!sql_select_integer(db, "SELECT 1 FROM solved WHERE key = ? AND used < " UPTIME " LIMIT 1",
                            WITH(sql_key(key))))
        return sql_finish(db, err);
    sql_begin(db);
    sql_lock(db, LOCK_RECORDS);
    sql_renew_solved_marks(db, key);
    return sql_commit(db, err);
}

/* Each engine uses its index of these wins only if the condition is worded as the index's is. */
void sql_delete_wins_over_quota(Db *db) {
    sql_run(db,
            db->is_shared ? "DELETE FROM wins WHERE over_quota != 0 AND" WIN_IS_SPARE
                          : "DELETE FROM wins WHERE over_quota AND" WIN_IS_SPARE,
            NO_VALUES);
}
