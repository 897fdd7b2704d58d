/* The tools for studying any scene: tuning, the network's figures, motion arrows and a grid. The
 * game's menu switches them on, and those that are on share one card. */
#pragma once

#include "client/window/screens/game/tools/network.h"
#include "client/window/screens/shared/context.h"

typedef enum { TOOL_TUNING, TOOL_ARROWS, TOOL_GRID, TOOL_NETWORK, TOOL_COUNT } Tool;

/* The tools that have controls need the cursor, and only one of them is on at a time. */
typedef enum { PANEL_NONE, PANEL_TUNING, PANEL_NETWORK } ToolPanel;

/* A plain value that starts as all zeroes. The game screen owns it. */
typedef struct {
    ToolPanel panel;
    bool shows_vectors, shows_grid;
    NetworkReadings network;
    vec2s pointer; /* A finger points nowhere once it has lifted, so its last place is kept. */
    bool has_pointed;
} ToolsState;

/* Whether the open scene has any use for the tool. */
bool tool_is_available(const ScreenContext *ctx, Tool tool);
/* Returns the tool's row in a menu, which is chosen while the tool is on. */
Button tool_menu_item(const ToolsState *tools, Tool tool);
void tool_toggle(ToolsState *tools, Tool tool);

/* Switches a tool on or off if its key was pressed. */
void tools_handle_keys(ToolsState *tools, ScreenContext *ctx);

/* Shows the tools that are on inside `bounds`: along the bottom in a narrow window, and otherwise
 * at the top left. Returns the frame that they cover, which has no area if none is on. */
Rect tools_show(ToolsState *tools, ScreenContext *ctx, Rect bounds);
/* Draws into the world, and adds labels there. Call it after the cards, which the labels avoid. */
void tools_draw_overlays(ToolsState *tools, ScreenContext *ctx);
