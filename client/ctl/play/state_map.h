/* The map of a small crossing's states, with the path that the last `map` brought. It is all that
 * the console knows of crossings. A Chart borrows the room's scene, and owns the rest. */
#pragma once

#include "client/core/state/room.h"
#include "common/kinds/crossing/solver/graph.h"

typedef struct {
    StateGraph graph;
    LIST_OF(uint32_t) path; /* a node for the start and each crossing; GRAPH_NONE for a loss */
} StateMap;

/* If it refuses, there is nothing to free. */
bool state_map_init(const ClientRoom *room, StateMap *map, Error *err);
void state_map_free(StateMap *map);

void state_map_to_json(const StateMap *map, cJSON *object);
/* Appends the map's size, where each crossing led, and the best few ways on. */
void state_map_describe(const StateMap *map, Buffer *out);
