/* Artificial latency: a queue that delays messages, to show what a slower network would do. A
 * FakeLag starts zeroed and owns the queued messages. Times are the caller's, in seconds. */
#pragma once

#include "common/codec/message.h"

typedef struct {
    double due;
    Buffer frame;
} DelayedFrame;

typedef LIST_OF(DelayedFrame) FakeLag;

/* The message is dropped if the queue is full. */
void fake_lag_push(FakeLag *lag, const Message *message, double due);

/* Removes the messages that are due, and appends them to `frames` in order. */
void fake_lag_pop_due(FakeLag *lag, double now, Buffer *frames);
void fake_lag_free(FakeLag *lag);
