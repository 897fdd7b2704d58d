/* The state of one game of a crossing. A hop is a figure's move into or out of the boat, and a trip
 * is the boat's move between landings. A CrossingState is a plain value that only makes sense with
 * its spec. */
#pragma once

#include "common/codec/message.h"
#include "common/codec/stream.h"
#include "common/kinds/crossing/model/rules.h"

enum { HOP_TICKS = 12, TRIP_TICKS = 40, PASSING_TICK = TRIP_TICKS / 2 };

typedef enum { MOTION_NONE, MOTION_HOP, MOTION_TRIP } Motion;

/* A `cross` action loads the boat one hop at a time, and then sails. */
typedef enum { CROSS_IDLE, CROSS_LOADING, CROSS_ARRIVING } CrossPhase;

typedef struct {
    uint32_t places[MAX_PLAYED_FIGURES]; /* a Landing, or ABOARD plus the number of a seat */
    uint32_t boat;                       /* the Landing where the boat is docked, or that it left */
    uint32_t heading; /* the Landing that it is going to; equal to `boat` when docked */
    uint32_t crossings, cost;

    uint32_t motion, motion_ticks;
    uint32_t hop_figure, hop_from; /* during a hop, the figure and the place that it left */

    uint32_t broken_rule; /* counted from 1; 0 for none */
    uint32_t broken_at;   /* a Landing, or ABOARD */

    uint32_t cross_phase, cross_to;
    Group cross_load;
} CrossingState;

bool crossing_is_docked(const CrossingState *crossing);
/* Whether a rule has been broken, or the cost is over the limit. */
bool crossing_is_lost(const CrossingSpec *puzzle, const CrossingState *crossing);
/* Whether a rule was broken at the island as the boat went past it. */
bool crossing_was_lost_in_passing(const CrossingState *crossing);
Status crossing_status(const CrossingSpec *puzzle, const CrossingState *crossing);

/* Returns the figures on a landing, or those in the boat if `place` is ABOARD. */
Group crossing_group(const CrossingSpec *puzzle, const CrossingState *crossing, uint32_t place);

/* For the rules, the passengers of a docked boat count as being at its landing. So do those who
 * broke a rule at the island in passing. */
bool crossing_counts_with(const CrossingState *crossing, uint32_t figure, uint32_t place);
Group crossing_counted_group(const CrossingSpec *puzzle, const CrossingState *crossing,
                             uint32_t place);

/* Whether the game would be won if the passengers went ashore. */
bool crossing_all_have_arrived(const CrossingSpec *puzzle, const CrossingState *crossing);
/* The share of the figures that had to travel which have arrived. */
uint32_t crossing_percent_done(const CrossingSpec *puzzle, const CrossingState *crossing);

void crossing_stream_view(const CrossingSpec *puzzle, CrossingState *crossing, Stream *stream);
void crossing_stream_state(const CrossingSpec *puzzle, CrossingState *crossing, Stream *stream);

/* Returns the load that a `cross` action names. */
Group crossing_load_of(const Message *cross);
