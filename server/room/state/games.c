#include "server/room/state/games.h"

#include "server/room/members/members.h"

#include <stdlib.h>

static void free_game(RoomGame *entry) {
    game_free(&entry->game);
    game_free(&entry->before_restart);
    broadcast_close(&entry->snapshots);
}

void games_free(Room *room) {
    for (size_t i = 0; i < room->games.count; i++) free_game(&room->games.items[i]);
    free(room->games.items);
    scene_release(room->scene);
}

/* `model` gives the tuning, and may be NULL. */
static bool make_game(const Room *room, uint32_t epoch, const Game *model, RoomGame *made) {
    const Scene *scene = room->scene;
    *made = (RoomGame){.epoch = epoch};
    if (!game_init(&made->game, room->scene, room->practice) ||
        !broadcast_open(&made->snapshots, scene)) {
        free_game(made);
        return false;
    }
    /* A sandbox has no result that a log would be needed to prove. */
    made->game.is_unlogged = !scene_has_goal(scene) && !room->is_recorded;
    if (model) game_copy_tuning(&made->game, model);
    return true;
}

static bool add_game(Room *room, uint32_t epoch, const Game *model) {
    RoomGame added;
    if (!make_game(room, epoch, model, &added)) return false;
    if (LIST_PUSH(room->games, added)) return true;
    free_game(&added);
    return false;
}

bool games_grow_to(Room *room, uint32_t count) {
    while (room->games.count < count)
        if (!add_game(room, ++room->last_epoch, &room->games.items[0].game)) return false;
    return true;
}

static Room draft_of(const Room *room, Scene *scene) {
    return (Room){
        .scene = scene_retain(scene), .practice = room->practice, .is_recorded = room->is_recorded};
}

/* Games are built in a draft of the room, so that a failure leaves the old ones running. */
static bool adopt_games(Room *room, Room *draft, bool complete) {
    if (complete && draft->scene != room->scene) room_release_solve_result(room);
    games_free(complete ? room : draft);
    if (!complete) return false;
    room->scene = draft->scene;
    room->has_digest = false;
    room->games = draft->games;
    room->paused = draft->paused;
    return true;
}

static bool start_all(Room *room, Scene *scene, const Game *model) {
    Room draft = draft_of(room, scene);
    bool complete = true;
    while (complete && draft.games.count < room->games_in_use)
        complete = add_game(&draft, ++room->last_epoch, model);
    return adopt_games(room, &draft, complete);
}

bool games_start(Room *room, Scene *scene) {
    return start_all(room, scene, NULL);
}

bool games_restart(Room *room) {
    return start_all(room, room->scene, &room->games.items[0].game);
}

bool games_restart_one(Room *room, uint32_t game) {
    RoomGame *entry = &room->games.items[game], fresh;
    if (!make_game(room, ++room->last_epoch, &entry->game, &fresh)) return false;
    /* A second slip, straight after the first, must not lose the game that was set aside. */
    Game *kept = game_turns(&entry->game) > 0 ? &entry->game : &entry->before_restart;
    fresh.before_restart = *kept;
    fresh.restarts = entry->restarts + 1;
    *kept = (Game){0};
    free_game(entry);
    *entry = fresh;
    games_sync_seats(room);
    return true;
}

void games_undo_restart(Room *room, uint32_t game) {
    RoomGame *entry = &room->games.items[game];
    game_free(&entry->game);
    entry->game = entry->before_restart;
    entry->before_restart = (Game){0};
    entry->epoch = ++room->last_epoch;
    games_sync_seats(room);
}

static bool restore_game(Game *game, const GameImage *image) {
    Stream save = stream_reader(buffer_bytes(&image->save));
    game_stream_state(game, &save);
    game->is_unlogged = image->is_unlogged;
    game->was_stepped = image->was_stepped;
    buffer_append(&game->log, buffer_bytes(&image->log.bytes));
    return stream_ok(&save) && !game->log.failed;
}

bool games_restore(Room *room, const SavedRoom *record) {
    Room draft = draft_of(room, record->scene);
    draft.paused = record->paused;
    bool complete = true;
    for (size_t i = 0; i < record->games.count && complete; i++) {
        const SavedGame *stored = &record->games.items[i];
        /* Snapshots and logs wait for no commit, so they may have told of ticks that are undone. */
        bool told_ahead = record->scene->kind->realtime || room->is_recorded;
        complete = add_game(&draft, told_ahead ? ++room->last_epoch : stored->epoch, NULL);
        if (!complete) break;
        RoomGame *entry = &draft.games.items[i];
        complete = restore_game(&entry->game, &stored->game) &&
                   (stored->earlier.save.size == 0 ||
                    (game_init(&entry->before_restart, record->scene, room->practice) &&
                     restore_game(&entry->before_restart, &stored->earlier)));
        entry->notified_tick = entry->game.tick;
        entry->restarts = stored->restarts;
    }
    return adopt_games(room, &draft, complete);
}

static bool is_still_seated(const Room *room, const SavedMember *then) {
    const Member *now = members_find(room, then->id);
    return now && now->part == PART_PLAYER && now->game == then->game && now->seat == then->seat;
}

void games_vacate_left_seats(Room *room, const SavedRoom *record) {
    for (size_t i = 0; i < record->members.count; i++) {
        const SavedMember *then = &record->members.items[i];
        if (then->part != PART_PLAYER || is_still_seated(room, then)) continue;
        Error never;
        game_apply(&room->games.items[then->game].game, then->seat, &(Message){.type = MSG_STAND},
                   &never);
    }
}

uint64_t games_sync_seats(Room *room) {
    uint64_t taken[MAX_GAMES] = {0}, changed = 0;
    for (size_t i = 0; i < room->members.count; i++) {
        const Member *member = room->members.items[i];
        if (member->part == PART_PLAYER) taken[member->game] |= (uint64_t)1 << member->seat;
    }
    for (size_t i = 0; i < room->games.count; i++) {
        Game *game = &room->games.items[i].game;
        for (uint32_t seat = 0; seat < room->scene->players; seat++) {
            bool is_taken = taken[i] >> seat & 1;
            if (is_taken == game->seated[seat]) continue;
            Error never;
            game_apply(game, seat, &(Message){.type = is_taken ? MSG_SIT : MSG_STAND}, &never);
            changed |= (uint64_t)1 << i;
        }
    }
    return changed;
}
