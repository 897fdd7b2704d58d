#include "client/core/predict/netcode.h"

#include <string.h>

/* These are in seconds. */
static const double PING_INTERVAL = 0.4, FIRST_PING_INTERVAL = 0.1, MAX_SILENCE = 1.5;

/* The server does not acknowledge input while a game is paused, so it is resent for this long. */
static const double PAUSED_RESEND_SECONDS = 1;

enum { INPUTS_AHEAD_WHILE_PAUSED = 16, INPUTS_AHEAD_OF_A_PRESS = 4 };

/* The input lead covers a frame up to this long. After a longer one, the inputs for the time that
 * it took would be late, so they are sent before it. */
static const double SLOW_FRAME = 0.1, MAX_UPDATE_GAP = 1;

/* A gap between snapshots of more ticks than this is an outage, and is not counted as loss. */
enum { MAX_COUNTED_GAP = 20 };

/* Each snapshot may replay seconds of input, so a burst of them could otherwise stall a frame. */
enum { MAX_RESTARTS_PER_FRAME = 32 };

/* ---- Following the room ---- */

void netcode_reset(Netcode *netcode) {
    snapshot_buffer_free(&netcode->snapshots);
    prediction_free(&netcode->prediction);
    fake_lag_free(&netcode->incoming);
    fake_lag_free(&netcode->outgoing);
    scene_release(netcode->scene);
    netcode->scene = NULL;
}

/* An input that was scheduled for one game or seat must not carry over to the next. */
static void clear_scheduled_input(Netcode *netcode) {
    if (netcode->has_scripted_input) input_history_set_raw(&netcode->inputs, (RawInput){0}, 0);
}

static bool start_game(Netcode *netcode, const ClientRoom *room, const ClientGame *game) {
    Scene *scene = scene_retain(room->scene);
    if (netcode->scene &&
        !bytes_equal(buffer_bytes(&netcode->scene->canonical), buffer_bytes(&scene->canonical)))
        clear_scheduled_input(netcode);
    netcode_reset(netcode);
    netcode->game_serial++;
    netcode->scene = scene;
    netcode->game = (uint32_t)(game - room->games.items);
    netcode->epoch = game->epoch;
    netcode->server_tick = 0;
    netcode->inputs.x = netcode->inputs.z = 0;
    netcode->has_same_rules = room->revision == scene->revision;
    netcode->smoothing = (Smoothing){0};
    netcode->restarts = netcode->sampled_poses_tick = 0;
    const RealtimeKind *realtime = scene->kind->realtime;
    if (prediction_init(&netcode->prediction, scene) &&
        (!realtime || snapshot_buffer_init(&netcode->snapshots, realtime->pose_count(scene->spec))))
        return true;
    netcode_reset(netcode);
    return false;
}

static void on_server_tick(Netcode *netcode, uint32_t tick, double now) {
    if (tick > netcode->server_tick) netcode->server_tick = tick;
    netcode->received_at = now;
    if (netcode->is_running && tick >= netcode->start_tick)
        clock_sync_add_downstream(&netcode->clock, tick, now);
}

bool netcode_sync_room(Netcode *netcode, ClientRoom *room, double now) {
    const ClientGame *game = client_room_game(room);
    const ClientMember *you = client_room_you(room);
    bool is_new = room->scene != netcode->scene || game->epoch != netcode->epoch ||
                  game != &room->games.items[netcode->game];
    if (is_new && !start_game(netcode, room, game)) return false;
    bool is_running = game->status == STATUS_PLAYING;
    uint32_t seat =
        you->part == PART_PLAYER && you->seat < room->scene->players ? you->seat : NO_SEAT;
    if (is_new || is_running != netcode->is_running) {
        netcode->is_running = is_running;
        netcode->start_tick = game->tick;
        netcode->next_ping_at = now;
        netcode->smoothing.source_changed = true;
        clock_sync_restart(&netcode->clock, room->tick_rate, game->tick, now);
        input_history_restart(&netcode->inputs, game->tick);
        memset(netcode->jumps_sent_up_to, 0, sizeof netcode->jumps_sent_up_to);
    }
    if (is_new || game->states_received != netcode->states_received) {
        netcode->states_received = game->states_received;
        netcode->prediction_is_stale = true;
        on_server_tick(netcode, game->tick, now);
        if (!is_running) input_history_advance(&netcode->inputs, game->tick);
    }
    if (seat == NO_SEAT || game->status > STATUS_PAUSED) clear_scheduled_input(netcode);
    netcode->prediction_is_stale |= seat != netcode->seat;
    netcode->seat = seat;
    return true;
}

