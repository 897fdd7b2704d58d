/* Keeps the stored leaderboards in step with the scenes that are served, and deletes what has been
 * unused for too long. The date decides only which daily puzzles are open, which can be undone.
 * Deletion goes by the server's uptime. */
#include "common/kinds/crossing/generator/daily.h"
#include "server/base/limits.h"
#include "server/db/sql/leaderboards.h"

static bool is_recent_daily(const OpenLeaderboards *open, Date date) {
    return date && date <= open->today && date > date_before(open->today, DAILY_OPEN_DAYS);
}

static bool is_listed(const OpenLeaderboards *open, const char *scene, Bytes play,
                      int64_t revision) {
    const OpenLeaderboard *listed = open_leaderboards_find_listed(open, scene);
    return listed && listed->id.revision == revision &&
           bytes_equal(scene_digest_bytes(&listed->id.play), play);
}

/* In a fleet, a leaderboard stays open for as long as any running node serves it. */
static void update_open_flags(Db *db, const OpenLeaderboards *open) {
    SqlRows *row = sql_select(
        db,
        db->is_shared
            ? "SELECT id, scene, play, revision, daily, open, id IN (SELECT leaderboard"
              " FROM served JOIN pg_stat_activity ON node = application_name) FROM leaderboards"
            : "SELECT id, scene, play, revision, daily, open, 0 FROM leaderboards ORDER BY id",
        NO_VALUES);
    while (sql_next(db, row)) {
        bool is_open = sql_column_integer(row, 6) ||
                       is_recent_daily(open, (Date)sql_column_integer(row, 4)) ||
                       is_listed(open, sql_column_text(row, 1), sql_column_bytes(row, 2),
                                 sql_column_integer(row, 3));
        if (is_open == (sql_column_integer(row, 5) != 0)) continue;
        sql_run(db, "UPDATE leaderboards SET open = ? WHERE id = ?",
                WITH(sql_integer(is_open), sql_integer(sql_column_integer(row, 0))));
    }
}

/* A record that is on the open leaderboard already needs no check. */
static void queue_checks(Db *db, int64_t leaderboard, const char *scene) {
    sql_run(db,
            "INSERT INTO record_checks SELECT ?1, key, name, win,"
            " (SELECT 1 FROM records AS own WHERE own.leaderboard = ?1 AND own.win = records.win"
            "  LIMIT 1)"
            " FROM leaderboards JOIN records ON leaderboard = id WHERE scene = ?2 AND id != ?1"
            " ON CONFLICT DO NOTHING",
            WITH(sql_integer(leaderboard), sql_text(scene)));
}

/* Every listed scene gets a row, even before its first win, so that a game which is in progress
 * when the scene is edited or removed still has a leaderboard. */
static void open_listed(Db *db, const OpenLeaderboard *listed) {
    for (LeaderboardId id = {listed->id.play, 1, listed->id.file};
         id.revision < listed->id.revision; id.revision++)
        if (sql_find_leaderboard(db, listed->scene, &id, 0))
            sql_add_leaderboard(db, listed, id.revision);
    int64_t leaderboard = sql_add_leaderboard(db, listed, listed->id.revision);
    if (db->is_shared)
        sql_run(db, "INSERT INTO served VALUES (?) ON CONFLICT DO NOTHING",
                WITH(sql_integer(leaderboard)));
    queue_checks(db, leaderboard, listed->scene);
}

static void delete_unused(Db *db, const Retention *limits) {
    sql_run(db,
            "UPDATE leaderboards SET unused_since = CASE WHEN unused_since IS NULL THEN " UPTIME
            " END WHERE (unused_since IS NULL) ="
            " (scene NOT IN (SELECT scene FROM leaderboards WHERE open != 0))",
            NO_VALUES);
    int64_t cutoff = sql_select_integer(db, "SELECT " UPTIME, NO_VALUES) -
                     (int64_t)limits->unused_days * SECONDS_PER_DAY;
    if (cutoff < 0) return;
    sql_run(db, "DELETE FROM leaderboards WHERE unused_since <= ?", WITH(sql_integer(cutoff)));
    sql_run(db, "DELETE FROM wins WHERE (used <= ? OR over_quota != 0) AND" WIN_IS_SPARE,
            WITH(sql_integer(cutoff)));
    sql_run(db,
            "DELETE FROM solved WHERE used <= ? AND NOT EXISTS (SELECT 1 FROM records"
            " WHERE leaderboard = solved.leaderboard AND key = solved.key)",
            WITH(sql_integer(cutoff)));
    sql_run(db, "DELETE FROM record_usage WHERE address != 0 AND wins = 0 AND marks = 0",
            NO_VALUES);
    sql_reclaim_space(db);
}

bool db_sweep_leaderboards(Db *db, OpenLeaderboards *open, const Retention *limits, Error *err) {
    sql_begin(db);
    sql_lock(db, LOCK_RECORDS);
    if (db->is_shared)
        sql_run(db, "DELETE FROM served WHERE node = current_setting('application_name')",
                NO_VALUES);
    update_open_flags(db, open);
    for (size_t i = 0; i < open->listed.count; i++)
        if (open->listed.items[i].has_goal) open_listed(db, &open->listed.items[i]);
    sql_release_wins_of_deleted_rooms(db, open);
    delete_unused(db, limits);
    if (sql_select_integer(db, "SELECT 1 FROM record_checks WHERE passed IS NULL LIMIT 1",
                           NO_VALUES))
        open->needs_checks = true;
    return sql_commit(db, err);
}
