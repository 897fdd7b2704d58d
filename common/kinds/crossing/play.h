/* Applies actions and ticks to a game of a crossing. The caller owns the state. */
#pragma once

#include "common/kinds/crossing/model/state.h"
#include "common/scene/kind.h"

void crossing_start(const CrossingSpec *puzzle, CrossingState *crossing);
bool crossing_check_action(const void *spec, const Message *action, Error *err);
ActionResult crossing_apply(const CrossingSpec *puzzle, CrossingState *crossing, Message *action,
                            Error *err);
bool crossing_step(const CrossingSpec *puzzle, CrossingState *crossing);
