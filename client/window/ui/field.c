#include "client/window/ui/field.h"

#include "common/text/unicode.h"

#include <math.h>
#include <string.h>

void field_set(Field *field, const char *text) {
    text_copy(field->text, sizeof field->text, text);
    field->caret = strlen(field->text);
}

static size_t step_forward(const Field *field, size_t from) {
    return from + cluster_size(bytes_of_text(field->text + from));
}

static size_t step_back(const Field *field) {
    size_t at = 0;
    while (step_forward(field, at) < field->caret) at = step_forward(field, at);
    return at;
}

static void erase(Field *field, size_t from, size_t to) {
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->caret = from;
}

static void insert(Field *field, const char *typed, size_t most_bytes) {
    size_t length = strlen(field->text);
    if (length >= most_bytes) return;
    char fitting[sizeof field->text];
    text_copy(fitting, most_bytes - length + 1, typed);
    size_t size = strlen(fitting);
    memmove(field->text + field->caret + size, field->text + field->caret,
            length - field->caret + 1);
    memcpy(field->text + field->caret, fitting, size);
    field->caret += size;
}

static void paste(Field *field, size_t most_bytes) {
    char *clipboard = SDL_GetClipboardText();
    Buffer line = {0};
    text_tidy(&line, bytes_of_text(clipboard));
    insert(field, buffer_text(&line), most_bytes);
    buffer_free(&line);
    SDL_free(clipboard);
}

static void take_keys(Ui *ui, Field *field, size_t most_bytes) {
    if (ui->event.type == SDL_TEXTINPUT) insert(field, ui->event.text.text, most_bytes);
    bool with_control = ui->event.type == SDL_KEYDOWN && ui->event.key.keysym.mod & KMOD_CTRL;
    if (with_control && ui_key(ui, SDLK_v)) paste(field, most_bytes);
    if (with_control && (ui_key(ui, SDLK_u) || ui_key(ui, SDLK_BACKSPACE)))
        erase(field, 0, field->caret);
    if (ui_key(ui, SDLK_BACKSPACE)) erase(field, step_back(field), field->caret);
    if (ui_key(ui, SDLK_DELETE)) erase(field, field->caret, step_forward(field, field->caret));
    if (ui_key(ui, SDLK_LEFT)) field->caret = step_back(field);
    if (ui_key(ui, SDLK_RIGHT)) field->caret = step_forward(field, field->caret);
    if (ui_key(ui, SDLK_HOME)) field->caret = 0;
    if (ui_key(ui, SDLK_END)) field->caret = strlen(field->text);
}

/* The first `size` bytes as they are shown. */
static Buffer shown_part(const Field *field, size_t size, bool secret) {
    Buffer shown = {0};
    Bytes text = {(const uint8_t *)field->text, size};
    if (!secret) buffer_append(&shown, text);
    for (size_t i = secret ? text_length(text) : 0; i > 0; i--) buffer_append_text(&shown, "•");
    return shown;
}

static void draw_contents(Ui *ui, Rect inner, const Field *field, FieldSpec spec, bool has_focus) {
    Style style = {inner.height < CONTROL_HEIGHT - 4 ? TEXT_SMALL : TEXT_BODY, INK, .lines = 1};
    Buffer all = shown_part(field, strlen(field->text), spec.secret);
    Buffer before = shown_part(field, has_focus ? field->caret : 0, spec.secret);
    double caret = ui_measure(ui, buffer_text(&before), style, 0).width;
    double left = inner.x - fmax(0, caret + 2 - inner.width);
    ui->clip = rect_grown(inner, 1);
    ui_label(ui, (Rect){left, inner.y, 0, inner.height}, buffer_text(&all), style);
    style.colour = INK_SOFT & 0xFFFFFFB8;
    if (all.size == 0) ui_label(ui, inner, spec.placeholder, style);
    if (has_focus)
        ui_box(ui, (Rect){left + caret - 0.5, inner.y + inner.height / 2 - 9, 1.5, 18}, ACCENT, 0);
    ui->clip = (Rect){0};
    buffer_free(&all);
    buffer_free(&before);
}

bool field_edit(Ui *ui, Rect box, Field *field, FieldSpec spec) {
    ui->field = box;
    if (ui_clicked(ui, box)) {
        ui_focus(ui, spec.id);
        field->caret = strlen(field->text);
    }
    bool has_focus = ui_focusable(ui, spec.id, box);
    if (has_focus) {
        ui->is_typing = true;
        take_keys(ui, field, spec.most_bytes);
        /* An input method shows its candidates beside this. */
        double points = ui->points_per_unit;
        SDL_SetTextInputRect(&(SDL_Rect){(int)(box.x * points), (int)(box.y * points),
                                         (int)(box.width * points), (int)(box.height * points)});
    }
    ui_box(ui, box, WHITE, CORNER);
    ui_shape(ui, (Shape2d){box, has_focus ? ACCENT : RULE, .radius = CORNER,
                           .outline = has_focus ? 2 : 1});
    draw_contents(ui, (Rect){box.x + 11, box.y, box.width - 22, box.height}, field, spec,
                  has_focus);
    return has_focus && ui_key(ui, SDLK_RETURN);
}
