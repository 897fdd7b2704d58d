/* Runs SQL statements on either engine, for the files below server/db. The first failure is
 * remembered and makes later calls do nothing, so an operation checks only once, with sql_finish or
 * sql_commit. A Db owns its connection, its prepared statements and their rows.
 *
 * This folder holds the statements that both engines understand. Parameters are `?` or `?1`. On
 * PostgreSQL, integers are bigint and blobs are bytea. A flag is an integer, so compare it with 0.
 */
#pragma once

#include "server/db/db.h"
#include "server/store/change.h"

typedef struct SqlEngine SqlEngine;
typedef struct SqlRows SqlRows;

typedef enum { SQL_NO_FAILURE, SQL_NO_MEMORY, SQL_DAMAGED, SQL_FAILED } SqlFailure;

struct Db {
    const SqlEngine *engine;
    bool is_shared;       /* Other nodes use the database at the same time. */
    int64_t last_written; /* the highest `written` of any room, unless the database is shared */
    SqlFailure failure;
    Error cause; /* of the failure */
};

/* A statement's parameter. It borrows its text or bytes until the statement has ended. */
typedef struct {
    enum { SQL_INTEGER, SQL_TEXT, SQL_BLOB } type;
    bool is_null;
    int64_t integer;
    Bytes bytes;
} SqlValue;

typedef struct {
    const SqlValue *items;
    size_t count;
} SqlValues;

#define WITH(...) ((SqlValues){(SqlValue[]){__VA_ARGS__}, COUNT_OF(((SqlValue[]){__VA_ARGS__}))})
#define NO_VALUES ((SqlValues){0})

#define UPTIME "(SELECT seconds FROM uptime)"

static inline SqlValue sql_integer(int64_t integer) {
    return (SqlValue){SQL_INTEGER, .integer = integer};
}

/* SQL's integers are signed, so a hash is stored as the one that has the same bits. */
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

/* ---- Statements ---- */

/* `text` must be a string literal, because prepared statements are cached by its address.
 * On PostgreSQL, these two only queue the statement. All that is queued is sent in one round trip,
 * when a row is needed or the operation ends. */
void sql_run(Db *db, const char *text, SqlValues values);
/* The rows last until the operation ends, or until the same text is used again. */
SqlRows *sql_select(Db *db, const char *text, SqlValues values);
/* Returns the first column of the first row, or 0 if there is no row. */
int64_t sql_select_integer(Db *db, const char *text, SqlValues values);

/* The same for many questions in one round trip. Each `answer` is set by the next sql_wait, and
 * must last until then. */
void sql_ask_integer(Db *db, const char *text, SqlValues values, int64_t *answer);
void sql_wait(Db *db);

/* Runs several statements without caching them. */
void sql_script(Db *db, const char *text);

/* Steps to the next row. Its columns are valid until the next step. */
bool sql_next(Db *db, SqlRows *rows);
/* Gives up the remaining rows. */
void sql_reset(SqlRows *rows);
bool sql_column_is_null(SqlRows *rows, int column);
int64_t sql_column_integer(SqlRows *rows, int column); /* 0 for NULL; also reads a condition */
Bytes sql_column_bytes(SqlRows *rows, int column);
const char *sql_column_text(SqlRows *rows, int column); /* "" for NULL */

/* A database checks the structure of its pages, but not the values in them, so rows have
 * checksums. */
int64_t sql_checksum(Bytes bytes);

/* For a row that begins with a blob and its checksum. If they differ, the operation fails. The
 * second appends the blob of the first row, if there is one. */
Bytes sql_checked_blob(Db *db, SqlRows *row);
void sql_read_checked_blob(Db *db, const char *text, SqlValues values, Buffer *blob);

/* ---- Operations ---- */

/* Fails the current operation, as SQL_NO_MEMORY or SQL_DAMAGED, or with a clause of its own. */
void sql_fail(Db *db, SqlFailure failure);
void sql_fail_as(Db *db, SqlFailure failure, const char *clause);

/* Ends an operation: resets all statements, rolls back an open transaction, and clears the failure.
 * Returns false if there was a failure. */
bool sql_finish(Db *db, Error *err);

/* These begin and end an operation that writes. Each of its statements sees all that other nodes
 * have committed by then. A write outside of them may have been stored even though it failed. */
void sql_begin(Db *db);
bool sql_commit(Db *db, Error *err);

/* Begins an operation whose statements only read, and all see the same data. */
void sql_begin_reading(Db *db);

/* The data that several nodes write. A transaction takes the locks that it needs in this order, and
 * before it writes any row of theirs. They last until it ends. */
