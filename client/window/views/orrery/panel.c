#include "client/window/views/orrery/panel.h"

#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/slider.h"
#include "client/window/views/base/button_bar.h"
#include "client/window/views/base/panel_rows.h"
#include "client/window/views/orrery/input.h"

bool orrery_buttons(void *self, const ViewFrame *frame, Ui *ui, Rect *bar, Message *action) {
    enum { MORE, FOLLOW, OVERVIEW };
    (void)frame, (void)action;
    OrreryView *view = self;
    bool follows = view->followed != NO_BODY;
    const Button row[] = {
        [MORE] = {"more", _("More"), .is_chosen = view->shows_more, .icon = ICON_SLIDERS},
        [FOLLOW] = {"follow", follows ? _("Next") : _("Fly closer"), true, .key = BIND_FOLLOW},
        [OVERVIEW] = {"overview", _("See all"), .key = BIND_OVERVIEW, .icon = ICON_EYE},
    };
    int pressed = button_bar(ui, *bar, row, follows ? 3 : 2);
    if (pressed == MORE) view->shows_more = !view->shows_more;
    if (pressed == OVERVIEW) orrery_follow(view, NO_BODY);
    if (pressed == FOLLOW)
        orrery_follow(view, follows ? (view->followed + 1) % view->spec->links.count : 0);
    return false;
}

static bool speed_controls(const OrrerySpec *spec, const ViewFrame *frame, Ui *ui, Card *card,
                           double *speed) {
    static const struct {
        const char *id, *label;
        double speed;
    } presets[] = {{"speed -1", "−1×", -1},
                   {"speed 0", "0×", 0},
                   {"speed 0.2", "0.2×", 0.2},
                   {"speed 1", "1×", 1},
                   {"speed 4", "4×", 4}};
    const Parameter *scale = &orrery_parameters.rows[0];
    Slider def = {.id = "speed",
                  .label = _("Speed of time"),
                  .unit = "×",
                  .min = scale->min,
                  .max = scale->max,
                  .default_value = spec->parameters.time_scale,
                  .step = 0.1,
                  .read_only = !frame->owns_room};
    bool changed = slider(ui, card_row(card, SLIDER_HEIGHT), def, speed);
    if (!frame->owns_room) return false;
    Rect row = card_row(card, CONTROL_HEIGHT);
    size_t count = COUNT_OF(presets);
    double width = (row.width + 4) / (double)count - 4;
    for (size_t i = 0; i < count; i++) {
        Button preset = {presets[i].id, presets[i].label, .is_chosen = *speed == presets[i].speed};
        if (!button(ui, rect_cut_left(&row, width, 4), preset)) continue;
        *speed = presets[i].speed;
        changed = true;
    }
    return changed;
}

/* Rounds to three figures, which %g alone would write with an exponent from 1000 on. */
static double seconds_per_turn(double degrees_per_second) {
    double seconds = 360 / fabs(degrees_per_second), unit = pow(10, floor(log10(seconds)) - 2);
    return round(seconds / unit) * unit;
}

static void describe_followed(const OrreryView *view, Ui *ui, Card *card) {
    const OrrerySpec *spec = view->spec;
    const OrreryBody *body = &spec->bodies[view->followed];
    double turning = body->orbit.rate + body->orbit.spin;
    card_text(ui, card, FORMAT(_("Following %s"), translate_scene_text(body->label)),
              (TextStyle){TEXT_BODY, COLOUR_TEXT, .bold = true, .lines = 3});
    Buffer text = {0};
    if (body->orbit.rate != 0)
        add_sentence(&text, _("It goes once round its path in %g seconds."),
                     seconds_per_turn(body->orbit.rate));
    if (turning != 0)
        add_sentence(&text, _("It spins once in %g seconds."), seconds_per_turn(turning));
    if (view->shows_more && body->orbit.rate != 0)
        add_sentence(&text, _("It is %.3g m from the middle of its path."),
                     vec_length(body->orbit.arm));
    if (text.size > 0) panel_note(ui, card, buffer_text(&text));
    buffer_free(&text);
    card->rest.y += GAP / 2.0;
}

bool orrery_panel(void *self, const ViewFrame *frame, Ui *ui, Card *card, Message *action) {
    OrreryView *view = self;
    double speed = ((const OrreryState *)frame->game->state)->speed;
    bool changed = false;
    if (view->shows_more) {
        panel_heading(ui, card, _("Time and view"), &view->shows_more);
        changed = speed_controls(view->spec, frame, ui, card, &speed);
        Rect row = card_row(card, CONTROL_HEIGHT);
        checkbox(ui, rect_cut_left(&row, row.width / 2, 0), "labels", _("Names"),
                 &view->shows_labels);
        checkbox(ui, row, "trails", _("Paths"), &view->shows_trails);
    }
    if (view->followed != NO_BODY) describe_followed(view, ui, card);
    *action = (Message){MSG_TUNE, .tune = {orrery_parameters.rows[0].name, speed}};
    return changed;
}
