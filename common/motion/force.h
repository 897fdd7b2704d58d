/* Applies forces and impulses to a body, and integrates its velocity. It keeps no state. */
#pragma once

#include "common/math/units.h"
#include "common/math/vector.h"

typedef enum {
    FORCE_MODE_FORCE,           /* newtons */
    FORCE_MODE_ACCELERATION,    /* m/s² */
    FORCE_MODE_IMPULSE,         /* newton seconds */
    FORCE_MODE_VELOCITY_CHANGE, /* m/s */
    FORCE_MODE_COUNT,
} ForceMode;

/* Adds to a body's queued change of velocity, which takes effect at its next step. */
void force_queue(Vec3 *queued, Vec3 amount, ForceMode mode, double mass);

/* Applies and clears the queued change, then applies gravity and drag. Returns the velocity by
 * which the caller moves the body. */
Vec3 force_step_velocity(Vec3 velocity, Vec3 *queued, double gravity, double drag);
