#include "client/core/predict/send_input.h"

static const double PING_EVERY = 0.4, FIRST_PINGS_EVERY = 0.1;

/* Nothing says that an input for a paused game arrived, so it is repeated for this long. */
static const double REPEATED_WHILE_PAUSED = 1;

enum { STEPS_AHEAD_WHILE_PAUSED = 16 };

static void send(Netcode *netcode, const Message *message, double now) {
    fake_lag_push(&netcode->outgoing, message, now + netcode->fake_lag / 2);
}

static bool has_inputs(const Netcode *netcode, double now) {
    const InputHistory *history = &netcode->inputs;
    if (!netcode_can_send_input(netcode)) return false;
    PlayerInput next = input_history_get(history, history->tick + 1);
    if (!netcode->is_running)
        return !input_is_idle(next) || now - netcode->input_changed_at < REPEATED_WHILE_PAUSED;
    return history->changed_at > netcode->server_tick ||
           (netcode->schedules_inputs &&
            !input_equal(next, input_history_get(history, history->tick)));
}

/* Gives the first tick. */
static uint32_t write_inputs(const Netcode *netcode, double now, Buffer *inputs) {
    const InputHistory *history = &netcode->inputs;
    uint32_t first = history->tick + 1, last = history->tick + STEPS_AHEAD_WHILE_PAUSED;
    if (netcode->is_running) {
        first = (uint32_t)clamp(clock_sync_earliest_input_tick(&netcode->clock, now),
                                netcode->server_tick + 1.0, UINT32_MAX - INPUT_HORIZON);
        last = netcode->schedules_inputs ? first + MAX_SENT_INPUTS - 1 : history->tick;
        if (last < history->tick) last = history->tick;
        if (last >= first + MAX_SENT_INPUTS) first = last - MAX_SENT_INPUTS + 1;
    }
    input_history_write(history, first, last, inputs);
    return first;
}

void send_inputs_if_due(Netcode *netcode, double now) {
    bool steers = has_inputs(netcode, now);
    if (now < netcode->next_input_at || !(steers || netcode->needs_ack)) return;
    double interval =
        TICKS_PER_SNAPSHOT / (netcode->is_running ? netcode->clock.rate : TICKS_PER_SECOND);
    netcode->next_input_at =
        (now - netcode->next_input_at < interval ? netcode->next_input_at : now) + interval;
    netcode->needs_ack = false;
    netcode->serial = netcode->serial % MAX_SERIAL + 1;
    netcode->input_sent_at[netcode->serial] = now;

    Buffer confirmed = {0}, inputs = {0};
    snapshot_buffer_write_acks(&netcode->snapshots, &confirmed);
    uint32_t first_tick = steers ? write_inputs(netcode, now, &inputs) : 0;
    send(netcode,
         &(Message){MSG_INPUTS,
                    .steer = {netcode->game, netcode->epoch, netcode->serial,
                              buffer_bytes(&confirmed), first_tick, buffer_bytes(&inputs)}},
         now);
    buffer_free(&confirmed);
    buffer_free(&inputs);
}

void send_ping_if_due(Netcode *netcode, double now) {
    bool is_unsure = netcode->is_running && !netcode->clock.input.is_set;
    bool hears_snapshots =
        netcode->echoed_serial && now - netcode->input_sent_at[netcode->echoed_serial] < PING_EVERY;
    if (now < netcode->next_ping_at || (hears_snapshots && !is_unsure)) return;
    netcode->next_ping_at = now + (is_unsure ? FIRST_PINGS_EVERY : PING_EVERY);
    netcode->ping_sent_at[++netcode->ping % PING_HISTORY_SIZE] = now;
    send(netcode, &(Message){MSG_PING, .ping = {netcode->ping}}, now);
}
