#include "server/store/commit_queue.h"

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
    /* Without the memory for that, the room comes back at the next start, and is closed again. */
    store->has_news |= LIST_PUSH(store->waiting.closed, store->rooms.items[i].name);
    record_free(&store->rooms.items[i]);
    LIST_REMOVE(store->rooms, i);
}

void store_commit(Store *store, RoomRecord *change, CommitCallback *callback, void *context) {
    Commit commit = {*change, callback, context};
    *change = (RoomRecord){0};
    store->has_news = true;
    if (LIST_PUSH(store->waiting.commits, commit)) return;
    record_free(&commit.change);
    callback(context, OUT_OF_MEMORY);
}

void store_flush(Store *store) {
    if (store->is_writing || !store->has_news) return;
    store->is_writing = true;
    store->has_news = false;
    CommitGroup emptied = store->writing;
    store->writing = store->waiting;
    store->waiting = emptied;
    if (store->write)
        store->write(store->write_context);
    else
        store_finish(store, NULL);
}

static void keep(Store *store, RoomRecord *change) {
    size_t i = index_of(store, &change->name);
    if (i == store->rooms.count) {
        /* Without the memory, the room's next change is written whole, as its first was. */
        if (!LIST_PUSH(store->rooms, *change)) record_free(change);
        return;
    }
    RoomRecord *stored = &store->rooms.items[i];
    record_absorb(change, stored);
    record_free(stored);
    *stored = *change;
}

void store_finish(Store *store, const char *failure) {
    CommitGroup *group = &store->writing;
    /* They go with the next write, whenever there is one. */
    for (size_t i = 0; failure && i < group->closed.count; i++)
        if (!LIST_PUSH(store->waiting.closed, group->closed.items[i])) break;
    for (size_t i = 0; i < group->commits.count; i++) {
        Commit *commit = &group->commits.items[i];
        if (failure)
            record_free(&commit->change);
        else
            keep(store, &commit->change);
        commit->callback(commit->context, failure);
    }
    group->closed.count = group->commits.count = 0;
    store->is_writing = false;
}

static void drop_group(CommitGroup *group) {
    for (size_t i = 0; i < group->commits.count; i++) record_free(&group->commits.items[i].change);
    free(group->commits.items);
    free(group->closed.items);
}

void store_free(Store *store) {
    drop_group(&store->waiting);
    drop_group(&store->writing);
    for (size_t i = 0; i < store->rooms.count; i++) record_free(&store->rooms.items[i]);
    free(store->rooms.items);
    *store = (Store){0};
}
