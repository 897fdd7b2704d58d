/* The tools for studying any scene: tuning, the network's figures, motion arrows and a grid. The
 * game's menu switches them on, and those that are on share one card. */
#pragma once

#include "client/window/screens/shared/hud.h"

enum { TOOL_WIDTH = 300 };

typedef enum { TOOL_TUNING, TOOL_ARROWS, TOOL_GRID, TOOL_NETWORK, TOOL_COUNT } Tool;

/* The tools that have controls need the cursor, and only one of them is on at a time. */
typedef enum { PANEL_NONE, PANEL_TUNING, PANEL_NETWORK } ToolPanel;

/* A plain value that starts as all zeroes. The game screen owns it. */
typedef struct {
    ToolPanel panel;
    bool shows_vectors, shows_grid;
    size_t first_parameter;
    NetStats stats; /* the copy that the network panel shows, and when it was made */
    uint64_t stats_ms;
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

/* The row of buttons and the column that the game screen used before it had a menu. */
void tools_buttons(ToolsState *tools, ScreenContext *ctx, Rect row);
#define TOOLS_FIFTH(a, b, c, d, fifth, ...) fifth
#define TOOLS_COLUMN(tools, ctx, column, top) ((tools_show)(tools, ctx, column).width)
#define tools_show(...) TOOLS_FIFTH(__VA_ARGS__, TOOLS_COLUMN, (tools_show), 0)(__VA_ARGS__)
