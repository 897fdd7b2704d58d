#include "client/window/views/crossing/map_layout.h"

#include "common/text/i18n.h"

#include <stdlib.h>

enum {
    MAX_EDGES = 2000,
    MAX_LOADS = 400000,
    MAX_BYTES = 32 << 20,
    SWEEPS = 5,
    MIN_COLUMN_SLOTS = 4
};

/* A node, and the height that its neighbours draw it to. */
typedef struct {
    uint32_t node;
    double barycentre;
} ColumnEntry;

static int by_barycentre(const void *first, const void *second) {
    const ColumnEntry *a = first, *b = second;
    if (a->barycentre != b->barycentre) return a->barycentre < b->barycentre ? -1 : 1;
    return a->node < b->node ? -1 : 1;
}

static uint32_t column_end(const StateGraph *graph, uint32_t first) {
    uint32_t end = first;
    while (end < graph->node_count && graph->nodes[end].crossings == graph->nodes[first].crossings)
        end++;
    return end;
}

/* Each goes near the middle of its neighbours in other columns, which untangles the lines. */
static void order_column(MapLayout *chart, uint32_t first, uint32_t end, bool only_from_left) {
    const StateGraph *graph = &chart->graph;
    ColumnEntry entries[MAX_MAP_STATES];
    uint32_t count = end - first, neighbours[MAX_MAP_STATES] = {0};
    for (uint32_t i = 0; i < count; i++) entries[i] = (ColumnEntry){.node = first + i};
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        const GraphEdge *edge = &graph->edges[i];
        bool arrives = edge->from < first && edge->to >= first && edge->to < end;
        bool leaves = !only_from_left && edge->from >= first && edge->from < end && edge->to >= end;
        if (!arrives && !leaves) continue;
        uint32_t inside = (arrives ? edge->to : edge->from) - first;
        entries[inside].barycentre += chart->points[arrives ? edge->from : edge->to].y;
        neighbours[inside]++;
    }
    for (uint32_t i = 0; i < count; i++)
        entries[i].barycentre /= neighbours[i] > 0 ? neighbours[i] : 1;
    qsort(entries, count, sizeof *entries, by_barycentre);
    double x = chart->columns > 1 ? graph->nodes[first].crossings / (chart->columns - 1.0) : 0.5;
    double step = 1.0 / (count > MIN_COLUMN_SLOTS ? count : MIN_COLUMN_SLOTS);
    for (uint32_t i = 0; i < count; i++)
        chart->points[entries[i].node] = (MapPoint){x, 0.5 + step * (i - (count - 1) / 2.0)};
    if (count > chart->tallest) chart->tallest = count;
}

bool chart_make(MapLayout *chart, const CrossingSpec *puzzle, Error *err) {
    StateGraph *graph = &chart->graph;
    if (graph->node_count > 0) return true;
    SearchBudget budget = {.limit = {MAX_MAP_STATES, MAX_LOADS, MAX_BYTES}};
    bool is_made = graph_build(puzzle, &budget, graph, err);
    if (!is_made && !error_is(err, REASON_TOO_HARD)) return false;
    if (!is_made || graph->edge_count > MAX_EDGES) {
        chart_free(chart);
        return error_set(err, REASON_TOO_HARD,
                         "This puzzle is too large to draw. A map holds %d positions and %d trips.",
                         MAX_MAP_STATES, MAX_EDGES);
    }
    if (graph->node_count == 0)
        return error_set(err, REASON_UNSOLVABLE, N_("There is no map: the start breaks a rule."));
    chart->columns = graph->nodes[graph->node_count - 1].crossings + 1;
    for (uint32_t sweep = 0; sweep < SWEEPS; sweep++)
        for (uint32_t first = 0; first < graph->node_count; first = column_end(graph, first))
            order_column(chart, first, column_end(graph, first), sweep == 0);
    return true;
}

void chart_free(MapLayout *chart) {
    graph_free(&chart->graph);
    *chart = (MapLayout){0};
}
