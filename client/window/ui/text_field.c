#include "client/window/ui/text_field.h"

#include "client/window/ui/drag.h"
#include "client/window/ui/theme.h"
#include "common/text/unicode.h"

#include <math.h>
#include <string.h>

enum { SIDE = 11, CARET_HEIGHT = 18 };

typedef struct {
    Ui *ui;
    TextField *field;
    Rect inner;
    TextStyle style;
    bool is_secret;
} FieldContext;

static void show(const FieldContext *entry, const char *text, size_t size, Buffer *shown) {
    Bytes part = {(const uint8_t *)text, size};
    if (!entry->is_secret) buffer_append(shown, part);
    for (size_t i = entry->is_secret ? text_length(part) : 0; i > 0; i--)
        buffer_append_text(shown, "•");
}

static double width_of(const FieldContext *entry, const char *text, size_t size) {
    Buffer shown = {0};
    show(entry, text, size, &shown);
    double width = ui_text_width(entry->ui, buffer_bytes(&shown), entry->style);
    buffer_free(&shown);
    return width;
}

static size_t offset_under_pointer(const FieldContext *entry) {
    const TextField *field = entry->field;
    double x = entry->ui->pointer_x - entry->inner.x + field->scrolled, left = 0;
    size_t at = 0;
    for (; field->text[at]; at = field_next(field, at)) {
        double right = width_of(entry, field->text, field_next(field, at));
        if (x < (left + right) / 2) break;
        left = right;
    }
    return at;
}

static void follow_pointer(const FieldContext *entry, const char *id, Rect box) {
    Ui *ui = entry->ui;
    TextField *field = entry->field;
    int clicks = ui->event.type == SDL_MOUSEBUTTONDOWN ? ui->event.button.clicks : 0;
    bool extends = ui_has_focus(ui, id) && events_shift_is_down();
    PointerDrag drag = ui_drag(ui, id, box);
    if (drag.began || drag.dx != 0) field->caret = offset_under_pointer(entry);
    if (!drag.began) return;
    ui_focus(ui, id);
    if (!extends) field->anchor = field->caret;
    if (clicks == 2) field_select_word(field);
    if (clicks > 2) field->anchor = 0, field->caret = strlen(field->text);
}

static size_t size_of_characters(const char *text, size_t count) {
    Bytes rest = bytes_of_text(text);
    while (count-- > 0 && rest.size > 0) utf8_next(&rest);
    return strlen(text) - rest.size;
}

/* What an input method is composing stands in for the selection, and is underlined. */
static void draw_contents(const FieldContext *entry, const char *placeholder, bool has_focus) {
    Ui *ui = entry->ui;
    TextField *field = entry->field;
    Rect inner = entry->inner;
    const char *composed = has_focus ? ui->composition.text : "";
    size_t start = selection_start(field),
           end = composed[0] ? start + strlen(composed) : selection_end(field);
    size_t caret =
        composed[0] ? start + size_of_characters(composed, ui->composition.caret) : field->caret;
    Buffer text = {0}, shown = {0};
    buffer_printf(&text, "%.*s%s%s", (int)start, field->text, composed,
                  field->text + (composed[0] ? selection_end(field) : start));
    const char *all = buffer_text(&text);
    show(entry, all, text.size, &shown);
    if (text.failed) start = end = caret = 0;

    double x = has_focus ? width_of(entry, all, caret) : 0;
    field->scrolled =
        fmax(fmin(field->scrolled, fmin(x, width_of(entry, all, text.size) + 2 - inner.width)),
             fmax(0, x + 2 - inner.width));
    double left = inner.x - field->scrolled, top = inner.y + (inner.height - CARET_HEIGHT) / 2;
    ui->clip = rect_grown(inner, 1);
    if (has_focus && start < end) {
        double from = width_of(entry, all, start), width = width_of(entry, all, end) - from;
        if (composed[0])
            ui_box(ui, (Rect){left + from, top + CARET_HEIGHT, width, 1.5}, COLOUR_TEXT, 0);
        else
            ui_box(ui, (Rect){left + from, top - 1, width, CARET_HEIGHT + 2},
                   COLOUR_ACCENT & 0xFFFFFF50, 2);
    }
    ui_label(ui, (Rect){left, inner.y, 0, inner.height}, buffer_text(&shown), entry->style);
    if (text.size == 0)
        ui_label(ui, inner, placeholder,
                 (TextStyle){entry->style.size, COLOUR_DIM & 0xFFFFFFB8, .lines = 1});
    if (has_focus) {
        ui_box(ui, (Rect){left + x - 0.5, top, 1.5, CARET_HEIGHT}, COLOUR_ACCENT, 0);
        /* An input method shows its candidates beside this. */
        double points = ui->points_per_unit;
        text_input_set_caret((int)((left + x) * points), (int)(inner.y * points),
                             (int)(inner.height * points));
    }
    ui->clip = (Rect){0};
    buffer_free(&text);
    buffer_free(&shown);
}

bool field_edit(Ui *ui, Rect box, TextField *field, TextFieldDef spec) {
    FieldContext entry = {
        ui,
        field,
        {box.x + SIDE, box.y, box.width - 2 * SIDE, box.height},
        {box.height < CONTROL_HEIGHT - 4 ? TEXT_SMALL : TEXT_BODY, COLOUR_TEXT, .lines = 1},
        spec.secret};
    ui->field = box;
    follow_pointer(&entry, spec.id, box);
    bool has_focus = ui_focusable(ui, spec.id, box);
    ui->is_typing |= has_focus;
    /* Until it is done, the keys are the input method's. */
    if (has_focus && ui->composition.text[0]) ui_use_event_if(ui, ui->event.type == SDL_KEYDOWN);
    if (has_focus) field_on_keys(ui, field, spec.max_bytes, spec.secret);
    ui_box(ui, box, WHITE, CORNER_RADIUS);
    ui_shape(ui, (Shape2d){box, has_focus ? COLOUR_ACCENT : COLOUR_BORDER, .radius = CORNER_RADIUS,
                           .outline = has_focus ? 2 : 1});
    draw_contents(&entry, spec.placeholder, has_focus);
    return has_focus && ui_key(ui, SDLK_RETURN);
}
