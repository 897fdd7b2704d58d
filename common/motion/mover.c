#include "common/motion/mover.h"

#include "common/math/units.h"

#include <stddef.h>

#define ROW(field) PARAMETER(MoverParams, field)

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

static bool validate_momentum(const void *given, Error *err) {
    const MoverParams *params = given;
    return params->acceleration > params->friction ||
           error_set(
               err, REASON_BAD_COMMAND,
               "The acceleration (%g) must be more than the friction (%g), or nothing would get "
               "going.",
               params->acceleration, params->friction);
}

/* clang-format mistakes the braces in these macros for blocks. */
// clang-format off
#define HEIGHT_ROWS(tall, eyes) \
    {ROW(height), tall, 1, 3, "m", .help = "How tall it is; it grows only as far as there is room"}, \
    {ROW(eye_height), eyes, 0.2, 3, "m", .help = "How far its eyes are above its feet"}
#define LOOK_ROWS(lowest, rate) \
    {ROW(look_speed), 2, 0.1, 10, "°", .help = "The turn for ten counts of the mouse"}, \
    {ROW(least_pitch), lowest, -90, 0, "°", .help = "How far it can look up"}, \
    {ROW(most_pitch), 90, 0, 90, "°", .help = "How far it can look down"}, \
    {ROW(look_rate), rate, 1, 50, "1/s", .help = "How fast the view follows the mouse; 50 is at once"}, \
    {ROW(field_of_view), 60, 30, 110, "°", .help = "From the top of the picture to the bottom"}
#define VIEW_BOB_ROWS(length, running, rise, depth, seconds) \
    {ROW(stride), length, 0.5, 20, "m", .help = "The pace that one footstep takes"}, \
    {ROW(run_stride), running, 0, 1, "", .help = "How much of its running counts towards its pace"}, \
    {ROW(bob_sway), 0.1, 0, 0.3, "m", .help = "How far the head sways to each side"}, \
    {ROW(bob_rise), rise, 0, 0.3, "m", .help = "How far the head rises and falls"}, \
    {ROW(dip_depth), depth, 0, 0.5, "m", .help = "How far the head dips on landing"}, \
    {ROW(dip_time), seconds, 0.02, 1, "s", .help = "How long the dip takes to reach its depth"}
// clang-format on

static const Parameter walker_rows[] = {
    {ROW(walk_speed), 5, 0, 100, "m/s", .help = "Its speed at full input"},
    {ROW(run_speed), 10, 0, 100, "m/s", .help = "The same while running"},
    {ROW(jump_speed), 10, 0, 50, "m/s", .help = "How fast it leaves the ground"},
    {ROW(gravity_scale), 2, 0, 10, "", .help = "How many times gravity pulls it down"},
    {ROW(stick_speed), 10, 0, 50, "m/s", .help = "How hard it keeps to ground that falls away"},
    {ROW(slope_limit), 45, 0, 80, "°", .help = "The steepest slope that it climbs and stands on"},
    {ROW(step_height), 0.3, 0, 0.45, "m", .help = "The highest ledge that it steps onto"},
    {ROW(skin), 0.08, 0, 0.2, "m", .help = "Ground this near below it counts as touched"},
    {ROW(push_mass), 0.1, 0, 10, "kg",
     .help = "Times its velocity: the impulse that it gives a body each tick"},
    {ROW(friction), 8, 0, 100, "m/s²", .help = "How fast a bumper's knock fades"},
    HEIGHT_ROWS(1.8, 1.7),
    LOOK_ROWS(-90, 50),
    {ROW(fov_kick), 3, 0, 30, "°", .help = "How much wider the view is when running"},
    {ROW(fov_time), 1, 0.02, 5, "s", .help = "How long that takes to come and go"},
    VIEW_BOB_ROWS(5, 0.7, 0.1, 0.1, 0.2),
    {ROW(landing_pause), 0.5, 0, 20, "m", .help = "The pace from a landing to the next footstep"},
    {ROW(footstep_clips), 2, 0, 8, "", .help = "How many different footsteps it has"},
};

static const Parameter rigid_rows[] = {
    {ROW(forward_speed), 8, 0, 50, "m/s",
     .help = "It pushes until it is this fast, going forwards"},
    {ROW(backward_speed), 4, 0, 50, "m/s", .help = "The same, going backwards"},
    {ROW(sideways_speed), 4, 0, 50, "m/s", .help = "The same, going sideways"},
    {ROW(run_factor), 2, 1, 4, "", .help = "What running multiplies those by"},
    {ROW(jump_impulse), 50, 0, 200, "N·s", .help = "The push of a jump"},
    {ROW(mass), 10, 1, 100, "kg", .help = "What every push has to move"},
    {ROW(ground_drag), 5, 0, 50, "1/s", .help = "How fast the ground slows it"},
    {ROW(air_control), 0, 0, 1, "", "Whether it can push and turn in the air", .is_switch = true},
    {ROW(ground_check), 0.1, 0, 0.5, "m", .help = "Ground this near below it counts as underfoot"},
    {ROW(stick_distance), 0.6, 0, 2, "m",
     .help = "It turns to follow ground that drops away by less"},
    {ROW(stick_tilt), 85, 0, 90, "°", .help = "The steepest ground that it turns to follow"},
    {ROW(sleep_speed), 1, 0.1, 5, "m/s", .help = "With no input, it stops dead below this speed"},
    {ROW(level_tilt), 0, 0, 90, "°",
     .help = "Slope curve: the tilt at which its push begins to change"},
    {ROW(level_factor), 1, 0, 2, "", .help = "Slope curve: its push up to that tilt"},
    {ROW(steep_tilt), 90, 0, 90, "°",
     .help = "Slope curve: the tilt at which the change is complete"},
    {ROW(steep_factor), 0, 0, 2, "", .help = "Slope curve: its push from that tilt on"},
    HEIGHT_ROWS(1.6, 1.4),
    LOOK_ROWS(-45, 18),
    VIEW_BOB_ROWS(4, 0.722, 0.05, 0.2, 0.15),
};

static bool validate_eye_height(const void *given, Error *err) {
    const MoverParams *params = given;
    return params->eye_height <= params->height ||
           error_set(err, REASON_BAD_COMMAND,
                     "The eye_height (%g) cannot be more than the height (%g).", params->eye_height,
                     params->height);
}

static bool validate_rigid_walker(const void *given, Error *err) {
    const MoverParams *params = given;
    if (params->level_tilt >= params->steep_tilt)
        return error_set(err, REASON_BAD_COMMAND,
                         "The level_tilt (%g) must be less than the steep_tilt (%g).",
                         params->level_tilt, params->steep_tilt);
    return validate_eye_height(given, err);
}

const ParameterTable controller_parameters[CONTROLLER_COUNT] = {
    [CONTROLLER_SPHERE] = {"sphere", sphere_rows, COUNT_OF(sphere_rows), NULL},
    [CONTROLLER_MOMENTUM] = {"momentum", momentum_rows, COUNT_OF(momentum_rows), validate_momentum},
    [CONTROLLER_INSTANT] = {"instant", instant_rows, COUNT_OF(instant_rows), NULL},
    [CONTROLLER_WALKER] = {"walker", walker_rows, COUNT_OF(walker_rows), validate_eye_height},
    [CONTROLLER_RIGID_WALKER] = {"rigid-walker", rigid_rows, COUNT_OF(rigid_rows),
                                 validate_rigid_walker},
};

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
