#include "client/window/screens/maker/form.h"

#include "client/core/text/typed_number.h"
#include "common/base/utf8.h"
#include "common/math/scalar.h"

#include <string.h>

enum { NUMBER_WIDTH = 76, DIGIT_WIDTH = 10, FIELD_SIDES = 26, MAX_NUMBER_BYTES = 36 };
enum { CHIP_SIDE = 12, CHIP_PICTURE = 36, PICTURE_CHIP_WIDTH = 72, CHIP_GAP = 6 };

void form_forget_typing(MakerForm *form) {
    form->field_id = 0;
}

static bool note_change(MakerForm *form, bool is_changed, uint64_t series) {
    if (is_changed) {
        form->is_changed = true;
        form->series = series;
    }
    return is_changed;
}

/* Any other row ends a flow of chips. */
static Card *next_row(MakerForm *form) {
    if (form->flow.height > 0) form->card.rest.y += GAP / 2.0;
    form->flow = (Rect){0};
    return &form->card;
}

void form_heading(MakerForm *form, const char *text) {
    card_text(form->ui, next_row(form), text,
              (TextStyle){TEXT_SMALL, COLOUR_DIM, true, .lines = MAX_LINES, .is_heading = true});
}

void form_note(MakerForm *form, const char *text) {
    card_text(form->ui, next_row(form), text, dim_style(TEXT_SMALL, MAX_LINES));
    form->card.rest.y += GAP / 2.0;
}

bool form_button(MakerForm *form, Button spec) {
    return button(form->ui, card_row(next_row(form), CONTROL_HEIGHT), spec) && !spec.dimmed;
}

/* ---- Fields ---- */

static bool is_typing_in(const MakerForm *form, const char *id) {
    return form->field_id == ui_id(id) && ui_has_focus(form->ui, id);
}

static const char *edit_field(MakerForm *form, Rect box, TextFieldDef def, const char *value) {
    Ui *ui = form->ui;
    bool was_typing = is_typing_in(form, def.id);
    TextField field = form->field;
    if (!was_typing) field_set(&field, value);
    /* Typing replaces a number that has just got the focus. */
    if (!was_typing && def.is_number) field.anchor = 0;
    TextField before = field;
    bool is_entered = field_edit(ui, box, &field, def);
    bool is_changed = strcmp(field.text, before.text) != 0;
    if (ui_has_focus(ui, def.id) || is_changed) {
        if (!was_typing && def.is_number && !is_changed) field = before;
        form->stays += !was_typing;
        form->field = field;
        form->field_id = ui_id(def.id);
    } else if (form->field_id == ui_id(def.id)) {
        form_forget_typing(form);
    }
    if (is_entered) form_forget_typing(form);
    /* On a touch screen, this puts the keyboard away. */
    if (is_entered && events_prefers_touch()) ui_focus(ui, NULL);
    return note_change(form, is_changed, form->stays) ? form->field.text : NULL;
}

const char *form_field(MakerForm *form, TextFieldDef def, const char *value) {
    return edit_field(form, menu_field_box(form->ui, next_row(form), def.label), def, value);
}

bool form_text(MakerForm *form, TextFieldDef def, char *text) {
    const char *typed = form_field(form, def, text[0] ? translate_scene_text(text) : "");
    if (typed) text_copy(text, def.max_bytes + 1, typed);
    return typed != NULL;
}

/* ---- Numbers ---- */

/* Sets `value` to the nearest that is allowed, if the text is a whole number or may be empty.
 * Returns false if the text is anything but that number, or the start of a negative one. */
static bool read_number(const char *text, NumberDef def, int32_t *value) {
    double number;
    if (!text[0] && def.empty) *value = NO_NUMBER;
    if (!text[0] || (def.min < 0 && strcmp(text, "-") == 0)) return true;
    if (!typed_number_read(text, &(NumberWord){0}, &number) || number != floor(number))
        return false;
    *value = (int32_t)clamp(number, def.min, def.max);
    return *value == number;
}

static int32_t stepped(int32_t value, int direction, NumberDef def) {
    if (value == NO_NUMBER) return direction > 0 ? (int32_t)clamp(1, def.min, def.max) : value;
    if (def.empty && direction < 0 && value == def.min) return NO_NUMBER;
    return (int32_t)clamp(value + direction * fmax(def.step, 1), def.min, def.max);
}

static void step_button(MakerForm *form, Rect *row, NumberDef def, int direction, int32_t *value) {
    int32_t next = stepped(*value, direction, def);
    const char *word = direction > 0 ? C_("a number", "More") : C_("a number", "Less");
    Button spec = {FORMAT("%s %s", direction > 0 ? "more" : "less", def.id),
                   word,
                   .dimmed = next == *value,
                   .spoken = FORMAT("%s: %s", def.label, word),
                   .icon = direction > 0 ? ICON_PLUS : ICON_MINUS,
                   .look = LOOK_BARE_ICON};
    if (!note_change(form, button(form->ui, rect_cut_left(row, CONTROL_HEIGHT, 0), spec), 0))
        return;
    *value = next;
    form_forget_typing(form);
}

