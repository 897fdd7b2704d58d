/* What a walker stands on. Its round foot meets the edge of a step at a steep angle, but can stand
 * there as on the step's top. A Footing is a plain value. */
#pragma once

#include "common/motion/slide.h"

/* The height of a touch is not exact, and a step of just the step height should be climbed. */
#define STEP_TOLERANCE 1e-4

typedef struct {
    Vec3 normal;   /* of the surface, rather than of its edge */
    double height; /* of the point that it touches */
    uint32_t tag;
} GroundContact;

typedef struct {
    double min_normal_y; /* the cosine of the steepest slope that can be stood on */
    double step_height;  /* an edge further above the foot than this gives no hold */
} GroundLimits;

/* Whether a capsule that touches something, with this contact, can stand there. */
bool ground_at_contact(const ColliderSet *nearby, Capsule walker, Contact contact,
                       GroundLimits limits, GroundContact *ground);

/* Lowers a capsule by at most `depth`, sliding off what it cannot stand on. Gives true if it found
 * a footing, which it then does not slide on. */
bool ground_find_below(const ColliderSet *nearby, Capsule walker, double depth, GroundLimits limits,
                       Slide *fall, GroundContact *ground);
