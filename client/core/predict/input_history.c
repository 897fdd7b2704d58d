#include "client/core/predict/input_history.h"

#include <string.h>

void controls_restart(Controls *controls, uint32_t tick) {
    tick = steerable_tick(tick);
    if (controls->wish_ends) {
        uint32_t left =
            controls->wish_ends > controls->tick ? controls->wish_ends - controls->tick : 0;
        controls->wish_ends = left ? tick + left : 0;
        if (!left)
            controls->wish = (Wish){.yaw = controls->wish.yaw, .pitch = controls->wish.pitch};
    }
    memset(controls->inputs, 0, sizeof controls->inputs);
    controls->tick = tick;
    /* The server may still hold an input from before. */
    controls->changed_at = tick + 1;
}

void controls_wish(Controls *controls, Wish wish) {
    wish.jump |= controls->wish.jump;
    controls->wish = wish;
    controls->wish_ends = 0;
}

static double follow(double axis, double wished, bool from_keys) {
    return from_keys ? key_smoothed(axis, wished) : wished;
}

/* The input for a tick to come, with the axes as they will be at the next one. */
static Steering foresee(const Controls *controls, uint32_t tick) {
    const Wish *wish = &controls->wish;
    Steering input =
        steering_from(follow(controls->x, wish->x, wish->from_keys),
                      follow(controls->z, wish->z, wish->from_keys), wish->yaw, wish->pitch);
    input.run = wish->run;
    input.jump = wish->jump && tick == controls->tick + 1;
    return controls->wish_ends && tick > controls->wish_ends ? steering_released(input) : input;
}

void controls_run_to(Controls *controls, uint32_t tick) {
    tick = steerable_tick(tick);
    if (tick > KEPT_INPUTS && controls->tick < tick - KEPT_INPUTS)
        controls->tick = tick - KEPT_INPUTS;
    while (controls->tick < tick) {
        Steering before = controls->inputs[controls->tick % KEPT_INPUTS];
        Steering input = foresee(controls, controls->tick + 1);
        controls->inputs[++controls->tick % KEPT_INPUTS] = input;
        if (!steering_is_idle(input) || !steering_equal(input, before))
            controls->changed_at = controls->tick;
        controls->x = follow(controls->x, controls->wish.x, controls->wish.from_keys);
        controls->z = follow(controls->z, controls->wish.z, controls->wish.from_keys);
        controls->wish.jump = false;
    }
}

Steering controls_input(const Controls *controls, uint32_t tick) {
    if (tick > controls->tick) return foresee(controls, tick);
    return controls->tick - tick < KEPT_INPUTS ? controls->inputs[tick % KEPT_INPUTS]
                                               : (Steering){0};
}

void controls_write(const Controls *controls, uint32_t first, uint32_t last, Buffer *out) {
    Stream stream = stream_writer(out);
    Steering before = {0};
    for (uint64_t tick = first; tick <= last; tick++) {
        Steering input = controls_input(controls, (uint32_t)tick);
        steering_stream(&stream, &input, before);
        before = input;
    }
}
