#include "server/store/commit_queue.h"

#include "server/store/room_image.h"

#include <stdlib.h>

enum { STORE_UPTIME_EVERY_S = 600 };

static void free_commit(Commit *commit) {
    encoded_room_free(&commit->change);
    win_list_free(&commit->wins);
    win_replays_free(&commit->win_replays);
    round_list_free(&commit->rounds);
}

static void finish_commit(Commit *commit, const char *failure) {
    if (!commit->failure) commit->failure = failure;
    commit->finish(commit->context, commit);
    free_commit(commit);
}

void commit_queue_push(CommitQueue *queue, Commit *commit) {
    if (!commit->failure && LIST_PUSH(queue->waiting.commits, *commit))
        queue->has_work = true;
    else
        finish_commit(commit, OUT_OF_MEMORY);
}

void commit_queue_delete_room(CommitQueue *queue, RoomDeletion deletion) {
    /* If memory runs out, the room is loaded at the next start, and is closed again then. */
    queue->has_work |= LIST_PUSH(queue->waiting.deleted, deletion);
}

RoomDeletion room_deletion(const RoomSummary *summary) {
    return (RoomDeletion){room_summary_name(summary), summary->used_s,
                          .claim = room_summary_claim(summary)};
}

void commit_queue_set_uptime(CommitQueue *queue, uint64_t uptime_s) {
    queue->uptime_s = uptime_s;
    queue->has_work |= queue->write && uptime_s >= queue->stored_uptime_s + STORE_UPTIME_EVERY_S;
}

void commit_queue_flush(CommitQueue *queue) {
    if (queue->is_writing || !queue->has_work) return;
    queue->is_writing = true;
    queue->has_work = false;
    CommitGroup empty = queue->writing;
    queue->writing = queue->waiting;
    queue->waiting = empty;
    queue->writing.uptime_s = queue->stored_uptime_s = queue->uptime_s;
    if (queue->write) {
        queue->write(queue->write_context);
        return;
    }
    commit_group_finish_images(&queue->writing);
    commit_queue_finish(queue, NULL);
}

void commit_group_finish_images(CommitGroup *group) {
    for (size_t i = 0; i < group->commits.count; i++)
        if (!room_image_write_end(&group->commits.items[i].change))
            group->commits.items[i].failure = OUT_OF_MEMORY;
}

void commit_queue_finish(CommitQueue *queue, const char *failure) {
    CommitGroup *group = &queue->writing;
    /* Failed deletions are tried again with the next write. */
    for (size_t i = 0; failure && i < group->deleted.count; i++)
        if (!LIST_PUSH(queue->waiting.deleted, group->deleted.items[i])) break;
    for (size_t i = 0; i < group->commits.count; i++) {
        Commit *commit = &group->commits.items[i];
        for (size_t round = 0; !failure && !commit->failure && round < commit->rounds.count;
             round++)
            result_usage_add(&queue->result_usage, &commit->rounds.items[round]);
        finish_commit(commit, failure);
    }
    group->deleted.count = group->commits.count = 0;
    queue->is_writing = false;
}

static void free_group(CommitGroup *group) {
    for (size_t i = 0; i < group->commits.count; i++) free_commit(&group->commits.items[i]);
    free(group->commits.items);
    free(group->deleted.items);
}

void commit_queue_free(CommitQueue *queue) {
    free_group(&queue->waiting);
    free_group(&queue->writing);
    free(queue->result_usage.items);
    *queue = (CommitQueue){0};
}
