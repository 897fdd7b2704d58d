#include "client/window/ui/widgets/text_field.h"

#include "client/window/platform/accessibility.h"
#include "common/math/scalar.h"
#include "common/text/unicode.h"

#include <math.h>
#include <string.h>

static size_t selection_start(const TextField *field) {
    return min_size(field->caret, field->anchor);
}

static size_t selection_end(const TextField *field) {
    return field->caret > field->anchor ? field->caret : field->anchor;
}

void field_set(TextField *field, const char *text) {
    text_copy(field->text, sizeof field->text, text);
    field->caret = field->anchor = strlen(field->text);
    field->scrolled = 0;
}

static size_t field_next(const TextField *field, size_t from) {
    return from + text_grapheme_size(bytes_of_text(field->text + from));
}

static size_t step_back(const TextField *field, size_t from) {
    size_t at = 0;
    while (field_next(field, at) < from) at = field_next(field, at);
    return at;
}

static size_t word_start(const TextField *field, size_t at) {
    while (at > 0 && field->text[at - 1] == ' ') at--;
    while (at > 0 && field->text[at - 1] != ' ') at--;
    return at;
}

static size_t word_end(const TextField *field, size_t at) {
    at += strspn(field->text + at, " ");
    return at + strcspn(field->text + at, " ");
}

static void field_select_word(TextField *field) {
    field->caret += strcspn(field->text + field->caret, " ");
    field->anchor = word_start(field, field->caret);
}

/* Replaces the selection with as much of the typed text as fits. */
static void replace(TextField *field, const char *typed, size_t max_bytes) {
    size_t start = selection_start(field), end = selection_end(field);
    size_t after = strlen(field->text + end), size = 0;
    char clean[2 * sizeof field->text];
    text_copy(clean, sizeof clean, typed);
    for (size_t more; (more = text_grapheme_size(bytes_of_text(clean + size))) &&
                      start + size + more + after <= max_bytes;)
        size += more;
    memmove(field->text + start + size, field->text + end, after + 1);
    memcpy(field->text + start, clean, size);
    field->caret = field->anchor = start + size;
}

/* Returns false if the text is one line, or the field takes no more than that. */
static bool pass_on_lines(TextField *field, const char *pasted, const TextFieldDef *def) {
    if (!def->pasted_lines || !strpbrk(pasted, "\r\n")) return false;
    buffer_printf(def->pasted_lines, "%.*s%s%s", (int)selection_start(field), field->text, pasted,
                  field->text + selection_end(field));
    field_set(field, "");
    return true;
}

static void paste(TextField *field, const TextFieldDef *def) {
    Buffer clipboard = {0}, line = {0};
    clipboard_get(&clipboard);
    text_clean_line(&line, buffer_bytes(&clipboard));
    if (line.size > 0 && !pass_on_lines(field, buffer_text(&clipboard), def))
        replace(field, buffer_text(&line), def->max_bytes);
    buffer_free(&line);
    buffer_free(&clipboard);
}

static bool copy(const TextField *field) {
    char selected[sizeof field->text];
    size_t size = selection_end(field) - selection_start(field);
    text_copy(selected, size + 1, field->text + selection_start(field));
    return size > 0 && clipboard_set(selected);
}

static void on_ctrl_keys(Ui *ui, TextField *field, const TextFieldDef *def) {
    if (ui_ctrl_key(ui, 'v') || (ui_has_shift(ui) && ui_key(ui, KEY_INSERT))) paste(field, def);
    if (ui_ctrl_key(ui, 'a')) field->anchor = 0, field->caret = strlen(field->text);
    if (ui_ctrl_key(ui, 'u')) field_set(field, "");
    if (def->secret) return;
    if (ui_ctrl_key(ui, 'c')) copy(field);
    if (ui_ctrl_key(ui, 'x') && copy(field)) replace(field, "", def->max_bytes);
}

static size_t neighbour(const TextField *field, bool is_forward, bool by_words) {
    if (by_words) return (is_forward ? word_end : word_start)(field, field->caret);
    return (is_forward ? field_next : step_back)(field, field->caret);
}

