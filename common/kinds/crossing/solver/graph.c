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
        Position position = table_position(&builder->table, node);
        graph->nodes[graph->node_count] = (GraphNode){
            .position = position,
            .cost_to_goal = GRAPH_NONE,
            .crossings = crossings,
            .next = GRAPH_NONE,
            .is_goal = position_is_goal(graph->puzzle, &position),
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
        bool can_return = graph_trip_is_safe(builder->graph, to, from);
        /* An earlier node has already listed this edge, unless it is a goal, which lists none. */
        if (to < from && can_return && !builder->graph->nodes[to].is_goal) continue;
        GraphEdge edge = to < from ? (GraphEdge){to, from, trips->costs[i], can_return, true}
                                   : (GraphEdge){from, to, trips->costs[i], true, can_return};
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
    Position start = position_at_start(graph->puzzle);
    number_of(builder, table_find_position(table, &start), 0);
    MoveGen gen;
    movegen_init(&gen, table, FORWARD, builder->tracker);
    for (; builder->current < graph->node_count; builder->current++) {
        const GraphNode *node = &graph->nodes[builder->current];
        if (node->is_goal) continue;
        movegen_read_node(&gen, table_find_position(table, &node->position));
        if (!movegen_visit(&gen, add_edges, builder)) return false;
    }
    return true;
}

static void add_path_to_goal(const GraphBuilder *builder, const StateTable *back, GraphNode *node) {
    uint32_t found = table_find_position(back, &node->position);
    if (found == NO_NODE) return;
    node->cost_to_goal = distance_cost(back->distances[found]);
    if (node->is_goal) return;
    Position next = table_position(back, back->previous[found]);
    node->next = builder->numbers[table_find_position(&builder->table, &next)] - 1;
}

static bool add_paths_to_goal(GraphBuilder *builder) {
    StateGraph *graph = builder->graph;
    if (search_best_goal(&builder->table) == NO_NODE) return true;
    StateTable back;
    bool finished = table_init(&back, graph->puzzle, SYMMETRY_NEVER, builder->tracker) &&
                    search_from_goals(&back, &builder->table, builder->tracker);
    for (uint32_t i = 0; finished && i < graph->node_count; i++)
        add_path_to_goal(builder, &back, &graph->nodes[i]);
    graph_find_best_goal(graph);
    table_free(&back);
    return finished;
}

bool graph_build(const CrossingSpec *puzzle, const SearchBudget *budget, StateGraph *graph,
                 Error *err) {
    *graph = (StateGraph){.puzzle = puzzle, .goal = GRAPH_NONE};
    BudgetTracker tracker = budget_start(budget, err);
    GraphBuilder builder = {.graph = graph, .tracker = &tracker};
    bool made = table_init(&builder.table, puzzle, SYMMETRY_NEVER, &tracker) &&
                search_from_start(&builder.table, STOP_AT_GOALS, &tracker) && walk(&builder) &&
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

void graph_find_best_goal(StateGraph *graph) {
    /* The count of steps ends a cycle, which a debrief from a faulty server could have. */
    for (uint32_t at = 0, steps = 0; at < graph->node_count && steps < graph->node_count; steps++) {
        if (graph->nodes[at].is_goal) graph->goal = at;
        at = graph->nodes[at].next;
    }
}

Group graph_edge_load(const StateGraph *graph, const GraphEdge *edge) {
    const GraphNode *from = &graph->nodes[edge->from], *to = &graph->nodes[edge->to];
    return move_between(graph->puzzle, &from->position, &to->position).load;
}

bool graph_trip_is_safe(const StateGraph *graph, uint32_t from, uint32_t to) {
    if (graph->puzzle->judge == JUDGE_BOTH) return true;
    const Position *before = &graph->nodes[from].position;
    Move move = move_between(graph->puzzle, before, &graph->nodes[to].position);
    return !move_breach(graph->puzzle, before, &move).rule;
}

uint32_t graph_find(const StateGraph *graph, const CrossingState *crossing) {
    if (graph->node_count == 0 || crossing_is_lost(graph->puzzle, crossing)) return GRAPH_NONE;
    Position position = position_of(graph->puzzle, crossing);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        const Position *other = &graph->nodes[i].position;
        if (other->boat == position.boat && memcmp(other->at, position.at, sizeof other->at) == 0)
            return i;
    }
    return GRAPH_NONE;
}
