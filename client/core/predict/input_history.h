/* Turns the raw input into one quantised input for each tick, and keeps the recent ones for
 * resending and for prediction. An InputHistory starts zeroed and owns no memory.
 *
 * Each press of jump gets a tick of its own, but only when it is first sent, so a slow frame cannot
 * leave it on a tick that has passed. From then on it keeps that tick, by which the server tells a
 * repeated jump from a new one. */
#pragma once

#include "client/core/predict/raw_input.h"
#include "common/motion/input.h"
#include "protocol/protocol.h"

enum { INPUT_HISTORY_SIZE = 256 };

typedef struct {
    RawInput raw;            /* without its jump */
    uint32_t raw_until_tick; /* the last tick of a timed input, or 0 */
    double x, z;             /* the axes after key smoothing */
    PlayerInput inputs[INPUT_HISTORY_SIZE];
    uint32_t tick;       /* of the newest input */
    uint32_t changed_at; /* the last tick whose input was active, or differed from the one before */

    uint32_t sent_jumps;   /* this many of the ticks after `tick` have a jump that has been sent */
    uint32_t unsent_jumps; /* these come next */
    uint32_t confirmed_tick; /* the server has every jump up to this tick */
} InputHistory;

/* Input ticks stop short of UINT32_MAX, so that counting on from one never wraps. */
static inline uint32_t clamp_input_tick(uint32_t tick) {
    return tick < UINT32_MAX - INPUT_HORIZON ? tick : UINT32_MAX - INPUT_HORIZON;
}

/* Clears the history, and keeps the raw input and the jumps that are still to come. */
void input_history_restart(InputHistory *history, uint32_t tick);

/* Sets the input for the ticks after `history->tick`. Its jump is added to those that are still to
 * come, unless there are `max_jumps` already. */
void input_history_set_raw(InputHistory *history, RawInput raw, uint32_t max_jumps);

/* Generates the inputs up to `tick`. Of a long gap, only the end is filled. */
void input_history_advance(InputHistory *history, uint32_t tick);

/* Returns the number of jumps on the ticks after `history->tick`. */
uint32_t input_history_coming_jumps(const InputHistory *history);

/* Returns the first tick, up to `history->tick`, with a jump that the server may lack and would
 * still accept; or 0. */
uint32_t input_history_unconfirmed_jump(const InputHistory *history);

/* Returns a stored input or, for a future tick, the one that the raw input would give. */
PlayerInput input_history_get(const InputHistory *history, uint32_t tick);

/* Appends the inputs from `first` to `last`, encoded as in a `steer` message. */
void input_history_write(InputHistory *history, uint32_t first, uint32_t last, Buffer *out);
