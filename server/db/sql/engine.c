#include "server/db/sql/engine.h"

#include "common/math/hash.h"

#include <stdlib.h>

/* ---- Failures ---- */

void sql_fail_as(Db *db, SqlFailure failure, const char *clause) {
    if (db->failure) return;
    db->failure = failure;
    error_set(&db->cause, REASON_STORAGE, "%s", clause);
}

void sql_fail(Db *db, SqlFailure failure) {
    sql_fail_as(db, failure, failure == SQL_DAMAGED ? "the database is damaged" : "out of memory");
}

/* ---- Statements ---- */

void sql_run(Db *db, const char *text, SqlValues values) {
    if (!db->failure) db->engine->run(db, text, values);
}

SqlRows *sql_select(Db *db, const char *text, SqlValues values) {
    return db->failure ? NULL : db->engine->select(db, text, values);
}

int64_t sql_select_integer(Db *db, const char *text, SqlValues values) {
    SqlRows *rows = sql_select(db, text, values);
    int64_t integer = sql_next(db, rows) ? sql_column_integer(rows, 0) : 0;
    sql_reset(rows);
    return integer;
}

void sql_ask_integer(Db *db, const char *text, SqlValues values, int64_t *answer) {
    *answer = 0;
    if (!db->engine->ask_integer)
        *answer = sql_select_integer(db, text, values);
    else if (!db->failure)
        db->engine->ask_integer(db, text, values, answer);
}

void sql_wait(Db *db) {
    if (db->engine->wait) db->engine->wait(db);
}

void sql_script(Db *db, const char *text) {
    if (!db->failure) db->engine->script(db, text);
}

/* ---- Rows ---- */

bool sql_next(Db *db, SqlRows *rows) {
    return !db->failure && db->engine->next(db, rows);
}

void sql_reset(SqlRows *rows) {
    if (rows) rows->engine->reset(rows);
}

bool sql_column_is_null(SqlRows *rows, int column) {
    return rows->engine->column_is_null(rows, column);
}

int64_t sql_column_integer(SqlRows *rows, int column) {
    return rows->engine->column_integer(rows, column);
}

Bytes sql_column_bytes(SqlRows *rows, int column) {
    return rows->engine->column_bytes(rows, column);
}

const char *sql_column_text(SqlRows *rows, int column) {
    return rows->engine->column_text(rows, column);
}

int64_t sql_checksum(Bytes bytes) {
    return (int64_t)(hash_bytes(bytes) >> 1);
}

Bytes sql_checked_blob(Db *db, SqlRows *row) {
    Bytes blob = sql_column_bytes(row, 0);
    if (sql_checksum(blob) == sql_column_integer(row, 1)) return blob;
    sql_fail(db, SQL_DAMAGED);
    return (Bytes){0};
}

void sql_read_checked_blob(Db *db, const char *text, SqlValues values, Buffer *blob) {
    SqlRows *row = sql_select(db, text, values);
    if (sql_next(db, row)) buffer_append(blob, sql_checked_blob(db, row));
    if (blob->failed) sql_fail(db, SQL_NO_MEMORY);
}

/* ---- Operations ---- */

static void call_if_needed(Db *db, void (*function)(Db *db)) {
    if (function && !db->failure) function(db);
}

void sql_begin(Db *db) {
    call_if_needed(db, db->engine->begin);
}

void sql_begin_reading(Db *db) {
    call_if_needed(db, db->engine->begin_reading);
}

void sql_lock(Db *db, SqlLock lock) {
    if (db->engine->lock && !db->failure) db->engine->lock(db, lock, 0);
}

void sql_lock_class(Db *db, uint32_t id) {
    if (db->engine->lock && !db->failure) db->engine->lock(db, LOCK_CLASS, id);
}

bool sql_finish(Db *db, Error *err) {
    db->engine->finish(db);
    bool succeeded = !db->failure;
    if (!succeeded) *err = db->cause;
    db->failure = SQL_NO_FAILURE;
    return succeeded;
}

bool sql_commit(Db *db, Error *err) {
    call_if_needed(db, db->engine->commit);
    return sql_finish(db, err);
}

/* ---- Upkeep ---- */

void sql_force_write(Db *db) {
    call_if_needed(db, db->engine->force_write);
}

void sql_reclaim_space(Db *db) {
    call_if_needed(db, db->engine->reclaim_space);
}

bool sql_commit_and_erase(Db *db, Error *err) {
    sql_reclaim_space(db);
    if (!sql_commit(db, err)) return false;
    call_if_needed(db, db->engine->erase_deleted);
    sql_finish(db, &(Error){0});
    return true;
}

bool sql_repair_pieces(Db *db) {
    return db->engine->repair_pieces && !db->failure && db->engine->repair_pieces(db);
}

void sql_release_memory(Db *db) {
    call_if_needed(db, db->engine->release_memory);
}

/* ---- Opening and closing ---- */

void sql_load_contents(Db *db, DbContents *contents) {
    contents->uptime_s = (uint64_t)sql_select_integer(db, "SELECT seconds FROM uptime", NO_VALUES);
    sql_load_server_key(db, &contents->server_key);
    /* A node of a fleet reads only the rooms that it claims. */
    if (!db->is_shared) {
        sql_read_room_index(
            db, sql_select(db, "SELECT " ROOM_INDEX_COLUMNS " FROM rooms", NO_VALUES), contents);
        sql_read_work_ids(
            db, sql_select(db, "SELECT class, pupil, assignment FROM occupied_work", NO_VALUES),
            &contents->occupied_work);
    }
    sql_load_result_usage(db, &contents->result_usage);
    sql_load_bans(db, &contents->bans);
    sql_load_hosts(db, &contents->hosts);
    sql_load_pending_kicks(db, &contents->pending_kicks);
}

void db_contents_free(DbContents *contents) {
    for (size_t i = 0; i < contents->rooms.count; i++)
        room_summary_free(&contents->rooms.items[i].summary);
    free(contents->rooms.items);
    free(contents->damaged_rooms.items);
    free(contents->result_usage.items);
    free(contents->occupied_work.items);
    free(contents->bans.items);
    free(contents->hosts.items);
    free(contents->pending_kicks.items);
}

void db_interrupt(Db *db) {
    if (db->engine->interrupt) db->engine->interrupt(db);
}

void db_close(Db *db) {
    db->engine->close(db);
}
