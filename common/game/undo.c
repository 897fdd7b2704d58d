#include "common/game/undo.h"

enum { LARGEST_MARK = 4096 };

static Bytes take_mark(Bytes *marks) {
    Stream stream = stream_reader(*marks);
    Bytes mark = {0};
    stream_bytes(&stream, &mark, LARGEST_MARK);
    *marks = stream_ok(&stream) ? stream.input : (Bytes){0};
    return mark;
}

static Bytes marks_from(const History *history, uint32_t first) {
    Bytes marks = buffer_bytes(&history->marks);
    for (uint32_t i = 0; i < first; i++) take_mark(&marks);
    return marks;
}

static size_t offset_of(const History *history, uint32_t mark) {
    return history->marks.size - marks_from(history, mark).size;
}

static void add_mark(History *history, const Scene *scene, void *state) {
    Buffer save = {0};
    Stream saver = stream_writer(&save), adder = stream_writer(&history->marks);
    scene->kind->save(scene->spec, state, &saver);
    Bytes mark = buffer_bytes(&save);
    stream_bytes(&adder, &mark, LARGEST_MARK);
    buffer_free(&save);
    history->at = history->count++;
    if (!stream_ok(&saver) || !stream_ok(&adder)) history_free(history);
    if (history->at <= MOST_TURNS_KEPT) return;
    buffer_drop_front(&history->marks, offset_of(history, 1));
    history->at--;
    history->count--;
    history->first_turn++;
}

void history_note(History *history, const Scene *scene, void *state) {
    const SceneKind *kind = scene->kind;
    if (!kind->in_turns) return;
    uint32_t turns = kind->in_turns->turns(state);
    if (history->count > 0 && turns == history->first_turn + history->at) return;
    if (history_turns_ahead(history) > 0) {
        history->count = history->at + 1;
        buffer_truncate(&history->marks, offset_of(history, history->count));
    }
    if (kind->busy(state) && kind->status(scene->spec, state) == STATUS_PLAYING) return;
    if (history->count == 0) history->first_turn = turns;
    add_mark(history, scene, state);
}

void history_recall_next(Bytes *marks, const Scene *scene, void *state) {
    Stream save = stream_reader(take_mark(marks));
    scene->kind->save(scene->spec, state, &save);
}

void history_recall(const History *history, uint32_t mark, const Scene *scene, void *state) {
    Bytes marks = marks_from(history, mark);
    history_recall_next(&marks, scene, state);
}

uint32_t history_turns_ahead(const History *history) {
    return history->count > 0 ? history->count - 1 - history->at : 0;
}

void history_stream(History *history, Stream *stream) {
    stream_uint(stream, &history->count, 0, MOST_TURNS_KEPT + 1);
    stream_uint(stream, &history->at, 0, history->count > 0 ? history->count - 1 : 0);
    stream_uint(stream, &history->first_turn, 0, UINT32_MAX);
    Bytes marks = buffer_bytes(&history->marks);
    stream_bytes(stream, &marks, MAX_SCENE);
    if (stream->output) return;
    buffer_clear(&history->marks);
    buffer_append(&history->marks, marks);
    for (uint32_t i = 0; i < history->count; i++)
        stream_require(stream, take_mark(&marks).size > 0);
    stream_require(stream, marks.size == 0 && !history->marks.failed);
}

void history_free(History *history) {
    buffer_free(&history->marks);
    *history = (History){0};
}
