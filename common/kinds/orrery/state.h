/* The state of an orrery, which is only its time. The time is computed from the last change of
 * speed, so that no error accumulates from tick to tick. An OrreryState is a plain value. */
#pragma once

#include "common/kinds/orrery/spec.h"

typedef struct {
    OrreryParameters parameters;
    double base_time;     /* the orrery's time, in ticks, when the speed last changed */
    uint32_t ticks_since; /* game ticks since then */
    double speed;         /* equal to time_scale, except between a tuning and its rebase */
} OrreryState;

/* Returns the orrery's time in ticks. */
static inline double orrery_time(const OrreryState *orrery) {
    return orrery->base_time + orrery->speed * orrery->ticks_since;
}
