#include "client/core/predict/input_history.h"

#include <string.h>

_Static_assert((int)MAX_JUMP_DELAY <= INPUT_HISTORY_SIZE, "A late jump must be in the history.");

/* A sent jump whose tick is skipped may have been applied, so it must not get another tick. */
static void skip_to(InputHistory *history, uint32_t tick) {
    if (tick > history->tick) history->sent_jumps = 0;
    memset(history->inputs, 0, sizeof history->inputs);
    history->tick = history->confirmed_tick = tick;
}

void input_history_restart(InputHistory *history, uint32_t tick) {
    tick = clamp_input_tick(tick);
    if (history->raw_until_tick) {
        uint32_t left =
            history->raw_until_tick > history->tick ? history->raw_until_tick - history->tick : 0;
        history->raw_until_tick = left ? tick + left : 0;
        if (!left) history->raw = (RawInput){.yaw = history->raw.yaw, .pitch = history->raw.pitch};
    }
    skip_to(history, tick);
    /* The server may still be repeating an earlier input, so at least one must be sent. */
    history->changed_at = tick + 1;
}

uint32_t input_history_coming_jumps(const InputHistory *history) {
    return history->sent_jumps + history->unsent_jumps;
}

void input_history_set_raw(InputHistory *history, RawInput raw, uint32_t max_jumps) {
    history->unsent_jumps += raw.jump && input_history_coming_jumps(history) < max_jumps;
    history->raw = raw;
    history->raw.jump = false;
    history->raw_until_tick = 0;
}

static double axis_after(double axis, double target, bool from_keys, uint32_t ticks) {
    if (!from_keys) return target;
    for (; ticks > 0 && axis != target; ticks--) axis = input_smooth_key_axis(axis, target);
    return axis;
}

static PlayerInput future_input(const InputHistory *history, uint32_t tick, uint32_t jumps) {
    const RawInput *raw = &history->raw;
    uint32_t ahead = tick - history->tick;
    PlayerInput input =
        input_quantize(axis_after(history->x, raw->x, raw->from_keys, ahead),
                       axis_after(history->z, raw->z, raw->from_keys, ahead), raw->yaw, raw->pitch);
    input.run = raw->run;
    if (history->raw_until_tick && tick > history->raw_until_tick) input = input_released(input);
    input.jump = ahead <= jumps;
    return input;
}

void input_history_advance(InputHistory *history, uint32_t tick) {
    tick = clamp_input_tick(tick);
    if (tick > INPUT_HISTORY_SIZE && history->tick < tick - INPUT_HISTORY_SIZE)
        skip_to(history, tick - INPUT_HISTORY_SIZE);
    while (history->tick < tick) {
        PlayerInput before = history->inputs[history->tick % INPUT_HISTORY_SIZE];
        PlayerInput input = future_input(history, history->tick + 1, history->sent_jumps);
        history->inputs[++history->tick % INPUT_HISTORY_SIZE] = input;
        history->sent_jumps -= input.jump;
        if (!input_is_idle(input) || !input_equal(input, before))
            history->changed_at = history->tick;
        history->x = axis_after(history->x, history->raw.x, history->raw.from_keys, 1);
        history->z = axis_after(history->z, history->raw.z, history->raw.from_keys, 1);
    }
}

uint32_t input_history_unconfirmed_jump(const InputHistory *history) {
    uint32_t tick = history->confirmed_tick;
    if (history->tick > MAX_JUMP_DELAY && tick < history->tick - MAX_JUMP_DELAY)
        tick = history->tick - MAX_JUMP_DELAY;
    while (tick++ < history->tick)
        if (history->inputs[tick % INPUT_HISTORY_SIZE].jump) return tick;
    return 0;
}

PlayerInput input_history_get(const InputHistory *history, uint32_t tick) {
    if (tick > history->tick)
        return future_input(history, tick, input_history_coming_jumps(history));
    return history->tick - tick < INPUT_HISTORY_SIZE ? history->inputs[tick % INPUT_HISTORY_SIZE]
                                                     : (PlayerInput){0};
}

void input_history_write(InputHistory *history, uint32_t first, uint32_t last, Buffer *out) {
    Stream stream = stream_writer(out);
    PlayerInput before = {0};
    for (uint64_t tick = first; tick <= last; tick++) {
        PlayerInput input = input_history_get(history, (uint32_t)tick);
        input_stream(&stream, &input, before);
        before = input;
        if (!input.jump || tick <= history->tick + history->sent_jumps) continue;
        history->sent_jumps++;
        history->unsent_jumps--;
    }
}
