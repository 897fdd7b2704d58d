/* The SceneKind table for river crossings. Its spec is a CrossingSpec and its state is a
 * CrossingState. Each trip is one turn, and hints come from a solver table that is searched from
 * the goal. */
#pragma once

#include "common/scene/kind.h"

extern const SceneKind crossing_kind;
