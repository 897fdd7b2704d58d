#include "client/window/ui/widgets/slider.h"

#include "client/window/platform/platform.h"
#include "client/window/ui/labels.h"
#include "client/window/ui/widgets/widgets.h"

#include <math.h>
#include <stdio.h>

enum { KNOB = 20, TRACK = 4, CAPTION = 22, CATCH_UP_MS = 1000, LONG_STEP = 10 };
enum { SEARCH_STEPS = 16 };

/* Returns the distance from the default to the nearer end, or 0 if the scale is linear. */
static double short_side(Slider spec) {
    double side = fmin(spec.default_value - spec.min, spec.max - spec.default_value);
    return spec.is_fine_near_default && side < (spec.max - spec.min) / 4 ? side : 0;
}

static double step_of(Slider spec) {
    if (spec.step > 0) return spec.step;
    double span = short_side(spec) > 0 ? 2 * short_side(spec) : spec.max - spec.min;
    return span > 0 ? pow(10, floor(log10(span / 100))) : 1;
}

static bool values_equal(Slider spec, double a, double b) {
    return fabs(a - b) < step_of(spec) / 100;
}

static double snapped(Slider spec, double value) {
    /* Dividing by 10 gives 0.3, where multiplying by 0.1 gives 0.30000000000000004. */
    double per_unit = 1 / step_of(spec);
    return fmin(fmax(round(value * per_unit) / per_unit, spec.min), spec.max);
}

/* A non-linear scale has one slope through its middle, and is cubic on its long side. */
static double value_at(Slider spec, double fraction) {
    double side = short_side(spec), out = fabs(2 * fraction - 1);
    if (side <= 0) return spec.min + fraction * (spec.max - spec.min);
    double side_length =
        fraction < 0.5 ? spec.default_value - spec.min : spec.max - spec.default_value;
    return spec.default_value +
           copysign(side * out + (side_length - side) * out * out * out, fraction - 0.5);
}

static double x_of(Slider spec, Rect track, double value) {
    double low = 0, high = 1;
    for (int i = 0; i < SEARCH_STEPS; i++) {
        double middle = (low + high) / 2;
        *(value_at(spec, middle) < value ? &low : &high) = middle;
    }
    return track.x + track.width * low;
}

static int decimals_of(double number, int most) {
    int decimals = 0;
    for (; decimals < most && fabs(number - round(number)) > 1e-7; decimals++) number *= 10;
    return decimals;
}

typedef struct {
    char text[64];
} ValueText;

static ValueText value_text(Slider spec, double value) {
    int decimals = decimals_of(step_of(spec), 6);
    /* A scene file or a typed command may give a value between the steps. */
    int needed = spec.is_fine_near_default ? decimals_of(value, decimals + 2) : 0;
    if (needed > decimals) decimals = needed;
    ValueText shown;
    /* Adding zero turns -0 into 0. */
    snprintf(shown.text, sizeof shown.text, "%.*f%s", decimals, value + 0.0,
             spec.unit ? spec.unit : "");
    return shown;
}

static void draw_caption(Ui *ui, Rect row, Slider spec, double value) {
    TextStyle style = {TEXT_SMALL, spec.read_only ? COLOUR_DIM : COLOUR_TEXT, .bold = true};
    label_at_right(ui, &row, GAP, value_text(spec, value).text, style);
    ui_label(ui, row, spec.label, (TextStyle){TEXT_SMALL, COLOUR_DIM, .lines = 1});
}

static void draw_track(Ui *ui, Rect track, Slider spec, double value, bool is_hovered) {
    uint32_t colour = spec.read_only ? COLOUR_DIM & 0xFFFFFF90
                      : is_hovered   ? COLOUR_ACCENT_HOVER
                                     : COLOUR_ACCENT;
    double x = x_of(spec, track, value), zero = x_of(spec, track, 0), y = track.y + TRACK / 2.0;
    ui_box(ui, track, COLOUR_BORDER, TRACK / 2.0);
    ui_box(ui, (Rect){fmin(x, zero), track.y, fabs(x - zero), TRACK}, colour, TRACK / 2.0);
    ui_box(ui, (Rect){x_of(spec, track, spec.default_value) - 1, y - 6, 2, 12}, COLOUR_DIM, 1);
    Rect knob = rect_of_circle(x, y, KNOB / 2.0);
    ui_box(ui, knob, WHITE, KNOB / 2.0);
    ui_shape(ui, (Shape2d){knob, colour, .radius = KNOB / 2.0, .outline = is_hovered ? 4.5 : 3});
}

