/* The store keeps each room's last committed record, and commits changes in groups. Rooms tell
 * nobody of a change until its callback has run.
 *
 * The records are in memory. Where `write` is set, a group counts as committed only once that has
 * finished, however long it takes; the tick never waits for it.
 * A Store starts as all zeroes, owns every record given to it, and belongs to the loop's thread. */
#pragma once

#include "server/store/record.h"

typedef void CommitCallback(void *context, bool committed);

typedef struct {
    RoomRecord change;
    CommitCallback *callback;
    void *context;
} Commit;

typedef LIST_OF(Commit) CommitGroup;

typedef struct {
    /* Starts writing a group, all or nothing, and sees that store_finish is called afterwards. */
    void (*write)(void *context, const CommitGroup *group);
    void *write_context;
    LIST_OF(RoomRecord) rooms;
    CommitGroup waiting, writing;
} Store;

/* Takes the record. A room has one commit under way at a time. */
void store_commit(Store *store, RoomRecord *change, CommitCallback *callback, void *context);

/* Starts on what is waiting, unless a group is still being written. */
void store_flush(Store *store);
void store_finish(Store *store, bool written);

/* Valid until the store next finishes or forgets; NULL if the room was never committed. */
const RoomRecord *store_find(const Store *store, const Name *room);
void store_forget(Store *store, const Name *room);

/* Drops commits that are under way, without their callbacks. */
void store_free(Store *store);
