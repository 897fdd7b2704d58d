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

/* A list has at most one entry for each instance, and a full one drops its oldest. */
static bool put(PendingKickList *list, const PendingKick *kick) {
    size_t i = index_of(list, &kick->key, kick->client_instance);
    if (i < list->count || list->count >= MAX_PENDING_KICKS)
        LIST_REMOVE(*list, i < list->count ? i : 0);
    return LIST_PUSH(*list, *kick);
}

static bool apply(PendingKickList *all, const PendingKick *change) {
    if (change->err.reason[0]) return put(all, change);
    size_t i = index_of(all, &change->key, change->client_instance);
    if (i < all->count) LIST_REMOVE(*all, i);
    return true;
}

static void make_change(PendingKicks *kicks, const PendingKick *change) {
    if (apply(&kicks->all, change) && put(&kicks->changes, change)) kicks->dirty = true;
}

void pending_kicks_remove(PendingKicks *kicks, const PublicKey *key, uint32_t client_instance) {
    if (index_of(&kicks->all, key, client_instance) < kicks->all.count)
        make_change(kicks, &(PendingKick){*key, .client_instance = client_instance});
}

void pending_kicks_add(PendingKicks *kicks, const PublicKey *key, uint32_t client_instance,
                       const Name *room, const Error *err) {
    make_change(kicks, &(PendingKick){*key, client_instance, room ? room->folded_hash : 0, *err});
}

bool pending_kicks_replace(PendingKicks *kicks, const PublicKey *key,
                           const PendingKickList *stored) {
    PendingKickList *all = &kicks->all;
    if (!key) all->count = 0;
    for (size_t i = all->count; i-- > 0;)
        if (keys_equal(&all->items[i].key, key)) LIST_REMOVE(*all, i);
    const PendingKickList *lists[] = {stored, &kicks->writing, &kicks->changes};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            const PendingKick *change = &lists[list]->items[i];
            if ((!key || keys_equal(&change->key, key)) && !apply(all, change)) return false;
        }
    }
    return true;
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
    return db_save_pending_kicks(db, &((PendingKicks *)job)->writing, &job->err);
}

static void finish_writing(DbJob *job) {
    PendingKicks *kicks = (PendingKicks *)job;
    kicks->is_writing = false;
    if (job->succeeded) kicks->writing.count = 0;
}

void pending_kicks_save(PendingKicks *kicks, DbWorker *db) {
    bool should_retry = kicks->writing.count > 0 && db && !db->is_failing;
    if (kicks->is_writing || !(kicks->dirty || should_retry)) return;
    for (size_t i = 0; db && i < kicks->changes.count; i++)
        if (!put(&kicks->writing, &kicks->changes.items[i])) return;
    kicks->changes.count = 0;
    kicks->dirty = false;
    if (!db) return;
    kicks->is_writing = true;
    kicks->job = (DbJob){write_changes, finish_writing, .writes = true};
    db_submit(db, &kicks->job);
}

void pending_kicks_free(PendingKicks *kicks) {
    free(kicks->all.items);
    free(kicks->changes.items);
    free(kicks->writing.items);
}
