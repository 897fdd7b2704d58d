/* The owner's list of the people who are kicked out of the room, with a button to undo each kick.
 * The caller keeps `first_row` between passes. */
#pragma once

#include "client/window/screens/shared/context.h"

/* Asks the server for the list. Call it when the dialog opens. */
void kicks_dialog_open(ScreenContext *ctx);

/* Begins the dialog's card. The caller adds the last row and ends it. */
Card kicks_dialog(ScreenContext *ctx, size_t *first_row);
