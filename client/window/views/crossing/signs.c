/* What is written on the water: how the boat is loaded, where it can go, and where a hint
 * points. */
#include "client/window/views/crossing/view_state.h"

#include "common/text/i18n.h"

#include <stdio.h>

enum { SIGN_WIDTH = 100, MAX_SEATS_WITHOUT_GAUGE = 4 };

static void separate(Buffer *text) {
    if (text->size > 0) buffer_append_text(text, " · ");
}

static void describe_load(const CrossingSpec *puzzle, const CrossingState *crossing, Buffer *text) {
    Group load = crossing_group(puzzle, crossing, ABOARD);
    uint32_t crew = group_size(puzzle, &load), weight = 0, rowers = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        weight += load.of[role] * puzzle->roles[role].weight;
        if (puzzle->roles[role].rows) rowers += load.of[role];
    }
    bool is_bridge = puzzle->setting == SETTING_BRIDGE;
    if (puzzle->seats > MAX_SEATS_WITHOUT_GAUGE || is_bridge)
        buffer_printf(text, is_bridge ? _("%u of %u places") : _("%u of %u seats"), crew,
                      puzzle->seats);
    if (puzzle->max_weight > 0) {
        separate(text);
        buffer_printf(text, _("Weight %u of %u"), weight, puzzle->max_weight);
    }
    if (crew > 0 && crossing_has_paces(puzzle)) {
        separate(text);
        buffer_printf(text, _("Costs %u"), trip_cost(puzzle, &load));
    }
    if (puzzle->min_crew > 1 && crew < puzzle->min_crew) {
        separate(text);
        buffer_printf(text, _("Needs a crew of %u"), puzzle->min_crew);
    } else if (crew > 0 && rowers == 0) {
        separate(text);
        buffer_append_text(text, is_bridge ? _("Needs a torchbearer") : _("Needs a rower"));
    }
}

static double top_of_signs(const CrossingView *view, const Ui *ui) {
    Rect boat = hit_box_boat(view, ui);
    return round(boat.y + boat.height) + 4;
}

double overlay_draw_gauge(const CrossingView *view, const ViewFrame *frame, Ui *ui) {
    Rect boat = hit_box_boat(view, ui);
    double top = top_of_signs(view, ui) + (view->puzzle->island ? SIGN_HEIGHT + 4 : 0);
    Buffer text = {0};
    if (frame->game->status <= STATUS_PAUSED)
        describe_load(view->puzzle, frame->game->state, &text);
    if (text.size > 0) {
        TextStyle style = {12, COLOUR_TEXT, true, true, 1};
        double width = ui_measure(ui, buffer_text(&text), style, 0).width + 2 * GAP;
        Rect box = {round(boat.x + (boat.width - width) / 2), top, width, GAUGE_HEIGHT};
        ui->draws_beneath = true;
        ui_box(ui, box, COLOUR_CARD, GAUGE_HEIGHT / 2.0);
        ui_label(ui, box, buffer_text(&text), style);
        ui->draws_beneath = false;
        top += GAUGE_HEIGHT;
    }
    buffer_free(&text);
    return top;
}

uint32_t overlay_landing_signs(const CrossingView *view, const ViewFrame *frame, Ui *ui) {
    static const char *const ids[] = {"to near", "to island", "to far"};
    static const char *const words[] = {N_("Near bank →"), N_("↑ Island"), N_("← Far bank")};
    const CrossingState *crossing = frame->game->state;
    if (!view->puzzle->island || !crossing_is_docked(crossing)) return 0;
    double middle = screen_point(view, ui, v3(0, 0, 0)).x;
    double step = fmax(screen_point(view, ui, layout_dock(&view->layout, LANDING_NEAR)).x - middle,
                       SIGN_WIDTH + 4);
    uint32_t chosen = 0;
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++) {
        if (!trip_exists(view->puzzle, crossing->boat, landing)) continue;
        Rect sign = {round(middle + step * ((double)LANDING_ISLAND - landing) - SIGN_WIDTH / 2.0),
                     top_of_signs(view, ui), SIGN_WIDTH, SIGN_HEIGHT};
        bool is_lit = !ui->pointer_is_taken && ui_is_hovered(ui, sign);
        ui->draws_beneath = true;
        ui_box(ui, sign, is_lit ? COLOUR_BUTTON_HOVER : COLOUR_CARD, CORNER_RADIUS);
        if (view->hint.landing == landing + 1)
            ui_shape(ui, (Shape2d){rect_grown(sign, 2), HINT_COLOUR << 8 | 0xFF,
                                   .radius = CORNER_RADIUS + 2, .outline = 3});
        ui_label(ui, sign, _(words[landing]),
                 (TextStyle){TEXT_SMALL, COLOUR_ACCENT, true, true, 1});
        ui->draws_beneath = false;
        ui_report_target(ui, ids[landing], sign.x + sign.width / 2, sign.y + sign.height / 2);
        if (!is_lit) continue;
        ui->pointer_is_taken = ui->pointer_is_on_target = true;
        if (ui_clicked(ui, sign)) chosen = landing + 1;
    }
    return chosen;
}

static void draw_arrow(Ui *ui, double x, double tip) {
    static const struct {
        double thickness;
        uint32_t colour;
    } layers[] = {{9, COLOUR_DARK | 0xFF}, {5, HINT_COLOUR << 8 | 0xFF}};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        double thickness = layers[i].thickness, length = thickness + 11;
        for (int side = -1; side <= 1; side += 2)
            ui_shape(ui, (Shape2d){{round(x) + 4 * side - length / 2,
                                    round(tip) - 8 - thickness / 2, length, thickness},
                                   layers[i].colour,
                                   .radius = thickness / 2,
                                   .rotation = -side * PI / 4});
    }
}

static void draw_figure_hint(const CrossingView *view, const CrossingState *crossing, Ui *ui,
                             uint32_t figure, double bob) {
    const Layout *layout = &view->layout;
    Rect area = hit_box_figure(view, ui, figure);
    bool has_tag_above = layout->has_name_tags && !layout->is_crowd &&
                         layout_is_behind(layout, crossing->places[figure], figure);
    double x = area.x + area.width / 2, y = area.y + (has_tag_above ? -NAME_TAG_HEIGHT - 5 : 6);
    if (view->hint.goes[figure])
        draw_arrow(ui, x, y - bob);
    else
        tooltip(ui, x, y - 6, _("Off"), COLOUR_DARK, 11);
    char id[24];
    snprintf(id, sizeof id, "%s %u", view->hint.goes[figure] ? "take" : "leave", figure);
    ui_report_target(ui, id, x, area.y + area.height / 2);
}

void overlay_draw_hint(const CrossingView *view, const ViewFrame *frame, Ui *ui) {
    double bob = 3 * fabs(sin(frame->decor_seconds * 4));
    bool is_loaded = true;
    ui->draws_beneath = true;
    for (uint32_t figure = 0; figure < view->puzzle->figure_count; figure++) {
        if (!view->hint.must_hop[figure]) continue;
        is_loaded = false;
        draw_figure_hint(view, frame->game->state, ui, figure, bob);
    }
    if (is_loaded && view->hint.landing) {
        vec3s dock = layout_dock(&view->layout, view->hint.landing - 1);
        vec2s at = screen_point(view, ui, v3_offset(dock, 0, BANK_HEIGHT, 0));
        draw_arrow(ui, at.x, at.y - bob);
        ui_report_target(ui, "hinted landing", at.x, at.y);
    }
    ui->draws_beneath = false;
}
