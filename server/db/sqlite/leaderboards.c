/* Stores wins, their replays, the leaderboards and the solved marks. */
#include "common/kinds/crossing/generator/daily.h"
#include "server/db/sqlite/sql.h"

#include <string.h>

/* The order of a leaderboard, for a query that joins `wins`. */
#define ORDER_BY_RANK " ORDER BY wins.cost, wins.ticks, wins.id"

enum { SHORT_FINGERPRINT = 9 };    /* the first two groups of digits */
enum { REPLAY_PIECE = 128 << 10 }; /* small enough that a client can request several at once */

static uint32_t column_uint(sqlite3_stmt *row, int column) {
    return (uint32_t)sqlite3_column_int64(row, column);
}

static void add_row(Db *db, Buffer *rows, const Message *row) {
    if (!message_write(rows, row)) sql_fail(db, rows->failed ? SQLITE_NOMEM : SQLITE_CORRUPT);
}

/* A board is known by its row id. These return 0 for one that has had no win. */
static int64_t find_board(Db *db, Bytes leaderboard_id) {
    return sql_select_integer(db, "SELECT id FROM boards WHERE digest = ?",
                              WITH(sql_blob(leaderboard_id)));
}

static int64_t find_daily_board(Db *db, Date date) {
    return sql_select_integer(db, "SELECT id FROM boards WHERE daily = ? ORDER BY id DESC",
                              WITH(sql_integer(date)));
}

/* Counts from 1, and teammates share a place. Returns 0 if the key is not on the board. */
static uint32_t board_place(Db *db, int64_t board, const PublicKey *key) {
    return (uint32_t)sql_select_integer(
        db,
        "SELECT place FROM (SELECT key, rank() OVER (" ORDER_BY_RANK ") AS place"
        " FROM records JOIN wins ON wins.id = win WHERE board = ?) WHERE key = ?",
        WITH(sql_integer(board), sql_key(key)));
}

/* If `scene` is NULL, the row names the scene id that is stored with the board. */
static void add_best(Db *db, int64_t board, const char *scene, const PublicKey *key, Buffer *rows) {
    sqlite3_stmt *row = sql_select(db,
                                   "SELECT scene, cost, ticks, counts FROM solved"
                                   " JOIN boards ON id = board WHERE board = ? AND key = ?",
                                   WITH(sql_integer(board), sql_key(key)));
    if (!sql_next(db, row)) return;
    add_row(db, rows,
            &(Message){MSG_BEST, .best = {scene ? scene : sql_column_text(row, 0),
                                          column_uint(row, 1), column_uint(row, 2),
                                          column_uint(row, 3) != 0, board_place(db, board, key)}});
}

bool db_read_leaderboard(Db *db, const LeaderboardId *id, Date daily, const PublicKey *key,
                         Buffer *rows, Error *err) {
    int64_t board = id ? find_board(db, leaderboard_id_bytes(id)) : find_daily_board(db, daily);
    sqlite3_stmt *row = sql_select(
        db,
        "SELECT key, rank() OVER (" ORDER_BY_RANK "), name, cost, ticks, players, bot, won_at, code"
        " FROM records JOIN wins ON wins.id = win WHERE board = ?" ORDER_BY_RANK ", name",
        WITH(sql_integer(board)));
    while (sql_next(db, row)) {
        PublicKey holder = {0};
        Bytes stored = sql_column_bytes(row, 0);
        if (stored.size == sizeof holder.bytes) memcpy(holder.bytes, stored.data, stored.size);
        Fingerprint fingerprint = key_fingerprint(&holder);
        fingerprint.text[SHORT_FINGERPRINT] = 0;
        add_row(db, rows,
                &(Message){MSG_RECORD, .record = {.place = column_uint(row, 1),
                                                  .name = sql_column_text(row, 2),
                                                  .fingerprint = fingerprint.text,
                                                  .cost = column_uint(row, 3),
                                                  .ticks = column_uint(row, 4),
                                                  .players = column_uint(row, 5),
                                                  .bot = column_uint(row, 6) != 0,
                                                  .yours = keys_equal(&holder, key),
                                                  .won_at = column_uint(row, 7),
                                                  .replay = sql_column_text(row, 8)}});
    }
    add_best(db, board, NULL, key, rows);
    return sql_finish(db, err);
}

bool db_read_bests(Db *db, const OpenLeaderboards *boards, const PublicKey *key, Buffer *rows,
                   Error *err) {
    for (size_t i = 0; i < boards->listed.count; i++)
        add_best(db, find_board(db, leaderboard_id_bytes(&boards->listed.items[i].leaderboard_id)),
                 NULL, key, rows);
    if (boards->today) add_best(db, find_daily_board(db, boards->today), DAILY_ID, key, rows);
    return sql_finish(db, err);
}

