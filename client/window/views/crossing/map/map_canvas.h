/* What the state map of a game and that of a class have in common: their dots and lines, and how
 * one of the dots is pointed at. A MapCanvas is a plain value that lasts for one pass. */
#pragma once

#include "client/window/ui/ui.h"
#include "client/window/views/crossing/map/map_layout.h"

#define MAP_PATH_COLOUR 0xC8620CFFU

/* A map, placed in a rectangle of the window. */
typedef struct {
    const StateGraph *graph;
    const MapLayout *layout;
    Ui *ui;
    Rect area;
    double spacing;  /* the least distance between two columns, or two nodes of one */
    double radius;   /* the radius of a node's dot */
    bool is_upright; /* the start is then at the bottom, and not at the left */
} MapCanvas;

/* The outermost nodes lie on the edge of `area`. */
MapCanvas map_canvas(const StateGraph *graph, const MapLayout *layout, Ui *ui, Rect area);
MapPoint map_node_position(const MapCanvas *canvas, uint32_t node);

/* An `outline` of 0 fills the dot. */
void map_draw_dot(Ui *ui, MapPoint at, double radius, uint32_t colour, double outline);
void map_draw_line(Ui *ui, MapPoint from, MapPoint to, double width, uint32_t colour);
void map_draw_trip(const MapCanvas *canvas, uint32_t from, uint32_t to, double width,
                   uint32_t colour);

/* The arrowhead is at `to`, and suits a line of that width. */
void map_draw_arrowhead(Ui *ui, MapPoint from, MapPoint to, double width, uint32_t colour);
/* An edge that can be sailed only one way has an arrowhead. */
void map_draw_edge(const MapCanvas *canvas, const GraphEdge *edge, double width, uint32_t colour);

/* Draws every edge of the graph faintly. */
void map_draw_edges(const MapCanvas *canvas);
bool map_has_one_way_trips(const StateGraph *graph);
void map_draw_start_and_goals(const MapCanvas *canvas);

/* The places that can be pointed at, in units. */
typedef struct {
    const MapPoint *items;
    uint32_t count;
    uint32_t first; /* where the keys begin */
} MapSpots;

/* Returns the spot that is under the pointer or was chosen by a tap or by keys, or GRAPH_NONE.
 * `chosen` starts as 0, and keeps that choice from one pass to the next. */
uint32_t map_spot_of_interest(const MapCanvas *canvas, MapSpots spots, uint32_t *chosen);

/* Says how to do that with the device in use. */
KeyText map_pointing_help(const Ui *ui);
