/* What walking does to a walker's view and sounds: footsteps, head bob, the dip on landing and the
 * wider view of a run. Clients run it, a tick at a time, and it changes no game. A plain value. */
#pragma once

#include "common/math/random.h"
#include "common/motion/mover.h"

enum { MOST_FOOTSTEP_CLIPS = 8, NO_FOOTSTEP = -1 };

typedef struct {
    bool is_kinematic; /* only that walker has footsteps and a kick in its view */
    bool was_airborne, is_dipping;
    uint32_t ticks_since_landing;
    double countdown; /* of pace, to the next footstep */
    double sway_phase, rise_phase;
    double sway, rise;
    double kick;                                    /* from 0 to 1 */
    uint8_t clips[MOST_FOOTSTEP_CLIPS], clip_count; /* the one last played comes first */
    Dice dice;
} Gait;

/* What a walker did in one tick. */
typedef struct {
    Vec3 velocity;
    double input; /* the length of its steering, from 0 to 1 */
    bool is_running, is_airborne;
} GaitSample;

typedef struct {
    int footstep; /* which clip, or NO_FOOTSTEP */
    bool jumped, landed;
} GaitSounds;

Gait gait_begin(Controller controller, uint64_t seed);
GaitSounds gait_step(Gait *gait, const MoverValues *values, GaitSample sample);

/* The eye's offset to the right and upward, without the dip; how far the dip lowers it; and the
 * vertical field of view, in degrees. */
Vec3 gait_bob(const Gait *gait);
double gait_dip(const Gait *gait, const MoverValues *values);
double gait_field_of_view(const Gait *gait, const MoverValues *values);
