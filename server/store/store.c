#include "server/store/store.h"

#include <stdlib.h>

static size_t index_of(const Store *store, const Name *room) {
    size_t i = 0;
    while (i < store->rooms.count && store->rooms.items[i].name.likeness != room->likeness) i++;
    return i;
}

const RoomRecord *store_find(const Store *store, const Name *room) {
    size_t i = index_of(store, room);
    return i < store->rooms.count ? &store->rooms.items[i] : NULL;
}

void store_forget(Store *store, const Name *room) {
    size_t i = index_of(store, room);
    if (i == store->rooms.count) return;
    record_free(&store->rooms.items[i]);
    LIST_REMOVE(store->rooms, i);
}

void store_commit(Store *store, RoomRecord *change, CommitCallback *callback, void *context) {
    Commit commit = {*change, callback, context};
    *change = (RoomRecord){0};
    if (LIST_PUSH(store->waiting, commit)) return;
    record_free(&commit.change);
    callback(context, false);
}

void store_flush(Store *store) {
    if (store->writing.count > 0 || store->waiting.count == 0) return;
    CommitGroup emptied = store->writing;
    store->writing = store->waiting;
    store->waiting = emptied;
    if (store->write)
        store->write(store->write_context, &store->writing);
    else
        store_finish(store, true);
}

static bool keep(Store *store, RoomRecord *change) {
    size_t i = index_of(store, &change->name);
    if (i == store->rooms.count) return LIST_PUSH(store->rooms, *change);
    RoomRecord *stored = &store->rooms.items[i];
    record_absorb(change, stored);
    record_free(stored);
    *stored = *change;
    return true;
}

void store_finish(Store *store, bool written) {
    for (size_t i = 0; i < store->writing.count; i++) {
        Commit *commit = &store->writing.items[i];
        bool committed = written && keep(store, &commit->change);
        if (!committed) record_free(&commit->change);
        commit->callback(commit->context, committed);
    }
    store->writing.count = 0;
}

static void drop_group(CommitGroup *group) {
    for (size_t i = 0; i < group->count; i++) record_free(&group->items[i].change);
    free(group->items);
}

void store_free(Store *store) {
    drop_group(&store->waiting);
    drop_group(&store->writing);
    for (size_t i = 0; i < store->rooms.count; i++) record_free(&store->rooms.items[i]);
    free(store->rooms.items);
    *store = (Store){0};
}
