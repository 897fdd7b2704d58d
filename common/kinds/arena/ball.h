/* Loose balls, which fall, bounce and roll. */
#pragma once

#include "common/kinds/arena/arena.h"

void ball_step(const ArenaSpec *spec, ArenaState *arena, uint32_t index);
