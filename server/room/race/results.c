#include "server/room/race/results.h"

enum { MAX_RESULT_ROW = MAX_ID + 2 * MAX_NAME + 64 };

static void write_round(const Room *room, Buffer *rows) {
    const Race *race = room->saved.race;
    for (uint32_t i = 0; i < race->entrant_count; i++) {
        const Entrant *entrant = &race->entrants[i];
        Message standing = standing_to_message(&race->standings[entrant->game], entrant->game);
        Buffer frame = {0};
        rows->failed |= !message_write(&frame, &standing);
        Message row = {MSG_RESULT, .result = {race->round, room->saved.scene->id, entrant->name,
                                              entrant->bot, .standing = buffer_bytes(&frame)}};
        message_write(rows, &row);
        buffer_free(&frame);
    }
}

void results_add_round(Room *room) {
    write_round(room, &room->saved.results);
    room->saved.has_results = true;
}

bool race_has_space_for_round(const Room *room) {
    return room->saved.results.size + (size_t)MAX_SEATS * MAX_RESULT_ROW <= MAX_SCENE;
}

void race_write_results(const Room *room, Buffer *out) {
    Buffer rows = {0};
    buffer_append(&rows, buffer_bytes(&room->saved.results));
    if (room->saved.race->phase == PHASE_RUNNING) write_round(room, &rows);
    message_write(out, &(Message){MSG_RESULTS, .results = {.rows = buffer_bytes(&rows)}});
    out->failed |= rows.failed || room->saved.results.failed;
    buffer_free(&rows);
}
