/* The state map of a small crossing: the graph of its safe states, and the path that one game has
 * taken through it. The window draws it and ferryctl prints it. A StateMap borrows its scene, and
 * owns the rest until state_map_free. */
#pragma once

#include "common/kinds/crossing/solver/graph.h"
#include "common/scene/scene.h"

typedef struct {
    const Scene *scene;
    StateGraph graph;
    LIST_OF(uint32_t) path; /* a node for the start, and one for each crossing */
    uint32_t spent;         /* the game's cost at the end of the path */
} StateMap;

/* Builds a map with an empty path. Fails with REASON_TOO_HARD if the search passes `limit`. After
 * any failure the map is all zeroes. */
bool state_map_build(StateMap *map, const Scene *scene, SearchWork limit, Error *err);
void state_map_free(StateMap *map);

/* Replaces the path with the positions in the server's reply to `map`, unless they are empty. A
 * position that lost the game has no node: it is listed as GRAPH_NONE if `with_loss` is set, and
 * left out otherwise. Returns false if memory runs out. */
bool state_map_set_path(StateMap *map, Bytes positions, bool with_loss);

/* Returns the last node of the path, or `fallback` if the path is empty. */
uint32_t state_map_last_node(const StateMap *map, uint32_t fallback);

/* These add sentences about a state: who is where, and what a win from there costs. `cost_to_goal`
 * is GRAPH_NONE if there is no way to win. */
void state_map_describe_position(const CrossingSpec *puzzle, const Position *position, Buffer *out);
void state_map_describe_cost(const CrossingSpec *puzzle, uint32_t cost_to_goal, Buffer *out);
