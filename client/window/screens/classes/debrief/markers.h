/* The markers of a ClassMap: a cross at the end of each losing move, and the number of each first
 * mistake. Each goes in the nearest free space, and is joined to its place by a line. */
#pragma once

#include "client/window/screens/classes/debrief/class_map.h"

/* Places all the map's spots inside `bounds`, unless they are there already. */
void markers_place(ClassMap *map, const MapCanvas *canvas, Rect bounds);

/* A small map has room for the numbers of only the most common mistakes. */
bool marker_has_number(const ClassMap *map, uint32_t move);
double marker_cross_radius(const ClassMap *map, const MapCanvas *canvas, uint32_t move);
double marker_number_radius(const ClassMap *map);

/* Where a marker's line begins: at the node before a loss, or halfway along any other move. */
MapPoint marker_anchor(const ClassMap *map, const MapCanvas *canvas, uint32_t move);

/* Draws the number of the mistake with that index. It is filled in if the mistake broke a rule. */
void marker_draw_number(Ui *ui, MapPoint at, double radius, uint32_t mistake, bool is_loss);
void marker_draw_cross(Ui *ui, MapPoint at, double radius, uint32_t colour);
