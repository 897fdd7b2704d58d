/* The small boards of a debrief: that of a mistake, and the popup for a spot of the map. */
#pragma once

#include "client/window/screens/classes/debrief/class_map.h"
#include "client/window/screens/shared/context.h"

/* Draws the position before a move, with those who were about to cross in the boat. */
void board_before_move(const ClassMap *map, ScreenContext *ctx, uint32_t move, Rect box);

/* Call this last, because it may cover anything. `spot` may be GRAPH_NONE. */
void board_popup(ClassMap *map, ScreenContext *ctx, uint32_t spot);
