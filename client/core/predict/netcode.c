#include "client/core/predict/netcode.h"

#include "client/core/predict/send_input.h"
#include "client/core/predict/smoothing.h"

/* In ticks. A longer gap between snapshots is an outage, and says nothing of the usual loss. */
enum { LONGEST_COUNTED_GAP = 20 };

void pilot_reset(Pilot *pilot) {
    tracks_close(&pilot->tracks);
    twins_close(&pilot->twins);
    lag_free(&pilot->incoming);
    lag_free(&pilot->outgoing);
    scene_release(pilot->scene);
    pilot->scene = NULL;
}

/* A plan that was made for one game, or one seat, should not drive the next. */
static void drop_plans(Pilot *pilot) {
    if (pilot->plans_ahead) controls_wish(&pilot->controls, (Wish){0});
}

static bool take_up_game(Pilot *pilot, const RoomView *room, const GameView *game) {
    Scene *scene = scene_hold(room->scene);
    if (pilot->scene &&
        !bytes_equal(buffer_bytes(&pilot->scene->canonical), buffer_bytes(&scene->canonical)))
        drop_plans(pilot);
    pilot_reset(pilot);
    pilot->games_followed++;
    pilot->scene = scene;
    pilot->game = (uint32_t)(game - room->games.items);
    pilot->epoch = game->epoch;
    pilot->server_tick = 0;
    pilot->controls.x = pilot->controls.z = 0;
    pilot->knows_the_rules = room->revision == scene->kind->revision;
    pilot->easel = (Easel){.is_wanted = pilot->easel.is_wanted};
    const SteeredKind *steered = scene->kind->steered;
    if (twins_open(&pilot->twins, scene) &&
        (!steered || tracks_open(&pilot->tracks, steered->pose_count(scene->spec))))
        return true;
    pilot_reset(pilot);
    return false;
}

static void note_tick(Pilot *pilot, uint32_t tick, double now) {
    if (tick > pilot->server_tick) pilot->server_tick = tick;
    pilot->heard_at = now;
    if (pilot->is_running && tick >= pilot->began_at) path_clock_hear(&pilot->clock, tick, now);
}

bool pilot_follow(Pilot *pilot, RoomView *room, double now) {
    const GameView *game = room_view_game(room);
    const Person *you = room_view_you(room);
    bool is_new = room->scene != pilot->scene || game->epoch != pilot->epoch ||
                  game != &room->games.items[pilot->game];
    if (is_new && !take_up_game(pilot, room, game)) return false;
    bool is_running = game->status == STATUS_PLAYING;
    uint32_t seat =
        you->part == PART_PLAYER && you->seat < room->scene->players ? you->seat : NO_SEAT;
    if (is_new || is_running != pilot->is_running) {
        pilot->is_running = is_running;
        pilot->began_at = game->tick;
        pilot->next_ping_at = now;
        pilot->easel.jumped = true;
        path_clock_restart(&pilot->clock, room->tick_rate, game->tick, now);
        controls_restart(&pilot->controls, game->tick);
    }
    if (is_new || game->states_heard != pilot->states_heard) {
        pilot->states_heard = game->states_heard;
        pilot->easel.is_stale = true;
        note_tick(pilot, game->tick, now);
        if (!is_running) controls_run_to(&pilot->controls, game->tick);
    }
    if (seat == NO_SEAT || game->status > STATUS_PAUSED) drop_plans(pilot);
    pilot->easel.is_stale |= seat != pilot->seat;
    pilot->seat = seat;
    return true;
}

static void hear_pong(Pilot *pilot, const Message *pong, double now) {
    uint32_t token = pong->pong.token;
    if (token <= pilot->pong || token > pilot->ping || pilot->ping - token >= KEPT_PINGS) return;
    if (token > pilot->pong + 1 && pilot->pong > 0) path_clock_note_loss(&pilot->clock, now);
    meter_count(&pilot->meter,
                pilot->pong > 0 && token - pilot->pong < KEPT_PINGS ? token - pilot->pong - 1 : 0);
    pilot->pong = token;
    double sent_at = pilot->pinged_at[token % KEPT_PINGS];
    path_clock_time_trip(&pilot->clock, now - sent_at);
    if (pong->pong.epoch != pilot->epoch || pong->pong.tick <= pilot->began_at) return;
    note_tick(pilot, pong->pong.tick, now);
    if (pilot->is_running) path_clock_echo(&pilot->clock, sent_at, pong->pong.tick, now);
}

static void hear_echo(Pilot *pilot, const Message *snapshot, double now) {
    uint32_t serial = snapshot->snapshot.serial, waited = snapshot->snapshot.waited;
    if (snapshot->snapshot.missed) path_clock_note_loss(&pilot->clock, now);
    if (serial == 0 || serial == pilot->echoed_serial ||
        snapshot->snapshot.tick <= pilot->began_at + waited)
        return;
    pilot->echoed_serial = serial;
    double sent_at = pilot->steered_at[serial], trip = now - sent_at - waited / pilot->clock.rate;
    /* Serials are used again, so a slow one may have been confused with a later one. */
    if (sent_at == 0 || trip < pilot->clock.round_trip / 4 - 1 / pilot->clock.rate) return;
    path_clock_time_trip(&pilot->clock, trip);
    path_clock_echo(&pilot->clock, sent_at, snapshot->snapshot.tick - waited, now);
}

/* Snapshots follow one another without a gap for as long as anything moves. */
static void count_losses(Pilot *pilot, double now) {
    const Frame *newest = history_frame(pilot->tracks.parts, 0),
                *last = history_frame(pilot->tracks.parts, 1);
    if (!last || frame_is_still(last) || last->tick < pilot->began_at) return;
    uint32_t gap = newest->tick - last->tick;
    if (gap > TICKS_PER_SNAPSHOT) path_clock_note_loss(&pilot->clock, now);
    if (gap <= LONGEST_COUNTED_GAP) meter_count(&pilot->meter, (gap - 1) / TICKS_PER_SNAPSHOT);
}

