/* The four ways of pushing a body, and what a tick does to its velocity. */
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

/* Adds to a body's queued change of velocity, which nothing shows until its next step. */
void force_queue(Vec3 *queued, Vec3 amount, ForceMode mode, double mass);

/* Takes the queued change, then gravity, then drag. The caller moves the body by the result. */
Vec3 force_step_velocity(Vec3 velocity, Vec3 *queued, double gravity, double drag);
