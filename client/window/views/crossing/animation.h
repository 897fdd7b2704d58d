/* Where the boat and the figures are drawn between two of the server's states. Hops and trips
 * follow the state's own progress; any jump, as at a restart or after a late packet, is eased away.
 * A plain value that starts as all zeroes. */
#pragma once

#include "client/window/views/base/view.h"
#include "client/window/views/crossing/layout.h"

typedef struct {
    vec3s at;
    vec3s error; /* what is still to be eased away */
} SmoothedPoint;

typedef struct {
    SmoothedPoint boat;
    SmoothedPoint torch; /* its foot, on a bridge */
    SmoothedPoint figures[MAX_PLAYED_FIGURES];
    double hop, trip; /* how far each has come, from 0 to 1; 0 if there is none */
    double ended_for; /* seconds since the game was won or lost */

    bool is_smoothing;

    bool has_begun;
    double seconds;
    uint64_t heard_ms;
    uint32_t states_heard;
} Animation;

void animation_advance(Animation *animation, const CrossingSpec *puzzle, const Layout *layout,
                       const ViewFrame *frame);
