/* The dialog in which a room's owner says what is allowed, locks it, and exports a race's results.
 * It keeps no state: a switch moves when the server says so. */
#pragma once

#include "client/window/screens/screens.h"

/* A narrow one does not show its key. */
void room_settings_button(App *app, Rect box, bool is_narrow);

/* The caller adds the last row, and ends the card. */
Card room_settings_dialog(App *app);
