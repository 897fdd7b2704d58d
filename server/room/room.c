#include "server/room/room.h"

#include "server/room/bulletin.h"

#include <stdlib.h>

static void free_games(Room *room) {
    for (size_t i = 0; i < room->games.count; i++) game_free(&room->games.items[i].game);
    free(room->games.items);
    scene_release(room->scene);
}

static bool add_game(Room *room, uint32_t epoch) {
    RoomGame added = {.epoch = epoch};
    if (game_start(&added.game, room->scene, room->practice) && LIST_PUSH(room->games, added))
        return true;
    game_free(&added.game);
    return false;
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
    Room draft = {.scene = scene_hold(scene), .practice = room->practice};
    return adopt_games(room, &draft, add_game(&draft, ++room->last_epoch));
}

bool room_restart_games(Room *room) {
    Room draft = {.scene = scene_hold(room->scene), .practice = room->practice};
    bool complete = add_game(&draft, ++room->last_epoch);
    if (complete) game_copy_tuning(&draft.games.items[0].game, &room->games.items[0].game);
    return adopt_games(room, &draft, complete);
}

bool room_restore(Room *room, const RoomRecord *record) {
    Room draft = {.scene = scene_hold(record->scene), .paused = record->paused};
    bool complete = true;
    for (size_t i = 0; i < record->games.count && complete; i++) {
        const GameRecord *stored = &record->games.items[i];
        complete = add_game(&draft, stored->epoch);
        if (!complete) break;
        Game *game = &draft.games.items[i].game;
        Stream save = stream_reader(buffer_bytes(&stored->save));
        game_save(game, &save);
        draft.games.items[i].posted_tick = game->tick;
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

void room_sync_seats(Room *room) {
    for (size_t i = 0; i < room->games.count; i++) {
        bool taken[MAX_SEATS] = {0};
        for (size_t m = 0; m < room->members.count; m++) {
            const Member *member = room->members.items[m];
            if (member->part == PART_PLAYER && member->game == i) taken[member->seat] = true;
        }
        Game *game = &room->games.items[i].game;
        for (uint32_t seat = 0; seat < room->scene->players; seat++) {
            Refusal never;
            if (taken[seat] != game->seated[seat])
                game_apply(game, seat, &(Message){.type = taken[seat] ? MSG_SIT : MSG_STAND},
                           &never);
        }
    }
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
        const RoomGame *game = &room->games.items[owed->game < room->games.count ? owed->game : 0];
        if (owed->ticks > 0) owed->ticks--;
        bool is_still = !game_busy(&game->game);
        if (owed->until == UNTIL_MOVE_ENDS && owed->epoch != game->epoch) {
            Refusal why;
            refuse(&why, REASON_STALE, "The game was started afresh before that move ended.");
            outbox_settle(&room->outbox, owed, &why);
        } else if (owed->until == UNTIL_TICKS       ? owed->ticks == 0
                   : owed->until == UNTIL_MOVE_ENDS ? is_still
                                                    : is_still || room->paused) {
            outbox_settle(&room->outbox, owed, NULL);
        }
    }
}

void room_step(Room *room) {
    give_up_on_the_departed(room);
    if (room->present == 0) return;
    for (uint32_t i = 0; i < room->games.count && !room->paused; i++) {
        RoomGame *game = &room->games.items[i];
        bool changed = game_step(&game->game);
        /* Clients run the clock on by themselves, and are put right each second. */
        bool clock_is_due = game_clock(&game->game) == CLOCK_RUNNING &&
                            game->game.tick - game->posted_tick >= TICKS_PER_SECOND;
        if (changed || clock_is_due) bulletin_game_changed(room, i);
    }
    settle_waits(room);
}

void room_step_while_paused(Room *room) {
    for (uint32_t i = 0; i < room->games.count; i++) game_step(&room->games.items[i].game);
    bulletin_games_changed(room);
}
