#include "client/core/predict/netcode.h"

#include "client/core/predict/send_input.h"
#include "client/core/predict/smoothing.h"

/* In ticks. A longer gap between snapshots is an outage, and says nothing of the usual loss. */
enum { MAX_COUNTED_GAP = 20 };

void netcode_reset(Netcode *netcode) {
    snapshot_buffer_free(&netcode->snapshots);
    prediction_free(&netcode->prediction);
    fake_lag_free(&netcode->incoming);
    fake_lag_free(&netcode->outgoing);
    scene_release(netcode->scene);
    netcode->scene = NULL;
}

/* A plan that was made for one game, or one seat, should not drive the next. */
static void clear_scheduled_input(Netcode *netcode) {
    if (netcode->schedules_inputs) input_history_set_raw(&netcode->inputs, (RawInput){0});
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
    netcode->has_same_rules = room->revision == scene->kind->revision;
    netcode->smoothing = (Smoothing){.is_enabled = netcode->smoothing.is_enabled};
    const RealtimeKind *steered = scene->kind->realtime;
    if (prediction_init(&netcode->prediction, scene) &&
        (!steered || snapshot_buffer_init(&netcode->snapshots, steered->pose_count(scene->spec))))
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
    }
    if (is_new || game->states_received != netcode->states_received) {
        netcode->states_received = game->states_received;
        netcode->smoothing.is_stale = true;
        on_server_tick(netcode, game->tick, now);
        if (!is_running) input_history_advance(&netcode->inputs, game->tick);
    }
    if (seat == NO_SEAT || game->status > STATUS_PAUSED) clear_scheduled_input(netcode);
    netcode->smoothing.is_stale |= seat != netcode->seat;
    netcode->seat = seat;
    return true;
}

static void on_pong(Netcode *netcode, const Message *pong, double now) {
    uint32_t token = pong->pong.token;
    if (token <= netcode->pong || token > netcode->ping ||
        netcode->ping - token >= PING_HISTORY_SIZE)
        return;
    if (token > netcode->pong + 1 && netcode->pong > 0) clock_sync_on_loss(&netcode->clock, now);
    net_meter_add_packet(&netcode->meter,
                         netcode->pong > 0 && token - netcode->pong < PING_HISTORY_SIZE
                             ? token - netcode->pong - 1
                             : 0);
    netcode->pong = token;
    double sent_at = netcode->ping_sent_at[token % PING_HISTORY_SIZE];
    clock_sync_add_round_trip(&netcode->clock, now - sent_at);
    if (pong->pong.epoch != netcode->epoch || pong->pong.tick <= netcode->start_tick) return;
    on_server_tick(netcode, pong->pong.tick, now);
    if (netcode->is_running)
        clock_sync_add_upstream(&netcode->clock, sent_at, pong->pong.tick, now);
}

static void on_input_echo(Netcode *netcode, const Message *snapshot, double now) {
    uint32_t serial = snapshot->snapshot.serial, waited = snapshot->snapshot.waited;
    if (snapshot->snapshot.missed) clock_sync_on_loss(&netcode->clock, now);
    if (serial == 0 || serial == netcode->echoed_serial ||
        snapshot->snapshot.tick <= netcode->start_tick + waited)
        return;
    netcode->echoed_serial = serial;
    double sent_at = netcode->input_sent_at[serial],
           trip = now - sent_at - waited / netcode->clock.rate;
    /* Serials are used again, so a slow one may have been confused with a later one. */
    if (sent_at == 0 || trip < netcode->clock.round_trip / 4 - 1 / netcode->clock.rate) return;
    clock_sync_add_round_trip(&netcode->clock, trip);
    clock_sync_add_upstream(&netcode->clock, sent_at, snapshot->snapshot.tick - waited, now);
}

