#include "client/ctl/play/state_map.h"

#include "common/json/writer.h"
#include "common/kinds/crossing/commands.h"
#include "common/kinds/crossing/statement.h"
#include "common/kinds/crossing/text.h"

#include <stdlib.h>

enum { MAX_STATES = 1000, MAX_STEPS_LISTED = 20, MAX_MOVES_LISTED = 8 };

bool state_map_for_room(const ClientRoom *room, StateMap *map, Error *err) {
    /* The search blocks the connection, so the limits keep it short. */
    const SearchWork limit = {MAX_STATES, .loads = 2000000, .bytes = 16 << 20};
    if (!state_map_build(map, room->scene, limit, err)) {
        if (!error_is(err, REASON_TOO_HARD)) return false;
        return error_set(err, REASON_TOO_HARD,
                         "This puzzle is too large for a map, which has at most %d states.",
                         MAX_STATES);
    }
    if (state_map_set_path(map, buffer_bytes(&room->hints.path), true)) return true;
    state_map_free(map);
    return error_out_of_memory(err);
}

static cJSON *number_or_null(uint32_t number) {
    return number == GRAPH_NONE ? cJSON_CreateNull() : cJSON_CreateNumber(number);
}

static void add_node(const CrossingSpec *puzzle, const GraphNode *node, cJSON *object) {
    cJSON_AddStringToObject(object, "boat", landing_names[node->position.boat]);
    for (Landing landing = 0; landing < LANDING_COUNT; landing++)
        if (landing != LANDING_ISLAND || puzzle->island)
            group_to_json(puzzle, landing_names[landing], &node->position.at[landing], object);
    cJSON_AddItemToObject(object, "cost_left", number_or_null(node->cost_to_goal));
}

void state_map_to_json(const StateMap *map, cJSON *object) {
    const StateGraph *graph = &map->graph;
    cJSON *nodes = cJSON_AddArrayToObject(object, "nodes");
    for (uint32_t i = 0; i < graph->node_count; i++)
        add_node(graph->puzzle, &graph->nodes[i], json_add_object(nodes));
    cJSON *edges = cJSON_AddArrayToObject(object, "edges");
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        const GraphEdge *edge = &graph->edges[i];
        cJSON *entry = json_add_object(edges);
        Group load = graph_edge_load(graph, edge);
        cJSON_AddNumberToObject(entry, "from", edge->forward ? edge->from : edge->to);
        cJSON_AddNumberToObject(entry, "to", edge->forward ? edge->to : edge->from);
        if (edge->forward != edge->backward) cJSON_AddTrueToObject(entry, "one_way");
        group_to_json(graph->puzzle, "load", &load, entry);
        cJSON_AddNumberToObject(entry, "cost", edge->cost);
    }
    cJSON_AddItemToObject(object, "goal", number_or_null(graph->goal));
    cJSON *path = cJSON_AddArrayToObject(object, "path");
    for (size_t i = 0; path && i < map->path.count; i++)
        cJSON_AddItemToArray(path, number_or_null(map->path.items[i]));
}

static void describe_path(const StateMap *map, Buffer *out) {
    size_t count = map->path.count;
    size_t first = count > MAX_STEPS_LISTED ? count - MAX_STEPS_LISTED : 0;
    buffer_printf(out, " Along %s path, the cost still to go was",
                  first ? "the end of the" : "the");
    for (size_t i = first; i < count; i++) {
        uint32_t node = map->path.items[i];
        if (node == GRAPH_NONE)
            buffer_append_text(out, ", and then the game was lost");
        else if (map->graph.nodes[node].cost_to_goal == GRAPH_NONE)
            buffer_printf(out, "%s infinite", i > first ? "," : "");
        else
            buffer_printf(out, "%s %u", i > first ? "," : "", map->graph.nodes[node].cost_to_goal);
    }
    buffer_append_text(out, ".");
}

typedef struct {
    const GraphEdge *edge;
    uint32_t to;
    uint64_t cost; /* the total cost of winning through this move */
} NextMove;

static int compare_moves(const void *left, const void *right) {
    const NextMove *a = left, *b = right;
    return a->cost != b->cost ? (a->cost < b->cost ? -1 : 1) : (int)a->to - (int)b->to;
}

static void describe_moves(const StateMap *map, uint32_t here, Buffer *out) {
    const StateGraph *graph = &map->graph;
    NextMove moves[MAX_STATES];
    size_t count = 0;
    for (uint32_t i = 0; i < graph->edge_count && count < MAX_STATES; i++) {
        const GraphEdge *edge = &graph->edges[i];
        bool leaves = edge->from == here ? edge->forward : edge->to == here && edge->backward;
        if (!leaves || cost_is_over_limit(graph->puzzle, (uint64_t)map->spent + edge->cost))
            continue;
        uint32_t to = edge->from == here ? edge->to : edge->from;
        moves[count++] = (NextMove){edge, to, (uint64_t)edge->cost + graph->nodes[to].cost_to_goal};
    }
    qsort(moves, count, sizeof *moves, compare_moves);
    buffer_printf(out, " From here, %zu crossing%s safe.", count, count == 1 ? " is" : "s are");
    for (size_t i = 0; i < count && i < MAX_MOVES_LISTED; i++) {
        Group load = graph_edge_load(graph, moves[i].edge);
        buffer_append_text(out, " Send ");
        crossing_write_load(graph->puzzle, &load, out);
        buffer_printf(out, " to %s", landing_text(graph->nodes[moves[i].to].position.boat));
        bool can_win = moves[i].cost < GRAPH_NONE &&
                       !cost_is_over_limit(graph->puzzle, map->spent + moves[i].cost);
        if (can_win)
            buffer_printf(out, ", for a win that costs %llu more",
                          (unsigned long long)moves[i].cost);
        else if (graph->goal != GRAPH_NONE)
            buffer_append_text(out, ", after which you cannot win");
        buffer_append_text(out, ".");
    }
    if (count > MAX_MOVES_LISTED) buffer_append_text(out, " The others are no better.");
}

void state_map_describe(const StateMap *map, Buffer *out) {
    const StateGraph *graph = &map->graph;
    buffer_printf(out, "The map has %u safe state%s.", graph->node_count,
                  graph->node_count == 1 ? "" : "s");
    if (graph->goal == GRAPH_NONE)
        buffer_append_text(out, graph->puzzle->max_cost > 0
                                    ? " No goal is within the limit on the cost."
                                    : " The goal is not among them.");
    else if (map->path.count > 1)
        describe_path(map, out);
    uint32_t here = state_map_last_node(map, GRAPH_NONE);
    if (here != GRAPH_NONE && !graph->nodes[here].is_goal) describe_moves(map, here, out);
}
