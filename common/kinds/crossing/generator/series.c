#include "common/kinds/crossing/generator/series.h"

#include "common/kinds/crossing/solver/graph.h"
#include "common/kinds/crossing/solver/solver.h"
#include "common/math/hash.h"

#include <stdlib.h>

/* ---- The shape of a puzzle ---- */

enum { REFINEMENTS = 3 };

/* The bytes are in a fixed order, so the hash is the same on every processor. */
static uint64_t hash_pair(uint64_t first, uint64_t second) {
    uint8_t bytes[16];
    for (size_t i = 0; i < 8; i++) {
        bytes[i] = (uint8_t)(first >> 8 * i);
        bytes[8 + i] = (uint8_t)(second >> 8 * i);
    }
    uint64_t hash = hash_bytes((Bytes){bytes, sizeof bytes});
    return hash ^ hash >> 32;
}

static uint64_t hash_node(const StateGraph *graph, const GraphNode *node) {
    uint64_t hash = hash_pair(node->crossings, node->position.boat);
    for (Landing landing = 0; landing < LANDING_COUNT; landing++)
        hash = hash_pair(hash, group_size(graph->puzzle, &node->position.at[landing]));
    return hash;
}

/* This is colour refinement: each node's hash takes in those of its neighbours, a few times over.
 * Hashes are combined by adding them, so the order of the roles and of the nodes does not matter.
 */
static bool hash_graph(const StateGraph *graph, uint64_t *shape) {
    uint32_t count = graph->node_count;
    uint64_t *hashes = calloc(2 * (size_t)count + 1, sizeof *hashes);
    if (!hashes) return false;
    uint64_t *sums = hashes + count;
    for (uint32_t i = 0; i < count; i++) hashes[i] = hash_node(graph, &graph->nodes[i]);
    for (int round = 0; round < REFINEMENTS; round++) {
        for (const GraphEdge *edge = graph->edges; edge < graph->edges + graph->edge_count;
             edge++) {
            sums[edge->from] += hash_pair(hashes[edge->to], edge->cost);
            sums[edge->to] += hash_pair(hashes[edge->from], edge->cost);
        }
        for (uint32_t i = 0; i < count; i++) hashes[i] = hash_pair(hashes[i], sums[i]);
    }
    *shape = 0;
    for (uint32_t i = 0; i < count; i++) *shape += hashes[i];
    free(hashes);
    return true;
}

static bool find_shape(const Blueprint *blueprint, uint64_t *shape, Error *err) {
    BuiltPuzzle built;
    blueprint_build(blueprint, false, &built);
    StateGraph graph;
    if (!graph_build(&built.puzzle, &(SearchBudget){.limit = solver_default_budget}, &graph, err))
        return false;
    bool is_hashed = hash_graph(&graph, shape) || error_out_of_memory(err);
    graph_free(&graph);
    return is_hashed;
}

/* ---- The series ---- */

PuzzleSeries series_start(uint64_t seed, Difficulty difficulty) {
    return (PuzzleSeries){.difficulty = difficulty, .next_seed = seed, .rng = {seed}};
}

void series_free(PuzzleSeries *series) {
    free(series->shapes.items);
}

/* Counting up would give the series of seed 2 nearly all the puzzles of seed 1. */
static uint64_t take_seed(PuzzleSeries *series) {
    uint64_t seed = series->next_seed, high = rng_below(&series->rng, UINT32_MAX);
    series->next_seed = high << 32 | rng_below(&series->rng, UINT32_MAX);
    return seed;
}

static bool has_shape(const PuzzleSeries *series, uint64_t shape) {
    for (size_t i = 0; i < series->shapes.count; i++)
        if (series->shapes.items[i] == shape) return true;
    return false;
}

bool series_next(PuzzleSeries *series, Blueprint *blueprint, Error *err) {
    for (uint32_t repeats = 0; repeats < MAX_REPEATS; repeats++) {
        uint64_t shape = 0;
        if (!generate(take_seed(series), series->difficulty, blueprint, err) ||
            !find_shape(blueprint, &shape, err))
            return false;
        if (!has_shape(series, shape))
            return LIST_PUSH(series->shapes, shape) || error_out_of_memory(err);
    }
    return error_set(err, REASON_TOO_LARGE,
                     "Only %zu different %s puzzles were found: the next %d were all repeats.",
                     series->shapes.count, difficulty_names[series->difficulty], MAX_REPEATS);
}
