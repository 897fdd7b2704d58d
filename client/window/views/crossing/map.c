#include "client/window/views/crossing/map.h"

#include "common/kinds/crossing/text.h"
#include "common/kinds/crossing/text_phrases.h"
#include "common/text/i18n.h"

#include <stdio.h>
#include <stdlib.h>

enum { LEGEND_HEIGHT = 16, INSET = 12, POINTER_REACH = 14, MANY_EDGES = 150 };

#define PATH_COLOUR 0xD9741AFFU

/* The chart as it lies in the window. */
typedef struct {
    const MapLayout *chart;
    Ui *ui;
    Rect area;
    double radius; /* of a node */
} MapCanvas;

static MapPoint node_position(const MapCanvas *canvas, uint32_t node) {
    MapPoint fraction = canvas->chart->points[node];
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

/* A move that lost the game leads to no node, so the path ends before it. */
static void update_path(MapView *map, const ViewFrame *frame) {
    Bytes trail = buffer_bytes(&frame->room->hints.path);
    if (trail.size > 0) map->path.count = 0;
    for (CrossingState state = {0};
         client_hints_next_position(frame->room->scene, &trail, &state);) {
        uint32_t node = graph_find(&map->chart.graph, &state);
        if (node != GRAPH_NONE) (void)LIST_PUSH(map->path, node);
    }
}

static void draw_graph(const MapCanvas *canvas) {
    const StateGraph *graph = &canvas->chart->graph;
    uint32_t ink = COLOUR_DIM & (graph->edge_count > MANY_EDGES ? 0xFFFFFF30 : 0xFFFFFF80);
    for (uint32_t i = 0; i < graph->edge_count; i++)
        draw_trip(canvas, graph->edges[i].from, graph->edges[i].to, 1, ink);
    for (uint32_t node = 0; node < graph->node_count; node++)
        draw_dot(canvas->ui, node_position(canvas, node), canvas->radius, COLOUR_DIM, 0);
    draw_dot(canvas->ui, node_position(canvas, 0), canvas->radius + 3, COLOUR_ACCENT, 0);
    if (graph->goal != GRAPH_NONE)
        draw_dot(canvas->ui, node_position(canvas, graph->goal), canvas->radius + 3, COLOUR_GOOD,
                 0);
}

static void draw_path(const MapCanvas *canvas, const MapView *map, uint32_t here) {
    for (size_t i = 0; i < map->path.count; i++) {
        uint32_t node = map->path.items[i],
                 next = i + 1 < map->path.count ? map->path.items[i + 1] : here;
        if (next != node) draw_trip(canvas, node, next, 3, PATH_COLOUR);
        if (node != 0 && node != map->chart.graph.goal)
            draw_dot(canvas->ui, node_position(canvas, node), canvas->radius + 1, PATH_COLOUR, 0);
    }
    MapPoint at = node_position(canvas, here);
    draw_dot(canvas->ui, at, canvas->radius + 7, PATH_COLOUR, 2.5);
    ui_report_target(canvas->ui, "you are here", at.x, at.y);
}

static void draw_legend(Ui *ui, Rect row, const StateGraph *graph) {
    static const struct {
        const char *name;
        uint32_t colour;
        double outline;
    } entries[] = {{N_("Start"), COLOUR_ACCENT, 0},
                   {N_("Goal"), COLOUR_GOOD, 0},
                   {N_("Your path"), PATH_COLOUR, 0},
                   {N_("Here"), PATH_COLOUR, 2}};
    TextStyle style = {11, COLOUR_DIM, .lines = 1};
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        Rect dot = rect_cut_left(&row, 10, 4);
        draw_dot(ui, (MapPoint){dot.x + 5, dot.y + dot.height / 2}, 5, entries[i].colour,
                 entries[i].outline);
        double width = ui_measure(ui, _(entries[i].name), style, 0).width + 1;
        ui_label(ui, rect_cut_left(&row, width, GAP), _(entries[i].name), style);
    }
    char words[128];
    snprintf(words, sizeof words,
             ngettext("%u position · point, or press {map_back} and {map_on}",
                      "%u positions · point, or press {map_back} and {map_on}", graph->node_count),
             graph->node_count);
    KeyText keyed = ui_expand_keys(ui, DEVICE_KEYBOARD, words);
    const char *text = keyed.text;
    double width = fmin(ui_measure(ui, text, style, 0).width + 1, row.width);
    ui_label(ui, rect_cut_right(&row, width, 0), text, style);
}

