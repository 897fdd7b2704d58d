/* The rules of an arena: who is in it, and what each tick's motion means for gems, hazards, plates,
 * doors and pads. Clients never predict these. The caller owns the state. */
#pragma once

#include "common/kinds/arena/arena.h"

void arena_start(const ArenaSpec *spec, ArenaState *arena);

/* Applies a `sit`, `stand` or `input` action. */
void arena_apply(const ArenaSpec *spec, ArenaState *arena, uint32_t seat, const Message *action);

/* Returns true if the progress changed, or a door opened or closed. */
bool arena_step(const ArenaSpec *spec, ArenaState *arena);

bool arena_is_busy(const ArenaState *arena);
