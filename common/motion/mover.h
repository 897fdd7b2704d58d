/* A player's body, and the controllers that turn steering into its velocity. Moving it by that
 * velocity is the caller's job. A Mover is a plain value. */
#pragma once

#include "common/motion/parameters.h"
#include "common/motion/slide.h"
#include "common/motion/steering.h"

#define MOVER_RADIUS 0.5

typedef struct {
    Vec3 position; /* its lowest point */
    Vec3 velocity;
    Vec3 knock; /* knock-back, queued for the next tick */
    Vec3 glide; /* what an instant mover keeps of past knocks */
    Steering held;
} Mover;

/* Each controller uses some of these. */
typedef struct {
    double max_speed, max_acceleration, acceleration, speed, friction;
    double bounciness, mass;
} MoverValues;

typedef enum {
    CONTROLLER_SPHERE,
    CONTROLLER_MOMENTUM,
    CONTROLLER_INSTANT,
    CONTROLLER_COUNT,
} Controller;

/* Each table's name is its controller's. */
extern const ParameterTable controller_parameters[CONTROLLER_COUNT];

/* Sets the velocity for one tick. */
void mover_steer(Mover *mover, Controller controller, const MoverValues *values);

/* A sphere takes a change of velocity at once. The others queue it as knock-back. */
void mover_knock(Mover *mover, Controller controller, Vec3 change);

/* A sphere bounces off fixed surfaces. The others stop against them. */
void mover_meet_walls(Mover *mover, Controller controller, const MoverValues *values,
                      const Contact *walls, size_t count);

bool mover_is_still(const Mover *mover);

/* Writes or reads it exactly, without what is held. */
void mover_stream(Stream *stream, Mover *mover);
