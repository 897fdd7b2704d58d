#include "server/db/sql.h"

#include <errno.h>
#include <stdlib.h>

SqlValue sql_integer(int64_t integer) {
    return (SqlValue){SQL_INTEGER, .integer = integer};
}

SqlValue sql_text(const char *text) {
    return (SqlValue){SQL_TEXT, .bytes = bytes_of_text(text)};
}

SqlValue sql_blob(Bytes bytes) {
    return (SqlValue){SQL_BLOB, .bytes = bytes};
}

void sql_fail(Sql *sql, int code) {
    if (!sql->failure) sql->failure = code;
}

static bool check(Sql *sql, int code) {
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return !sql->failure;
    if (!sql->failure) sql->system_error = errno;
    sql_fail(sql, code);
    return false;
}

static sqlite3_stmt *prepare(Sql *sql, const char *text) {
    for (size_t i = 0; i < sql->prepared.count; i++)
        if (sql->prepared.items[i].text == text) return sql->prepared.items[i].statement;
    Prepared added = {text, NULL};
    if (!check(sql, sqlite3_prepare_v3(sql->connection, text, -1, SQLITE_PREPARE_PERSISTENT,
                                       &added.statement, NULL)))
        return NULL;
    if (LIST_PUSH(sql->prepared, added)) return added.statement;
    sqlite3_finalize(added.statement);
    sql_fail(sql, SQLITE_NOMEM);
    return NULL;
}

static int bind_value(sqlite3_stmt *statement, int index, const SqlValue *value) {
    /* No pointer would mean NULL, where nothing is meant. */
    const char *data = value->bytes.data ? (const char *)value->bytes.data : "";
    if (value->type == SQL_INTEGER) return sqlite3_bind_int64(statement, index, value->integer);
    if (value->type == SQL_BLOB)
        return sqlite3_bind_blob64(statement, index, data, value->bytes.size, SQLITE_STATIC);
    return sqlite3_bind_text64(statement, index, data, value->bytes.size, SQLITE_STATIC,
                               SQLITE_UTF8);
}

sqlite3_stmt *sql_select(Sql *sql, const char *text, SqlValues values) {
    sqlite3_stmt *statement = sql->failure ? NULL : prepare(sql, text);
    if (!statement) return NULL;
    sqlite3_reset(statement);
    for (size_t i = 0; i < values.count; i++)
        check(sql, bind_value(statement, (int)i + 1, &values.items[i]));
    return statement;
}

bool sql_next(Sql *sql, sqlite3_stmt *rows) {
    if (sql->failure) return false;
    errno = 0;
    int code = sqlite3_step(rows);
    return check(sql, code) && code == SQLITE_ROW;
}

void sql_run(Sql *sql, const char *text, SqlValues values) {
    sqlite3_stmt *statement = sql_select(sql, text, values);
    while (sql_next(sql, statement)) continue;
}

int64_t sql_select_integer(Sql *sql, const char *text, SqlValues values) {
    sqlite3_stmt *rows = sql_select(sql, text, values);
    int64_t integer = sql_next(sql, rows) ? sqlite3_column_int64(rows, 0) : 0;
    sqlite3_reset(rows);
    return integer;
}

Bytes sql_column_bytes(sqlite3_stmt *rows, int column) {
    const uint8_t *data = sqlite3_column_blob(rows, column);
    return (Bytes){data, (size_t)sqlite3_column_bytes(rows, column)};
}

void sql_script(Sql *sql, const char *text) {
    errno = 0;
    if (!sql->failure) check(sql, sqlite3_exec(sql->connection, text, NULL, NULL, NULL));
}

static const char *cause_of(const Sql *sql) {
    int code = sql->failure & 0xFF, error = sql->system_error;
    bool is_of_files = code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
    if (code == SQLITE_FULL ||
        (is_of_files && (error == ENOSPC || error == EDQUOT || error == EFBIG)))
        return "the disk is full";
    if (code == SQLITE_READONLY || (is_of_files && (error == EROFS || error == EACCES)))
        return "the disk or the data folder is read-only";
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) return "the database is damaged";
    if (code == SQLITE_BUSY) return "another program is using the database";
    return code == SQLITE_IOERR ? "the disk reports an error" : sqlite3_errstr(code);
}

bool sql_finish(Sql *sql, Error *err) {
    for (size_t i = 0; i < sql->prepared.count; i++)
        sqlite3_reset(sql->prepared.items[i].statement);
    if (sql->connection && !sqlite3_get_autocommit(sql->connection))
        sqlite3_exec(sql->connection, "ROLLBACK", NULL, NULL, NULL);
    bool worked = !sql->failure || error_set(err, REASON_STORAGE, "%s", cause_of(sql));
    sql->failure = sql->system_error = 0;
    return worked;
}

void sql_close(Sql *sql) {
    for (size_t i = 0; i < sql->prepared.count; i++)
        sqlite3_finalize(sql->prepared.items[i].statement);
    free(sql->prepared.items);
    sqlite3_close(sql->connection);
    *sql = (Sql){0};
}
