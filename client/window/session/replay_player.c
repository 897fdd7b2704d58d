#include "client/window/session/replay_player.h"

#include "client/window/platform/files.h"
#include "client/window/platform/platform.h"
#include "common/base/utf8.h"
#include "common/text/i18n.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEAD_IN = TICKS_PER_SECOND / 2, SPECTATOR_ID = MAX_SEATS + 1 };

static const double MIN_SPEED = 0.25, MAX_SPEED = 8;

/* In seconds: the longest step of one frame, and the bounds of the time it spends seeking. */
static const double MAX_FRAME = 0.5, MIN_WORK = 0.008, MAX_WORK = 0.05;

static bool init_room(ClientRoom *room, const Replay *replay) {
    Scene *scene = replay->scene;
    *room = (ClientRoom){
        .you = SPECTATOR_ID, .tick_rate = TICKS_PER_SECOND, .scene = scene_retain(scene)};
    ClientGame game = {.epoch = 1, .state = calloc(1, scene->kind->state_size)};
    if (!game.state || !LIST_PUSH(room->games, game)) {
        free(game.state);
        return false;
    }
    for (uint32_t seat = 0; seat < scene->players; seat++) {
        ClientMember member = {seat + 1, .part = PART_PLAYER, .seat = seat};
        text_copy(member.name, sizeof member.name, replay->header.names[seat]);
        if (!member.name[0]) snprintf(member.name, sizeof member.name, _("Player %u"), seat + 1);
        if (!LIST_PUSH(room->members, member)) return false;
    }
    ClientMember spectator = {SPECTATOR_ID, .part = PART_SPECTATOR};
    return LIST_PUSH(room->members, spectator);
}

static void update_game(ReplayPlayer *player) {
    const Game *game = &player->seeker.game;
    ClientGame *view = &player->room.games.items[0];
    Status status = game_status(game);
    const ReplaySeeker *seeker = &player->seeker;
    bool has_new_move = player->is_seeking || seeker_moves_before(seeker, view->tick + 1) !=
                                                  seeker_moves_before(seeker, game->tick + 1);
    *view = (ClientGame){
        /* A seek changes the epoch, so that no view animates the jump as if it were a move. */
        .epoch = view->epoch + player->is_seeking,
        .tick = game->tick,
        .status = status == STATUS_PLAYING && !player->is_playing ? STATUS_PAUSED : status,
        .busy = game_busy(game),
        .clock = game_clock(game),
        .ticks_left = game_ticks_left(game),
        .ticks_played = game->ticks_played,
        .state = memcpy(view->state, game->state, game->scene->kind->state_size),
        .states_received = view->states_received + has_new_move,
    };
}

static void update_poses(ReplayPlayer *player) {
    const Scene *scene = player->replay.scene;
    const RealtimeKind *realtime = scene->kind->realtime;
    RenderState *render = &player->render_state;
    render->pose_count = realtime->pose_count(scene->spec);
    for (size_t i = 0; i < render->pose_count; i++) {
        Pose from = realtime->pose(scene->spec, player->prediction.before, i),
             to = realtime->pose(scene->spec, player->prediction.after, i);
        RenderPose *out = &player->poses[i];
        *out = (RenderPose){from, .server_position = from.position};
        if (!from.is_present) continue;
        out->ground = realtime->ground_normal(scene->spec, i, &from);
        if (!to.is_present || to.teleports != from.teleports) continue;
        out->pose = pose_lerp(from, to, render->alpha);
        out->acceleration = vec_scale(vec_sub(to.velocity, from.velocity), TICKS_PER_SECOND);
    }
}

static void update_render_state(ReplayPlayer *player) {
    const Game *game = &player->seeker.game;
    const SceneKind *kind = game->scene->kind;
    Prediction *prediction = &player->prediction;
    update_game(player);
    prediction_reset(prediction, game->state, game->tick);
    prediction_simulate(prediction, game->tick);
    double alpha = seeker_at_target(&player->seeker) ? player->position - game->tick : 0;
    player->render_state =
        (RenderState){.tick = game->tick + alpha,
                      .before = prediction->before,
                      .after = kind->client_simulates ? prediction->after : prediction->before,
                      .alpha = alpha,
                      .poses = player->poses,
                      .seat = NO_SEAT};
    if (kind->realtime)
        update_poses(player);
    else if (kind->client_simulates)
        player->render_state.pose_count =
            prediction_sample_bodies(prediction, alpha, player->poses);
}

