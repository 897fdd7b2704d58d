#include "server/room/room.h"

#include "server/log.h"
#include "server/room/bulletin.h"
#include "server/room/steering.h"

#include <stdlib.h>

enum {
    LONGEST_LOG = 8 << 20,
    SHARE_OF_TICK_NS = 5 * 1000 * 1000,
    OVERRUNS_ALLOWED = 2 * TICKS_PER_SECOND,
};

static void free_game(RoomGame *entry) {
    game_free(&entry->game);
    broadcast_close(&entry->broadcast);
}

static void free_games(Room *room) {
    for (size_t i = 0; i < room->games.count; i++) free_game(&room->games.items[i]);
    free(room->games.items);
    scene_release(room->scene);
}

static bool add_game(Room *room, uint32_t epoch) {
    const Scene *scene = room->scene;
    RoomGame added = {.epoch = epoch};
    bool started = game_start(&added.game, room->scene, room->practice) &&
                   broadcast_open(&added.broadcast, scene);
    /* Steering fills a log fast, and a sandbox has no result that one would be needed to prove. */
    added.game.is_unlogged = scene->kind->steered && !scene_has_goal(scene) && !room->is_recorded;
    if (started && LIST_PUSH(room->games, added)) return true;
    free_game(&added);
    return false;
}

static Room draft_of(const Room *room, Scene *scene) {
    return (Room){
        .scene = scene_hold(scene), .practice = room->practice, .is_recorded = room->is_recorded};
}

/* Games are built in a draft of the room, so that a failure leaves the old ones running. */
static bool adopt_games(Room *room, Room *draft, bool complete) {
    free_games(complete ? room : draft);
    if (!complete) return false;
    room->scene = draft->scene;
    room->games = draft->games;
    room->paused = draft->paused;
    room_sync_seats(room);
    return true;
}

bool room_start_games(Room *room, Scene *scene) {
    Room draft = draft_of(room, scene);
    return adopt_games(room, &draft, add_game(&draft, ++room->last_epoch));
}

bool room_restart_games(Room *room) {
    Room draft = draft_of(room, room->scene);
    bool complete = add_game(&draft, ++room->last_epoch);
    if (complete) game_copy_tuning(&draft.games.items[0].game, &room->games.items[0].game);
    return adopt_games(room, &draft, complete);
}

bool room_restore(Room *room, const RoomRecord *record) {
    Room draft = draft_of(room, record->scene);
    draft.paused = record->paused;
    bool complete = true;
    for (size_t i = 0; i < record->games.count && complete; i++) {
        const GameRecord *stored = &record->games.items[i];
        /* Snapshots and logs wait for no commit, so they may have told of ticks that are undone. */
        bool told_ahead = record->scene->kind->steered || room->is_recorded;
        complete = add_game(&draft, told_ahead ? ++room->last_epoch : stored->epoch);
        if (!complete) break;
        Game *game = &draft.games.items[i].game;
        Stream save = stream_reader(buffer_bytes(&stored->save));
        game_save(game, &save);
        draft.games.items[i].posted_tick = game->tick;
        game->is_unlogged = stored->is_unlogged;
        buffer_append(&game->log, buffer_bytes(&stored->log));
        complete = stream_ok(&save) && !game->log.failed;
    }
    return adopt_games(room, &draft, complete);
}

Room *room_create(const RoomPlan *plan, Store *store) {
    Room *room = malloc(sizeof *room);
    if (!room) return NULL;
    *room = (Room){
        .name = plan->name,
        .mode = plan->mode,
        .practice = plan->practice,
        .is_recorded = plan->is_recorded,
        .has_password = plan->password.size > 0,
        .password = password_digest(plan->password),
        .first_scene = scene_hold(plan->scene),
        .store = store,
        .outbox = outbox_empty(),
        .unstored = true,
    };
    if (room_start_games(room, plan->scene)) return room;
    scene_release(room->first_scene);
    free(room);
    return NULL;
}

void room_destroy(Room *room) {
    outbox_free(&room->outbox);
    free_games(room);
    scene_release(room->first_scene);
    free(room->members.items);
    free(room);
}

bool room_sync_seats(Room *room) {
    bool changed = false;
    for (size_t i = 0; i < room->games.count; i++) {
        bool taken[MAX_SEATS] = {0};
        for (size_t m = 0; m < room->members.count; m++) {
            const Member *member = room->members.items[m];
            if (member->part == PART_PLAYER && member->game == i) taken[member->seat] = true;
        }
        Game *game = &room->games.items[i].game;
        for (uint32_t seat = 0; seat < room->scene->players; seat++) {
            if (taken[seat] == game->seated[seat]) continue;
            Refusal never;
            game_apply(game, seat, &(Message){.type = taken[seat] ? MSG_SIT : MSG_STAND}, &never);
            changed = true;
        }
    }
    return changed;
}

