/* The ways into a class that the pages outside one share: this device's classes, the box for a
 * code, and the question whether the same pupil is back. These functions keep no state. */
#pragma once

#include "client/window/screens/shared/menu.h"

#define CLASS_CODE_ID "class code"

/* Adds a row for each of this device's classes on the server. Its button opens that class. */
void listed_class_rows(ScreenContext *ctx, Card *card);

/* Adds a labelled field for a code of any kind, and returns true when Enter is pressed in it. */
bool class_code_field(Ui *ui, Card *card, const char *label, TextField *code);

/* Adds the classes, and such a field with a button that enters the code's class. It adds nothing
 * if the server has no classes. */
void class_entry_rows(ScreenContext *ctx, Card *card, TextField *code);

/* Enters the class, and empties the field unless what it holds is no code. */
void submit_class_code(ScreenContext *ctx, TextField *code);

typedef enum { WHO_UNANSWERED, WHO_SAME, WHO_OTHER, WHO_BACK } WhoAnswer;

/* Shows a whole page that asks "Are you still Ann?" */
WhoAnswer same_pupil_page(ScreenContext *ctx, const char *name);
