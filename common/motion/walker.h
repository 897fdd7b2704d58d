/* The kinematic walker: a character controller with no inertia, which only a bumper can push. It
 * climbs steps and slopes. Its state is the caller's Mover. */
#pragma once

#include "common/motion/mover.h"
#include "common/motion/slide.h"

enum { TOUCH_SIDES = 1, TOUCH_ABOVE = 2, TOUCH_BELOW = 4 };

typedef struct {
    unsigned flags; /* the TOUCH_ flags of all its contacts */
    Vec3 push;      /* the impulse for the caller to give each body that was touched */
    size_t contact_count;
    Contact contacts[MAX_CONTACTS]; /* one for each collider beside or above the walker */
} WalkerStep;

/* Returns the distance within which `nearby` must hold every collider for the next step. */
double walker_query_radius(const Mover *mover, const MoverParams *params);

/* Lowers the speeds, which shrinks the query radius. */
void walker_limit_speeds(MoverParams *params);

WalkerStep walker_step(Mover *mover, const MoverParams *params, const ColliderSet *nearby);

/* Finds out whether a walker that has just been placed stands on anything. */
void walker_find_ground(Mover *mover, const MoverParams *params, const ColliderSet *nearby);
