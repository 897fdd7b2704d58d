#include "server/room/members/help.h"

#include "common/math/hash.h"
#include "server/room/sync/notify.h"

static uint64_t scene_hash(Room *room) {
    return hash_bytes(scene_digest_bytes(&room_leaderboard_id(room)->play));
}

static size_t index_of(Room *room, const PublicKey *key) {
    const HelpedList *helped = &room->saved.helped;
    size_t i = 0;
    while (i < helped->count &&
           !(keys_equal(&helped->items[i].key, key) && helped->items[i].scene == scene_hash(room)))
        i++;
    return i;
}

bool help_was_seen(Room *room, const PublicKey *key) {
    if (room->saved.work) return room->saved.work->is_helped;
    return index_of(room, key) < room->saved.helped.count;
}

bool help_remember(Room *room, const PublicKey *key) {
    if (help_was_seen(room, key)) return true;
    room_mark_dirty(room, ROOM_MUST_COMMIT);
    if (room->saved.work) {
        room->saved.work->is_helped = true;
        return true;
    }
    if (room->saved.helped.count == MAX_HELPED) LIST_REMOVE(room->saved.helped, 0);
    Helped helped = {*key, scene_hash(room)};
    return LIST_PUSH(room->saved.helped, helped);
}

void help_forget(Room *room, const PublicKey *key) {
    size_t index = index_of(room, key);
    if (index == room->saved.helped.count) return;
    LIST_REMOVE(room->saved.helped, index);
    room_mark_dirty(room, ROOM_DIRTY);
}

void help_mark_game(Room *room) {
    Game *game = &room_game(room, 0)->game;
    if ((room->saved.helped.count == 0 && !room->saved.work) || game_status(game) == STATUS_WON)
        return;
    for (size_t i = 0; i < room->members.count && !game->assisted; i++) {
        const Member *member = room->members.items[i];
        if (member->part != PART_PLAYER || !help_was_seen(room, &member->session->key)) continue;
        game_apply(game, member->seat, &(Message){.type = MSG_ASSIST}, &(Error){0});
        notify_game_changed(room, 0);
    }
}

void help_forget_players(Room *room, uint32_t game) {
    for (size_t i = 0; room_game(room, game)->game.assisted && i < room->members.count; i++) {
        const Member *member = room->members.items[i];
        if (member->part == PART_PLAYER && member->game == game)
            help_forget(room, &member->session->key);
    }
}