bool db_read_replay(Db *db, const char *replay_id, uint32_t piece, Buffer *data, uint32_t *size,
                    Error *err) {
    sqlite3_stmt *row = sql_select(db,
                                   "SELECT size, bytes FROM wins JOIN replays ON win = id"
                                   " WHERE code = lower(trim(?)) AND piece = ?",
                                   WITH(sql_text(replay_id), sql_integer(piece)));
    *size = 0;
    if (sql_next(db, row)) {
        *size = column_uint(row, 0);
        buffer_append(data, sql_column_bytes(row, 1));
        if (data->failed) sql_fail(db, SQLITE_NOMEM);
    }
    return sql_finish(db, err);
}

/* Deletes the oldest wins and solved marks that are beyond the limits, except those that are on a
 * board, and returns the freed pages to the file system. */
static void trim_wins(Db *db, const Retention *limits) {
    sql_run(db,
            "DELETE FROM wins WHERE id IN (SELECT id FROM"
            " (SELECT id, count(*) OVER newer AS number, sum(size) OVER newer AS bytes FROM wins"
            "  WHERE id NOT IN (SELECT win FROM records) WINDOW newer AS (ORDER BY id DESC))"
            " WHERE number > ? OR bytes > ?)",
            WITH(sql_integer(limits->spare_wins), sql_integer(limits->spare_bytes)));
    sql_run(db,
            "DELETE FROM solved WHERE last_win <="
            " (SELECT last_win FROM solved ORDER BY last_win DESC LIMIT 1 OFFSET ?) AND NOT EXISTS"
            " (SELECT 1 FROM records WHERE board = solved.board AND key = solved.key)",
            WITH(sql_integer(limits->solved_rows)));
    sql_run(db, "PRAGMA incremental_vacuum", NO_VALUES);
}

bool db_sweep_leaderboards(Db *db, const OpenLeaderboards *boards, const Retention *limits,
                           Error *err) {
    sql_run(db, "BEGIN", NO_VALUES);
    sqlite3_stmt *row =
        sql_select(db, "SELECT id, digest, daily, closed FROM boards ORDER BY id", NO_VALUES);
    while (sql_next(db, row)) {
        bool is_open =
            open_leaderboards_find_listed(boards, sql_column_bytes(row, 1)) ||
            open_leaderboards_is_recent_daily(boards, (Date)sqlite3_column_int64(row, 2));
        if (is_open == (sqlite3_column_int64(row, 3) == 0)) continue;
        sql_run(db, "UPDATE boards SET closed = ? WHERE id = ?",
                WITH(sql_integer(is_open ? 0 : boards->today),
                     sql_integer(sqlite3_column_int64(row, 0))));
    }
    sql_run(db, "DELETE FROM boards WHERE closed BETWEEN 1 AND ?",
            WITH(sql_integer(date_before(boards->today, limits->closed_days))));
    trim_wins(db, limits);
    return sql_commit(db, err);
}

static int64_t insert_win(Db *db, const Win *win) {
    sql_run(db, "INSERT INTO wins VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
            WITH(sql_text(win->replay_id), sql_text(win->scene), sql_integer((int64_t)win->won_at),
                 sql_integer(win->cost), sql_integer(win->ticks), sql_integer(win->players),
                 sql_integer(win->bot), sql_integer((int64_t)win->replay.size)));
    int64_t id = sqlite3_last_insert_rowid(db->connection), number = 0;
    for (Bytes rest = buffer_bytes(&win->replay); rest.size > 0; number++) {
        Bytes piece = {rest.data, rest.size < REPLAY_PIECE ? rest.size : REPLAY_PIECE};
        sql_run(db, "INSERT INTO replays VALUES (?, ?, ?)",
                WITH(sql_integer(id), sql_integer(number), sql_blob(piece)));
        rest = bytes_after(rest, piece.size);
    }
    return id;
}

static int64_t open_board(Db *db, const OpenLeaderboard *scene) {
    Bytes leaderboard_id = leaderboard_id_bytes(&scene->leaderboard_id);
    sql_run(db,
            "INSERT INTO boards VALUES (NULL, ?, ?, ?, 0)"
            " ON CONFLICT DO UPDATE SET daily = excluded.daily, closed = 0",
            WITH(sql_blob(leaderboard_id), sql_text(scene->id), sql_integer(scene->daily)));
    return find_board(db, leaderboard_id);
}

