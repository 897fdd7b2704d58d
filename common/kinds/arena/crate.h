/* Crates: upright boxes that slide, turn about the vertical, fall and stack. They never tip. */
#pragma once

#include "common/kinds/arena/broadphase.h"

void crate_step(const ArenaSpec *spec, ArenaState *arena, uint32_t index);
