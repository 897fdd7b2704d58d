/* The dialog in which a room's owner kicks people or hands the room over. It asks before either,
 * since neither can be taken back, and keeps its state in the App. */
#pragma once

#include "client/window/screens/screens.h"

/* With that member in view, or from the top for 0. */
void people_dialog_open(App *app, uint32_t member);

/* It is showing a question, in place of the list. */
bool people_dialog_asks(const App *app);

/* The caller adds the last row, and ends the card. */
Card people_dialog(App *app);
