/* What a crate looks like: the heavier, the more it is braced, and the heaviest with iron. */
#pragma once

#include "client/window/views/arena/draw_context.h"

/* In metres, standing on the origin. The caller owns it. */
Mesh crate_build(const Piece *crate);