static bool update_view(Pilot *pilot, GameView *game, const Message *snapshot) {
    const Scene *scene = pilot->scene;
    size_t part = snapshot->snapshot.part;
    const Frame *frame = history_frame(&pilot->tracks.parts[part], 0);
    if (game->awaits_state || frame->tick < game->exact_tick ||
        (frame->tick == game->exact_tick && !pilot->is_running))
        return true;
    for (size_t i = 0; i < rows_in_part(pilot->tracks.pose_count, part); i++) {
        Pose pose = pose_of_row(&frame->rows[i], part * POSES_PER_PART + i);
        scene->kind->steered->set_pose(scene->spec, game->state, part * POSES_PER_PART + i, &pose);
    }
    if (part != 0) return true;
    game->poses_tick = frame->tick;
    pilot->easel.is_stale = true;
    if (pilot->seat == NO_SEAT || snapshot->snapshot.own.size == 0) return true;
    Stream own = stream_reader(snapshot->snapshot.own);
    scene->kind->steered->own(scene->spec, game->state, pilot->seat, &own);
    return stream_ok(&own);
}

static bool hear_snapshot(Pilot *pilot, RoomView *room, const Message *snapshot, double now) {
    /* Snapshots may overtake the news of a restart, or straggle after it. */
    if (snapshot->snapshot.epoch != pilot->epoch || snapshot->snapshot.game != pilot->game)
        return true;
    if (!pilot->tracks.parts) return false;
    GameView *game = &room->games.items[pilot->game];
    Marks marks;
    portrait_mark(pilot, game, now, &marks);
    pilot->owes_confirmation = true;
    SnapshotResult result = tracks_take(&pilot->tracks, snapshot);
    if (result != SNAPSHOT_TAKEN) return result == SNAPSHOT_USELESS;
    note_tick(pilot, snapshot->snapshot.tick, now);
    if (snapshot->snapshot.part == 0 && pilot->is_running) {
        hear_echo(pilot, snapshot, now);
        count_losses(pilot, now);
    }
    if (!update_view(pilot, game, snapshot)) return false;
    portrait_mend(pilot, game, now, &marks);
    return true;
}

static bool hear_now(Pilot *pilot, RoomView *room, const Message *message, double now) {
    if (message->type == MSG_SNAPSHOT) return hear_snapshot(pilot, room, message, now);
    hear_pong(pilot, message, now);
    return true;
}

bool pilot_hear(Pilot *pilot, RoomView *room, const Message *message, double now) {
    if (pilot->added_lag == 0 && pilot->incoming.count == 0)
        return hear_now(pilot, room, message, now);
    lag_hold(&pilot->incoming, message, now + pilot->added_lag / 2);
    return true;
}

bool pilot_can_steer(const Pilot *pilot) {
    return pilot->tracks.parts && pilot->seat != NO_SEAT &&
           (!pilot->is_running || pilot->clock.steered.is_set);
}

void pilot_catch_up(Pilot *pilot, double now) {
    if (!pilot->is_running) return;
    path_clock_advance(&pilot->clock, pilot->tracks.parts != NULL, now);
    if (pilot_can_steer(pilot))
        controls_run_to(&pilot->controls, (uint32_t)clamped(path_clock_steered(&pilot->clock, now),
                                                            0, UINT32_MAX - INPUT_HORIZON));
}

/* The ticks that have passed belong to the old wish, so the frame rate makes no difference. */
void pilot_wish(Pilot *pilot, Wish wish, double now) {
    if (pilot->scene) pilot_catch_up(pilot, now);
    const Wish *old = &pilot->controls.wish;
    if (wish.x != old->x || wish.z != old->z || wish.jump || wish.yaw != old->yaw ||
        wish.pitch != old->pitch || wish.run != old->run)
        pilot->wished_at = now;
    controls_wish(&pilot->controls, wish);
}

uint32_t pilot_plan(Pilot *pilot, Wish wish, uint32_t ticks, double now) {
    /* If the first input were late, the wish would fall short of its time. */
    const double spare_seconds = 0.05;
    Controls *controls = &pilot->controls;
    pilot_catch_up(pilot, now);
    if (ticks > 0 && pilot->is_running)
        controls_run_to(controls, controls->tick + (uint32_t)(spare_seconds * pilot->clock.rate));
    controls_wish(controls, wish);
    controls->wish_ends = ticks > 0 ? controls->tick + ticks : 0;
    pilot->plans_ahead = true;
    pilot->wished_at = pilot->next_steer_at = now;
    return controls->tick + (ticks > 0 ? ticks : 1);
}

bool pilot_update(Pilot *pilot, RoomView *room, double now, Buffer *frames) {
    Buffer arrived = {0};
    lag_release(&pilot->incoming, now, &arrived);
    bool makes_sense = true;
    Message message;
    for (Bytes left = buffer_bytes(&arrived);
         makes_sense && left.size > 0 && message_read(&left, &message);)
        makes_sense = hear_now(pilot, room, &message, now);
    buffer_free(&arrived);

    pilot_catch_up(pilot, now);
    if (pilot->tracks.parts) report_steering(pilot, now);
    if (pilot->tracks.parts || pilot->scene->kind->is_foreseeable) report_ping(pilot, now);
    lag_release(&pilot->outgoing, now, frames);
    pilot->meter.readings.round_trip = pilot->clock.round_trip;
    pilot->meter.readings.jitter = pilot->clock.jitter;
    return makes_sense;
}
