#include "client/window/screens/classes/debrief/class_map_draw.h"

#include "client/core/state/hints.h"
#include "client/window/screens/classes/debrief/markers.h"
#include "client/window/ui/labels.h"

#include <string.h>

#define BEST_COLOUR 0xB7E0B4FFU
#define CLASS_COLOUR 0xE59A55FFU
#define LOSS_COLOUR 0xCF8072FFU
#define FADED_COLOUR 0xEFDCC9FFU
#define FADED_LOSS_COLOUR 0xE6C4BDFFU

enum { MIN_INSET = 18, MAX_INSET = 52, CURVE_STEPS = 8, BEST_MARGIN = 8, FEW_PUPILS = 2 };
enum { LEGEND_ROW = 24, LEGEND_SYMBOL = 20 };

typedef struct {
    const ClassMap *map;
    const MapCanvas *canvas;
    Highlight highlight;
    bool is_faded; /* because something stands out */
} Drawing;

/* ---- The moves ---- */

static void draw_move(const Drawing *drawing, uint32_t index, double width, uint32_t colour,
                      bool has_arrowhead) {
    const ClassMap *map = drawing->map;
    const MapCanvas *canvas = drawing->canvas;
    const MapMove *move = &map->moves[index];
    if (move->from == GRAPH_NONE) return;
    if (move->is_loss) {
        map_draw_line(canvas->ui, map->spots[move->from], map->spots[move->marker], width, colour);
        return;
    }
    int steps = class_map_is_curved(canvas, move) ? CURVE_STEPS : 1;
    for (int step = 0; step < steps; step++)
        map_draw_line(canvas->ui, class_map_point_along(map, canvas, index, (double)step / steps),
                      class_map_point_along(map, canvas, index, (step + 1.0) / steps), width,
                      colour);
    if (has_arrowhead)
        map_draw_arrowhead(canvas->ui, class_map_point_along(map, canvas, index, 0.6),
                           class_map_point_along(map, canvas, index, 0.66), width, colour);
}

static double width_of(const Drawing *drawing, uint32_t move) {
    return class_map_line_width(drawing->map, drawing->canvas,
                                drawing->map->debrief->moves.items[move].pupils);
}

static void draw_best_solution(const Drawing *drawing) {
    const ClassMap *map = drawing->map;
    double width = class_map_line_width(map, drawing->canvas, MAX_PUPILS) + BEST_MARGIN;
    for (uint32_t i = 0; i < map->debrief->moves.count; i++) {
        const MapMove *move = &map->moves[i];
        if (!map->debrief->moves.items[i].is_best || move->from == GRAPH_NONE || move->is_loss)
            continue;
        if (class_map_is_curved(drawing->canvas, move))
            draw_move(drawing, i, width, BEST_COLOUR, false);
        else
            map_draw_trip(drawing->canvas, move->from, move->to, width, BEST_COLOUR);
    }
}

/* The moves that few pupils made lie beneath the others, and first mistakes lie on top. */
static void draw_class_moves(const Drawing *drawing) {
    const ClassMap *map = drawing->map;
    for (int layer = 0; layer < 3; layer++) {
        for (uint32_t i = 0; i < map->debrief->moves.count; i++) {
            const MapMove *move = &map->moves[i];
            uint32_t pupils = map->debrief->moves.items[i].pupils;
            bool is_mistake = move->mistake != DEBRIEF_NONE;
            if (pupils == 0 || layer != (is_mistake ? 2 : pupils > FEW_PUPILS)) continue;
            uint32_t colour = drawing->is_faded ? FADED_COLOUR
                              : is_mistake      ? COLOUR_BAD
                              : move->is_loss   ? LOSS_COLOUR
                                                : CLASS_COLOUR;
            draw_move(drawing, i, width_of(drawing, i), colour, is_mistake && !drawing->is_faded);
        }
    }
}