/* ---- Player input ---- */

bool netcode_can_send_input(const Netcode *netcode) {
    return netcode->snapshots.parts && netcode->seat != NO_SEAT &&
           (!netcode->is_running || netcode->clock.input.is_set);
}

/* Advances the clock, and fills the input history up to the tick that it gives. */
static void advance_to(Netcode *netcode, double now) {
    if (!netcode->is_running) return;
    clock_sync_update(&netcode->clock, netcode->snapshots.parts != NULL, now);
    if (netcode_can_send_input(netcode))
        input_history_advance(&netcode->inputs,
                              (uint32_t)clamp(clock_sync_input_tick(&netcode->clock, now), 0,
                                              UINT32_MAX - INPUT_HORIZON));
}

/* While no tick can use them, several presses of jump count as one. */
static void set_raw_input(Netcode *netcode, RawInput raw) {
    bool is_playing = netcode->is_running && netcode_can_send_input(netcode);
    input_history_set_raw(&netcode->inputs, raw, is_playing ? MAX_WAITING_JUMPS : 1);
}

/* The ticks that have passed get the old input first, so the frame rate makes no difference. */
bool netcode_set_input(Netcode *netcode, RawInput raw, double now) {
    if (netcode->scene) advance_to(netcode, now);
    const RawInput *old = &netcode->inputs.raw;
    bool is_press = raw.jump || (old->x == 0 && old->z == 0 && (raw.x != 0 || raw.z != 0));
    bool is_changed = raw.x != old->x || raw.z != old->z || raw.jump || raw.yaw != old->yaw ||
                      raw.pitch != old->pitch || raw.run != old->run;
    if (is_changed) netcode->input_changed_at = now;
    set_raw_input(netcode, raw);
    /* This frame may turn out to be slow, so a press never waits for its end. */
    bool is_urgent = netcode->is_running && netcode_can_send_input(netcode) &&
                     (is_press || (is_changed && netcode->update_gap > SLOW_FRAME));
    netcode->has_urgent_input |= is_urgent;
    return is_urgent;
}

uint32_t netcode_schedule_input(Netcode *netcode, RawInput raw, uint32_t ticks, double now) {
    /* If the first input arrived late, a timed input would last fewer ticks than was asked. */
    const double spare_seconds = 0.05;
    InputHistory *history = &netcode->inputs;
    advance_to(netcode, now);
    if (ticks > 0 && netcode->is_running)
        input_history_advance(history,
                              history->tick + (uint32_t)(spare_seconds * netcode->clock.rate));
    set_raw_input(netcode, raw);
    history->raw_until_tick = ticks > 0 ? history->tick + ticks : 0;
    netcode->has_scripted_input = true;
    netcode->input_changed_at = netcode->next_input_at = now;
    return history->tick + (ticks > 0 ? ticks : 1);
}

/* ---- Choosing between prediction and interpolation ---- */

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

static bool is_server_silent(const Netcode *netcode, double now) {
    return now - netcode->received_at > MAX_SILENCE + netcode->fake_lag;
}

static void run_prediction(Netcode *netcode, const ClientGame *game, double now) {
    if (netcode->prediction_is_stale)
        prediction_reset(&netcode->prediction, game->state, game->poses_tick);
    netcode->prediction_is_stale = false;
    /* While the server is silent, the mover stays put, because nothing could correct it. */
    if (is_server_silent(netcode, now)) netcode->prediction.tick = netcode->inputs.tick;
    prediction_replay_inputs(&netcode->prediction, netcode->seat, &netcode->inputs,
                             netcode->inputs.tick);
}

