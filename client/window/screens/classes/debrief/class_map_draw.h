/* Draws a ClassMap and its legend. */
#pragma once

#include "client/window/screens/classes/debrief/class_map.h"

/* Sets `spot` to the one that is being pointed at, or to GRAPH_NONE. Returns the index of a mistake
 * whose number was clicked, or DEBRIEF_NONE. The map must have a node. */
uint32_t class_map_draw(ClassMap *map, Ui *ui, Rect area, Highlight highlight, uint32_t *spot);

/* Draws down from the top of `area`, in as many rows as it needs, and returns their height. */
double class_map_draw_legend(Ui *ui, Rect area);
double class_map_legend_height(Ui *ui, double width);

/* Says what the map leaves out, or is empty. */
const char *class_map_note(const ClassMap *map);
