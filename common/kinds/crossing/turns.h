/* A crossing played in turns: each trip is one. Its study is the solver's table, searched from the
 * goal. */
#pragma once

#include "common/scene/kind_turns.h"

extern const TurnBasedKind crossing_turns;
