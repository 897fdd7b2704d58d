#include "common/motion/mover.h"

#include "common/math/units.h"

Capsule mover_capsule(const Mover *mover) {
    return (Capsule){mover->position, MOVER_RADIUS, max_real(mover->height, 2 * MOVER_RADIUS)};
}

Vec3 mover_wish_direction(PlayerInput input, Vec3 ground) {
    Vec3 direction = input_direction(input);
    return vec_scale(
        vec_normalize(vec_project_plane(vec_rotate_y(direction, input_yaw(input)), ground)),
        vec_length(direction));
}

void mover_fit_height(Mover *mover, const MoverParams *params, const ColliderSet *nearby) {
    double growth = params->height - mover->height;
    Hit hit;
    uint32_t tag;
    if (growth > 0 && nearby->overflowed) return;
    bool hits_ceiling = growth > 0 && collider_set_sweep(nearby, mover_capsule(mover),
                                                         vec(0, growth, 0), &hit, &tag);
    mover->height = hits_ceiling ? mover->height + growth * hit.fraction : params->height;
}

static void update_sphere(Mover *mover, const MoverParams *params, Vec3 direction) {
    double step = params->max_acceleration * TICK_SECONDS;
    mover->velocity.x = move_toward(mover->velocity.x, direction.x * params->max_speed, step);
    mover->velocity.z = move_toward(mover->velocity.z, direction.z * params->max_speed, step);
}

static Vec3 apply_push_and_friction(Mover *mover, const MoverParams *params, Vec3 velocity) {
    velocity = vec_limit(vec_add(velocity, mover->queued_push), SPEED_LIMIT);
    mover->queued_push = VEC_ZERO;
    return vec_move_toward(velocity, VEC_ZERO, params->friction * TICK_SECONDS);
}

static void update_momentum(Mover *mover, const MoverParams *params, Vec3 direction) {
    Vec3 velocity = apply_push_and_friction(mover, params, mover->velocity);
    velocity = vec_mul_add(velocity, direction, params->acceleration * TICK_SECONDS);
    mover->velocity = vec_limit(velocity, params->max_speed);
}

static void update_instant(Mover *mover, const MoverParams *params, Vec3 direction) {
    mover->knockback = apply_push_and_friction(mover, params, mover->knockback);
    mover->velocity =
        vec_limit(vec_mul_add(mover->knockback, direction, params->speed), SPEED_LIMIT);
}

void mover_apply_input(Mover *mover, Controller controller, const MoverParams *params) {
    static void (*const update[CONTROLLER_COUNT])(Mover *, const MoverParams *, Vec3) = {
        [CONTROLLER_SPHERE] = update_sphere,
        [CONTROLLER_MOMENTUM] = update_momentum,
        [CONTROLLER_INSTANT] = update_instant,
    };
    update[controller](mover, params, input_direction(mover->input));
}

void mover_knock_back(Mover *mover, Controller controller, Vec3 change) {
    bool is_rigid = controller == CONTROLLER_RIGID_WALKER;
    Vec3 *target =
        controller == CONTROLLER_SPHERE || is_rigid ? &mover->velocity : &mover->queued_push;
    *target = vec_limit(vec_add(*target, is_rigid ? change : vec_xz(change)), SPEED_LIMIT);
}

void mover_hit_walls(Mover *mover, Controller controller, const MoverParams *params,
                     const Contact *walls, size_t count) {
    double bounciness = controller == CONTROLLER_SPHERE ? params->bounciness : 0;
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
