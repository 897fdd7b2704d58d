/* A dialog that asks before an action that cannot be taken back. It keeps no state. */
#pragma once

#include "client/window/screens/screens.h"

/* `answer` labels the button that sends the action, or that leaves the room if it is NULL. The
 * caller adds the last row, and ends the card. */
Card question_dialog(App *app, const char *title, const char *text, const char *answer,
                     const Message *action);
