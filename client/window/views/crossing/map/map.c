#include "client/window/views/crossing/map/map.h"

#include "client/window/ui/labels.h"
#include "client/window/views/crossing/map/map_canvas.h"

enum { MAX_EDGES = 2000, MAX_LOADS = 400000, MAX_BYTES = 32 << 20 };
enum { LINE_HEIGHT = 18, FOOTER_LINES = 3, INSET = 12, MAX_DETAIL_LINES = 16 };

bool map_prepare(MapView *map, const Scene *scene, Error *err) {
    StateGraph *graph = &map->states.graph;
    if (graph->node_count > 0) return true;
    const SearchWork limit = {MAX_MAP_STATES, MAX_LOADS, MAX_BYTES};
    bool is_made = state_map_build(&map->states, scene, limit, err);
    if (!is_made && !error_is(err, REASON_TOO_HARD)) return false;
    if (!is_made || graph->edge_count > MAX_EDGES) {
        state_map_free(&map->states);
        return error_set(err, REASON_TOO_HARD,
                         "This puzzle is too large to draw. A map holds %d positions and %d trips.",
                         MAX_MAP_STATES, MAX_EDGES);
    }
    if (graph->node_count == 0)
        return error_set(err, REASON_UNSOLVABLE, N_("There is no map: the start breaks a rule."));
    if (map_layout_build(&map->layout, graph, false)) return true;
    state_map_free(&map->states);
    return error_out_of_memory(err);
}

static void draw_graph(const MapCanvas *canvas) {
    map_draw_edges(canvas);
    for (uint32_t node = 0; node < canvas->graph->node_count; node++)
        map_draw_dot(canvas->ui, map_node_position(canvas, node), canvas->radius, COLOUR_DIM, 0);
    map_draw_start_and_goals(canvas);
}

static void draw_path(const MapCanvas *canvas, const StateMap *states, uint32_t here) {
    for (size_t i = 0; i < states->path.count; i++) {
        uint32_t node = states->path.items[i],
                 next = i + 1 < states->path.count ? states->path.items[i + 1] : here;
        if (next != node) map_draw_trip(canvas, node, next, 3, MAP_PATH_COLOUR);
        if (node != 0 && !states->graph.nodes[node].is_goal)
            map_draw_dot(canvas->ui, map_node_position(canvas, node), canvas->radius + 1,
                         MAP_PATH_COLOUR, 0);
    }
    MapPoint at = map_node_position(canvas, here);
    map_draw_dot(canvas->ui, at, canvas->radius + 7, MAP_PATH_COLOUR, 2.5);
    ui_report_target(canvas->ui, "you are here", at.x, at.y);
}

static void draw_legend(Ui *ui, Rect footer, const StateGraph *graph) {
    static const struct {
        const char *name;
        uint32_t colour;
        double outline;
    } entries[] = {{N_("Start"), COLOUR_ACCENT, 0},
                   {N_("Goal"), COLOUR_GOOD, 0},
                   {N_("Your path"), MAP_PATH_COLOUR, 0},
                   {N_("Here"), MAP_PATH_COLOUR, 2}};
    TextStyle style = dim_style(TEXT_TINY, 1);
    Rect row = rect_cut_top(&footer, LINE_HEIGHT, 2);
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        Rect dot = rect_cut_left(&row, 10, 4);
        map_draw_dot(ui, (MapPoint){dot.x + 5, dot.y + dot.height / 2}, 5, entries[i].colour,
                     entries[i].outline);
        double width = ui_measure(ui, _(entries[i].name), style, 0).width + 1;
        ui_label(ui, rect_cut_left(&row, width, GAP), _(entries[i].name), style);
    }
    const char *count =
        FORMAT(ngettext("%u position", "%u positions", graph->node_count), graph->node_count);
    const char *arrows =
        map_has_one_way_trips(graph) ? FORMAT("%s · ", _("Arrows are one-way")) : "";
    ui_text(ui, footer, FORMAT("%s · %s%s", count, arrows, map_pointing_help(ui).text),
            dim_style(TEXT_TINY, FOOTER_LINES - 1));
}

/* The trips that can be made from the node stand out. The description takes the place of the
 * legend. A long one grows down out of the card. `spent` is what the game has cost on its way to
 * the node, if that is known. */
static void draw_node_details(const MapCanvas *canvas, uint32_t node, uint32_t spent,
                              Rect beneath) {
    const StateGraph *graph = canvas->graph;
    for (const GraphEdge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
        if ((edge->from == node && edge->forward) || (edge->to == node && edge->backward))
            map_draw_edge(canvas, edge, 2, COLOUR_TEXT);
    map_draw_dot(canvas->ui, map_node_position(canvas, node), canvas->radius + 3, COLOUR_TEXT, 0);
    Buffer text = {0};
    state_map_describe_position(graph->puzzle, &graph->nodes[node].position, &text);
    uint32_t cost = graph->nodes[node].cost_to_goal;
    bool is_too_late = cost_is_over_limit(graph->puzzle, (uint64_t)spent + cost);
    state_map_describe_cost(graph->puzzle, is_too_late ? GRAPH_NONE : cost, &text);
    TextStyle style = {TEXT_TINY, WHITE, .lines = MAX_DETAIL_LINES};
    double height =
        ui_measure(canvas->ui, buffer_text(&text), style, beneath.width - 2 * GAP).height;
    beneath.height = fmax(beneath.height, height + 2 * GAP);
    beneath.y = fmin(beneath.y, canvas->ui->safe.y + canvas->ui->safe.height - beneath.height);
    canvas->ui->is_floating = true;
    ui_box(canvas->ui, beneath, COLOUR_DARK | 0xFF, CORNER_RADIUS);
    ui_text(canvas->ui, rect_grown(beneath, -GAP), buffer_text(&text), style);
    canvas->ui->is_floating = false;
    buffer_free(&text);
}

static uint32_t node_of_interest(MapView *map, const MapCanvas *canvas, uint32_t here) {
    MapPoint spots[MAX_MAP_STATES];
    uint32_t count = canvas->graph->node_count;
    for (uint32_t node = 0; node < count; node++) spots[node] = map_node_position(canvas, node);
    return map_spot_of_interest(canvas, (MapSpots){spots, count, here}, &map->chosen);
}

void map_draw(MapView *map, const ViewFrame *frame, Ui *ui, Rect area) {
    Rect footer = rect_cut_bottom(&area, FOOTER_LINES * LINE_HEIGHT, 0);
    MapCanvas canvas = map_canvas(&map->states.graph, &map->layout, ui, rect_grown(area, -INSET));
    /* Each turn clears the room's copy of the path. The map keeps its own until the next reply. */
    (void)state_map_set_path(&map->states, buffer_bytes(&frame->room->hints.path), false);
    uint32_t here = graph_find(&map->states.graph, frame->game->state);
    if (here == GRAPH_NONE) here = state_map_last_node(&map->states, 0);
    draw_graph(&canvas);
    draw_path(&canvas, &map->states, here);
    uint32_t node = node_of_interest(map, &canvas, here);
    if (node == GRAPH_NONE)
        draw_legend(ui, footer, &map->states.graph);
    else
        draw_node_details(&canvas, node, node == here ? map->states.spent : 0, footer);
}

void map_free(MapView *map) {
    state_map_free(&map->states);
    map_layout_free(&map->layout);
}
