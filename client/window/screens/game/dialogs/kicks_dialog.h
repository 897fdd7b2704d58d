/* The owner's list of the people who are kicked out of the room, with a button to undo each kick.
 * It keeps no state. */
#pragma once

#include "client/window/screens/shared/context.h"

/* Asks the server for the list. Call it when the dialog opens. */
void kicks_dialog_open(ScreenContext *ctx);

/* Returns true if it was closed. */
bool kicks_dialog(ScreenContext *ctx);
