#include "client/core/predict/fake_lag.h"

#include <stdlib.h>

enum { MAX_DELAYED = 4096 };

void fake_lag_push(FakeLag *lag, const Message *message, double due) {
    DelayedFrame delayed = {.due = due};
    if (lag->count == MAX_DELAYED || !message_write(&delayed.frame, message) ||
        !LIST_PUSH(*lag, delayed))
        buffer_free(&delayed.frame);
}

void fake_lag_pop_due(FakeLag *lag, double now, Buffer *frames) {
    while (lag->count > 0 && lag->items[0].due <= now) {
        buffer_append(frames, buffer_bytes(&lag->items[0].frame));
        buffer_free(&lag->items[0].frame);
        LIST_REMOVE(*lag, 0);
    }
}

void fake_lag_free(FakeLag *lag) {
    for (size_t i = 0; i < lag->count; i++) buffer_free(&lag->items[i].frame);
    free(lag->items);
    *lag = (FakeLag){0};
}
