/* The rigid-body walker: a mass that its input pushes and the ground's drag holds back. It has no
 * contact friction or bounce, and never tips over. */
#pragma once

#include "common/motion/mover.h"
#include "common/motion/slide.h"

/* How far from where it stands its steering may look. */
double rigid_walker_query_radius(const Mover *mover, const MoverParams *params);

/* Sets the velocity for one tick. The caller then moves it by that, as it would any body. */
void rigid_walker_apply_input(Mover *mover, const MoverParams *params, const ColliderSet *nearby);

/* The share of its push that is left on ground of this tilt, in degrees. */
double rigid_walker_slope_factor(const MoverParams *params, double tilt);

/* Call once its move has met what it meets. An edge that its round foot clips in the air would turn
 * a run into a leap of several metres; it gets only the lift that carries it over. */
void rigid_walker_limit_rise(Mover *mover, double rise_before);
