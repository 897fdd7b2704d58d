#include "client/window/ui/text_edit.h"

#include "common/text/unicode.h"

#include <string.h>

void field_set(TextField *field, const char *text) {
    text_copy(field->text, sizeof field->text, text);
    field->caret = field->anchor = strlen(field->text);
    field->scrolled = 0;
}

size_t field_next(const TextField *field, size_t from) {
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

void field_select_word(TextField *field) {
    field->caret += strcspn(field->text + field->caret, " ");
    field->anchor = word_start(field, field->caret);
}

/* As much of it as fits takes the place of the selection. */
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

static void paste(TextField *field, size_t max_bytes) {
    Buffer clipboard = {0}, line = {0};
    clipboard_get(&clipboard);
    text_clean_line(&line, buffer_bytes(&clipboard));
    if (line.size > 0) replace(field, buffer_text(&line), max_bytes);
    buffer_free(&line);
    buffer_free(&clipboard);
}

static bool copy(const TextField *field) {
    char selected[sizeof field->text];
    size_t size = selection_end(field) - selection_start(field);
    text_copy(selected, size + 1, field->text + selection_start(field));
    return size > 0 && clipboard_set(selected);
}

static void on_ctrl_keys(Ui *ui, TextField *field, size_t max_bytes, bool is_secret) {
    if (ui_ctrl_key(ui, SDLK_v) || (ui_has_shift(ui) && ui_key(ui, SDLK_INSERT)))
        paste(field, max_bytes);
    if (ui_ctrl_key(ui, SDLK_a)) field->anchor = 0, field->caret = strlen(field->text);
    if (ui_ctrl_key(ui, SDLK_u)) field_set(field, "");
    if (is_secret) return;
    if (ui_ctrl_key(ui, SDLK_c)) copy(field);
    if (ui_ctrl_key(ui, SDLK_x) && copy(field)) replace(field, "", max_bytes);
}

static size_t neighbour(const TextField *field, bool is_forward, bool by_words) {
    if (by_words) return (is_forward ? word_end : word_start)(field, field->caret);
    return (is_forward ? field_next : step_back)(field, field->caret);
}

void field_on_keys(Ui *ui, TextField *field, size_t max_bytes, bool is_secret) {
    if (ui_use_event_if(ui, ui->event.type == SDL_TEXTINPUT))
        replace(field, ui->event.text.text, max_bytes);
    if (ui->event.type != SDL_KEYDOWN) return;
    on_ctrl_keys(ui, field, max_bytes, is_secret);
    bool by_words = ui->event.key.keysym.mod & KMOD_CTRL, extends = ui_has_shift(ui),
         has_selection = field->caret != field->anchor;
    bool deletes = ui_key(ui, SDLK_DELETE), goes_right = ui_key(ui, SDLK_RIGHT),
         goes_home = ui_key(ui, SDLK_HOME);
    if (deletes || ui_key(ui, SDLK_BACKSPACE)) {
        if (!has_selection) field->caret = neighbour(field, deletes, by_words);
        replace(field, "", max_bytes);
    } else if (goes_right || ui_key(ui, SDLK_LEFT)) {
        field->caret = has_selection && !extends
                           ? (goes_right ? selection_end : selection_start)(field)
                           : neighbour(field, goes_right, by_words);
    } else if (goes_home || ui_key(ui, SDLK_END)) {
        field->caret = goes_home ? 0 : strlen(field->text);
    } else {
        return;
    }
    if (!extends) field->anchor = field->caret;
}
