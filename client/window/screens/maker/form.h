/* The rows of the maker's pages, each of which edits one value in place. A MakerForm is a plain
 * value that starts as all zeroes. It holds the text of the field that is being typed in, which may
 * not yet be a valid value. Each row returns true if it has changed its value. */
#pragma once

#include "client/window/screens/shared/menu.h"

/* The value of a number that may be left empty, while it is. */
#define NO_NUMBER INT32_MIN

typedef struct {
    Ui *ui;
    Card card;       /* that the rows are added to */
    Rect flow;       /* what is left of the last row of chips */
    bool is_changed; /* A row has changed its value. The owner clears this. */
    uint64_t series; /* It is the same for each change of one stay in a field, and otherwise 0. */

    TextField field;
    uint64_t field_id; /* of the field whose text that is, or 0 */
    uint64_t stays;    /* counts the stays in fields */
} MakerForm;

typedef struct {
    const char *id, *label;
    int32_t min, max;
    int32_t step;      /* of the two buttons; 0 means 1 */
    const char *empty; /* what an empty field means, or NULL if it needs a number */
} NumberDef;

/* Makes every field show its value again, as after an undo. */
void form_forget_typing(MakerForm *form);

void form_heading(MakerForm *form, const char *text);
void form_note(MakerForm *form, const char *text);
bool form_button(MakerForm *form, Button spec);

/* The field shows `value`. Returns what has been typed if that has just changed, or else NULL. */
const char *form_field(MakerForm *form, TextFieldDef def, const char *value);
/* The same, for text that needs no checks. It shows a shipped text in the user's language. */
bool form_text(MakerForm *form, TextFieldDef def, char *text);

bool form_number(MakerForm *form, NumberDef def, int32_t *value);
/* The same, with 0 for an empty field. */
bool form_count(MakerForm *form, NumberDef def, uint32_t *value);

bool form_checkbox(MakerForm *form, const char *id, const char *label, bool *value);

/* Chips are buttons that flow like words. Each is lit while it is chosen. `picture` may be NULL,
 * and is otherwise set to the space above the label that the chip leaves free. Returns true if it
 * is pressed. */
bool form_chip(MakerForm *form, const char *id, const char *label, bool is_chosen, Rect *picture);
/* Returns the next box of that size in the flow. */
Rect form_flow(MakerForm *form, double width, double height);

typedef struct {
    const char *id, *heading;  /* Each chip's id is `id`, a space and its name. */
    const char *const *names;  /* ends with NULL */
    const char *const *labels; /* marked with N_() */
    uint32_t hidden;           /* a bit for each choice that is not offered */
} ChoiceDef;

bool form_choice(MakerForm *form, ChoiceDef def, uint32_t *value);
