#include "common/motion/orbit.h"

Vec3 orbit_derived_axis(Vec3 offset) {
    Vec3 axis = vec_unit(vec(offset.x < 0 ? -offset.y : offset.y, -fabs(offset.x), 0));
    return vec_is_zero(axis) ? vec(0, -1, 0) : axis;
}

Vec3 orbit_arm(Vec3 offset, Vec3 axis) {
    return vec_scale(vec_unit(vec_project(offset, axis)), vec_length(offset));
}

static double angle_after(double rate, double ticks) {
    return degrees_wrapped(rate * ticks / TICKS_PER_SECOND);
}

double orbit_angle(const Orbit *orbit, double ticks) {
    return angle_after(orbit->rate, ticks);
}

double orbit_turn(const Orbit *orbit, double ticks) {
    return angle_after(orbit->rate + orbit->spin, ticks);
}

Vec3 orbit_offset(const Orbit *orbit, double ticks) {
    return vec_rotate(orbit->arm, orbit->axis, orbit_angle(orbit, ticks));
}

Vec3 orbit_velocity(const Orbit *orbit, double ticks) {
    Vec3 ahead = vec_cross(vec_unit(orbit->axis), orbit_offset(orbit, ticks));
    return vec_scale(ahead, orbit->rate * RADIANS_PER_DEGREE);
}

Basis orbit_orientation(const Orbit *orbit, double ticks) {
    return basis_rotate(BASIS_UNTURNED, orbit->axis, orbit_turn(orbit, ticks));
}
