#include "client/ctl/play/state_watcher.h"

#include "common/math/hash.h"

#include <string.h>

/* Frees the gist. A game that was started afresh is news, even if it looks the same. */
static uint64_t hash_of(Buffer *gist, const GameView *game) {
    bool is_empty = gist->size == 0;
    buffer_printf(gist, " %u", game->epoch);
    uint64_t hash = is_empty ? 0 : hash_bytes(buffer_bytes(gist));
    buffer_free(gist);
    return hash;
}

/* Gives true if the state differs from the last one that was worth printing. */
static bool note_own(Lookout *lookout, const RoomView *room) {
    Buffer gist = {0};
    lookout->dialect->gist(room, &gist);
    uint64_t hash = hash_of(&gist, room_view_game(room));
    if (hash == 0 || hash == lookout->own) return false;
    lookout->own = hash;
    return true;
}

static bool boards_are_hidden(const RoomView *room) {
    return !room->policy.boards && room->owner != room->you &&
           room_view_you(room)->part != PART_PLAYER;
}

static void see_own(Lookout *lookout, const RoomView *room) {
    /* Whoever is given another copy hears of that just before its state. */
    if (!game_is_seen(room_view_game(room)) && !boards_are_hidden(room)) return;
    if (!note_own(lookout, room)) return;
    lookout->dialect->state(room);
    lookout->printed_state = true;
}

static void see_board(Lookout *lookout, const RoomView *room, uint32_t game) {
    const Dialect *dialect = lookout->dialect;
    const Person *you = room_view_you(room);
    if (!dialect->board) return;
    if (game == you->game) {
        lookout->boards[game] = 0;
        return;
    }
    uint64_t hash = 0;
    if (game < room->games.count && game_is_seen(&room->games.items[game])) {
        if (you->part == PART_PLAYER || !room->scene->kind->in_turns) return;
        Buffer gist = {0};
        dialect->board_gist(room, game, &gist);
        hash = hash_of(&gist, &room->games.items[game]);
    }
    if (hash != lookout->boards[game]) dialect->board(room, game);
    lookout->boards[game] = hash;
}

static void see_boards(Lookout *lookout, const RoomView *room) {
    for (uint32_t game = 0; room->mode == MODE_RACE && game < MAX_GAMES; game++)
        see_board(lookout, room, game);
}

void lookout_arrive(Lookout *lookout, const RoomView *room) {
    note_own(lookout, room);
    lookout->dialect->arrival(room);
    see_boards(lookout, room);
}

void lookout_see(Lookout *lookout, const RoomView *room, uint32_t game) {
    if (game == room_view_you(room)->game) {
        lookout->printed_state = false;
        /* If you have just turned to this copy, the one that you followed is a board now. */
        lookout->copies_may_have_changed_hands |= lookout->boards[game] != 0;
        see_own(lookout, room);
    } else {
        see_board(lookout, room, game);
    }
}

void lookout_see_all(Lookout *lookout, const RoomView *room) {
    lookout->copies_may_have_changed_hands = false;
    see_own(lookout, room);
    see_boards(lookout, room);
}

void lookout_hear_news(Lookout *lookout, const RoomView *room, const Event *news) {
    lookout->copies_may_have_changed_hands |=
        room->mode == MODE_RACE && strcmp(news->topic, "did") != 0;
}

void lookout_catch_up(Lookout *lookout, const RoomView *room) {
    if (lookout->copies_may_have_changed_hands) lookout_see_all(lookout, room);
}
