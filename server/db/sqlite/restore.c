/* Checks a backup before it takes the place of the database. */
#include "server/db/restore.h"

#include "server/db/sqlite/sqlite.h"

const char *const db_file_names[] = {DATABASE_FILE, DATABASE_FILE "-wal", DATABASE_FILE "-shm",
                                     DATABASE_FILE "-journal", NULL};

static bool check_format(Db *db, const char *name, Error *err) {
    int64_t version = sql_select_integer(db, "PRAGMA user_version", NO_VALUES),
            id = sql_select_integer(db, "PRAGMA application_id", NO_VALUES);
    if (db->failure && sqlite_of(db)->code != SQLITE_NOTADB) return true;
    if (id != APPLICATION_ID || version < 1)
        return error_set(err, REASON_STORAGE, "%s is not a backup of Ferry's database.", name);
    return version <= schema_latest_version() ||
           error_set(err, REASON_STORAGE,
                     "%s was written by a newer Ferry: its format is %lld, and this one knows up "
                     "to %lld. Upgrade Ferry.",
                     name, (long long)version, (long long)schema_latest_version());
}

static bool check_contents(Db *db, const char *name, Error *err) {
    SqlRows *result = sql_select(db, "PRAGMA integrity_check(1)", NO_VALUES);
    if (!sql_next(db, result) || !bytes_equal(sql_column_bytes(result, 0), bytes_of_text("ok")))
        sql_fail(db, SQL_DAMAGED);
    sql_reset(result);
    /* Closing would merge the log too, but would not report a failure. */
    sql_script(db, "PRAGMA wal_checkpoint(TRUNCATE)");
    Error cause;
    return sql_finish(db, &cause) ||
           error_set(err, REASON_STORAGE, "%s cannot be restored: %s.", name, cause.message);
}

bool db_check_backup(const char *path, const char *name, Error *err) {
    Db *db = sqlite_new();
    if (!db) return error_out_of_memory(err);
    /* SQLite would take a path that begins with "file:" for a URI. */
    Buffer plain = {0};
    buffer_printf(&plain, "%s%s", path[0] == '/' ? "" : "./", path);
    sqlite_check(db, plain.failed ? SQLITE_NOMEM
                                  : sqlite3_open_v2(buffer_text(&plain), &sqlite_of(db)->connection,
                                                    SQLITE_OPEN_READWRITE, NULL));
    buffer_free(&plain);
    sql_script(db, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA trusted_schema = OFF;"
                   "PRAGMA temp_store = MEMORY");
    bool is_sound = check_format(db, name, err) && check_contents(db, name, err);
    db_close(db);
    return is_sound;
}

bool db_try_opening(const char *folder, ServerKeyCopy *key, Error *err) {
    DbContents contents;
    Db *db = db_open(folder, &contents, err);
    *key = contents.server_key;
    db_contents_free(&contents);
    if (db) db_close(db);
    return db != NULL;
}
