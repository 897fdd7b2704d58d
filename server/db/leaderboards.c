#include "server/db/leaderboards.h"

#include <string.h>

enum { SHORT_FINGERPRINT = 9 }; /* two groups of digits */

static uint32_t number_in(sqlite3_stmt *row, int column) {
    return (uint32_t)sqlite3_column_int64(row, column);
}

static const char *text_in(sqlite3_stmt *row, int column) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text ? text : "";
}

static void add_row(Sql *sql, Buffer *rows, const Message *row) {
    if (!message_write(rows, row)) sql_fail(sql, rows->failed ? SQLITE_NOMEM : SQLITE_CORRUPT);
}

int64_t board_of_digest(Sql *sql, Bytes digest) {
    return sql_select_integer(sql, "SELECT id FROM boards WHERE digest = ?",
                              WITH(sql_blob(digest)));
}

int64_t board_of_daily(Sql *sql, Date date) {
    return sql_select_integer(sql, "SELECT id FROM boards WHERE daily = ? ORDER BY id DESC",
                              WITH(sql_integer(date)));
}

uint32_t board_place(Sql *sql, int64_t board, const PublicKey *key) {
    return (uint32_t)sql_select_integer(
        sql,
        "SELECT place FROM (SELECT key, rank() OVER (" ORDER_BY_RANK ") AS place"
        " FROM records JOIN wins ON wins.id = win WHERE board = ?) WHERE key = ?",
        WITH(sql_integer(board), sql_key(key)));
}

/* `scene` may be NULL, for the board's own id. */
static void add_best(Sql *sql, int64_t board, const char *scene, const PublicKey *key,
                     Buffer *rows) {
    sqlite3_stmt *row = sql_select(sql,
                                   "SELECT scene, cost, ticks, counts FROM solved"
                                   " JOIN boards ON id = board WHERE board = ? AND key = ?",
                                   WITH(sql_integer(board), sql_key(key)));
    if (!sql_next(sql, row)) return;
    add_row(sql, rows,
            &(Message){MSG_BEST, .best = {scene ? scene : text_in(row, 0), number_in(row, 1),
                                          number_in(row, 2), number_in(row, 3) != 0,
                                          board_place(sql, board, key)}});
}

void board_read(Sql *sql, int64_t board, const PublicKey *asker, Buffer *rows) {
    sqlite3_stmt *row = sql_select(
        sql,
        "SELECT key, rank() OVER (" ORDER_BY_RANK "), name, cost, ticks, players, bot, won_at, code"
        " FROM records JOIN wins ON wins.id = win WHERE board = ?" ORDER_BY_RANK ", name",
        WITH(sql_integer(board)));
    while (sql_next(sql, row)) {
        PublicKey key = {0};
        Bytes stored = sql_column_bytes(row, 0);
        if (stored.size == sizeof key.bytes) memcpy(key.bytes, stored.data, stored.size);
        Fingerprint fingerprint = key_fingerprint(&key);
        fingerprint.text[SHORT_FINGERPRINT] = 0;
        add_row(sql, rows,
                &(Message){MSG_RECORD, .record = {.place = number_in(row, 1),
                                                  .name = text_in(row, 2),
                                                  .fingerprint = fingerprint.text,
                                                  .cost = number_in(row, 3),
                                                  .ticks = number_in(row, 4),
                                                  .players = number_in(row, 5),
                                                  .bot = number_in(row, 6) != 0,
                                                  .yours = keys_equal(&key, asker),
                                                  .won_at = number_in(row, 7),
                                                  .replay = text_in(row, 8)}});
    }
    add_best(sql, board, NULL, asker, rows);
}

void board_read_bests(Sql *sql, const OpenBoards *boards, const PublicKey *key, Buffer *rows) {
    for (size_t i = 0; i < boards->listed.count; i++)
        add_best(sql, board_of_digest(sql, leaderboard_id_bytes(&boards->listed.items[i].digest)),
                 NULL, key, rows);
    if (boards->today) add_best(sql, board_of_daily(sql, boards->today), DAILY_ID, key, rows);
}

uint32_t board_read_replay(Sql *sql, const char *code, uint32_t piece, Buffer *data) {
    sqlite3_stmt *row = sql_select(sql,
                                   "SELECT size, bytes FROM wins JOIN replays ON win = id"
                                   " WHERE code = lower(trim(?)) AND piece = ?",
                                   WITH(sql_text(code), sql_integer(piece)));
    if (!sql_next(sql, row)) return 0;
    buffer_append(data, sql_column_bytes(row, 1));
    if (data->failed) sql_fail(sql, SQLITE_NOMEM);
    return number_in(row, 0);
}
