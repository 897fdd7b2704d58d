/* Turns the raw input into one quantised input for each tick, and keeps the recent ones for
 * resending and for prediction. An InputHistory starts zeroed and owns no memory. */
#pragma once

#include "client/core/predict/raw_input.h"
#include "common/motion/input.h"
#include "protocol/protocol.h"

enum { INPUT_HISTORY_SIZE = 256 };

typedef struct {
    RawInput raw;
    uint32_t raw_until_tick; /* the last tick of a timed input, or 0 */
    double x, z;             /* the axes after key smoothing */
    PlayerInput inputs[INPUT_HISTORY_SIZE];
    uint32_t tick;       /* of the newest input */
    uint32_t changed_at; /* the last tick whose input was active, or differed from the one before */
    uint32_t unsent_jump_tick; /* of a jump that has not been written to any packet yet, or 0 */
} InputHistory;

/* Input ticks stop short of UINT32_MAX, so that counting on from one never wraps. */
static inline uint32_t clamp_input_tick(uint32_t tick) {
    return tick < UINT32_MAX - INPUT_HORIZON ? tick : UINT32_MAX - INPUT_HORIZON;
}

/* Clears the history and keeps the raw input. */
void input_history_restart(InputHistory *history, uint32_t tick);

/* Sets the input for the ticks after `history->tick`. A jump that no tick has used yet is kept. */
void input_history_set_raw(InputHistory *history, RawInput raw);

/* Generates the inputs up to `tick`. Of a long gap, only the end is filled. */
void input_history_advance(InputHistory *history, uint32_t tick);

/* Moves an unsent jump from a tick before `in_time` to the newest tick, and says if it did. */
bool input_history_postpone_jump(InputHistory *history, double in_time);

/* Returns a stored input or, for a future tick, the one that the raw input would give. */
PlayerInput input_history_get(const InputHistory *history, uint32_t tick);

/* Appends the inputs from `first` to `last`, encoded as in a `steer` message. */
void input_history_write(InputHistory *history, uint32_t first, uint32_t last, Buffer *out);
