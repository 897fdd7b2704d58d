#include "client/window/screens/game/tools/tools.h"

#include "client/window/screens/game/tools/arrows.h"
#include "client/window/screens/game/tools/grid.h"
#include "client/window/screens/game/tools/tuning.h"
#include "client/window/views/base/panel_rows.h"

static bool tool_is_on(const ToolsState *tools, Tool tool) {
    if (tool == TOOL_ARROWS) return tools->shows_vectors;
    if (tool == TOOL_GRID) return tools->shows_grid;
    return tools->panel == (tool == TOOL_TUNING ? PANEL_TUNING : PANEL_NETWORK);
}

bool tool_is_available(const ScreenContext *ctx, Tool tool) {
    const Scene *scene = ctx->host->scene;
    if (tool == TOOL_TUNING)
        return !ctx->room->is_class_game &&
               scene_tuning(scene, ctx->frame->game->state).table != NULL;
    return tool != TOOL_ARROWS || scene->kind->bodies;
}

Button tool_menu_item(const ToolsState *tools, Tool tool) {
    static const Button items[TOOL_COUNT] = {
        [TOOL_TUNING] = {"tune", N_("Change the physics"), .key = BIND_TUNE, .icon = ICON_SLIDERS},
        [TOOL_ARROWS] = {"vectors", N_("Motion arrows"), .key = BIND_ARROWS, .icon = ICON_FORWARD},
        [TOOL_GRID] = {"coordinates", N_("Grid"), .key = BIND_GRID, .icon = ICON_BOARDS},
        [TOOL_NETWORK] = {"network", N_("Network"), .key = BIND_NETWORK, .icon = ICON_LINK},
    };
    Button item = items[tool];
    item.label = _(item.label);
    item.look = LOOK_MENU_ITEM;
    item.is_chosen = tool_is_on(tools, tool);
    return item;
}

void tool_toggle(ToolsState *tools, Tool tool) {
    bool was_on = tool_is_on(tools, tool);
    if (tool == TOOL_ARROWS)
        tools->shows_vectors = !was_on;
    else if (tool == TOOL_GRID)
        tools->shows_grid = !was_on;
    else
        tools->panel = was_on ? PANEL_NONE : tool == TOOL_TUNING ? PANEL_TUNING : PANEL_NETWORK;
}

void tools_handle_keys(ToolsState *tools, ScreenContext *ctx) {
    for (Tool tool = 0; tool < TOOL_COUNT; tool++)
        if (tool_is_available(ctx, tool) && ui_command(ctx->ui, tool_menu_item(tools, tool).key))
            tool_toggle(tools, tool);
}

/* The list of bodies points into itself, so the overlay must not be copied afterwards. */
static void overlay_init(WorldOverlay *overlay, const ToolsState *tools, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    vec2s middle = {{(float)ui->width / 2, (float)ui->height / 2}};
    *overlay = (WorldOverlay){ui, ctx->host, tools->has_pointed ? tools->pointer : middle,
                              .labels = {.camera = ctx->host->draw_list.camera}};
    body_list_fill(ctx->host->scene, &ctx->host->frame.render, &overlay->bodies);
}

static void tool_rows(ToolsState *tools, ScreenContext *ctx, Card *card, Tool tool) {
    WorldOverlay overlay;
    overlay_init(&overlay, tools, ctx);
    if (tool == TOOL_ARROWS) arrows_rows(&overlay, card);
    if (tool == TOOL_GRID) grid_rows(&overlay, card);
    if (tool == TOOL_TUNING) tuning_rows(ctx, card);
    if (tool == TOOL_NETWORK) network_rows(&tools->network, ctx, card);
}

/* The short readings come before the long panels. A tool that is alone keeps its title in place
 * while its rows scroll. */
static void show_sections(ToolsState *tools, ScreenContext *ctx, Card *card) {
    static const struct {
        Tool tool;
        const char *close_id;
    } sections[] = {{TOOL_ARROWS, "close vectors"},
                    {TOOL_GRID, "close coordinates"},
                    {TOOL_TUNING, "close panel"},
                    {TOOL_NETWORK, "close panel"}};
    Ui *ui = ctx->ui;
    bool warns = has_added_lag(ctx) && tools->panel != PANEL_NETWORK, is_first = !warns;
    bool is_alone =
        warns + tools->shows_vectors + tools->shows_grid + (tools->panel != PANEL_NONE) == 1;
    if (!is_alone) card_scroll_begin(ui, card);
    if (warns) added_lag_row(ctx, card);
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        Tool tool = sections[i].tool;
        if (!tool_is_on(tools, tool)) continue;
        if (!is_first) panel_divider(ui, card);
        is_first = false;
        if (panel_title(ui, card, tool_menu_item(tools, tool).label, sections[i].close_id))
            tool_toggle(tools, tool);
        if (is_alone) card_scroll_begin(ui, card);
        tool_rows(tools, ctx, card, tool);
    }
}

Rect tools_show(ToolsState *tools, ScreenContext *ctx, Rect bounds) {
    for (Tool tool = 0; tool < TOOL_COUNT; tool++)
        if (tool_is_on(tools, tool) && !tool_is_available(ctx, tool)) tool_toggle(tools, tool);
    /* Each panel has its own id, so that it starts at its top when it replaces the other. */
    Card card = side_panel_begin(ctx->ui, FORMAT("tools %d", (int)tools->panel), bounds,
                                 PANEL_AT_LEFT, DEFAULT_PANEL_WIDTH);
    show_sections(tools, ctx, &card);
    return card_drop_if_empty(ctx->ui, &card) ? (Rect){0} : card_end(ctx->ui, &card);
}

void tools_draw_overlays(ToolsState *tools, ScreenContext *ctx) {
    Ui *ui = ctx->ui;
    if (ui->pointer_x >= 0 && !ui->pointer_is_taken && !ui->is_disabled) {
        tools->pointer = (vec2s){{(float)ui->pointer_x, (float)ui->pointer_y}};
        tools->has_pointed = true;
    }
    WorldOverlay overlay;
    overlay_init(&overlay, tools, ctx);
    if (tools->panel == PANEL_NETWORK) draw_server_outlines(&overlay);
    if (tools->shows_vectors) arrows_draw(&overlay);
    if (tools->shows_grid) grid_draw(&overlay);
}
