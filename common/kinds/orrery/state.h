/* The state of an orrery, which is only its time. The time is computed from the last change of
 * speed, so that no error accumulates from tick to tick. An OrreryState is a plain value. */
#pragma once

#include "common/kinds/orrery/spec.h"

/* Beyond this a double could no longer tell one tick from the next. */
#define MAX_BASE_TIME 1e15

typedef struct {
    OrreryParameters parameters;
    double base_time;     /* the orrery's time, in ticks, when the speed last changed */
    uint32_t ticks_since; /* game ticks since then */
    double speed;         /* equal to time_scale, except between a tuning and orrery_rebase */
} OrreryState;

void orrery_start(const OrrerySpec *spec, OrreryState *orrery);
void orrery_step(OrreryState *orrery);

/* Returns the orrery's time in ticks. */
double orrery_time(const OrreryState *orrery);

/* Applies the current time_scale from this moment on, so that nothing jumps. */
void orrery_rebase(OrreryState *orrery);

/* Writes or reads the state. The parameters must have been streamed first. */
void orrery_stream(OrreryState *orrery, Stream *stream);
