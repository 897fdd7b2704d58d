#include "common/motion/projectile.h"

Vec3 launch_velocity(double speed, double angle, double yaw) {
    return vec_rotate_y(vec(speed * cos_deg(angle), speed * sin_deg(angle), 0), yaw);
}

void projectile_step(Projectile *projectile, double gravity, StepMethod method, const Basis *axes) {
    projectile->velocity.y -= gravity * TICK_SECONDS;
    Vec3 from = projectile->position, step = vec_scale(projectile->velocity, TICK_SECONDS);
    if (method == STEP_BY_TRANSLATING) {
        /* Convert the step to local axes, or a rotated body would fly the wrong way. */
        Vec3 own_step = basis_to_local(axes, step);
        projectile->position = vec_add(from, basis_to_world(axes, own_step));
    } else if (method == STEP_BY_LERPING) {
        projectile->position = vec_lerp(from, vec_add(from, step), 1);
    } else {
        projectile->position = vec_add(from, step);
    }
}

bool step_hits_ground(Vec3 from, Vec3 to, double *fraction) {
    if (to.y > 0 || to.y >= from.y) return false;
    *fraction = clamp(from.y / (from.y - to.y), 0, 1);
    return true;
}

Vec3 arc_stepped_velocity(const Arc *arc, double ticks) {
    return vec_mul_add(arc->velocity, VEC_UP, -arc->gravity * ticks * TICK_SECONDS);
}

Vec3 arc_stepped(const Arc *arc, double ticks) {
    double whole = floor(ticks), seconds = whole * TICK_SECONDS;
    Vec3 position = vec_mul_add(arc->from, arc->velocity, seconds);
    position.y -= arc->gravity * seconds * (seconds + TICK_SECONDS) / 2;
    return vec_mul_add(position, arc_stepped_velocity(arc, whole + 1),
                       (ticks - whole) * TICK_SECONDS);
}

double arc_stepped_apex_tick(const Arc *arc) {
    return floor(arc_exact_apex_seconds(arc) / TICK_SECONDS);
}

Vec3 arc_exact(const Arc *arc, double seconds) {
    Vec3 position = vec_mul_add(arc->from, arc->velocity, seconds);
    position.y -= arc->gravity * seconds * seconds / 2;
    return position;
}

double arc_exact_apex_seconds(const Arc *arc) {
    return max_real(0, arc->velocity.y / arc->gravity);
}

double arc_exact_flight_seconds(const Arc *arc) {
    double rise = arc->velocity.y;
    return (rise + sqrt(rise * rise + 2 * arc->gravity * arc->from.y)) / arc->gravity;
}
