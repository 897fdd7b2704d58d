/* Makes a StateGraph from a Debrief, for a puzzle whose whole graph is too large. */
#include "common/kinds/crossing/debrief.h"

#include <stdlib.h>

typedef struct {
    const Debrief *debrief;
    StateGraph *graph;
    uint32_t *numbers; /* for each state, its node plus 1, or 0 */
    uint32_t *states;  /* for each node, its state */
} GraphBuilder;

static void add_node(GraphBuilder *builder, uint32_t index, uint32_t crossings) {
    StateGraph *graph = builder->graph;
    const DebriefState *state = &builder->debrief->states.items[index];
    if (builder->numbers[index] || crossing_is_lost(graph->puzzle, &state->crossing)) return;
    builder->states[graph->node_count] = index;
    graph->nodes[graph->node_count++] =
        (GraphNode){position_of(graph->puzzle, &state->crossing),
                    state->can_win ? state->cost_left : GRAPH_NONE, crossings, GRAPH_NONE,
                    crossing_all_have_arrived(graph->puzzle, &state->crossing)};
    builder->numbers[index] = graph->node_count;
}

/* `first_edge` is the first of the node's own edges. */
static void add_edge(StateGraph *graph, uint32_t first_edge, uint32_t from, uint32_t to) {
    for (uint32_t i = first_edge; i < graph->edge_count; i++)
        if (graph->edges[i].to == to) return;
    GraphEdge *edge = &graph->edges[graph->edge_count++];
    *edge = (GraphEdge){from, to, .forward = graph_trip_is_safe(graph, from, to),
                        .backward = graph_trip_is_safe(graph, to, from)};
    Group load = graph_edge_load(graph, edge);
    edge->cost = trip_cost(graph->puzzle, &load);
}

/* Most trips can be reversed, so the layout follows moves in both directions. */
static void expand(GraphBuilder *builder, uint32_t node) {
    StateGraph *graph = builder->graph;
    uint32_t state = builder->states[node], first_edge = graph->edge_count;
    for (size_t i = 0; i < builder->debrief->moves.count; i++) {
        const DebriefMove *move = &builder->debrief->moves.items[i];
        if (move->from != state && move->to != state) continue;
        uint32_t other = move->from == state ? move->to : move->from;
        add_node(builder, other, graph->nodes[node].crossings + 1);
        if (!builder->numbers[other]) continue;
        uint32_t neighbour = builder->numbers[other] - 1;
        if (move->is_best && move->from == state) graph->nodes[node].next = neighbour;
        if (neighbour > node) add_edge(graph, first_edge, node, neighbour);
    }
}

bool debrief_graph(const Debrief *debrief, const Scene *scene, StateGraph *graph) {
    size_t count = debrief->states.count;
    *graph = (StateGraph){scene->spec, calloc(count, sizeof(GraphNode)),
                          calloc(debrief->moves.count + 1, sizeof(GraphEdge)), .goal = GRAPH_NONE};
    GraphBuilder builder = {debrief, graph, calloc(count, sizeof(uint32_t)),
                            calloc(count, sizeof(uint32_t))};
    bool has_memory = graph->nodes && graph->edges && builder.numbers && builder.states;
    if (has_memory) {
        add_node(&builder, 0, 0);
        for (uint32_t node = 0; node < graph->node_count; node++) expand(&builder, node);
        graph_find_best_goal(graph);
    } else {
        graph_free(graph);
    }
    free(builder.numbers);
    free(builder.states);
    return has_memory;
}