static bool reset_button(Ui *ui, Rect box, Slider spec) {
    ui_report_target(ui, FORMAT("reset %s", spec.id), box.x + box.width / 2,
                     box.y + box.height / 2);
    if (ui_is_hovered(ui, box)) ui->pointer_is_on_target = true;
    if (ui_is_hovered(ui, box)) ui_box(ui, box, COLOUR_BUTTON_HOVER, CORNER_RADIUS);
    icon_draw(ui, ICON_RESTART, rect_centred(box, KNOB, KNOB), COLOUR_DIM);
    return ui_clicked(ui, box);
}

static double after_keys(Ui *ui, Slider spec, double value) {
    double step = step_of(spec) * (ui_has_shift(ui) ? LONG_STEP : 1);
    /* In a dialog, Up and Down move to the next control instead. */
    if (ui_key(ui, KEY_LEFT) || (!ui->has_dialog && ui_key(ui, KEY_DOWN)))
        return snapped(spec, value - step);
    if (ui_key(ui, KEY_RIGHT) || (!ui->has_dialog && ui_key(ui, KEY_UP)))
        return snapped(spec, value + step);
    if (ui_key(ui, KEY_HOME)) return spec.min;
    if (ui_key(ui, KEY_END)) return spec.max;
    return ui_key(ui, KEY_BACKSPACE) || ui_key(ui, KEY_DELETE) ? spec.default_value : value;
}

static double after_input(Ui *ui, Rect area, Rect track, Slider spec, double value) {
    ValueText shown = value_text(spec, value);
    if (ui_focusable(ui, (Widget){WIDGET_SLIDER, area, spec.id, spec.label, .text = shown.text,
                                  .value = value, spec.min, spec.max, step_of(spec)})) {
        ui_shape(ui, (Shape2d){rect_grown(area, 2), GOLD, .radius = CORNER_RADIUS, .outline = 2});
        value = after_keys(ui, spec, value);
    }
    if (ui_control_event(ui, INPUT_CONTROL_CHANGED, spec.id)) return snapped(spec, ui->event.value);
    if (ui_is_hovered(ui, area)) ui->pointer_is_on_target = true;
    bool is_double = ui->event.type == INPUT_POINTER_DOWN && ui->event.clicks == 2;
    if (is_double && ui_clicked(ui, area)) return spec.default_value;
    if (!ui_drag(ui, spec.id, area).is_held) return value;
    if (fabs(ui->pointer_x - x_of(spec, track, spec.default_value)) <= 1) return spec.default_value;
    return snapped(spec, value_at(spec, (ui->pointer_x - track.x) / track.width));
}

bool slider(Ui *ui, Rect box, Slider spec, double *value) {
    PendingSlider *pending = &ui->pending_slider;
    uint64_t id = ui_id(spec.id), now = platform_now_ms();
    if (pending->id == id && ui->drag.id == id) pending->made_ms = now;
    if (pending->id == id && ui->drag.id != id &&
        (values_equal(spec, pending->value, *value) || now - pending->made_ms > CATCH_UP_MS))
        pending->id = 0;
    double before = pending->id == id ? pending->value : *value, after = before;

    /* The reset button has its place even while it is not shown, so that the track never moves. */
    Rect reset = spec.has_no_reset ? (Rect){0} : rect_cut_right(&box, CONTROL_HEIGHT, 0);
    Rect below = box, caption = rect_cut_top(&below, CAPTION, 0);
    Rect track = rect_centred(below, below.width - KNOB, TRACK);
    if (!spec.read_only) after = after_input(ui, box, track, spec, before);
    if (!spec.read_only && !spec.has_no_reset && !values_equal(spec, after, spec.default_value) &&
        reset_button(ui, reset, spec))
        after = spec.default_value;
    draw_caption(ui, caption, spec, after);
    draw_track(ui, track, spec, after,
               !spec.read_only && (ui->drag.id ? ui->drag.id == id : ui_is_hovered(ui, box)));
    if (after == before) return false;
    *pending = (PendingSlider){id, after, now};
    ui->changed_id = id;
    *value = after;
    return true;
}
