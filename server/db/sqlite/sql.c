#include "server/db/sqlite/sql.h"

#include "common/math/hash.h"

#include <errno.h>

void sql_fail(Db *db, int code) {
    if (!db->failure) db->failure = code;
}

bool sql_check(Db *db, int code) {
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return !db->failure;
    if (!db->failure) db->system_error = errno;
    sql_fail(db, code);
    return false;
}

static sqlite3_stmt *prepare(Db *db, const char *text) {
    for (size_t i = 0; i < db->prepared.count; i++)
        if (db->prepared.items[i].text == text) return db->prepared.items[i].statement;
    PreparedStatement added = {text, NULL};
    if (!sql_check(db, sqlite3_prepare_v3(db->connection, text, -1, SQLITE_PREPARE_PERSISTENT,
                                          &added.statement, NULL)))
        return NULL;
    if (LIST_PUSH(db->prepared, added)) return added.statement;
    sqlite3_finalize(added.statement);
    sql_fail(db, SQLITE_NOMEM);
    return NULL;
}

static int bind_value(sqlite3_stmt *statement, int index, const SqlValue *value) {
    /* SQLite would bind a null pointer as NULL rather than as an empty value. */
    const char *data = value->bytes.data ? (const char *)value->bytes.data : "";
    if (value->type == SQL_INTEGER) return sqlite3_bind_int64(statement, index, value->integer);
    if (value->type == SQL_BLOB)
        return sqlite3_bind_blob64(statement, index, data, value->bytes.size, SQLITE_STATIC);
    return sqlite3_bind_text64(statement, index, data, value->bytes.size, SQLITE_STATIC,
                               SQLITE_UTF8);
}

sqlite3_stmt *sql_select(Db *db, const char *text, SqlValues values) {
    sqlite3_stmt *statement = db->failure ? NULL : prepare(db, text);
    if (!statement) return NULL;
    sqlite3_reset(statement);
    for (size_t i = 0; i < values.count; i++)
        sql_check(db, bind_value(statement, (int)i + 1, &values.items[i]));
    return statement;
}

bool sql_next(Db *db, sqlite3_stmt *rows) {
    if (db->failure) return false;
    errno = 0;
    int code = sqlite3_step(rows);
    return sql_check(db, code) && code == SQLITE_ROW;
}

void sql_run(Db *db, const char *text, SqlValues values) {
    sqlite3_stmt *statement = sql_select(db, text, values);
    while (sql_next(db, statement)) continue;
}

int64_t sql_select_integer(Db *db, const char *text, SqlValues values) {
    sqlite3_stmt *rows = sql_select(db, text, values);
    int64_t integer = sql_next(db, rows) ? sqlite3_column_int64(rows, 0) : 0;
    sqlite3_reset(rows);
    return integer;
}

Bytes sql_column_bytes(sqlite3_stmt *rows, int column) {
    const uint8_t *data = sqlite3_column_blob(rows, column);
    return (Bytes){data, (size_t)sqlite3_column_bytes(rows, column)};
}

const char *sql_column_text(sqlite3_stmt *rows, int column) {
    const char *text = (const char *)sqlite3_column_text(rows, column);
    return text ? text : "";
}

void sql_script(Db *db, const char *text) {
    errno = 0;
    if (!db->failure) sql_check(db, sqlite3_exec(db->connection, text, NULL, NULL, NULL));
}

static const char *describe_failure(const Db *db) {
    int code = db->failure & 0xFF, error = db->system_error;
    bool is_file_error = code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
    if (code == SQLITE_FULL ||
        (is_file_error && (error == ENOSPC || error == EDQUOT || error == EFBIG)))
        return "the disk is full";
    if (code == SQLITE_READONLY || (is_file_error && (error == EROFS || error == EACCES)))
        return "the disk or the data folder is read-only";
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) return "the database is damaged";
    if (code == SQLITE_BUSY) return "another program is using the database";
    return code == SQLITE_IOERR ? "the disk reports an error" : sqlite3_errstr(code);
}

int64_t sql_checksum(Bytes bytes) {
    return (int64_t)(hash_bytes(bytes) >> 1);
}

Bytes sql_checked_blob(Db *db, sqlite3_stmt *row) {
    Bytes blob = sql_column_bytes(row, 0);
    if (sql_checksum(blob) == sqlite3_column_int64(row, 1)) return blob;
    sql_fail(db, SQLITE_CORRUPT);
    return (Bytes){0};
}

void sql_read_checked_blob(Db *db, const char *text, SqlValues values, Buffer *blob) {
    sqlite3_stmt *row = sql_select(db, text, values);
    if (sql_next(db, row)) buffer_append(blob, sql_checked_blob(db, row));
    if (blob->failed) sql_fail(db, SQLITE_NOMEM);
}

void sql_reset_statements(Db *db) {
    for (size_t i = 0; i < db->prepared.count; i++) sqlite3_reset(db->prepared.items[i].statement);
}

bool sql_finish(Db *db, Error *err) {
    sql_reset_statements(db);
    if (db->connection && !sqlite3_get_autocommit(db->connection))
        sqlite3_exec(db->connection, "ROLLBACK", NULL, NULL, NULL);
    bool succeeded = !db->failure || error_set(err, REASON_STORAGE, "%s", describe_failure(db));
    db->failure = db->system_error = 0;
    return succeeded;
}

void sql_begin(Db *db) {
    sql_run(db, "BEGIN IMMEDIATE", NO_VALUES);
}

bool sql_commit(Db *db, Error *err) {
    sql_run(db, "COMMIT", NO_VALUES);
    return sql_finish(db, err);
}
