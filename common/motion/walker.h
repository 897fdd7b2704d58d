/* The kinematic walker: it goes where it is told at once, and nothing moves it but a bumper. */
#pragma once

#include "common/motion/mover.h"
#include "common/motion/slide.h"

enum { TOUCH_SIDES = 1, TOUCH_ABOVE = 2, TOUCH_BELOW = 4 };

typedef struct {
    unsigned flags; /* the union of its contacts' */
    Vec3 push;      /* the impulse that each body which it touched is owed */
    size_t contact_count;
    Contact contacts[MAX_CONTACTS]; /* those that are not below it, one for each obstacle */
} WalkerStep;

/* How far from where it stands the next step may look. */
double walker_query_radius(const Mover *mover, const MoverParams *params);

/* Lowers the values that make it look far. */
void walker_limit_speeds(MoverParams *params);

WalkerStep walker_step(Mover *mover, const MoverParams *params, const ColliderSet *nearby);

/* For one that has just been placed: finds out whether it stands on anything. */
void walker_find_ground(Mover *mover, const MoverParams *params, const ColliderSet *nearby);
