/* A body's circular orbit about its parent, and its spin. Every result is computed directly from
 * the time in ticks, which may be fractional, so no error accumulates. An Orbit is a plain
 * value. */
#pragma once

#include "common/math/rotation.h"
#include "common/math/units.h"

/* Half a turn per tick. Any faster rate looks like a slower turn the other way. */
#define ALIASING_RATE (180.0 * TICKS_PER_SECOND)

typedef struct {
    Vec3 axis;   /* of any length */
    Vec3 arm;    /* the offset from the parent at time 0, perpendicular to the axis */
    double rate; /* about the parent, in degrees per second */
    double spin; /* in addition to the rotation that keeps one face to the parent */
} Orbit;

/* Returns an axis that is perpendicular to the offset and never points up. */
Vec3 orbit_default_axis(Vec3 offset);

/* Rotates the offset into the plane of the orbit. Returns zero if it lies along the axis. */
Vec3 orbit_arm(Vec3 offset, Vec3 axis);

/* These return the angle around the parent, and the body's own rotation, in the range [0, 360). */
double orbit_angle(const Orbit *orbit, double ticks);
double orbit_rotation(const Orbit *orbit, double ticks);

/* These are relative to the parent, and ignore the parent's own rotation. */
Vec3 orbit_offset(const Orbit *orbit, double ticks);
Vec3 orbit_velocity(const Orbit *orbit, double ticks);
Basis orbit_orientation(const Orbit *orbit, double ticks);