/* Returns the node to which a mistake's better move leads, or GRAPH_NONE. */
static uint32_t node_after_better_move(const Drawing *drawing, const DebriefMistake *mistake) {
    const StateGraph *graph = drawing->canvas->graph;
    uint32_t from = drawing->map->moves[mistake->move].from;
    Message better;
    if (!client_hints_read_move(drawing->map->scene, &mistake->better, &better)) return GRAPH_NONE;
    Group load = crossing_load_of(&better);
    for (const GraphEdge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++) {
        if (edge->from != from && edge->to != from) continue;
        uint32_t to = edge->from == from ? edge->to : edge->from;
        Group carried = graph_edge_load(graph, edge);
        if (graph->nodes[to].position.boat + 1 == better.cross.to &&
            memcmp(&carried, &load, sizeof load) == 0)
            return to;
    }
    return GRAPH_NONE;
}

static void draw_highlighted_mistake(const Drawing *drawing) {
    const ClassMap *map = drawing->map;
    const DebriefMistake *mistake = &map->debrief->mistakes.items[drawing->highlight.mistake];
    uint32_t from = map->moves[mistake->move].from;
    if (from == GRAPH_NONE) return;
    double width = fmax(width_of(drawing, mistake->move), 4);
    uint32_t better = node_after_better_move(drawing, mistake);
    if (better != GRAPH_NONE && drawing->highlight.path == DEBRIEF_NONE) {
        MapPoint a = map->spots[from], b = map->spots[better];
        map_draw_line(drawing->canvas->ui, a, b, 4, COLOUR_GOOD);
        map_draw_arrowhead(drawing->canvas->ui, a,
                           (MapPoint){lerp(a.x, b.x, 0.66), lerp(a.y, b.y, 0.66)}, 4, COLOUR_GOOD);
    }
    draw_move(drawing, mistake->move, width, COLOUR_BAD, true);
    map_draw_dot(drawing->canvas->ui, map->spots[from], drawing->canvas->radius + 10, COLOUR_TEXT,
                 2.5);
    ui_report_target(drawing->canvas->ui, "highlighted mistake", map->spots[from].x,
                     map->spots[from].y);
}

static void draw_highlighted_path(const Drawing *drawing) {
    const ClassMap *map = drawing->map;
    const DebriefPath *path = &map->debrief->paths.items[drawing->highlight.path];
    for (size_t i = 0; i < path->moves.count; i++) {
        uint32_t index = path->moves.items[i];
        const MapMove *move = &map->moves[index];
        if (move->from == GRAPH_NONE) continue;
        draw_move(drawing, index, 3, move->is_loss ? COLOUR_BAD : MAP_PATH_COLOUR, true);
        ui_report_area(drawing->canvas->ui, "highlighted_moves",
                       rect_of_circle(map->spots[move->from].x, map->spots[move->from].y, 1));
    }
}

/* ---- The nodes and the markers ---- */

/* The nodes that nobody reached are paler, and so are all while something stands out. */
static void draw_nodes(const Drawing *drawing) {
    const ClassMap *map = drawing->map;
    const MapCanvas *canvas = drawing->canvas;
    for (uint32_t node = 0; node < canvas->graph->node_count; node++)
        map_draw_dot(canvas->ui, map->spots[node], canvas->radius,
                     map->visitors[node] > 0 && !drawing->is_faded ? COLOUR_DIM : COLOUR_SCROLL_BAR,
                     0);
    if (drawing->highlight.path != DEBRIEF_NONE) {
        const DebriefPath *path = &map->debrief->paths.items[drawing->highlight.path];
        for (size_t i = 0; i < path->moves.count; i++) {
            uint32_t node = map->moves[path->moves.items[i]].to;
            if (node != GRAPH_NONE)
                map_draw_dot(canvas->ui, map->spots[node], canvas->radius + 1, MAP_PATH_COLOUR, 0);
        }
    }
    MapCanvas larger = *canvas;
    larger.radius += 3;
    map_draw_start_and_goals(&larger);
}

static bool stands_out(const Drawing *drawing, uint32_t move) {
    const Debrief *debrief = drawing->map->debrief;
    Highlight highlight = drawing->highlight;
    if (highlight.path == DEBRIEF_NONE)
        return !drawing->is_faded || debrief->mistakes.items[highlight.mistake].move == move;
    const DebriefPath *path = &debrief->paths.items[highlight.path];
    for (size_t i = 0; i < path->moves.count; i++)
        if (path->moves.items[i] == move) return true;
    return false;
}

