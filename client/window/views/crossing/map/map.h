/* Draws a crossing's state map with the path of one game. A MapView starts as all zeroes, and owns
 * its StateMap and its layout until map_free. */
#pragma once

#include "client/window/views/base/view.h"
#include "client/window/views/crossing/map/map_layout.h"
#include "common/kinds/crossing/state_map.h"

enum { MAX_MAP_STATES = 500 };

typedef struct {
    StateMap states;
    MapLayout layout;
    uint32_t chosen; /* the node chosen by a key or a tap, plus 1; or 0 */
} MapView;

/* Builds the map on the first call. It takes a few milliseconds at most, and fails if the puzzle is
 * too large. */
bool map_prepare(MapView *map, const Scene *scene, Error *err);
/* Requires that map_prepare has succeeded. */
void map_draw(MapView *map, const ViewFrame *frame, Ui *ui, Rect area);
void map_free(MapView *map);
