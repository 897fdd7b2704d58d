/* Turns a wish into one input for each tick, and remembers them until the server has used them.
 * It starts as all zeroes and owns nothing. */
#pragma once

#include "client/core/predict/raw_input.h"
#include "common/motion/input.h"
#include "protocol/protocol.h"

enum { INPUT_HISTORY_SIZE = 256 };

typedef struct {
    RawInput raw;
    uint32_t raw_until_tick; /* the last tick of a wish that was made for a time; else 0 */
    double x, z;             /* the axes, as the keys have eased them */
    PlayerInput inputs[INPUT_HISTORY_SIZE];
    uint32_t tick;       /* of the newest input */
    uint32_t changed_at; /* the last tick whose input was not idle, or not that of the one before */
} InputHistory;

/* Inputs stop short of the last tick that a server can name, so that counting on never wraps. */
static inline uint32_t clamp_input_tick(uint32_t tick) {
    return tick < UINT32_MAX - INPUT_HORIZON ? tick : UINT32_MAX - INPUT_HORIZON;
}

/* Forgets the inputs, and keeps the wish. */
void input_history_restart(InputHistory *history, uint32_t tick);

/* For the ticks after `history->tick`. A jump that no tick has taken yet is kept. */
void input_history_set_raw(InputHistory *history, RawInput raw);

/* Makes the inputs up to a tick. A long gap is filled only at its end. */
void input_history_advance(InputHistory *history, uint32_t tick);

/* An input that was made, or the one that the wish would make for a later tick. */
PlayerInput input_history_get(const InputHistory *history, uint32_t tick);

/* Appends the inputs from one tick to another, as a `steer` message has them. */
void input_history_write(const InputHistory *history, uint32_t first, uint32_t last, Buffer *out);
