#include "server/db/retention.h"

const Retention default_retention = {
    .spare_wins = 1000, .spare_bytes = 64 << 20, .solved_rows = 50000, .closed_days = 30};

void retention_trim(Sql *sql, const Retention *limits) {
    sql_run(sql,
            "DELETE FROM wins WHERE id IN (SELECT id FROM"
            " (SELECT id, count(*) OVER newer AS number, sum(size) OVER newer AS bytes FROM wins"
            "  WHERE id NOT IN (SELECT win FROM records) WINDOW newer AS (ORDER BY id DESC))"
            " WHERE number > ? OR bytes > ?)",
            WITH(sql_integer(limits->spare_wins), sql_integer(limits->spare_bytes)));
    sql_run(sql,
            "DELETE FROM solved WHERE last_win <="
            " (SELECT last_win FROM solved ORDER BY last_win DESC LIMIT 1 OFFSET ?) AND NOT EXISTS"
            " (SELECT 1 FROM records WHERE board = solved.board AND key = solved.key)",
            WITH(sql_integer(limits->solved_rows)));
    sql_run(sql, "PRAGMA incremental_vacuum", NO_VALUES);
}

void retention_sweep(Sql *sql, const Retention *limits, const OpenBoards *boards) {
    sqlite3_stmt *row =
        sql_select(sql, "SELECT id, digest, daily, closed FROM boards ORDER BY id", NO_VALUES);
    while (sql_next(sql, row)) {
        bool is_open = open_boards_find_listed(boards, sql_column_bytes(row, 1)) ||
                       open_boards_is_recent_daily(boards, (Date)sqlite3_column_int64(row, 2));
        if (is_open == (sqlite3_column_int64(row, 3) == 0)) continue;
        sql_run(sql, "UPDATE boards SET closed = ? WHERE id = ?",
                WITH(sql_integer(is_open ? 0 : boards->today),
                     sql_integer(sqlite3_column_int64(row, 0))));
    }
    sql_run(sql, "DELETE FROM boards WHERE closed BETWEEN 1 AND ?",
            WITH(sql_integer(date_before(boards->today, limits->closed_days))));
    retention_trim(sql, limits);
}
