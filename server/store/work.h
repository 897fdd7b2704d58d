/* One pupil's work on one assignment, over all their attempts. The room of the pupil's game holds
 * it, and it is stored with each of that room's commits. It outlives the game, which is deleted
 * once it has been won and left. A Work owns its buffers. */
#pragma once

#include "common/classes/mark.h"
#include "common/text/name.h"

typedef struct {
    uint32_t class_id, pupil, assignment;
} WorkId;

typedef LIST_OF(WorkId) WorkIdList;

enum { MAX_KEPT_WINS = 8 };

/* What a mark is made from. Which win counts depends on the due date, and a teacher can move that,
 * so each win that beat all those before it is kept. */
typedef struct {
    Mark effort;              /* all the work so far, as if it were unsolved */
    Mark wins[MAX_KEPT_WINS]; /* the oldest first; `attempts` says which attempt each was */
    uint32_t win_count;
} MarkHistory;

/* Returns the win that counts, or NULL. */
const Mark *mark_history_best(const MarkHistory *history, const Assignment *assignment);
Mark mark_history_result(const MarkHistory *history, const Assignment *assignment);

/* Returns false if the win could never count. A full history drops the oldest that does not. */
bool mark_history_add(MarkHistory *history, const Mark *win, const Assignment *assignment);

typedef LIST_OF(MarkHistory) MarkHistoryList;

typedef struct {
    uint32_t class_id;
    MarkHistory history;
    bool is_helped; /* They have had a hint, so every later game counts as assisted. */
    Buffer path;    /* up to the first win; see common/classes/path.h */

    /* What has been counted of the current game, so that nothing counts twice. */
    bool is_attempt_counted, is_ending_counted;
    uint32_t counted_turn;

    /* The rest is for the teacher's live view. */
    Status status;
    bool has_distance;
    uint32_t distance; /* the lowest cost of winning from the last position that can be won */
    uint32_t percent, best_percent;
    uint32_t stalled_ticks; /* since `best_percent` last rose */
    Buffer view;            /* of a turn-based game */
} Work;

static inline WorkId work_id(const Work *work) {
    return (WorkId){work->class_id, work->history.effort.pupil, work->history.effort.assignment};
}

bool work_ids_equal(WorkId a, WorkId b);

/* The name under which the game's room is stored. It is too long to be any other room's name. The
 * names of one class's games, and of one pupil's, begin alike. */
Name work_room_name(WorkId id);

/* The bare replay of a win that has been added to a MarkHistory. */
typedef struct {
    uint32_t attempt;
    Buffer bytes;
} WinReplay;

typedef LIST_OF(WinReplay) WinReplayList;

void win_replays_free(WinReplayList *replays);

/* These append and read the stored forms. Each returns false if that fails. */
bool work_write(const Work *work, Buffer *out);
bool work_read(Bytes bytes, Work *work);
bool mark_history_write(const MarkHistory *history, Buffer *out);
bool mark_history_read(Bytes bytes, MarkHistory *history);

void work_free(Work *work);

/* Frees an allocated Work. It accepts NULL. */
void work_destroy(Work *work);
