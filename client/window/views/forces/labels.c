#include "client/window/views/forces/view_state.h"
#include "client/window/views/parts/world_labels.h"
#include "common/text/i18n.h"

#include <stdio.h>

enum { LABEL_SIDE = 7, LONGEST_LABEL = 160, WIDE_WINDOW = 1000 };

typedef enum { RIGHT_OF_POINT, LEFT_OF_POINT } Side;

/* Unlike tags, these never move aside for each other: each belongs to one lane. */
static void label_at(const Rink *rink, Ui *ui, vec3s point, Side side, const char *text,
                     Style style, uint32_t ground) {
    vec2s at;
    if (!point_on_screen(&rink->orbit.camera, ui, point, &at)) return;
    double width = ui_measure(ui, text, style, 0).width + 2 * LABEL_SIDE, height = style.size + 6;
    Rect frame = {round(side == LEFT_OF_POINT ? at.x - width : at.x), round(at.y - height / 2),
                  width, height};
    ui_box(ui, frame, ground, 6);
    frame.x += LABEL_SIDE;
    ui_label(ui, frame, text, style);
}

static void label_mode(const Rink *rink, size_t first_lane, Ui *ui) {
    const ModeFacts *mode = &mode_facts[lane_mode(first_lane)];
    char text[LONGEST_LABEL];
    snprintf(text, sizeof text, _("%s, in %s:   Δv = %s, %s"), _(mode->label), mode->unit,
             mode->formula, mode->is_held ? _("each tick") : _("once"));
    label_at(rink, ui, v3(-LANE_BEHIND - 0.6, 0, lane_start(first_lane).z + 1.25), RIGHT_OF_POINT,
             text, (Style){TEXT_SMALL, WHITE, .bold = true}, NIGHT);
}

static void label_lane(const Rink *rink, const Trial *trial, size_t lane, Ui *ui) {
    Style style = {11, INK, .bold = true};
    double z = lane_start(lane).z;
    char text[LONGEST_LABEL];
    snprintf(text, sizeof text, "%.3g kg", lane_mass(trial, lane));
    label_at(rink, ui, v3(-LANE_BEHIND - 0.8, 0, z), LEFT_OF_POINT, text, style, PAPER);
    if (mode_facts[lane_mode(lane)].is_held && trial->push.ticks > 1 && ui->width >= WIDE_WINDOW)
        snprintf(text, sizeof text, "Δv %.3g × %u = %.4g m/s", lane_change_per_tick(trial, lane),
                 trial->push.ticks, lane_change(trial, lane));
    else
        snprintf(text, sizeof text, "Δv %.4g m/s", lane_change(trial, lane));
    label_at(rink, ui, v3(trial->parameters.lane_length + 0.8, 0, z), RIGHT_OF_POINT, text, style,
             PAPER);
}

void rink_label(const Rink *rink, const ViewMoment *moment, Ui *ui) {
    ui->draws_beneath = true;
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        if (lane % MASS_COUNT == 0) label_mode(rink, lane, ui);
        label_lane(rink, moment->picture.after, lane, ui);
    }
    ui->draws_beneath = false;
}
