/* What a puzzle allows, judged on head counts alone. Nothing here owns memory. */
#pragma once

#include "common/base/error.h"
#include "common/kinds/crossing/model/spec.h"

/* How many of each role are in one place. */
typedef struct {
    uint32_t of[MAX_ROLES];
} Group;

uint32_t group_size(const CrossingSpec *puzzle, const Group *group);
uint32_t group_count(const CrossingSpec *puzzle, const Group *group, RoleSet roles);

/* The first rule that the group breaks, or NULL. */
const Rule *rules_broken_by(const CrossingSpec *puzzle, const Group *group, bool mid_river);

/* Seats and weight. */
bool boat_holds(const CrossingSpec *puzzle, const Group *load, Error *err);
/* Crew and a rower. */
bool boat_is_crewed(const CrossingSpec *puzzle, const Group *load, Error *err);
uint32_t trip_cost(const CrossingSpec *puzzle, const Group *load);
bool trip_exists(const CrossingSpec *puzzle, Landing from, Landing to);
