/* All that changes in an orrery is its time. That is worked out from the last change of speed, and
 * never summed tick by tick. An Orrery is a plain value. */
#pragma once

#include "common/kinds/orrery/spec.h"

/* Beyond this a double could no longer tell one tick from the next. */
#define MAX_BASE_TIME 1e15

typedef struct {
    OrreryParameters parameters;
    double base_time;     /* in ticks, when the speed last changed */
    uint32_t ticks_since; /* the game's, since then */
    double speed;         /* time_scale, but for the moment between a tuning and orrery_rebase */
} OrreryState;

void orrery_start(const OrrerySpec *spec, OrreryState *orrery);
void orrery_step(OrreryState *orrery);

/* In ticks. */
double orrery_time(const OrreryState *orrery);

/* Takes up the current time_scale from this moment on, so that nothing jumps. */
void orrery_rebase(OrreryState *orrery);

/* Writes or reads it, after its parameters. */
void orrery_stream(OrreryState *orrery, Stream *stream);
