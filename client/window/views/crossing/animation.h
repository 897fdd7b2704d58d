/* Works out where to draw the boat and the figures between two states from the server. Hops and
 * trips follow the progress in the state. Any jump, as after a restart or a late packet, is
 * smoothed out. An Animation is a plain value that starts as all zeroes. */
#pragma once

#include "client/window/views/base/view.h"
#include "client/window/views/crossing/layout.h"

typedef struct {
    vec3s at;
    vec3s error; /* the offset from the target, which decays to zero */
} SmoothedPoint;

typedef struct {
    SmoothedPoint boat;
    SmoothedPoint torch; /* the foot of the torch, on a bridge */
    SmoothedPoint figures[MAX_PLAYED_FIGURES];
    double hop, trip; /* progress from 0 to 1; 0 when there is no such motion */
    double ended_for; /* seconds since the game was won or lost */

    bool is_smoothing;

    bool has_begun;
    double seconds;
    uint64_t received_ms;
    uint32_t states_received;
} Animation;

void animation_advance(Animation *animation, const CrossingSpec *puzzle, const Layout *layout,
                       const ViewFrame *frame);
