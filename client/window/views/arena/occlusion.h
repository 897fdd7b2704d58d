/* What gets in the way of a camera, or of a line of sight. */
#pragma once

#include "client/window/views/arena/draw_context.h"

/* How much of the way from one point to another a ball gets, from 0 to 1, before it meets the
 * floor, a solid or a shut door. */
double sweep_level_and_doors(const ArenaSpec *spec, const RenderState *render, Vec3 from, Vec3 to,
                             double radius);

/* The same, but only crates stop it. */
double sweep_crates(const ArenaSpec *spec, const RenderState *render, Vec3 from, Vec3 to,
                    double radius);
