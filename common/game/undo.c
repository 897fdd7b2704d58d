#include "common/game/undo.h"

enum { MAX_SAVE_SIZE = 4096 };

static Bytes next_save(Bytes *saves) {
    Stream stream = stream_reader(*saves);
    Bytes save = {0};
    stream_bytes(&stream, &save, MAX_SAVE_SIZE);
    *saves = stream_ok(&stream) ? stream.input : (Bytes){0};
    return save;
}

static Bytes saves_from(const UndoHistory *history, uint32_t first) {
    Bytes saves = buffer_bytes(&history->saves);
    for (uint32_t i = 0; i < first; i++) next_save(&saves);
    return saves;
}

static size_t offset_of(const UndoHistory *history, uint32_t index) {
    return history->saves.size - saves_from(history, index).size;
}

static void add_save(UndoHistory *history, const Scene *scene, void *state) {
    Buffer written = {0};
    Stream state_writer = stream_writer(&written), list_writer = stream_writer(&history->saves);
    scene->kind->stream_state(scene->spec, state, &state_writer);
    Bytes save = buffer_bytes(&written);
    stream_bytes(&list_writer, &save, MAX_SAVE_SIZE);
    buffer_free(&written);
    history->current = history->count++;
    if (!stream_ok(&state_writer) || !stream_ok(&list_writer)) undo_free(history);
    if (history->current <= MAX_UNDO_TURNS) return;
    buffer_drop_front(&history->saves, offset_of(history, 1));
    history->current--;
    history->count--;
    history->first_turn++;
}

void undo_record(UndoHistory *history, const Scene *scene, void *state) {
    const SceneKind *kind = scene->kind;
    if (!kind->turn_based) return;
    uint32_t turns = kind->turn_based->turn_count(state);
    if (history->count > 0 && turns == history->first_turn + history->current) return;
    if (undo_turns_ahead(history) > 0) {
        history->count = history->current + 1;
        buffer_truncate(&history->saves, offset_of(history, history->count));
    }
    if (kind->busy(state) && kind->status(scene->spec, state) == STATUS_PLAYING) return;
    if (history->count == 0) history->first_turn = turns;
    add_save(history, scene, state);
}

void undo_restore_next(Bytes *saves, const Scene *scene, void *state) {
    Stream save = stream_reader(next_save(saves));
    scene->kind->stream_state(scene->spec, state, &save);
}

void undo_restore(const UndoHistory *history, uint32_t index, const Scene *scene, void *state) {
    Bytes saves = saves_from(history, index);
    undo_restore_next(&saves, scene, state);
}

uint32_t undo_turns_ahead(const UndoHistory *history) {
    return history->count > 0 ? history->count - 1 - history->current : 0;
}

void undo_stream(UndoHistory *history, Stream *stream) {
    stream_uint(stream, &history->count, 0, MAX_UNDO_TURNS + 1);
    stream_uint(stream, &history->current, 0, history->count > 0 ? history->count - 1 : 0);
    stream_uint(stream, &history->first_turn, 0, UINT32_MAX);
    Bytes saves = buffer_bytes(&history->saves);
    stream_bytes(stream, &saves, MAX_SCENE);
    if (stream->output) return;
    buffer_clear(&history->saves);
    buffer_append(&history->saves, saves);
    for (uint32_t i = 0; i < history->count; i++)
        stream_require(stream, next_save(&saves).size > 0);
    stream_require(stream, saves.size == 0 && !history->saves.failed);
}

void undo_free(UndoHistory *history) {
    buffer_free(&history->saves);
    *history = (UndoHistory){0};
}
