#include "client/window/views/crossing/map.h"

#include "client/window/ui/labels.h"

#include <stdlib.h>

enum { MAX_EDGES = 2000, MAX_LOADS = 400000, MAX_BYTES = 32 << 20 };
enum { SWEEPS = 5, MIN_COLUMN_SLOTS = 4, MAX_DETAIL_LINES = 16 };
enum {
    LINE_HEIGHT = 18,
    FOOTER_LINES = 3,
    INSET = 12,
    POINTER_REACH = CONTROL_HEIGHT / 2,
    MANY_EDGES = 150
};

#define PATH_COLOUR 0xC8620CFFU

/* A node, and the mean y of its neighbours. */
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

/* Sorts a column by the mean y of each node's neighbours, so that fewer edges cross. */
static void order_column(MapView *map, uint32_t first, uint32_t end, bool only_from_left) {
    const StateGraph *graph = &map->states.graph;
    ColumnEntry entries[MAX_MAP_STATES];
    uint32_t count = end - first, neighbours[MAX_MAP_STATES] = {0};
    for (uint32_t i = 0; i < count; i++) entries[i] = (ColumnEntry){.node = first + i};
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        const GraphEdge *edge = &graph->edges[i];
        bool arrives = edge->from < first && edge->to >= first && edge->to < end;
        bool leaves = !only_from_left && edge->from >= first && edge->from < end && edge->to >= end;
        if (!arrives && !leaves) continue;
        uint32_t inside = (arrives ? edge->to : edge->from) - first;
        entries[inside].barycentre += map->points[arrives ? edge->from : edge->to].y;
        neighbours[inside]++;
    }
    for (uint32_t i = 0; i < count; i++)
        entries[i].barycentre /= neighbours[i] > 0 ? neighbours[i] : 1;
    qsort(entries, count, sizeof *entries, by_barycentre);
    double x = map->columns > 1 ? graph->nodes[first].crossings / (map->columns - 1.0) : 0.5;
    double step = 1.0 / (count > MIN_COLUMN_SLOTS ? count : MIN_COLUMN_SLOTS);
    for (uint32_t i = 0; i < count; i++)
        map->points[entries[i].node] = (MapPoint){x, 0.5 + step * (i - (count - 1) / 2.0)};
    if (count > map->tallest) map->tallest = count;
}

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
    map->columns = graph->nodes[graph->node_count - 1].crossings + 1;
    for (uint32_t sweep = 0; sweep < SWEEPS; sweep++)
        for (uint32_t first = 0; first < graph->node_count; first = column_end(graph, first))
            order_column(map, first, column_end(graph, first), sweep == 0);
    return true;
}

/* The map, placed in a rectangle of the window. */
typedef struct {
    const MapView *map;
    Ui *ui;
    Rect area;
    double radius;   /* the radius of a node's dot */
    bool is_upright; /* the start is then at the bottom, and not at the left */
} MapCanvas;

static MapPoint node_position(const MapCanvas *canvas, uint32_t node) {
    MapPoint fraction = canvas->map->points[node];
    if (canvas->is_upright) fraction = (MapPoint){fraction.y, 1 - fraction.x};
    return (MapPoint){round(canvas->area.x + fraction.x * canvas->area.width),
                      round(canvas->area.y + fraction.y * canvas->area.height)};
}

static void draw_dot(Ui *ui, MapPoint at, double radius, uint32_t colour, double outline) {
    ui_shape(ui, (Shape2d){{at.x - radius, at.y - radius, 2 * radius, 2 * radius},
                           colour,
                           .radius = radius,
                           .outline = outline});
}

static void draw_trip(const MapCanvas *canvas, uint32_t from, uint32_t to, double width,
                      uint32_t colour) {
    MapPoint a = node_position(canvas, from), b = node_position(canvas, to);
    double length = hypot(b.x - a.x, b.y - a.y);
    ui_shape(canvas->ui,
             (Shape2d){{(a.x + b.x - length) / 2, (a.y + b.y - width) / 2, length, width},
                       colour,
                       .radius = width / 2,
                       .rotation = atan2(b.y - a.y, b.x - a.x)});
}

static void draw_graph(const MapCanvas *canvas) {
    const StateGraph *graph = &canvas->map->states.graph;
    uint32_t colour = COLOUR_DIM & (graph->edge_count > MANY_EDGES ? 0xFFFFFF30 : 0xFFFFFF80);
    for (uint32_t i = 0; i < graph->edge_count; i++)
        draw_trip(canvas, graph->edges[i].from, graph->edges[i].to, 1, colour);
    for (uint32_t node = 0; node < graph->node_count; node++)
        draw_dot(canvas->ui, node_position(canvas, node), canvas->radius, COLOUR_DIM, 0);
    draw_dot(canvas->ui, node_position(canvas, 0), canvas->radius + 3, COLOUR_ACCENT, 0);
    if (graph->goal != GRAPH_NONE)
        draw_dot(canvas->ui, node_position(canvas, graph->goal), canvas->radius + 3, COLOUR_GOOD,
                 0);
}

static void draw_path(const MapCanvas *canvas, uint32_t here) {
    const StateMap *states = &canvas->map->states;
    for (size_t i = 0; i < states->path.count; i++) {
        uint32_t node = states->path.items[i],
                 next = i + 1 < states->path.count ? states->path.items[i + 1] : here;
        if (next != node) draw_trip(canvas, node, next, 3, PATH_COLOUR);
        if (node != 0 && node != states->graph.goal)
            draw_dot(canvas->ui, node_position(canvas, node), canvas->radius + 1, PATH_COLOUR, 0);
    }
    MapPoint at = node_position(canvas, here);
    draw_dot(canvas->ui, at, canvas->radius + 7, PATH_COLOUR, 2.5);
    ui_report_target(canvas->ui, "you are here", at.x, at.y);
}

