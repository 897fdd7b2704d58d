#include "common/kinds/crossing/solver/graph.h"

#include "common/kinds/crossing/solver/movegen.h"
#include "common/kinds/crossing/solver/search.h"

#include <stdlib.h>
#include <string.h>

/* A walk over a finished search, breadth first, that numbers the nodes as it meets them. */
typedef struct {
    StateGraph *graph;
    Meter *meter;
    Table table;
    uint32_t *numbers; /* for each of the table's nodes, the graph's node plus 1, or 0 */
    LIST_OF(GraphEdge) edges;
    uint32_t current;
} Survey;

static uint32_t number_of(Survey *survey, uint32_t node, uint32_t crossings) {
    StateGraph *graph = survey->graph;
    if (survey->numbers[node] == 0) {
        graph->nodes[graph->node_count] = (GraphNode){
            .position = table_position(&survey->table, node),
            .cost_to_goal = GRAPH_NONE,
            .crossings = crossings,
            .next = GRAPH_NONE,
        };
        survey->numbers[node] = ++graph->node_count;
    }
    return survey->numbers[node] - 1;
}

static bool add_edges(void *context, const Trips *trips) {
    Survey *survey = context;
    uint32_t nodes[MOST_TRIPS], from = survey->current;
    table_find(&survey->table, trips->keys, trips->count, nodes);
    for (uint32_t i = 0; i < trips->count; i++) {
        uint32_t to = number_of(survey, nodes[i], survey->graph->nodes[from].crossings + 1);
        /* An earlier node has listed this trip, unless it is the goal, which lists none. */
        if (to < from && to != survey->graph->goal) continue;
        GraphEdge edge = {to < from ? to : from, to < from ? from : to, trips->costs[i]};
        if (!METER_PUSH(survey->meter, survey->edges, edge)) return false;
    }
    return true;
}

static bool walk(Survey *survey) {
    StateGraph *graph = survey->graph;
    const Table *table = &survey->table;
    if (survey->meter->done.states == 0) return true;
    graph->nodes = meter_take(survey->meter, survey->meter->done.states, sizeof *graph->nodes);
    survey->numbers = meter_take(survey->meter, table->node_count, sizeof *survey->numbers);
    if (!graph->nodes || !survey->numbers) return false;
    Position start = position_all_at(graph->puzzle, LANDING_NEAR);
    Position all_over = position_all_at(graph->puzzle, LANDING_FAR);
    uint32_t goal = table_find_position(table, &all_over);
    number_of(survey, table_find_position(table, &start), 0);
    TripFinder finder;
    trip_finder_make(&finder, table, survey->meter, add_edges, survey);
    for (; survey->current < graph->node_count; survey->current++) {
        uint32_t node = table_find_position(table, &graph->nodes[survey->current].position);
        if (node == goal)
            graph->goal = survey->current;
        else if (!trips_visit(&finder, node))
            return false;
    }
    return true;
}

static bool add_ways_to_goal(Survey *survey) {
    StateGraph *graph = survey->graph;
    if (graph->goal == GRAPH_NONE) return true;
    /* This search also meets the states beyond the goal. They mirror some that are in the graph. */
    survey->meter->effort.budget.states = 2 * (uint64_t)graph->node_count;
    Table back;
    bool finished = search_from_goal(&back, graph->puzzle, survey->meter);
    for (uint32_t i = 0; finished && i < graph->node_count; i++) {
        uint32_t node = table_find_position(&back, &graph->nodes[i].position);
        graph->nodes[i].cost_to_goal = distance_cost(back.distances[node]);
        if (i == graph->goal) continue;
        Position next = table_position(&back, back.previous[node]);
        graph->nodes[i].next = survey->numbers[table_find_position(&survey->table, &next)] - 1;
    }
    table_free(&back);
    return finished;
}

bool graph_make(const Puzzle *puzzle, const Effort *effort, StateGraph *graph, Refusal *why) {
    *graph = (StateGraph){.puzzle = puzzle, .goal = GRAPH_NONE};
    Meter meter = meter_start(effort, why);
    Survey survey = {.graph = graph, .meter = &meter};
    bool made = search_from_start(&survey.table, puzzle, &meter) && walk(&survey) &&
                add_ways_to_goal(&survey);
    graph->edges = survey.edges.items;
    graph->edge_count = (uint32_t)survey.edges.count;
    table_free(&survey.table);
    free(survey.numbers);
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

uint32_t graph_find(const StateGraph *graph, const Crossing *crossing) {
    if (graph->node_count == 0 || crossing->broken_rule) return GRAPH_NONE;
    Position position = position_of(graph->puzzle, crossing);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        const Position *other = &graph->nodes[i].position;
        if (other->boat == position.boat && memcmp(other->at, position.at, sizeof other->at) == 0)
            return i;
    }
    return GRAPH_NONE;
}
