/* The box in which a line of text is typed. The screen owns the Field. */
#pragma once

#include "client/window/ui/text_edit.h"

typedef struct {
    const char *id, *placeholder;
    size_t max_bytes;
    bool secret;
} TextFieldDef;

/* Gives true when Enter is pressed in it. */
bool field_edit(Ui *ui, Rect box, TextField *field, TextFieldDef spec);
