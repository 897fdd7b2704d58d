#include "server/room/state/games.h"

#include <stdlib.h>

/* The new game copies the tuning of `model`, which may be NULL. */
static bool make_game(Room *room, Scene *scene, const Game *model, SavedGame *entry) {
    *entry = (SavedGame){.epoch = ++room->saved.last_epoch};
    if (!game_init(&entry->game, scene, room->saved.practice)) return false;
    /* A sandbox has no result to prove, so it keeps a log only for a client that records. */
    entry->game.is_unlogged = !scene_has_goal(scene) && !room->saved.is_log_requested;
    if (model) game_copy_tuning(&entry->game, model);
    return true;
}

static bool add_game(Room *room, Scene *scene, const Game *model, SavedGameList *games) {
    SavedGame entry;
    if (make_game(room, scene, model, &entry) && LIST_PUSH(*games, entry)) return true;
    saved_game_free(&entry);
    return false;
}

bool games_grow_to(Room *room, uint32_t count) {
    while (room->saved.games.count < count)
        if (!add_game(room, room->saved.scene, &room_game(room, 0)->game, &room->saved.games))
            return false;
    return true;
}

static void reset_live_game(LiveGame *live) {
    free(live->snapshots);
    *live = (LiveGame){0};
}

void games_discard(Room *room, const Scene *next_scene) {
    for (size_t i = 0; i < room->saved.games.count; i++) reset_live_game(&room->live_games[i]);
    saved_games_free(&room->saved.games);
    if (next_scene == room->saved.scene) return;
    room_release_solve_result(room);
    room->has_leaderboard_id = false;
}

bool games_start(Room *room, Scene *scene, const Game *model) {
    SavedGameList games = {0};
    while (games.count < room->games_in_use) {
        if (add_game(room, scene, model, &games)) continue;
        saved_games_free(&games);
        return false;
    }
    games_discard(room, scene);
    scene_release(room->saved.scene);
    room->saved.scene = scene_retain(scene);
    room->saved.games = games;
    room->saved.paused = false;
    return true;
}

bool games_restart(Room *room) {
    return games_start(room, room->saved.scene, &room_game(room, 0)->game);
}

bool games_restart_one(Room *room, uint32_t game) {
    SavedGame *entry = room_game(room, game), restarted;
    if (!make_game(room, room->saved.scene, &entry->game, &restarted)) return false;
    /* Restarting twice by mistake must not lose the game that the first restart kept. */
    Game *kept = game_turns(&entry->game) > 0 ? &entry->game : &entry->before_restart;
    restarted.before_restart = *kept;
    restarted.restarts = entry->restarts + 1;
    *kept = (Game){0};
    saved_game_free(entry);
    *entry = restarted;
    reset_live_game(&room->live_games[game]);
    games_sync_seats(room);
    return true;
}

void games_undo_restart(Room *room, uint32_t game) {
    SavedGame *entry = room_game(room, game);
    game_free(&entry->game);
    entry->game = entry->before_restart;
    entry->before_restart = (Game){0};
    entry->epoch = ++room->saved.last_epoch;
    games_sync_seats(room);
}

void games_resume(Room *room) {
    /* Snapshots and streamed logs do not wait for commits, so clients may have seen ticks that were
     * never stored. A new epoch tells them to discard those. */
    bool needs_new_epoch = room->saved.scene->kind->realtime || room->saved.is_log_requested;
    for (size_t i = 0; i < room->saved.games.count; i++) {
        SavedGame *entry = room_game(room, i);
        if (needs_new_epoch) entry->epoch = ++room->saved.last_epoch;
        room->live_games[i].notified_tick = entry->game.tick;
    }
}

static bool is_still_seated(const Room *room, const SavedMember *saved) {
    const Member *member = room_find_member(room, saved->id);
    return member && member->part == PART_PLAYER && member->game == saved->game &&
           member->seat == saved->seat;
}

void games_vacate_left_seats(Room *room) {
    for (size_t i = 0; i < room->saved.members.count; i++) {
        const SavedMember *saved = &room->saved.members.items[i];
        if (saved->part != PART_PLAYER || is_still_seated(room, saved)) continue;
        game_apply(&room_game(room, saved->game)->game, saved->seat, &(Message){.type = MSG_STAND},
                   &(Error){0});
    }
}

uint64_t games_sync_seats(Room *room) {
    uint64_t taken[MAX_GAMES] = {0}, changed = 0;
    for (size_t i = 0; i < room->members.count; i++) {
        const Member *member = room->members.items[i];
        if (member->part == PART_PLAYER) taken[member->game] |= (uint64_t)1 << member->seat;
    }
    for (size_t i = 0; i < room->saved.games.count; i++) {
        Game *game = &room_game(room, i)->game;
        for (uint32_t seat = 0; seat < room->saved.scene->players; seat++) {
            bool is_taken = taken[i] >> seat & 1;
            if (is_taken == game->seated[seat]) continue;
            game_apply(game, seat, &(Message){.type = is_taken ? MSG_SIT : MSG_STAND}, &(Error){0});
            changed |= (uint64_t)1 << i;
        }
    }
    return changed;
}
