/* The SQLite engine, for the files of this folder. A SqliteDb owns its connection and its prepared
 * statements. */
#pragma once

#include "server/db/sql/engine.h"

#include <sqlite3.h>

#define DATABASE_FILE "ferry.db"

typedef struct {
    Db db; /* first, so that a Db pointer can be cast to SqliteDb */
    sqlite3 *connection;
    LIST_OF(struct SqliteStatement *) prepared;
    int64_t changes_at_begin;
    bool has_rebuilt_index;
    int code; /* SQLite's primary result code, if SQLite reported the present failure */
} SqliteDb;

static inline SqliteDb *sqlite_of(Db *db) {
    return (SqliteDb *)db;
}

/* Returns a Db that has no connection yet, or NULL if memory runs out. */
Db *sqlite_new(void);

/* Fails the operation if a call to SQLite returned an error, which errno may explain. Returns false
 * after any failure. */
bool sqlite_check(Db *db, int code);

/* Ends every statement that is being stepped, which a change of the schema requires. */
void sqlite_reset_statements(Db *db);

/* ---- The schema ---- */

enum { APPLICATION_ID = 0x46525259 }; /* "FRRY" */

int64_t schema_latest_version(void);

/* Runs each migration after `version`, each in a transaction of its own. */
void schema_migrate(Db *db, int64_t version);

/* Fails if a table that holds rooms, results, records or classes is missing. */
void schema_check_tables(Db *db);

/* Rewrites the version number, which forces a write to the disk without changing any data. */
void schema_touch(Db *db);

void sql_migrate_rooms_to_2(Db *db);
void sql_migrate_leaderboards_to_2(Db *db);
void sql_migrate_classes_to_2(Db *db);