/* Snapshots follow one another without a gap for as long as anything moves. */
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
    const SnapshotPart *frame = snapshot_history_get(&netcode->snapshots.parts[part], 0);
    if (game->awaits_state || frame->tick < game->exact_tick ||
        (frame->tick == game->exact_tick && !netcode->is_running))
        return true;
    for (size_t i = 0; i < snapshot_rows_in_part(netcode->snapshots.pose_count, part); i++) {
        Pose pose = snapshot_unpack_pose(&frame->rows[i], part * POSES_PER_PART + i);
        scene->kind->realtime->set_pose(scene->spec, game->state, part * POSES_PER_PART + i, &pose);
    }
    if (part != 0) return true;
    game->poses_tick = frame->tick;
    netcode->smoothing.is_stale = true;
    if (netcode->seat == NO_SEAT || snapshot->snapshot.own.size == 0) return true;
    Stream own = stream_reader(snapshot->snapshot.own);
    scene->kind->realtime->stream_mover(scene->spec, game->state, netcode->seat, &own);
    return stream_ok(&own);
}

static bool on_snapshot(Netcode *netcode, ClientRoom *room, const Message *snapshot, double now) {
    /* Snapshots may overtake the news of a restart, or straggle after it. */
    if (snapshot->snapshot.epoch != netcode->epoch || snapshot->snapshot.game != netcode->game)
        return true;
    if (!netcode->snapshots.parts) return false;
    ClientGame *game = &room->games.items[netcode->game];
    PoseSet before;
    smoothing_before(netcode, game, now, &before);
    netcode->needs_ack = true;
    SnapshotResult result = snapshot_buffer_add(&netcode->snapshots, snapshot);
    if (result != SNAPSHOT_ADDED) return result == SNAPSHOT_IGNORED;
    on_server_tick(netcode, snapshot->snapshot.tick, now);
    if (snapshot->snapshot.part == 0 && netcode->is_running) {
        on_input_echo(netcode, snapshot, now);
        count_losses(netcode, now);
    }
    if (!copy_poses_to_game(netcode, game, snapshot)) return false;
    smoothing_after(netcode, game, now, &before);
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

bool netcode_can_send_input(const Netcode *netcode) {
    return netcode->snapshots.parts && netcode->seat != NO_SEAT &&
           (!netcode->is_running || netcode->clock.input.is_set);
}

void netcode_advance(Netcode *netcode, double now) {
    if (!netcode->is_running) return;
    clock_sync_update(&netcode->clock, netcode->snapshots.parts != NULL, now);
    if (netcode_can_send_input(netcode))
        input_history_advance(&netcode->inputs,
                              (uint32_t)clamp(clock_sync_input_tick(&netcode->clock, now), 0,
                                              UINT32_MAX - INPUT_HORIZON));
}

/* The ticks that have passed belong to the old wish, so the frame rate makes no difference. */
void netcode_set_input(Netcode *netcode, RawInput raw, double now) {
    if (netcode->scene) netcode_advance(netcode, now);
    const RawInput *old = &netcode->inputs.raw;
    if (raw.x != old->x || raw.z != old->z || raw.jump || raw.yaw != old->yaw ||
        raw.pitch != old->pitch || raw.run != old->run)
        netcode->input_changed_at = now;
    input_history_set_raw(&netcode->inputs, raw);
}

uint32_t netcode_schedule_input(Netcode *netcode, RawInput raw, uint32_t ticks, double now) {
    /* If the first input were late, the wish would fall short of its time. */
    const double spare_seconds = 0.05;
    InputHistory *controls = &netcode->inputs;
    netcode_advance(netcode, now);
    if (ticks > 0 && netcode->is_running)
        input_history_advance(controls,
                              controls->tick + (uint32_t)(spare_seconds * netcode->clock.rate));
    input_history_set_raw(controls, raw);
    controls->raw_until_tick = ticks > 0 ? controls->tick + ticks : 0;
    netcode->schedules_inputs = true;
    netcode->input_changed_at = netcode->next_input_at = now;
    return controls->tick + (ticks > 0 ? ticks : 1);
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

    netcode_advance(netcode, now);
    if (netcode->snapshots.parts) send_inputs_if_due(netcode, now);
    if (netcode->snapshots.parts || netcode->scene->kind->client_simulates)
        send_ping_if_due(netcode, now);
    fake_lag_pop_due(&netcode->outgoing, now, frames);
    netcode->meter.stats.round_trip = netcode->clock.round_trip;
    netcode->meter.stats.jitter = netcode->clock.jitter;
    return is_valid;
}
