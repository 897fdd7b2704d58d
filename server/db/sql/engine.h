/* What an SQL engine provides to engine.c, which implements sql.h. An engine's own connection
 * begins with a Db, and its own rows begin with an SqlRows. After a failure, it is asked only to
 * `reset`, `wait`, `finish` and `close`. */
#pragma once

#include "server/db/sql/sql.h"

struct SqlRows {
    const SqlEngine *engine;
};

/* Each of these does the work of the function of that name in sql.h or db.h. */
struct SqlEngine {
    void (*run)(Db *db, const char *text, SqlValues values);
    SqlRows *(*select)(Db *db, const char *text, SqlValues values);
    bool (*next)(Db *db, SqlRows *rows);
    void (*reset)(SqlRows *rows);
    bool (*column_is_null)(SqlRows *rows, int column);
    int64_t (*column_integer)(SqlRows *rows, int column);
    Bytes (*column_bytes)(SqlRows *rows, int column);
    const char *(*column_text)(SqlRows *rows, int column);
    void (*script)(Db *db, const char *text);
    void (*begin)(Db *db);
    void (*commit)(Db *db);
    void (*finish)(Db *db);
    void (*close)(Db *db);
    /* An engine that has no need of one of these leaves it NULL. */
    void (*begin_reading)(Db *db);
    void (*ask_integer)(Db *db, const char *text, SqlValues values, int64_t *answer);
    void (*wait)(Db *db);
    void (*lock)(Db *db, SqlLock lock, uint32_t id);
    void (*force_write)(Db *db);
    void (*reclaim_space)(Db *db);
    void (*erase_deleted)(Db *db);
    bool (*repair_pieces)(Db *db);
    void (*release_memory)(Db *db);
    void (*interrupt)(Db *db);
};
