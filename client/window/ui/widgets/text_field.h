/* A one-line text field with a caret and a selection. A TextField is a plain value that its screen
 * owns. Its offsets are in bytes, and always lie between whole characters. */
#pragma once

#include "client/window/ui/ui.h"
#include "common/scene/scene.h"

typedef struct {
    char text[MAX_DESCRIPTION + 1]; /* the longest text that is typed */
    size_t caret, anchor;           /* The text between them is selected. */
    double scrolled;                /* How much is hidden at the left, in units. */
} TextField;

typedef struct {
    const char *id, *placeholder;
    size_t max_bytes;
    bool secret;       /* The text is shown as dots, and cannot be copied. */
    const char *label; /* for a screen reader; without one, it reads the placeholder */
    bool is_number;    /* A phone offers its keyboard of digits. The text is not checked. */
    bool is_signed;    /* That keyboard must have a minus sign. */
    /* If this is set, a paste of several lines empties the field, and appends all that the field
     * would have held to this buffer. That text may be invalid UTF-8. */
    Buffer *pasted_lines;
} TextFieldDef;

void field_set(TextField *field, const char *text);

/* Draws the field and handles its input. Returns true when Enter is pressed in it. */
bool field_edit(Ui *ui, Rect box, TextField *field, TextFieldDef def);
