/* The effects of walking on the view and the sound: footsteps, head bob, the dip on landing and the
 * wider field of view of a run. Clients step it once a tick, and it never affects the game. A
 * ViewBob is a plain value. */
#pragma once

#include "common/math/random.h"
#include "common/motion/mover.h"

enum { MAX_FOOTSTEP_CLIPS = 8, NO_FOOTSTEP = -1 };

typedef struct {
    bool is_kinematic; /* only the kinematic walker has footsteps and a wider view when running */
    bool was_airborne, is_dipping;
    uint32_t ticks_since_landing;
    double countdown; /* the distance left until the next footstep */
    double sway_phase, rise_phase;
    double sway, rise;
    double kick;                                   /* the extra field of view, from 0 to 1 */
    uint8_t clips[MAX_FOOTSTEP_CLIPS], clip_count; /* the last one played is first */
    Rng rng;
} ViewBob;

/* What a walker did in one tick. */
typedef struct {
    Vec3 velocity;
    double input; /* the length of the input's direction, from 0 to 1 */
    bool is_running, is_airborne;
} ViewBobSample;

typedef struct {
    int footstep; /* the index of a sound clip, or NO_FOOTSTEP */
    bool jumped, landed;
} WalkSounds;

ViewBob view_bob_make(Controller controller, uint64_t seed);
WalkSounds view_bob_step(ViewBob *bob, const MoverParams *params, ViewBobSample sample);

/* These return the eye's offset to the right and upwards, without the dip; the depth of the dip;
 * and the vertical field of view in degrees. */
Vec3 view_bob_offset(const ViewBob *bob);
double view_bob_dip(const ViewBob *bob, const MoverParams *params);
double view_bob_field_of_view(const ViewBob *bob, const MoverParams *params);
