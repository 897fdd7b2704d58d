#include "server/room/lifecycle.h"

#include "server/room/persist/commit.h"
#include "server/room/state/games.h"

#include <stdlib.h>

static Room *allocate_room(RoomServices services) {
    Room *room = malloc(sizeof *room);
    if (!room) return NULL;
    *room = (Room){.games_in_use = 1, .outbox = outbox_empty(), .services = services};
    room_mark_dirty(room, ROOM_DIRTY);
    return room;
}

Room *room_create(const RoomDef *def, RoomServices services) {
    Room *room = allocate_room(services);
    if (!room) return NULL;
    room->saved = (SavedRoom){
        .name = def->name,
        .practice = def->practice,
        .is_recorded = def->is_recorded,
        .has_password = def->password.size > 0,
        .password = password_digest(def->password),
        .policy = DEFAULT_PERMISSIONS,
        .race = def->mode == MODE_RACE ? calloc(1, sizeof(Race)) : NULL,
    };
    room->saved.policy.keep = def->keeper != NULL;
    if (def->keeper) room->saved.keeper = *def->keeper;
    if (room_mode(room) == def->mode && games_start(room, def->scene, NULL) &&
        commit_state_create(room, &(EncodedRoom){0}))
        return room;
    room_destroy(room);
    return NULL;
}

Room *room_load(EncodedRoom *stored, RoomServices services) {
    Room *room = allocate_room(services);
    if (!room) return NULL;
    if (saved_room_decode(stored, &room->saved) && commit_state_create(room, stored)) {
        games_resume(room);
        room->has_kicked_members = room->saved.kicked.count > 0;
        return room;
    }
    room_destroy(room);
    return NULL;
}

bool room_is_idle(const Room *room) {
    return room->members.count == 0 && !room_is_committing(room) && room->outbox.replies.count == 0;
}

void room_destroy(Room *room) {
    outbox_free(&room->outbox);
    commit_state_destroy(room->commit_state);
    games_discard(room, NULL);
    saved_room_free(&room->saved);
    free(room->members.items);
    free(room);
}
