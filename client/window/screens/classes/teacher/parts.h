/* The parts that the teacher's own pages share: a column that scrolls, the rows of long lists, and
 * the dialogs that make a request. These functions keep no state. */
#pragma once

#include "client/window/screens/game/dialogs/confirmation.h"
#include "client/window/screens/shared/menu.h"

enum { DIALOG_WIDTH = 460 };

/* ---- Requests ---- */

/* Clears the session's error and sends the action, unless the last one of its type has yet to be
 * answered. It returns the number for request_has_succeeded, or else 0. */
uint32_t request_once(ScreenContext *ctx, const Message *action);

/* Clears `number` once its request has been answered, and returns true if that was a success. */
bool request_has_succeeded(const ScreenContext *ctx, uint32_t *number);

/* ---- Layout ---- */

/* The middle of the area, or all of it if it is narrower than `width`. */
Rect column_of(Rect area, double width);

/* A Card without a background, whose rows scroll within `view`. */
Card scrolling_rows_begin(Ui *ui, const char *id, Rect view);
void scrolling_rows_end(Ui *ui, Card *card);

void section_heading(Ui *ui, Card *card, const char *text);

/* Places a button at the left of a new row, and returns whether it was pressed. */
bool row_button(Ui *ui, Card *card, Button spec);

/* The rows of a list are of one height, so that those out of sight need not be measured. */
typedef struct {
    const char *id; /* NULL if only its buttons can be pressed */
    const char *title, *details;
    uint32_t details_colour; /* 0 for the usual one */
    double buttons_width;
} ListRow;

/* Returns whether it was pressed. `buttons` gets the box at its right, and may be NULL. */
bool list_row(Ui *ui, Rect box, ListRow row, Rect *buttons);

/* ---- Dialogs ---- */

/* Asks the question, and sends the action if the answer is yes. Returns true once it is answered.
 */
bool confirm_request(ScreenContext *ctx, Question question, const Message *action);

/* A dialog with one field, for a new name. It stays open until the server has accepted that. */
typedef struct {
    TextField field;
    uint32_t request;
} RenameDialog;

void rename_dialog_open(RenameDialog *dialog, ScreenContext *ctx, const char *name);
/* It renames the class if `pupil` is 0. Returns true when it closes. */
bool rename_dialog_show(RenameDialog *dialog, ScreenContext *ctx, uint32_t pupil);

/* ---- Codes ---- */

/* The largest letters in which the code fits on one line. */
TextStyle code_style(Ui *ui, const ClassCode *code, double width, double max_size);

/* Shows a code in large letters, with a button that copies it. */
void code_rows(ScreenContext *ctx, Card *card, const ClassCode *code, bool *is_copied);
