/* Plays as a person at a keyboard would, and measures what they would see in each frame. The unit
 * tests run it on a simulated network, and the benchmark on a real one. An Observer starts zeroed
 * apart from its style, and owns its list. */
#pragma once

#include "client/core/predict/net_stats.h"
#include "client/core/predict/raw_input.h"
#include "client/core/predict/render_state.h"

typedef enum {
    STYLE_IDLE,
    STYLE_WANDER,       /* changes keys about three times a second */
    STYLE_GO_EAST,      /* never stops */
    STYLE_STOP_AND_GO,  /* east, with pauses long enough to come to rest */
    STYLE_RUN_AND_JUMP, /* wanders, and also runs, jumps and turns all the time */
} PlayStyle;

typedef struct {
    PlayStyle style;
    uint64_t seed;
    uint32_t watched; /* the seat of someone who only ever goes east */

    uint32_t starts, slow_starts; /* from rest; slow if the next frame showed no movement */
    LIST_OF(double) corrections;  /* in metres */
    double backward_step;         /* the longest that the watched mover made, in one frame */
    uint32_t frames, stalls; /* since the watched mover got going; stalled if it did not advance */

    bool has_begun, just_started;

    RawInput last_input;
    Pose last_own, last_watched;
    size_t corrections_seen;
} Observer;

/* `seconds` counts from the start of play. Keys change only at multiples of 1/30 s. */
RawInput observer_input(const Observer *observer, double seconds);

/* Measures the frame that was sampled just after observer_input. The player must have a seat. */
void observer_measure(Observer *observer, const RenderState *render, const NetStats *stats,
                      double seconds);

/* Returns the correction that this fraction of them does not exceed. */
double observer_correction(Observer *observer, double fraction);
