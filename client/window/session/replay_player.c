#include "client/window/session/replay_player.h"

#include "client/core/os/os_posix.h"
#include "common/text/i18n.h"
#include "common/text/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEAD_IN = TICKS_PER_SECOND / 2, WATCHER = MAX_SEATS + 1 };

static const double SLOWEST = 0.25, FASTEST = 8;

/* In seconds. */
static const double LONGEST_FRAME = 0.5, LEAST_WORK = 0.008, MOST_WORK = 0.05;

static bool furnish_room(RoomView *room, const Replay *replay) {
    Scene *scene = replay->scene;
    *room = (RoomView){.you = WATCHER, .tick_rate = TICKS_PER_SECOND, .scene = scene_hold(scene)};
    GameView game = {.epoch = 1, .state = calloc(1, scene->kind->state_size)};
    if (!game.state || !LIST_PUSH(room->games, game)) {
        free(game.state);
        return false;
    }
    for (uint32_t seat = 0; seat < scene->players; seat++) {
        Person player = {seat + 1, .part = PART_PLAYER, .seat = seat};
        text_copy(player.name, sizeof player.name, replay->heading.names[seat]);
        if (!player.name[0]) snprintf(player.name, sizeof player.name, _("Player %u"), seat + 1);
        if (!LIST_PUSH(room->people, player)) return false;
    }
    Person watcher = {WATCHER, .part = PART_SPECTATOR};
    return LIST_PUSH(room->people, watcher);
}

static void show_game(Screening *screening) {
    const Game *game = &screening->reel.game;
    GameView *view = &screening->room.games.items[0];
    Status status = game_status(game);
    const Reel *reel = &screening->reel;
    bool has_news = screening->is_jumping || reel_moves_before(reel, view->tick + 1) !=
                                                 reel_moves_before(reel, game->tick + 1);
    *view = (GameView){
        /* So that no view takes a jump for something that has just happened. */
        .epoch = view->epoch + screening->is_jumping,
        .tick = game->tick,
        .status = status == STATUS_PLAYING && !screening->is_playing ? STATUS_PAUSED : status,
        .busy = game_busy(game),
        .clock = game_clock(game),
        .ticks_left = game_ticks_left(game),
        .ticks_played = game->ticks_played,
        .state = memcpy(view->state, game->state, game->scene->kind->state_size),
        .states_heard = view->states_heard + has_news,
    };
}

static void show_poses(Screening *screening) {
    const Scene *scene = screening->replay.scene;
    const SteeredKind *steered = scene->kind->steered;
    Picture *picture = &screening->picture;
    picture->shown_count = steered->pose_count(scene->spec);
    for (size_t i = 0; i < picture->shown_count; i++) {
        Pose from = steered->pose(scene->spec, screening->twins.before, i),
             to = steered->pose(scene->spec, screening->twins.after, i);
        Shown *shown = &screening->shown[i];
        *shown = (Shown){from, .on_server = from.position};
        if (!from.is_present) continue;
        shown->ground = steered->ground(scene->spec, i, &from);
        if (!to.is_present || to.warps != from.warps) continue;
        shown->pose = pose_between(from, to, picture->share);
        shown->acceleration = vec_scale(vec_sub(to.velocity, from.velocity), TICKS_PER_SECOND);
    }
}

static void paint(Screening *screening) {
    const Game *game = &screening->reel.game;
    const SceneKind *kind = game->scene->kind;
    Twins *twins = &screening->twins;
    show_game(screening);
    twins_rebase(twins, game->state, game->tick);
    twins_foresee(twins, game->tick);
    double share = reel_has_arrived(&screening->reel) ? screening->position - game->tick : 0;
    screening->picture = (Picture){.tick = game->tick + share,
                                   .before = twins->before,
                                   .after = kind->is_foreseeable ? twins->after : twins->before,
                                   .share = share,
                                   .shown = screening->shown,
                                   .seat = NO_SEAT};
    if (kind->steered)
        show_poses(screening);
    else if (kind->is_foreseeable)
        screening->picture.shown_count = twins_show_bodies(twins, share, screening->shown);
}

static bool load(Screening *screening, Bytes file, Refusal *why) {
    const Replay *replay = &screening->replay;
    if (!replay_read(file, &screening->replay, why)) return false;
    return (reel_open(&screening->reel, replay) && twins_open(&screening->twins, replay->scene) &&
            furnish_room(&screening->room, replay)) ||
           refuse_for_memory(why);
}

Screening *screening_open(Bytes file, Refusal *why) {
    Screening *screening = calloc(1, sizeof *screening);
    if (!screening) {
        refuse_for_memory(why);
        return NULL;
    }
    if (!load(screening, file, why)) {
        screening_close(screening);
        return NULL;
    }
    uint32_t first = screening->reel.first_action;
    screening->start = first > LEAD_IN ? first - LEAD_IN : 0;
    screening->speed = 1;
    screening->is_playing = true;
    screening_seek(screening, screening->start);
    screening_update(screening);
    return screening;
}

void screening_close(Screening *screening) {
    if (!screening) return;
    twins_close(&screening->twins);
    room_view_free(&screening->room);
    reel_close(&screening->reel);
    replay_free(&screening->replay);
    free(screening);
}

static void move_to(Screening *screening, double tick) {
    screening->position = lesser(greater(tick, screening->start), reel_end(&screening->reel));
    reel_seek(&screening->reel, (uint32_t)screening->position);
}

void screening_update(Screening *screening) {
    Reel *reel = &screening->reel;
    double now = system_seconds(), passed = lesser(now - screening->updated_at, LONGEST_FRAME);
    screening->updated_at = now;
    bool runs = screening->is_playing && !screening->is_held;
    if (runs && !screening->is_jumping && reel_has_arrived(reel))
        move_to(screening, screening->position + passed * screening->speed * TICKS_PER_SECOND);

    double deadline = now + clamped(passed / 2, LEAST_WORK, MOST_WORK);
    while (reel_work(reel) && system_seconds() < deadline) continue;
    /* The end comes nearer if the replay is found to differ. */
    move_to(screening, screening->position);
    if (runs && screening->position >= reel_end(reel)) screening->is_playing = false;
    paint(screening);
    screening->is_jumping &= !reel_has_arrived(reel);
}

void screening_seek(Screening *screening, double tick) {
    uint32_t before = screening->reel.wanted;
    move_to(screening, floor(tick));
    screening->is_jumping |= screening->reel.wanted < before || screening->reel.wanted > before + 1;
}

void screening_set_playing(Screening *screening, bool is_playing) {
    bool starts_again = is_playing && screening->position >= reel_end(&screening->reel);
    screening_seek(screening, starts_again ? screening->start : screening->position);
    screening->is_playing = is_playing;
}

void screening_step_tick(Screening *screening, int direction) {
    screening->is_playing = false;
    screening_seek(screening, screening->position + direction);
}

void screening_step_move(Screening *screening, int direction) {
    const Reel *reel = &screening->reel;
    size_t earlier = reel_moves_before(reel, reel->wanted),
           next = reel_moves_before(reel, reel->wanted + 1);
    screening->is_playing = false;
    if (direction < 0)
        screening_seek(screening, earlier > 0 ? reel_move(reel, earlier - 1).tick : 0);
    else
        screening_seek(screening,
                       next < reel_move_count(reel) ? reel_move(reel, next).tick : reel_end(reel));
}

void screening_step_speed(Screening *screening, int direction) {
    screening->speed = clamped(ldexp(screening->speed, direction), SLOWEST, FASTEST);
}
