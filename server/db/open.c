#include "server/db/open.h"

#include "common/os/files.h"
#include "server/db/migrations.h"

#include <string.h>

/* With the lock held throughout there is no shared-memory file, and no second writer. */
static const char *const OPENING = "PRAGMA locking_mode = EXCLUSIVE; PRAGMA trusted_schema = OFF;"
                                   "PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;"
                                   "PRAGMA cache_size = -1024; PRAGMA synchronous = FULL;"
                                   "PRAGMA journal_size_limit = 4194304";

static void checkpoint_on_close(const Sql *sql, bool should) {
    if (sql->connection)
        sqlite3_db_config(sql->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !should, NULL);
}

static void check_pages(Sql *sql) {
    sqlite3_stmt *verdict = sql_select(sql, "PRAGMA quick_check(1)", NO_VALUES);
    if (!sql_next(sql, verdict) || !bytes_equal(sql_column_bytes(verdict, 0), bytes_of_text("ok")))
        sql_fail(sql, SQLITE_CORRUPT);
    sqlite3_reset(verdict);
}

static bool is_ours(Sql *sql, const char *path, int64_t version, Error *err) {
    bool is_empty =
        version == 0 && !sql_select_integer(sql, "SELECT count(*) FROM sqlite_schema", NO_VALUES);
    bool is_marked = sql_select_integer(sql, "PRAGMA application_id", NO_VALUES) == APPLICATION_ID;
    if (sql->failure || is_empty) return true;
    if (!is_marked || version < 1)
        return error_set(err, REASON_STORAGE,
                         "%s is not Ferry's database. Move it away, or choose "
                         "another folder with --data.",
                         path);
    return version <= schema_newest() ||
           error_set(err, REASON_STORAGE,
                     "%s was written by a newer Ferry: its format is %lld, and this "
                     "one knows up to %lld. Upgrade Ferry. Nothing has been changed.",
                     path, (long long)version, (long long)schema_newest());
}

/* A kill cannot tell these from the faster settings, but a power cut can. */
static void require_durability(Sql *sql) {
    enum { SYNCHRONOUS_FULL = 2 };
    sqlite3_stmt *mode = sql_select(sql, "PRAGMA journal_mode = WAL", NO_VALUES);
    bool is_wal =
        sql_next(sql, mode) && bytes_equal(sql_column_bytes(mode, 0), bytes_of_text("wal"));
    sqlite3_reset(mode);
    if (!is_wal || sql_select_integer(sql, "PRAGMA synchronous", NO_VALUES) != SYNCHRONOUS_FULL)
        sql_fail(sql, SQLITE_MISUSE);
}

static bool conclude(Sql *sql, const char *path, Error *err) {
    int code = sql->failure & 0xFF;
    Error cause;
    if (sql_finish(sql, &cause)) return true;
    /* A table that is missing is a mere error to SQLite. */
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR)
        return error_set(err, REASON_STORAGE,
                         "%s is damaged. Put a backup in its place, or move it and "
                         "any %s-wal away to start afresh. Nothing has been changed.",
                         path, DATABASE_FILE);
    return error_set(err, REASON_STORAGE, "%s cannot be used: %s.", path, cause.message);
}

static bool connect_to(Sql *sql, const char *path, bool has_journal, Error *err) {
    if (!file_exists(path) && has_journal)
        return error_set(err, REASON_STORAGE,
                         "%s is missing, though its -wal file is there. Put it "
                         "back, or move that away to start afresh.",
                         path);
    /* SQLite would let anyone read a file that it made. Its journal gets the same rights. */
    if (!file_exists(path) && !private_file_write(path, (Bytes){0}, KEEP_OLD, err)) return false;
    int code =
        sqlite3_open_v2(path, &sql->connection,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_EXRESCODE, NULL);
    if (code != SQLITE_OK) {
        sql_fail(sql, code);
        sql->system_error = sqlite3_system_errno(sql->connection);
    } else if (sqlite3_db_readonly(sql->connection, "main")) {
        sql_fail(sql, SQLITE_READONLY);
    }
    /* Closing folds the journal into the database, and a refusal must change neither. */
    checkpoint_on_close(sql, !has_journal);
    sql_script(sql, OPENING);
    return true;
}

static bool open_file(Sql *sql, const char *path, bool has_journal, DatabaseReader *read,
                      void *context, Error *err) {
    if (!connect_to(sql, path, has_journal, err)) return false;
    int64_t version = sql_select_integer(sql, "PRAGMA user_version", NO_VALUES);
    if (!is_ours(sql, path, version, err)) return false;
    check_pages(sql);
    /* This lets the file shrink, and can only be chosen before there are tables. */
    if (version == 0) sql_script(sql, "PRAGMA auto_vacuum = INCREMENTAL");
    schema_migrate(sql, version);
    read(sql, context);
    require_durability(sql);
    return conclude(sql, path, err);
}

bool database_open(Sql *sql, const char *folder, DatabaseReader *read, void *context, Error *err) {
    *sql = (Sql){0};
    Buffer path = {0}, journal = {0};
    /* A path that began with "file:" would be taken for an address. */
    buffer_printf(&path, "%s%s/%s", strncmp(folder, "file:", 5) ? "" : "./", folder, DATABASE_FILE);
    buffer_printf(&journal, "%s-wal", buffer_text(&path));
    bool opened = journal.failed || path.failed
                      ? error_out_of_memory(err)
                      : open_file(sql, buffer_text(&path), file_exists(buffer_text(&journal)), read,
                                  context, err);
    if (opened)
        checkpoint_on_close(sql, true);
    else
        sql_close(sql);
    buffer_free(&path);
    buffer_free(&journal);
    return opened;
}
