/* Checks a puzzle's rules and its boat's limits, from counts of figures. Nothing here allocates. */
#pragma once

#include "common/base/error.h"
#include "common/kinds/crossing/model/spec.h"

/* The number of figures of each role in one place. */
typedef struct {
    uint32_t of[MAX_ROLES];
} Group;

uint32_t group_size(const CrossingSpec *puzzle, const Group *group);
uint32_t group_count(const CrossingSpec *puzzle, const Group *group, RoleSet roles);

/* Returns what the group's figures add up to. */
int64_t sum_total(const Sum *sum, const Group *group);
/* Returns the first bound that a total passes, or BOUND_COUNT. */
BoundKind sum_broken_bound(const Sum *sum, int64_t total);

/* Returns the first rule that the group breaks in a place, or NULL. */
const Rule *rules_broken_by(const CrossingSpec *puzzle, const Group *group, uint32_t place);

/* Checks the load against the number of seats and the weight limit. */
bool boat_holds(const CrossingSpec *puzzle, const Group *load, Error *err);
/* Checks that the load has the minimum crew and someone who can row. */
bool boat_is_crewed(const CrossingSpec *puzzle, const Group *load, Error *err);
uint32_t trip_cost(const CrossingSpec *puzzle, const Group *load);
bool trip_exists(const CrossingSpec *puzzle, Landing from, Landing to);
/* Whether the trip is judged at the island as it goes past. */
bool trip_is_judged_in_passing(const CrossingSpec *puzzle, Landing from, Landing to);
/* Whether a total cost is beyond the puzzle's `max_cost`. */
bool cost_is_over_limit(const CrossingSpec *puzzle, uint64_t cost);
