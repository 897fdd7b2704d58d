#include "client/core/predict/smoothing.h"

/* In seconds. */
static const double FADE_TIME = 0.1, MAX_SILENCE = 1.5;

/* In metres: anything further off is put right at once, rather than flown there. */
static const double MAX_FADE = 8;

/* Each may replay seconds of play, so a burst of snapshots could otherwise freeze the picture. */
enum { MAX_REPLAYS_PER_FRAME = 32 };

static double render_tick(const Netcode *netcode, double now) {
    double tick = netcode->clock.render.is_set ? clock_sync_render_tick(&netcode->clock, now) : 0;
    return clamp(tick, netcode->start_tick, UINT32_MAX);
}

static Pose pose_in(const Netcode *netcode, const void *state, size_t index) {
    return netcode->scene->kind->realtime->pose(netcode->scene->spec, state, index);
}

static bool predicts(const Netcode *netcode, const ClientGame *game) {
    return netcode->is_running && netcode->has_same_rules && netcode_can_send_input(netcode) &&
           pose_in(netcode, game->state, netcode->seat).is_present;
}

static bool is_cut_off(const Netcode *netcode, double now) {
    return now - netcode->received_at > MAX_SILENCE + netcode->fake_lag;
}

static void run_prediction(Netcode *netcode, const ClientGame *game, double now) {
    if (netcode->smoothing.is_stale)
        prediction_reset(&netcode->prediction, game->state, game->poses_tick);
    netcode->smoothing.is_stale = false;
    /* With no word from the server, it waits where it is rather than wander off. */
    if (is_cut_off(netcode, now)) netcode->prediction.tick = netcode->inputs.tick;
    prediction_replay_inputs(&netcode->prediction, netcode->seat, &netcode->inputs,
                             netcode->inputs.tick);
}

static double predicted_share(const Netcode *netcode, double now) {
    return is_cut_off(netcode, now)
               ? 0
               : clamp(clock_sync_input_tick(&netcode->clock, now) - netcode->prediction.tick, 0,
                       1);
}

/* Where a pose belongs, before any fading. */
static Pose target_pose(const Netcode *netcode, const ClientGame *game, size_t index,
                        bool is_predicted, double now, Vec3 *acceleration) {
    *acceleration = VEC_ZERO;
    if (is_predicted) {
        Pose pose = pose_in(netcode, netcode->prediction.after, index),
             before = pose_in(netcode, netcode->prediction.before, index);
        *acceleration = vec_scale(vec_sub(pose.velocity, before.velocity), TICKS_PER_SECOND);
        pose.position = vec_lerp(before.position, pose.position, predicted_share(netcode, now));
        return pose;
    }
    uint32_t newest = snapshot_buffer_newest_tick(&netcode->snapshots, index / POSES_PER_PART);
    if (!netcode->is_running || newest == 0 || newest < netcode->start_tick)
        return pose_in(netcode, game->state, index);
    return snapshot_buffer_interpolate(&netcode->snapshots, index, render_tick(netcode, now),
                                       acceleration);
}

static bool is_continuous(const Pose *a, const Pose *b) {
    return a->is_present && b->is_present && a->teleports == b->teleports;
}

static bool is_worth_mending(const Smoothing *smoothing) {
    return smoothing->is_enabled && smoothing->replays < MAX_REPLAYS_PER_FRAME;
}

void smoothing_before(Netcode *netcode, const ClientGame *game, double now, PoseSet *marks) {
    if (!is_worth_mending(&netcode->smoothing)) return;
    bool is_predicting = predicts(netcode, game);
    if (is_predicting) run_prediction(netcode, game, now);
    for (size_t i = 0; i < netcode->snapshots.pose_count; i++)
        marks->poses[i] =
            target_pose(netcode, game, i, is_predicting && netcode->smoothing.poses[i].is_predicted,
                        now, &(Vec3){0});
}

void smoothing_after(Netcode *netcode, const ClientGame *game, double now, const PoseSet *marks) {
    Smoothing *smoothing = &netcode->smoothing;
    if (!is_worth_mending(smoothing)) return;
    bool is_replayed = smoothing->is_stale;
    PoseSet mended;
    smoothing_before(netcode, game, now, &mended);
    smoothing->replays += is_replayed;
    for (size_t i = 0; i < netcode->snapshots.pose_count; i++) {
        if (!is_continuous(&marks->poses[i], &mended.poses[i])) continue;
        Vec3 error = vec_sub(marks->poses[i].position, mended.poses[i].position);
        smoothing->offsets[i] = vec_add(smoothing->offsets[i], error);
        if (i == netcode->seat && is_replayed && smoothing->poses[i].is_predicted)
            net_meter_add_correction(&netcode->meter, vec_length(error));
    }
}

