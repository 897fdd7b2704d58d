#include "common/kinds/crossing/solver/graph.h"

#include "common/kinds/crossing/solver/movegen.h"
#include "common/kinds/crossing/solver/search.h"

#include <stdlib.h>
#include <string.h>

/* A breadth-first walk over a finished search, which numbers the nodes as it reaches them. */
typedef struct {
    StateGraph *graph;
    BudgetTracker *tracker;
    StateTable table;
    uint32_t *numbers; /* for each of the table's nodes, the graph's node plus 1, or 0 */
    LIST_OF(GraphEdge) edges;
    uint32_t current;
} GraphBuilder;

static uint32_t number_of(GraphBuilder *builder, uint32_t node, uint32_t crossings) {
    StateGraph *graph = builder->graph;
    if (builder->numbers[node] == 0) {
        graph->nodes[graph->node_count] = (GraphNode){
            .position = table_position(&builder->table, node),
            .cost_to_goal = GRAPH_NONE,
            .crossings = crossings,
            .next = GRAPH_NONE,
        };
        builder->numbers[node] = ++graph->node_count;
    }
    return builder->numbers[node] - 1;
}

static bool add_edges(void *context, const TripBatch *trips) {
    GraphBuilder *builder = context;
    uint32_t nodes[MAX_TRIPS], from = builder->current;
    table_find(&builder->table, trips->keys, trips->count, nodes);
    for (uint32_t i = 0; i < trips->count; i++) {
        uint32_t to = number_of(builder, nodes[i], builder->graph->nodes[from].crossings + 1);
        /* An earlier node has already listed this edge, unless it is the goal, which lists none. */
        if (to < from && to != builder->graph->goal) continue;
        GraphEdge edge = {to < from ? to : from, to < from ? from : to, trips->costs[i], true,
                          true};
        if (!BUDGET_PUSH(builder->tracker, builder->edges, edge)) return false;
    }
    return true;
}

static bool walk(GraphBuilder *builder) {
    StateGraph *graph = builder->graph;
    const StateTable *table = &builder->table;
    if (builder->tracker->done.states == 0) return true;
    graph->nodes =
        budget_alloc(builder->tracker, builder->tracker->done.states, sizeof *graph->nodes);
    builder->numbers = budget_alloc(builder->tracker, table->node_count, sizeof *builder->numbers);
    if (!graph->nodes || !builder->numbers) return false;
    Position start = position_all_at(graph->puzzle, LANDING_NEAR);
    Position goal_position = position_all_at(graph->puzzle, LANDING_FAR);
    uint32_t goal = table_find_position(table, &goal_position);
    number_of(builder, table_find_position(table, &start), 0);
    MoveGen gen;
    movegen_init(&gen, table, builder->tracker, add_edges, builder);
    for (; builder->current < graph->node_count; builder->current++) {
        uint32_t node = table_find_position(table, &graph->nodes[builder->current].position);
        if (node == goal)
            graph->goal = builder->current;
        else if (!movegen_visit(&gen, node))
            return false;
    }
    return true;
}

static bool add_paths_to_goal(GraphBuilder *builder) {
    StateGraph *graph = builder->graph;
    if (graph->goal == GRAPH_NONE) return true;
    /* This search also reaches states beyond the goal. Each mirrors a state in the graph. */
    builder->tracker->budget.limit.states = 2 * (uint64_t)graph->node_count;
    StateTable back;
    bool finished = search_from(LANDING_FAR, &back, graph->puzzle, builder->tracker);
    for (uint32_t i = 0; finished && i < graph->node_count; i++) {
        uint32_t node = table_find_position(&back, &graph->nodes[i].position);
        graph->nodes[i].cost_to_goal = distance_cost(back.distances[node]);
        if (i == graph->goal) continue;
        Position next = table_position(&back, back.previous[node]);
        graph->nodes[i].next = builder->numbers[table_find_position(&builder->table, &next)] - 1;
    }
    table_free(&back);
    return finished;
}

bool graph_build(const CrossingSpec *puzzle, const SearchBudget *budget, StateGraph *graph,
                 Error *err) {
    *graph = (StateGraph){.puzzle = puzzle, .goal = GRAPH_NONE};
    BudgetTracker tracker = budget_start(budget, err);
    GraphBuilder builder = {.graph = graph, .tracker = &tracker};
    bool made = search_from(LANDING_NEAR, &builder.table, puzzle, &tracker) && walk(&builder) &&
                add_paths_to_goal(&builder);
    graph->edges = builder.edges.items;
    graph->edge_count = (uint32_t)builder.edges.count;
    table_free(&builder.table);
    free(builder.numbers);
    if (!made) graph_free(graph);
    return made;
}

void graph_free(StateGraph *graph) {
    free(graph->nodes);
    free(graph->edges);
    *graph = (StateGraph){0};
}

Group graph_edge_load(const StateGraph *graph, const GraphEdge *edge) {
    const GraphNode *from = &graph->nodes[edge->from], *to = &graph->nodes[edge->to];
    return move_between(graph->puzzle, &from->position, &to->position).load;
}

uint32_t graph_find(const StateGraph *graph, const CrossingState *crossing) {
    if (graph->node_count == 0 || crossing->broken_rule) return GRAPH_NONE;
    Position position = position_of(graph->puzzle, crossing);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        const Position *other = &graph->nodes[i].position;
        if (other->boat == position.boat && memcmp(other->at, position.at, sizeof other->at) == 0)
            return i;
    }
    return GRAPH_NONE;
}
