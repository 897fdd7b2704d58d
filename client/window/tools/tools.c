#include "client/window/tools/tools.h"

#include "common/text/i18n.h"

#include <stdarg.h>
#include <stdio.h>

enum { BUTTON_GAP = 5, TITLE_HEIGHT = 24, LEGEND_HEIGHT = 96, LAG_HEIGHT = 30 };

void reading(Ui *ui, Rect row, const char *name, const char *format, ...) {
    Buffer value = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&value, format, arguments);
    va_end(arguments);
    TextStyle style = {TEXT_SMALL, COLOUR_TEXT, .bold = true};
    double width = ui_measure(ui, buffer_text(&value), style, 0).width + 1;
    ui_label(ui, rect_cut_right(&row, width, 4), buffer_text(&value), style);
    ui_label(ui, row, name, (TextStyle){TEXT_SMALL, COLOUR_DIM, .lines = 1});
    buffer_free(&value);
}

void ring_draw(DrawList *draw_list, vec3s centre, vec3s arm, vec3s other_arm, LineStyle stroke) {
    enum { SIDES = 24 };
    vec3s points[SIDES + 1];
    for (int i = 0; i <= SIDES; i++) {
        float angle = (float)(2 * PI * i / SIDES);
        points[i] =
            glms_vec3_muladds(other_arm, sinf(angle), glms_vec3_muladds(arm, cosf(angle), centre));
    }
    draw_list_path(draw_list, points, COUNT_OF(points), stroke);
}

double viewing_distance(const Camera *camera) {
    /* A camera in someone's head has its target just in front of it. */
    const double least = 6;
    return fmax(glms_vec3_distance(camera->eye, camera->target), least);
}

static bool toggle(Ui *ui, Rect *row, Button spec) {
    return button(ui, rect_cut_left(row, button_width(ui, spec), BUTTON_GAP), spec);
}

void tool_buttons(App *app, Rect row) {
    Ui *ui = &app->ui;
    ToolsState *form = &app->game.tools;
    const Scene *scene = app->host.scene;
    bool is_tunable = scene_tuning(scene, app->host.frame.game->state).table != NULL;
    bool tunes = form->panel == PANEL_TUNING, measures = form->panel == PANEL_NETWORK;
    if (tunes && !is_tunable) form->panel = PANEL_NONE;
    if (!scene->kind->bodies) form->shows_vectors = false;

    if (is_tunable && toggle(ui, &row, (Button){"tune", _("Tune"), tunes, .key = BIND_TUNE}))
        form->panel = tunes ? PANEL_NONE : PANEL_TUNING;
    if (scene->kind->bodies &&
        toggle(ui, &row, (Button){"vectors", _("Arrows"), form->shows_vectors, .key = BIND_ARROWS}))
        form->shows_vectors = !form->shows_vectors;
    if (toggle(ui, &row, (Button){"network", _("Network"), measures, .key = BIND_NETWORK}))
        form->panel = measures ? PANEL_NONE : PANEL_NETWORK;
    if (toggle(ui, &row, (Button){"coordinates", _("Grid"), form->shows_grid, .key = BIND_GRID}))
        form->shows_grid = !form->shows_grid;
}

static Rect panel(App *app, Rect column) {
    Ui *ui = &app->ui;
    ToolsState *form = &app->game.tools;
    bool tunes = form->panel == PANEL_TUNING;
    Card card = card_begin(ui, column.x, column.y, TOOL_WIDTH, TOOL_PADDING);
    card.rest.height = column.height - 2 * TOOL_PADDING;
    Rect heading = card_row(&card, TITLE_HEIGHT);
    if (button(ui, rect_cut_right(&heading, TITLE_HEIGHT, 6), (Button){.id = "close panel", "×"}))
        form->panel = PANEL_NONE;
    ui_label(ui, heading, tunes ? _("Tuning") : _("Network"),
             (TextStyle){TEXT_BODY, COLOUR_TEXT, .bold = true});
    if (tunes)
        tuning_rows(app, &card, heading);
    else
        network_rows(app, &card);
    return card_end(ui, &card);
}

/* Lag that was dialled in and forgotten would pass for a bad connection. */
static void lag_warning(App *app, Rect box) {
    Ui *ui = &app->ui;
    Netcode *netcode = &app->session.client.netcode;
    char text[48];
    snprintf(text, sizeof text, _("%.0f ms of added lag"), netcode->fake_lag * 1000);
    ui_box(ui, box, COLOUR_BAD, CORNER_RADIUS);
    Rect inner = rect_grown(box, -4);
    if (button(ui, rect_cut_right(&inner, 74, 0), (Button){.id = "remove lag", _("Remove")}))
        netcode->fake_lag = 0;
    ui_label(ui, inner, text, (TextStyle){TEXT_SMALL, WHITE, true, true, 1});
}

static void show_overlay(WorldOverlay *overlay, Rect *rest, double side_top,
                         void (*draw)(WorldOverlay *, Card *)) {
    Ui *ui = &overlay->app->ui;
    if (rest->height < LEGEND_HEIGHT)
        *rest = (Rect){rest->x + TOOL_WIDTH + GAP, side_top, TOOL_WIDTH, ui->height - side_top};
    Card legend = card_begin(ui, rest->x, rest->y, TOOL_WIDTH, TOOL_PADDING);
    draw(overlay, &legend);
    card_row(&legend, -2);
    rect_cut_top(rest, card_end(ui, &legend).height, GAP);
}

double tools_show(App *app, Rect column, double side_top) {
    const ToolsState *form = &app->game.tools;
    const ViewHost *host = &app->host;
    WorldOverlay overlay = {app, .tags = {.camera = host->draw_list.camera}};
    body_list_fill(host->scene, &host->frame.render, &overlay.bodies);
    Rect rest = column;
    if (app->session.client.netcode.fake_lag > 0 && is_metered(host->scene) &&
        form->panel != PANEL_NETWORK)
        lag_warning(app, rect_cut_top(&rest, LAG_HEIGHT, GAP));
    if (form->panel != PANEL_NONE) rect_cut_top(&rest, panel(app, rest).height, GAP);
    if (form->panel == PANEL_NETWORK) ghosts_draw(&overlay);
    if (form->shows_vectors) show_overlay(&overlay, &rest, side_top, vectors_draw);
    if (form->shows_grid) show_overlay(&overlay, &rest, side_top, coordinates_draw);
    return form->panel != PANEL_NONE || form->shows_vectors || form->shows_grid ? TOOL_WIDTH : 0;
}
