/* The store keeps each room's last committed record, and commits changes in groups. Rooms tell
 * nobody of a change until its callback has run.
 *
 * The records are in memory too, for taking a failed change back. Where `write` is set, a group
 * counts as committed only once that has finished, however long it takes; the tick never waits.
 * A Store starts as all zeroes, owns every record given to it, and belongs to the loop's thread. */
#pragma once

#include "server/store/saved_room.h"

#define OUT_OF_MEMORY "memory has run out"

/* `failure` is NULL once it is committed, or else a clause such as "the disk is full". */
typedef void CommitCallback(void *context, const char *failure);

typedef struct {
    SavedRoom change;
    CommitCallback *callback;
    void *context;
} Commit;

typedef struct {
    LIST_OF(Name) closed; /* these go first, since a commit may be of a new room with such a name */
    LIST_OF(Commit) commits;
} CommitGroup;

typedef struct {
    /* Starts on `writing`, all or nothing, and sees that commit_queue_finish is called afterwards.
     * Until then that group is the writer's, on any thread. */
    void (*write)(void *context);
    void *write_context;
    SavedRoomList rooms;
    CommitGroup waiting, writing;
    bool is_writing;
    bool has_work; /* something has joined `waiting` since the last write began */
} CommitQueue;

/* Takes the record. A room has one commit under way at a time. */
void commit_queue_push(CommitQueue *store, SavedRoom *change, CommitCallback *callback,
                       void *context);

/* Starts on what is waiting, unless a group is still being written. */
void commit_queue_flush(CommitQueue *store);
void commit_queue_finish(CommitQueue *store, const char *failure);

/* Valid until the store next finishes or forgets; NULL if the room was never committed. */
const SavedRoom *store_find(const CommitQueue *store, const Name *room);
void commit_queue_delete_room(CommitQueue *store, const Name *room);

/* Drops commits that are under way, without their callbacks. */
void commit_queue_free(CommitQueue *store);
