#include "common/motion/mover.h"

#include "common/math/units.h"

Capsule mover_capsule(const Mover *mover) {
    return (Capsule){mover->position, MOVER_RADIUS, max_real(mover->height, 2 * MOVER_RADIUS)};
}

Vec3 mover_wish_direction(PlayerInput steering, Vec3 ground) {
    Vec3 input = input_direction(steering);
    return vec_scale(
        vec_normalize(vec_project_plane(vec_rotate_y(input, input_yaw(steering)), ground)),
        vec_length(input));
}

void mover_fit_height(Mover *mover, const MoverParams *values, const ColliderSet *nearby) {
    double growth = values->height - mover->height;
    Hit hit;
    uint32_t tag;
    if (growth > 0 && nearby->overflowed) return;
    bool is_cramped = growth > 0 && collider_set_sweep(nearby, mover_capsule(mover),
                                                       vec(0, growth, 0), &hit, &tag);
    mover->height = is_cramped ? mover->height + growth * hit.fraction : values->height;
}

static void steer_sphere(Mover *mover, const MoverParams *values, Vec3 input) {
    double step = values->max_acceleration * TICK_SECONDS;
    mover->velocity.x = move_toward(mover->velocity.x, input.x * values->max_speed, step);
    mover->velocity.z = move_toward(mover->velocity.z, input.z * values->max_speed, step);
}

static Vec3 after_knock_and_friction(Mover *mover, const MoverParams *values, Vec3 velocity) {
    velocity = vec_limit(vec_add(velocity, mover->queued_push), SPEED_LIMIT);
    mover->queued_push = VEC_ZERO;
    return vec_move_toward(velocity, VEC_ZERO, values->friction * TICK_SECONDS);
}

static void steer_momentum(Mover *mover, const MoverParams *values, Vec3 input) {
    Vec3 velocity = after_knock_and_friction(mover, values, mover->velocity);
    velocity = vec_mul_add(velocity, input, values->acceleration * TICK_SECONDS);
    mover->velocity = vec_limit(velocity, values->max_speed);
}

static void steer_instant(Mover *mover, const MoverParams *values, Vec3 input) {
    mover->knockback = after_knock_and_friction(mover, values, mover->knockback);
    mover->velocity = vec_limit(vec_mul_add(mover->knockback, input, values->speed), SPEED_LIMIT);
}

void mover_apply_input(Mover *mover, Controller controller, const MoverParams *values) {
    static void (*const steer[CONTROLLER_COUNT])(Mover *, const MoverParams *, Vec3) = {
        [CONTROLLER_SPHERE] = steer_sphere,
        [CONTROLLER_MOMENTUM] = steer_momentum,
        [CONTROLLER_INSTANT] = steer_instant,
    };
    steer[controller](mover, values, input_direction(mover->input));
}

void mover_knock_back(Mover *mover, Controller controller, Vec3 change) {
    bool is_rigid = controller == CONTROLLER_RIGID_WALKER;
    Vec3 *taker =
        controller == CONTROLLER_SPHERE || is_rigid ? &mover->velocity : &mover->queued_push;
    *taker = vec_limit(vec_add(*taker, is_rigid ? change : vec_xz(change)), SPEED_LIMIT);
}

void mover_hit_walls(Mover *mover, Controller controller, const MoverParams *values,
                     const Contact *walls, size_t count) {
    double bounciness = controller == CONTROLLER_SPHERE ? values->bounciness : 0;
    mover->velocity = bounce(walls, count, mover->velocity, bounciness);
    mover->knockback = clip_to_contacts(walls, count, mover->knockback);
}

bool mover_is_still(const Mover *mover) {
    return !mover->is_airborne && vec_is_zero(mover->velocity) && vec_is_zero(mover->queued_push) &&
           vec_is_zero(mover->knockback);
}

void mover_stream(Stream *stream, Mover *mover) {
    stream_vector_pair(stream, &mover->position, &mover->velocity, MAX_COORDINATE);
    stream_vector_pair(stream, &mover->queued_push, &mover->knockback, MAX_COORDINATE);
}

void mover_stream_walker(Stream *stream, Mover *mover) {
    stream_flag(stream, &mover->is_airborne);
    stream_flag(stream, &mover->is_jumping);
    stream_vector(stream, &mover->ground_normal, 2);
    double *const numbers[] = {&mover->height, &mover->ground_height, &mover->vertical_speed,
                               &mover->yaw};
    stream_reals(stream, numbers, COUNT_OF(numbers), MAX_COORDINATE);
}
