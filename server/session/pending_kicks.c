#include "server/session/pending_kicks.h"

#include <stdlib.h>
#include <string.h>

static size_t index_of(const DismissalList *list, const PublicKey *key) {
    size_t i = 0;
    while (i < list->count && !keys_equal(&list->items[i].key, key)) i++;
    return i;
}

/* If the changes cannot be kept, the whole list is stored instead. */
static void note_change(Dismissals *dismissals, const Dismissal *change) {
    dismissals->unstored = true;
    if (dismissals->changes.count >= MOST_DISMISSALS || !LIST_PUSH(dismissals->changes, *change))
        dismissals->missed_a_save = true;
}

static void remove_at(Dismissals *dismissals, size_t index) {
    note_change(dismissals, &(Dismissal){.key = dismissals->all.items[index].key});
    LIST_REMOVE(dismissals->all, index);
}

void dismissals_forget(Dismissals *dismissals, const PublicKey *key) {
    size_t i = index_of(&dismissals->all, key);
    if (i < dismissals->all.count) remove_at(dismissals, i);
}

void dismissals_add(Dismissals *dismissals, const PublicKey *key, uint32_t run, const Name *room,
                    const Refusal *why) {
    dismissals_forget(dismissals, key);
    if (dismissals->all.count >= MOST_DISMISSALS) remove_at(dismissals, 0);
    Dismissal added = {*key, run, room ? room->likeness : 0, *why};
    if (LIST_PUSH(dismissals->all, added)) note_change(dismissals, &added);
}

bool dismissals_let_in(const Dismissals *dismissals, const PublicKey *key, uint32_t run,
                       const Name *room, Refusal *why) {
    size_t i = index_of(&dismissals->all, key);
    if (i == dismissals->all.count) return true;
    const Dismissal *found = &dismissals->all.items[i];
    if (found->run != run || found->room != (room ? room->likeness : 0)) return true;
    *why = found->why;
    return false;
}

void dismissals_read(Dismissals *dismissals, Sql *sql) {
    sqlite3_stmt *rows = sql_select(
        sql, "SELECT key, run, room, reason, message FROM dismissals ORDER BY rowid", NO_VALUES);
    while (sql_next(sql, rows)) {
        Bytes key = sql_column_bytes(rows, 0);
        const char *reason = (const char *)sqlite3_column_text(rows, 3),
                   *message = (const char *)sqlite3_column_text(rows, 4);
        if (key.size != KEY_SIZE || !reason || !message) {
            sql_fail(sql, SQLITE_CORRUPT);
            return;
        }
        Dismissal read = {.run = (uint32_t)sqlite3_column_int64(rows, 1),
                          .room = (uint64_t)sqlite3_column_int64(rows, 2),
                          .why = refusal_received(reason, message)};
        memcpy(read.key.bytes, key.data, KEY_SIZE);
        if (!LIST_PUSH(dismissals->all, read)) sql_fail(sql, SQLITE_NOMEM);
    }
}

static void write_rows(DiskJob *job, Sql *sql) {
    const Dismissals *dismissals = (Dismissals *)job;
    if (dismissals->is_writing_all) sql_run(sql, "DELETE FROM dismissals", NO_VALUES);
    for (size_t i = 0; i < dismissals->writing.count; i++) {
        const Dismissal *each = &dismissals->writing.items[i];
        if (!each->why.reason[0]) {
            sql_run(sql, "DELETE FROM dismissals WHERE key = ?",
                    WITH(sql_blob((Bytes){each->key.bytes, KEY_SIZE})));
            continue;
        }
        sql_run(sql, "INSERT INTO dismissals VALUES (?, ?, ?, ?, ?)",
                WITH(sql_blob((Bytes){each->key.bytes, KEY_SIZE}), sql_integer(each->run),
                     sql_integer((int64_t)each->room), sql_text(each->why.reason),
                     sql_text(each->why.message)));
    }
}

static void finish_writing(DiskJob *job) {
    Dismissals *dismissals = (Dismissals *)job;
    dismissals->is_writing = false;
    dismissals->missed_a_save |= !job->worked;
}

void dismissals_store(Dismissals *dismissals, Disk *disk) {
    bool should_retry = dismissals->missed_a_save && disk && !disk->is_failing;
    if (dismissals->is_writing || !(dismissals->unstored || should_retry)) return;
    dismissals->unstored = false;
    bool writes_all = dismissals->missed_a_save;
    const DismissalList *rows = writes_all ? &dismissals->all : &dismissals->changes;
    dismissals->missed_a_save = false;
    dismissals->writing.count = 0;
    for (size_t i = 0; disk && i < rows->count; i++)
        dismissals->missed_a_save |= !LIST_PUSH(dismissals->writing, rows->items[i]);
    dismissals->changes.count = 0;
    if (!disk || dismissals->missed_a_save) return;
    dismissals->is_writing = true;
    dismissals->is_writing_all = writes_all;
    dismissals->job = (DiskJob){write_rows, finish_writing, .writes = true};
    disk_give(disk, &dismissals->job);
}

void dismissals_free(Dismissals *dismissals) {
    free(dismissals->all.items);
    free(dismissals->changes.items);
    free(dismissals->writing.items);
}
