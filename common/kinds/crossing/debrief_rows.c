/* Writes a Debrief as the rows of a reply, and reads it from them. */
#include "common/kinds/crossing/debrief.h"

static void write_state(const DebriefState *state, const Scene *scene, Buffer *rows) {
    Buffer view = {0};
    Stream stream = stream_writer(&view);
    CrossingState crossing = state->crossing;
    scene_stream_view(scene, &crossing, &stream);
    Message row = {MSG_DEBRIEF_STATE,
                   .debrief_state = {buffer_bytes(&view), state->can_win, state->cost_left}};
    rows->failed |= !stream_ok(&stream) || !message_write(rows, &row);
    buffer_free(&view);
}

static void write_path(const DebriefPath *path, Buffer *rows) {
    Buffer moves = {0};
    Stream stream = stream_writer(&moves);
    for (size_t i = 0; i < path->moves.count; i++)
        stream_choice(&stream, path->moves.items[i], MAX_DEBRIEF_MOVES - 1);
    uint32_t mistake = path->mistake == DEBRIEF_NONE ? 0 : path->mistake + 1;
    Message row = {MSG_DEBRIEF_PATH, .debrief_path = {path->pupil, mistake, buffer_bytes(&moves)}};
    rows->failed |= !stream_ok(&stream) || !message_write(rows, &row);
    buffer_free(&moves);
}

void debrief_write(const Debrief *debrief, const Scene *scene, Buffer *rows) {
    for (size_t i = 0; i < debrief->states.count; i++)
        write_state(&debrief->states.items[i], scene, rows);
    for (size_t i = 0; i < debrief->moves.count; i++) {
        const DebriefMove *move = &debrief->moves.items[i];
        Message row = {MSG_DEBRIEF_MOVE,
                       .debrief_move = {move->from, move->to, buffer_bytes(&move->action),
                                        move->is_best, move->pupils}};
        rows->failed |= !message_write(rows, &row);
    }
    for (size_t i = 0; i < debrief->mistakes.count; i++) {
        const DebriefMistake *mistake = &debrief->mistakes.items[i];
        Message row = {MSG_DEBRIEF_MISTAKE,
                       .debrief_mistake = {mistake->move, mistake->turn,
                                           buffer_bytes(&mistake->better), mistake->extra_cost,
                                           mistake->pupils}};
        rows->failed |= !message_write(rows, &row);
    }
    for (size_t i = 0; i < debrief->paths.count; i++) write_path(&debrief->paths.items[i], rows);
}

static bool copy_cross(const Scene *scene, Bytes frame, Buffer *copy) {
    buffer_append(copy, frame);
    Message cross;
    return !copy->failed && message_read(&frame, &cross) && cross.type == MSG_CROSS &&
           scene->kind->check_action(scene->spec, &cross, &(Error){0});
}

static bool read_state(Debrief *debrief, const Scene *scene, const Message *row) {
    DebriefState state = {.can_win = row->debrief_state.can_win,
                          .cost_left = row->debrief_state.cost_left};
    Stream view = stream_reader(row->debrief_state.view);
    scene_stream_view(scene, &state.crossing, &view);
    return stream_ok(&view) && debrief->states.count < MAX_DEBRIEF_STATES &&
           LIST_PUSH(debrief->states, state);
}

static bool read_move(Debrief *debrief, const Scene *scene, const Message *row) {
    DebriefMove move = {row->debrief_move.from, row->debrief_move.to,
                        .is_best = row->debrief_move.best, .pupils = row->debrief_move.pupils};
    if (move.from < debrief->states.count && move.to < debrief->states.count &&
        debrief->moves.count < MAX_DEBRIEF_MOVES &&
        copy_cross(scene, row->debrief_move.action, &move.action) &&
        LIST_PUSH(debrief->moves, move))
        return true;
    buffer_free(&move.action);
    return false;
}

static bool read_mistake(Debrief *debrief, const Scene *scene, const Message *row) {
    DebriefMistake mistake = {row->debrief_mistake.move, row->debrief_mistake.turn,
                              .extra_cost = row->debrief_mistake.extra_cost,
                              .pupils = row->debrief_mistake.pupils};
    Bytes better = row->debrief_mistake.better;
    if (mistake.move < debrief->moves.count && debrief->mistakes.count < MAX_PUPILS &&
        (better.size == 0 || copy_cross(scene, better, &mistake.better)) &&
        LIST_PUSH(debrief->mistakes, mistake))
        return true;
    buffer_free(&mistake.better);
    return false;
}

static bool read_path(Debrief *debrief, const Message *row) {
    uint32_t mistake = row->debrief_path.mistake;
    DebriefPath added = {row->debrief_path.pupil, .mistake = mistake ? mistake - 1 : DEBRIEF_NONE};
    if (mistake > debrief->mistakes.count || debrief->paths.count == MAX_PUPILS ||
        !LIST_PUSH(debrief->paths, added))
        return false;
    DebriefPath *path = &debrief->paths.items[debrief->paths.count - 1];
    for (Stream moves = stream_reader(row->debrief_path.moves); moves.input.size > 0;) {
        uint32_t move = stream_choice(&moves, 0, MAX_DEBRIEF_MOVES - 1);
        if (!stream_ok(&moves) || move >= debrief->moves.count || !LIST_PUSH(path->moves, move))
            return false;
    }
    return true;
}

bool debrief_read(Debrief *debrief, const Scene *scene, Bytes rows) {
    bool is_valid = true;
    for (Message row; is_valid && rows.size > 0;) {
        is_valid = message_read(&rows, &row) &&
                   (row.type != MSG_DEBRIEF_STATE || read_state(debrief, scene, &row)) &&
                   (row.type != MSG_DEBRIEF_MOVE || read_move(debrief, scene, &row)) &&
                   (row.type != MSG_DEBRIEF_MISTAKE || read_mistake(debrief, scene, &row)) &&
                   (row.type != MSG_DEBRIEF_PATH || read_path(debrief, &row));
    }
    return is_valid && debrief->states.count > 0;
}
