#include "client/window/views/crossing/map/map_canvas.h"

#include "client/window/render/math.h"

enum { POINTER_REACH = CONTROL_HEIGHT / 2, TAP_MARGIN = 12, MANY_EDGES = 150 };

MapCanvas map_canvas(const StateGraph *graph, const MapLayout *layout, Ui *ui, Rect area) {
    double spacing = fmin(fmax(area.width, area.height) / layout->columns,
                          fmin(area.width, area.height) / layout->tallest);
    return (MapCanvas){graph,
                       layout,
                       ui,
                       area,
                       spacing,
                       .radius = fmax(1, fmin(floor(spacing / 3), 5)),
                       .is_upright = area.height > area.width};
}

MapPoint map_node_position(const MapCanvas *canvas, uint32_t node) {
    MapPoint fraction = canvas->layout->points[node];
    if (canvas->is_upright) fraction = (MapPoint){fraction.y, 1 - fraction.x};
    return (MapPoint){round(canvas->area.x + fraction.x * canvas->area.width),
                      round(canvas->area.y + fraction.y * canvas->area.height)};
}

void map_draw_dot(Ui *ui, MapPoint at, double radius, uint32_t colour, double outline) {
    ui_shape(ui, (Shape2d){rect_of_circle(at.x, at.y, radius), colour, .radius = radius,
                           .outline = outline});
}

void map_draw_line(Ui *ui, MapPoint from, MapPoint to, double width, uint32_t colour) {
    double length = hypot(to.x - from.x, to.y - from.y) + width;
    Rect box = {(from.x + to.x - length) / 2, (from.y + to.y - width) / 2, length, width};
    ui_shape(ui, (Shape2d){box, colour, .radius = width / 2,
                           .rotation = atan2(to.y - from.y, to.x - from.x)});
}

void map_draw_trip(const MapCanvas *canvas, uint32_t from, uint32_t to, double width,
                   uint32_t colour) {
    map_draw_line(canvas->ui, map_node_position(canvas, from), map_node_position(canvas, to), width,
                  colour);
}

void map_draw_arrowhead(Ui *ui, MapPoint from, MapPoint to, double width, uint32_t colour) {
    double radius = 4 + 0.75 * width;
    ui_shape(ui, (Shape2d){rect_of_circle(to.x, to.y, radius), colour,
                           .rotation = atan2(to.y - from.y, to.x - from.x) + PI / 2,
                           .form = FORM_TRIANGLE});
}

void map_draw_edge(const MapCanvas *canvas, const GraphEdge *edge, double width, uint32_t colour) {
    map_draw_trip(canvas, edge->from, edge->to, width, colour);
    if (edge->forward == edge->backward) return;
    MapPoint from = map_node_position(canvas, edge->forward ? edge->from : edge->to),
             to = map_node_position(canvas, edge->forward ? edge->to : edge->from);
    /* Lines often cross at their middles, where an arrowhead could belong to either. */
    MapPoint head = {lerp(from.x, to.x, 0.64), lerp(from.y, to.y, 0.64)};
    map_draw_arrowhead(canvas->ui, from, head, width, colour | 0x40);
    ui_report_area(canvas->ui, "one_way_trips", rect_of_circle(head.x, head.y, 1));
}

bool map_has_one_way_trips(const StateGraph *graph) {
    for (uint32_t i = 0; i < graph->edge_count; i++)
        if (graph->edges[i].forward != graph->edges[i].backward) return true;
    return false;
}

void map_draw_edges(const MapCanvas *canvas) {
    const StateGraph *graph = canvas->graph;
    uint32_t colour = COLOUR_DIM & (graph->edge_count > MANY_EDGES ? 0xFFFFFF30 : 0xFFFFFF80);
    for (uint32_t i = 0; i < graph->edge_count; i++)
        map_draw_edge(canvas, &graph->edges[i], 1, colour);
}

void map_draw_start_and_goals(const MapCanvas *canvas) {
    double radius = canvas->radius + 3;
    map_draw_dot(canvas->ui, map_node_position(canvas, 0), radius, COLOUR_ACCENT, 0);
    for (uint32_t node = 0; node < canvas->graph->node_count; node++) {
        if (!canvas->graph->nodes[node].is_goal) continue;
        MapPoint at = map_node_position(canvas, node);
        map_draw_dot(canvas->ui, at, radius, COLOUR_GOOD, 0);
        ui_report_area(canvas->ui, "map_goals", rect_of_circle(at.x, at.y, radius));
    }
}

static uint32_t under_pointer(const Ui *ui, MapSpots spots) {
    uint32_t best = GRAPH_NONE;
    double nearest = POINTER_REACH;
    for (uint32_t i = 0; i < spots.count; i++) {
        double distance = hypot(spots.items[i].x - ui->pointer_x, spots.items[i].y - ui->pointer_y);
        if (distance >= nearest) continue;
        nearest = distance;
        best = i;
    }
    return best;
}

/* Two keys step through the spots. Any other key clears the choice. */
static void choose_by_keys(const Ui *ui, MapSpots spots, uint32_t *chosen) {
    if (ui->event.type != INPUT_KEY_DOWN || ui->is_typing) return;
    uint32_t step = ui_event_is(ui, BIND_MAP_ON) ? 1 : spots.count - 1;
    bool is_step_key = ui_event_is(ui, BIND_MAP_ON) || ui_event_is(ui, BIND_MAP_BACK);
    *chosen = !is_step_key ? 0 : *chosen ? (*chosen - 1 + step) % spots.count + 1 : spots.first + 1;
}

/* A finger cannot hover, so its tap chooses a spot, or clears the choice. */
uint32_t map_spot_of_interest(const MapCanvas *canvas, MapSpots spots, uint32_t *chosen) {
    Ui *ui = canvas->ui;
    if (ui->is_disabled) return GRAPH_NONE;
    if (ui->device != DEVICE_TOUCH) {
        if (ui->pointer_moved_last) return under_pointer(ui, spots);
        choose_by_keys(ui, spots, chosen);
    } else if (ui_clicked(ui, rect_grown(canvas->area, TAP_MARGIN))) {
        uint32_t spot = under_pointer(ui, spots);
        *chosen = spot == GRAPH_NONE ? 0 : spot + 1;
    }
    return *chosen ? *chosen - 1 : GRAPH_NONE;
}

KeyText map_pointing_help(const Ui *ui) {
    const char *how = ui->device == DEVICE_TOUCH ? _("Tap a dot to see who is where.")
                      : ui->shows_keys ? _("Press {map_back} and {map_on} to see who is where.")
                                       : _("Point at a dot to see who is where.");
    return ui_expand_keys(ui, DEVICE_KEYBOARD, how);
}
