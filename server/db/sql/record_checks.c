/* Hands out the wins that are queued to be checked, and carries over those that pass. */
#include "server/db/sql/leaderboards.h"

/* A batch ends when it has reached either of these. */
enum { BATCH_WINS = LEADERBOARD_PLACES, BATCH_BYTES = 256 << 10 };

static void read_whole_replay(Db *db, RecordCheck *check) {
    SqlRows *row = sql_select(db, "SELECT bytes FROM replays WHERE win = ? ORDER BY piece",
                              WITH(sql_integer(check->win)));
    while (sql_next(db, row)) buffer_append(&check->replay, sql_column_bytes(row, 0));
    if (check->replay.failed) sql_fail(db, SQL_NO_MEMORY);
}

static void read_batch(Db *db, int64_t leaderboard, RecordCheckBatch *batch) {
    SqlRows *row = sql_select(db,
                              "SELECT DISTINCT win FROM record_checks"
                              " WHERE leaderboard = ? AND passed IS NULL ORDER BY win LIMIT ?",
                              WITH(sql_integer(leaderboard), sql_integer(BATCH_WINS)));
    for (size_t bytes = 0; bytes < BATCH_BYTES && sql_next(db, row);) {
        if (!LIST_PUSH(batch->checks, (RecordCheck){.win = sql_column_integer(row, 0)})) {
            sql_fail(db, SQL_NO_MEMORY);
            return;
        }
        RecordCheck *check = &batch->checks.items[batch->checks.count - 1];
        read_whole_replay(db, check);
        bytes += check->replay.size;
    }
}

static int64_t find_batch_leaderboard(Db *db, const RecordCheckBatch *batch) {
    return sql_find_leaderboard(db, batch->leaderboard.scene, &batch->leaderboard.id, 0);
}

bool db_read_record_checks(Db *db, const OpenLeaderboards *open, RecordCheckBatch *batch,
                           Error *err) {
    sql_begin_reading(db);
    for (size_t i = 0; i < open->listed.count && batch->checks.count == 0; i++) {
        batch->leaderboard = open->listed.items[i];
        read_batch(db, find_batch_leaderboard(db, batch), batch);
    }
    return sql_finish(db, err);
}

/* The win may have been removed while it was being checked, and then it has no rows here. */
static void carry_over(Db *db, int64_t leaderboard, int64_t win) {
    SqlRows *row = sql_select(db,
                              "SELECT leaderboard, win, key, name FROM record_checks"
                              " WHERE win = ? AND leaderboard = ?",
                              WITH(sql_integer(win), sql_integer(leaderboard)));
    while (sql_next(db, row)) {
        RecordEntry entry = sql_column_record(row);
        if (sql_enter_record(db, &entry)) sql_mark_solved(db, &entry, true, 0);
    }
}

bool db_save_record_checks(Db *db, const RecordCheckBatch *batch, Error *err) {
    sql_begin(db);
    sql_lock(db, LOCK_RECORDS);
    int64_t leaderboard = find_batch_leaderboard(db, batch);
    for (size_t i = 0; i < batch->checks.count; i++) {
        const RecordCheck *check = &batch->checks.items[i];
        if (check->has_passed) carry_over(db, leaderboard, check->win);
        sql_run(db, "UPDATE record_checks SET passed = ? WHERE win = ? AND leaderboard = ?",
                WITH(sql_integer(check->has_passed), sql_integer(check->win),
                     sql_integer(leaderboard)));
    }
    sql_trim_leaderboard(db, leaderboard);
    sql_delete_wins_over_quota(db);
    return sql_commit(db, err);
}