/* A game that stands still shows how its last step changed each velocity. */
static Vec3 stepped_acceleration(const Smoothing *smoothing, const ClientGame *game,
                                 const RenderPose *last, const Pose *pose) {
    if (smoothing->source_changed || game->exact_tick == smoothing->exact_tick)
        return last->acceleration;
    double ticks = game->exact_tick - smoothing->exact_tick;
    return vec_scale(vec_sub(pose->velocity, last->pose.velocity), TICKS_PER_SECOND / ticks);
}

static void sample_pose(Netcode *netcode, const ClientGame *game, size_t index, bool is_predicted,
                        double now) {
    Smoothing *smoothing = &netcode->smoothing;
    RenderPose *last = &smoothing->poses[index], shown = {.is_predicted = is_predicted};
    Vec3 *offset = &smoothing->offsets[index];
    double passed = now - smoothing->sampled_at;
    shown.pose = target_pose(netcode, game, index, is_predicted, now, &shown.acceleration);
    if (!netcode->is_running)
        shown.acceleration = stepped_acceleration(smoothing, game, last, &shown.pose);
    shown.server_position = pose_in(netcode, game->state, index).position;
    if (shown.pose.is_present)
        shown.ground =
            netcode->scene->kind->realtime->ground_normal(netcode->scene->spec, index, &shown.pose);

    if (smoothing->source_changed || is_predicted != last->is_predicted)
        *offset = vec_sub(
            vec_mul_add(last->pose.position, last->pose.velocity, netcode->is_running ? passed : 0),
            shown.pose.position);
    *offset = vec_scale(*offset, exp(-passed / FADE_TIME));
    if (!is_continuous(&last->pose, &shown.pose) || vec_length(*offset) > MAX_FADE ||
        vec_length(*offset) < 1e-6)
        *offset = VEC_ZERO;
    shown.pose.position = vec_add(shown.pose.position, *offset);
    *last = shown;
}

static void sample_realtime(Netcode *netcode, const ClientGame *game, double now,
                            RenderState *render) {
    bool is_predicting = predicts(netcode, game);
    if (is_predicting) run_prediction(netcode, game, now);
    for (size_t i = 0; i < netcode->snapshots.pose_count; i++)
        sample_pose(netcode, game, i, is_predicting && netcode->prediction.predicted[i], now);
    netcode->smoothing.exact_tick = game->exact_tick;
    render->pose_count = netcode->snapshots.pose_count;
    if (!netcode->is_running) return;
    double drawn = render_tick(netcode, now);
    render->tick = is_predicting ? netcode->prediction.tick + predicted_share(netcode, now) : drawn;
    /* A world at rest sends no snapshots to measure from. */
    double newest = max_real(netcode->server_tick, drawn);
    netcode->meter.stats.lead =
        is_predicting ? max_real(0, render->tick - newest) / netcode->clock.rate : 0;
    netcode->meter.stats.delay = (newest - drawn) / netcode->clock.rate;
}

static void sample_simulated(Netcode *netcode, const ClientGame *game, double now,
                             RenderState *render) {
    Prediction *prediction = &netcode->prediction;
    if (netcode->smoothing.is_stale) prediction_reset(prediction, game->state, game->tick);
    netcode->smoothing.is_stale = false;
    double tick = max_real(prediction->tick, netcode->is_running ? render_tick(netcode, now) : 0);
    prediction_simulate(prediction, (uint32_t)tick);
    render->before = prediction->before;
    render->after = prediction->after;
    render->alpha = min_real(tick - prediction->tick, 1);
    render->tick = prediction->tick + render->alpha;
    render->pose_count =
        prediction_sample_bodies(prediction, render->alpha, netcode->smoothing.poses);
}

RenderState netcode_sample(Netcode *netcode, const ClientRoom *room, double now) {
    const ClientGame *game = client_room_game(room);
    RenderState render = {.tick = game->tick,
                          .before = game->state,
                          .after = game->state,
                          .poses = netcode->smoothing.poses,
                          .seat = netcode->seat};
    netcode->smoothing.is_enabled = true;
    netcode_advance(netcode, now);
    if (netcode->snapshots.parts)
        sample_realtime(netcode, game, now, &render);
    else if (netcode->scene->kind->client_simulates && netcode->has_same_rules)
        sample_simulated(netcode, game, now, &render);
    netcode->smoothing.source_changed = false;
    netcode->smoothing.replays = 0;
    netcode->smoothing.sampled_at = now;
    return render;
}