static double predicted_alpha(const Netcode *netcode, double now) {
    if (is_server_silent(netcode, now)) return 0;
    return clamp(clock_sync_input_tick(&netcode->clock, now) - netcode->prediction.tick, 0, 1);
}

/* Returns where a pose belongs, before smoothing. */
static Pose target_pose(const Netcode *netcode, const ClientGame *game, size_t index,
                        bool is_predicted, double now, Vec3 *acceleration) {
    *acceleration = VEC_ZERO;
    if (is_predicted) {
        Pose pose = pose_in(netcode, netcode->prediction.after, index),
             before = pose_in(netcode, netcode->prediction.before, index);
        *acceleration = vec_scale(vec_sub(pose.velocity, before.velocity), TICKS_PER_SECOND);
        pose.position = vec_lerp(before.position, pose.position, predicted_alpha(netcode, now));
        return pose;
    }
    uint32_t newest = snapshot_buffer_newest_tick(&netcode->snapshots, index / POSES_PER_PART);
    if (!netcode->is_running || newest == 0 || newest < netcode->start_tick)
        return pose_in(netcode, game->state, index);
    return snapshot_buffer_interpolate(&netcode->snapshots, index, render_tick(netcode, now),
                                       acceleration);
}

/* Finds where each pose would be drawn now. Returns false if corrections are not being smoothed. */
static bool find_targets(Netcode *netcode, const ClientGame *game, double now, Pose *targets) {
    if (!netcode->is_rendered || netcode->restarts >= MAX_RESTARTS_PER_FRAME) return false;
    bool is_predicting = predicts(netcode, game);
    if (is_predicting) run_prediction(netcode, game, now);
    for (size_t i = 0; i < netcode->snapshots.pose_count; i++) {
        bool is_predicted = is_predicting && netcode->smoothing.poses[i].is_predicted;
        targets[i] = target_pose(netcode, game, i, is_predicted, now, &(Vec3){0});
    }
    return true;
}

/* Passes on to smoothing how far a snapshot has moved each pose from where it was `before`. */
static void smooth_corrections(Netcode *netcode, const ClientGame *game, double now,
                               const Pose *before) {
    bool is_restarted = netcode->prediction_is_stale;
    Pose after[MAX_POSES];
    if (!find_targets(netcode, game, now, after)) return;
    netcode->restarts += is_restarted;
    for (size_t i = 0; i < netcode->snapshots.pose_count; i++) {
        if (!smoothing_add_correction(&netcode->smoothing, i, &before[i], &after[i])) continue;
        if (i == netcode->seat && is_restarted && netcode->smoothing.poses[i].is_predicted)
            net_meter_add_correction(&netcode->meter,
                                     vec_distance(before[i].position, after[i].position));
    }
}

/* ---- Receiving snapshots and pongs ---- */

static void on_pong(Netcode *netcode, const Message *pong, double now) {
    uint32_t token = pong->pong.token;
    if (token <= netcode->pong || token > netcode->ping ||
        netcode->ping - token >= PING_HISTORY_SIZE)
        return;
    if (token > netcode->pong + 1 && netcode->pong > 0) clock_sync_on_loss(&netcode->clock, now);
    bool counts_gap = netcode->pong > 0 && token - netcode->pong < PING_HISTORY_SIZE;
    net_meter_add_packet(&netcode->meter, counts_gap ? token - netcode->pong - 1 : 0);
    netcode->pong = token;
    double sent_at = netcode->ping_sent_at[token % PING_HISTORY_SIZE];
    clock_sync_add_round_trip(&netcode->clock, now - sent_at);
    if (pong->pong.epoch != netcode->epoch || pong->pong.tick <= netcode->start_tick) return;
    on_server_tick(netcode, pong->pong.tick, now);
    if (netcode->is_running)
        clock_sync_add_upstream(&netcode->clock, sent_at, pong->pong.tick, now);
}