Status room_status(const Room *room, const RoomGame *game) {
    Status status = game_status(&game->game);
    return status == STATUS_PLAYING && room->paused ? STATUS_PAUSED : status;
}

bool room_is_unfinished(const Room *room) {
    for (size_t i = 0; i < room->games.count; i++) {
        const Game *game = &room->games.items[i].game;
        if (game->begun && game_status(game) == STATUS_PLAYING) return true;
    }
    return false;
}

static void give_up_on_the_departed(Room *room) {
    for (size_t i = 0; i < room->outbox.owed.count; i++) {
        OwedAnswer *owed = &room->outbox.owed.items[i];
        const Member *member = owed->session->member;
        if (owed->settled_in || (member && member->room == room && outbox_is_awaited(owed)))
            continue;
        Refusal why;
        refuse(&why, REASON_NOT_IN_ROOM, "You have left the room.");
        outbox_settle(&room->outbox, owed, &why);
    }
}

static void settle_waits(Room *room) {
    for (size_t i = 0; i < room->outbox.owed.count; i++) {
        OwedAnswer *owed = &room->outbox.owed.items[i];
        if (owed->settled_in) continue;
        uint32_t index = owed->game < room->games.count ? owed->game : 0;
        const RoomGame *game = &room->games.items[index];
        if (owed->ticks > 0) owed->ticks--;
        bool is_still = !game_busy(&game->game);
        if (owed->until == UNTIL_MOVE_ENDS && owed->epoch != game->epoch) {
            Refusal why;
            refuse(&why, REASON_STALE, "The game was started afresh before that move ended.");
            outbox_settle(&room->outbox, owed, &why);
        } else if (owed->until == UNTIL_TICKS       ? owed->ticks == 0
                   : owed->until == UNTIL_MOVE_ENDS ? is_still
                                                    : is_still || room->paused) {
            /* Bodies move without any news, so whoever waited is shown where they have got to. */
            if (room->scene->kind->bodies) bulletin_look(room, index, owed->session->member);
            outbox_settle(&room->outbox, owed, NULL);
        }
    }
}

static void cap_log(Room *room, Game *game) {
    if (game->is_unlogged || game->log.size < LONGEST_LOG) return;
    game->is_unlogged = true;
    Refusal why;
    refuse(&why, REASON_NOT_RECORDED,
           "This game has grown too long, and the rest of it is not recorded.");
    if (room->is_recorded) bulletin_notice(room, &why, NULL);
}

static void run_game(Room *room, uint32_t index) {
    RoomGame *entry = &room->games.items[index];
    if (game_status(&entry->game) != STATUS_PLAYING) return;
    bool had_begun = entry->game.begun;
    steering_apply(room, index);
    bool changed = game_step(&entry->game);
    broadcast_tick(&entry->broadcast, &entry->game, index, entry->epoch, &room->members);
    /* Clients run the clock on by themselves, and are put right each second. */
    bool clock_is_due = game_clock(&entry->game) == CLOCK_RUNNING &&
                        (!had_begun || entry->game.tick - entry->posted_tick >= TICKS_PER_SECOND);
    if (changed)
        bulletin_game_changed(room, index);
    else if (clock_is_due)
        bulletin_clock(room, index);
}

void room_step(Room *room) {
    give_up_on_the_departed(room);
    if (room->present == 0) return;
    for (uint32_t i = 0; i < room->games.count; i++) {
        if (!room->paused) run_game(room, i);
        cap_log(room, &room->games.items[i].game);
    }
    settle_waits(room);
    steering_send_logs(room);
}

void room_step_while_paused(Room *room) {
    for (uint32_t i = 0; i < room->games.count; i++) {
        steering_apply(room, i);
        game_step(&room->games.items[i].game);
    }
    bulletin_games_changed(room);
}

void room_note_cost(Room *room, uint64_t nanoseconds) {
    if (nanoseconds > SHARE_OF_TICK_NS)
        room->overruns++;
    else if (room->overruns > 0)
        room->overruns--;
    if (room->overruns <= OVERRUNS_ALLOWED || room->paused) return;
    room->overruns = 0;
    room->paused = true;
    steering_forget(room);
    log_line(LOG_WARNING, "room \"%s\": paused, as its scene keeps overrunning the tick",
             room->name.text);
    Refusal why;
    refuse(&why, REASON_OVERRUN,
           "The server paused this room, because its scene is too much work to keep up with. Try "
           "one with fewer bodies or solids close together.");
    bulletin_notice(room, &why, NULL);
    bulletin_games_changed(room);
}
