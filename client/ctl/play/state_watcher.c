#include "client/ctl/play/state_watcher.h"

#include "common/math/hash.h"

#include <string.h>

/* Frees the key. With the epoch, a restarted game is printed even if it looks the same. */
static uint64_t hash_of(Buffer *key, const ClientGame *game) {
    bool is_empty = key->size == 0;
    buffer_printf(key, " %u", game->epoch);
    uint64_t hash = is_empty ? 0 : hash_bytes(buffer_bytes(key));
    buffer_free(key);
    return hash;
}

/* Returns true if the state differs from the last one that was printed. */
static bool update_own_hash(StateWatcher *watcher, const ClientRoom *room) {
    Buffer key = {0};
    watcher->format->state_key(room, &key);
    uint64_t hash = hash_of(&key, client_room_game(room));
    if (hash == 0 || hash == watcher->own) return false;
    watcher->own = hash;
    return true;
}

static bool boards_are_hidden(const ClientRoom *room) {
    return !room->permissions.boards && room->owner != room->you &&
           client_room_you(room)->part != PART_PLAYER;
}

static void check_own_game(StateWatcher *watcher, const ClientRoom *room) {
    /* A member is told of a move to another game just before that game's state arrives. */
    if (!client_game_is_visible(client_room_game(room)) && !boards_are_hidden(room)) return;
    if (!update_own_hash(watcher, room)) return;
    watcher->format->state(room);
    watcher->printed_state = true;
}

static void check_board(StateWatcher *watcher, const ClientRoom *room, uint32_t game) {
    const Format *format = watcher->format;
    const ClientMember *you = client_room_you(room);
    if (!format->board) return;
    if (game == you->game) {
        watcher->boards[game] = 0;
        return;
    }
    uint64_t hash = 0;
    if (game < room->games.count && client_game_is_visible(&room->games.items[game])) {
        if (you->part == PART_PLAYER || !room->scene->kind->turn_based) return;
        Buffer key = {0};
        format->board_key(room, game, &key);
        hash = hash_of(&key, &room->games.items[game]);
    }
    if (hash != watcher->boards[game]) format->board(room, game);
    watcher->boards[game] = hash;
}

static void check_boards(StateWatcher *watcher, const ClientRoom *room) {
    for (uint32_t game = 0; room->mode == MODE_RACE && game < MAX_GAMES; game++)
        check_board(watcher, room, game);
}

void state_watcher_on_arrival(StateWatcher *watcher, const ClientRoom *room) {
    update_own_hash(watcher, room);
    watcher->format->arrival(room);
    check_boards(watcher, room);
}

void state_watcher_check_game(StateWatcher *watcher, const ClientRoom *room, uint32_t game) {
    if (game == client_room_you(room)->game) {
        watcher->printed_state = false;
        /* If the spectator has just switched to this game, the previous one has become a board. */
        watcher->needs_full_check |= watcher->boards[game] != 0;
        check_own_game(watcher, room);
    } else {
        check_board(watcher, room, game);
    }
}

void state_watcher_check_all(StateWatcher *watcher, const ClientRoom *room) {
    watcher->needs_full_check = false;
    check_own_game(watcher, room);
    check_boards(watcher, room);
}

void state_watcher_on_news(StateWatcher *watcher, const ClientRoom *room, const Event *news) {
    watcher->needs_full_check |= room->mode == MODE_RACE && strcmp(news->topic, "did") != 0;
}

void state_watcher_flush(StateWatcher *watcher, const ClientRoom *room) {
    if (watcher->needs_full_check) state_watcher_check_all(watcher, room);
}
