/* An arena's game: who sits in it, and what each tick's motion means for gems, hazards, plates,
 * doors and pads. Clients never predict it. */
#pragma once

#include "common/kinds/arena/arena.h"

void arena_start(const ArenaSpec *spec, ArenaState *arena);

/* Takes `sit`, `stand` and `input`. */
void arena_apply(const ArenaSpec *spec, ArenaState *arena, uint32_t seat, const Message *action);

/* Gives true if the progress changed, or a door opened or closed. */
bool arena_step(const ArenaSpec *spec, ArenaState *arena);

bool arena_is_busy(const ArenaState *arena);