/* Keeps the key's best win. A win that can be ranked is better than any that cannot. */
static void mark_solved(Db *db, int64_t board, int64_t id, const Win *win, const PublicKey *key) {
    sql_run(db,
            "INSERT INTO solved VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6) ON CONFLICT DO UPDATE"
            " SET counts = ?3, cost = ?4, ticks = ?5, best_win = ?6"
            " WHERE (-?3, ?4, ?5) < (-counts, cost, ticks)",
            WITH(sql_integer(board), sql_key(key), sql_integer(win->best_rank == RANK_NEW_RECORD),
                 sql_integer(win->cost), sql_integer(win->ticks), sql_integer(id)));
    sql_run(db, "UPDATE solved SET last_win = ? WHERE board = ? AND key = ?",
            WITH(sql_integer(id), sql_integer(board), sql_key(key)));
}

static Rank enter_record(Db *db, int64_t board, int64_t id, const Win *win, const Winner *winner) {
    if (sql_select_integer(db,
                           "SELECT 1 FROM records JOIN wins ON id = win"
                           " WHERE board = ? AND key = ? AND (cost, ticks) <= (?, ?)",
                           WITH(sql_integer(board), sql_key(&winner->key), sql_integer(win->cost),
                                sql_integer(win->ticks))))
        return RANK_NOT_BETTER;
    sql_run(db, "REPLACE INTO records VALUES (?, ?, ?, ?)",
            WITH(sql_integer(board), sql_key(&winner->key), sql_text(winner->name.text),
                 sql_integer(id)));
    return RANK_NEW_RECORD;
}

static Rank rank_winner(Db *db, int64_t board, int64_t id, const Win *win, const Winner *winner) {
    if (win->best_rank == RANK_SOLUTION_SHOWN) return RANK_SOLUTION_SHOWN;
    if (!board) return RANK_NO_LEADERBOARD;
    if (!winner->is_credited) return RANK_MADE_NO_MOVE;
    mark_solved(db, board, id, win, &winner->key);
    return win->best_rank == RANK_NEW_RECORD ? enter_record(db, board, id, win, winner)
                                             : win->best_rank;
}

static void trim_board(Db *db, int64_t board) {
    sql_run(db,
            "DELETE FROM records WHERE board = ?1 AND key IN (SELECT key FROM records"
            " JOIN wins ON id = win WHERE board = ?1" ORDER_BY_RANK ", name LIMIT -1 OFFSET ?2)",
            WITH(sql_integer(board), sql_integer(LEADERBOARD_PLACES)));
}

static void write_win(Db *db, OpenLeaderboards *boards, Win *win) {
    bool is_kept = win->best_rank != RANK_SOLUTION_SHOWN;
    const OpenLeaderboard *scene =
        is_kept
            ? open_leaderboards_find(boards, win->scene, leaderboard_id_bytes(&win->leaderboard_id))
            : NULL;
    int64_t id = is_kept ? insert_win(db, win) : 0, board = scene ? open_board(db, scene) : 0;
    Winner *winners = win->winners.items;
    for (size_t i = 0; i < win->winners.count; i++)
        winners[i].rank = rank_winner(db, board, id, win, &winners[i]);
    trim_board(db, board);
    for (size_t i = 0; i < win->winners.count; i++) {
        winners[i].place = board_place(db, board, &winners[i].key);
        if (winners[i].rank <= RANK_NOT_BETTER && !winners[i].place) winners[i].rank = RANK_TOO_LOW;
    }
    win->has_ranks = true;
    win->has_replay = is_kept && win->replay.size > 0;
    buffer_free(&win->replay);
}

void sql_write_wins(Db *db, WinList *wins, OpenLeaderboards *boards, const Retention *limits) {
    for (size_t i = 0; i < wins->count; i++) write_win(db, boards, &wins->items[i]);
    if (wins->count > 0) trim_wins(db, limits);
}

bool db_remove_record(Db *db, const char *replay_id, bool *found, Error *err) {
    sql_begin(db);
    int64_t win = sql_select_integer(db, "SELECT id FROM wins WHERE code = lower(trim(?))",
                                     WITH(sql_text(replay_id)));
    *found = win != 0;
    if (!*found) return sql_commit(db, err);
    sql_run(db, "DELETE FROM solved WHERE best_win = ?", WITH(sql_integer(win)));
    sql_run(db, "DELETE FROM wins WHERE id = ?", WITH(sql_integer(win)));
    sql_run(db, "PRAGMA incremental_vacuum", NO_VALUES);
    return sql_commit(db, err);
}
