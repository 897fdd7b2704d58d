/* Each controller's table of parameters. */
#include "common/motion/mover.h"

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

/* clang-format takes the braces in these for blocks. */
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
