/* Group commit. Rooms queue their commits here, and the queue hands them to the database one group
 * at a time, so that many rooms share one sync of the disk. The tick never waits for a write.
 *
 * A CommitQueue starts as all zeroes, owns the commits in it, and belongs to the main thread. */
#pragma once

#include "server/store/claim.h"
#include "server/store/encoded_room.h"
#include "server/store/round.h"
#include "server/store/win.h"

/* One room's change, with the wins and rounds that are stored in the same transaction. */
typedef struct Commit {
    EncodedRoom change;
    WinList wins;
    RoundList rounds;
    WinReplayList win_replays; /* of a class's game */
    Fence fence;               /* The room sets its claim, and the writer the rest. */
    int64_t holds_wins;        /* The writer finds out whether the room has held wins back. */
    /* Called once with the result. It may move `change` out of the commit. */
    void (*finish)(void *context, struct Commit *commit);
    void *context;
    const char *failure; /* The result: NULL, or a clause such as "the disk is full". */
} Commit;

typedef struct {
    Name name;
    uint64_t used_s; /* when it was last used, which counts as a use of its results */
    bool sets_aside; /* The room is damaged, and its bytes are kept for the host. */
    ClaimId claim;
    Fence fence; /* It belongs to the writer. */
} RoomDeletion;

typedef struct {
    uint64_t uptime_s;
    LIST_OF(RoomDeletion) deleted; /* They go first, since a new room may reuse a deleted name. */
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
    /* The seconds for which this server and earlier ones have run on the database, and how many of
     * them have been stored. Retention is measured by it, so a wrong wall clock deletes nothing. */
    uint64_t uptime_s, stored_uptime_s;
    ResultUsage result_usage; /* of the rounds that have been stored */
} CommitQueue;

/* Takes ownership of the commit's contents. One that has already failed is finished at once. */
void commit_queue_push(CommitQueue *queue, Commit *commit);
void commit_queue_delete_room(CommitQueue *queue, RoomDeletion deletion);
RoomDeletion room_deletion(const RoomSummary *summary);

/* Every group stores the uptime. This asks for a write if none has done so for some minutes. */
void commit_queue_set_uptime(CommitQueue *queue, uint64_t uptime_s);

/* Starts to write the waiting group, unless another is still being written. */
void commit_queue_flush(CommitQueue *queue);

/* The writer calls this first. A commit that it cannot encode fails, and must not be stored. */
void commit_group_finish_images(CommitGroup *group);

/* `failure` is NULL, or says why the whole group failed, which fails each commit in it. */
void commit_queue_finish(CommitQueue *queue, const char *failure);

/* Drops unfinished commits without calling them back. */
void commit_queue_free(CommitQueue *queue);
