#include "server/store/commit_queue.h"

#include <stdlib.h>

static size_t index_of(const CommitQueue *store, const Name *room) {
    size_t i = 0;
    while (i < store->rooms.count && store->rooms.items[i].name.folded_hash != room->folded_hash)
        i++;
    return i;
}

const SavedRoom *store_find(const CommitQueue *store, const Name *room) {
    size_t i = index_of(store, room);
    return i < store->rooms.count ? &store->rooms.items[i] : NULL;
}

void commit_queue_delete_room(CommitQueue *store, const Name *room) {
    size_t i = index_of(store, room);
    if (i == store->rooms.count) return;
    /* Without the memory for that, the room comes back at the next start, and is closed again. */
    store->has_work |= LIST_PUSH(store->waiting.closed, store->rooms.items[i].name);
    record_free(&store->rooms.items[i]);
    LIST_REMOVE(store->rooms, i);
}

void commit_queue_push(CommitQueue *store, SavedRoom *change, CommitCallback *callback,
                       void *context) {
    Commit commit = {*change, callback, context};
    *change = (SavedRoom){0};
    store->has_work = true;
    if (LIST_PUSH(store->waiting.commits, commit)) return;
    record_free(&commit.change);
    callback(context, OUT_OF_MEMORY);
}

void commit_queue_flush(CommitQueue *store) {
    if (store->is_writing || !store->has_work) return;
    store->is_writing = true;
    store->has_work = false;
    CommitGroup emptied = store->writing;
    store->writing = store->waiting;
    store->waiting = emptied;
    if (store->write)
        store->write(store->write_context);
    else
        commit_queue_finish(store, NULL);
}

static void keep(CommitQueue *store, SavedRoom *change) {
    size_t i = index_of(store, &change->name);
    if (i == store->rooms.count) {
        /* Without the memory, the room's next change is written whole, as its first was. */
        if (!LIST_PUSH(store->rooms, *change)) record_free(change);
        return;
    }
    SavedRoom *stored = &store->rooms.items[i];
    record_absorb(change, stored);
    record_free(stored);
    *stored = *change;
}

void commit_queue_finish(CommitQueue *store, const char *failure) {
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

void commit_queue_free(CommitQueue *store) {
    drop_group(&store->waiting);
    drop_group(&store->writing);
    for (size_t i = 0; i < store->rooms.count; i++) record_free(&store->rooms.items[i]);
    free(store->rooms.items);
    *store = (CommitQueue){0};
}
