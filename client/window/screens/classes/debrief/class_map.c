#include "client/window/screens/classes/debrief/class_map.h"

#include <stdlib.h>

/* With more nodes than this in a column, the moves of a class would be lost among them. */
enum { MAX_WHOLE_COLUMN = 24 };
/* In a smaller class, a line is no thicker than for the same pupils in a class of this size. */
enum { MIN_CLASS_SIZE = 6 };
enum { MIN_THICKEST_LINE = 6, MAX_THICKEST_LINE = 16 };

static const double THINNEST_LINE = 1.5;

/* Fills in each state's node. Returns false if the graph lacks a safe state. */
static bool find_nodes(const ClassMap *map, uint32_t *nodes) {
    bool has_all = true;
    for (size_t i = 0; i < map->debrief->states.count; i++) {
        const CrossingState *crossing = &map->debrief->states.items[i].crossing;
        nodes[i] = graph_find(&map->view.states.graph, crossing);
        has_all &= nodes[i] != GRAPH_NONE || crossing_is_lost(map->scene->spec, crossing);
    }
    return has_all;
}

static bool build_graph(ClassMap *map, uint32_t *nodes) {
    MapView *view = &map->view;
    bool fits =
        map_prepare(view, map->scene, &(Error){0}) && view->layout.tallest <= MAX_WHOLE_COLUMN;
    if (fits && find_nodes(map, nodes)) return true;
    map->extent = fits ? MAP_PAST_THE_GOAL : MAP_TOO_LARGE;
    map_free(view);
    StateGraph *graph = &view->states.graph;
    if (!debrief_graph(map->debrief, map->scene, graph)) return false;
    find_nodes(map, nodes);
    return graph->node_count == 0 || map_layout_build(&view->layout, graph, true);
}

static void find_moves(ClassMap *map, const uint32_t *nodes) {
    const Debrief *debrief = map->debrief;
    const DebriefMove *moves = debrief->moves.items;
    for (size_t i = 0; i < debrief->moves.count; i++) {
        MapMove *found = &map->moves[i];
        *found = (MapMove){
            nodes[moves[i].from], nodes[moves[i].to],
            crossing_is_lost(map->scene->spec, &debrief->states.items[moves[i].to].crossing),
            .mistake = DEBRIEF_NONE};
        if (found->is_loss) continue;
        if (found->to == GRAPH_NONE || found->to == found->from) found->from = GRAPH_NONE;
        for (size_t j = 0; j < i; j++) {
            /* With a limit on the cost, several states share a node. */
            if (nodes[moves[j].from] != found->to || nodes[moves[j].to] != found->from) continue;
            found->opposite_pupils = moves[j].pupils;
            map->moves[j].opposite_pupils = moves[i].pupils;
        }
    }
}

static bool count_visitors(ClassMap *map) {
    const Debrief *debrief = map->debrief;
    size_t count = map->view.states.graph.node_count + 1;
    uint32_t *last_pupils = calloc(count, sizeof *last_pupils);
    map->visitors = last_pupils ? calloc(count, sizeof *map->visitors) : NULL;
    for (size_t i = 0; map->visitors && i < debrief->paths.count; i++) {
        const DebriefPath *path = &debrief->paths.items[i];
        for (size_t j = 0; j <= path->moves.count; j++) {
            uint32_t node = j == 0 ? 0 : map->moves[path->moves.items[j - 1]].to;
            if (node == GRAPH_NONE) continue;
            map->visitors[node] += last_pupils[node] != path->pupil;
            last_pupils[node] = path->pupil;
        }
    }
    free(last_pupils);
    return map->visitors != NULL;
}

static void add_marker(ClassMap *map, uint32_t move) {
    if (map->moves[move].marker || map->moves[move].from == GRAPH_NONE) return;
    map->moves[move].marker = map->spot_count;
    map->spot_moves[map->spot_count++] = move;
}

static bool add_spots(ClassMap *map) {
    const Debrief *debrief = map->debrief;
    map->spot_count = map->view.states.graph.node_count;
    size_t most = map->spot_count + debrief->moves.count + 1;
    map->spots = calloc(most, sizeof *map->spots);
    map->spot_moves = calloc(most, sizeof *map->spot_moves);
    if (!map->spots || !map->spot_moves) return false;
    for (uint32_t i = 0; i < debrief->mistakes.count; i++) {
        map->moves[debrief->mistakes.items[i].move].mistake = i;
        add_marker(map, debrief->mistakes.items[i].move);
    }
    for (uint32_t move = 0; move < debrief->moves.count; move++)
        if (map->moves[move].is_loss) add_marker(map, move);
    return true;
}

bool class_map_build(ClassMap *map, Scene *scene, const Debrief *debrief) {
    *map = (ClassMap){scene, debrief, .moves = calloc(debrief->moves.count + 1, sizeof(MapMove))};
    uint32_t *nodes = calloc(debrief->states.count, sizeof *nodes);
    bool has_graph = map->moves && nodes && build_graph(map, nodes);
    if (has_graph) find_moves(map, nodes);
    free(nodes);
    return has_graph && count_visitors(map) && add_spots(map);
}

void class_map_free(ClassMap *map) {
    map_free(&map->view);
    free(map->moves);
    free(map->visitors);
    free(map->spots);
    free(map->spot_moves);
    *map = (ClassMap){0};
}

static double column_width(const MapCanvas *canvas) {
    return fmax(canvas->area.width, canvas->area.height) / canvas->layout->columns;
}

double class_map_line_width(const ClassMap *map, const MapCanvas *canvas, uint32_t pupils) {
    if (pupils == 0) return 0;
    double thickest = clamp(column_width(canvas) / 4, MIN_THICKEST_LINE, MAX_THICKEST_LINE),
           class_size = fmax((double)map->debrief->paths.count, MIN_CLASS_SIZE);
    return lerp(THINNEST_LINE, thickest, fmin((pupils - 1) / (class_size - 1), 1));
}

bool class_map_is_curved(const MapCanvas *canvas, const MapMove *move) {
    return canvas->graph->nodes[move->from].crossings == canvas->graph->nodes[move->to].crossings;
}

MapPoint class_map_point_along(const ClassMap *map, const MapCanvas *canvas, uint32_t move,
                               double fraction) {
    const MapMove *along = &map->moves[move];
    MapPoint from = map_node_position(canvas, along->from),
             to = map_node_position(canvas, along->to);
    double length = fmax(hypot(to.x - from.x, to.y - from.y), 1), aside = 0;
    if (class_map_is_curved(canvas, along))
        aside = fmin(column_width(canvas), length) * fraction * (1 - fraction);
    else if (along->opposite_pupils > 0 && map->debrief->moves.items[move].pupils > 0)
        aside = class_map_line_width(map, canvas, along->opposite_pupils) / 2 + 1;
    return (MapPoint){lerp(from.x, to.x, fraction) - aside * (to.y - from.y) / length,
                      lerp(from.y, to.y, fraction) + aside * (to.x - from.x) / length};
}
