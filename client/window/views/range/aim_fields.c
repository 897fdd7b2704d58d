#include "client/window/views/range/aim_fields.h"

#include "client/core/text/typed_number.h"
#include "client/window/ui/labels.h"
#include "client/window/views/base/panel_rows.h"

#include <string.h>

enum { MAX_TYPED_BYTES = 48, CAPTION_HEIGHT = 22 };

/* These are understood whatever the interface's language is. */
// clang-format off
#define DEGREE_WORDS                                                                               \
    {"°", false}, {"˚", false}, {"deg", false}, {"degree", false},                                 \
    {"degrees", false}, {"度", false}

static const NumberWord angle_words[] = {
    DEGREE_WORDS, {"up", false}, {"down", true}, {"上", false}, {"下", true}, {"向", false}, {0}};
static const NumberWord direction_words[] = {
    DEGREE_WORDS, {"right", false}, {"left", true}, {"r", false}, {"l", true},
    {"右", false}, {"左", true}, {"向", false}, {"偏", false}, {0}};
static const NumberWord speed_words[] = {
    {"m/s", false}, {"m / s", false}, {"㎧", false}, {"mps", false},
    {"米/秒", false}, {"米每秒", false}, {0}};
// clang-format on

static const struct {
    const char *id, *name, *unit;
    const NumberWord *words;
    const char *no_number;
} parts[AIM_PART_COUNT] = {
    [AIM_DIRECTION] = {"yaw", N_("Direction"), "°", direction_words,
                       N_("Type a number for the direction, such as 5 for right or -5 for left.")},
    [AIM_ANGLE] = {"angle", N_("Angle"), "°", angle_words,
                   N_("Type a number for the angle, such as 45.")},
    [AIM_SPEED] = {"speed", N_("Speed"), " m/s", speed_words,
                   N_("Type a number for the speed, such as 10.5.")},
};

typedef struct {
    double least, most;
} Limits;

static Limits limits_of(const RangeView *view, const RangeState *state, AimPart part) {
    if (part == AIM_SPEED) return (Limits){0, state->parameters.max_speed};
    return part == AIM_ANGLE ? (Limits){min_aim_angle(view->spec), 90} : (Limits){-180, 180};
}

static double *aim_number(Launch *aim, AimPart part) {
    return part == AIM_SPEED ? &aim->speed : part == AIM_ANGLE ? &aim->angle : &aim->yaw;
}

static void write_field(RangeView *view, AimPart part) {
    AimField *typed = &view->fields[part];
    typed->value = typed->kept = *aim_number(&view->aim, part);
    typed->reading = TYPED_WELL;
    field_set(&typed->field, FORMAT("%g%s", typed->value + 0.0, parts[part].unit));
}

void aim_fields_reset(RangeView *view) {
    for (AimPart part = 0; part < AIM_PART_COUNT; part++) write_field(view, part);
}

static void read_field(RangeView *view, AimPart part, Limits limits) {
    AimField *typed = &view->fields[part];
    double number;
    typed->reading = !typed_number_read(typed->field.text, parts[part].words, &number)
                         ? TYPED_NO_NUMBER
                     : number < limits.least || number > limits.most ? TYPED_OUT_OF_RANGE
                                                                     : TYPED_WELL;
    typed->value = typed->reading == TYPED_WELL ? number : typed->kept;
    typed->is_finished = false;
    *aim_number(&view->aim, part) = typed->value;
}

/* A text that is not yet a number, such as "-", is no mistake while it is still being typed. */
static bool shows_mistake(const AimField *typed) {
    return typed->reading == TYPED_OUT_OF_RANGE ||
           (typed->reading == TYPED_NO_NUMBER && typed->is_finished);
}

/* The whole text is selected as the focus arrives, so that typing replaces it. */
static void track_focus(AimField *typed, bool has_focus) {
    if (has_focus && !typed->had_focus) {
        typed->field.anchor = 0;
        typed->field.caret = strlen(typed->field.text);
    }
    if (!has_focus) {
        typed->kept = typed->value;
        typed->is_finished = true;
    }
    typed->had_focus = has_focus;
}

static void edit_field(RangeView *view, const RangeState *state, AimPart part, Ui *ui, Rect box) {
    AimField *typed = &view->fields[part];
    const char *id = parts[part].id;
    Limits limits = limits_of(view, state, part);
    if (typed->value != *aim_number(&view->aim, part)) write_field(view, part);
    track_focus(typed, ui_has_focus(ui, id));
    TextField before = typed->field;
    bool is_entered =
        field_edit(ui, box, &typed->field,
                   (TextFieldDef){id, "", MAX_TYPED_BYTES, .label = _(parts[part].name),
                                  .is_number = true, .is_signed = limits.least < 0});
    if (strcmp(before.text, typed->field.text) != 0) read_field(view, part, limits);
    if (is_entered) typed->is_finished = true;
    if (is_entered && typed->reading == TYPED_WELL)
        ui_focus(ui, part + 1 < AIM_PART_COUNT ? parts[part + 1].id : NULL);
    if (shows_mistake(typed))
        ui_shape(ui, (Shape2d){box, COLOUR_BAD, .radius = CORNER_RADIUS, .outline = 2});
}

static void explain_mistake(const RangeView *view, const RangeState *state, AimPart part, Ui *ui,
                            Card *card) {
    Limits limits = limits_of(view, state, part);
    const char *text =
        view->fields[part].reading == TYPED_NO_NUMBER
            ? _(parts[part].no_number)
            : FORMAT(part == AIM_SPEED   ? _("The speed can be from %g to %g m/s.")
                     : part == AIM_ANGLE ? _("The angle can be from %g° to %g°.")
                                         : _("The direction can be from %g° to %g°."),
                     limits.least, limits.most);
    Section section = ui->section;
    ui->section = SECTION_NEWS;
    card_text(ui, card, text, (TextStyle){TEXT_SMALL, COLOUR_BAD, .bold = true, .lines = 4});
    ui->section = section;
}

void aim_fields_show(RangeView *view, const RangeState *state, Ui *ui, Card *card) {
    Rect row = card_row(card, CAPTION_HEIGHT + CONTROL_HEIGHT);
    /* The speed's unit is the longest, so its field gets what the other two leave. */
    double width = floor((row.width - 2 * GAP) * 0.3);
    for (AimPart part = 0; part < AIM_PART_COUNT; part++) {
        Rect box = part == AIM_SPEED ? row : rect_cut_left(&row, width, GAP);
        ui_text(ui, rect_cut_top(&box, CAPTION_HEIGHT, 0), _(parts[part].name),
                dim_style(TEXT_SMALL, 1));
        edit_field(view, state, part, ui, box);
    }
    bool has_mistake = false;
    for (AimPart part = 0; part < AIM_PART_COUNT; part++) {
        if (!shows_mistake(&view->fields[part])) continue;
        explain_mistake(view, state, part, ui, card);
        has_mistake = true;
    }
    if (!has_mistake) panel_note(ui, card, _("A direction below 0 aims to the left."));
}

bool aim_fields_check(RangeView *view, Ui *ui) {
    for (AimPart part = 0; part < AIM_PART_COUNT; part++) {
        if (view->fields[part].reading == TYPED_WELL) continue;
        view->fields[part].is_finished = true;
        ui_focus(ui, parts[part].id);
        return false;
    }
    return true;
}