static uint32_t under_pointer(const MapCanvas *canvas) {
    uint32_t best = GRAPH_NONE;
    double nearest = POINTER_REACH;
    for (uint32_t node = 0; node < canvas->chart->graph.node_count; node++) {
        MapPoint at = node_position(canvas, node);
        double distance = hypot(at.x - canvas->ui->pointer_x, at.y - canvas->ui->pointer_y);
        if (distance >= nearest) continue;
        nearest = distance;
        best = node;
    }
    return best;
}

/* Any other key ends the tour. */
static uint32_t under_keys(MapView *map, Ui *ui, uint32_t here) {
    uint32_t count = map->chart.graph.node_count;
    if (ui->event.type == SDL_KEYDOWN && !ui->is_typing) {
        uint32_t step = ui_event_is(ui, BIND_MAP_ON) ? 1 : count - 1;
        bool is_step_key = ui_event_is(ui, BIND_MAP_ON) || ui_event_is(ui, BIND_MAP_BACK);
        map->chosen = !is_step_key  ? 0
                      : map->chosen ? (map->chosen - 1 + step) % count + 1
                                    : here + 1;
    }
    return map->chosen ? map->chosen - 1 : GRAPH_NONE;
}

static void describe_node(const StateGraph *graph, const GraphNode *node, Buffer *out) {
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++) {
        if (landing == LANDING_ISLAND && !graph->puzzle->island) continue;
        Phrase who = phrase_group(graph->puzzle, &node->position.at[landing], EVERY_ROLE);
        if (node->position.boat == landing)
            add_sentence(out, _("On %s, with %s: %s."), landing_text(landing),
                         carrier_text(graph->puzzle), who.text);
        else
            add_sentence(out, _("On %s: %s."), landing_text(landing), who.text);
    }
    if (node->cost_to_goal == GRAPH_NONE)
        add_sentence(out, _("There is no way to win."));
    else if (node->cost_to_goal == 0)
        add_sentence(out, _("This is the goal."));
    else
        add_sentence(out, _("A win costs %u more."), node->cost_to_goal);
}

/* The words hang beneath the map, where they hide none of it. */
static void draw_node_details(const MapCanvas *canvas, uint32_t node, Rect beneath) {
    const StateGraph *graph = &canvas->chart->graph;
    for (const GraphEdge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
        if (edge->from == node || edge->to == node)
            draw_trip(canvas, edge->from, edge->to, 2, COLOUR_TEXT);
    draw_dot(canvas->ui, node_position(canvas, node), canvas->radius + 3, COLOUR_TEXT, 0);
    Buffer text = {0};
    describe_node(graph, &graph->nodes[node], &text);
    TextStyle style = {TEXT_SMALL, WHITE, .lines = 8};
    beneath.height =
        ui_measure(canvas->ui, buffer_text(&text), style, beneath.width - 2 * GAP).height + 2 * GAP;
    ui_box(canvas->ui, beneath, COLOUR_DARK | 0xFF, CORNER_RADIUS);
    ui_text(canvas->ui, rect_grown(beneath, -GAP), buffer_text(&text), style);
    buffer_free(&text);
}

void map_draw(MapView *map, const ViewFrame *frame, Ui *ui, Rect area) {
    const MapLayout *chart = &map->chart;
    Rect plot = rect_cut_top(&area, area.height - LEGEND_HEIGHT - 4, 4);
    MapCanvas canvas = {
        chart, ui, {plot.x + INSET, plot.y, plot.width - 2 * INSET, plot.height}, 0};
    double room = fmin(canvas.area.width / chart->columns, canvas.area.height / chart->tallest);
    canvas.radius = fmax(1, fmin(floor(room / 3), 4));
    update_path(map, frame);
    uint32_t here = graph_find(&chart->graph, frame->game->state);
    if (here == GRAPH_NONE) here = map->path.count > 0 ? map->path.items[map->path.count - 1] : 0;
    draw_graph(&canvas);
    draw_path(&canvas, map, here);
    draw_legend(ui, area, &chart->graph);
    if (ui->is_disabled) return;
    uint32_t node = ui->pointer_moved_last ? under_pointer(&canvas) : under_keys(map, ui, here);
    if (node != GRAPH_NONE) draw_node_details(&canvas, node, area);
}

void map_free(MapView *map) {
    chart_free(&map->chart);
    free(map->path.items);
}
