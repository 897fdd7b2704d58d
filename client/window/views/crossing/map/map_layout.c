#include "client/window/views/crossing/map/map_layout.h"

#include <stdlib.h>
#include <string.h>

enum { SWEEPS = 5, MIN_COLUMN_SLOTS = 4 };

/* A node, and the mean y of its neighbours. */
typedef struct {
    uint32_t node, neighbours;
    double barycentre;
} ColumnEntry;

/* The nodes from `first` up to `end`. */
typedef struct {
    uint32_t first, end;
    ColumnEntry *entries;
} Column;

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

/* Sorts a column by the mean y of each node's neighbours, so that fewer edges cross. */
static void sort_column(const MapLayout *layout, const StateGraph *graph, Column column,
                        bool only_from_left) {
    uint32_t first = column.first, end = column.end, count = end - first;
    for (uint32_t i = 0; i < count; i++) column.entries[i] = (ColumnEntry){.node = first + i};
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        const GraphEdge *edge = &graph->edges[i];
        bool arrives = edge->from < first && edge->to >= first && edge->to < end;
        bool leaves = !only_from_left && edge->from >= first && edge->from < end && edge->to >= end;
        if (!arrives && !leaves) continue;
        ColumnEntry *inside = &column.entries[(arrives ? edge->to : edge->from) - first];
        inside->barycentre += layout->points[arrives ? edge->from : edge->to].y;
        inside->neighbours++;
    }
    for (ColumnEntry *entry = column.entries; entry < column.entries + count; entry++)
        entry->barycentre /= entry->neighbours > 0 ? entry->neighbours : 1;
    qsort(column.entries, count, sizeof *column.entries, by_barycentre);
}

/* Returns false if the best path has no node in the column. */
static bool move_best_to_middle(const StateGraph *graph, Column column) {
    uint32_t best = 0, count = column.end - column.first, index = 0;
    for (uint32_t steps = 0; best < column.first && steps < graph->node_count; steps++)
        best = graph->nodes[best].next;
    while (index < count && column.entries[index].node != best) index++;
    if (index == count) return false;
    ColumnEntry *entries = column.entries, moved = entries[index];
    memmove(entries + index, entries + index + 1, (count - 1 - index) * sizeof moved);
    memmove(entries + count / 2 + 1, entries + count / 2, (count - 1 - count / 2) * sizeof moved);
    entries[count / 2] = moved;
    return true;
}

static void place_column(MapLayout *layout, const StateGraph *graph, Column column,
                         bool centres_best) {
    uint32_t count = column.end - column.first, half = count / 2;
    double middle = centres_best && move_best_to_middle(graph, column) ? half : (count - 1) / 2.0;
    double x =
        layout->columns > 1 ? graph->nodes[column.first].crossings / (layout->columns - 1.0) : 0.5;
    double step = 1.0 / (count > MIN_COLUMN_SLOTS ? count : MIN_COLUMN_SLOTS);
    for (uint32_t i = 0; i < count; i++)
        layout->points[column.entries[i].node] = (MapPoint){x, 0.5 + step * (i - middle)};
    if (count > layout->tallest) layout->tallest = count;
}

bool map_layout_build(MapLayout *layout, const StateGraph *graph, bool centres_best) {
    *layout = (MapLayout){calloc(graph->node_count, sizeof(MapPoint)),
                          .columns = graph->nodes[graph->node_count - 1].crossings + 1};
    Column column = {.entries = calloc(graph->node_count, sizeof(ColumnEntry))};
    bool has_memory = layout->points && column.entries;
    for (uint32_t sweep = 0; has_memory && sweep < SWEEPS; sweep++) {
        for (column.first = 0; column.first < graph->node_count; column.first = column.end) {
            column.end = column_end(graph, column.first);
            sort_column(layout, graph, column, sweep == 0);
            place_column(layout, graph, column, centres_best);
        }
    }
    free(column.entries);
    if (!has_memory) map_layout_free(layout);
    return has_memory;
}

void map_layout_free(MapLayout *layout) {
    free(layout->points);
    *layout = (MapLayout){0};
}