/* The server may yet drop an input that it holds, so only a tick that has passed is confirmed. */
static void confirm_jumps(Netcode *netcode, uint32_t received_up_to, uint32_t server_tick) {
    uint32_t tick = received_up_to < server_tick ? received_up_to : server_tick;
    if (tick > netcode->inputs.confirmed_tick) netcode->inputs.confirmed_tick = tick;
}

/* A snapshot acknowledges the last input packet that the server got, by its serial number, and says
 * for how many ticks the server had it (`waited`). Together they give the round trip. */
static void on_input_ack(Netcode *netcode, const Message *snapshot, double now) {
    uint32_t serial = snapshot->snapshot.serial, waited = snapshot->snapshot.waited;
    if (snapshot->snapshot.missed) clock_sync_on_loss(&netcode->clock, now);
    if (serial == 0 || serial == netcode->acked_serial ||
        snapshot->snapshot.tick <= netcode->start_tick + waited)
        return;
    netcode->acked_serial = serial;
    double sent_at = netcode->input_sent_at[serial],
           trip = now - sent_at - waited / netcode->clock.rate;
    /* Serials wrap, so an implausibly short trip means that an old packet matched a newer one. */
    if (sent_at == 0 || trip < netcode->clock.round_trip / 4 - 1 / netcode->clock.rate) return;
    confirm_jumps(netcode, netcode->jumps_sent_up_to[serial], snapshot->snapshot.tick);
    clock_sync_add_round_trip(&netcode->clock, trip);
    clock_sync_add_upstream(&netcode->clock, sent_at, snapshot->snapshot.tick - waited, now);
}

/* The server sends snapshots without a gap for as long as anything moves, so a gap is a loss. */
static void count_losses(Netcode *netcode, double now) {
    const SnapshotPart *newest = snapshot_history_get(netcode->snapshots.parts, 0),
                       *last = snapshot_history_get(netcode->snapshots.parts, 1);
    if (!last || snapshot_is_still(last) || last->tick < netcode->start_tick) return;
    uint32_t gap = newest->tick - last->tick;
    if (gap > TICKS_PER_SNAPSHOT) clock_sync_on_loss(&netcode->clock, now);
    if (gap <= MAX_COUNTED_GAP)
        net_meter_add_packet(&netcode->meter, (gap - 1) / TICKS_PER_SNAPSHOT);
}

static bool copy_poses_to_game(Netcode *netcode, ClientGame *game, const Message *snapshot) {
    const Scene *scene = netcode->scene;
    size_t part = snapshot->snapshot.part;
    const SnapshotPart *newest = snapshot_history_get(&netcode->snapshots.parts[part], 0);
    if (game->awaits_state || newest->tick < game->exact_poses_tick ||
        (newest->tick == game->exact_poses_tick && !netcode->is_running))
        return true;
    for (size_t i = 0; i < snapshot_rows_in_part(netcode->snapshots.pose_count, part); i++) {
        Pose pose = snapshot_unpack_pose(&newest->rows[i], part * POSES_PER_PART + i);
        scene->kind->realtime->set_pose(scene->spec, game->state, part * POSES_PER_PART + i, &pose);
    }
    if (part != 0) return true;
    game->poses_tick = newest->tick;
    netcode->prediction_is_stale = true;
    if (netcode->seat == NO_SEAT || snapshot->snapshot.own.size == 0) return true;
    Stream own = stream_reader(snapshot->snapshot.own);
    scene->kind->realtime->stream_mover(scene->spec, game->state, netcode->seat, &own);
    return stream_ok(&own);
}

