/* A player's body, and the controllers that turn the player's input into a velocity. The caller
 * moves the body by that velocity. A Mover is a plain value. */
#pragma once

#include "common/motion/input.h"
#include "common/motion/parameters.h"
#include "common/motion/slide.h"

#define MOVER_RADIUS 0.5

typedef struct {
    Vec3 position; /* its lowest point */
    Vec3 velocity;
    Vec3 queued_push; /* a change of velocity that waits for the next tick */
    Vec3 knockback;   /* what is left of past pushes, for an instant mover or a kinematic walker */
    PlayerInput input;

    /* The rest is for walkers. */
    double height; /* 0 for any other mover, which is a sphere */
    bool is_airborne, is_jumping;
    Vec3 ground_normal;    /* zero in the air */
    double ground_height;  /* of the point on which it stands */
    double vertical_speed; /* for a kinematic walker; walls do not change it */
    double yaw;            /* for a rigid walker, the yaw at the last tick */
} Mover;

/* Each controller uses only some of these. The field names are the keys in scene files. */
typedef struct {
    double max_speed, max_acceleration, acceleration, speed, friction;
    double bounciness, mass;

    double height, eye_height;
    double walk_speed, run_speed, jump_speed, gravity_scale, stick_speed;
    double slope_limit, step_height, skin, push_mass;
    double forward_speed, backward_speed, sideways_speed, run_factor, jump_impulse, ground_drag;
    double air_control, ground_check, stick_distance, stick_tilt, sleep_speed;
    double level_tilt, level_factor, steep_tilt, steep_factor;

    /* Only clients use the rest, for the view. */
    double look_speed, least_pitch, most_pitch, look_rate;
    double field_of_view, fov_kick, fov_time;
    double stride, run_stride, bob_sway, bob_rise, dip_depth, dip_time;
    double landing_pause, footstep_clips;
} MoverParams;

typedef enum {
    CONTROLLER_SPHERE,
    CONTROLLER_MOMENTUM,
    CONTROLLER_INSTANT,
    CONTROLLER_WALKER,
    CONTROLLER_RIGID_WALKER,
    CONTROLLER_COUNT,
} Controller;

/* Each table has the name of its controller. */
extern const ParameterTable controller_parameters[CONTROLLER_COUNT];

static inline bool controller_walks(Controller controller) {
    return controller == CONTROLLER_WALKER || controller == CONTROLLER_RIGID_WALKER;
}

Capsule mover_capsule(const Mover *mover);

/* Returns the direction of a walker's input along the ground, with the input's length. */
Vec3 mover_wish_direction(PlayerInput input, Vec3 ground);

/* Changes a walker's height to the tuned one, as far as there is room above its head. */
void mover_fit_height(Mover *mover, const MoverParams *params, const ColliderSet *nearby);

/* Sets the velocity for one tick. For walkers, use walker.h or rigid_walker.h instead. */
void mover_apply_input(Mover *mover, Controller controller, const MoverParams *params);

/* A sphere or a rigid walker changes velocity at once. Other movers do so at the next tick. */
void mover_knock_back(Mover *mover, Controller controller, Vec3 change);

/* A sphere bounces off fixed surfaces. The others stop against them. */
void mover_hit_walls(Mover *mover, Controller controller, const MoverParams *params,
                     const Contact *walls, size_t count);

/* Ignores the input, so a mover that pushes against a wall is still. */
bool mover_is_still(const Mover *mover);

/* Writes or reads the exact state, without the input and the fields for walkers. */
void mover_stream(Stream *stream, Mover *mover);

/* Writes or reads the fields for walkers. */
void mover_stream_walker(Stream *stream, Mover *mover);