static void field_on_keys(Ui *ui, TextField *field, const TextFieldDef *def) {
    if (ui_use_event_if(ui, ui->event.type == INPUT_TEXT))
        replace(field, ui->event.text, def->max_bytes);
    if (ui->event.type != INPUT_KEY_DOWN) return;
    on_ctrl_keys(ui, field, def);
    bool by_words = ui->event.modifiers & MODIFIER_CTRL, extends = ui_has_shift(ui),
         has_selection = field->caret != field->anchor;
    bool deletes = ui_key(ui, KEY_DELETE), goes_right = ui_key(ui, KEY_RIGHT),
         goes_home = ui_key(ui, KEY_HOME);
    if (deletes || ui_key(ui, KEY_BACKSPACE)) {
        if (!has_selection) field->caret = neighbour(field, deletes, by_words);
        replace(field, "", def->max_bytes);
    } else if (goes_right || ui_key(ui, KEY_LEFT)) {
        field->caret = has_selection && !extends
                           ? (goes_right ? selection_end : selection_start)(field)
                           : neighbour(field, goes_right, by_words);
    } else if (goes_home || ui_key(ui, KEY_END)) {
        field->caret = goes_home ? 0 : strlen(field->text);
    } else {
        return;
    }
    if (!extends) field->anchor = field->caret;
}

enum { SIDE = 11, CARET_HEIGHT = 18 };

typedef struct {
    Ui *ui;
    TextField *field;
    Rect inner;
    TextStyle style;
    bool is_secret;
} FieldContext;

static void append_shown_text(const FieldContext *ctx, const char *text, size_t size,
                              Buffer *shown) {
    Bytes part = {(const uint8_t *)text, size};
    if (!ctx->is_secret) buffer_append(shown, part);
    for (size_t i = ctx->is_secret ? text_length(part) : 0; i > 0; i--)
        buffer_append_text(shown, "•");
}

static double width_of(const FieldContext *ctx, const char *text, size_t size) {
    Buffer shown = {0};
    append_shown_text(ctx, text, size, &shown);
    double width = ui_text_width(ctx->ui, buffer_bytes(&shown), ctx->style);
    buffer_free(&shown);
    return width;
}

static size_t offset_under_pointer(const FieldContext *ctx) {
    const TextField *field = ctx->field;
    double x = ctx->ui->pointer_x - ctx->inner.x + field->scrolled, left = 0;
    size_t at = 0;
    for (; field->text[at]; at = field_next(field, at)) {
        double right = width_of(ctx, field->text, field_next(field, at));
        if (x < (left + right) / 2) break;
        left = right;
    }
    return at;
}

