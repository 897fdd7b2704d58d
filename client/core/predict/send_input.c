#include "client/core/predict/send_input.h"

static const double PING_EVERY = 0.4, FIRST_PINGS_EVERY = 0.1;

/* Nothing says that an input for a paused game arrived, so it is repeated for this long. */
static const double REPEATED_WHILE_PAUSED = 1;

enum { STEPS_AHEAD_WHILE_PAUSED = 16 };

static void send(Pilot *pilot, const Message *message, double now) {
    lag_hold(&pilot->outgoing, message, now + pilot->added_lag / 2);
}

static bool has_inputs(const Pilot *pilot, double now) {
    const Controls *controls = &pilot->controls;
    if (!pilot_can_steer(pilot)) return false;
    Steering next = controls_input(controls, controls->tick + 1);
    if (!pilot->is_running)
        return !steering_is_idle(next) || now - pilot->wished_at < REPEATED_WHILE_PAUSED;
    return controls->changed_at > pilot->server_tick ||
           (pilot->plans_ahead && !steering_equal(next, controls_input(controls, controls->tick)));
}

/* Gives the first tick. */
static uint32_t write_inputs(const Pilot *pilot, double now, Buffer *inputs) {
    const Controls *controls = &pilot->controls;
    uint32_t first = controls->tick + 1, last = controls->tick + STEPS_AHEAD_WHILE_PAUSED;
    if (pilot->is_running) {
        first = (uint32_t)clamped(path_clock_earliest(&pilot->clock, now), pilot->server_tick + 1.0,
                                  UINT32_MAX - INPUT_HORIZON);
        last = pilot->plans_ahead ? first + MAX_SENT_INPUTS - 1 : controls->tick;
        if (last < controls->tick) last = controls->tick;
        if (last >= first + MAX_SENT_INPUTS) first = last - MAX_SENT_INPUTS + 1;
    }
    controls_write(controls, first, last, inputs);
    return first;
}

void report_steering(Pilot *pilot, double now) {
    bool steers = has_inputs(pilot, now);
    if (now < pilot->next_steer_at || !(steers || pilot->owes_confirmation)) return;
    double interval =
        TICKS_PER_SNAPSHOT / (pilot->is_running ? pilot->clock.rate : TICKS_PER_SECOND);
    pilot->next_steer_at =
        (now - pilot->next_steer_at < interval ? pilot->next_steer_at : now) + interval;
    pilot->owes_confirmation = false;
    pilot->serial = pilot->serial % MAX_SERIAL + 1;
    pilot->steered_at[pilot->serial] = now;

    Buffer confirmed = {0}, inputs = {0};
    tracks_confirm(&pilot->tracks, &confirmed);
    uint32_t first_tick = steers ? write_inputs(pilot, now, &inputs) : 0;
    send(pilot,
         &(Message){MSG_STEER,
                    .steer = {pilot->game, pilot->epoch, pilot->serial, buffer_bytes(&confirmed),
                              first_tick, buffer_bytes(&inputs)}},
         now);
    buffer_free(&confirmed);
    buffer_free(&inputs);
}

void report_ping(Pilot *pilot, double now) {
    bool is_unsure = pilot->is_running && !pilot->clock.steered.is_set;
    bool hears_snapshots =
        pilot->echoed_serial && now - pilot->steered_at[pilot->echoed_serial] < PING_EVERY;
    if (now < pilot->next_ping_at || (hears_snapshots && !is_unsure)) return;
    pilot->next_ping_at = now + (is_unsure ? FIRST_PINGS_EVERY : PING_EVERY);
    pilot->pinged_at[++pilot->ping % KEPT_PINGS] = now;
    send(pilot, &(Message){MSG_PING, .ping = {pilot->ping}}, now);
}
