/* Works out where to draw the boat and the figures between two states from the server. Hops and
 * trips follow the progress in the state. Any jump, as after a restart or a late packet, is
 * smoothed out. An Animation is a plain value that starts as all zeroes. */
#pragma once

#include "client/window/views/base/view.h"
#include "client/window/views/crossing/world/layout.h"

/* The longest that the end of a game is acted out. */
#define ENDING_SECONDS 1.6
/* A torch that cannot last a trip uses up the rest of its fuel in this time. */
#define BURN_OUT_SECONDS 0.9
/* After a win, confetti falls and the winners dance for this long. */
#define CELEBRATION_SECONDS 8.0

typedef struct {
    vec3s at;
    vec3s error; /* the offset from the target, which decays to zero */
} SmoothedPoint;

/* A figure's group is the figures that share its spot. One that is in the air is alone. */
typedef struct {
    uint32_t leader; /* the group's first figure, which stands in front */
    uint32_t count, rank;
    bool is_drawn;
    vec3s offset; /* from the group's spot */
} Membership;

/* A dropped figure stays where it is until the server answers, and then hops on from there. */
typedef enum { CARRY_NONE, CARRY_HELD, CARRY_DROPPED } CarryState;

/* The figure that the player is dragging. */
typedef struct {
    CarryState state;
    uint32_t figure, place; /* the place that it had when it was dropped */
    vec3s at;
    double dropped_seconds;
} Carry;

typedef struct {
    SmoothedPoint boat;
    double boat_yaw;         /* in degrees */
    SmoothedPoint torch;     /* the foot of the torch, on a bridge */
    double fuel, fuel_error; /* the torch's, as torch.h defines it */
    SmoothedPoint figures[MAX_PLAYED_FIGURES];
    Membership groups[MAX_PLAYED_FIGURES];
    Carry carry;
    double hop, trip; /* progress from 0 to 1; 0 when there is no such motion */
    double ended_for; /* seconds since the game was won or lost */

    bool is_smoothing;

    bool has_begun, had_ended;
    CarryState last_carry;
    double seconds;
    uint64_t received_ms;
    uint32_t states_received;
} Animation;

void animation_advance(Animation *animation, const CrossingSpec *puzzle, const Layout *layout,
                       const ViewFrame *frame);
