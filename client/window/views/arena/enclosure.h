/* Whether an arena's floor needs to be drawn without end. */
#pragma once

#include "client/window/render/math.h"
#include "common/kinds/arena/arena.h"

/* Whether its bounds or its solids keep every player inside a region, with all doors open. In doubt
 * it gives false. */
bool players_are_enclosed(const ArenaSpec *spec, Bounds region);
