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

static void stream_mark(Stream *stream, Mark *mark) {
    stream_uint(stream, &(uint32_t){WORK_FORMAT}, WORK_FORMAT, WORK_FORMAT);
    stream_uint(stream, &mark->pupil, 1, UINT32_MAX);
    stream_uint(stream, &mark->assignment, 1, UINT32_MAX);
    stream_uint32(stream, &mark->attempts);
    stream_uint32(stream, &mark->losses);
    stream_uint32(stream, &mark->ticks);
    stream_flag(stream, &mark->is_assisted);
    stream_flag(stream, &mark->is_solved);
    stream_uint32(stream, &mark->cost);
    stream_uint32(stream, &mark->won_at);
    stream_flag(stream, &mark->is_after_round);
}

static void stream_work(Stream *stream, Work *work) {
    stream_mark(stream, &work->mark);
    stream_uint32(stream, &work->class_id);
    stream_uint32(stream, &work->ticks);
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

bool mark_write(const Mark *mark, Buffer *out) {
    Mark copy = *mark;
    Stream stream = stream_writer(out);
    stream_mark(&stream, &copy);
    return stream_ok(&stream);
}

bool mark_read(Bytes bytes, Mark *mark) {
    Stream stream = stream_reader(bytes);
    stream_mark(&stream, mark);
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
