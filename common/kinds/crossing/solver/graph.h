/* Every state that a small puzzle can reach, and the trips between them, for drawing.
 * The caller owns a StateGraph, and releases it with graph_free. It borrows the puzzle. */
#pragma once

#include "common/base/search_budget.h"
#include "common/kinds/crossing/solver/position.h"

/* For a node that is not there, and for the cost to a goal that cannot be reached. */
#define GRAPH_NONE UINT32_MAX

typedef struct {
    Position position;
    uint32_t cost_to_goal; /* the least */
    uint32_t crossings;    /* the fewest from the start, whatever they cost */
    uint32_t next; /* on a best way to the goal; GRAPH_NONE at the goal, or with no way there */
} GraphNode;

/* A trip can be sailed either way with the same load, so it is listed once, with `from` < `to`. */
typedef struct {
    uint32_t from, to, cost;
} GraphEdge;

typedef struct {
    const CrossingSpec *puzzle;
    /* In order of `crossings`, so the start is first. There are none if the start breaks a rule. */
    GraphNode *nodes;
    GraphEdge *edges;
    uint32_t node_count, edge_count;
    uint32_t goal; /* GRAPH_NONE if the puzzle is unsolvable */
} StateGraph;

/* The budget's `states` is the most nodes that the caller wants. It refuses as crossing_solve does,
 * and leaves the graph all zeroes. */
bool graph_build(const CrossingSpec *puzzle, const SearchBudget *budget, StateGraph *graph,
                 Error *err);
void graph_free(StateGraph *graph);

Group graph_edge_load(const StateGraph *graph, const GraphEdge *edge);

/* The node where a game stands, or that its boat is making for; GRAPH_NONE if that is unsafe or
 * the game is lost. */
uint32_t graph_find(const StateGraph *graph, const CrossingState *crossing);
