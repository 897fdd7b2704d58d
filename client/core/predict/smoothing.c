#include "client/core/predict/smoothing.h"

/* In seconds. */
static const double FADE_TIME = 0.1, LONGEST_SILENCE = 1.5;

/* In metres: anything further off is put right at once, rather than flown there. */
static const double LONGEST_FADE = 8;

/* Each may replay seconds of play, so a burst of snapshots could otherwise freeze the picture. */
enum { MOST_MENDS_IN_A_FRAME = 32 };

static double drawn_tick(const Pilot *pilot, double now) {
    double tick = pilot->clock.drawn.is_set ? path_clock_drawn(&pilot->clock, now) : 0;
    return clamped(tick, pilot->began_at, UINT32_MAX);
}

static Pose pose_in(const Pilot *pilot, const void *state, size_t index) {
    return pilot->scene->kind->steered->pose(pilot->scene->spec, state, index);
}

static bool predicts(const Pilot *pilot, const GameView *game) {
    return pilot->is_running && pilot->knows_the_rules && pilot_can_steer(pilot) &&
           pose_in(pilot, game->state, pilot->seat).is_present;
}

static bool is_cut_off(const Pilot *pilot, double now) {
    return now - pilot->heard_at > LONGEST_SILENCE + pilot->added_lag;
}

static void run_prediction(Pilot *pilot, const GameView *game, double now) {
    if (pilot->easel.is_stale) twins_rebase(&pilot->twins, game->state, game->poses_tick);
    pilot->easel.is_stale = false;
    /* With no word from the server, it waits where it is rather than wander off. */
    if (is_cut_off(pilot, now)) pilot->twins.tick = pilot->controls.tick;
    twins_predict(&pilot->twins, pilot->seat, &pilot->controls, pilot->controls.tick);
}

static double predicted_share(const Pilot *pilot, double now) {
    return is_cut_off(pilot, now)
               ? 0
               : clamped(path_clock_steered(&pilot->clock, now) - pilot->twins.tick, 0, 1);
}

/* Where a pose belongs, before any fading. */
static Pose true_pose(const Pilot *pilot, const GameView *game, size_t index, bool is_predicted,
                      double now, Vec3 *acceleration) {
    *acceleration = VEC_ZERO;
    if (is_predicted) {
        Pose pose = pose_in(pilot, pilot->twins.after, index),
             before = pose_in(pilot, pilot->twins.before, index);
        *acceleration = vec_scale(vec_sub(pose.velocity, before.velocity), TICKS_PER_SECOND);
        pose.position = vec_lerp(before.position, pose.position, predicted_share(pilot, now));
        return pose;
    }
    uint32_t newest = tracks_newest_tick(&pilot->tracks, index / POSES_PER_PART);
    if (!pilot->is_running || newest == 0 || newest < pilot->began_at)
        return pose_in(pilot, game->state, index);
    return tracks_pose(&pilot->tracks, index, drawn_tick(pilot, now), acceleration);
}

static bool is_same_journey(const Pose *a, const Pose *b) {
    return a->is_present && b->is_present && a->warps == b->warps;
}

static bool is_worth_mending(const Easel *easel) {
    return easel->is_wanted && easel->mends < MOST_MENDS_IN_A_FRAME;
}

void portrait_mark(Pilot *pilot, const GameView *game, double now, Marks *marks) {
    if (!is_worth_mending(&pilot->easel)) return;
    bool is_predicting = predicts(pilot, game);
    if (is_predicting) run_prediction(pilot, game, now);
    for (size_t i = 0; i < pilot->tracks.pose_count; i++)
        marks->poses[i] = true_pose(
            pilot, game, i, is_predicting && pilot->easel.shown[i].is_predicted, now, &(Vec3){0});
}

void portrait_mend(Pilot *pilot, const GameView *game, double now, const Marks *marks) {
    Easel *easel = &pilot->easel;
    if (!is_worth_mending(easel)) return;
    bool is_replayed = easel->is_stale;
    Marks mended;
    portrait_mark(pilot, game, now, &mended);
    easel->mends += is_replayed;
    for (size_t i = 0; i < pilot->tracks.pose_count; i++) {
        if (!is_same_journey(&marks->poses[i], &mended.poses[i])) continue;
        Vec3 error = vec_sub(marks->poses[i].position, mended.poses[i].position);
        easel->offsets[i] = vec_add(easel->offsets[i], error);
        if (i == pilot->seat && is_replayed && easel->shown[i].is_predicted)
            meter_correct(&pilot->meter, vec_length(error));
    }
}

