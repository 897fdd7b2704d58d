/* Builds the graph of every safe state that a small puzzle can reach, with trips as its edges. The
 * caller owns a StateGraph and releases it with graph_free. It borrows the puzzle. */
#pragma once

#include "common/base/search_budget.h"
#include "common/kinds/crossing/solver/position.h"

/* Stands for a missing node, and for the cost to a goal that cannot be reached. */
#define GRAPH_NONE UINT32_MAX

typedef struct {
    Position position;
    uint32_t cost_to_goal; /* the minimum, whatever has been spent of `max_cost` */
    uint32_t crossings;    /* the fewest from the start, regardless of cost */
    uint32_t next;         /* the next node on an optimal path; GRAPH_NONE if there is none */
    bool is_goal;
} GraphNode;

/* The trips between two states have the same load, so they are listed once, with `from` < `to`. */
typedef struct {
    uint32_t from, to, cost;
    bool forward, backward; /* which ways it can be sailed; both, unless judged on departure */
} GraphEdge;

typedef struct {
    const CrossingSpec *puzzle;
    /* Sorted by `crossings`, so the start is first. There are none if the start breaks a rule. */
    GraphNode *nodes;
    GraphEdge *edges;
    uint32_t node_count, edge_count;
    uint32_t goal; /* where the best path from the start ends; GRAPH_NONE if it is unsolvable */
} StateGraph;

/* The budget's `states` limits the number of nodes. It fails in the same ways as crossing_solve,
 * and then leaves the graph all zeroes. */
bool graph_build(const CrossingSpec *puzzle, const SearchBudget *budget, StateGraph *graph,
                 Error *err);
void graph_free(StateGraph *graph);

/* Sets `goal` by following `next` from the start. */
void graph_find_best_goal(StateGraph *graph);

Group graph_edge_load(const StateGraph *graph, const GraphEdge *edge);

/* There must be a safe trip between the two nodes, in one direction or the other. */
bool graph_trip_is_safe(const StateGraph *graph, uint32_t from, uint32_t to);

/* Returns the node where a game is, or that its boat is heading for. Returns GRAPH_NONE if that
 * state is unsafe or the game is lost. */
uint32_t graph_find(const StateGraph *graph, const CrossingState *crossing);
