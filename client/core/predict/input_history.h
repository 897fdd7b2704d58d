/* Turns a wish into one input for each tick, and remembers them until the server has used them.
 * It starts as all zeroes and owns nothing. */
#pragma once

#include "client/core/predict/raw_input.h"
#include "common/motion/input.h"
#include "protocol/protocol.h"

enum { KEPT_INPUTS = 256 };

typedef struct {
    Wish wish;
    uint32_t wish_ends; /* the last tick of a wish that was made for a time; else 0 */
    double x, z;        /* the axes, as the keys have eased them */
    Steering inputs[KEPT_INPUTS];
    uint32_t tick;       /* of the newest input */
    uint32_t changed_at; /* the last tick whose input was not idle, or not that of the one before */
} Controls;

/* Inputs stop short of the last tick that a server can name, so that counting on never wraps. */
static inline uint32_t steerable_tick(uint32_t tick) {
    return tick < UINT32_MAX - INPUT_HORIZON ? tick : UINT32_MAX - INPUT_HORIZON;
}

/* Forgets the inputs, and keeps the wish. */
void controls_restart(Controls *controls, uint32_t tick);

/* For the ticks after `controls->tick`. A jump that no tick has taken yet is kept. */
void controls_wish(Controls *controls, Wish wish);

/* Makes the inputs up to a tick. A long gap is filled only at its end. */
void controls_run_to(Controls *controls, uint32_t tick);

/* An input that was made, or the one that the wish would make for a later tick. */
Steering controls_input(const Controls *controls, uint32_t tick);

/* Appends the inputs from one tick to another, as a `steer` message has them. */
void controls_write(const Controls *controls, uint32_t first, uint32_t last, Buffer *out);