/* A game that stands still shows how its last step changed each velocity. */
static Vec3 stepped_acceleration(const Easel *easel, const GameView *game, const Shown *last,
                                 const Pose *pose) {
    if (easel->jumped || game->exact_tick == easel->exact_tick) return last->acceleration;
    double ticks = game->exact_tick - easel->exact_tick;
    return vec_scale(vec_sub(pose->velocity, last->pose.velocity), TICKS_PER_SECOND / ticks);
}

static void show_pose(Pilot *pilot, const GameView *game, size_t index, bool is_predicted,
                      double now) {
    Easel *easel = &pilot->easel;
    Shown *last = &easel->shown[index], shown = {.is_predicted = is_predicted};
    Vec3 *offset = &easel->offsets[index];
    double passed = now - easel->drawn_at;
    shown.pose = true_pose(pilot, game, index, is_predicted, now, &shown.acceleration);
    if (!pilot->is_running)
        shown.acceleration = stepped_acceleration(easel, game, last, &shown.pose);
    shown.on_server = pose_in(pilot, game->state, index).position;
    if (shown.pose.is_present)
        shown.ground = pilot->scene->kind->steered->ground(pilot->scene->spec, index, &shown.pose);

    if (easel->jumped || is_predicted != last->is_predicted)
        *offset = vec_sub(
            vec_along(last->pose.position, last->pose.velocity, pilot->is_running ? passed : 0),
            shown.pose.position);
    *offset = vec_scale(*offset, exp(-passed / FADE_TIME));
    if (!is_same_journey(&last->pose, &shown.pose) || vec_length(*offset) > LONGEST_FADE ||
        vec_length(*offset) < 1e-6)
        *offset = VEC_ZERO;
    shown.pose.position = vec_add(shown.pose.position, *offset);
    *last = shown;
}

static void draw_steered(Pilot *pilot, const GameView *game, double now, Picture *picture) {
    bool is_predicting = predicts(pilot, game);
    if (is_predicting) run_prediction(pilot, game, now);
    for (size_t i = 0; i < pilot->tracks.pose_count; i++)
        show_pose(pilot, game, i, is_predicting && pilot->twins.predicted[i], now);
    pilot->easel.exact_tick = game->exact_tick;
    picture->shown_count = pilot->tracks.pose_count;
    if (!pilot->is_running) return;
    double drawn = drawn_tick(pilot, now);
    picture->tick = is_predicting ? pilot->twins.tick + predicted_share(pilot, now) : drawn;
    /* A world at rest sends no snapshots to measure from. */
    double newest = greater(pilot->server_tick, drawn);
    pilot->meter.readings.lead =
        is_predicting ? greater(0, picture->tick - newest) / pilot->clock.rate : 0;
    pilot->meter.readings.delay = (newest - drawn) / pilot->clock.rate;
}

static void draw_foreseen(Pilot *pilot, const GameView *game, double now, Picture *picture) {
    Twins *twins = &pilot->twins;
    if (pilot->easel.is_stale) twins_rebase(twins, game->state, game->tick);
    pilot->easel.is_stale = false;
    double tick = greater(twins->tick, pilot->is_running ? drawn_tick(pilot, now) : 0);
    twins_foresee(twins, (uint32_t)tick);
    picture->before = twins->before;
    picture->after = twins->after;
    picture->share = lesser(tick - twins->tick, 1);
    picture->tick = twins->tick + picture->share;
    picture->shown_count = twins_show_bodies(twins, picture->share, pilot->easel.shown);
}

Picture portrait_draw(Pilot *pilot, const RoomView *room, double now) {
    const GameView *game = room_view_game(room);
    Picture picture = {.tick = game->tick,
                       .before = game->state,
                       .after = game->state,
                       .shown = pilot->easel.shown,
                       .seat = pilot->seat};
    pilot->easel.is_wanted = true;
    pilot_catch_up(pilot, now);
    if (pilot->tracks.parts)
        draw_steered(pilot, game, now, &picture);
    else if (pilot->scene->kind->is_foreseeable && pilot->knows_the_rules)
        draw_foreseen(pilot, game, now, &picture);
    pilot->easel.jumped = false;
    pilot->easel.mends = 0;
    pilot->easel.drawn_at = now;
    return picture;
}