typedef enum { LOCK_SCHEMA, LOCK_CLASS, LOCK_RECORDS, LOCK_RESULTS, LOCK_MODERATION } SqlLock;
void sql_lock(Db *db, SqlLock lock);
void sql_lock_class(Db *db, uint32_t id);

/* These tell the other nodes, if there are any, of a change when its transaction commits. A class
 * concerns only the node that has claimed it. */
void sql_notify_change(Db *db, ChangeKind kind, const char *subject);
void sql_notify_class_holder(Db *db, uint32_t id);

/* ---- Upkeep, which only SQLite needs ---- */

/* Makes the transaction write to the disk, even if it has changed nothing. */
void sql_force_write(Db *db);
/* Shrinks the file after rows have been deleted. */
void sql_reclaim_space(Db *db);
/* Commits, and then removes what was deleted from the write-ahead log too. */
bool sql_commit_and_erase(Db *db, Error *err);
/* Returns true if a room that seemed damaged is worth reading again. */
bool sql_repair_pieces(Db *db);
void sql_release_memory(Db *db);

/* ---- What the files of this folder and the engines need from each other ---- */

/* These are parts of an operation that the caller begins and ends. */
void sql_write_room(Db *db, const EncodedRoom *change);
void sql_delete_room(Db *db, const RoomDeletion *deletion);
void sql_read_room(Db *db, RoomLoad *load);
void sql_write_server_key(Db *db, const KeyPair *keys);
void sql_write_round(Db *db, const Round *round);
void sql_write_uptime(Db *db, uint64_t uptime_s);
/* Asks whether the work's pupil is still in the class, and keeps it that way. */
void sql_ask_for_pupil(Db *db, const Commit *commit, int64_t *is_in_class);
void sql_write_work(Db *db, const Commit *commit, uint64_t uptime_s);
void sql_delete_work(Db *db, uint32_t class_id, uint32_t pupil); /* NO_PUPIL stands for all. */
void sql_read_class_scene(Db *db, uint32_t class_id, uint32_t assignment, Buffer *file);

/* The columns of PostgreSQL's `rooms` from `alone` to `used`. */
#define DIRECTORY_VALUES(summary)                                                                  \
    sql_integer((summary)->is_alone), sql_hash((summary)->address), sql_hash((summary)->maker),    \
        sql_integer((summary)->bytes), sql_integer((summary)->fate), sql_integer((summary)->keep), \
        sql_integer((int64_t)(summary)->used_s)

#define WHERE_FENCE " WHERE kind = ? AND subject = ? AND node = ? AND fence = ?"
#define FENCE_VALUES(fence)                                                                        \
    sql_integer((fence).claim.kind), sql_hash((fence).claim.subject), sql_integer((fence).node),   \
        sql_integer((fence).number)

/* Asks whether this node may write under the fence. If so, no node can take the claim until the
 * transaction ends. */
void sql_ask_for_fence(Db *db, const Fence *fence, int64_t *is_held);

/* These write and read a room's image and its games. Reading returns false if they are damaged. */
void sql_write_games(Db *db, const EncodedRoom *change);
bool sql_read_games(Db *db, const char *room, EncodedRoom *stored);

/* Appends the pieces of one part of a room. Returns false if they are damaged. */
bool sql_read_part(Db *db, const char *room, int64_t part, Buffer *whole);

void sql_load_contents(Db *db, DbContents *contents);
void sql_load_server_key(Db *db, ServerKeyCopy *copy);

#define ROOM_INDEX_COLUMNS "id, name, summary, hash, written, occupied"

/* Each appends to a list that the caller frees. */
void sql_read_room_index(Db *db, SqlRows *rows, DbContents *contents);
void sql_load_result_usage(Db *db, ResultUsage *usage);
void sql_read_work_ids(Db *db, SqlRows *rows, WorkIdList *ids);
void sql_load_bans(Db *db, BanList *bans);
void sql_load_hosts(Db *db, HostList *hosts);
void sql_load_pending_kicks(Db *db, PendingKickList *kicks);

/* Stores and ranks the wins of the commits that have not failed, and frees their replays. It is
 * also needed for a room that holds wins back, since the end of its round publishes them. */
void sql_write_wins(Db *db, CommitGroup *group, OpenLeaderboards *open, const Retention *limits);
bool sql_changes_records(const Commit *commit);

bool sql_is_in_round(const EncodedRoom *room);
void sql_ask_for_held_wins(Db *db, const Name *room, int64_t *holds_wins);

/* Publishes the wins of rounds that were cut short by the deletion of their room. */
void sql_release_wins_of_deleted_rooms(Db *db, OpenLeaderboards *open);
