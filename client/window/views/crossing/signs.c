/* What is written on the water: how the boat is loaded, where it can go, and where a hint
 * points. */
#include "client/window/views/crossing/view_state.h"

#include "common/text/i18n.h"

#include <stdio.h>

enum { SIGN_WIDTH = 100, PLAIN_TO_SEE = 4 };

static void separate(Buffer *text) {
    if (text->size > 0) buffer_append_text(text, " · ");
}

static void describe_load(const Puzzle *puzzle, const Crossing *crossing, Buffer *text) {
    Group load = crossing_group(puzzle, crossing, ABOARD);
    uint32_t crew = group_size(puzzle, &load), weight = 0, rowers = 0;
    for (uint32_t role = 0; role < puzzle->role_count; role++) {
        weight += load.of[role] * puzzle->roles[role].weight;
        if (puzzle->roles[role].rows) rowers += load.of[role];
    }
    bool walks = puzzle->setting == SETTING_BRIDGE;
    if (puzzle->seats > PLAIN_TO_SEE || walks)
        buffer_printf(text, walks ? _("%u of %u places") : _("%u of %u seats"), crew,
                      puzzle->seats);
    if (puzzle->max_weight > 0) {
        separate(text);
        buffer_printf(text, _("Weight %u of %u"), weight, puzzle->max_weight);
    }
    if (crew > 0 && puzzle_has_paces(puzzle)) {
        separate(text);
        buffer_printf(text, _("Costs %u"), trip_cost(puzzle, &load));
    }
    if (puzzle->min_crew > 1 && crew < puzzle->min_crew) {
        separate(text);
        buffer_printf(text, _("Needs a crew of %u"), puzzle->min_crew);
    } else if (crew > 0 && rowers == 0) {
        separate(text);
        buffer_append_text(text, walks ? _("Needs a torchbearer") : _("Needs a rower"));
    }
}

static double top_of_signs(const River *river, const Ui *ui) {
    Rect boat = river_boat_area(river, ui);
    return round(boat.y + boat.height) + 4;
}

double river_draw_gauge(const River *river, const ViewMoment *moment, Ui *ui) {
    Rect boat = river_boat_area(river, ui);
    double top = top_of_signs(river, ui) + (river->puzzle->island ? SIGN_HEIGHT + 4 : 0);
    Buffer text = {0};
    if (moment->game->status <= STATUS_PAUSED)
        describe_load(river->puzzle, moment->game->state, &text);
    if (text.size > 0) {
        Style style = {12, INK, true, true, 1};
        double width = ui_measure(ui, buffer_text(&text), style, 0).width + 2 * GAP;
        Rect frame = {round(boat.x + (boat.width - width) / 2), top, width, GAUGE_HEIGHT};
        ui->draws_beneath = true;
        ui_box(ui, frame, PAPER, GAUGE_HEIGHT / 2.0);
        ui_label(ui, frame, buffer_text(&text), style);
        ui->draws_beneath = false;
        top += GAUGE_HEIGHT;
    }
    buffer_free(&text);
    return top;
}

uint32_t river_offer_landings(const River *river, const ViewMoment *moment, Ui *ui) {
    static const char *const ids[] = {"to near", "to island", "to far"};
    static const char *const words[] = {N_("Near bank →"), N_("↑ Island"), N_("← Far bank")};
    const Crossing *crossing = moment->game->state;
    if (!river->puzzle->island || !crossing_is_docked(crossing)) return 0;
    double middle = river_on_screen(river, ui, v3(0, 0, 0)).x;
    double step =
        fmax(river_on_screen(river, ui, layout_dock(&river->layout, LANDING_NEAR)).x - middle,
             SIGN_WIDTH + 4);
    uint32_t chosen = 0;
    for (uint32_t landing = 0; landing < LANDING_COUNT; landing++) {
        if (!trip_exists(river->puzzle, crossing->boat, landing)) continue;
        Rect sign = {round(middle + step * ((double)LANDING_ISLAND - landing) - SIGN_WIDTH / 2.0),
                     top_of_signs(river, ui), SIGN_WIDTH, SIGN_HEIGHT};
        bool is_lit = !ui->pointer_is_taken && ui_points_at(ui, sign);
        ui->draws_beneath = true;
        ui_box(ui, sign, is_lit ? WELL_LIT : PAPER, CORNER);
        if (river->guide.landing == landing + 1)
            ui_shape(ui, (Shape2d){rect_grown(sign, 2), GUIDE_COLOUR << 8 | 0xFF,
                                   .radius = CORNER + 2, .outline = 3});
        ui_label(ui, sign, _(words[landing]), (Style){TEXT_SMALL, ACCENT, true, true, 1});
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
    } coats[] = {{9, NIGHT | 0xFF}, {5, GUIDE_COLOUR << 8 | 0xFF}};
    for (size_t i = 0; i < COUNT_OF(coats); i++) {
        double thickness = coats[i].thickness, length = thickness + 11;
        for (int side = -1; side <= 1; side += 2)
            ui_shape(ui, (Shape2d){{round(x) + 4 * side - length / 2,
                                    round(tip) - 8 - thickness / 2, length, thickness},
                                   coats[i].colour,
                                   .radius = thickness / 2,
                                   .turn = -side * PI / 4});
    }
}

static void point_out(const River *river, const Crossing *crossing, Ui *ui, uint32_t figure,
                      double bob) {
    const Layout *layout = &river->layout;
    Rect area = river_figure_area(river, ui, figure);
    bool has_plate_above = layout->has_plates && !layout->is_crowd &&
                           layout_is_behind(layout, crossing->places[figure], figure);
    double x = area.x + area.width / 2, y = area.y + (has_plate_above ? -PLATE_HEIGHT - 5 : 6);
    if (river->guide.goes[figure])
        draw_arrow(ui, x, y - bob);
    else
        bubble(ui, x, y - 6, _("Off"), NIGHT, 11);
    char id[24];
    snprintf(id, sizeof id, "%s %u", river->guide.goes[figure] ? "take" : "leave", figure);
    ui_report_target(ui, id, x, area.y + area.height / 2);
}

void river_draw_guide(const River *river, const ViewMoment *moment, Ui *ui) {
    double bob = 3 * fabs(sin(moment->idle_seconds * 4));
    bool is_loaded = true;
    ui->draws_beneath = true;
    for (uint32_t figure = 0; figure < river->puzzle->figure_count; figure++) {
        if (!river->guide.must_step[figure]) continue;
        is_loaded = false;
        point_out(river, moment->game->state, ui, figure, bob);
    }
    if (is_loaded && river->guide.landing) {
        vec3s dock = layout_dock(&river->layout, river->guide.landing - 1);
        vec2s at = river_on_screen(river, ui, moved(dock, 0, BANK_HEIGHT, 0));
        draw_arrow(ui, at.x, at.y - bob);
        ui_report_target(ui, "hinted landing", at.x, at.y);
    }
    ui->draws_beneath = false;
}
