/* Chooses a due date, from a few quick choices or by typing it. The caller owns the field. */
#pragma once

#include "client/window/screens/shared/context.h"

/* Adds the rows to a card, and returns true when Enter is pressed in the field. */
bool due_date_rows(Ui *ui, Card *card, TextField *field);

/* An empty field gives 0. A day that has passed is refused unless `may_have_passed` is set. A
 * failure sets the session's error, and focuses the field. */
bool due_date_field_read(ScreenContext *ctx, const TextField *field, bool may_have_passed,
                         uint32_t *due);
