#include "client/ctl/play/state_map.h"

#include "common/json/writer.h"
#include "common/kinds/crossing/kind.h"
#include "common/kinds/crossing/text.h"
#include "common/kinds/crossing/text_phrases.h"

#include <stdlib.h>

enum { MOST_STATES = 1000, MOST_STEPS_TOLD = 20, MOST_WAYS_TOLD = 8 };

/* Small enough that the connection is not kept waiting. */
static const Effort effort = {.budget = {MOST_STATES, .loads = 2000000, .bytes = 16 << 20}};

bool chart_make(const RoomView *room, Chart *chart, Refusal *why) {
    const Scene *scene = room->scene;
    *chart = (Chart){0};
    if (scene->kind != &crossing_kind)
        return refuse(why, REASON_BAD_COMMAND, "Only a river crossing has a map.");
    if (!graph_make(scene->spec, &effort, &chart->graph, why)) {
        if (!refusal_is(why, REASON_TOO_HARD)) return false;
        return refuse(why, REASON_TOO_HARD,
                      "This puzzle is too large for a map, which has at most %d states.",
                      MOST_STATES);
    }
    Bytes trail = buffer_bytes(&room->counsel.trail);
    for (Crossing crossing = {0}; counsel_walk_trail(scene, &trail, &crossing);) {
        uint32_t node = graph_find(&chart->graph, &crossing);
        if (LIST_PUSH(chart->path, node)) continue;
        chart_free(chart);
        return refuse_for_memory(why);
    }
    return true;
}

void chart_free(Chart *chart) {
    graph_free(&chart->graph);
    free(chart->path.items);
    *chart = (Chart){0};
}

static cJSON *number_or_null(uint32_t number) {
    return number == GRAPH_NONE ? cJSON_CreateNull() : cJSON_CreateNumber(number);
}

static void add_group(const Puzzle *puzzle, const char *key, const Group *group, cJSON *object) {
    cJSON *counts = cJSON_AddObjectToObject(object, key);
    for (uint32_t role = 0; role < puzzle->role_count; role++)
        if (group->of[role] > 0)
            cJSON_AddNumberToObject(counts, puzzle->roles[role].name, group->of[role]);
}

static void add_node(const Puzzle *puzzle, const GraphNode *node, cJSON *object) {
    cJSON_AddStringToObject(object, "boat", landing_names[node->position.boat]);
    for (Landing landing = 0; landing < LANDING_COUNT; landing++)
        if (landing != LANDING_ISLAND || puzzle->island)
            add_group(puzzle, landing_names[landing], &node->position.at[landing], object);
    cJSON_AddItemToObject(object, "cost_left", number_or_null(node->cost_to_goal));
}

void chart_to_json(const Chart *chart, cJSON *object) {
    const StateGraph *graph = &chart->graph;
    cJSON *nodes = cJSON_AddArrayToObject(object, "nodes");
    for (uint32_t i = 0; i < graph->node_count; i++)
        add_node(graph->puzzle, &graph->nodes[i], json_add_object(nodes));
    cJSON *edges = cJSON_AddArrayToObject(object, "edges");
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        const GraphEdge *edge = &graph->edges[i];
        cJSON *entry = json_add_object(edges);
        Group load = graph_edge_load(graph, edge);
        cJSON_AddNumberToObject(entry, "from", edge->from);
        cJSON_AddNumberToObject(entry, "to", edge->to);
        add_group(graph->puzzle, "load", &load, entry);
        cJSON_AddNumberToObject(entry, "cost", edge->cost);
    }
    cJSON_AddItemToObject(object, "goal", number_or_null(graph->goal));
    cJSON *path = cJSON_AddArrayToObject(object, "path");
    for (size_t i = 0; path && i < chart->path.count; i++)
        cJSON_AddItemToArray(path, number_or_null(chart->path.items[i]));
}

static void describe_path(const Chart *chart, Buffer *out) {
    size_t count = chart->path.count;
    size_t first = count > MOST_STEPS_TOLD ? count - MOST_STEPS_TOLD : 0;
    buffer_printf(out, " Along %s path, the cost still to go was",
                  first ? "the end of the" : "the");
    for (size_t i = first; i < count; i++) {
        uint32_t node = chart->path.items[i];
        if (node == GRAPH_NONE)
            buffer_append_text(out, ", and then the game was lost");
        else
            buffer_printf(out, "%s %u", i > first ? "," : "",
                          chart->graph.nodes[node].cost_to_goal);
    }
    buffer_append_text(out, ".");
}

typedef struct {
    const GraphEdge *edge;
    uint32_t to;
    uint64_t cost; /* of a win by this way */
} Way;

static int compare_ways(const void *left, const void *right) {
    const Way *a = left, *b = right;
    return a->cost != b->cost ? (a->cost < b->cost ? -1 : 1) : (int)a->to - (int)b->to;
}

static void describe_ways(const StateGraph *graph, uint32_t here, Buffer *out) {
    Way ways[MOST_STATES];
    size_t count = 0;
    for (uint32_t i = 0; i < graph->edge_count && count < MOST_STATES; i++) {
        const GraphEdge *edge = &graph->edges[i];
        if (edge->from != here && edge->to != here) continue;
        uint32_t to = edge->from == here ? edge->to : edge->from;
        ways[count++] = (Way){edge, to, (uint64_t)edge->cost + graph->nodes[to].cost_to_goal};
    }
    qsort(ways, count, sizeof *ways, compare_ways);
    buffer_printf(out, " From here, %zu crossing%s safe.", count, count == 1 ? " is" : "s are");
    for (size_t i = 0; i < count && i < MOST_WAYS_TOLD; i++) {
        Group load = graph_edge_load(graph, ways[i].edge);
        buffer_append_text(out, " Send ");
        buffer_append_text(out, phrase_group(graph->puzzle, &load, EVERY_ROLE).text);
        buffer_printf(out, " to %s", landing_words(graph->nodes[ways[i].to].position.boat));
        if (graph->goal != GRAPH_NONE)
            buffer_printf(out, ", for a win that costs %llu more",
                          (unsigned long long)ways[i].cost);
        buffer_append_text(out, ".");
    }
    if (count > MOST_WAYS_TOLD) buffer_append_text(out, " The others are no better.");
}

void chart_describe(const Chart *chart, Buffer *out) {
    const StateGraph *graph = &chart->graph;
    buffer_printf(out, "The map has %u safe state%s.", graph->node_count,
                  graph->node_count == 1 ? "" : "s");
    if (graph->goal == GRAPH_NONE)
        buffer_append_text(out, " The goal is not among them.");
    else if (chart->path.count > 1)
        describe_path(chart, out);
    uint32_t here = chart->path.count > 0 ? chart->path.items[chart->path.count - 1] : GRAPH_NONE;
    if (here != GRAPH_NONE && here != graph->goal) describe_ways(graph, here, out);
}
