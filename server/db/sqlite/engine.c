/* Runs statements on SQLite. */
#include "server/db/sqlite/sqlite.h"

#include <errno.h>
#include <stdlib.h>

typedef struct SqliteStatement {
    SqlRows rows; /* first, so that an SqlRows pointer can be cast to SqliteStatement */
    const char *text;
    sqlite3_stmt *handle;
} SqliteStatement;

static sqlite3_stmt *handle_of(SqlRows *rows) {
    return ((SqliteStatement *)rows)->handle;
}

/* ---- Failures ---- */

static const char *describe_failure(int code, int error) {
    bool is_file_error = code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
    if (code == SQLITE_FULL ||
        (is_file_error && (error == ENOSPC || error == EDQUOT || error == EFBIG)))
        return "the disk is full";
    if (code == SQLITE_READONLY || (is_file_error && (error == EROFS || error == EACCES)))
        return "the disk or the data folder is read-only";
    if (code == SQLITE_BUSY) return "another program is using the database";
    return code == SQLITE_IOERR ? "the disk reports an error" : sqlite3_errstr(code);
}

bool sqlite_check(Db *db, int code) {
    if (db->failure || code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return !db->failure;
    code = sqlite_of(db)->code = code & 0xFF;
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        sql_fail(db, SQL_DAMAGED);
    else
        sql_fail_as(db, SQL_FAILED, describe_failure(code, errno));
    return false;
}

/* ---- Statements ---- */

static SqliteStatement *prepare(Db *db, const char *text) {
    SqliteDb *sqlite = sqlite_of(db);
    for (size_t i = 0; i < sqlite->prepared.count; i++)
        if (sqlite->prepared.items[i]->text == text) return sqlite->prepared.items[i];
    sqlite3_stmt *handle;
    if (!sqlite_check(db, sqlite3_prepare_v3(sqlite->connection, text, -1,
                                             SQLITE_PREPARE_PERSISTENT, &handle, NULL)))
        return NULL;
    SqliteStatement *added = malloc(sizeof *added);
    if (added && LIST_PUSH(sqlite->prepared, added)) {
        *added = (SqliteStatement){{db->engine}, text, handle};
        return added;
    }
    free(added);
    sqlite3_finalize(handle);
    sql_fail(db, SQL_NO_MEMORY);
    return NULL;
}

static int bind_value(sqlite3_stmt *statement, int index, const SqlValue *value) {
    /* SQLite would bind a null pointer as NULL rather than as an empty value. */
    const char *data = value->bytes.data ? (const char *)value->bytes.data : "";
    if (value->is_null) return sqlite3_bind_null(statement, index);
    if (value->type == SQL_INTEGER) return sqlite3_bind_int64(statement, index, value->integer);
    if (value->type == SQL_BLOB)
        return sqlite3_bind_blob64(statement, index, data, value->bytes.size, SQLITE_STATIC);
    return sqlite3_bind_text64(statement, index, data, value->bytes.size, SQLITE_STATIC,
                               SQLITE_UTF8);
}

static SqlRows *select_rows(Db *db, const char *text, SqlValues values) {
    SqliteStatement *statement = prepare(db, text);
    if (!statement) return NULL;
    sqlite3_reset(statement->handle);
    for (size_t i = 0; i < values.count; i++)
        sqlite_check(db, bind_value(statement->handle, (int)i + 1, &values.items[i]));
    return &statement->rows;
}

static bool next_row(Db *db, SqlRows *rows) {
    errno = 0;
    int code = sqlite3_step(handle_of(rows));
    return sqlite_check(db, code) && code == SQLITE_ROW;
}

static void run(Db *db, const char *text, SqlValues values) {
    SqlRows *rows = select_rows(db, text, values);
    while (sql_next(db, rows)) continue;
}

static void script(Db *db, const char *text) {
    errno = 0;
    sqlite_check(db, sqlite3_exec(sqlite_of(db)->connection, text, NULL, NULL, NULL));
}

/* ---- Rows ---- */

static void reset(SqlRows *rows) {
    sqlite3_reset(handle_of(rows));
}

static bool column_is_null(SqlRows *rows, int column) {
    return sqlite3_column_type(handle_of(rows), column) == SQLITE_NULL;
}

static int64_t column_integer(SqlRows *rows, int column) {
    return sqlite3_column_int64(handle_of(rows), column);
}

static Bytes column_bytes(SqlRows *rows, int column) {
    const uint8_t *data = sqlite3_column_blob(handle_of(rows), column);
    return (Bytes){data, (size_t)sqlite3_column_bytes(handle_of(rows), column)};
}

static const char *column_text(SqlRows *rows, int column) {
    const char *text = (const char *)sqlite3_column_text(handle_of(rows), column);
    return text ? text : "";
}

/* ---- Operations ---- */

static void begin(Db *db) {
    run(db, "BEGIN IMMEDIATE", NO_VALUES);
    sqlite_of(db)->changes_at_begin = sqlite3_total_changes64(sqlite_of(db)->connection);
}

static void commit(Db *db) {
    run(db, "COMMIT", NO_VALUES);
}

void sqlite_reset_statements(Db *db) {
    const SqliteDb *sqlite = sqlite_of(db);
    for (size_t i = 0; i < sqlite->prepared.count; i++) reset(&sqlite->prepared.items[i]->rows);
}

static void finish(Db *db) {
    SqliteDb *sqlite = sqlite_of(db);
    sqlite_reset_statements(db);
    if (sqlite->connection && !sqlite3_get_autocommit(sqlite->connection))
        sqlite3_exec(sqlite->connection, "ROLLBACK", NULL, NULL, NULL);
    sqlite->code = SQLITE_OK;
}

/* ---- Upkeep ---- */

static void force_write(Db *db) {
    const SqliteDb *sqlite = sqlite_of(db);
    if (sqlite3_total_changes64(sqlite->connection) == sqlite->changes_at_begin) schema_touch(db);
}

static void reclaim_space(Db *db) {
    run(db, "PRAGMA incremental_vacuum", NO_VALUES);
}

/* Deleted rows are overwritten with zeroes, but the write-ahead log still has their old pages. */
static void erase_deleted(Db *db) {
    run(db, "PRAGMA wal_checkpoint(TRUNCATE)", NO_VALUES);
}

/* One wrong bit in the index of `pieces` can hide the pieces of many sound rooms. */
static bool repair_pieces(Db *db) {
    SqliteDb *sqlite = sqlite_of(db);
    if (sqlite->has_rebuilt_index) return false;
    int code = sqlite3_exec(sqlite->connection, "REINDEX pieces", NULL, NULL, NULL);
    /* If the damage has given two pieces the same key, the old index is still the better one. */
    sqlite->has_rebuilt_index = (code & 0xFF) == SQLITE_CONSTRAINT || sqlite_check(db, code);
    return true;
}

static void release_memory(Db *db) {
    sqlite3_db_release_memory(sqlite_of(db)->connection);
}

/* ---- Opening and closing ---- */

static void close_db(Db *db) {
    SqliteDb *sqlite = sqlite_of(db);
    for (size_t i = 0; i < sqlite->prepared.count; i++) {
        sqlite3_finalize(sqlite->prepared.items[i]->handle);
        free(sqlite->prepared.items[i]);
    }
    free(sqlite->prepared.items);
    sqlite3_close(sqlite->connection);
    free(sqlite);
}

static const SqlEngine engine = {
    .run = run,
    .select = select_rows,
    .next = next_row,
    .reset = reset,
    .column_is_null = column_is_null,
    .column_integer = column_integer,
    .column_bytes = column_bytes,
    .column_text = column_text,
    .script = script,
    .begin = begin,
    .commit = commit,
    .finish = finish,
    .close = close_db,
    .force_write = force_write,
    .reclaim_space = reclaim_space,
    .erase_deleted = erase_deleted,
    .repair_pieces = repair_pieces,
    .release_memory = release_memory,
};

Db *sqlite_new(void) {
    SqliteDb *sqlite = calloc(1, sizeof *sqlite);
    if (sqlite) sqlite->db.engine = &engine;
    return (Db *)sqlite;
}
