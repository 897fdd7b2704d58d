#include "server/db/win_removal.h"

bool record_remove(Sql *sql, const char *id) {
    int64_t win = sql_select_integer(sql, "SELECT id FROM wins WHERE code = lower(trim(?))",
                                     WITH(sql_text(id)));
    if (win == 0) return false;
    sql_run(sql, "DELETE FROM solved WHERE best_win = ?", WITH(sql_integer(win)));
    sql_run(sql, "DELETE FROM wins WHERE id = ?", WITH(sql_integer(win)));
    sql_run(sql, "PRAGMA incremental_vacuum", NO_VALUES);
    return true;
}
