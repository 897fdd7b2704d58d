#include "client/window/views/base/world_labels.h"
#include "client/window/views/forces/view_state.h"
#include "common/text/i18n.h"

#include <stdio.h>

enum { LABEL_SIDE = 7, MAX_LABEL = 160, WIDE_WINDOW = 1000 };

typedef enum { RIGHT_OF_POINT, LEFT_OF_POINT } Side;

/* Unlike tags, these never move aside for each other: each belongs to one lane. */
static void label_at(const ForcesView *view, Ui *ui, vec3s point, Side side, const char *text,
                     TextStyle style, uint32_t ground) {
    vec2s at;
    if (!world_to_screen(&view->orbit.camera, ui, point, &at)) return;
    double width = ui_measure(ui, text, style, 0).width + 2 * LABEL_SIDE, height = style.size + 6;
    Rect frame = {round(side == LEFT_OF_POINT ? at.x - width : at.x), round(at.y - height / 2),
                  width, height};
    ui_box(ui, frame, ground, 6);
    frame.x += LABEL_SIDE;
    ui_label(ui, frame, text, style);
}

static void label_mode(const ForcesView *view, size_t first_lane, Ui *ui) {
    const ForceModeInfo *mode = &force_modes[lane_mode(first_lane)];
    char text[MAX_LABEL];
    snprintf(text, sizeof text, _("%s, in %s:   Δv = %s, %s"), _(mode->label), mode->unit,
             mode->formula, mode->is_held ? _("each tick") : _("once"));
    label_at(view, ui, v3(-LANE_BEHIND - 0.6, 0, lane_start(first_lane).z + 1.25), RIGHT_OF_POINT,
             text, (TextStyle){TEXT_SMALL, WHITE, .bold = true}, COLOUR_DARK);
}

static void label_lane(const ForcesView *view, const ForcesState *trial, size_t lane, Ui *ui) {
    TextStyle style = {11, COLOUR_TEXT, .bold = true};
    double z = lane_start(lane).z;
    char text[MAX_LABEL];
    snprintf(text, sizeof text, "%.3g kg", lane_mass(trial, lane));
    label_at(view, ui, v3(-LANE_BEHIND - 0.8, 0, z), LEFT_OF_POINT, text, style, COLOUR_CARD);
    if (force_modes[lane_mode(lane)].is_held && trial->push.ticks > 1 && ui->width >= WIDE_WINDOW)
        snprintf(text, sizeof text, "Δv %.3g × %u = %.4g m/s", lane_change_per_tick(trial, lane),
                 trial->push.ticks, lane_change(trial, lane));
    else
        snprintf(text, sizeof text, "Δv %.4g m/s", lane_change(trial, lane));
    label_at(view, ui, v3(trial->parameters.lane_length + 0.8, 0, z), RIGHT_OF_POINT, text, style,
             COLOUR_CARD);
}

void forces_view_label(const ForcesView *view, const ViewFrame *frame, Ui *ui) {
    ui->draws_beneath = true;
    for (size_t lane = 0; lane < LANE_COUNT; lane++) {
        if (lane % MASS_COUNT == 0) label_mode(view, lane, ui);
        label_lane(view, frame->render.after, lane, ui);
    }
    ui->draws_beneath = false;
}