static bool shows_number(const Drawing *drawing, uint32_t move) {
    uint32_t mistake = drawing->map->moves[move].mistake;
    return drawing->is_faded ? mistake != DEBRIEF_NONE && mistake == drawing->highlight.mistake
                             : marker_has_number(drawing->map, move);
}

static void draw_crosses(const Drawing *drawing) {
    const ClassMap *map = drawing->map;
    const MapCanvas *canvas = drawing->canvas;
    for (uint32_t spot = canvas->graph->node_count; spot < map->spot_count; spot++) {
        uint32_t move = map->spot_moves[spot];
        if (!map->moves[move].is_loss || shows_number(drawing, move)) continue;
        double radius = marker_cross_radius(map, canvas, move);
        map_draw_dot(canvas->ui, map->spots[spot], radius, WHITE, 0);
        marker_draw_cross(canvas->ui, map->spots[spot], radius,
                          stands_out(drawing, move) ? COLOUR_BAD : FADED_LOSS_COLOUR);
    }
}

/* The most common mistakes lie on top. Returns the one that was clicked, or DEBRIEF_NONE. */
static uint32_t draw_numbers(const Drawing *drawing) {
    const ClassMap *map = drawing->map;
    const MapCanvas *canvas = drawing->canvas;
    uint32_t clicked = DEBRIEF_NONE;
    for (uint32_t spot = canvas->graph->node_count; spot < map->spot_count; spot++) {
        uint32_t move = map->spot_moves[spot];
        if (shows_number(drawing, move) && !map->moves[move].is_loss)
            map_draw_line(canvas->ui, marker_anchor(map, canvas, move), map->spots[spot], 1,
                          COLOUR_BAD);
    }
    for (uint32_t spot = map->spot_count; spot-- > canvas->graph->node_count;) {
        uint32_t index = map->spot_moves[spot];
        if (!shows_number(drawing, index)) continue;
        const MapMove *move = &map->moves[index];
        MapPoint at = map->spots[spot];
        double radius = marker_number_radius(map) + (drawing->is_faded ? 2 : 0);
        marker_draw_number(canvas->ui, at, radius, move->mistake, move->is_loss);
        ui_report_target(canvas->ui, FORMAT("marker %u", move->mistake + 1), at.x, at.y);
        Rect box = rect_of_circle(at.x, at.y, radius + 2);
        canvas->ui->pointer_is_on_target |= ui_is_hovered(canvas->ui, box);
        if (ui_clicked(canvas->ui, box)) clicked = move->mistake;
    }
    return clicked;
}

static uint32_t spot_of_interest(ClassMap *map, const MapCanvas *canvas, Rect area) {
    /* A finger may tap anywhere in the area, and not only among the nodes. */
    MapCanvas whole = *canvas;
    whole.area = rect_grown(area, -MIN_INSET / 2.0);
    uint32_t spot =
        map_spot_of_interest(&whole, (MapSpots){map->spots, map->spot_count, 0}, &map->view.chosen);
    if (spot < canvas->graph->node_count)
        map_draw_dot(canvas->ui, map->spots[spot], canvas->radius + 3, COLOUR_TEXT, 0);
    return spot;
}