bool form_number(MakerForm *form, NumberDef def, int32_t *value) {
    Ui *ui = form->ui;
    int32_t before = *value;
    const char *shown = before == NO_NUMBER ? "" : FORMAT("%d", before);
    double width = fmax(NUMBER_WIDTH, (double)strlen(shown) * DIGIT_WIDTH + FIELD_SIDES);
    Rect label = next_row(form)->rest;
    Rect row = rect_cut_right(&label, width + 2 * CONTROL_HEIGHT, GAP / 2.0);
    TextStyle style = plain_style(TEXT_BODY, MAX_LINES);
    label.height = row.height =
        fmax(ui_measure(ui, def.label, style, label.width).height, CONTROL_HEIGHT);
    card_row(&form->card, row.height);
    ui_label(ui, label, def.label, style);
    row = rect_centred(row, row.width, CONTROL_HEIGHT);
    step_button(form, &row, def, -1, value);
    TextFieldDef field = {def.id,
                          def.empty ? def.empty : "",
                          MAX_NUMBER_BYTES,
                          .label = def.label,
                          .is_number = true,
                          .is_signed = def.min < 0};
    const char *typed = edit_field(form, rect_cut_left(&row, width, 0), field, shown);
    if (typed) read_number(typed, def, value);
    step_button(form, &row, def, 1, value);
    if (is_typing_in(form, def.id) && !read_number(form->field.text, def, &(int32_t){0}))
        menu_notice(ui, &form->card,
                    FORMAT(_("Type a whole number from %d to %d."), def.min, def.max), COLOUR_BAD);
    return *value != before;
}

bool form_count(MakerForm *form, NumberDef def, uint32_t *value) {
    int32_t number = *value == 0 && def.empty ? NO_NUMBER : (int32_t)*value;
    if (!form_number(form, def, &number)) return false;
    *value = number == NO_NUMBER ? 0 : (uint32_t)number;
    return true;
}

/* ---- Choices ---- */

bool form_checkbox(MakerForm *form, const char *id, const char *label, bool *value) {
    Rect box = rect_cut_top(&next_row(form)->rest, CONTROL_HEIGHT, GAP / 2.0);
    return note_change(form, checkbox(form->ui, box, id, label, value), 0);
}

Rect form_flow(MakerForm *form, double width, double height) {
    if (width > form->flow.width + 0.01 || height != form->flow.height)
        form->flow = rect_cut_top(&form->card.rest, height, CHIP_GAP);
    return rect_cut_left(&form->flow, width, CHIP_GAP);
}

bool form_chip(MakerForm *form, const char *id, const char *label, bool is_chosen, Rect *picture) {
    Ui *ui = form->ui;
    TextStyle style = {TEXT_SMALL, is_chosen ? WHITE : COLOUR_TEXT, true, true, .lines = MAX_LINES};
    double sides = picture ? GAP : 2 * CHIP_SIDE, space = form->card.rest.width - sides;
    Rect words = ui_measure(ui, label, style, space);
    Rect box =
        form_flow(form, fmax(words.width + sides, picture ? PICTURE_CHIP_WIDTH : CONTROL_HEIGHT),
                  fmax(words.height + GAP + (picture ? CHIP_PICTURE : 0), CONTROL_HEIGHT));
    bool is_hovered = ui_is_hovered(ui, box) && ui->device != DEVICE_TOUCH;
    ui_box(ui, box,
           is_chosen    ? COLOUR_ACCENT
           : is_hovered ? COLOUR_BUTTON_HOVER
                        : COLOUR_BUTTON,
           CORNER_RADIUS);
    Rect inside = rect_centred(box, space, box.height - GAP);
    if (picture) *picture = rect_cut_top(&inside, CHIP_PICTURE, 0);
    ui_label(ui, inside, label, style);
    Widget chip = {WIDGET_BUTTON, box, id, label, .is_on = is_chosen};
    return note_change(form, control_is_pressed(ui, chip), 0);
}

bool form_choice(MakerForm *form, ChoiceDef def, uint32_t *value) {
    uint32_t before = *value;
    form_heading(form, def.heading);
    for (uint32_t i = 0; def.names[i]; i++)
        if (!(def.hidden >> i & 1) && form_chip(form, FORMAT("%s %s", def.id, def.names[i]),
                                                _(def.labels[i]), i == before, NULL))
            *value = i;
    return *value != before;
}
