/* Holds frames back, to show what a slower network would do. A Lag starts as all zeroes, and owns
 * what it holds. Times are the caller's, in seconds. */
#pragma once

#include "common/codec/message.h"

typedef struct {
    double due;
    Buffer frame;
} Delayed;

typedef LIST_OF(Delayed) Lag;

/* Like a network, it drops what it has no room for. */
void lag_hold(Lag *lag, const Message *message, double due);

/* Appends the frames that are due, in the order in which they came. */
void lag_release(Lag *lag, double now, Buffer *frames);
void lag_free(Lag *lag);