static bool on_snapshot(Netcode *netcode, ClientRoom *room, const Message *snapshot, double now) {
    /* Snapshots use another channel, so they may arrive before or after their epoch's state. */
    if (snapshot->snapshot.epoch != netcode->epoch || snapshot->snapshot.game != netcode->game)
        return true;
    if (!netcode->snapshots.parts) return false;
    ClientGame *game = &room->games.items[netcode->game];
    Pose before[MAX_POSES];
    bool is_smoothing = find_targets(netcode, game, now, before);
    netcode->needs_ack = true;
    SnapshotResult result = snapshot_buffer_add(&netcode->snapshots, snapshot);
    if (result != SNAPSHOT_ADDED) return result == SNAPSHOT_IGNORED;
    on_server_tick(netcode, snapshot->snapshot.tick, now);
    if (snapshot->snapshot.part == 0 && netcode->is_running) {
        on_input_ack(netcode, snapshot, now);
        count_losses(netcode, now);
    }
    if (!copy_poses_to_game(netcode, game, snapshot)) return false;
    if (is_smoothing) smooth_corrections(netcode, game, now, before);
    return true;
}

static bool on_message(Netcode *netcode, ClientRoom *room, const Message *message, double now) {
    if (message->type == MSG_SNAPSHOT) return on_snapshot(netcode, room, message, now);
    on_pong(netcode, message, now);
    return true;
}

bool netcode_receive(Netcode *netcode, ClientRoom *room, const Message *message, double now) {
    if (netcode->fake_lag == 0 && netcode->incoming.count == 0)
        return on_message(netcode, room, message, now);
    fake_lag_push(&netcode->incoming, message, now + netcode->fake_lag / 2);
    return true;
}

/* ---- Sending inputs and pings ---- */

static void queue_message(Netcode *netcode, const Message *message, double now) {
    fake_lag_push(&netcode->outgoing, message, now + netcode->fake_lag / 2);
}

/* Returns how many inputs to send beyond the newest tick of a running game. */
static uint32_t inputs_ahead(const Netcode *netcode) {
    if (netcode->has_scripted_input) return MAX_SENT_INPUTS;
    double ticks = input_history_coming_jumps(&netcode->inputs);
    if (netcode->has_urgent_input) ticks = max_real(ticks, INPUTS_AHEAD_OF_A_PRESS);
    if (netcode->update_gap > SLOW_FRAME)
        ticks = max_real(ticks, ceil(netcode->update_gap * netcode->clock.rate));
    return (uint32_t)min_real(ticks, MAX_SENT_INPUTS);
}

static bool has_inputs(const Netcode *netcode, double now) {
    const InputHistory *history = &netcode->inputs;
    if (!netcode_can_send_input(netcode)) return false;
    PlayerInput next = input_history_get(history, history->tick + 1);
    if (!netcode->is_running)
        return !input_is_idle(next) || now - netcode->input_changed_at < PAUSED_RESEND_SECONDS;
    return history->changed_at > netcode->server_tick || input_history_unconfirmed_jump(history) ||
           next.jump ||
           (inputs_ahead(netcode) > 0 &&
            !input_equal(next, input_history_get(history, history->tick)));
}

/* The ticks from `first` to `last`. There are none if `first` is the larger. */
typedef struct {
    uint32_t first, last;
} TickRange;

static const TickRange NO_TICKS = {1, 0};

/* These are the inputs that can still arrive in time, and if possible an unconfirmed jump. */
static TickRange ticks_to_send(const Netcode *netcode, double now) {
    const InputHistory *history = &netcode->inputs;
    if (!netcode->is_running)
        return (TickRange){history->tick + 1, history->tick + INPUTS_AHEAD_WHILE_PAUSED};
    uint32_t first = (uint32_t)clamp(clock_sync_earliest_input_tick(&netcode->clock, now),
                                     netcode->server_tick + 1.0, UINT32_MAX - INPUT_HORIZON);
    uint32_t jumps = input_history_coming_jumps(history), needed = history->tick + jumps;
    if (jumps > 0 && first > history->tick + 1) first = history->tick + 1;
    uint32_t jump = input_history_unconfirmed_jump(history);
    if (jump && jump < first && needed - jump < MAX_SENT_INPUTS / 2) first = jump;
    uint32_t last =
        netcode->has_scripted_input ? UINT32_MAX : history->tick + inputs_ahead(netcode);
    if (last >= first + MAX_SENT_INPUTS) last = first + MAX_SENT_INPUTS - 1;
    if (last < needed) last = needed;
    if (last >= first + MAX_SENT_INPUTS) first = last - MAX_SENT_INPUTS + 1;
    return (TickRange){first, last};
}

