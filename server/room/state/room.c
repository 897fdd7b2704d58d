#include "server/room/state/room.h"

#include "common/replay/replay.h"
#include "server/base/limits.h"
#include "server/room/commands/assist.h"
#include "server/room/commands/deferred_replies.h"
#include "server/room/persist/wins.h"
#include "server/room/race/race.h"
#include "server/room/state/games.h"
#include "server/room/sync/inputs.h"
#include "server/room/sync/log_stream.h"
#include "server/room/sync/notify.h"

#include <stdlib.h>

enum { SAVE_EVERY_TICKS = 3 * TICKS_PER_SECOND };

bool room_check_mode(uint32_t mode, const Scene *scene, Error *err) {
    if (mode > MODE_RACE)
        return error_set(err, REASON_UNKNOWN_MODE, "This server has only coop and race rooms.");
    return mode != MODE_RACE || scene_has_goal(scene) ||
           error_set(err, REASON_NO_GOAL, "\"%s\" has no goal, so it cannot be raced.",
                     scene->title);
}

Room *room_create(const RoomDef *plan, RoomServices services) {
    Room *room = malloc(sizeof *room);
    if (!room) return NULL;
    *room = (Room){
        .name = plan->name,
        .mode = plan->mode,
        .practice = plan->practice,
        .is_recorded = plan->is_recorded,
        .has_password = plan->password.size > 0,
        .password = password_digest(plan->password),
        .first_scene = scene_retain(plan->scene),
        .games_in_use = 1,
        .race = plan->mode == MODE_RACE ? calloc(1, sizeof *room->race) : NULL,
        .policy = DEFAULT_PERMISSIONS,
        .store = services.store,
        .catalog = services.catalog,
        .solver = services.solver,
        .outbox = outbox_empty(),
        .dirty = true,
    };
    room->policy.keep = plan->keeper != NULL;
    if (plan->keeper) room->keeper = *plan->keeper;
    room->first_policy = room->policy;
    room->first_keeper = room->keeper;
    if ((room->race || plan->mode != MODE_RACE) && games_start(room, plan->scene)) return room;
    room_destroy(room);
    return NULL;
}

void room_destroy(Room *room) {
    outbox_free(&room->outbox);
    room_release_solve_result(room);
    games_free(room);
    scene_release(room->first_scene);
    buffer_free(&room->results);
    win_list_free(&room->wins);
    free(room->race);
    free(room->members.items);
    free(room->kicked.items);
    free(room->admitted.items);
    free(room);
}

static bool take_record(Room *room, const SavedRoom *record) {
    buffer_append(&room->results, buffer_bytes(&record->results.bytes));
    room->policy = record->policy;
    room->keeper = record->keeper;
    room->has_kicked_members = record->kicked.count > 0;
    if (!key_list_copy(&room->kicked, &record->kicked) ||
        !key_list_copy(&room->admitted, &record->admitted) || !games_restore(room, record))
        return false;
    if (room->race && record->race) *room->race = *record->race;
    return true;
}

Room *room_recover(const SavedRoom *record, RoomServices services) {
    RoomDef plan = {record->name, record->scene, record->race ? MODE_RACE : MODE_COOP,
                    record->practice, .is_recorded = record->is_recorded};
    Room *room = room_create(&plan, services);
    if (!room) return NULL;
    room->has_password = record->has_password;
    room->password = record->password;
    room->last_member_id = record->last_member_id;
    room->last_epoch = record->last_epoch;
    if (take_record(room, record)) return room;
    room_destroy(room);
    return NULL;
}

void room_restore(Room *room, const SavedRoom *record) {
    win_list_free(&room->wins);
    buffer_free(&room->results);
    if (record && take_record(room, record)) {
        /* A race's seats belong to its entrants, and never change hands within a round. */
        if (!room->race) games_vacate_left_seats(room, record);
        return;
    }
    room->policy = room->first_policy;
    room->keeper = room->first_keeper;
    room->kicked.count = room->admitted.count = 0;
    games_start(room, room->first_scene);
    if (room->race) *room->race = (Race){0};
}

void room_release_solve_result(Room *room) {
    if (room->solve_result) solve_result_release(room->solve_result);
    room->solve_result = NULL;
}

bool room_race_is_over(const Room *room) {
    return room->race && room->race->phase == PHASE_FINISHED;
}

bool room_is_stopped(const Room *room) {
    return room->paused || (room->race && room->race->phase != PHASE_RUNNING);
}

Status room_status(const Room *room, const RoomGame *game) {
    Status status = game_status(&game->game);
    return status == STATUS_PLAYING && room_is_stopped(room) ? STATUS_PAUSED : status;
}

