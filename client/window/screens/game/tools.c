#include "client/window/screens/game/tools.h"

#include "client/window/screens/game/world_overlays.h"
#include "client/window/ui/slider.h"
#include "common/base/utf8.h"

#include <ctype.h>
#include <string.h>

/* The tuning panel. */

enum { ROW_GAP = 4, ROW = SLIDER_HEIGHT + ROW_GAP, RESET_WIDTH = 84 };

static const TextStyle HELP_STYLE = {11, COLOUR_DIM, .lines = 4};

/* "max_speed" becomes "Max speed". */
static void write_label(Tuning tuning, const Parameter *row, char *label, size_t capacity) {
    const char *name = translate_scene_text(row->name);
    double authored = parameter_get(row, tuning.authored);
    if (!tuning_differs(tuning, row))
        text_copy(label, capacity, name);
    else if (row->is_switch)
        snprintf(label, capacity, authored != 0 ? _("%s (was on)") : _("%s (was off)"), name);
    else
        snprintf(label, capacity, _("%s (was %g)"), name, authored);
    for (char *gap = strchr(label, '_'); gap; gap = strchr(gap, '_')) *gap = ' ';
    label[0] = (char)toupper((unsigned char)label[0]);
}

static bool switch_control(Ui *ui, Rect box, Slider spec, double *value) {
    bool was_on = *value != 0, is_on = was_on, was_disabled = ui->is_disabled;
    ui->is_disabled |= spec.read_only;
    checkbox(ui, box, spec.id, spec.label, &is_on);
    ui->is_disabled = was_disabled;
    *value = is_on;
    return is_on != was_on;
}

/* Returns true if the row is being dragged or pointed at, or has the focus. */
static bool parameter_row(ScreenContext *ctx, Tuning tuning, const Parameter *row, Rect box) {
    Ui *ui = ctx->ui;
    const char *id = FORMAT("tune %s", row->name);
    char label[MAX_WIDGET_ID];
    bool has_no_space = !row->unit[0] || strcmp(row->unit, "°") == 0 || strcmp(row->unit, "×") == 0;
    const char *unit = FORMAT("%s%s", has_no_space ? "" : " ", row->unit);
    write_label(tuning, row, label, sizeof label);
    Slider spec = {id, label, unit, row->min, row->max, .is_fine_near_default = true};
    spec.default_value = parameter_get(row, tuning.authored);
    spec.read_only = !ctx->frame->owns_room;
    if (tuning_differs(tuning, row)) ui_box(ui, (Rect){box.x - 8, box.y, 4, box.height}, GOLD, 2);
    double value = parameter_get(row, tuning.current);
    if ((row->is_switch ? switch_control : slider)(ui, box, spec, &value))
        session_command_latest(ctx->session, row->is_switch ? 0 : ui_id(id),
                               &(Message){MSG_TUNE, .tune = {row->name, value}});
    if (ui->drag.id) return ui->drag.id == ui_id(id);
    return ui->pointer_moved_last ? ui_is_hovered(ui, rect_grown(box, ROW_GAP / 2.0))
                                  : ui_has_focus(ui, id);
}

/* For a table that is too long to show help under each row. One line of help is shared by all. */
static void scrolling_rows(ScreenContext *ctx, Card *card, Tuning tuning, double help_height,
                           size_t *first) {
    size_t count = tuning.table->count;
    size_t shown =
        (size_t)clamp(floor((card->rest.height - help_height - GAP) / ROW), 1, (double)count);
    Rect area = rect_cut_top(&card->rest, (double)shown * ROW, 0);
    scroll_rows(ctx->ui, area, first, shown, count);
    const char *help = shown < count ? _("Point at one to read about it. Scroll for more.")
                                     : _("Point at one to read about it.");
    for (size_t i = *first; i < *first + shown; i++) {
        const Parameter *row = &tuning.table->rows[i];
        if (parameter_row(ctx, tuning, row, rect_cut_top(&area, SLIDER_HEIGHT, ROW_GAP)))
            help = translate_scene_text(row->help);
    }
    ui_box(ctx->ui, rect_cut_top(&card->rest, 1, GAP - 1), COLOUR_BORDER, 0);
    ui_text(ctx->ui, card_row(card, help_height), help, HELP_STYLE);
}

