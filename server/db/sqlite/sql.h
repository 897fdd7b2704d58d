/* Runs SQL statements on SQLite, for the files of this folder. The first failure is remembered and
 * makes later calls do nothing, so an operation checks only once, with sql_finish or sql_commit.
 * A Db owns its connection and its prepared statements. */
#pragma once

#include "server/db/db.h"

#include <sqlite3.h>

#define DATABASE_FILE "ferry.db"

typedef struct {
    const char *text;
    sqlite3_stmt *statement;
} PreparedStatement;

struct Db {
    sqlite3 *connection;
    LIST_OF(PreparedStatement) prepared;
    int64_t last_written; /* the highest `written` of any room */
    bool has_rebuilt_index;
    int failure;      /* SQLite's result code, or 0 */
    int system_error; /* the errno that caused the failure, or 0 */
};

/* A statement's parameter. It borrows its text or bytes until the statement has ended. */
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

static inline SqlValue sql_integer(int64_t integer) {
    return (SqlValue){SQL_INTEGER, .integer = integer};
}

/* SQLite's integers are signed, so a hash is stored as the one that has the same bits. */
static inline SqlValue sql_hash(uint64_t hash) {
    return sql_integer((int64_t)hash);
}

static inline SqlValue sql_text(const char *text) {
    return (SqlValue){SQL_TEXT, .bytes = bytes_of_text(text)};
}

static inline SqlValue sql_blob(Bytes bytes) {
    return (SqlValue){SQL_BLOB, .bytes = bytes};
}

static inline SqlValue sql_key(const PublicKey *key) {
    return sql_blob((Bytes){key->bytes, sizeof key->bytes});
}

/* `text` must be a string literal, because prepared statements are cached by its address. */
void sql_run(Db *db, const char *text, SqlValues values);
sqlite3_stmt *sql_select(Db *db, const char *text, SqlValues values);
/* Returns the first column of the first row, or 0 if there is no row. */
int64_t sql_select_integer(Db *db, const char *text, SqlValues values);

/* Steps to the next row. Its columns are valid until the next step. */
bool sql_next(Db *db, sqlite3_stmt *rows);
Bytes sql_column_bytes(sqlite3_stmt *rows, int column);
const char *sql_column_text(sqlite3_stmt *rows, int column); /* "" for NULL */

/* SQLite checks the structure of its pages, but not the values in them, so rows have checksums. */
int64_t sql_checksum(Bytes bytes);

/* For a row that begins with a blob and its checksum. If they differ, the operation fails. The
 * second appends the blob of the first row, if there is one. */
Bytes sql_checked_blob(Db *db, sqlite3_stmt *row);
void sql_read_checked_blob(Db *db, const char *text, SqlValues values, Buffer *blob);

/* Ends every statement that is being stepped, which a change of the schema requires. */
void sql_reset_statements(Db *db);

/* Runs several statements without caching them. */
void sql_script(Db *db, const char *text);

/* Fails the current operation with one of SQLite's codes. */
void sql_fail(Db *db, int code);
/* The same, with errno, if a call to SQLite returned an error. Returns false after any failure. */
bool sql_check(Db *db, int code);

/* Ends an operation: resets all statements, rolls back an open transaction, and clears the failure.
 * Returns false if there was a failure. */
bool sql_finish(Db *db, Error *err);

/* These begin and end an operation that writes. */
void sql_begin(Db *db);
bool sql_commit(Db *db, Error *err);

/* ---- What the other files of this folder need from each other ---- */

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

/* These are parts of an operation that the caller begins and ends. */
void sql_write_room(Db *db, const EncodedRoom *change);
void sql_delete_room(Db *db, const RoomDeletion *deletion);
void sql_read_room(Db *db, RoomLoad *load);
void sql_write_round(Db *db, const Round *round);
void sql_write_uptime(Db *db, uint64_t uptime_s);
void sql_write_work(Db *db, const Commit *commit, uint64_t uptime_s);
void sql_delete_work(Db *db, uint32_t class_id, uint32_t pupil); /* NO_PUPIL stands for all. */
void sql_read_class_scene(Db *db, uint32_t class_id, uint32_t assignment, Buffer *file);

/* These write and read a room's image and its games. Reading returns false if they are damaged. */
void sql_write_games(Db *db, const EncodedRoom *change);
bool sql_read_games(Db *db, const char *room, EncodedRoom *stored);

/* Appends the pieces of one part of a room. Returns false if they are damaged. */
bool sql_read_part(Db *db, const char *room, int64_t part, Buffer *whole);

void sql_load_server_key(Db *db, ServerKeyCopy *copy);

/* Each appends to a list that the caller frees. */
void sql_load_room_index(Db *db, DbContents *contents);
void sql_load_result_usage(Db *db, ResultUsage *usage);
void sql_load_occupied_work(Db *db, WorkIdList *ids);
void sql_load_bans(Db *db, BanList *bans);
void sql_load_hosts(Db *db, HostList *hosts);
void sql_load_pending_kicks(Db *db, PendingKickList *kicks);

/* Stores and ranks the commit's wins, and frees their replays. Call it inside the transaction of
 * every commit of a room, even with no wins, since the end of a round publishes earlier ones. */
void sql_write_wins(Db *db, Commit *commit, OpenLeaderboards *open, const Retention *limits);

/* Publishes the wins of rounds that were cut short by the deletion of their room. */
void sql_release_wins_of_deleted_rooms(Db *db, OpenLeaderboards *open);