bool room_can_see(const Room *room, const Member *member, uint32_t game) {
    if (!room->race || member->part == PART_PLAYER) return game == member->game;
    if (game >= room->games_in_use || (!room->policy.boards && member != room->owner)) return false;
    /* A game in turns says so little that all its copies can be watched at once. */
    return game == member->game || room->scene->kind->turn_based;
}

const LeaderboardId *room_digest(Room *room) {
    if (!room->has_digest) room->digest = leaderboard_id(room->scene);
    room->has_digest = true;
    return &room->digest;
}

static const Rate scene_rate = {.per_second = SCENE_BYTES_PER_SECOND,
                                .burst = SCENE_BYTES_PER_SECOND};

bool room_may_change_scene(const Room *room, uint64_t limit_ms) {
    return token_bucket_wait_ms(&room->scene_memory_size, scene_rate, 0, limit_ms) == 0;
}

void room_note_scene_change(Room *room) {
    token_bucket_charge(&room->scene_memory_size, scene_rate,
                        (uint32_t)(room->scene->canonical.size * room->present), room->limit_ms);
}

bool room_is_idle(const Room *room) {
    return room->members.count == 0 && !room->committing && room->outbox.replies.count == 0;
}

bool room_is_worth_keeping(const Room *room) {
    if (room->policy.keep || room->race) return room->policy.keep;
    const Game *game = &room->games.items[0].game;
    return game->started && game_status(game) == STATUS_PLAYING;
}

static void tell_that_the_log_has_stopped(Room *room, uint32_t game) {
    Error unranked, unrecorded;
    error_set(&unranked, REASON_NOT_RANKED,
              "This game has gone on too long to be ranked. Play on, or restart it to try for a "
              "record.");
    error_set(&unrecorded, REASON_NOT_RECORDED,
              "This game has grown too long, and the rest of it is not recorded.");
    for (size_t i = 0; i < room->members.count; i++) {
        Member *member = room->members.items[i];
        if (member->game != game) continue;
        if (member->part == PART_PLAYER && scene_has_goal(room->scene))
            notify_notice(room, &unranked, member);
        if (member->log_stream.is_wanted) notify_notice(room, &unrecorded, member);
    }
}

static void cap_log(Room *room, uint32_t index) {
    Game *game = &room->games.items[index].game;
    if (game->is_unlogged || replay_within_limits(game)) return;
    game->is_unlogged = true;
    if (!room->is_recorded) buffer_free(&game->log);
    tell_that_the_log_has_stopped(room, index);
}

static void run_game(Room *room, uint32_t index) {
    RoomGame *entry = &room->games.items[index];
    if (game_status(&entry->game) != STATUS_PLAYING) return;
    bool had_begun = entry->game.started;
    inputs_apply(room, index);
    bool changed = game_step(&entry->game);
    game_log_hash_if_due(&entry->game);
    wins_check(room, index);
    /* Time passes without any news, but that of a puzzle that nobody has touched is of no account.
     */
    if (entry->game.started || !room->scene->kind->turn_based) room->has_run = true;
    snapshots_send(&entry->snapshots, &entry->game, index, entry->epoch, &room->members);
    /* Clients run the clock on by themselves, and are put right each second. */
    bool clock_is_due = game_clock(&entry->game) == CLOCK_RUNNING &&
                        (!had_begun || entry->game.tick - entry->notified_tick >= TICKS_PER_SECOND);
    if (changed)
        notify_game_changed(room, index);
    else if (clock_is_due)
        notify_clock(room, index);
    assist_continue_showing(room, index);
}

/* A study that failed may succeed later, and one that nobody waits for should stop. */
static void drop_useless_study(Room *room) {
    const void *found;
    Error err;
    if (room->solve_result &&
        (room->members.count == 0 ||
         solve_result_status(room->solve_result, &found, &err) == SOLVE_FAILED))
        room_release_solve_result(room);
}

void room_tick(Room *room) {
    deferred_replies_drop_departed(room);
    if (room->present > 0) {
        if (room->race) race_begin_tick(room);
        for (uint32_t i = 0; i < room->games.count; i++) {
            if (i < room->games_in_use && !room_is_stopped(room)) run_game(room, i);
            cap_log(room, i);
        }
        if (room->race) race_end_tick(room);
        room->dirty |= room->has_run && ++room->ticks_unstored >= SAVE_EVERY_TICKS;
        deferred_replies_poll(room);
        log_stream_send(room);
    }
    drop_useless_study(room);
}

void room_step_while_paused(Room *room) {
    inputs_apply(room, 0);
    room->games.items[0].game.was_stepped = true;
    game_step(&room->games.items[0].game);
    game_log_hash_if_due(&room->games.items[0].game);
    wins_check(room, 0);
    notify_games_changed(room);
    assist_continue_showing(room, 0);
}