static void send_inputs(Netcode *netcode, TickRange ticks, double now) {
    InputHistory *history = &netcode->inputs;
    uint32_t serial = netcode->serial = netcode->serial % MAX_SERIAL + 1;
    uint32_t jump = input_history_unconfirmed_jump(history);
    netcode->input_sent_at[serial] = now;
    /* A tick after the newest can still gain a jump that this packet lacks. */
    netcode->jumps_sent_up_to[serial] = jump && jump < ticks.first   ? 0
                                        : ticks.last < history->tick ? ticks.last
                                                                     : history->tick;
    Buffer acks = {0}, inputs = {0};
    snapshot_buffer_write_acks(&netcode->snapshots, &acks);
    input_history_write(history, ticks.first, ticks.last, &inputs);
    queue_message(
        netcode,
        &(Message){MSG_INPUTS, .steer = {netcode->game, netcode->epoch, serial, buffer_bytes(&acks),
                                         inputs.size > 0 ? ticks.first : 0, buffer_bytes(&inputs)}},
        now);
    buffer_free(&acks);
    buffer_free(&inputs);
}

/* After an outage, a jump can be too old for the usual packet. The packet that carries it goes
 * last, as the server acknowledges only the latest, and has no tick that the server has yet to run.
 */
static void resend_old_jumps(Netcode *netcode, TickRange sent, double now) {
    uint32_t first = input_history_unconfirmed_jump(&netcode->inputs);
    if (first == 0 || first >= sent.first || first > netcode->server_tick) return;
    uint32_t last = first + MAX_SENT_INPUTS - 1;
    if (last > netcode->server_tick) last = netcode->server_tick;
    if (last > netcode->inputs.tick) last = netcode->inputs.tick;
    send_inputs(netcode, (TickRange){first, last}, now);
}

/* An input packet also acknowledges snapshots, so one may be sent with no inputs in it. */
static void send_inputs_if_due(Netcode *netcode, double now) {
    if (netcode->has_urgent_input) netcode->next_input_at = now;
    bool sends_inputs = has_inputs(netcode, now);
    if (now >= netcode->next_input_at && (sends_inputs || netcode->needs_ack)) {
        double interval =
            TICKS_PER_SNAPSHOT / (netcode->is_running ? netcode->clock.rate : TICKS_PER_SECOND);
        netcode->next_input_at =
            (now - netcode->next_input_at < interval ? netcode->next_input_at : now) + interval;
        netcode->needs_ack = false;
        TickRange ticks = sends_inputs ? ticks_to_send(netcode, now) : NO_TICKS;
        send_inputs(netcode, ticks, now);
        if (netcode->is_running) resend_old_jumps(netcode, ticks, now);
    }
    netcode->has_urgent_input = false;
}

/* Pings keep the clock synchronised while no snapshots do, and serve as keep-alives. */
static void send_ping_if_due(Netcode *netcode, double now) {
    bool needs_sync = netcode->is_running && !netcode->clock.input.is_set;
    bool has_recent_ack = netcode->acked_serial &&
                          now - netcode->input_sent_at[netcode->acked_serial] < PING_INTERVAL;
    if (now < netcode->next_ping_at || (has_recent_ack && !needs_sync)) return;
    netcode->next_ping_at = now + (needs_sync ? FIRST_PING_INTERVAL : PING_INTERVAL);
    netcode->ping_sent_at[++netcode->ping % PING_HISTORY_SIZE] = now;
    queue_message(netcode, &(Message){MSG_PING, .ping = {netcode->ping}}, now);
}

