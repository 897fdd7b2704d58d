/* The top of the first page that a player sees: the title, their name, and the buttons for playing
 * alone. The desktop shows it on the start screen, and a browser above its server's rooms. */
#pragma once

#include "client/window/screens/shared/menu.h"

/* Returns true if the player asked to play at once. The other button opens the scene picker, which
 * the caller shows. */
bool home_rows(ScreenContext *ctx, Card *card, const char *play_label);

enum { HOME_BUTTONS_WIDTH = 96 + 120 + 2 * 6 };

/* Cuts the Help and Settings buttons off the left of the row. */
void home_buttons(ScreenContext *ctx, Rect *row);