/* `heading` is the free part of the title's row. */
static void tuning_rows(ScreenContext *ctx, Card *card, Rect heading, size_t *first_row) {
    Ui *ui = ctx->ui;
    Tuning tuning = scene_tuning(ctx->host->scene, ctx->frame->game->state);
    const Parameter *rows = tuning.table->rows, *end = rows + tuning.table->count;
    double total_height = 0, tallest_help = 2 * ui_measure(ui, "", HELP_STYLE, 0).height;
    bool is_tuned = false;
    for (const Parameter *row = rows; row < end; row++) {
        double help =
            ui_measure(ui, translate_scene_text(row->help), HELP_STYLE, card->rest.width).height;
        total_height += SLIDER_HEIGHT + help + GAP;
        tallest_help = fmax(tallest_help, help);
        is_tuned |= tuning_differs(tuning, row);
    }
    if (!ctx->frame->owns_room)
        ui_label(ui, rect_cut_right(&heading, 130, 0), _("Set by the owner"),
                 (TextStyle){TEXT_SMALL, COLOUR_DIM, .centred = true});
    else if (button(ui, rect_cut_right(&heading, RESET_WIDTH, 0),
                    (Button){"reset all", _("Reset all"), .dimmed = !is_tuned}))
        session_command(ctx->session, &(Message){MSG_TUNE, .tune = {"", 0}});

    if (total_height > card->rest.height) {
        scrolling_rows(ctx, card, tuning, tallest_help, first_row);
        return;
    }
    for (const Parameter *row = rows; row < end; row++) {
        parameter_row(ctx, tuning, row, rect_cut_top(&card->rest, SLIDER_HEIGHT, 0));
        card_row(card, ui_text(ui, card->rest, translate_scene_text(row->help), HELP_STYLE));
    }
}

/* The network panel. */

/* Numbers that changed in every frame would be unreadable. */
enum { REFRESH_MS = 250 };
enum { MAX_LAG_MS = 500, GRAPH_HEIGHT = 36, SAMPLES_PER_BAR = 5 };

/* Only when the netcode runs does the client measure loss, and only then can it add lag. */
static bool scene_uses_netcode(const Scene *scene) {
    return scene->kind->realtime || scene->kind->client_simulates;
}

static void refresh_stats(ToolsState *tools, ScreenContext *ctx) {
    const Client *client = &ctx->session->client;
    if (platform_now_ms() - tools->stats_ms < REFRESH_MS) return;
    tools->stats_ms = platform_now_ms();
    tools->stats = client->netcode.meter.stats;
    if (scene_uses_netcode(ctx->host->scene) || !server_connection_link(&client->connection))
        return;
    PeerStats peer = server_connection_stats(&client->connection);
    tools->stats.round_trip = peer.round_trip_ms / 1000.0;
    tools->stats.jitter = peer.jitter_ms / 1000.0;
}

static void correction_graph(Ui *ui, Rect box, const NetStats *stats) {
    double top = fmax(0.01, net_stats_correction_percentile(stats, 1));
    double width = box.width * SAMPLES_PER_BAR / NET_STATS_SAMPLES;
    ui_box(ui, box, COLOUR_BUTTON, 4);
    /* Each bar shows the worst of several samples, and the newest bar is at the right. */
    for (size_t age = 0, bar = 1; age < stats->correction_count; bar++) {
        double worst = 0;
        for (; age < bar * SAMPLES_PER_BAR && age < stats->correction_count; age++)
            worst = fmax(worst, stats->corrections[stats->correction_count - 1 - age]);
        double height = fmax(1, box.height * worst / top);
        double x = box.x + box.width - (double)bar * width;
        ui_box(ui, (Rect){x, box.y + box.height - height, width - 1, height}, COLOUR_ACCENT, 0);
    }

    ui_text(ui, rect_grown(box, -3), FORMAT("%.1f cm", top * 100), dim_style(11, 3));
}

static void correction_rows(Ui *ui, Card *card, const NetStats *stats) {
    size_t count = stats->correction_count;
    value_row(ui, next_value_row(card), _("Latest correction"), "%.1f cm",
              count > 0 ? stats->corrections[count - 1] * 100.0 : 0);
    value_row(ui, next_value_row(card), _("99th percentile"), "%.1f cm",
              net_stats_correction_percentile(stats, 0.99) * 100);
    card_row(card, -4);
    correction_graph(ui, rect_cut_top(&card->rest, GRAPH_HEIGHT, 0), stats);
}