bool netcode_update(Netcode *netcode, ClientRoom *room, double now, Buffer *frames) {
    Buffer arrived = {0};
    fake_lag_pop_due(&netcode->incoming, now, &arrived);
    bool is_valid = true;
    Message message;
    for (Bytes left = buffer_bytes(&arrived);
         is_valid && left.size > 0 && message_read(&left, &message);)
        is_valid = on_message(netcode, room, &message, now);
    buffer_free(&arrived);

    double elapsed =
        netcode->updated_at > 0 ? min_real(now - netcode->updated_at, MAX_UPDATE_GAP) : 0;
    netcode->updated_at = now;
    netcode->update_gap = max_real(elapsed, netcode->update_gap * (1 - elapsed / MAX_UPDATE_GAP));
    advance_to(netcode, now);
    if (netcode->snapshots.parts) send_inputs_if_due(netcode, now);
    if (netcode->snapshots.parts || netcode->scene->kind->client_simulates)
        send_ping_if_due(netcode, now);
    fake_lag_pop_due(&netcode->outgoing, now, frames);
    netcode->meter.stats.round_trip = netcode->clock.round_trip;
    netcode->meter.stats.jitter = netcode->clock.jitter;
    return is_valid;
}

/* ---- Sampling a frame ---- */

/* A paused game shows the acceleration of its last single step. */
static Vec3 stepped_acceleration(const Netcode *netcode, const ClientGame *game, size_t index,
                                 Vec3 velocity) {
    const RenderPose *last = &netcode->smoothing.poses[index];
    if (netcode->smoothing.source_changed || game->exact_poses_tick == netcode->sampled_poses_tick)
        return last->acceleration;
    double ticks = game->exact_poses_tick - netcode->sampled_poses_tick;
    return vec_scale(vec_sub(velocity, last->pose.velocity), TICKS_PER_SECOND / ticks);
}

static void sample_pose(Netcode *netcode, const ClientGame *game, size_t index, bool is_predicted,
                        double now) {
    const Scene *scene = netcode->scene;
    RenderPose target = {.is_predicted = is_predicted};
    target.pose = target_pose(netcode, game, index, is_predicted, now, &target.acceleration);
    if (!netcode->is_running)
        target.acceleration = stepped_acceleration(netcode, game, index, target.pose.velocity);
    target.server_position = pose_in(netcode, game->state, index).position;
    if (target.pose.is_present)
        target.ground = scene->kind->realtime->ground_normal(scene->spec, index, &target.pose);
    smoothing_apply(&netcode->smoothing, index, target, netcode->is_running, now);
}

static void sample_realtime(Netcode *netcode, const ClientGame *game, double now,
                            RenderState *render) {
    bool is_predicting = predicts(netcode, game);
    if (is_predicting) run_prediction(netcode, game, now);
    for (size_t i = 0; i < netcode->snapshots.pose_count; i++)
        sample_pose(netcode, game, i, is_predicting && netcode->prediction.predicted[i], now);
    netcode->sampled_poses_tick = game->exact_poses_tick;
    render->pose_count = netcode->snapshots.pose_count;
    if (!netcode->is_running) return;
    double interpolated = render_tick(netcode, now);
    render->tick =
        is_predicting ? netcode->prediction.tick + predicted_alpha(netcode, now) : interpolated;
    /* A world at rest sends no snapshots, so the server's tick may be older than the rendered
     * one. */
    double newest = max_real(netcode->server_tick, interpolated);
    netcode->meter.stats.lead =
        is_predicting ? max_real(0, render->tick - newest) / netcode->clock.rate : 0;
    netcode->meter.stats.delay = (newest - interpolated) / netcode->clock.rate;
}

static void sample_simulated(Netcode *netcode, const ClientGame *game, double now,
                             RenderState *render) {
    Prediction *prediction = &netcode->prediction;
    if (netcode->prediction_is_stale) prediction_reset(prediction, game->state, game->tick);
    netcode->prediction_is_stale = false;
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
    netcode->is_rendered = true;
    advance_to(netcode, now);
    if (netcode->snapshots.parts)
        sample_realtime(netcode, game, now, &render);
    else if (netcode->scene->kind->client_simulates && netcode->has_same_rules)
        sample_simulated(netcode, game, now, &render);
    netcode->smoothing.source_changed = false;
    netcode->restarts = 0;
    netcode->smoothing.sampled_at = now;
    return render;
}
