/* Holds frames back, to show what a slower network would do. A Lag starts as all zeroes, and owns
 * what it holds. Times are the caller's, in seconds. */
#pragma once

#include "common/codec/message.h"

typedef struct {
    double due;
    Buffer frame;
} DelayedFrame;

typedef LIST_OF(DelayedFrame) FakeLag;

/* Like a network, it drops what it has no room for. */
void fake_lag_push(FakeLag *lag, const Message *message, double due);

/* Appends the frames that are due, in the order in which they came. */
void fake_lag_pop_due(FakeLag *lag, double now, Buffer *frames);
void fake_lag_free(FakeLag *lag);
