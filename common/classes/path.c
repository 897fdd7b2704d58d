#include "common/classes/path.h"

#include <stdlib.h>

/* Each turn is its number, and then a save of the state. */
static bool stream_turn(Stream *stream, uint32_t *turn, Bytes *save) {
    stream_uint(stream, turn, 1, MAX_PATH_TURNS);
    stream_bytes(stream, save, MAX_VIEW);
    return stream_ok(stream);
}

static size_t count_turns(Bytes path) {
    Stream stream = stream_reader(path);
    size_t count = 0;
    while (stream.input.size > 0 && stream_turn(&stream, &(uint32_t){0}, &(Bytes){0})) count++;
    return count;
}

void path_append(Buffer *path, const Game *game) {
    const Scene *scene = game->scene;
    uint32_t turn = game->history.first_turn + game->history.current;
    if (turn > MAX_PATH_TURNS || count_turns(buffer_bytes(path)) >= MAX_PATH_TURNS) return;
    void *state = calloc(1, scene->kind->state_size);
    Buffer save = {.failed = !state};
    if (state) {
        undo_restore(&game->history, game->history.current, scene, state);
        Stream saver = stream_writer(&save);
        scene->kind->stream_state(scene->spec, state, &saver);
    }
    Bytes bytes = buffer_bytes(&save);
    Stream writer = stream_writer(path);
    path->failed |= save.failed || !stream_turn(&writer, &turn, &bytes);
    buffer_free(&save);
    free(state);
}

bool path_next(Bytes *path, const Scene *scene, uint32_t *turn, void *state) {
    Stream stream = stream_reader(*path);
    Bytes save = {0};
    if (path->size == 0 || !stream_turn(&stream, turn, &save)) return false;
    *path = stream.input;
    Stream loader = stream_reader(save);
    scene->kind->stream_state(scene->spec, state, &loader);
    return stream_ok(&loader);
}
