#include "common/motion/mover.h"

#include "common/motion/units.h"

#include <stddef.h>

#define ROW(field) PARAMETER(MoverValues, field)

static const Parameter sphere_rows[] = {
    {ROW(max_speed), 10, 0, 100, "m/s",
     .help = "The speed that full input asks for, along each axis"},
    {ROW(max_acceleration), 10, 0, 100, "m/s²", .help = "How fast it speeds up, slows and turns"},
    {ROW(bounciness), 0.5, 0, 1, "", .help = "The share of its speed that a bounce gives back"},
    {ROW(mass), 2, 0.1, 100, "kg", .help = "Its weight against loose bodies"},
};

static const Parameter momentum_rows[] = {
    {ROW(acceleration), 20, 0, 200, "m/s²", .help = "What full input adds; more than the friction"},
    {ROW(friction), 8, 0, 100, "m/s²", .help = "What the ground takes away, input or not"},
    {ROW(max_speed), 5, 0, 100, "m/s", .help = "The limit on its speed, knock-back included"},
    {ROW(bounciness), 1, 0, 1, "", .help = "How hard players knock each other back"},
    {ROW(mass), 4, 0.1, 100, "kg", .help = "Its weight against loose bodies"},
};

static const Parameter instant_rows[] = {
    {ROW(speed), 4, 0, 100, "m/s", .help = "The speed at full input, from the first tick"},
    {ROW(friction), 8, 0, 100, "m/s²", .help = "How fast knock-back fades"},
    {ROW(bounciness), 1, 0, 1, "", .help = "How hard players knock each other back"},
};

static bool momentum_can_start(const void *given, Refusal *why) {
    const MoverValues *values = given;
    return values->acceleration > values->friction ||
           refuse(why, REASON_BAD_COMMAND,
                  "The acceleration (%g) must be more than the friction (%g), or nothing would get "
                  "going.",
                  values->acceleration, values->friction);
}

const ParameterTable controller_parameters[CONTROLLER_COUNT] = {
    [CONTROLLER_SPHERE] = {"sphere", sphere_rows, COUNT_OF(sphere_rows), NULL},
    [CONTROLLER_MOMENTUM] = {"momentum", momentum_rows, COUNT_OF(momentum_rows),
                             momentum_can_start},
    [CONTROLLER_INSTANT] = {"instant", instant_rows, COUNT_OF(instant_rows), NULL},
};

static void steer_sphere(Mover *mover, const MoverValues *values, Vec3 input) {
    double step = values->max_acceleration * TICK_SECONDS;
    mover->velocity.x = approach(mover->velocity.x, input.x * values->max_speed, step);
    mover->velocity.z = approach(mover->velocity.z, input.z * values->max_speed, step);
}

static Vec3 after_knock_and_friction(Mover *mover, const MoverValues *values, Vec3 velocity) {
    velocity = vec_limit(vec_add(velocity, mover->knock), TOP_SPEED);
    mover->knock = VEC_ZERO;
    return vec_approach(velocity, VEC_ZERO, values->friction * TICK_SECONDS);
}

static void steer_momentum(Mover *mover, const MoverValues *values, Vec3 input) {
    Vec3 velocity = after_knock_and_friction(mover, values, mover->velocity);
    velocity = vec_along(velocity, input, values->acceleration * TICK_SECONDS);
    mover->velocity = vec_limit(velocity, values->max_speed);
}

static void steer_instant(Mover *mover, const MoverValues *values, Vec3 input) {
    mover->glide = after_knock_and_friction(mover, values, mover->glide);
    mover->velocity = vec_limit(vec_along(mover->glide, input, values->speed), TOP_SPEED);
}

void mover_steer(Mover *mover, Controller controller, const MoverValues *values) {
    static void (*const steer[CONTROLLER_COUNT])(Mover *, const MoverValues *, Vec3) = {
        [CONTROLLER_SPHERE] = steer_sphere,
        [CONTROLLER_MOMENTUM] = steer_momentum,
        [CONTROLLER_INSTANT] = steer_instant,
    };
    steer[controller](mover, values, steering_direction(mover->held));
}

void mover_knock(Mover *mover, Controller controller, Vec3 change) {
    Vec3 *taker = controller == CONTROLLER_SPHERE ? &mover->velocity : &mover->knock;
    *taker = vec_limit(vec_add(*taker, vec_flat(change)), TOP_SPEED);
}

void mover_meet_walls(Mover *mover, Controller controller, const MoverValues *values,
                      const Contact *walls, size_t count) {
    double bounciness = controller == CONTROLLER_SPHERE ? values->bounciness : 0;
    mover->velocity = bounce(walls, count, mover->velocity, bounciness);
    mover->glide = along_surfaces(walls, count, mover->glide);
}

bool mover_is_still(const Mover *mover) {
    return steering_is_idle(mover->held) && vec_is_zero(mover->velocity) &&
           vec_is_zero(mover->knock) && vec_is_zero(mover->glide);
}

void mover_stream(Stream *stream, Mover *mover) {
    stream_vector_pair(stream, &mover->position, &mover->velocity, FAR_BEYOND_REACH);
    stream_vector_pair(stream, &mover->knock, &mover->glide, FAR_BEYOND_REACH);
}
