/* Steps an arena's motion by one tick, without applying any rules. Balls fall, bounce and roll.
 * Crates are upright boxes that slide, rotate about Y, fall and stack, but never tip over. Bodies
 * and then players move one at a time, each swept against the others, so nothing is ever pushed
 * into anything else. */
#pragma once

#include "common/kinds/arena/arena.h"

enum { EVERY_SEAT = MAX_MOVERS };

/* `input_seat` is the seat whose input applies, or EVERY_SEAT. With one seat, the other players
 * keep their velocities, which is a client's best guess at what they will do. */
void physics_step(const ArenaSpec *spec, ArenaState *arena, uint32_t input_seat);
