/* A line of text with a caret and a selection, and the keys that change it. A Field is a plain
 * value, and its places are always between whole characters. */
#pragma once

#include "client/window/ui/ui.h"
#include "protocol/protocol.h"

typedef struct {
    char text[MAX_CHAT + 1];
    size_t caret, anchor; /* what lies between them is selected */
    double scrolled;      /* how much is out of sight at the left, in units */
} TextField;

void field_set(TextField *field, const char *text);

static inline size_t selection_start(const TextField *field) {
    return SDL_min(field->caret, field->anchor);
}

static inline size_t selection_end(const TextField *field) {
    return SDL_max(field->caret, field->anchor);
}

/* The place after the character that begins at `from`. */
size_t field_next(const TextField *field, size_t from);
void field_select_word(TextField *field);

/* Uses up what is typed. A secret is never copied. */
void field_on_keys(Ui *ui, TextField *field, size_t max_bytes, bool is_secret);
