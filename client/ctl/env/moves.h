/* Lists the loads that a crossing's boat would take, as JSON. Only the boat's own limits count, so
 * a load is listed even if it would break a rule. The time that a list takes depends on its length,
 * and not on the number of groups that the cast could form. The caller owns the objects. */
#pragma once

#include "common/kinds/crossing/model/state.h"

/* A longer list is written as null. */
enum { MAX_LISTED_MOVES = 10000 };

/* Adds "moves": each `to` and `load` that `cross` would accept now. The game must not be busy. */
void add_json_moves(const CrossingSpec *puzzle, const CrossingState *crossing, cJSON *object);

/* Adds "loads": each load that the boat would take if the whole cast stood beside it. */
void add_json_loads(const CrossingSpec *puzzle, cJSON *object);
