/* A line of text that can be typed into. The screen owns the Field, a plain value. */
#pragma once

#include "client/window/ui/ui.h"

typedef struct {
    char text[MAX_CHAT + 1];
    size_t caret;
} Field;

typedef struct {
    const char *id, *placeholder;
    size_t most_bytes;
    bool secret;
} FieldSpec;

void field_set(Field *field, const char *text);

/* Gives true when Enter is pressed in it. */
bool field_edit(Ui *ui, Rect box, Field *field, FieldSpec spec);
