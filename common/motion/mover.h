/* A player's body, and the controllers that turn steering into its velocity. Moving it by that
 * velocity is the caller's job. A Mover is a plain value. */
#pragma once

#include "common/motion/input.h"
#include "common/motion/parameters.h"
#include "common/motion/slide.h"

#define MOVER_RADIUS 0.5

typedef struct {
    Vec3 position; /* its lowest point */
    Vec3 velocity;
    Vec3 queued_push; /* knock-back, queued for the next tick */
    Vec3 knockback;   /* what an instant mover or a kinematic walker keeps of past knocks */
    PlayerInput input;

    /* For walkers. */
    double height; /* 0 for any other mover, which is a sphere */
    bool is_airborne, is_jumping;
    Vec3 ground_normal;    /* the normal of what it stands on; zero in the air */
    double ground_height;  /* of the point that it stands on */
    double vertical_speed; /* a kinematic walker's upward speed, which walls do not change */
    double yaw;            /* a rigid walker's, at the last tick */
} Mover;

/* Each controller uses some of these. */
typedef struct {
    double max_speed, max_acceleration, acceleration, speed, friction;
    double bounciness, mass;

    double height, eye_height;
    double walk_speed, run_speed, jump_speed, gravity_scale, stick_speed;
    double slope_limit, step_height, skin, push_mass;
    double forward_speed, backward_speed, sideways_speed, run_factor, jump_impulse, ground_drag;
    double air_control, ground_check, stick_distance, stick_tilt, sleep_speed;
    double level_tilt, level_factor, steep_tilt, steep_factor;

    /* For the view, which is the client's business. */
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

/* Each table's name is its controller's. */
extern const ParameterTable controller_parameters[CONTROLLER_COUNT];

static inline bool controller_walks(Controller controller) {
    return controller == CONTROLLER_WALKER || controller == CONTROLLER_RIGID_WALKER;
}

Capsule mover_capsule(const Mover *mover);

/* Where a walker's input points along the ground, with the input's length. */
Vec3 mover_wish_direction(PlayerInput input, Vec3 ground);

/* Brings a walker to the height that it is tuned to, as far as there is room over its head. */
void mover_fit_height(Mover *mover, const MoverParams *params, const ColliderSet *nearby);

/* Sets the velocity for one tick. Walkers need to see their surroundings, and have files of their
 * own. */
void mover_apply_input(Mover *mover, Controller controller, const MoverParams *params);

/* A sphere and a rigid walker take a change of velocity at once. The others queue it as knock-back.
 */
void mover_knock_back(Mover *mover, Controller controller, Vec3 change);

/* A sphere bounces off fixed surfaces. The others stop against them. */
void mover_hit_walls(Mover *mover, Controller controller, const MoverParams *params,
                     const Contact *walls, size_t count);

/* Whatever is held: one that pushes against a wall is still. */
bool mover_is_still(const Mover *mover);

/* Writes or reads it exactly, without what is held. */
void mover_stream(Stream *stream, Mover *mover);

/* The rest of a walker. */
void mover_stream_walker(Stream *stream, Mover *mover);
