/* The tools for studying any scene: the tuning and network panels at the left of the game screen,
 * and the overlays of vectors and coordinates. */
#pragma once

#include "client/window/screens/shared/hud.h"

enum { TOOL_WIDTH = 250 };

typedef enum { PANEL_NONE, PANEL_TUNING, PANEL_NETWORK } ToolPanel;

/* A plain value that starts as all zeroes. The game screen owns it. */
typedef struct {
    ToolPanel panel;
    bool shows_vectors, shows_grid;
    size_t first_parameter;
    NetStats stats; /* the copy that the network panel shows, and when it was made */
    uint64_t stats_ms;
} ToolsState;

/* Shows the row of buttons that turn the tools on and off. */
void tools_buttons(ToolsState *tools, ScreenContext *ctx, Rect row);

/* Shows the tools that are on, from the top of a column. Those that do not fit continue in a second
 * column, from `side_top`. Returns the column's width, or 0 if no tool is on. */
double tools_show(ToolsState *tools, ScreenContext *ctx, Rect column, double side_top);
