#include "common/motion/orbit.h"

Vec3 orbit_default_axis(Vec3 offset) {
    Vec3 axis = vec_normalize(vec(offset.x < 0 ? -offset.y : offset.y, -fabs(offset.x), 0));
    return vec_is_zero(axis) ? vec(0, -1, 0) : axis;
}

Vec3 orbit_arm(Vec3 offset, Vec3 axis) {
    return vec_scale(vec_normalize(vec_project_plane(offset, axis)), vec_length(offset));
}

static double angle_after(double rate, double ticks) {
    return degrees_wrap(rate * ticks / TICKS_PER_SECOND);
}

double orbit_angle(const Orbit *orbit, double ticks) {
    return angle_after(orbit->rate, ticks);
}

double orbit_rotation(const Orbit *orbit, double ticks) {
    return angle_after(orbit->rate + orbit->spin, ticks);
}

Vec3 orbit_offset(const Orbit *orbit, double ticks) {
    return vec_rotate(orbit->arm, orbit->axis, orbit_angle(orbit, ticks));
}

Vec3 orbit_velocity(const Orbit *orbit, double ticks) {
    Vec3 ahead = vec_cross(vec_normalize(orbit->axis), orbit_offset(orbit, ticks));
    return vec_scale(ahead, orbit->rate * RADIANS_PER_DEGREE);
}

Basis orbit_orientation(const Orbit *orbit, double ticks) {
    return basis_rotate(BASIS_IDENTITY, orbit->axis, orbit_rotation(orbit, ticks));
}
