/* Prints a crossing's state map for the `map` command, as JSON or as sentences. This is the only
 * part of `play` that is specific to crossings. */
#pragma once

#include "client/core/state/room.h"
#include "common/kinds/crossing/state_map.h"

/* Builds the map of the room's scene, with the path from the last reply to `map`. On success, the
 * caller releases it with state_map_free. */
bool state_map_for_room(const ClientRoom *room, StateMap *map, Error *err);

void state_map_to_json(const StateMap *map, cJSON *object);
/* Appends the size of the map, the cost left after each crossing, and the best few next moves. */
void state_map_describe(const StateMap *map, Buffer *out);
