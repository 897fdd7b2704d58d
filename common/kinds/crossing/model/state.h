/* Where a game of a crossing stands. A Crossing is a plain value, which only means something
 * beside its puzzle. */
#pragma once

#include "common/codec/message.h"
#include "common/codec/stream.h"
#include "common/kinds/crossing/model/rules.h"

enum { HOP_TICKS = 12, TRIP_TICKS = 40 };

/* A figure's place is a Landing, or ABOARD plus the number of its seat. */
enum { ABOARD = LANDING_COUNT };

typedef enum { MOTION_NONE, MOTION_HOP, MOTION_TRIP } Motion;

/* A `cross` action is carried out a hop at a time. */
typedef enum { CROSS_IDLE, CROSS_LOADING, CROSS_ARRIVING } CrossPhase;

typedef struct {
    uint32_t places[MAX_PLAYED_FIGURES];
    uint32_t boat;    /* the Landing where it lies, or that it left */
    uint32_t heading; /* the Landing that it makes for; the same as `boat` when docked */
    uint32_t crossings, cost;

    uint32_t motion, motion_ticks;
    uint32_t hop_figure, hop_from; /* the figure and its last place, during a hop */

    uint32_t broken_rule; /* counted from 1; 0 for none */
    uint32_t broken_at;   /* a Landing, or ABOARD */

    uint32_t cross_phase, cross_to;
    Group cross_load;
} CrossingState;

bool crossing_is_docked(const CrossingState *crossing);
Status crossing_status(const CrossingSpec *puzzle, const CrossingState *crossing);

/* Who stands on a landing, or with ABOARD, who sits in the boat. */
Group crossing_group(const CrossingSpec *puzzle, const CrossingState *crossing, uint32_t place);

/* Whether the rules count a figure with a place: passengers count with the landing they lie at. */
bool crossing_counts_with(const CrossingState *crossing, uint32_t figure, uint32_t place);
Group crossing_counted_group(const CrossingSpec *puzzle, const CrossingState *crossing,
                             uint32_t place);

void crossing_stream_view(const CrossingSpec *puzzle, CrossingState *crossing, Stream *stream);
void crossing_stream_all(const CrossingSpec *puzzle, CrossingState *crossing, Stream *stream);

/* The load that a `cross` action names. */
Group crossing_load_of(const Message *cross);