static bool load(ReplayPlayer *player, Bytes file, Error *err) {
    const Replay *replay = &player->replay;
    if (!replay_read(file, &player->replay, err)) return false;
    return (seeker_init(&player->seeker, replay) &&
            prediction_init(&player->prediction, replay->scene) &&
            init_room(&player->room, replay)) ||
           error_out_of_memory(err);
}

ReplayPlayer *replay_player_create(Bytes file, Error *err) {
    ReplayPlayer *player = calloc(1, sizeof *player);
    if (!player) error_out_of_memory(err);
    if (!player || !load(player, file, err)) {
        replay_player_destroy(player);
        return NULL;
    }
    uint32_t first = player->seeker.first_action;
    player->start = first > LEAD_IN ? first - LEAD_IN : 0;
    player->speed = 1;
    player->is_playing = true;
    replay_player_seek(player, player->start);
    replay_player_update(player);
    return player;
}

ReplayPlayer *replay_player_load(const char *path, Error *err) {
    Buffer file = {0};
    Error cause;
    bool is_read = file_read(path, MAX_REPLAY_SIZE, &file, err);
    ReplayPlayer *player = is_read ? replay_player_create(buffer_bytes(&file), &cause) : NULL;
    if (is_read && !player) error_set(err, REASON_MALFORMED, "%s: %s", path, cause.message);
    buffer_free(&file);
    return player;
}

bool has_replay_suffix(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && strcmp(dot, REPLAY_SUFFIX) == 0;
}

void replay_player_destroy(ReplayPlayer *player) {
    if (!player) return;
    prediction_free(&player->prediction);
    client_room_free(&player->room);
    seeker_free(&player->seeker);
    replay_free(&player->replay);
    free(player);
}

static void move_to(ReplayPlayer *player, double tick) {
    player->position = min_real(max_real(tick, player->start), seeker_last_tick(&player->seeker));
    seeker_set_target(&player->seeker, (uint32_t)player->position);
}

void replay_player_update(ReplayPlayer *player) {
    ReplaySeeker *seeker = &player->seeker;
    double now = platform_now_seconds(), elapsed = min_real(now - player->updated_at, MAX_FRAME);
    player->updated_at = now;
    bool runs = player->is_playing && !player->is_scrubbing;
    if (runs && !player->is_seeking && seeker_at_target(seeker))
        move_to(player, player->position + elapsed * player->speed * TICKS_PER_SECOND);

    double deadline = now + clamp(elapsed / 2, MIN_WORK, MAX_WORK);
    while (seeker_step(seeker) && platform_now_seconds() < deadline) continue;
    /* The end moves earlier if the verifier finds that the replay diverges. */
    move_to(player, player->position);
    if (runs && player->position >= seeker_last_tick(seeker)) player->is_playing = false;
    update_render_state(player);
    player->is_seeking &= !seeker_at_target(seeker);
}

void replay_player_seek(ReplayPlayer *player, double tick) {
    uint32_t before = player->seeker.target_tick;
    move_to(player, floor(tick));
    player->is_seeking |=
        player->seeker.target_tick < before || player->seeker.target_tick > before + 1;
}

void replay_player_set_playing(ReplayPlayer *player, bool is_playing) {
    bool starts_again = is_playing && player->position >= seeker_last_tick(&player->seeker);
    replay_player_seek(player, starts_again ? player->start : player->position);
    player->is_playing = is_playing;
}

void replay_player_step_tick(ReplayPlayer *player, int direction) {
    player->is_playing = false;
    replay_player_seek(player, player->position + direction);
}

void replay_player_step_move(ReplayPlayer *player, int direction) {
    const ReplaySeeker *seeker = &player->seeker;
    size_t earlier = seeker_moves_before(seeker, seeker->target_tick),
           next = seeker_moves_before(seeker, seeker->target_tick + 1);
    player->is_playing = false;
    if (direction < 0)
        replay_player_seek(player, earlier > 0 ? seeker_move(seeker, earlier - 1).tick : 0);
    else
        replay_player_seek(player, next < seeker_move_count(seeker) ? seeker_move(seeker, next).tick
                                                                    : seeker_last_tick(seeker));
}

void replay_player_step_speed(ReplayPlayer *player, int direction) {
    player->speed = clamp(ldexp(player->speed, direction), MIN_SPEED, MAX_SPEED);
}
