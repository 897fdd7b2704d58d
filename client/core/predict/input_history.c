#include "client/core/predict/input_history.h"

#include <string.h>

void input_history_restart(InputHistory *history, uint32_t tick) {
    tick = clamp_input_tick(tick);
    if (history->raw_until_tick) {
        uint32_t left =
            history->raw_until_tick > history->tick ? history->raw_until_tick - history->tick : 0;
        history->raw_until_tick = left ? tick + left : 0;
        if (!left) history->raw = (RawInput){.yaw = history->raw.yaw, .pitch = history->raw.pitch};
    }
    memset(history->inputs, 0, sizeof history->inputs);
    history->tick = tick;
    history->unsent_jump_tick = history->unsent_jump_tick && history->raw.jump ? tick + 1 : 0;
    /* The server may still be repeating an earlier input, so at least one must be sent. */
    history->changed_at = tick + 1;
}

void input_history_set_raw(InputHistory *history, RawInput raw) {
    if (raw.jump) history->unsent_jump_tick = history->tick + 1;
    raw.jump |= history->raw.jump;
    history->raw = raw;
    history->raw_until_tick = 0;
}

static double next_axis(double axis, double target, bool from_keys) {
    return from_keys ? input_smooth_key_axis(axis, target) : target;
}

/* Returns the input for a future tick, using the axes as they will be at the next tick. */
static PlayerInput future_input(const InputHistory *history, uint32_t tick) {
    const RawInput *raw = &history->raw;
    PlayerInput input =
        input_quantize(next_axis(history->x, raw->x, raw->from_keys),
                       next_axis(history->z, raw->z, raw->from_keys), raw->yaw, raw->pitch);
    input.run = raw->run;
    input.jump = raw->jump && tick == history->tick + 1;
    return history->raw_until_tick && tick > history->raw_until_tick ? input_released(input)
                                                                     : input;
}

void input_history_advance(InputHistory *history, uint32_t tick) {
    tick = clamp_input_tick(tick);
    if (tick > INPUT_HISTORY_SIZE && history->tick < tick - INPUT_HISTORY_SIZE)
        history->tick = tick - INPUT_HISTORY_SIZE;
    while (history->tick < tick) {
        PlayerInput before = history->inputs[history->tick % INPUT_HISTORY_SIZE];
        PlayerInput input = future_input(history, history->tick + 1);
        history->inputs[++history->tick % INPUT_HISTORY_SIZE] = input;
        if (input.jump && history->unsent_jump_tick) history->unsent_jump_tick = history->tick;
        if (!input_is_idle(input) || !input_equal(input, before))
            history->changed_at = history->tick;
        history->x = next_axis(history->x, history->raw.x, history->raw.from_keys);
        history->z = next_axis(history->z, history->raw.z, history->raw.from_keys);
        history->raw.jump = false;
    }
}

bool input_history_postpone_jump(InputHistory *history, double in_time) {
    uint32_t tick = history->unsent_jump_tick;
    if (tick == 0 || tick >= in_time || tick >= history->tick) return false;
    history->inputs[tick % INPUT_HISTORY_SIZE].jump = false;
    history->inputs[history->tick % INPUT_HISTORY_SIZE].jump = true;
    history->changed_at = history->unsent_jump_tick = history->tick;
    return true;
}

PlayerInput input_history_get(const InputHistory *history, uint32_t tick) {
    if (tick > history->tick) return future_input(history, tick);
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
        if (tick == history->unsent_jump_tick) history->unsent_jump_tick = 0;
    }
}
