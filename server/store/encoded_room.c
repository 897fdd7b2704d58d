#include "server/store/encoded_room.h"

#include <stdlib.h>
#include <string.h>

enum { SUMMARY_PERIOD_S = 10 };

bool encoded_room_has_similar_summary(const EncodedRoom *change, const EncodedRoom *stored) {
    const RoomSummary *now = &change->summary, *before = &stored->summary;
    const Occupancy *people = &change->occupancy, *earlier = &stored->occupancy;
    return people->players > 0 && people->players == earlier->players &&
           people->spectators == earlier->spectators &&
           strcmp(people->owner, earlier->owner) == 0 && !change->scene_is_new &&
           now->fate == before->fate && now->keep == before->keep &&
           now->locked == before->locked && now->address == before->address &&
           now->used_s / SUMMARY_PERIOD_S == before->used_s / SUMMARY_PERIOD_S;
}

/* Makes the tail whole by moving the stored bytes in front of it. */
static void join_tail(Tail *tail, Tail *stored) {
    if (tail->from == 0) return;
    buffer_append(&stored->bytes, buffer_bytes(&tail->bytes));
    buffer_free(&tail->bytes);
    *tail = *stored;
    *stored = (Tail){0};
}

void encoded_room_apply(EncodedRoom *stored, EncodedRoom *change) {
    for (size_t i = 0; i < change->games.count && i < stored->games.count; i++) {
        EncodedGame *game = &change->games.items[i], *old = &stored->games.items[i];
        if (game->is_new) continue;
        join_tail(&game->log, &old->log);
        game->before_restart_state = old->before_restart_state;
        game->before_restart_log = old->before_restart_log;
        old->before_restart_state = old->before_restart_log = (Buffer){0};
    }
    encoded_room_free(stored);
    *stored = *change;
    *change = (EncodedRoom){0};
}

void encoded_room_free(EncodedRoom *room) {
    for (size_t i = 0; i < room->games.count; i++) {
        buffer_free(&room->games.items[i].log.bytes);
        buffer_free(&room->games.items[i].before_restart_state);
        buffer_free(&room->games.items[i].before_restart_log);
    }
    free(room->games.items);
    free(room->members.items);
    free(room->race);
    buffer_free(&room->image);
    buffer_free(&room->work);
    room_summary_free(&room->summary);
    scene_release(room->scene);
    *room = (EncodedRoom){0};
}