uint32_t class_map_draw(ClassMap *map, Ui *ui, Rect area, Highlight highlight, uint32_t *spot) {
    /* The markers of the first move need room around the start. */
    double inset = clamp(fmax(area.width, area.height) / 14, MIN_INSET, MAX_INSET);
    bool is_upright = area.height > area.width;
    Rect inside = rect_centred(area, area.width - (is_upright ? inset : 2 * inset),
                               area.height - (is_upright ? 2 * inset : inset));
    if ((inside.height > inside.width) != is_upright) inside = rect_grown(area, -inset);
    MapCanvas canvas = map_canvas(&map->view.states.graph, &map->view.layout, ui, inside);
    canvas.radius = fmin(canvas.radius, class_map_line_width(map, &canvas, MAX_PUPILS) / 2);
    markers_place(map, &canvas, area);
    Drawing drawing = {map, &canvas, highlight,
                       highlight.mistake != DEBRIEF_NONE || highlight.path != DEBRIEF_NONE};
    if (ui->device == DEVICE_TOUCH && ui_clicked(ui, map->popup)) map->view.chosen = 0;
    ui->section = SECTION_SCENE;
    draw_best_solution(&drawing);
    if (map->extent == MAP_WHOLE) map_draw_edges(&canvas);
    draw_class_moves(&drawing);
    if (highlight.path != DEBRIEF_NONE) draw_highlighted_path(&drawing);
    if (highlight.mistake != DEBRIEF_NONE) draw_highlighted_mistake(&drawing);
    draw_nodes(&drawing);
    draw_crosses(&drawing);
    uint32_t clicked = draw_numbers(&drawing);
    ui->section = SECTION_OTHER;
    ui_report_target(ui, "map start", map->spots[0].x, map->spots[0].y);
    *spot = spot_of_interest(map, &canvas, area);
    return clicked;
}

/* ---- The legend ---- */

typedef enum { SYMBOL_DOT, SYMBOL_LINE, SYMBOL_CROSS, SYMBOL_NUMBER } Symbol;

static void draw_symbol(Ui *ui, MapPoint at, Symbol symbol, uint32_t colour) {
    ui->section = SECTION_SCENE;
    if (symbol == SYMBOL_DOT) map_draw_dot(ui, at, 6, colour, 0);
    if (symbol == SYMBOL_LINE)
        map_draw_line(ui, (MapPoint){at.x - 6, at.y}, (MapPoint){at.x + 6, at.y},
                      colour == BEST_COLOUR ? 10 : 5, colour);
    if (symbol == SYMBOL_CROSS) marker_draw_cross(ui, at, 5, colour);
    if (symbol == SYMBOL_NUMBER) marker_draw_number(ui, at, 9, 0, true);
    ui->section = SECTION_OTHER;
}

double class_map_draw_legend(Ui *ui, Rect area) {
    static const struct {
        const char *name;
        Symbol symbol;
        uint32_t colour;
    } entries[] = {{N_("Start"), SYMBOL_DOT, COLOUR_ACCENT},
                   {N_("Goal"), SYMBOL_DOT, COLOUR_GOOD},
                   {N_("A best solution"), SYMBOL_LINE, BEST_COLOUR},
                   {N_("Thicker for more pupils"), SYMBOL_LINE, CLASS_COLOUR},
                   {N_("Broke a rule"), SYMBOL_CROSS, COLOUR_BAD},
                   {N_("First mistake"), SYMBOL_NUMBER, COLOUR_BAD}};
    TextStyle style = dim_style(TEXT_SMALL, 1);
    Rect whole = {area.x, area.y, area.width, LEGEND_ROW}, row = whole;
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        double width = ui_measure(ui, _(entries[i].name), style, 0).width + 1;
        if (LEGEND_SYMBOL + GAP / 2.0 + width > row.width) {
            whole.y += LEGEND_ROW;
            row = whole;
        }
        Rect box = rect_centred(rect_cut_left(&row, LEGEND_SYMBOL, GAP / 2.0), 0, 0);
        draw_symbol(ui, (MapPoint){box.x, box.y}, entries[i].symbol, entries[i].colour);
        ui_label(ui, rect_cut_left(&row, width, 1.5 * GAP), _(entries[i].name), style);
    }
    return whole.y + LEGEND_ROW - area.y;
}

double class_map_legend_height(Ui *ui, double width) {
    bool was_hidden = ui->is_hidden;
    ui->is_hidden = true;
    double height = class_map_draw_legend(ui, (Rect){.width = width});
    ui->is_hidden = was_hidden;
    return height;
}

const char *class_map_note(const ClassMap *map) {
    if (map->extent == MAP_WHOLE) return "";
    return map->extent == MAP_TOO_LARGE
               ? _("This puzzle is too large to draw whole. The map shows where the class went.")
               : _("The map shows only where the class went.");
}