static void draw_legend(Ui *ui, Rect footer, const StateGraph *graph) {
    static const struct {
        const char *name;
        uint32_t colour;
        double outline;
    } entries[] = {{N_("Start"), COLOUR_ACCENT, 0},
                   {N_("Goal"), COLOUR_GOOD, 0},
                   {N_("Your path"), PATH_COLOUR, 0},
                   {N_("Here"), PATH_COLOUR, 2}};
    TextStyle style = dim_style(TEXT_TINY, 1);
    Rect row = rect_cut_top(&footer, LINE_HEIGHT, 2);
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        Rect dot = rect_cut_left(&row, 10, 4);
        draw_dot(ui, (MapPoint){dot.x + 5, dot.y + dot.height / 2}, 5, entries[i].colour,
                 entries[i].outline);
        double width = ui_measure(ui, _(entries[i].name), style, 0).width + 1;
        ui_label(ui, rect_cut_left(&row, width, GAP), _(entries[i].name), style);
    }
    const char *how = ui->device == DEVICE_TOUCH ? _("Tap a dot to see who is where.")
                      : ui->shows_keys ? _("Press {map_back} and {map_on} to see who is where.")
                                       : _("Point at a dot to see who is where.");
    const char *count =
        FORMAT(ngettext("%u position", "%u positions", graph->node_count), graph->node_count);
    ui_text(ui, footer, FORMAT("%s · %s", count, ui_expand_keys(ui, DEVICE_KEYBOARD, how).text),
            dim_style(TEXT_TINY, FOOTER_LINES - 1));
}

static uint32_t under_pointer(const MapCanvas *canvas) {
    uint32_t best = GRAPH_NONE;
    double nearest = POINTER_REACH;
    for (uint32_t node = 0; node < canvas->map->states.graph.node_count; node++) {
        MapPoint at = node_position(canvas, node);
        double distance = hypot(at.x - canvas->ui->pointer_x, at.y - canvas->ui->pointer_y);
        if (distance >= nearest) continue;
        nearest = distance;
        best = node;
    }
    return best;
}

/* Two keys step through the nodes. Any other key clears the choice. */
static uint32_t chosen_by_keys(MapView *map, Ui *ui, uint32_t here) {
    uint32_t count = map->states.graph.node_count;
    if (ui->event.type == INPUT_KEY_DOWN && !ui->is_typing) {
        uint32_t step = ui_event_is(ui, BIND_MAP_ON) ? 1 : count - 1;
        bool is_step_key = ui_event_is(ui, BIND_MAP_ON) || ui_event_is(ui, BIND_MAP_BACK);
        map->chosen = !is_step_key  ? 0
                      : map->chosen ? (map->chosen - 1 + step) % count + 1
                                    : here + 1;
    }
    return map->chosen ? map->chosen - 1 : GRAPH_NONE;
}

/* The description takes the place of the legend. A long one grows down out of the card. */
static void draw_node_details(const MapCanvas *canvas, uint32_t node, Rect beneath) {
    const StateGraph *graph = &canvas->map->states.graph;
    for (const GraphEdge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
        if (edge->from == node || edge->to == node)
            draw_trip(canvas, edge->from, edge->to, 2, COLOUR_TEXT);
    draw_dot(canvas->ui, node_position(canvas, node), canvas->radius + 3, COLOUR_TEXT, 0);
    Buffer text = {0};
    state_map_describe_position(graph->puzzle, &graph->nodes[node].position, &text);
    state_map_describe_cost(graph->puzzle, graph->nodes[node].cost_to_goal, &text);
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

/* A finger cannot hover, so its tap chooses a node, or clears the choice. */
static uint32_t node_of_interest(MapView *map, const MapCanvas *canvas, uint32_t here) {
    Ui *ui = canvas->ui;
    if (ui->is_disabled) return GRAPH_NONE;
    if (ui->device != DEVICE_TOUCH)
        return ui->pointer_moved_last ? under_pointer(canvas) : chosen_by_keys(map, ui, here);
    if (ui_clicked(ui, rect_grown(canvas->area, INSET))) {
        uint32_t node = under_pointer(canvas);
        map->chosen = node == GRAPH_NONE ? 0 : node + 1;
    }
    return map->chosen ? map->chosen - 1 : GRAPH_NONE;
}

void map_draw(MapView *map, const ViewFrame *frame, Ui *ui, Rect area) {
    Rect footer = rect_cut_bottom(&area, FOOTER_LINES * LINE_HEIGHT, 0);
    MapCanvas canvas = {map, ui, rect_grown(area, -INSET), .is_upright = area.height > area.width};
    double spacing = fmin(fmax(canvas.area.width, canvas.area.height) / map->columns,
                          fmin(canvas.area.width, canvas.area.height) / map->tallest);
    canvas.radius = fmax(1, fmin(floor(spacing / 3), 5));
    /* Each turn clears the room's copy of the path. The map keeps its own until the next reply. */
    (void)state_map_set_path(&map->states, buffer_bytes(&frame->room->hints.path), false);
    uint32_t here = graph_find(&map->states.graph, frame->game->state);
    if (here == GRAPH_NONE) here = state_map_last_node(&map->states, 0);
    draw_graph(&canvas);
    draw_path(&canvas, here);
    uint32_t node = node_of_interest(map, &canvas, here);
    if (node == GRAPH_NONE)
        draw_legend(ui, footer, &map->states.graph);
    else
        draw_node_details(&canvas, node, footer);
}

void map_free(MapView *map) {
    state_map_free(&map->states);
}
