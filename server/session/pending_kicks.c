#include "server/session/pending_kicks.h"

#include <stdlib.h>

static size_t index_of(const PendingKickList *list, const PublicKey *key,
                       uint32_t client_instance) {
    size_t i = 0;
    while (i < list->count && (list->items[i].client_instance != client_instance ||
                               !keys_equal(&list->items[i].key, key)))
        i++;
    return i;
}

/* If the change cannot be recorded, the whole list is stored instead. */
static void record_change(PendingKicks *kicks, const PendingKick *change) {
    kicks->dirty = true;
    if (kicks->changes.count >= MAX_PENDING_KICKS || !LIST_PUSH(kicks->changes, *change))
        kicks->needs_full_save = true;
}

static void remove_at(PendingKicks *kicks, size_t index) {
    const PendingKick *kick = &kicks->all.items[index];
    record_change(kicks, &(PendingKick){kick->key, .client_instance = kick->client_instance});
    LIST_REMOVE(kicks->all, index);
}

void pending_kicks_remove(PendingKicks *kicks, const PublicKey *key, uint32_t client_instance) {
    size_t i = index_of(&kicks->all, key, client_instance);
    if (i < kicks->all.count) remove_at(kicks, i);
}

void pending_kicks_add(PendingKicks *kicks, const PublicKey *key, uint32_t client_instance,
                       const Name *room, const Error *err) {
    pending_kicks_remove(kicks, key, client_instance);
    if (kicks->all.count >= MAX_PENDING_KICKS) remove_at(kicks, 0);
    PendingKick added = {*key, client_instance, room ? room->folded_hash : 0, *err};
    if (LIST_PUSH(kicks->all, added)) record_change(kicks, &added);
}

bool pending_kicks_check(const PendingKicks *kicks, const PublicKey *key, uint32_t client_instance,
                         const Name *room, Error *err) {
    size_t i = index_of(&kicks->all, key, client_instance);
    if (i == kicks->all.count) return true;
    const PendingKick *found = &kicks->all.items[i];
    if (found->room != (room ? room->folded_hash : 0)) return true;
    *err = found->err;
    return false;
}

static bool write_changes(DbJob *job, Db *db) {
    const PendingKicks *kicks = (PendingKicks *)job;
    return db_save_pending_kicks(db, &kicks->writing, kicks->is_writing_all, &job->err);
}

static void finish_writing(DbJob *job) {
    PendingKicks *kicks = (PendingKicks *)job;
    kicks->is_writing = false;
    kicks->needs_full_save |= !job->succeeded;
}

void pending_kicks_save(PendingKicks *kicks, DbWorker *db) {
    bool should_retry = kicks->needs_full_save && db && !db->is_failing;
    if (kicks->is_writing || !(kicks->dirty || should_retry)) return;
    kicks->dirty = false;
    bool writes_all = kicks->needs_full_save;
    const PendingKickList *rows = writes_all ? &kicks->all : &kicks->changes;
    kicks->needs_full_save = false;
    kicks->writing.count = 0;
    for (size_t i = 0; db && i < rows->count; i++)
        kicks->needs_full_save |= !LIST_PUSH(kicks->writing, rows->items[i]);
    kicks->changes.count = 0;
    if (!db || kicks->needs_full_save) return;
    kicks->is_writing = true;
    kicks->is_writing_all = writes_all;
    kicks->job = (DbJob){write_changes, finish_writing, .writes = true};
    db_submit(db, &kicks->job);
}

void pending_kicks_free(PendingKicks *kicks) {
    free(kicks->all.items);
    free(kicks->changes.items);
    free(kicks->writing.items);
}
