/* The rigid-body walker: a mass that the input pushes and the ground's drag slows. It has no
 * contact friction or bounce, and never tips over. Its state is the caller's Mover. */
#pragma once

#include "common/motion/mover.h"
#include "common/motion/slide.h"

/* Returns the distance within which `nearby` must hold every collider. */
double rigid_walker_query_radius(const Mover *mover, const MoverParams *params);

/* Sets the velocity for one tick. The caller then moves the walker like any other body.
 * Without `has_steep_faces`, any surface beneath it is ground, however steep. */
void rigid_walker_apply_input(Mover *mover, const MoverParams *params, const ColliderSet *nearby,
                              bool has_steep_faces);

/* Returns the fraction of the push that remains on ground of this tilt, in degrees. */
double rigid_walker_slope_factor(const MoverParams *params, double tilt);

/* Call after the move's collisions. If the round foot clips an edge in the air, a run would become
 * a leap of several metres. This limits the rise to what it takes to clear the edge. */
void rigid_walker_limit_rise(Mover *mover, double rise_before);
