#include "client/window/screens/game/tools/tools.h"

#include "client/window/screens/game/tools/tuning.h"
#include "client/window/screens/game/tools/world_overlays.h"

enum { TOOL_PADDING = 12, BUTTON_GAP = 5, TITLE_HEIGHT = 24, LEGEND_HEIGHT = 96, LAG_HEIGHT = 30 };

static bool toggle(Ui *ui, Rect *row, Button spec) {
    return button(ui, rect_cut_left(row, button_width(ui, spec), BUTTON_GAP), spec);
}

void tools_buttons(ToolsState *tools, ScreenContext *ctx, Rect row) {
    Ui *ui = ctx->ui;
    const Scene *scene = ctx->host->scene;
    bool is_tunable = scene_tuning(scene, ctx->frame->game->state).table != NULL;
    bool is_tuning = tools->panel == PANEL_TUNING, is_network = tools->panel == PANEL_NETWORK;
    if (is_tuning && !is_tunable) tools->panel = PANEL_NONE;
    if (!scene->kind->bodies) tools->shows_vectors = false;

    if (is_tunable && toggle(ui, &row, (Button){"tune", _("Tune"), is_tuning, .key = BIND_TUNE}))
        tools->panel = is_tuning ? PANEL_NONE : PANEL_TUNING;
    if (scene->kind->bodies &&
        toggle(ui, &row,
               (Button){"vectors", _("Arrows"), tools->shows_vectors, .key = BIND_ARROWS}))
        tools->shows_vectors = !tools->shows_vectors;
    if (toggle(ui, &row, (Button){"network", _("Network"), is_network, .key = BIND_NETWORK}))
        tools->panel = is_network ? PANEL_NONE : PANEL_NETWORK;
    if (toggle(ui, &row, (Button){"coordinates", _("Grid"), tools->shows_grid, .key = BIND_GRID}))
        tools->shows_grid = !tools->shows_grid;
}

static Rect show_panel(ToolsState *tools, ScreenContext *ctx, Rect column) {
    Ui *ui = ctx->ui;
    bool is_tuning = tools->panel == PANEL_TUNING;
    Card card = card_begin(ui, column.x, column.y, TOOL_WIDTH, TOOL_PADDING);
    card.rest.height = column.height - 2 * TOOL_PADDING;
    Rect heading = card_row(&card, TITLE_HEIGHT);
    if (button(ui, rect_cut_right(&heading, TITLE_HEIGHT, 6), (Button){.id = "close panel", "×"}))
        tools->panel = PANEL_NONE;
    ui_label(ui, heading, is_tuning ? _("Tuning") : _("Network"),
             bold_style(TEXT_BODY, COLOUR_TEXT));
    if (is_tuning)
        tuning_rows(ctx, &card, heading, &tools->first_parameter);
    else
        network_rows(&tools->network, ctx, &card);
    return card_end(ui, &card);
}

/* Without this warning, lag that was added and forgotten would look like a bad connection. */
static void lag_warning(ScreenContext *ctx, Rect box) {
    Ui *ui = ctx->ui;
    Netcode *netcode = &ctx->session->client.netcode;
    const char *text = FORMAT(_("%.0f ms of added lag"), netcode->fake_lag * 1000);
    ui_box(ui, box, COLOUR_BAD, CORNER_RADIUS);
    Rect inner = rect_grown(box, -4);
    if (button(ui, rect_cut_right(&inner, 74, 0), (Button){.id = "remove lag", _("Remove")}))
        netcode->fake_lag = 0;
    ui_label(ui, inner, text, bold_centred(TEXT_SMALL, WHITE));
}

static void show_overlay(WorldOverlay *overlay, Rect *rest, double side_top,
                         void (*draw)(WorldOverlay *, Card *)) {
    Ui *ui = overlay->ui;
    if (rest->height < LEGEND_HEIGHT)
        *rest = (Rect){rest->x + TOOL_WIDTH + GAP, side_top, TOOL_WIDTH, ui->height - side_top};
    Card legend = card_begin(ui, rest->x, rest->y, TOOL_WIDTH, TOOL_PADDING);
    draw(overlay, &legend);
    card_row(&legend, -2);
    rect_cut_top(rest, card_end(ui, &legend).height, GAP);
}

double tools_show(ToolsState *tools, ScreenContext *ctx, Rect column, double side_top) {
    const ViewHost *host = ctx->host;
    WorldOverlay overlay = {ctx->ui, ctx->host, .labels = {.camera = host->draw_list.camera}};
    body_list_fill(host->scene, &host->frame.render, &overlay.bodies);
    Rect rest = column;
    if (ctx->session->client.netcode.fake_lag > 0 && scene_uses_netcode(host->scene) &&
        tools->panel != PANEL_NETWORK)
        lag_warning(ctx, rect_cut_top(&rest, LAG_HEIGHT, GAP));
    if (tools->panel != PANEL_NONE) rect_cut_top(&rest, show_panel(tools, ctx, rest).height, GAP);
    if (tools->panel == PANEL_NETWORK) draw_server_outlines(&overlay);
    if (tools->shows_vectors) show_overlay(&overlay, &rest, side_top, draw_vectors);
    if (tools->shows_grid) show_overlay(&overlay, &rest, side_top, draw_coordinates);
    return tools->panel != PANEL_NONE || tools->shows_vectors || tools->shows_grid ? TOOL_WIDTH : 0;
}
