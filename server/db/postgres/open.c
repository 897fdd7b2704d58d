/* Opens a fleet's database when a node starts. */
#include "server/base/log.h"
#include "server/db/postgres/schema.h"

/* A node that was killed leaves its rows behind. */
static void delete_rows_of_old_nodes(Db *db) {
#define IS_OLD "seen < now() - interval '30 days'"
    sql_run(db, "DELETE FROM writers WHERE " IS_OLD, NO_VALUES);
    sql_lock(db, LOCK_RECORDS);
    sql_run(db,
            "DELETE FROM served WHERE " IS_OLD " AND NOT EXISTS"
            " (SELECT 1 FROM pg_stat_activity WHERE application_name = node)",
            NO_VALUES);
}

static bool finish_opening(Db *db, bool (*end)(Db *db, Error *err), Error *err) {
    Error cause;
    return end(db, &cause) ||
           error_set(err, REASON_STORAGE, "The database cannot be used, as %s.", cause.message);
}

/* Of several nodes that start at once, the first to get the lock makes the tables and the key. */
static bool set_up(Db *db, const char *unimported, Error *err) {
    sql_begin(db);
    sql_run(db, "SET LOCAL idle_in_transaction_session_timeout = '5s'", NO_VALUES);
    sql_lock(db, LOCK_SCHEMA);
    bool is_empty = postgres_is_empty(db) && !db->failure;
    if (is_empty && unimported)
        return error_set(err, REASON_STORAGE,
                         "The database is empty, but %s holds a server's data. Copy that with "
                         "\"ferryd --database URL --import %s\", or choose another folder with "
                         "--data to start afresh.",
                         unimported, unimported);
    if (!postgres_migrate(db, err)) return false;
    if (is_empty) {
        KeyPair keys = key_pair_generate();
        sql_write_server_key(db, &keys);
    }
    if (unimported && !is_empty && !db->failure)
        log_line(LOG_WARNING, "%s holds a server's own data, which a node of a fleet does not use",
                 unimported);
    delete_rows_of_old_nodes(db);
    return finish_opening(db, sql_commit, err);
}

static bool load(Db *db, DbContents *contents, Error *err) {
    sql_begin_reading(db);
    sql_load_contents(db, contents);
    if (!contents->server_key.is_present)
        sql_fail_as(db, SQL_DAMAGED, "the server's key is missing from it or is damaged");
    return finish_opening(db, sql_finish, err);
}

Db *db_open_server(const DbServerDef *def, const char *unimported, DbContents *contents,
                   Error *err) {
    *contents = (DbContents){0};
    Db *db = db_connect(def, err);
    if (!db || (set_up(db, unimported, err) && load(db, contents, err))) return db;
    sql_finish(db, &(Error){0});
    db_close(db);
    return NULL;
}
