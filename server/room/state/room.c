#include "server/room/state/room.h"

#include "server/base/limits.h"

void room_mark_dirty(Room *room, RoomDirty level) {
    if (level > room->dirty) room->dirty = level;
    room->change_count++;
}

RoomMode room_mode(const Room *room) {
    return room->saved.race ? MODE_RACE : MODE_COOP;
}

bool room_check_mode(uint32_t mode, const Scene *scene, Error *err) {
    if (mode > MODE_RACE)
        return error_set(err, REASON_UNKNOWN_MODE, "This server has only coop and race rooms.");
    return mode != MODE_RACE || scene_has_goal(scene) ||
           error_set(err, REASON_NO_GOAL, "\"%s\" has no goal, so it cannot be raced.",
                     scene->title);
}

bool room_race_is_over(const Room *room) {
    return room->saved.race && room->saved.race->phase == PHASE_FINISHED;
}

bool room_has_running_round(const Room *room) {
    return room->saved.race && room->saved.race->phase == PHASE_RUNNING;
}

bool room_is_closing(const Room *room) {
    if (room->saved.work) return room->is_closed;
    return room->is_closed || (room->members.count == 0 && !room_has_running_round(room) &&
                               saved_room_fate(&room->saved) == FATE_CLOSED);
}

const Name ALONE_KICK_NAME = {.folded_hash = 1};

const Name *room_kick_name(const Room *room) {
    return room->saved.is_alone ? &ALONE_KICK_NAME : &room->saved.name;
}

bool room_is_stopped(const Room *room) {
    if (room->saved.work && (room->class_game.rules.is_paused || !room_present_player(room)))
        return true;
    return room->saved.paused || (room->saved.race && room->saved.race->phase != PHASE_RUNNING);
}

Status room_status(const Room *room, const SavedGame *entry) {
    Status status = game_status(&entry->game);
    return status == STATUS_PLAYING && room_is_stopped(room) ? STATUS_PAUSED : status;
}

Member *room_find_member(const Room *room, uint32_t id) {
    return member_list_find(&room->members, id);
}

Member *room_present_player(const Room *room) {
    for (size_t i = 0; i < room->members.count; i++)
        if (room->members.items[i]->part == PART_PLAYER && !room->members.items[i]->away)
            return room->members.items[i];
    return NULL;
}

uint32_t room_count_players(const Room *room) {
    uint32_t count = 0;
    for (size_t i = 0; i < room->members.count; i++)
        count += room->members.items[i]->part == PART_PLAYER;
    return count;
}

uint32_t room_count_spectators(const Room *room) {
    uint32_t count = 0;
    for (size_t i = 0; i < room->members.count; i++)
        count += room->members.items[i]->part != PART_PLAYER && !room->members.items[i]->away;
    return count;
}

bool is_permanent_owner(const Room *room, const Session *session) {
    return keys_equal(&session->key, &room->saved.permanent_owner);
}

bool room_belongs_to(const Room *room, const PublicKey *key) {
    return keys_equal(key, &room->saved.maker) || keys_equal(key, &room->saved.permanent_owner);
}

bool room_can_see(const Room *room, const Member *member, uint32_t game) {
    if (!room->saved.race || member->part == PART_PLAYER) return game == member->game;
    if (game >= room->games_in_use || (!room->saved.permissions.boards && member != room->owner))
        return false;
    /* Turn-based games send so little that a spectator can watch all of them at once. */
    return game == member->game || room->saved.scene->kind->turn_based;
}

const LeaderboardId *room_leaderboard_id(Room *room) {
    if (!room->has_leaderboard_id) room->leaderboard_id = leaderboard_id_of(room->saved.scene);
    room->has_leaderboard_id = true;
    return &room->leaderboard_id;
}

SolveStatus room_solve(Room *room, const void **solution, Error *err) {
    if (!room->solve_result)
        room->solve_result =
            solver_cache_get(room->services.solver, room->saved.scene,
                             catalog_has(room->services.catalog, room->saved.scene));
    if (room->solve_result) return solve_result_status(room->solve_result, solution, err);
    error_out_of_memory(err);
    return SOLVE_FAILED;
}

void room_release_solve_result(Room *room) {
    solve_result_release(room->solve_result);
    room->solve_result = NULL;
}

static const Rate scene_rate = {.per_second = SCENE_BYTES_PER_SECOND,
                                .burst = SCENE_BYTES_PER_SECOND};

bool room_may_change_scene(const Room *room, uint64_t rate_clock_ms) {
    return token_bucket_wait_ms(&room->scene_change_tokens, scene_rate, 0, rate_clock_ms) == 0;
}

void room_charge_scene_change(Room *room) {
    token_bucket_charge(&room->scene_change_tokens, scene_rate,
                        (uint32_t)(room->saved.scene->canonical.size * room->present_count),
                        room->rate_clock_ms);
}
