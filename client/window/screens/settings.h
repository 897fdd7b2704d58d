/* The dialog in which effects are turned off and the mouse is set. */
#pragma once

#include "client/window/screens/screens.h"

/* The caller adds the last row, and ends the card. */
Card settings_dialog(App *app);

/* It waits for a slider to be let go. */
void settings_save_changes(App *app);