static void follow_pointer(const FieldContext *ctx, const char *id, Rect box) {
    Ui *ui = ctx->ui;
    TextField *field = ctx->field;
    int clicks = ui->event.type == INPUT_POINTER_DOWN ? ui->event.clicks : 0;
    bool extends = ui_has_focus(ui, id) && events_shift_is_down();
    PointerDrag drag = ui_drag(ui, id, box);
    if (drag.began || drag.dx != 0) field->caret = offset_under_pointer(ctx);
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

/* Text that an input method is composing is shown underlined, in place of the selection. */
static void draw_contents(const FieldContext *ctx, const char *placeholder, bool has_focus) {
    Ui *ui = ctx->ui;
    TextField *field = ctx->field;
    Rect inner = ctx->inner;
    const char *composed = has_focus ? ui->composition.text : "";
    size_t start = selection_start(field),
           end = composed[0] ? start + strlen(composed) : selection_end(field);
    size_t caret =
        composed[0] ? start + size_of_characters(composed, ui->composition.caret) : field->caret;
    Buffer text = {0}, shown = {0};
    buffer_printf(&text, "%.*s%s%s", (int)start, field->text, composed,
                  field->text + (composed[0] ? selection_end(field) : start));
    const char *all = buffer_text(&text);
    append_shown_text(ctx, all, text.size, &shown);
    if (text.failed) start = end = caret = 0;

    double x = has_focus ? width_of(ctx, all, caret) : 0;
    field->scrolled =
        fmax(fmin(field->scrolled, fmin(x, width_of(ctx, all, text.size) + 2 - inner.width)),
             fmax(0, x + 2 - inner.width));
    double left = inner.x - field->scrolled, top = inner.y + (inner.height - CARET_HEIGHT) / 2;
    Rect outer = ui->clip;
    ui->clip =
        outer.width > 0 ? rect_intersection(rect_grown(inner, 1), outer) : rect_grown(inner, 1);
    if (has_focus && start < end) {
        double from = width_of(ctx, all, start), width = width_of(ctx, all, end) - from;
        if (composed[0])
            ui_box(ui, (Rect){left + from, top + CARET_HEIGHT, width, 1.5}, COLOUR_TEXT, 0);
        else
            ui_box(ui, (Rect){left + from, top - 1, width, CARET_HEIGHT + 2},
                   COLOUR_ACCENT & 0xFFFFFF50, 2);
    }
    double height = ui_measure_message(ui, buffer_text(&shown), 0, ctx->style, 0).height;
    ui_message(ui, (Rect){left, inner.y + (inner.height - height) / 2, 0, 0}, buffer_text(&shown),
               0, ctx->style);
    if (text.size == 0)
        ui_label(ui, inner, placeholder, (TextStyle){ctx->style.size, COLOUR_DIM, .lines = 1});
    if (has_focus) {
        ui_box(ui, (Rect){left + x - 0.5, top, 1.5, CARET_HEIGHT}, COLOUR_ACCENT, 0);
        double points = ui->points_per_unit;
        text_input_set_caret((int)((left + x) * points), (int)(inner.y * points),
                             (int)(inner.height * points));
    }
    ui->clip = outer;
    buffer_free(&text);
    buffer_free(&shown);
}

bool field_edit(Ui *ui, Rect box, TextField *field, TextFieldDef def) {
    FieldContext ctx = {
        ui,
        field,
        {box.x + SIDE, box.y, box.width - 2 * SIDE, box.height},
        {box.height < CONTROL_HEIGHT - 4 ? TEXT_SMALL : TEXT_BODY, COLOUR_TEXT, .lines = 1},
        def.secret};
    if (ui->field_count < MAX_FIELDS) ui->fields[ui->field_count++] = box;
    /* The platform's own field lies over this one, except behind a dialog. */
    bool is_native = accessibility_is_available() && !ui->is_disabled;
    if (ui_control_event(ui, INPUT_CONTROL_CHANGED, def.id)) {
        field_set(field, "");
        if (!pass_on_lines(field, ui->event.text, &def))
            replace(field, ui->event.text, def.max_bytes);
    }
    /* A phone brings up its keyboard only if the focus arrives as the finger lifts. */
    if (!is_native || !ui->touch.changed)
        follow_pointer(&ctx, def.id, box);
    else if (ui_clicked(ui, box))
        ui_focus(ui, def.id);
    bool has_focus =
        ui_focusable(ui, (Widget){def.secret ? WIDGET_PASSWORD : WIDGET_FIELD, box, def.id,
                                  def.label ? def.label : def.placeholder, .text = field->text,
                                  def.placeholder, ctx.style.size, def.is_number, def.is_signed,
                                  .keeps_line_breaks = def.pasted_lines != NULL});
    ui->is_typing |= has_focus;
    if (has_focus) ui->typing_in = ui->focus;
    /* While an input method is composing, the keys belong to it. */
    if (has_focus && ui->composition.text[0]) ui_use_event_if(ui, ui->event.type == INPUT_KEY_DOWN);
    if (has_focus && !is_native) field_on_keys(ui, field, &def);
    ui_box(ui, box, WHITE, CORNER_RADIUS);
    ui_shape(ui, (Shape2d){box, has_focus ? COLOUR_ACCENT : COLOUR_BORDER, .radius = CORNER_RADIUS,
                           .outline = has_focus ? 2 : 1});
    if (!is_native) draw_contents(&ctx, def.placeholder, has_focus);
    return has_focus && ui_key(ui, KEY_RETURN);
}
