/* Statements on the database. As with a stream, the first failure sticks, later calls do nothing,
 * and one check at the end is enough. An Sql is used by one thread at a time, and owns its
 * connection and statements. */
#pragma once

#include "common/base/error.h"

#include <sqlite3.h>

typedef struct {
    const char *text;
    sqlite3_stmt *statement;
} Prepared;

typedef struct {
    sqlite3 *connection;
    LIST_OF(Prepared) prepared;
    int failure;      /* SQLite's code, or 0 */
    int system_error; /* the errno behind it, or 0 */
} Sql;

/* It borrows its text or bytes until the statement has ended. */
typedef struct {
    enum { SQL_INTEGER, SQL_TEXT, SQL_BLOB } type;
    int64_t integer;
    Bytes bytes;
} SqlValue;

typedef struct {
    const SqlValue *items;
    size_t count;
} SqlValues;

#define WITH(...) ((SqlValues){(SqlValue[]){__VA_ARGS__}, COUNT_OF(((SqlValue[]){__VA_ARGS__}))})
#define NO_VALUES ((SqlValues){0})

SqlValue sql_integer(int64_t integer);
SqlValue sql_text(const char *text);
SqlValue sql_blob(Bytes bytes);

/* `text` is a literal, since it is prepared once and then known by its address. */
void sql_run(Sql *sql, const char *text, SqlValues values);
sqlite3_stmt *sql_select(Sql *sql, const char *text, SqlValues values);
/* The first column of the first row, or 0 if there is none. */
int64_t sql_select_integer(Sql *sql, const char *text, SqlValues values);

/* Goes to the next row. Its columns are valid until the one after. */
bool sql_next(Sql *sql, sqlite3_stmt *rows);
Bytes sql_column_bytes(sqlite3_stmt *rows, int column);

/* Several statements, which are not kept. */
void sql_script(Sql *sql, const char *text);

/* Marks the work as failed, with one of SQLite's codes. */
void sql_fail(Sql *sql, int code);

/* Ends all statements, takes back an open transaction, and forgets the failure. Gives false if
 * there was one, and a refusal such as "the disk is full". */
bool sql_finish(Sql *sql, Error *err);

void sql_close(Sql *sql);
