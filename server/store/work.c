#include "server/store/work.h"

#include "common/codec/stream.h"

#include <stdio.h>
#include <stdlib.h>

enum { WORK_FORMAT = 1 };

bool work_ids_equal(WorkId a, WorkId b) {
    return a.class_id == b.class_id && a.pupil == b.pupil && a.assignment == b.assignment;
}

Name work_room_name(WorkId id) {
    Name name = {0};
    snprintf(name.text, sizeof name.text, "class-game/%08x/%08x/%08x", id.class_id, id.pupil,
             id.assignment);
    return name;
}

/* ---- Which win counts ---- */

const Mark *mark_history_best(const MarkHistory *history, const Assignment *assignment) {
    const Mark *best = NULL;
    for (const Mark *win = history->wins; win < history->wins + history->win_count; win++)
        if (!best || mark_is_better(win, best, assignment)) best = win;
    return best;
}

Mark mark_history_result(const MarkHistory *history, const Assignment *assignment) {
    const Mark *best = mark_history_best(history, assignment);
    Mark mark = best ? *best : history->effort;
    mark.attempts = history->effort.attempts;
    mark.losses = history->effort.losses;
    return mark;
}

bool mark_history_add(MarkHistory *history, const Mark *win, const Assignment *assignment) {
    Assignment undated = *assignment;
    undated.due = 0;
    size_t count = history->win_count;
    if (count > 0 && !mark_is_better(win, &history->wins[count - 1], &undated)) return false;
    if (count == MAX_KEPT_WINS)
        list_remove_at(history->wins, &count,
                       mark_history_best(history, assignment) == history->wins, sizeof *win);
    history->wins[count] = *win;
    history->win_count = (uint32_t)count + 1;
    return true;
}

/* ---- The stored forms ---- */

static void stream_history(Stream *stream, MarkHistory *history) {
    Mark *effort = &history->effort;
    stream_uint(stream, &(uint32_t){WORK_FORMAT}, WORK_FORMAT, WORK_FORMAT);
    stream_uint(stream, &effort->pupil, 1, UINT32_MAX);
    stream_uint(stream, &effort->assignment, 1, UINT32_MAX);
    stream_uint32(stream, &effort->attempts);
    stream_uint32(stream, &effort->losses);
    stream_uint32(stream, &effort->ticks);
    stream_flag(stream, &effort->is_assisted);
    stream_uint(stream, &history->win_count, 0, MAX_KEPT_WINS);
    for (Mark *win = history->wins; win < history->wins + history->win_count; win++) {
        if (!stream->output) *win = (Mark){effort->pupil, effort->assignment, .is_solved = true};
        stream_uint32(stream, &win->attempts);
        stream_uint32(stream, &win->ticks);
        stream_flag(stream, &win->is_assisted);
        stream_uint32(stream, &win->cost);
        stream_uint32(stream, &win->won_at);
        stream_flag(stream, &win->is_after_round);
    }
}

static void stream_work(Stream *stream, Work *work) {
    stream_history(stream, &work->history);
    stream_uint32(stream, &work->class_id);
    stream_flag(stream, &work->is_helped);
    stream_buffer(stream, &work->path, MAX_SCENE);
    stream_flag(stream, &work->is_attempt_counted);
    stream_flag(stream, &work->is_ending_counted);
    stream_uint32(stream, &work->counted_turn);
    work->status = stream_choice(stream, work->status, STATUS_LOST);
    stream_flag(stream, &work->has_distance);
    stream_uint32(stream, &work->distance);
    stream_uint(stream, &work->percent, 0, 100);
    stream_uint(stream, &work->best_percent, 0, 100);
    stream_uint32(stream, &work->stalled_ticks);
    stream_buffer(stream, &work->view, MAX_VIEW);
}

bool work_write(const Work *work, Buffer *out) {
    Work copy = *work;
    Stream stream = stream_writer(out);
    stream_work(&stream, &copy);
    return stream_ok(&stream);
}

bool work_read(Bytes bytes, Work *work) {
    Stream stream = stream_reader(bytes);
    stream_work(&stream, work);
    return stream_ok(&stream);
}

bool mark_history_write(const MarkHistory *history, Buffer *out) {
    MarkHistory copy = *history;
    Stream stream = stream_writer(out);
    stream_history(&stream, &copy);
    return stream_ok(&stream);
}

bool mark_history_read(Bytes bytes, MarkHistory *history) {
    Stream stream = stream_reader(bytes);
    stream_history(&stream, history);
    return stream_ok(&stream);
}

void work_free(Work *work) {
    buffer_free(&work->path);
    buffer_free(&work->view);
    *work = (Work){0};
}

void work_destroy(Work *work) {
    if (work) work_free(work);
    free(work);
}

void win_replays_free(WinReplayList *replays) {
    for (size_t i = 0; i < replays->count; i++) buffer_free(&replays->items[i].bytes);
    free(replays->items);
    *replays = (WinReplayList){0};
}
