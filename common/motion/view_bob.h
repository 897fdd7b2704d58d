/* What walking does to a walker's view and sounds: footsteps, head bob, the dip on landing and the
 * wider view of a run. Clients run it, a tick at a time, and it changes no game. A plain value. */
#pragma once

#include "common/math/random.h"
#include "common/motion/mover.h"

enum { MAX_FOOTSTEP_CLIPS = 8, NO_FOOTSTEP = -1 };

typedef struct {
    bool is_kinematic; /* only that walker has footsteps and a kick in its view */
    bool was_airborne, is_dipping;
    uint32_t ticks_since_landing;
    double countdown; /* of pace, to the next footstep */
    double sway_phase, rise_phase;
    double sway, rise;
    double kick;                                   /* from 0 to 1 */
    uint8_t clips[MAX_FOOTSTEP_CLIPS], clip_count; /* the one last played comes first */
    Rng rng;
} ViewBob;

/* What a walker did in one tick. */
typedef struct {
    Vec3 velocity;
    double input; /* the length of its steering, from 0 to 1 */
    bool is_running, is_airborne;
} ViewBobSample;

typedef struct {
    int footstep; /* which clip, or NO_FOOTSTEP */
    bool jumped, landed;
} WalkSounds;

ViewBob view_bob_make(Controller controller, uint64_t seed);
WalkSounds view_bob_step(ViewBob *bob, const MoverParams *params, ViewBobSample sample);

/* The eye's offset to the right and upward, without the dip; how far the dip lowers it; and the
 * vertical field of view, in degrees. */
Vec3 view_bob_offset(const ViewBob *bob);
double view_bob_dip(const ViewBob *bob, const MoverParams *params);
double view_bob_field_of_view(const ViewBob *bob, const MoverParams *params);
