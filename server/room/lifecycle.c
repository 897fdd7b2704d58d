#include "server/room/lifecycle.h"

#include "server/room/persist/commit.h"
#include "server/room/state/games.h"
#include "server/store/room_codec.h"

#include <sodium.h>
#include <stdlib.h>

static Room *allocate_room(RoomServices services) {
    Room *room = malloc(sizeof *room);
    if (!room) return NULL;
    *room = (Room){.games_in_use = 1, .outbox = EMPTY_OUTBOX, .services = services};
    return room;
}

Room *room_create(const Name *name, Scene *scene, const Message *join, const Session *creator,
                  RoomServices services) {
    Room *room = allocate_room(services);
    if (!room) return NULL;
    bool is_race = join->join.mode == MODE_RACE;
    room->saved = (SavedRoom){
        .name = *name,
        .maker = creator->key,
        .permanent_owner = creator->key,
        .is_alone = join->join.alone,
        .practice = join->join.practice,
        .is_log_requested = join->join.record,
        .has_password = join->join.password.size > 0,
        .password = password_digest(join->join.password),
        .permissions = DEFAULT_PERMISSIONS,
        .race = is_race ? calloc(1, sizeof(Race)) : NULL,
    };
    /* Someone who creates a race only to watch it is probably a teacher, so the room is kept. */
    room->saved.permissions.keep = is_race && join->join.spectate;
    randombytes_buf(&room->saved.uid, sizeof room->saved.uid);
    room_mark_dirty(room, ROOM_DIRTY);
    if ((!is_race || room->saved.race) && games_start(room, scene, NULL) &&
        commit_state_create(room, &(EncodedRoom){0}))
        return room;
    room_destroy(room);
    return NULL;
}

Room *room_create_for_work(RoomLoad *load, Scene *scene, RoomServices services) {
    Room *room = allocate_room(services);
    if (!room) return NULL;
    /* A puzzle has no time limit of its own here, so that only a mistake can lose it. */
    room->saved = (SavedRoom){
        .name = load->name, .practice = scene->kind->turn_based != NULL, .permissions.keep = true};
    room_mark_dirty(room, ROOM_DIRTY);
    if (saved_room_decode_work(&load->stored, &room->saved) && games_start(room, scene, NULL) &&
        commit_state_create(room, &load->stored))
        return room;
    room_destroy(room);
    return NULL;
}

static void resume_loaded_games(Room *room) {
    size_t count = room->saved.games.count;
    for (size_t i = 0; i < count; i++) room->live_games[i].stored_epoch = room_game(room, i)->epoch;
    games_resume(room);
    for (size_t i = 0; i < count; i++) room->live_games[i].loaded_epoch = room_game(room, i)->epoch;
}

Room *room_restore(RoomLoad *load, RoomServices services) {
    Room *room = allocate_room(services);
    if (!room) return NULL;
    room->saved = load->saved;
    load->saved = (SavedRoom){0};
    if (commit_state_create(room, &load->stored)) {
        resume_loaded_games(room);
        const Race *race = room->saved.race;
        if (race && race->standing_count > 0) room->games_in_use = race->standing_count;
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
    round_list_free(&room->unstored_rounds);
    free(room->members.items);
    free(room);
}