static void lag_slider(ScreenContext *ctx, Card *card) {
    Netcode *netcode = &ctx->session->client.netcode;
    double lag = netcode->fake_lag * 1000;
    Slider spec = {"lag", _("Added lag"), " ms", 0, MAX_LAG_MS, .step = 10};
    if (slider(ctx->ui, rect_cut_top(&card->rest, SLIDER_HEIGHT, 0), spec, &lag))
        netcode->fake_lag = lag / 1000;
}

static void network_rows(ToolsState *tools, ScreenContext *ctx, Card *card) {
    Ui *ui = ctx->ui;
    const Scene *scene = ctx->host->scene;
    const NetStats *stats = &tools->stats;
    refresh_stats(tools, ctx);
    value_row(ui, next_value_row(card), _("Round trip"), "%.0f ms", stats->round_trip * 1000);
    value_row(ui, next_value_row(card), _("Jitter"), "%.0f ms", stats->jitter * 1000);
    if (scene_uses_netcode(scene))
        value_row(ui, next_value_row(card), _("Loss"), "%.1f%%", stats->loss * 100);
    value_row(ui, next_value_row(card), _("Traffic in"), "%.0f B/s", stats->bytes_in);
    value_row(ui, next_value_row(card), _("Traffic out"), "%.0f B/s", stats->bytes_out);
    if (scene->kind->realtime) {
        value_row(ui, next_value_row(card), _("Your lead"), "%.0f ms", stats->lead * 1000);
        value_row(ui, next_value_row(card), _("Others' delay"), "%.0f ms", stats->delay * 1000);
        correction_rows(ui, card, stats);
    }
    card_row(card, 0);
    if (scene_uses_netcode(scene)) lag_slider(ctx, card);
    const char *note = scene_uses_netcode(scene)
                           ? _("Nobody steers here, so added lag delays only the pings.")
                           : _("Each move waits for the server, so nothing is predicted.");
    if (scene->kind->realtime) note = _("Outlines mark the server's positions.");
    card_text(ui, card, note, dim_style(11, 3));
}

/* The buttons, and the column of panels and legends. */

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
        network_rows(tools, ctx, &card);
    return card_end(ui, &card);
}

/* Without this warning, lag that was added and forgotten would look like a bad connection. */
static void lag_warning(ScreenContext *ctx, Rect box) {
    Netcode *netcode = &ctx->session->client.netcode;
    const char *text = FORMAT(_("%.0f ms of added lag"), netcode->fake_lag * 1000);
    ui_box(ctx->ui, box, COLOUR_BAD, CORNER_RADIUS);
    Rect inner = rect_grown(box, -4);
    if (button(ctx->ui, rect_cut_right(&inner, 74, 0), (Button){.id = "remove lag", _("Remove")}))
        netcode->fake_lag = 0;
    ui_label(ctx->ui, inner, text, bold_centred(TEXT_SMALL, WHITE));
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
    WorldOverlay overlay = {ctx->ui, ctx->host, .labels = {.camera = ctx->host->draw_list.camera}};
    body_list_fill(ctx->host->scene, &ctx->host->frame.render, &overlay.bodies);
    Rect rest = column;
    if (ctx->session->client.netcode.fake_lag > 0 && scene_uses_netcode(ctx->host->scene) &&
        tools->panel != PANEL_NETWORK)
        lag_warning(ctx, rect_cut_top(&rest, LAG_HEIGHT, GAP));
    if (tools->panel != PANEL_NONE) rect_cut_top(&rest, show_panel(tools, ctx, rest).height, GAP);
    if (tools->panel == PANEL_NETWORK) draw_server_outlines(&overlay);
    if (tools->shows_vectors) show_overlay(&overlay, &rest, side_top, draw_vectors);
    if (tools->shows_grid) show_overlay(&overlay, &rest, side_top, draw_coordinates);
    return tools->panel != PANEL_NONE || tools->shows_vectors || tools->shows_grid ? TOOL_WIDTH : 0;
}
