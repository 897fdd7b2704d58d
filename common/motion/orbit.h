/* One body's circle about its parent, and its spin. Everything is a function of the time, which is
 * given in ticks and need not be whole, so no error ever builds up. An Orbit is a plain value. */
#pragma once

#include "common/math/rotation.h"
#include "common/math/units.h"

/* Half a turn a tick. Anything faster looks like a slower turn the other way. */
#define ALIASING_RATE (180.0 * TICKS_PER_SECOND)

typedef struct {
    Vec3 axis;   /* of any length */
    Vec3 arm;    /* from the parent at time 0, square to the axis */
    double rate; /* about the parent, in degrees a second */
    double spin; /* beyond what keeps one face to the parent */
} Orbit;

/* For a body that was given none: square to the offset, and never pointing up. */
Vec3 orbit_default_axis(Vec3 offset);

/* The offset swung into the plane of the orbit; zero if it lies along the axis. */
Vec3 orbit_arm(Vec3 offset, Vec3 axis);

/* How far round its parent it is, and how far it has turned: from 0 up to 360. */
double orbit_angle(const Orbit *orbit, double ticks);
double orbit_rotation(const Orbit *orbit, double ticks);

/* These are relative to the parent, whose own turning makes no difference. */
Vec3 orbit_offset(const Orbit *orbit, double ticks);
Vec3 orbit_velocity(const Orbit *orbit, double ticks);
Basis orbit_orientation(const Orbit *orbit, double ticks);
