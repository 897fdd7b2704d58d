/* Group commit. Rooms queue their commits here, and the queue hands them to the database one group
 * at a time, so that many rooms share one sync of the disk. The tick never waits for a write.
 *
 * A CommitQueue starts as all zeroes, owns the commits in it, and belongs to the main thread. */
#pragma once

#include "server/store/encoded_room.h"
#include "server/store/win.h"

#define OUT_OF_MEMORY "memory has run out"

/* One room's change, with the wins that are stored in the same transaction. */
typedef struct Commit {
    EncodedRoom change;
    WinList wins;
    /* Called once with the result. It may move `change` out of the commit. */
    void (*finish)(void *context, struct Commit *commit);
    void *context;
    const char *failure; /* The result: NULL, or a clause such as "the disk is full". */
} Commit;

typedef struct {
    LIST_OF(Name) deleted; /* Deletions go first, since a new room may reuse a deleted name. */
    LIST_OF(Commit) commits;
} CommitGroup;

typedef struct {
    /* Starts to write the group `writing`, and arranges a call of commit_queue_finish. Until that
     * call, the group belongs to the writer's thread. If this is NULL, every commit succeeds. */
    void (*write)(void *context);
    void *write_context;
    CommitGroup waiting, writing;
    bool is_writing;
    bool has_work; /* The next flush should write `waiting`, even if that is empty. */
} CommitQueue;

/* Takes ownership of the commit's contents. One that has already failed is finished at once. */
void commit_queue_push(CommitQueue *queue, Commit *commit);
void commit_queue_delete_room(CommitQueue *queue, const Name *room);

/* Starts to write the waiting group, unless another is still being written. */
void commit_queue_flush(CommitQueue *queue);

/* The writer calls this first. A commit that it cannot encode fails, and must not be stored. */
void commit_group_finish_images(CommitGroup *group);

/* `failure` is NULL, or says why the whole group failed, which fails each commit in it. */
void commit_queue_finish(CommitQueue *queue, const char *failure);

/* Drops unfinished commits without calling them back. */
void commit_queue_free(CommitQueue *queue);
