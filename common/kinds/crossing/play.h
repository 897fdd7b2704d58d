/* How actions and ticks change a crossing. The caller owns the state. */
#pragma once

#include "common/kinds/crossing/state.h"
#include "common/scene/kind.h"

void crossing_start(const Puzzle *puzzle, Crossing *crossing);
bool crossing_understands(const Puzzle *puzzle, const Message *action, Refusal *why);
Verdict crossing_apply(const Puzzle *puzzle, Crossing *crossing, Message *action, Refusal *why);
bool crossing_step(const Puzzle *puzzle, Crossing *crossing);

/* The load that a `cross` action names. */
Group crossing_load_of(const Message *cross);
